"""Grades a puzzle by the size of the tree of a fixed backtracking search, the reference search.

The reference search fills a growing square from the top left cell: first a new column on the
right, then a new row below. On other boards it stays as close to that order as it can, while
always taking a cell with the most filled neighbours. Its work is its number of nodes: the partial
layouts without a mismatch, where identical cards are not told apart. This number depends only on
the puzzle, so tuning the solvers cannot change a grade.
"""

from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

from knobel.engine.deadline import Deadline
from knobel.engine.monkey.backtrack import solver as backtrack
from knobel.models.monkey.label_statistics import label_counts
from knobel.models.monkey.puzzle import Board, Cell, Puzzle

MAX_GRADED_WORK = 2e8  # In nodes. The compiled search takes a few seconds for these.
_EASY_SHARE_OF_PAR = 0.75  # Less work than this is easy. From here up to par it is medium.


class Difficulty(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


@dataclass(frozen=True)
class Grade:
    """`work` is the number of cards that the reference search places.

    `par` is the expected work for random cards with the same board and the same labels. A puzzle
    is `forced` if it leaves next to nothing to try out, which makes it easy whatever `par` is.
    """

    work: int
    par: float
    forced: bool = False

    @property
    def difficulty(self) -> Difficulty:
        if self.forced or self.work < _EASY_SHARE_OF_PAR * self.par:
            return Difficulty.EASY
        return Difficulty.MEDIUM if self.work < self.par else Difficulty.HARD


@lru_cache(maxsize=8)
def reference_order(board: Board) -> tuple[Cell, ...]:
    """Return the cells in the order in which the reference search fills them."""
    # Among cells with equally many filled neighbours, max() takes the first in this order.
    filled_neighbours = dict.fromkeys(sorted(board.cells, key=_rank_in_growing_square), 0)
    order = []
    while filled_neighbours:
        cell = max(filled_neighbours, key=filled_neighbours.__getitem__)
        order.append(cell)
        del filled_neighbours[cell]
        for neighbour in board.neighbours(cell):
            if neighbour in filled_neighbours:
                filled_neighbours[neighbour] += 1
    return tuple(order)


def _rank_in_growing_square(cell: Cell) -> tuple[int, bool, int]:
    square_size = max(cell)
    is_in_bottom_row = cell.row >= cell.col
    return square_size, is_in_bottom_row, min(cell)


def expected_layouts(board: Board, labels: int, placements: int, *, framed: bool) -> list[float]:
    """Return the expected number of nodes at each depth of the reference search, for random cards.

    Each card has `placements` ways to lie, and each edge matches with a chance of 1 in `labels`.
    If the board is `framed`, its outer sides must match too.
    """
    layouts = 1.0
    layouts_by_depth = []
    filled = set[Cell]()
    for cell in reference_order(board):
        sides_to_match = len(filled.intersection(board.neighbours(cell)))
        if framed:
            sides_to_match += sum(board.across(cell, side) is None for side in board.sides(cell))
        cards_left = len(board.cells) - len(filled)
        layouts = layouts * placements * cards_left / labels**sides_to_match
        layouts_by_depth.append(layouts)
        filled.add(cell)
    return layouts_by_depth


def grade(
    puzzle: Puzzle, deadline: Deadline, python_node_limit: float = 4 * backtrack.PYTHON_NODE_LIMIT
) -> Grade | None:
    """Return the grade, or None if the reference search would take more than a few seconds.

    A puzzle with a frame or clues has no grade either. Those are made to fit its own cards, so it
    cannot be compared with random cards. Searches of up to `python_node_limit` nodes run in plain
    Python, which saves loading the compiled solver.
    """
    if puzzle.frame or puzzle.clues:
        return None
    order = reference_order(puzzle.board)
    work = backtrack.count_nodes(
        puzzle, order, deadline, max_nodes=MAX_GRADED_WORK, python_node_limit=python_node_limit
    )
    if work is None:
        return None
    labels = {*puzzle.labels, *(label.partner for label in puzzle.labels)}
    placements = len(puzzle.placements(puzzle.cards[0]))
    layouts = expected_layouts(puzzle.board, len(labels), placements, framed=bool(puzzle.border))
    par = sum(layouts)
    # With very many labels, random cards get nowhere, so any solvable puzzle would look hard.
    # It counts as forced if it takes no more work than one pass over the cells for each card.
    cells = len(puzzle.cells)
    is_nearly_forced = par < cells and work <= cells**2
    return Grade(work, par, is_nearly_forced or _is_forced(puzzle))


def _is_forced(puzzle: Puzzle) -> bool:
    """Whether no edge has a choice of partners, so that the first card decides all others."""
    counts = label_counts(puzzle)
    return all(
        counts[label.partner] <= (2 if label.fits(label) else 1)
        for label in counts
        if label != puzzle.border
    )
