"""Draws the two main parts of a sheet: the board, and rows of cards to cut out.

Points and sizes are complex numbers with y downwards, and a square card is 100 wide. A heading is a
rotation, as a complex factor. `APOTHEM` is the distance from a card's centre to each edge.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from knobel.models.monkey.puzzle import Card, Cell, Placement, Puzzle
from knobel.render.drawing import INK, WHITE, Polygon, Shape, ellipse, moved
from knobel.render.monkey.artwork import Artwork
from knobel.render.monkey.geometry import APOTHEM, Geometry

FRAME_WIDTH = 42
_FRAME_COLOUR = "#efe9dc"
_RULER_MARK_LENGTH = 6
_DOT = Polygon(ellipse(-10j, 2, 2), INK, None)


class Block(NamedTuple):
    """Shapes in a box whose top left corner is the origin."""

    shapes: list[Shape]
    size: complex


def needs_dots(puzzle: Puzzle) -> bool:
    """Whether a dot must mark each card's first edge.

    That is so if cards may not be turned, but some triangles point up and others down.
    """
    cell_shapes = {puzzle.board.shape(cell) for cell in puzzle.cells}
    return not puzzle.rotate and len(cell_shapes) > 1


def needs_board(puzzle: Puzzle) -> bool:
    """Whether the board must be printed too, because it shows a frame, clues or dots."""
    return bool(puzzle.frame or puzzle.clues) or needs_dots(puzzle)


def board(puzzle: Puzzle, artwork: Artwork, placed: Mapping[Cell, Placement]) -> Block:
    """Draw the frame and the cells, with these cards on them. A clue's number gets a ring."""
    geometry = artwork.geometry
    clues = dict(puzzle.clues)
    dots = [_DOT] if needs_dots(puzzle) else []
    shapes = list(_frame(puzzle, artwork))
    for cell in puzzle.cells:
        centre = geometry.centre(cell)
        heading = geometry.heading(cell)
        if placement := placed.get(cell):
            shapes += moved(artwork.card(placement, heading), centre)
        else:
            shapes.append(Polygon(geometry.polygon(cell), WHITE, None))
            shapes += moved(dots, centre, heading)
        shapes.append(Polygon(geometry.polygon(cell), None, INK, 0.5))
        if cell in clues:
            shapes.append(Polygon(ellipse(centre, 11, 11), None, INK, 1))
    margin = frame_margin(puzzle)
    return Block(list(moved(shapes, margin)), geometry.extent + 2 * margin)


def frame_margin(puzzle: Puzzle) -> complex:
    """Return how far the frame shifts the cells to the right and down."""
    return FRAME_WIDTH * (1 + 1j) if puzzle.frame else 0


def _frame(puzzle: Puzzle, artwork: Artwork) -> Iterator[Shape]:
    """Draw the frame as a thick line along the perimeter. The cells cover its inner half."""
    if not puzzle.frame:
        return
    geometry = artwork.geometry
    rim = puzzle.board.rim
    corners = tuple(geometry.polygon(cell)[side] for cell, side in rim)
    yield Polygon(corners, None, _FRAME_COLOUR, 2 * FRAME_WIDTH)
    for (cell, side), label in zip(rim, puzzle.frame, strict=True):
        heading = geometry.heading(cell, side)
        # The label is drawn as if on a card that lies just outside the board and faces the cell.
        centre_outside = geometry.centre(cell) - 2j * APOTHEM * heading
        yield from moved(artwork.half(label), centre_outside, -heading)


def row_size(geometry: Geometry, cards: int) -> complex:
    step = _step_to_next_card(geometry, geometry.first_heading)
    return geometry.card_size + (cards - 1) * step.real


def rows(puzzle: Puzzle, artwork: Artwork, faces: Sequence[Card], columns: int) -> Block:
    """Draw the cards edge to edge, so that one cut separates two cards."""
    geometry = artwork.geometry
    size = row_size(geometry, columns)
    dots = [_DOT] if needs_dots(puzzle) else []
    cutting_line = Polygon(geometry.corners, None, INK, 0.5, cut=True)
    marks: list[Shape] = []
    cards: list[Shape] = []
    for index, face in enumerate(faces):
        row, column = divmod(index, columns)
        if column == 0:
            centre = 1j * row * size.imag - geometry.card_corner
            heading = geometry.first_heading
        marks += moved(_ruler_marks(geometry), centre, heading)
        cards += moved(artwork.card(Placement(face, 0), heading), centre)
        cards += moved([*dots, cutting_line], centre, heading)
        centre += _step_to_next_card(geometry, heading)
        if len(face.edges) == 3:
            heading = -heading  # Triangles point up and down in turn.
    return Block(marks + cards, complex(size.real, (row + 1) * size.imag))


def _step_to_next_card(geometry: Geometry, heading: complex) -> complex:
    """Return the step from a card's centre to the centre of its neighbour on the right."""
    sides = range(len(geometry.corners))
    steps = (-2j * APOTHEM * heading * geometry.turn**side for side in sides)
    return max(steps, key=lambda step: step.real)


def _ruler_marks(geometry: Geometry) -> Iterator[Shape]:
    """Extend each edge a little past its corners, to help with lining up a ruler."""
    start, end, *_ = geometry.corners
    ends = (start - _RULER_MARK_LENGTH, end + _RULER_MARK_LENGTH)
    line = Polygon(ends, None, INK, 0.3, closed=False)
    for side in range(len(geometry.corners)):
        yield from moved([line], 0, geometry.turn**side)
