"""Finding one solution quickly, for puzzles that have very many.

A depth-first search fills most of such a board at once. Then it may spend years on the last rows,
because the cards that are left do not suit them. Two incomplete searches avoid that, and each
solves boards that the other cannot: local search does best with few labels, and beam search with
more. They run in turn, with growing effort. If both fail, that proves nothing, and the
depth-first search starts.
"""

import numpy as np

from knobel.engine.deadline import Deadline
from knobel.engine.monkey.backtrack.compiled.local_search import search_by_swaps
from knobel.engine.monkey.backtrack.early_solutions import Solution
from knobel.engine.monkey.backtrack.problem import SearchProblem
from knobel.engine.monkey.large.beam import Beam
from knobel.engine.monkey.large.fill_schedule import FillSchedule
from knobel.engine.monkey.large.population import load_kernel

# More effort than this would hold up the depth-first search by more than a few seconds.
_FEW_SWAPS_PER_CELL = 2_000
_MANY_SWAPS_PER_CELL = 25_000
_SMALL_BEAM_WIDTHS = (64, 256, 1024, 4096)
_LARGE_BEAM_WIDTHS = (16_384,)


def find_one_solution(problem: SearchProblem, deadline: Deadline) -> Solution | None:
    """A solution, or None if both searches give up. The result is the same in every run."""
    return (
        search_by_swaps(problem, _FEW_SWAPS_PER_CELL, deadline)
        or search_by_beams(problem, _SMALL_BEAM_WIDTHS, deadline)
        or search_by_swaps(problem, _MANY_SWAPS_PER_CELL, deadline)
        or search_by_beams(problem, _LARGE_BEAM_WIDTHS, deadline)
    )


def search_by_beams(
    problem: SearchProblem, widths: tuple[int, ...], deadline: Deadline
) -> Solution | None:
    """Try each beam width in turn, until a beam fills the board without a mismatch."""
    # The order in which to fill the cells around the clues and the cards that are already laid.
    schedule = FillSchedule(problem.puzzle, problem.fixed)
    deadline.load(lambda: load_kernel(schedule))  # numba compiles while the clock is paused.
    random = np.random.default_rng(0)
    for width in widths:
        beam = Beam(schedule, random, max_mismatches=0)
        while not beam.done:
            beam.advance(width, deadline)
            deadline.check()
        if not beam.is_stuck:  # A beam is done when it is at a dead end, or has filled the board.
            placed = beam.best()
            return {cell: problem.cards.orientation_of(placed[cell]) for cell in problem.cells}
    return None
