"""Parses and checks board outlines, and builds the outlines of the named boards.

An outline draws a board as lines of text, such as `.^.` above `^v^`. Each cell is one character,
its mark, and a dot is an empty place. A spot is the line and column of a mark.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import count, groupby

from knobel.models.errors import InputError
from knobel.models.monkey.board.shapes import DOWN, SHAPES, Cell, Shape, Spot
from knobel.models.words import listed, plural, quoted

MAX_CARDS = 400

Outline = tuple[str, ...]

_EXAMPLES = {3: ".^. / ^v^", 4: "xxx / x.x / xxx", 6: ".x.x. / x.x.x / .x.x."}


def check_size(rows: int, cols: int) -> None:
    if rows < 1 or cols < 1:
        raise InputError(f"a board of {rows}x{cols} has no cells; give a size such as 3x3.")
    if rows * cols > MAX_CARDS:
        raise InputError(f"{rows}x{cols} is past the limit of {MAX_CARDS} cards; use fewer.")


def check_edges(edges: int) -> None:
    if edges not in SHAPES:
        raise InputError(f"no board takes cards of {plural(edges, 'edge')}; give each 3, 4 or 6.")


def is_name(text: str) -> bool:
    """Whether a board is given by a word such as `triangle`, and not by an outline."""
    return text.isalpha() and bool(text.strip("xv"))  # x and v are marks of cells.


def read(outline: Sequence[str], edges: int) -> dict[Spot, Shape]:
    """Return the shape at each spot, row by row. Refuse an outline that is no valid board."""
    check_edges(edges)
    by_mark = {shape.mark: shape for shape in SHAPES[edges]}
    example = f"as in {_EXAMPLES[edges]}"
    for number, line in enumerate(outline, 1):
        if wrong := line.lstrip("." + "".join(by_mark)):
            raise InputError(
                f"row {number} of the board holds {quoted(wrong[0])}; for cards of {edges} edges, "
                f"write {listed(by_mark, 'or')} for a cell and a dot for none, {example}"
            )
        if len(line) != len(outline[0]):
            raise InputError(
                f"row {number} of the board has {plural(len(line), 'mark')}, and row 1 has "
                f"{len(outline[0]):,}; fill the rows with dots to one length, {example}"
            )
    cells = sum(len(line) - line.count(".") for line in outline)
    if not cells:
        raise InputError(f"the board has no cells; draw it row by row, {example}")
    if cells > MAX_CARDS:
        raise InputError(f"{cells:,} cells are past the limit of {MAX_CARDS} cards; use fewer.")
    shapes = {
        (row, column): by_mark[mark]
        for row, line in enumerate(outline)
        for column, mark in enumerate(line)
        if mark != "."
    }
    if edges != 4:
        _check_alternation(shapes, example)
    _check_connected(shapes)
    return shapes


def _check_alternation(shapes: Mapping[Spot, Shape], example: str) -> None:
    """Check that the marks follow a chessboard pattern.

    All hexagons stand on one colour. Triangles stand on one colour if they point up, and on the
    other if they point down.
    """
    parities = {spot: (sum(spot) + (shape is DOWN)) % 2 for spot, shape in shapes.items()}
    first = min(shapes)
    for spot, parity in parities.items():
        if parity != parities[first]:
            rule = (
                "^ and v must alternate, along the rows and down the columns"
                if shapes[spot] in SHAPES[3]
                else "hexagons stand in every other column, and each row is shifted by one"
            )
            raise InputError(f"{_mark_at(spot)} is out of place; {rule}, {example}")


def _check_connected(shapes: Mapping[Spot, Shape]) -> None:
    reached = {min(shapes), *(spot for _, _, spot in spanning_tree(shapes))}
    if apart := shapes.keys() - reached:
        raise InputError(
            f"{_mark_at(min(apart))} is cut off from the first cell; "
            "join all cells side to side, as corners do not connect them."
        )


def _mark_at(spot: Spot) -> str:
    return f"mark {spot[1] + 1} in row {spot[0] + 1} of the board"


def spanning_tree(shapes: Mapping[Spot, Shape]) -> Iterator[tuple[Spot, int, Spot]]:
    """Search breadth first from the first spot, and yield (parent, its side, new spot)."""
    queue = [min(shapes)]
    reached = set(queue)
    for row, column in queue:
        for side, (down, right) in enumerate(shapes[row, column].steps):
            spot = (row + down, column + right)
            if spot in shapes and spot not in reached:
                reached.add(spot)
                queue.append(spot)
                yield (row, column), side, spot


def draw(shapes: Mapping[Spot, Shape]) -> Outline:
    """The outline of these shapes, without a margin of dots."""
    used_rows, used_columns = zip(*shapes, strict=True)
    rows = range(min(used_rows), max(used_rows) + 1)
    columns = range(min(used_columns), max(used_columns) + 1)
    marks = {spot: shape.mark for spot, shape in shapes.items()}
    return tuple("".join(marks.get((row, column), ".") for column in columns) for row in rows)


def cells_by_spot(shapes: Mapping[Spot, Shape]) -> dict[Spot, Cell]:
    """The cell at each spot, row by row."""
    rows = groupby(sorted(shapes), key=lambda spot: spot[0])
    return {
        spot: Cell(row, col)
        for row, (_, spots) in enumerate(rows)
        for col, spot in enumerate(spots)
    }


def _triangle_of_triangles(side: int) -> list[str]:
    return ["^" + "v^" * row for row in range(side)]


def _hexagon_of_triangles(side: int) -> list[str]:
    widths = range(side, 2 * side)
    return ["^" + "v^" * n for n in widths] + ["v" + "^v" * n for n in reversed(widths)]


def _triangle_of_hexagons(side: int) -> list[str]:
    return ["x" + ".x" * row for row in range(side)]


def _hexagon_of_hexagons(side: int) -> list[str]:
    return ["x" + ".x" * (2 * side - 2 - abs(row)) for row in range(1 - side, side)]


def _square_of_squares(side: int) -> list[str]:
    return ["x" * side] * side


# For each number of edges and each name, a function from the side length to the outline's rows.
NAMED: dict[int, dict[str, Callable[[int], list[str]]]] = {
    3: {"triangle": _triangle_of_triangles, "hexagon": _hexagon_of_triangles},
    4: {"square": _square_of_squares},
    6: {"triangle": _triangle_of_hexagons, "hexagon": _hexagon_of_hexagons},
}


def named(name: str, edges: int) -> dict[int, Outline]:
    """Every outline of this name within the limit, by its number of cells."""
    found = {}
    for side in count(1):
        rows = NAMED[edges][name](side)
        cells = sum(len(row) - row.count(".") for row in rows)
        if cells > MAX_CARDS:
            break
        width = max(map(len, rows))
        found[cells] = tuple(row.center(width, ".") for row in rows)
    return found
