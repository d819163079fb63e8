"""Draws triangles and hexagons in characters.

The cells' sides are rasterised onto a canvas of characters, and the texts are written between them.
If a text has no room, everything is drawn again with wider cells. A `Span` is a text with a style.
"""

from collections.abc import Iterator, Mapping, Sequence, Set
from itertools import count

from knobel.cli.terminal import Line, Span, width
from knobel.models.monkey.board import CellSide, Point
from knobel.monkey import Board, Cell

_LINES_PER_ROW = 6
_COLUMNS_PER_STEP = 6  # For each column of the outline. Cells are widened in steps of this size.
_INSET = 1 / 3  # How far an edge's text stands from its side towards the centre.
_LEFT, _CENTRE, _RIGHT = -1, 0, 1  # Alignments, and also the step in columns towards that side.

_Position = tuple[int, int]  # A row and a column of the canvas.


class PolygonDrawing:
    """`captions` go in the middle of the cells. `edges` has each card's texts, clockwise."""

    def __init__(
        self,
        board: Board,
        mismatched_sides: Set[CellSide],
        captions: Mapping[Cell, Span],
        edges: Mapping[Cell, Sequence[Span]],
    ) -> None:
        self._board = board
        self._mismatched = mismatched_sides
        self._captions = captions
        self._edges = edges
        self._canvas: dict[_Position, Span] = {}
        self._on_a_side: set[_Position] = set()
        self._scale = (1.0, 1.0)

    def lines(self) -> Iterator[Line]:
        columns_per_mark = _COLUMNS_PER_STEP
        while not self._draw(columns_per_mark):
            columns_per_mark += _COLUMNS_PER_STEP
        rows, columns = zip(*self._canvas, strict=True)
        all_columns = range(max(columns) + 1)
        for row in range(max(rows) + 1):
            yield [self._canvas.get((row, column), Span(" ")) for column in all_columns]

    def _draw(self, columns_per_mark: int) -> bool:
        """Draw the board on a new canvas, and return whether all texts had room."""
        cells = self._board.cells
        column_pitch, line_pitch = self._board.shape(cells[0]).pitch
        self._scale = (columns_per_mark / column_pitch, _LINES_PER_ROW / line_pitch)
        self._canvas = {}
        for cell in cells:
            self._draw_sides(cell)
        self._on_a_side = set(self._canvas)
        return all(self._write_card(cell) for cell in cells)

    def _scaled(self, point: Point) -> Point:
        return point[0] * self._scale[0], point[1] * self._scale[1]

    def _ends_of_sides(self, cell: Cell) -> list[tuple[Point, Point]]:
        corners = [self._scaled(corner) for corner in self._board.corners(cell)]
        return list(zip(corners, corners[1:] + corners[:1], strict=True))

    def _draw_sides(self, cell: Cell) -> None:
        for side, ends in zip(self._board.sides(cell), self._ends_of_sides(cell), strict=True):
            for position, character in _rasterise(*ends):
                if (cell, side) in self._mismatched:
                    self._canvas[position] = Span("X", "bold red")
                else:
                    self._canvas.setdefault(position, Span(character))

    def _write_card(self, cell: Cell) -> bool:
        """Write a cell's caption and edges, and return whether they had room."""
        x, y = self._scaled(self._board.centre(cell))
        if not self._write(self._captions[cell], round(y), round(x), _CENTRE):
            return False
        if cell not in self._edges:
            return True
        for (start, end), span in zip(self._ends_of_sides(cell), self._edges[cell], strict=True):
            side_x = (start[0] + end[0]) / 2
            side_y = (start[1] + end[1]) / 2
            row = round(side_y + _INSET * (y - side_y))
            alignment = _CENTRE
            if abs(side_x - x) > 1:  # The side is not straight above or below the centre.
                alignment = _RIGHT if side_x > x else _LEFT
            if span.text and not self._write(span, row, round(x), alignment):
                return False
        return True

    def _write(self, span: Span, row: int, centre: int, alignment: int) -> bool:
        """Write at the column `centre`, or at the side to its left or right, if there is room."""
        length = width(span.text)
        start = centre - length // 2
        margin = 0
        if alignment != _CENTRE:
            side = next(x for x in count(centre, alignment) if (row, x) in self._on_a_side)
            # One space stays between the text and the side.
            start = side - 1 - length if alignment == _RIGHT else side + 2
            margin = 1
        if any((row, x) in self._canvas for x in range(start - margin, start + length + margin)):
            return False
        # The span goes in its first column, and empty spans reserve the others.
        self._canvas |= {(row, start + offset): Span("") for offset in range(length)}
        self._canvas[row, start] = span
        return True


def _rasterise(start: Point, end: Point) -> Iterator[tuple[_Position, str]]:
    """Yield the positions and characters of a straight line."""
    (x0, y0), (x1, y1) = sorted((round(x), round(y)) for x, y in (start, end))
    yield (y0, x0), "+"
    yield (y1, x1), "+"
    # A steep line gets one character for each row, and a flat one for each column.
    is_steep = abs(y1 - y0) > 2
    steps = abs(y1 - y0) if is_steep else x1 - x0
    for step in range(1, steps):
        x = x0 + (x1 - x0) * step / steps
        y = y0 + (y1 - y0) * step / steps
        row, height_in_row = divmod(y + 0.5, 1)
        if x0 == x1:
            character = "│"
        elif y0 == y1:
            character = "─"
        elif is_steep:
            character = "\\" if y1 > y0 else "/"
        else:
            character = "'-."[int(3 * height_in_row)]  # In the top, middle or bottom of the row.
        yield (int(row), round(x)), character
