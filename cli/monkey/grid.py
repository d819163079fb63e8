"""Drawing a layout so that someone can copy it with real cards."""

from collections.abc import Iterable, Iterator
from zlib import crc32

from knobel.cli import terminal
from knobel.cli.terminal import Line, Span, width
from knobel.monkey import Cell, Label, Layout, Mismatch, Placement, Side

_COLOURS = ("cyan", "green", "yellow", "magenta", "bright_blue", "bright_cyan", "bright_magenta")
_FAULT = "bold red"


def draw_layout(layout: Layout, mismatches: Iterable[Mismatch] = (), *, turns: bool = True) -> None:
    """Each card shows its id, its turns and its four edges. A mismatch is a line of X."""
    terminal.draw(_Grid(layout, mismatches, turns).lines())


class _Grid:
    def __init__(self, layout: Layout, mismatches: Iterable[Mismatch], turns: bool) -> None:
        self._rows, self._cols = layout.rows, len(layout.rows[0])
        self._turns = turns
        self._faults = set()
        for cell, side in mismatches:
            self._faults |= {(cell, side), (cell.neighbour(Side(side)), Side(side).opposite)}
        cards = layout.placed.values()
        label = max((width(label.name) for one in cards for label in one.edges), default=1)
        caption = max((width(self._caption(one).text) for one in cards), default=3)
        self._width = 2 * label + caption + 4
        # If a card's left and right do not fit on one line, they get a line each.
        self._is_wide = self._cols * (self._width + 1) < terminal.columns()
        if not self._is_wide:
            self._width = max(label + 6, caption + 2)

    def lines(self) -> Iterator[Line]:
        for row, placements in enumerate(self._rows):
            yield self._rule(row, "├┼┤" if row else "┌┬┐")
            for parts in zip(*map(self._card, placements), strict=True):
                line = [self._wall(Cell(row, 0))]
                for col, part in enumerate(parts, 1):
                    line += [*part, self._wall(Cell(row, col))]
                yield line
        yield self._rule(len(self._rows), "└┴┘")

    def _wall(self, cell: Cell) -> Span:
        return Span("X", _FAULT) if (cell, Side.LEFT) in self._faults else Span("│")

    def _rule(self, row: int, corners: str) -> Line:
        line = []
        for col in range(self._cols):
            faulty = (Cell(row, col), Side.TOP) in self._faults
            line.append(Span(corners[col > 0]))
            line.append(Span("X" * self._width, _FAULT) if faulty else Span("─" * self._width))
        return [*line, Span(corners[2])]

    def _caption(self, placement: Placement) -> Span:
        return Span(f"[{placement if self._turns else placement.card.id}]", "bold")

    def _card(self, placement: Placement | None) -> list[Line]:
        nothing = Span("")
        top, right, bottom, left = map(_coloured, placement.edges) if placement else [nothing] * 4
        caption = self._caption(placement) if placement else Span(".")
        middle = [(left, caption, right)]
        if not self._is_wide:
            middle = [
                (left, nothing, nothing),
                (nothing, caption, nothing),
                (nothing, nothing, right),
            ]
        rows = [(nothing, top, nothing), *middle, (nothing, bottom, nothing)]
        return [self._spread(*row) for row in rows]

    def _spread(self, left: Span, centre: Span, right: Span) -> Line:
        inner = self._width - 2
        before = max((inner - width(centre.text)) // 2 - width(left.text), 0)
        if not centre.text:
            before = 0
        after = inner - before - sum(width(span.text) for span in (left, centre, right))
        return [Span(" "), left, Span(" " * before), centre, Span(" " * after), right, Span(" ")]


def _coloured(label: Label) -> Span:
    """A label and its mate share a colour."""
    return Span(label.name, _COLOURS[crc32(min(label).encode()) % len(_COLOURS)])
