"""Drawing triangles and hexagons in characters, from the corners that their board gives."""

from collections.abc import Callable, Iterator, Set
from itertools import count

from knobel.cli import terminal
from knobel.cli.terminal import Line, Span, width
from knobel.models.monkey.board import CellSide, Point
from knobel.monkey import Cell, Label, Layout

_LINES_PER_ROW = 6
_COLUMNS_PER_STEP = 6  # At the least; cells are widened until their texts fit.
_INWARDS = 1 / 3  # How far a label stands from its side towards the centre.


class Polygons:
    def __init__(
        self,
        layout: Layout,
        faults: Set[CellSide],
        caption: Callable[[Cell], Span],
        label: Callable[[Label], Span],
    ) -> None:
        self._board, self._placed, self._faults = layout.board, layout.placed, faults
        self._caption, self._label = caption, label
        self._canvas: dict[tuple[int, int], Span] = {}
        self._strokes: set[tuple[int, int]] = set()
        self._scale = (1.0, 1.0)

    def lines(self) -> Iterator[Line]:
        """The edges stand in the cells; or, where the terminal is too narrow, in a list below."""
        self._draw_narrowest(labels=True)
        is_too_wide = max(column for _, column in self._canvas) >= terminal.columns()
        if is_too_wide:
            self._draw_narrowest(labels=False)
        rows, columns = (max(axis) + 1 for axis in zip(*self._canvas, strict=True))
        for row in range(rows):
            yield [self._canvas.get((row, column), Span(" ")) for column in range(columns)]
        if is_too_wide:
            yield from self._edge_list()

    def _edge_list(self) -> Iterator[Line]:
        for cell, placement in self._placed.items():
            line = [self._caption(cell)]
            for side, label in zip(self._board.sides(cell), placement.edges, strict=True):
                line += [Span(f"{',' if side else ''} {side}: "), self._label(label)]
            yield line

    def _draw_narrowest(self, *, labels: bool) -> None:
        pitch = self._board.shape(self._board.cells[0]).pitch
        for columns in count(_COLUMNS_PER_STEP, _COLUMNS_PER_STEP):
            self._scale = columns / pitch[0], _LINES_PER_ROW / pitch[1]
            self._canvas = {}
            for cell in self._board.cells:
                self._draw_sides(cell)
            self._strokes = set(self._canvas)
            if all(self._write_card(cell, labels) for cell in self._board.cells):
                return

    def _scaled(self, point: Point) -> Point:
        return point[0] * self._scale[0], point[1] * self._scale[1]

    def _sides(self, cell: Cell) -> list[tuple[Point, Point]]:
        corners = list(map(self._scaled, self._board.corners(cell)))
        return list(zip(corners, corners[1:] + corners[:1], strict=True))

    def _draw_sides(self, cell: Cell) -> None:
        for side, ends in zip(self._board.sides(cell), self._sides(cell), strict=True):
            is_fault = (cell, side) in self._faults
            for place, stroke in _strokes(*ends):
                if is_fault:
                    self._canvas[place] = Span("X", "bold red")
                self._canvas.setdefault(place, Span(stroke))

    def _write_card(self, cell: Cell, labels: bool) -> bool:
        """Whether there was room."""
        x, y = self._scaled(self._board.centre(cell))
        fits = self._write(self._caption(cell), round(y), round(x), 0)
        if labels and cell in self._placed:
            edges = self._placed[cell].edges
            for (start, end), label in zip(self._sides(cell), edges, strict=True):
                middle_x, middle_y = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
                row = round(middle_y + _INWARDS * (y - middle_y))
                towards = (middle_x > x + 1) - (middle_x < x - 1)
                fits = fits and self._write(self._label(label), row, round(x), towards)
        return fits

    def _write(self, span: Span, row: int, centre: int, towards: int) -> bool:
        """Write round `centre`, or beside the side that lies left (-1) or right (1) of it."""
        length = width(span.text)
        start = centre - length // 2
        if towards:
            wall = next(x for x in count(centre, towards) if (row, x) in self._strokes)
            start = wall - 1 - length if towards > 0 else wall + 2
        margin = abs(towards)
        if any((row, x) in self._canvas for x in range(start - margin, start + length + margin)):
            return False
        self._canvas |= {(row, start + offset): Span("") for offset in range(length)}
        self._canvas[row, start] = span
        return True


def _strokes(start: Point, end: Point) -> Iterator[tuple[tuple[int, int], str]]:
    """The row, column and character of each piece of a line."""
    (x0, y0), (x1, y1) = sorted((round(x), round(y)) for x, y in (start, end))
    steps = abs(y1 - y0) if abs(y1 - y0) > 2 else x1 - x0  # A flat line goes column by column.
    yield from ((corner, "+") for corner in ((y0, x0), (y1, x1)))
    for step in range(1, steps):
        x, y = x0 + (x1 - x0) * step / steps, y0 + (y1 - y0) * step / steps
        if x0 == x1 or y0 == y1:
            stroke = "│" if x0 == x1 else "─"
        elif steps == abs(y1 - y0):
            stroke = "\\" if y1 > y0 else "/"
        else:
            stroke = "'-."[min(int((y + 0.5) % 1 * 3), 2)]
        yield (int(y + 0.5), round(x)), stroke
