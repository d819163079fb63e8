"""Drawing square cards as boxes."""

from collections.abc import Callable, Iterator, Set

from knobel.cli import terminal
from knobel.cli.terminal import Line, Span, width
from knobel.models.monkey.board import CellSide
from knobel.monkey import Cell, Label, Layout, Side

_FAULT = "bold red"
# By the lines that meet there: up, right, down and left count 1, 2, 4 and 8.
_JOINTS = " │─└││┌├─┘─┴┐┤┬┼"
_NOTHING = Span("")


class Squares:
    def __init__(
        self,
        layout: Layout,
        faults: Set[CellSide],
        caption: Callable[[Cell], Span],
        label: Callable[[Label], Span],
    ) -> None:
        board = layout.board
        self._rows, self._cols = len(board.outline), len(board.outline[0])
        self._cells = {board.spot(cell): cell for cell in board.cells}
        self._faults = {(*board.spot(cell), side) for cell, side in faults}
        self._captions = {cell: caption(cell) for cell in board.cells}
        self._edges = {cell: list(map(label, one.edges)) for cell, one in layout.placed.items()}
        widest = max((width(x.text) for edges in self._edges.values() for x in edges), default=1)
        widest_caption = max(3, *(width(span.text) for span in self._captions.values()))
        self._width = 2 * widest + widest_caption + 4
        # If a card's left and right do not fit on one line, they get a line each.
        self._is_wide = self._cols * (self._width + 1) < terminal.columns()
        if not self._is_wide:
            self._width = max(widest + 6, widest_caption + 2)

    def lines(self) -> Iterator[Line]:
        for row in range(self._rows):
            yield self._rule(row)
            cards = (self._card(self._cells.get((row, col))) for col in range(self._cols))
            for parts in zip(*cards, strict=True):
                line = [self._wall(row, 0)]
                for col, part in enumerate(parts, 1):
                    line += [*part, self._wall(row, col)]
                yield line
        yield self._rule(self._rows)

    def _has_wall(self, row: int, col: int) -> bool:
        return (row, col) in self._cells or (row, col - 1) in self._cells

    def _has_rule(self, row: int, col: int) -> bool:
        return (row, col) in self._cells or (row - 1, col) in self._cells

    def _wall(self, row: int, col: int) -> Span:
        """Left of this place."""
        if self._faults & {(row, col, Side.LEFT), (row, col - 1, Side.RIGHT)}:
            return Span("X", _FAULT)
        return Span("│" if self._has_wall(row, col) else " ")

    def _rule(self, row: int) -> Line:
        """Above this row."""
        line = [self._joint(row, 0)]
        for col in range(self._cols):
            if self._faults & {(row, col, Side.TOP), (row - 1, col, Side.BOTTOM)}:
                line.append(Span("X" * self._width, _FAULT))
            else:
                line.append(Span(("─" if self._has_rule(row, col) else " ") * self._width))
            line.append(self._joint(row, col + 1))
        return line

    def _joint(self, row: int, col: int) -> Span:
        walls = self._has_wall(row - 1, col) + 4 * self._has_wall(row, col)
        rules = 2 * self._has_rule(row, col) + 8 * self._has_rule(row, col - 1)
        return Span(_JOINTS[walls + rules])

    def _card(self, cell: Cell | None) -> list[Line]:
        top, right, bottom, left = (cell and self._edges.get(cell)) or [_NOTHING] * 4
        caption = self._captions[cell] if cell else _NOTHING
        middle = [(left, caption, right)]
        if not self._is_wide:
            middle = [
                (left, _NOTHING, _NOTHING),
                (_NOTHING, caption, _NOTHING),
                (_NOTHING, _NOTHING, right),
            ]
        rows = [(_NOTHING, top, _NOTHING), *middle, (_NOTHING, bottom, _NOTHING)]
        return [self._spread(*row) for row in rows]

    def _spread(self, left: Span, centre: Span, right: Span) -> Line:
        inner = self._width - 2
        before = max((inner - width(centre.text)) // 2 - width(left.text), 0)
        if not centre.text:
            before = 0
        after = inner - before - sum(width(span.text) for span in (left, centre, right))
        return [Span(" "), left, Span(" " * before), centre, Span(" " * after), right, Span(" ")]
