"""What a sheet is made of: the board, and rows of cards to cut out."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from knobel.models.monkey.puzzle import Card, Cell, Placement, Puzzle
from knobel.render.drawing import INK, WHITE, Polygon, Shape, ellipse, moved
from knobel.render.monkey.artwork import Artwork
from knobel.render.monkey.geometry import APOTHEM, Geometry

FRAME_WIDTH = 42
_FRAME_COLOUR = "#efe9dc"
_CUT_MARK = 6
_DOT = Polygon(ellipse(-10j, 2, 2), INK, None)


class Block(NamedTuple):
    """Shapes in a box that begins at the origin."""

    shapes: list[Shape]
    size: complex


def needs_dots(puzzle: Puzzle) -> bool:
    """Whether a dot must show how cards lie unturned, as not all cells face one way."""
    return not puzzle.rotate and len({puzzle.board.shape(cell) for cell in puzzle.cells}) > 1


def needs_board(puzzle: Puzzle) -> bool:
    """Whether something is printed on the board, without which the cards cannot be laid."""
    return bool(puzzle.frame or puzzle.clues) or needs_dots(puzzle)


def board(puzzle: Puzzle, artwork: Artwork, placed: Mapping[Cell, Placement]) -> Block:
    """The cells in their frame, with these cards on them. A clue's number has a ring."""
    geometry, clues = artwork.geometry, dict(puzzle.clues)
    shapes = list(frame(puzzle, artwork))
    for cell in puzzle.cells:
        centre, heading = geometry.centre(cell), geometry.heading(cell)
        if one := placed.get(cell):
            shapes += moved(artwork.card(one.edges, _caption(one.card), heading), centre)
        else:
            shapes.append(Polygon(geometry.polygon(cell), WHITE, INK, 0.5))
            shapes += moved([_DOT] * needs_dots(puzzle), centre, heading)
        if cell in clues:
            shapes.append(Polygon(ellipse(centre, 11, 11), None, INK, 1))
    margin = FRAME_WIDTH * (1 + 1j) if puzzle.frame else 0
    return Block(list(moved(shapes, margin)), geometry.extent + 2 * margin)


def frame(puzzle: Puzzle, artwork: Artwork) -> Iterator[Shape]:
    """A band round the board, half hidden by the cells, with the halves that are printed on it."""
    if not puzzle.frame:
        return
    geometry, rim = artwork.geometry, puzzle.board.rim
    corners = tuple(geometry.polygon(cell)[side] for cell, side in rim)
    yield Polygon(corners, None, _FRAME_COLOUR, 2 * FRAME_WIDTH)
    for (cell, side), label in zip(rim, puzzle.frame, strict=True):
        heading = geometry.heading(cell, side)
        beyond = geometry.centre(cell) - 2j * APOTHEM * heading
        yield from moved(artwork.half(label), beyond, -heading)


def row_size(geometry: Geometry, cards: int) -> complex:
    return geometry.card_size + (cards - 1) * _to_next(geometry, geometry.first_heading).real


def rows(puzzle: Puzzle, artwork: Artwork, faces: Sequence[Card], columns: int) -> Block:
    """Cards edge to edge, so that one cut serves two. Cuts are drawn on a little, for a ruler."""
    geometry = artwork.geometry
    size = row_size(geometry, columns)
    marks: list[Shape] = []
    cards: list[Shape] = []
    for index, face in enumerate(faces):
        row, column = divmod(index, columns)
        if column == 0:
            centre, heading = 1j * row * size.imag - geometry.card_corner, geometry.first_heading
        marks += moved(_cut_marks(geometry), centre, heading)
        cards += moved(artwork.card(face.edges, _caption(face), heading), centre)
        cards += moved([_DOT] * needs_dots(puzzle), centre, heading)
        centre += _to_next(geometry, heading)
        heading *= (-1) ** len(face.edges)  # With an odd number of edges, the next is upside down.
    return Block(marks + cards, complex(size.real, (row + 1) * size.imag))


def _to_next(geometry: Geometry, heading: complex) -> complex:
    """The step to the card beyond the edge that faces most to the right."""
    sides = range(len(geometry.corners))
    steps = (-2j * APOTHEM * heading * geometry.turn**side for side in sides)
    return max(steps, key=lambda step: step.real)


def _cut_marks(geometry: Geometry) -> Iterator[Shape]:
    start, end, *_ = geometry.corners
    line = Polygon((start - _CUT_MARK, end + _CUT_MARK), None, INK, 0.3, closed=False)
    for side in range(len(geometry.corners)):
        yield from moved([line], 0, geometry.turn**side)


def _caption(face: Card) -> str:
    return face.id if face == face.front else f"{face.id}f"
