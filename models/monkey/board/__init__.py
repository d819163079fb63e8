"""The board: its cells, their neighbours, its symmetries, and the coordinates to draw it.

All geometry is here, so the solvers, hints and drawings work for any shape of card.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import groupby

from knobel.models.errors import InputError
from knobel.models.monkey.board import outlines
from knobel.models.monkey.board.motion import Motion, move
from knobel.models.monkey.board.outlines import MAX_CARDS, NAMED, check_size
from knobel.models.monkey.board.shapes import (
    SHAPES,
    SIDES,
    AnySide,
    Cell,
    CellSide,
    Point,
    Shape,
    Side,
    Spot,
)
from knobel.models.words import listed, quoted

__all__ = [
    "MAX_CARDS", "SHAPES", "SIDES", "AnySide", "Board", "Cell", "CellSide", "Motion", "Point",
    "Shape", "Side", "check_size",
]  # fmt: skip


@dataclass(frozen=True)
class Board:
    """Cells for cards of 3, 4 or 6 edges.

    `outline` draws the board as lines of text, with one character for each cell. `str` gives the
    text that `Board.parse` and a puzzle file's `board:` line read.

    >>> board = Board.parse("triangle", edges=3, cards=4)
    >>> board.outline
    ('.^.', '^v^')
    >>> cell, side = board.across(Cell(0, 0), 1)
    >>> cell, str(side)
    (Cell(row=1, col=1), 'top')
    """

    edges: int
    outline: tuple[str, ...]

    def __post_init__(self) -> None:
        # Reading checks the outline, and drawing it again removes empty margins.
        shapes = outlines.read(self.outline, self.edges)
        object.__setattr__(self, "outline", outlines.draw(shapes))

    @staticmethod
    @lru_cache(maxsize=32)  # Puzzles of one size share the board's cached properties.
    def rectangle(rows: int, cols: int) -> "Board":
        check_size(rows, cols)
        return Board(4, ("x" * cols,) * rows)

    @staticmethod
    def parse(text: str, edges: int, cards: int = 0) -> "Board":
        """Read an outline such as `xxx / x.x / xxx`, or a name, whose size `cards` decides."""
        text = text.strip().lower()
        if outlines.is_name(text):
            return Board.named(text, edges, cards)
        rows = ("".join(row.split()) for row in text.replace("/", "\n").splitlines())
        return Board(edges, tuple(filter(None, rows)))

    @staticmethod
    def named(name: str, edges: int, cards: int) -> "Board":
        """The triangle, hexagon or square that this many cards fill."""
        outlines.check_edges(edges)
        if name not in NAMED[edges]:
            raise InputError(
                f"there is no board {quoted(name)} for cards of {edges} edges; "
                f"write {listed([*NAMED[edges], 'an outline'], 'or')}."
            )
        sizes = outlines.named(name, edges)
        if cards not in sizes:
            smaller = [size for size in sizes if size < cards]
            larger = [size for size in sizes if size > cards]
            nearest = smaller[-1:] + larger[:1]
            raise InputError(
                f"a {name} of {SHAPES[edges][0].name}s takes {listed(nearest, 'or')} cards, not "
                f"{cards:,}; check for a missing or extra card, or draw the board's outline."
            )
        return Board(edges, sizes[cards])

    @staticmethod
    def fitting(edges: int, cards: int) -> "list[Board]":
        """The different named boards that this many cards fill."""
        found = (outlines.named(name, edges).get(cards) for name in NAMED.get(edges, ()))
        return [Board(edges, outline) for outline in dict.fromkeys(found) if outline]

    @property
    def name(self) -> str | None:
        """`triangle`, `hexagon` or `square`, if the board is one."""
        for name in NAMED[self.edges]:
            if outlines.named(name, self.edges).get(len(self.cells)) == self.outline:
                return name
        return None

    @property
    def is_rectangle(self) -> bool:
        """Whether it is a full rectangle of squares."""
        return self.edges == 4 and not any("." in line for line in self.outline)

    def __str__(self) -> str:
        return self.name or " / ".join(self.outline)

    # Cells and their sides

    @cached_property
    def cells(self) -> tuple[Cell, ...]:
        """All cells, row by row."""
        return tuple(self._spots)

    @cached_property
    def rows(self) -> tuple[tuple[Cell, ...], ...]:
        return tuple(tuple(row) for _, row in groupby(self.cells, key=lambda cell: cell.row))

    def spot(self, cell: Cell) -> Spot:
        """The line and column of the cell's character in the outline."""
        return self._spots[cell]

    def shape(self, cell: Cell) -> Shape:
        return self._shapes[self._spots[cell]]

    def sides(self, cell: Cell) -> tuple[AnySide, ...]:
        """The cell's sides, clockwise. Each is an index into the edges that lie there."""
        return self.shape(cell).sides

    def across(self, cell: Cell, side: int) -> CellSide | None:
        """The neighbour beyond this side, and its side of the seam; None at an outer side."""
        return self._across.get((cell, side))

    def neighbours(self, cell: Cell) -> Iterator[Cell]:
        for side in range(self.edges):
            if opposite := self.across(cell, side):
                yield opposite[0]

    @cached_property
    def seams(self) -> tuple[tuple[CellSide, CellSide], ...]:
        """Each seam once, as the two sides that meet there; the earlier cell's comes first."""
        pairs = ((here, self.across(*here)) for here in self._all_sides())
        return tuple((here, there) for here, there in pairs if there and here < there)

    @cached_property
    def outer(self) -> tuple[CellSide, ...]:
        """The sides without a neighbour, cell by cell. This includes the sides around holes."""
        return tuple(here for here in self._all_sides() if here not in self._across)

    @cached_property
    def rim(self) -> tuple[CellSide, ...]:
        """The outer sides of the perimeter, clockwise. A frame lists its labels in this order."""
        rim = [self.outer[0]]
        while (following := self._next_outer(*rim[-1])) != rim[0]:
            rim.append(following)
        return tuple(rim)

    @cached_property
    def junctions(self) -> tuple[tuple[CellSide, ...], ...]:
        """For each vertex of the board, the sides that begin there."""
        beginning: dict[Point, list[CellSide]] = {}
        for cell in self.cells:
            for side, (x, y) in zip(self.sides(cell), self.corners(cell), strict=True):
                beginning.setdefault((round(x, 3), round(y, 3)), []).append((cell, side))
        return tuple(map(tuple, beginning.values()))

    @property
    def has_holes(self) -> bool:
        """Whether the cells enclose a hole, even where they touch only at a corner."""
        # Euler's formula: without holes, vertices - edges + faces is 1.
        edges = len(self.seams) + len(self.outer)
        return len(self.junctions) - edges + len(self.cells) != 1

    # Symmetry

    def motion(self, turns: int, mirrored: bool = False) -> Motion:
        """Mirror the board if asked, and turn it clockwise: by 90° for squares, else by 60°."""
        hours = turns * 12 // self._turns_per_revolution  # The angle, as on a clock face.
        return move(self._shapes, hours, mirrored)

    @cached_property
    def rotations(self) -> tuple[Motion, ...]:
        """The rotations that map the board onto itself. The first is the identity."""
        return self._symmetries(mirrored=False)

    @cached_property
    def mirrors(self) -> tuple[Motion, ...]:
        """The reflections that map the board onto itself."""
        return self._symmetries(mirrored=True)

    # Drawing, with y downwards and sides of length 1

    def corners(self, cell: Cell) -> tuple[Point, ...]:
        """The cell's polygon. Side n runs clockwise from corner n to the next."""
        line, column = self.spot(cell)
        shape = self.shape(cell)
        left = column * shape.pitch[0]
        top = line * shape.pitch[1]
        return tuple((left + x, top + y) for x, y in shape.corners)

    def centre(self, cell: Cell) -> Point:
        xs, ys = zip(*self.corners(cell), strict=True)
        return sum(xs) / self.edges, sum(ys) / self.edges

    @cached_property
    def extent(self) -> Point:
        """The width and height of the drawing, which starts at (0, 0)."""
        xs, ys = zip(*(corner for cell in self.cells for corner in self.corners(cell)), strict=True)
        return max(xs), max(ys)

    @cached_property
    def middle(self) -> Cell:
        """The first of the cells that are nearest to the centre of gravity."""
        centres = {cell: complex(*self.centre(cell)) for cell in self.cells}
        mean = sum(centres.values()) / len(centres)
        return min(self.cells, key=lambda cell: round(abs(centres[cell] - mean), 6))

    @cached_property
    def _shapes(self) -> dict[Spot, Shape]:
        return outlines.read(self.outline, self.edges)

    @cached_property
    def _spots(self) -> dict[Cell, Spot]:
        return {cell: spot for spot, cell in outlines.cells_by_spot(self._shapes).items()}

    @cached_property
    def _across(self) -> dict[tuple[Cell, int], CellSide]:
        cell_at = outlines.cells_by_spot(self._shapes)
        across: dict[tuple[Cell, int], CellSide] = {}
        for (line, column), shape in self._shapes.items():
            for side, (down, right) in enumerate(shape.steps):
                spot = (line + down, column + right)
                if spot in cell_at:
                    opposite_direction = shape.hours[side] + 6  # Directions are hours on a clock.
                    facing = self._shapes[spot].facing(opposite_direction)
                    across[cell_at[line, column], side] = (cell_at[spot], facing)
        return across

    @property
    def _turns_per_revolution(self) -> int:
        return 4 if self.edges == 4 else 6

    def _all_sides(self) -> Iterator[CellSide]:
        return ((cell, side) for cell in self.cells for side in self.sides(cell))

    def _next_outer(self, cell: Cell, side: int) -> CellSide:
        """Return the next outer side clockwise, by walking around the vertex at its end."""
        following = self.sides(cell)[(side + 1) % self.edges]
        beyond = self.across(cell, following)
        return self._next_outer(*beyond) if beyond else (cell, following)

    def _symmetries(self, mirrored: bool) -> tuple[Motion, ...]:
        motions = (self.motion(turns, mirrored) for turns in range(self._turns_per_revolution))
        return tuple(motion for motion in motions if motion.outline == self.outline)
