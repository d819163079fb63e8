"""Static variable orders: sequences in which to fill the cells, from the board's shape alone.

A good order meets many seams early, so that wrong branches fail near the root of the search.
"""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice, product

from knobel.models.monkey.board import Board, Cell, Point
from knobel.models.monkey.puzzle import Puzzle

Order = tuple[Cell, ...]


def growing_patch(puzzle: Puzzle, start: Cell, variant: int = 0) -> Order:
    """A compact patch that grows from `start`. Variants 0 and 1 set off in different directions."""
    board = puzzle.board
    if board.is_rectangle:
        return _growing_block(puzzle, start, across_first=not variant)
    corners_of_start = sorted(
        board.corners(start), key=lambda at: _distance(board, board.middle, at)
    )
    focus = corners_of_start[variant]
    nearest_first = sorted(board.cells, key=lambda cell: _distance(board, cell, focus))
    return _closing_junctions(puzzle, [start], nearest_first)


def _distance(board: Board, cell: Cell, point: Point) -> float:
    return round(math.dist(board.centre(cell), point), 6)  # So that all machines break ties alike.


def around_fixed_cards(puzzle: Puzzle, fixed: Collection[Cell]) -> Iterator[Order]:
    """Orders that begin with the cells of the fixed cards, and differ in how they break ties."""
    is_rectangle = puzzle.board.is_rectangle
    scans = islice(from_corner(puzzle), 2) if is_rectangle and puzzle.outer_labels else ()
    greedy_order = most_constrained_first if is_rectangle else _closing_junctions
    for preference in (*scans, growing_patch(puzzle, min(fixed)), puzzle.cells):
        yield greedy_order(puzzle, fixed, preference)


def from_the_rim(puzzle: Puzzle, start: Cell) -> Iterator[Order]:
    """Orders for a board of any shape with a border or a frame."""
    yield _rim_first(puzzle, start, clockwise=True)
    yield growing_patch(puzzle, start)
    yield _rim_first(puzzle, start, clockwise=False)
    yield _closing_junctions(puzzle, [start], puzzle.cells)


def _rim_first(puzzle: Puzzle, start: Cell, *, clockwise: bool) -> Order:
    """The cells that touch the outside, if only with a corner, and then the others."""
    board = puzzle.board
    # A junction is a point where corners meet. It lists one (cell, side) for each of them.
    junction_at = {side: junction for junction in board.junctions for side in junction}
    outer_sides = board.rim if clockwise else board.rim[::-1]  # In order around the board.
    ring = list(dict.fromkeys(cell for side in outer_sides for cell, _ in junction_at[side]))
    first = ring.index(start) if start in ring else 0
    ring_order = _closing_junctions(puzzle, [start], ring[first:] + ring[:first])
    return _closing_junctions(puzzle, ring_order, board.cells)


def most_constrained_first(puzzle: Puzzle, start: Iterable[Cell], preference: Order) -> Order:
    """After `start`, always the cell with the most edges already decided (maximum cardinality)."""
    order = list(start)
    decided_edges = dict.fromkeys(preference, 0)
    for cell, _ in puzzle.outer_labels:
        decided_edges[cell] += 1
    for depth in range(len(preference)):
        if depth == len(order):
            order.append(max(decided_edges, key=decided_edges.__getitem__))
        del decided_edges[order[depth]]
        for neighbour in puzzle.board.neighbours(order[depth]):
            if neighbour in decided_edges:
                decided_edges[neighbour] += 1
    return tuple(order)


