"""Turning and mirroring a whole board."""

from collections.abc import Mapping
from typing import NamedTuple, TypeVar

from knobel.models.monkey.board import outlines
from knobel.models.monkey.board.shapes import SHAPES, AnySide, Cell, CellSide, Shape, Spot

T = TypeVar("T")


class Motion(NamedTuple):
    """Where a turn of the board, after a mirror or not, takes each cell and each of its sides.

    It is a *symmetry* if it leaves the outline as it was.
    """

    outline: outlines.Outline
    mirrored: bool
    cells: Mapping[Cell, Cell]
    sides: Mapping[Cell, tuple[AnySide, ...]]

    def side(self, cell: Cell, side: int) -> CellSide:
        return self.cells[cell], self.sides[cell][side]

    def turns(self, cell: Cell) -> int:
        """The turns that a card on this cell gains, after a mirror has flipped it."""
        return int(self.sides[cell][-1 if self.mirrored else 0])

    def edges(self, cell: Cell, edges: tuple[T, ...]) -> tuple[T, ...]:
        """The edges that lie on `cell`, as they arrive on `cells[cell]`."""
        if self.mirrored:
            edges = edges[::-1]
        split = -self.turns(cell)
        return edges[split:] + edges[:split]


def move(shapes: Mapping[Spot, Shape], hours: int, mirrored: bool) -> Motion:
    """Mirror left and right if asked, and then turn clockwise by some hours."""
    first = min(shapes)
    family = SHAPES[len(shapes[first].sides)]
    new_shape: dict[str, Shape] = {}
    new_sides: dict[str, tuple[AnySide, ...]] = {}
    for shape in family:
        faced = [(hours - hour if mirrored else hours + hour) % 12 for hour in shape.hours]
        new_shape[shape.mark] = next(one for one in family if faced[0] in one.hours)
        new_sides[shape.mark] = tuple(map(new_shape[shape.mark].facing, faced))

    # Lay the board out afresh: each cell lies beyond the same side of its neighbour as before.
    new_spot = {first: (0, 0)}
    for known, side, spot in outlines.spanning_tree(shapes):
        mark = shapes[known].mark
        down, right = new_shape[mark].steps[new_sides[mark][side]]
        new_spot[spot] = (new_spot[known][0] + down, new_spot[known][1] + right)

    moved = {new_spot[spot]: new_shape[shape.mark] for spot, shape in shapes.items()}
    before, after = outlines.number(shapes), outlines.number(moved)
    return Motion(
        outlines.draw(moved),
        mirrored,
        {cell: after[new_spot[spot]] for spot, cell in before.items()},
        {cell: new_sides[shapes[spot].mark] for spot, cell in before.items()},
    )
