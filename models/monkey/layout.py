"""Layouts, and a check of the rules that is independent of the solvers."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from knobel.models.monkey.board import AnySide, Board, Cell, Motion
from knobel.models.monkey.card import Placement
from knobel.models.monkey.puzzle import Puzzle
from knobel.models.notebook import Drawable, short_repr

__all__ = [
    "Layout", "Mismatch", "Placement", "broken_clues", "from_sequence", "is_solution", "mismatches",
    "with_clues",
]  # fmt: skip


class Mismatch(NamedTuple):
    """A seam whose labels do not fit, or an outer edge that breaks the border or the frame."""

    cell: Cell
    side: AnySide


@dataclass(frozen=True)
class Layout(Drawable):
    """Rows of placements, with None for an empty cell. `str` gives the layout text.

    As in a puzzle, `outline` holds the board unless that is a rectangle of squares.
    """

    rows: tuple[tuple[Placement | None, ...], ...]
    outline: Board | None = field(default=None, kw_only=True, compare=False)

    @classmethod
    def of(cls, puzzle: Puzzle, placed: Mapping[Cell, Placement]) -> "Layout":
        """The board of `puzzle` with these placements on it."""
        return _layout_on(puzzle.board, placed)

    @property
    def board(self) -> Board:
        return self.outline or Board.rectangle(len(self.rows), len(self.rows[0]))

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
        return _layout_on(self.board, {**self.placed, **changes})

    def turned(self, turns: int = 1) -> "Layout":
        """The layout after clockwise turns of the whole board: quarters for squares, or sixths."""
        return self.moved(self.board.motion(turns))

    def moved(self, motion: Motion) -> "Layout":
        """The layout after a motion of its board. A mirror flips every card."""
        board = self.board
        placed = {}
        for cell, (card, turns) in self.placed.items():
            if motion.mirrored:
                card, turns = card.flipped(), -turns
            turns = (turns + motion.turns(cell)) % board.edges
            placed[motion.cells[cell]] = Placement(card, turns)
        if motion.outline != board.outline:
            board = Board(board.edges, motion.outline)
        return _layout_on(board, placed)

    def __str__(self) -> str:
        return " / ".join(" ".join(str(one or ".") for one in row) for row in self.rows)

    def __repr__(self) -> str:
        return short_repr(self, str(self))


def _layout_on(board: Board, placed: Mapping[Cell, Placement | None]) -> Layout:
    rows = tuple(tuple(map(placed.get, row)) for row in board.rows)
    return Layout(rows, outline=None if board.is_rectangle else board)


def from_sequence(puzzle: Puzzle, placements: Sequence[Placement | None]) -> Layout:
    """The layout with these placements, taken row by row."""
    return _layout_on(puzzle.board, dict(zip(puzzle.cells, placements, strict=True)))


def mismatches(puzzle: Puzzle, layout: Layout) -> Iterator[Mismatch]:
    """Each seam that does not match, once, and each outer edge that breaks the border or frame."""
    board = puzzle.board
    edges_at = {cell: placement.edges for cell, placement in layout.placed.items()}
    texts = puzzle.texts
    texts_at = {cell: texts.shown(one) for cell, one in layout.placed.items()} if texts else {}
    for cell, edges in edges_at.items():
        for side, label in zip(board.sides(cell), edges, strict=True):
            if beyond := board.across(cell, side):
                other, facing = beyond
                if other < cell or other not in edges_at:
                    continue  # The seam was checked from the other cell, or that cell is empty.
                if texts:
                    fits = texts.fit(texts_at[cell][side], texts_at[other][facing])
                else:
                    fits = label.fits(edges_at[other][facing])
                if not fits:
                    yield Mismatch(cell, side)
            elif puzzle.outer_labels.get((cell, side)) not in (None, label):
                yield Mismatch(cell, side)


def broken_clues(puzzle: Puzzle, layout: Layout) -> list[Cell]:
    """The cells where a clue's card lies wrongly, or another card takes a clue's place."""
    clues = dict(puzzle.clues)
    given = {placement.card.id for placement in clues.values()}
    return [
        cell
        for cell, placement in layout.placed.items()
        if (cell in clues or placement.card.id in given) and placement != clues.get(cell)
    ]


def with_clues(puzzle: Puzzle, layout: Layout) -> Layout:
    """Add each clue to the layout, unless its cell is taken or its card lies elsewhere."""
    placed = layout.placed
    laid = {placement.card.id for placement in placed.values()}
    return layout.changed(
        {cell: one for cell, one in puzzle.clues if cell not in placed and one.card.id not in laid}
    )


def is_solution(puzzle: Puzzle, layout: Layout) -> bool:
    """Whether every card lies on the board once, as the rules allow, and every edge matches."""
    placed = layout.placed
    return (
        tuple(placed) == puzzle.cells
        and {placement.card.front for placement in placed.values()} == set(puzzle.cards)
        and all(placement.turns in puzzle.turns for placement in placed.values())
        and (puzzle.flip or not any(placement.flipped for placement in placed.values()))
        and not broken_clues(puzzle, layout)
        and not any(mismatches(puzzle, layout))
    )
