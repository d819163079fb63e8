"""Draws square cards as a grid of boxes, with box-drawing characters.

Rows and columns here are those of the board's outline, so they include places without a cell.
A `Span` is a text with a style, and a `Line` is a list of spans.
"""

from collections.abc import Iterator, Mapping, Sequence, Set

from knobel.cli import terminal
from knobel.cli.terminal import Line, Span, width
from knobel.models.monkey.board import CellSide
from knobel.monkey import Board, Cell, Side

_MISMATCH_STYLE = "bold red"
# The character where lines meet. Its index adds 1, 2, 4 and 8 for lines up, right, down and left.
_CROSSINGS = " │─└││┌├─┘─┴┐┤┬┼"
_EMPTY = Span("")


class SquareDrawing:
    """`captions` go in the middle of the cells. `edges` has four texts for each card, clockwise."""

    def __init__(
        self,
        board: Board,
        mismatched_sides: Set[CellSide],
        captions: Mapping[Cell, Span],
        edges: Mapping[Cell, Sequence[Span]],
    ) -> None:
        self._rows = len(board.outline)
        self._cols = len(board.outline[0])
        self._cell_at = {board.spot(cell): cell for cell in board.cells}
        self._mismatched = {(*board.spot(cell), side) for cell, side in mismatched_sides}
        self._captions = captions
        self._edges = edges
        edge_widths = [width(span.text) for spans in edges.values() for span in spans]
        widest_edge = max(edge_widths, default=1)
        widest_caption = max(3, *(width(span.text) for span in captions.values()))
        # The left edge, the caption and the right edge, with four spaces around and between them.
        self._box_width = 2 * widest_edge + widest_caption + 4
        # If a card's left and right edges do not fit on one line, they get a line each.
        self._has_one_middle_line = self._cols * (self._box_width + 1) < terminal.columns()
        if not self._has_one_middle_line:
            # Besides two margins, an edge gets four spaces, to show on which side it stands.
            self._box_width = max(widest_edge + 6, widest_caption + 2)

    def lines(self) -> Iterator[Line]:
        for row in range(self._rows):
            yield self._line_above(row)
            boxes = [self._box_content(self._cell_at.get((row, col))) for col in range(self._cols)]
            for parts in zip(*boxes, strict=True):
                line = [self._line_left_of(row, 0)]
                for col, part in enumerate(parts):
                    line += [*part, self._line_left_of(row, col + 1)]
                yield line
        yield self._line_above(self._rows)

    def _has_line_left_of(self, row: int, col: int) -> bool:
        return (row, col) in self._cell_at or (row, col - 1) in self._cell_at

    def _has_line_above(self, row: int, col: int) -> bool:
        return (row, col) in self._cell_at or (row - 1, col) in self._cell_at

    def _line_left_of(self, row: int, col: int) -> Span:
        if self._mismatched & {(row, col, Side.LEFT), (row, col - 1, Side.RIGHT)}:
            return Span("X", _MISMATCH_STYLE)
        return Span("│" if self._has_line_left_of(row, col) else " ")

    def _line_above(self, row: int) -> Line:
        line = [self._top_left_corner(row, 0)]
        for col in range(self._cols):
            if self._mismatched & {(row, col, Side.TOP), (row - 1, col, Side.BOTTOM)}:
                line.append(Span("X" * self._box_width, _MISMATCH_STYLE))
            else:
                character = "─" if self._has_line_above(row, col) else " "
                line.append(Span(character * self._box_width))
            line.append(self._top_left_corner(row, col + 1))
        return line

    def _top_left_corner(self, row: int, col: int) -> Span:
        up = self._has_line_left_of(row - 1, col)
        right = self._has_line_above(row, col)
        down = self._has_line_left_of(row, col)
        left = self._has_line_above(row, col - 1)
        return Span(_CROSSINGS[up + 2 * right + 4 * down + 8 * left])

    def _box_content(self, cell: Cell | None) -> list[Line]:
        edges = self._edges.get(cell) if cell else None
        top, right, bottom, left = edges or [_EMPTY] * 4
        caption = self._captions[cell] if cell else _EMPTY
        if self._has_one_middle_line:
            middle = [self._aligned(left, caption, right)]
        else:
            middle = [self._aligned(left=left), self._aligned(centre=caption)]
            middle.append(self._aligned(right=right))
        return [self._aligned(centre=top), *middle, self._aligned(centre=bottom)]

    def _aligned(self, left: Span = _EMPTY, centre: Span = _EMPTY, right: Span = _EMPTY) -> Line:
        """Pad three texts to the width of a box, with a margin of one space on each side."""
        room = self._box_width - 2
        before = 0
        if centre.text:
            before = max((room - width(centre.text)) // 2 - width(left.text), 0)
        after = room - before - sum(width(span.text) for span in (left, centre, right))
        return [Span(" "), left, Span(" " * before), centre, Span(" " * after), right, Span(" ")]
