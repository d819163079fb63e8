"""How hard a puzzle is, by the work of a fixed reference search.

The reference search grows a square from the top left cell: a column on the right, downwards, then
a row below, rightwards. On any other board it keeps as close to that as it can while always taking
a cell with the most neighbours laid. Its *work* is the number of different-looking layouts on that
way in which everything matches. That is a property of the puzzle, so no tuning of the solvers can
change it.
"""

from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

from knobel.engine.deadline import Deadline
from knobel.engine.monkey.backtrack import solver as backtrack
from knobel.models.monkey.puzzle import Board, Cell, Puzzle

MAX_GRADED_WORK = 2e8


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


@lru_cache(maxsize=8)
def reference_order(board: Board) -> tuple[Cell, ...]:
    by_squares = sorted(board.cells, key=lambda cell: (max(cell), cell.row >= cell.col, min(cell)))
    neighbours_laid = dict.fromkeys(by_squares, 0)
    order = []
    while neighbours_laid:
        order.append(cell := max(neighbours_laid, key=neighbours_laid.__getitem__))
        del neighbours_laid[cell]
        for neighbour in neighbours_laid.keys() & board.neighbours(cell):
            neighbours_laid[neighbour] += 1
    return tuple(order)


def expected_layouts(board: Board, labels: int, placements: int, *, framed: bool) -> list[float]:
    """How many matching layouts random cards make after each cell of the reference order.

    Each card has so many `placements`, and if the board is `framed` its outer edges must match too.
    """
    layouts, laid = [1.0], set[Cell]()
    for cell in reference_order(board):
        around = [board.across(cell, side) for side in board.sides(cell)]
        decided = sum(beyond[0] in laid if beyond else framed for beyond in around)
        layouts.append(layouts[-1] * placements * (len(board.cells) - len(laid)) / labels**decided)
        laid.add(cell)
    return layouts[1:]


def grade(puzzle: Puzzle, deadline: Deadline, small: float = 4 * backtrack.SMALL) -> Grade | None:
    """None if the reference search would take more than a few seconds.

    Also with a frame or clues: they are made to fit the cards, so random ones are no measure.
    """
    if puzzle.frame or puzzle.clues:
        return None
    order = reference_order(puzzle.board)
    work = backtrack.count_nodes(puzzle, order, deadline, most=MAX_GRADED_WORK, small=small)
    if work is None:
        return None
    labels = len({name for label in puzzle.labels for name in label})
    placements = len(puzzle.placements(puzzle.cards[0]))
    layouts = expected_layouts(puzzle.board, labels, placements, framed=bool(puzzle.border))
    return Grade(work, sum(layouts))
