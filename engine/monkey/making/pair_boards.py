"""Finds a board with one seam for each pair of a list, and an outer side for each distractor.

If the user names none, it is made of triangles: a triangle or hexagon if one fits, as in the usual
Tarsia puzzles, and otherwise a patch that grows greedily around a point. A triangle's spot is its
line and column in the board's outline, the text that draws the board.
"""

import math
from functools import cache

from knobel.engine.monkey.making.boards import boards_named, guess_board
from knobel.models.errors import InputError
from knobel.models.monkey.board import Board, outlines
from knobel.models.monkey.board.shapes import DOWN, UP, Shape, Spot
from knobel.models.monkey.pair_list import MAX_PAIRS, MIN_PAIRS
from knobel.models.words import listed, plural

_NAMES = ("triangle", "hexagon", "square")
_LEAVE_IT_OUT = "or leave out the board and the size to get an outline that fits"

# A corner of a triangle: its line, and its distance from the left in half sides.
_Vertex = tuple[int, int]


def board_for_pairs(wanted: Board | str | None, pairs: int, distractors: int) -> Board:
    """`wanted` may be a name without a size, such as `triangle`."""
    if wanted is None:
        return compact_board(pairs, distractors)
    if isinstance(wanted, str):
        name = wanted.strip().lower()
        wanted = _named_board(name, pairs) if name in _NAMES else guess_board(wanted, None)
    if len(wanted.seams) != pairs:
        sizes = _rectangles_for(pairs) if wanted.is_rectangle else []
        remedy = f"use the size {listed(sizes, 'or')}" if sizes else "change the list"
        raise InputError(
            f"this board takes {plural(len(wanted.seams), 'pair')}, and the list has {pairs}; "
            f"{remedy}, {_LEAVE_IT_OUT}."
        )
    _check_room(distractors, len(wanted.outer))
    return wanted


def _named_board(name: str, pairs: int) -> Board:
    boards = boards_named(name, max_cards=MAX_PAIRS + 1)
    for board in boards:
        if len(board.seams) == pairs:
            return board
    counts = sorted({len(board.seams) for board in boards})
    possible = [count for count in counts if MIN_PAIRS <= count <= MAX_PAIRS]
    raise InputError(
        f"a {name} takes {listed(possible, 'or')} pairs, and the list has {pairs}; "
        f"change the list, {_LEAVE_IT_OUT}."
    )


def _rectangles_for(pairs: int) -> list[str]:
    return [
        f"{rows}x{cols}"
        for rows in range(math.isqrt(pairs), 0, -1)
        for cols in range(rows, pairs + 2)
        if rows * (cols - 1) + cols * (rows - 1) == pairs
    ]


def _check_room(distractors: int, outer_sides: int) -> None:
    if distractors > outer_sides:
        raise InputError(
            f"the list has {distractors} distractors (rows with one cell), and the board has "
            f"outer edges for only {outer_sides}; remove {distractors - outer_sides}."
        )


def compact_board(seams: int, outer_sides: int = 0) -> Board:
    """Return a board of triangles with exactly these seams, and at least these outer sides."""
    _check_room(outer_sides, seams + 3)  # A strip of triangles has the most outer sides.
    for name in ("hexagon", "triangle"):
        for board in boards_named(name, max_cards=seams + 1):
            if board.edges == 3 and len(board.seams) == seams and len(board.outer) >= outer_sides:
                return board

    # A new triangle either brings a new vertex and one seam, or closes a notch with two seams.
    # Each closed notch leaves the finished board with three outer sides fewer.
    notches_left = (seams + 3 - outer_sides) // 3
    patch = {(0, 0)}
    vertices = _vertices((0, 0))
    frontier = _neighbours((0, 0))  # The free spots next to the patch.
    while seams:
        choices = [spot for spot in frontier if len(_neighbours(spot) & patch) == 2]
        if choices and notches_left and seams >= 2:
            notches_left -= 1
            seams -= 2
        else:
            choices = [spot for spot in frontier if not _vertices(spot) <= vertices]
            seams -= 1
        chosen = min(choices, key=_rank_in_spiral)
        patch.add(chosen)
        vertices |= _vertices(chosen)
        frontier = (frontier | _neighbours(chosen)) - patch
    return Board(3, outlines.draw({spot: _shape(spot) for spot in patch}))


def _shape(spot: Spot) -> Shape:
    return DOWN if sum(spot) % 2 else UP


def _neighbours(spot: Spot) -> set[Spot]:
    return {(spot[0] + down, spot[1] + right) for down, right in _shape(spot).steps}


def _vertices(spot: Spot) -> set[_Vertex]:
    line, column = spot
    apex, base = (line, line + 1) if _shape(spot) is UP else (line + 1, line)
    return {(apex, column), (base, column - 1), (base, column + 1)}


@cache
def _rank_in_spiral(spot: Spot) -> list[tuple[float, float]]:
    """This order surrounds one vertex after the other, which closes notches as early as can be."""
    return sorted(map(_distance_and_angle, _vertices(spot)))


def _distance_and_angle(vertex: _Vertex) -> tuple[float, float]:
    x = vertex[1] / 2
    y = vertex[0] * math.sqrt(3) / 2
    return round(math.hypot(x, y), 6), round(math.atan2(y, x), 6)
