"""Pictures of puzzles and layouts, for notebooks."""

from collections.abc import Mapping
from itertools import cycle

from knobel.models.monkey.layout import Layout
from knobel.models.monkey.puzzle import Card, Cell, Label, Placement, Puzzle
from knobel.render.drawing import moved, svg_document
from knobel.render.monkey import blocks
from knobel.render.monkey.artwork import Artwork

_MARGIN = 4 + 4j
_LONGEST_SIDE = 800  # In pixels. Smaller boards are drawn at one pixel a unit.
_BLANK = Label("blank", "blank")


def puzzle_svg(puzzle: Puzzle) -> str:
    """The clues in their places, and the other cards round them as they are listed."""
    clues = dict(puzzle.clues)
    cells = [cell for cell in puzzle.cells if cell not in clues]
    listed = (Placement(card, 0) for card in puzzle.free_cards)
    return _svg(puzzle, clues | dict(zip(cells, listed, strict=True)), repr(puzzle))


def layout_svg(layout: Layout) -> str:
    """A layout does not know its puzzle, so the figures are chosen for the cards that it holds."""
    board, placed = layout.board, layout.placed
    edges = [one.edges for one in placed.values()] or [(_BLANK,) * board.edges]
    cards = map(Card, map(str, range(len(board.cells))), cycle(edges))
    return _svg(Puzzle.on(board, cards), placed, repr(layout))


def _svg(puzzle: Puzzle, placed: Mapping[Cell, Placement], title: str) -> str:
    shapes, size = blocks.board(puzzle, Artwork(puzzle), placed)
    size += 2 * _MARGIN
    scale = min(1, _LONGEST_SIDE / max(size.real, size.imag))
    size *= scale
    return svg_document(moved(shapes, scale * _MARGIN, scale), size.real, size.imag, "px", title)
