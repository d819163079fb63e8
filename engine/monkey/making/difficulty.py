"""How hard a puzzle is, by the work of a fixed reference search.

The reference search grows a square from the top left cell: a column on the right, downwards, then
a row below, rightwards. Its *work* is the number of different-looking layouts on that way in which
everything matches. That is a property of the puzzle, so no tuning of the solvers can change it.
"""

from dataclasses import dataclass
from enum import StrEnum

from knobel.engine.monkey.backtrack import solver as backtrack
from knobel.engine.watch import Watch
from knobel.models.monkey.puzzle import SIDES, Cell, Puzzle

MOST_WORK = 2e8


class Difficulty(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


@dataclass(frozen=True)
class Grade:
    """`par` is the work expected of random cards of the same size and with the same labels."""

    work: int
    par: float

    @property
    def difficulty(self) -> Difficulty:
        if self.work < 0.75 * self.par:
            return Difficulty.EASY
        return Difficulty.MEDIUM if self.work < self.par else Difficulty.HARD


def reference_order(rows: int, cols: int) -> tuple[Cell, ...]:
    cells = (Cell(row, col) for row in range(rows) for col in range(cols))
    return tuple(sorted(cells, key=lambda cell: (max(cell), cell.row >= cell.col, min(cell))))


def expected_layouts(
    rows: int, cols: int, labels: int, *, turns: int = 4, border: bool = False
) -> list[float]:
    """How many matching layouts random cards make after each cell of the reference order."""
    order = reference_order(rows, cols)
    depths = {cell: depth for depth, cell in enumerate(order)}
    layouts = [1.0]
    for depth, cell in enumerate(order):
        around = [depths.get(cell.neighbour(side)) for side in SIDES]
        decided = sum(border if other is None else other < depth for other in around)
        layouts.append(layouts[-1] * turns * (len(order) - depth) / labels**decided)
    return layouts[1:]


def grade(puzzle: Puzzle, watch: Watch, small: float = 4 * backtrack.SMALL) -> Grade | None:
    """None if the reference search would take more than a few seconds."""
    reference = reference_order(puzzle.rows, puzzle.cols)
    work = backtrack.count_nodes(puzzle, reference, watch, most=MOST_WORK, small=small)
    if work is None:
        return None
    labels = len({name for label in puzzle.labels for name in label})
    layouts = expected_layouts(
        puzzle.rows, puzzle.cols, labels, turns=len(puzzle.turns), border=bool(puzzle.border)
    )
    return Grade(work, sum(layouts))
