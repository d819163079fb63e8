"""Boards with clues, made by cutting up a random solution. The same recipe gives the same board."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from knobel.monkey import Board, Card, Cell, Label, Layout, Placement, Puzzle

_BORDER = Label("0", "0")

CluePattern = Callable[[Board, Random], list[Cell]]


def scattered(clues: int) -> CluePattern:
    return lambda board, random: random.sample(board.cells, clues)


def lattice(row_gap: int, col_gap: int, clues: int) -> CluePattern:
    """Evenly spaced cells, from the top."""

    def cells(board: Board, _: Random) -> list[Cell]:
        return [cell for row in board.rows[1::row_gap] for cell in row[1::col_gap]][:clues]

    return cells


def clustered(clues: int, among: int) -> CluePattern:
    """Some of the cells that are nearest to a random one. With all of them, it is a laid patch."""

    def cells(board: Board, random: Random) -> list[Cell]:
        x, y = board.centre(random.choice(board.cells))

        def squared_distance(cell: Cell) -> float:
            cell_x, cell_y = board.centre(cell)
            return round((cell_x - x) ** 2 + (cell_y - y) ** 2, 6)

        return random.sample(sorted(board.cells, key=squared_distance)[:among], clues)

    return cells


class Recipe(NamedTuple):
    """`outside` is "border", "frame" or "open". With `rim_colours`, the seams between outer cells
    have colours of their own, as in Eternity II.
    """

    name: str
    board: Board
    colours: int
    clues: CluePattern
    outside: str = "border"
    rim_colours: int = 0

    def plant(self, seed: int = 0) -> tuple[Puzzle, Layout]:
        """The puzzle, and the solution that it was cut from."""
        board, random = self.board, Random(f"{self.name} {seed}")
        shown = self._paint(random)
        numbers = random.sample(range(1, len(board.cells) + 1), len(board.cells))
        placed = {}
        for cell, number in zip(board.cells, numbers, strict=True):
            as_laid = Card(str(number), tuple(shown[cell, side] for side in board.sides(cell)))
            turns = random.randrange(board.edges)
            placed[cell] = Placement(Card(as_laid.id, as_laid.turned(-turns)), turns)
        puzzle = Puzzle.on(
            board,
            sorted((one.card for one in placed.values()), key=lambda card: int(card.id)),
            border=_BORDER if self.outside == "border" else None,
            frame=[shown[side] for side in board.rim] if self.outside == "frame" else (),
            clues=[(cell, placed[cell]) for cell in self.clues(board, random)],
        )
        return puzzle, Layout.of(puzzle, placed)

    def _paint(self, random: Random) -> dict[tuple[Cell, int], Label]:
        """A colour for each side of each cell, so that all seams match."""
        inner = [Label(f"c{number}", f"c{number}") for number in range(self.colours)]
        rim = [Label(f"r{number}", f"r{number}") for number in range(self.rim_colours)]
        outer_cells = {cell for cell, _ in self.board.outer}
        shown: dict[tuple[Cell, int], Label] = {}
        for side in self.board.outer:
            shown[side] = _BORDER if self.outside == "border" else random.choice(inner)
        for here, there in self.board.seams:
            is_on_rim = rim and here[0] in outer_cells and there[0] in outer_cells
            shown[here] = shown[there] = random.choice(rim if is_on_rim else inner)
        return shown
