"""The four shapes of a cell: square, triangle pointing up, triangle pointing down, and hexagon.

An outline draws a board as lines of text with one character, the mark, for each cell. A spot is
the line and column of a mark. The direction in which a side faces is an hour on a clock face: 0 is
up and 3 is right. Rotating a board adds to the hours, and mirroring it negates them.
"""

import math
from enum import IntEnum
from typing import NamedTuple

Spot = tuple[int, int]
Point = tuple[float, float]  # To the right and down, in lengths of a side.


class AnySide(IntEnum):
    """A side of any shape: an index into a card's edges, which prints as the side's name."""

    def __str__(self) -> str:
        return self.name.lower().replace("_", "-")


class Side(AnySide):
    """A side of a square card or cell, clockwise from the top."""

    TOP = 0
    RIGHT = 1
    BOTTOM = 2
    LEFT = 3

    @property
    def opposite(self) -> "Side":
        return SIDES[self - 2]


class UpSide(AnySide):
    RIGHT = 0
    BOTTOM = 1
    LEFT = 2


class DownSide(AnySide):
    TOP = 0
    RIGHT = 1
    LEFT = 2


class HexagonSide(AnySide):
    TOP_RIGHT = 0
    RIGHT = 1
    BOTTOM_RIGHT = 2
    BOTTOM_LEFT = 3
    LEFT = 4
    TOP_LEFT = 5


SIDES = tuple(Side)


class Shape(NamedTuple):
    """A cell's shape. `hours`, `steps` and `corners` have one entry for each side."""

    name: str
    mark: str
    sides: tuple[AnySide, ...]
    hours: tuple[int, ...]  # The direction in which the side faces.
    steps: tuple[Spot, ...]  # From this cell's spot to the neighbour's, as (down, right).
    corners: tuple[Point, ...]  # Where the side begins, going clockwise.
    pitch: Point  # How far apart the outline's columns and lines are drawn.

    def facing(self, hour: int) -> AnySide:
        """Return the side that faces in this direction."""
        return self.sides[self.hours.index(hour % 12)]


_HEIGHT = math.sqrt(3) / 2  # Of a triangle whose sides have length 1.

SQUARE = Shape(
    name="square",
    mark="x",
    sides=SIDES,
    hours=(0, 3, 6, 9),
    steps=((-1, 0), (0, 1), (1, 0), (0, -1)),
    corners=((0, 0), (1, 0), (1, 1), (0, 1)),
    pitch=(1, 1),
)
UP = Shape(
    name="triangle",
    mark="^",
    sides=tuple(UpSide),
    hours=(2, 6, 10),
    steps=((0, 1), (1, 0), (0, -1)),
    corners=((0.5, 0), (1, _HEIGHT), (0, _HEIGHT)),
    pitch=(0.5, _HEIGHT),
)
DOWN = Shape(
    name="triangle",
    mark="v",
    sides=tuple(DownSide),
    hours=(0, 4, 8),
    steps=((-1, 0), (0, 1), (0, -1)),
    corners=((0, 0), (1, 0), (0.5, _HEIGHT)),
    pitch=(0.5, _HEIGHT),
)
HEXAGON = Shape(
    name="hexagon",
    mark="x",
    sides=tuple(HexagonSide),
    hours=(1, 3, 5, 7, 9, 11),
    steps=((-1, 1), (0, 2), (1, 1), (1, -1), (0, -2), (-1, -1)),
    corners=(
        (_HEIGHT, 0),
        (2 * _HEIGHT, 0.5),
        (2 * _HEIGHT, 1.5),
        (_HEIGHT, 2),
        (0, 1.5),
        (0, 0.5),
    ),
    pitch=(_HEIGHT, 1.5),
)

SHAPES = {3: (UP, DOWN), 4: (SQUARE,), 6: (HEXAGON,)}  # By the number of edges.


class Cell(NamedTuple):
    """A place on the board: its row, and its place among that row's cells, counted from 0."""

    row: int
    col: int

    def neighbour(self, side: Side) -> "Cell":
        """The next cell in a rectangle of squares. For any other board, use `Board.across`."""
        down, right = SQUARE.steps[side]
        return Cell(self.row + down, self.col + right)


CellSide = tuple[Cell, AnySide]
