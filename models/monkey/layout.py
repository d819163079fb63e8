"""Cards as they lie on the board, and the plain check that judges them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from knobel.models.monkey.puzzle import SIDES, Card, Cell, Edges, Puzzle, Side


class Placement(NamedTuple):
    """A card, turned clockwise by some quarter turns from the way it is written."""

    card: Card
    turns: int

    @property
    def edges(self) -> Edges:
        """Top, right, bottom and left, as they lie."""
        return self.card.turned(self.turns)

    def __str__(self) -> str:
        return f"{self.card.id}:{self.turns}"


class Mismatch(NamedTuple):
    """A seam whose labels do not fit, or an outer edge that does not show the border."""

    cell: Cell
    side: Side


@dataclass(frozen=True)
class Layout:
    """Rows of placements, with None for an empty cell. `str` gives the layout text."""

    rows: tuple[tuple[Placement | None, ...], ...]

    @classmethod
    def of(cls, puzzle: Puzzle, placed: Mapping[Cell, Placement]) -> "Layout":
        """The board of `puzzle` with these placements on it."""
        return from_sequence(puzzle, [placed.get(cell) for cell in puzzle.cells])

    @property
    def placed(self) -> dict[Cell, Placement]:
        """The cells that hold a card, row by row."""
        return {
            Cell(row, col): placement
            for row, placements in enumerate(self.rows)
            for col, placement in enumerate(placements)
            if placement
        }

    def changed(self, changes: Mapping[Cell, Placement | None]) -> "Layout":
        """The layout with cards laid in these cells, or taken from them."""
        return Layout(
            tuple(
                tuple(changes.get(Cell(row, col), one) for col, one in enumerate(placements))
                for row, placements in enumerate(self.rows)
            )
        )

    def turned(self, turns: int = 1) -> "Layout":
        """The layout after quarter turns of the whole board, clockwise."""
        rows = self.rows
        for _ in range(turns % 4):
            rows = tuple(zip(*reversed(rows), strict=True))
        return Layout(
            tuple(
                tuple(one and Placement(one.card, (one.turns + turns) % 4) for one in row)
                for row in rows
            )
        )

    def __str__(self) -> str:
        return " / ".join(" ".join(str(one or ".") for one in row) for row in self.rows)


def from_sequence(puzzle: Puzzle, placements: Sequence[Placement | None]) -> Layout:
    """The layout with these placements, taken row by row."""
    starts = range(0, len(placements), puzzle.cols)
    return Layout(tuple(tuple(placements[start : start + puzzle.cols]) for start in starts))


def mismatches(puzzle: Puzzle, layout: Layout) -> Iterator[Mismatch]:
    """Each seam that does not match, once, and each outer edge that breaks the border."""
    placed = layout.placed
    for cell, placement in placed.items():
        for side, label in zip(SIDES, placement.edges, strict=True):
            if puzzle.is_outer(cell, side):
                if puzzle.border not in (None, label):
                    yield Mismatch(cell, side)
            elif side in (Side.RIGHT, Side.BOTTOM):
                neighbour = placed.get(cell.neighbour(side))
                if neighbour and not label.fits(neighbour.edges[side.opposite]):
                    yield Mismatch(cell, side)


def is_solution(puzzle: Puzzle, layout: Layout) -> bool:
    """Whether every card lies on the board once and every edge matches."""
    placed = layout.placed
    return (
        tuple(placed) == puzzle.cells
        and {placement.card for placement in placed.values()} == set(puzzle.cards)
        and all(placement.turns in puzzle.turns for placement in placed.values())
        and not any(mismatches(puzzle, layout))
    )
