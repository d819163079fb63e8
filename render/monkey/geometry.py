"""A board in the units of the figures, with points as complex numbers."""

import cmath
import math

from knobel.models.monkey.board import Board, Cell

APOTHEM = 50  # From the middle of a card to the middle of each edge, whatever its shape.


class Geometry:
    """A card is drawn *upright*, round the origin with its first edge on top, and then turned."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.turn = cmath.rect(1, math.tau / board.edges)
        self.side = 2 * APOTHEM * math.tan(math.pi / board.edges)
        top_left = complex(-self.side / 2, -APOTHEM)
        self.corners = tuple(top_left * self.turn**side for side in range(board.edges))
        self.extent = complex(*board.extent) * self.side
        # The box round a card on the first cell, as which it is shown off the board too.
        self.first_heading = self.heading(board.cells[0])
        loose = [corner * self.first_heading for corner in self.corners]
        self.card_corner, self.card_size = _bounds(loose)

    def centre(self, cell: Cell) -> complex:
        return complex(*self.board.centre(cell)) * self.side

    def heading(self, cell: Cell, side: int = 0) -> complex:
        """The turn that brings an upright card's top edge to this side of the cell."""
        start, end, *_ = self.board.corners(cell)
        return (complex(*end) - complex(*start)) * self.turn**side

    def polygon(self, cell: Cell) -> tuple[complex, ...]:
        return tuple(complex(*corner) * self.side for corner in self.board.corners(cell))


def _bounds(points: list[complex]) -> tuple[complex, complex]:
    """The top left corner of the box round some points, and its size."""
    xs, ys = [point.real for point in points], [point.imag for point in points]
    corner = complex(min(xs), min(ys))
    return corner, complex(max(xs), max(ys)) - corner