def _closing_junctions(puzzle: Puzzle, start: Iterable[Cell], preference: Sequence[Cell]) -> Order:
    """The cell with the most edges decided; among equals, the nearest to closing a junction.

    A junction is a point where corners meet, and the last card round it has one more edge to match.
    Among triangles that takes six cards, so the choice must look further than the next seam.
    """
    board = puzzle.board
    rank = {cell: place for place, cell in enumerate(preference)}
    decided_edges = Counter(cell for cell, _ in puzzle.outer_labels)
    # For each cell, the cells that are still empty at each of its junctions.
    empty_at_junctions: dict[Cell, list[set[Cell]]] = {cell: [] for cell in board.cells}
    for junction in board.junctions:
        if puzzle.outer_labels or all(board.across(*side) for side in junction):
            empty = {cell for cell, _ in junction}
            for cell in empty:
                empty_at_junctions[cell].append(empty)

    def priority(cell: Cell) -> tuple[int, float, int]:
        cards_to_close = min(map(len, empty_at_junctions[cell]), default=math.inf)
        return -decided_edges[cell], cards_to_close, rank[cell]

    order = list(start)
    remaining = set(preference) - set(order)
    adjacent: set[Cell] = set()
    for filled in order:  # The loop appends to `order` as it goes.
        for empty in empty_at_junctions[filled]:
            empty.remove(filled)
        decided_edges.update(board.neighbours(filled))
        adjacent.update(board.neighbours(filled))
        if filled == order[-1] and (choices := remaining & adjacent):
            order.append(min(choices, key=priority))
            remaining.remove(order[-1])
    return tuple(order)


# For rectangles of squares


def _growing_block(puzzle: Puzzle, start: Cell, *, across_first: bool = True) -> Order:
    """A block that grows from `start` by whole rows and columns, as square as the board allows.

    It grows towards the farther side until it meets it. So the orders from all the cells of a
    quarter of the board have the same shape for as long as possible, and share their search.
    """
    rows = _farther_side_first(start.row, puzzle.rows)
    cols = _farther_side_first(start.col, puzzle.cols)
    order = [start]
    height = width = 1
    while height < puzzle.rows or width < puzzle.cols:
        should_widen = width <= height if across_first else width < height
        if height == puzzle.rows or (should_widen and width < puzzle.cols):
            order += [Cell(row, cols[width]) for row in rows[:height]]
            width += 1
        else:
            order += [Cell(rows[height], col) for col in cols[:width]]
            height += 1
    return tuple(order)


def _farther_side_first(start: int, length: int) -> list[int]:
    forwards = list(range(start + 1, length))
    backwards = list(range(start - 1, -1, -1))
    if 2 * start < length:
        return [start, *forwards, *backwards]
    return [start, *backwards, *forwards]


def from_corner(puzzle: Puzzle) -> Iterator[Order]:
    """Orders from the top left cell, for a border or a frame. The usual winner comes first."""
    by_rows = puzzle.cells
    by_cols = tuple(sorted(puzzle.cells, key=lambda cell: (cell.col, cell.row)))
    scans = [by_rows, by_cols] if puzzle.cols <= puzzle.rows else [by_cols, by_rows]
    yield from scans
    for scan in scans:
        yield most_constrained_first(puzzle, _outer_ring(puzzle, clockwise=scan is by_rows), scan)
    for across_first in (True, False):
        yield _growing_block(puzzle, Cell(0, 0), across_first=across_first)
    # Some rows and then columns, or the reverse: once cards run out, short lines fail sooner.
    for lines in range(2, max(puzzle.rows, puzzle.cols) - 1):
        yield tuple(dict.fromkeys(by_rows[: lines * puzzle.cols] + by_cols))
        yield tuple(dict.fromkeys(by_cols[: lines * puzzle.rows] + by_rows))


def _outer_ring(puzzle: Puzzle, *, clockwise: bool) -> list[Cell]:
    rows, cols = range(puzzle.rows), range(puzzle.cols)
    top = [Cell(0, col) for col in cols]
    right = [Cell(row, cols[-1]) for row in rows]
    bottom = [Cell(rows[-1], col) for col in reversed(cols)]
    left = [Cell(row, 0) for row in reversed(rows)]
    ring = top + right + bottom + left
    return list(dict.fromkeys(ring if clockwise else reversed(ring)))


def corners(puzzle: Puzzle) -> list[Cell]:
    ends = product((0, puzzle.rows - 1), (0, puzzle.cols - 1))
    return list(dict.fromkeys(Cell(*end) for end in ends))


def reflected(order: Order, corner: Cell) -> Order:
    """An order from the top left cell, mirrored to start from another corner."""
    return tuple(Cell(abs(corner.row - row), abs(corner.col - col)) for row, col in order)
