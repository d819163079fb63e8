"""Drawing a layout so that someone can copy it with real cards."""

from collections.abc import Iterable
from zlib import crc32

from knobel.cli import terminal
from knobel.cli.monkey.polygons import Polygons
from knobel.cli.monkey.squares import Squares
from knobel.cli.terminal import Span
from knobel.monkey import Cell, Label, Layout, Mismatch

_COLOURS = ("cyan", "green", "yellow", "magenta", "bright_blue", "bright_cyan", "bright_magenta")


def draw_layout(layout: Layout, mismatches: Iterable[Mismatch] = (), *, turns: bool = True) -> None:
    """Each card shows its id, its turns and its edges. A mismatch is a line of X."""
    board, placed = layout.board, layout.placed
    faults = {side for one in mismatches for side in (one[:], board.across(*one)) if side}

    def caption(cell: Cell) -> Span:
        if cell not in placed:
            return Span(".", "dim")
        return Span(f"[{placed[cell] if turns else placed[cell].card.id}]", "bold")

    drawing = Squares if board.edges == 4 else Polygons
    terminal.draw(drawing(layout, faults, caption, _coloured).lines())


def _coloured(label: Label) -> Span:
    """A label and its mate share a colour."""
    return Span(label.name, _COLOURS[crc32(min(label).encode()) % len(_COLOURS)])
