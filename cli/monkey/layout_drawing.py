"""Draws a layout in the terminal, so that someone can copy it with real cards."""

from collections.abc import Iterable, Iterator, Mapping
from zlib import crc32

from knobel.cli import terminal
from knobel.cli.monkey.polygons import PolygonDrawing
from knobel.cli.monkey.squares import SquareDrawing
from knobel.cli.terminal import Line, Span
from knobel.models.monkey.texts import on_one_line
from knobel.monkey import Board, Cell, Label, Layout, Mismatch, Placement, Texts

_COLOURS = ("cyan", "green", "yellow", "magenta", "bright_blue", "bright_cyan", "bright_magenta")


def draw_layout(
    layout: Layout,
    mismatches: Iterable[Mismatch] = (),
    *,
    texts: Texts | None = None,
    turns: bool = True,
) -> None:
    """Draw each card with its id, its turns and its edges. A mismatch is a line of X.

    If the terminal is too narrow for the edges, they are listed below the drawing instead.
    """
    board = layout.board
    mismatched_sides = set()
    for cell, side in mismatches:
        mismatched_sides.add((cell, side))
        if opposite := board.across(cell, side):
            mismatched_sides.add(opposite)
    captions = dict.fromkeys(board.cells, Span(".", "dim"))
    edges = {}
    for cell, placement in layout.placed.items():
        captions[cell] = Span(f"[{placement if turns else placement.card.id}]", "bold")
        edges[cell] = _edge_spans(placement, texts)

    drawing = SquareDrawing if board.edges == 4 else PolygonDrawing
    lines = list(drawing(board, mismatched_sides, captions, edges).lines())
    # A large board of squares is too wide even without its labels, so it keeps them.
    may_list_edges = board.edges != 4 or texts is not None
    if may_list_edges and max(map(_width, lines)) > terminal.columns():
        lines = list(drawing(board, mismatched_sides, captions, {}).lines())
        lines += _edge_list(board, captions, edges)
    terminal.draw(lines)


def _edge_spans(placement: Placement, texts: Texts | None) -> list[Span]:
    if texts is None:
        return [Span(label.name, _colour(label)) for label in placement.edges]
    shown = zip(texts.shown(placement), placement.edges, strict=True)
    return [Span(on_one_line(text or ""), _colour(label)) for text, label in shown]


def _colour(label: Label) -> str:
    """A label and its partner share a colour."""
    picture = min(label.name, label.mate)
    return _COLOURS[crc32(picture.encode()) % len(_COLOURS)]


def _width(line: Line) -> int:
    return terminal.width("".join(span.text for span in line).rstrip())


def _edge_list(
    board: Board, captions: Mapping[Cell, Span], edges: Mapping[Cell, list[Span]]
) -> Iterator[Line]:
    """Yield one line for each card. Blank edges are left out."""
    for cell, spans in edges.items():
        line = [captions[cell]]
        for side, span in zip(board.sides(cell), spans, strict=True):
            if span.text:
                comma = "," if len(line) > 1 else ""
                line += [Span(f"{comma} {side}: "), span]
        yield line
