"""The coordinates of cards and cells for drawing, as complex numbers with y downwards.

The unit is chosen so that a square card is 100 wide. A card is drawn upright, which means centred
on the origin with its first edge on top. Multiplying by a heading then rotates it into place.
"""

import cmath
import math
from collections.abc import Sequence

from knobel.models.monkey.board import Board, Cell

APOTHEM = 50  # The distance from a card's centre to the middle of each edge, for every shape.
_TEXT_TRIANGLE_MM = 72


class Geometry:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.turn = cmath.rect(1, math.tau / board.edges)  # The rotation from one edge to the next.
        self.side = 2 * APOTHEM * math.tan(math.pi / board.edges)
        top_left = complex(-self.side / 2, -APOTHEM)
        self.corners = tuple(top_left * self.turn**side for side in range(board.edges))
        # The part of an upright card that belongs to its top edge.
        self.top_triangle = (self.corners[0], self.corners[1], 0j)
        # Millimetres per unit on printed cards with texts. A row of four triangles fills a page.
        self.scale_for_texts = min(0.6, _TEXT_TRIANGLE_MM / self.side)
        self.extent = complex(*board.extent) * self.side
        # A card that is not on the board is drawn with the heading of the first cell.
        self.first_heading = self.heading(board.cells[0])
        rotated_corners = [corner * self.first_heading for corner in self.corners]
        self.card_corner, self.card_size = _bounding_box(rotated_corners)

    def centre(self, cell: Cell) -> complex:
        return complex(*self.board.centre(cell)) * self.side

    def heading(self, cell: Cell, side: int = 0) -> complex:
        """Return the rotation that takes an upright card's top edge to this side of the cell."""
        start, end, *_ = self.board.corners(cell)
        return (complex(*end) - complex(*start)) * self.turn**side

    def polygon(self, cell: Cell) -> tuple[complex, ...]:
        return tuple(complex(*corner) * self.side for corner in self.board.corners(cell))


def _bounding_box(points: Sequence[complex]) -> tuple[complex, complex]:
    """Return the top left corner and the size of the box around the points."""
    xs = [point.real for point in points]
    ys = [point.imag for point in points]
    corner = complex(min(xs), min(ys))
    return corner, complex(max(xs), max(ys)) - corner
