"""Rigid motions of a whole board: a rotation, optionally after a reflection.

Directions are hours on a clock face, and a spot is a line and column in the board's outline.
"""

from collections.abc import Mapping
from typing import NamedTuple, TypeVar

from knobel.models.monkey.board import outlines
from knobel.models.monkey.board.shapes import SHAPES, AnySide, Cell, CellSide, Shape, Spot

T = TypeVar("T")


class Motion(NamedTuple):
    """Where a rigid motion takes each cell and each of its sides.

    `outline` is the board after the motion. If it is unchanged, the motion is a symmetry.
    """

    outline: outlines.Outline
    mirrored: bool
    cells: Mapping[Cell, Cell]
    sides: Mapping[Cell, tuple[AnySide, ...]]

    def side(self, cell: Cell, side: int) -> CellSide:
        return self.cells[cell], self.sides[cell][side]

    def turns(self, cell: Cell) -> int:
        """The turns that the motion adds to a card on this cell, after flipping it if mirrored."""
        return int(self.sides[cell][-1 if self.mirrored else 0])

    def edges(self, cell: Cell, edges: tuple[T, ...]) -> tuple[T, ...]:
        """Reorder the edges that lie on `cell` into the order that they have after the motion."""
        if self.mirrored:
            edges = edges[::-1]
        split = -self.turns(cell)
        return edges[split:] + edges[:split]


def move(shapes: Mapping[Spot, Shape], hours: int, mirrored: bool) -> Motion:
    """Mirror left and right if asked, and then turn clockwise by 30° for each hour."""
    first = min(shapes)
    possible_shapes = SHAPES[len(shapes[first].sides)]
    new_shape: dict[str, Shape] = {}
    new_sides: dict[str, tuple[AnySide, ...]] = {}
    sign = -1 if mirrored else 1
    for shape in possible_shapes:
        directions = [(hours + sign * hour) % 12 for hour in shape.hours]
        # A triangle that points up may point down after the motion.
        turned = next(other for other in possible_shapes if directions[0] in other.hours)
        new_shape[shape.mark] = turned
        new_sides[shape.mark] = tuple(map(turned.facing, directions))

    # Rebuild the board cell by cell. Each stays attached to the same side of the same neighbour.
    new_spot = {first: (0, 0)}
    for parent, side, spot in outlines.spanning_tree(shapes):
        mark = shapes[parent].mark
        down, right = new_shape[mark].steps[new_sides[mark][side]]
        new_spot[spot] = (new_spot[parent][0] + down, new_spot[parent][1] + right)

    moved = {new_spot[spot]: new_shape[shape.mark] for spot, shape in shapes.items()}
    before = outlines.cells_by_spot(shapes)
    after = outlines.cells_by_spot(moved)
    return Motion(
        outlines.draw(moved),
        mirrored,
        {cell: after[new_spot[spot]] for spot, cell in before.items()},
        {cell: new_sides[shapes[spot].mark] for spot, cell in before.items()},
    )
