"""Draws a board with cards on it as one SVG image, for notebooks and for files."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import cycle, islice

from knobel.models.monkey.layout import Layout, Mismatch, mismatches
from knobel.models.monkey.puzzle import Card, Cell, Label, Placement, Puzzle
from knobel.render.drawing import WHITE, Polygon, Shape, ellipse, moved, svg_document
from knobel.render.monkey import blocks
from knobel.render.monkey.artwork import Artwork
from knobel.render.monkey.geometry import APOTHEM, Geometry

_MARGIN = 4 + 4j
_LONGEST_SIDE = 800  # In pixels. Smaller boards are drawn at one pixel per unit.
_MISMATCH_COLOUR = "#c5221f"
_BLANK = Label("blank", "blank")


def puzzle_svg(puzzle: Puzzle) -> str:
    """Draw the clues in their cells, and the other cards in the order of the puzzle file."""
    clues = dict(puzzle.clues)
    cells = [cell for cell in puzzle.cells if cell not in clues]
    listed = (Placement(card, 0) for card in puzzle.free_cards)
    return _svg(puzzle, clues | dict(zip(cells, listed, strict=True)), repr(puzzle))


def layout_svg(layout: Layout) -> str:
    """Draw a layout. It does not know its puzzle, so one is made up from the cards in it."""
    board = layout.board
    placed = layout.placed
    edges = [one.edges for one in placed.values()] or [(_BLANK,) * board.edges]
    # A puzzle needs a card for every cell, so the cards of a partial layout are repeated.
    repeated_edges = islice(cycle(edges), len(board.cells))
    cards = [Card(str(number), one) for number, one in enumerate(repeated_edges)]
    return _svg(Puzzle.on(board, cards), placed, repr(layout))


def marked_svg(puzzle: Puzzle, layout: Layout) -> str:
    """Draw a layout with a red cross on each mismatch."""
    faults = list(mismatches(puzzle, layout))
    return _svg(puzzle, layout.placed, f"{puzzle}; mismatches: {len(faults)}", faults)


def _crosses(puzzle: Puzzle, geometry: Geometry, faults: Iterable[Mismatch]) -> Iterator[Shape]:
    margin = blocks.frame_margin(puzzle)
    for cell, side in faults:
        at = margin + geometry.centre(cell) - 1j * APOTHEM * geometry.heading(cell, side)
        yield Polygon(ellipse(at, 15, 15), _MISMATCH_COLOUR, WHITE, 2)
        for arm in (7 + 7j, 7 - 7j):
            yield Polygon((at - arm, at + arm), None, WHITE, 4, closed=False)


def _svg(
    puzzle: Puzzle, placed: Mapping[Cell, Placement], title: str, faults: Iterable[Mismatch] = ()
) -> str:
    artwork = Artwork(puzzle)
    shapes, size = blocks.board(puzzle, artwork, placed)
    shapes += _crosses(puzzle, artwork.geometry, faults)
    size += 2 * _MARGIN
    scale = min(1, _LONGEST_SIDE / max(size.real, size.imag))
    size *= scale
    return svg_document(moved(shapes, scale * _MARGIN, scale), size.real, size.imag, "px", title)
