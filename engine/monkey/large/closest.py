"""Find the layout with the fewest mismatches that the time allows.

An exact search gets the first part of the time. Then each thread alternates between two heuristics.
One is a beam search over the whole board, wider each time. The other is large neighbourhood search,
which takes away the cards around one mismatch of the best layout, and refills those cells with a
narrow beam.
"""

import math
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial

import numpy as np

from knobel.engine.deadline import Deadline
from knobel.engine.monkey.backtrack import solver as backtrack
from knobel.engine.monkey.coaching.mistakes import any_solution
from knobel.engine.monkey.large.assignment import Assignment
from knobel.engine.monkey.large.beam import Beam
from knobel.engine.monkey.large.fill_schedule import FillSchedule
from knobel.engine.monkey.large.population import (
    load_kernel,
    max_population_size,
    random_generators,
)
from knobel.engine.monkey.large.results import Closest
from knobel.engine.monkey.results import Stats
from knobel.engine.threads import run_all
from knobel.models.errors import UndecidedError
from knobel.models.monkey.layout import Layout, mismatches
from knobel.models.monkey.puzzle import Cell, Placement, Puzzle

# With few labels, a beam fills up with nearly equal states, and the exact search does better.
# It gets a small share of the time, or a large one if it is likely to finish.
_SMALL_EXACT_SHARE = 0.03
_LARGE_EXACT_SHARE = 0.6
_MAX_EXACT_SECONDS = 3600.0  # The shares are of at most this time.
# The exact search has no layout to show until it ends. So if it may take longer than this, the
# heuristics run briefly before it, in case the run is interrupted.
_LONG_EXACT_SECONDS = 1.0
_WARM_UP_SECONDS = 0.3

_MIN_WIDTH = 64
_WIDTH_GROWTH = 8
_LAST_BEAM_SHARE = 1 / 8  # A beam that would need more of the remaining time gets all of it.
_MIN_TIMING_SECONDS = 0.05  # A shorter time is too noisy to measure the beam's speed.

# The time for neighbourhood search after each beam, relative to that beam's time.
_NEIGHBOURHOOD_SHARE = 0.1
_NEIGHBOURHOOD_SHARE_WITH_START = 1.0  # If the caller has given a layout to improve.
_NEIGHBOURHOOD_WIDTH = 1024
_NEIGHBOURHOOD_CELLS = 12, 80  # The range of its random size.


def closest(
    puzzle: Puzzle,
    deadline: Deadline,
    *,
    threads: int,
    seed: int | None = None,
    starts: Sequence[Layout] = (),
    exact: bool = True,
    on_progress: Callable[[Closest], None] | None = None,
) -> Closest:
    """Improve the best of the `starts`, if any, until the deadline or until it is proven optimal.

    With `exact=False`, skip the exact search.
    """
    search = _Search(puzzle, deadline, threads, starts)

    def report() -> None:
        if on_progress:
            on_progress(search.result())

    randoms = random_generators(seed, threads)

    def run_heuristics(deadline: Deadline) -> None:
        if search.is_proven:
            return
        schedule = FillSchedule(puzzle, dict(puzzle.clues))
        with suppress(UndecidedError):
            deadline.load(lambda: load_kernel(schedule))
            run_all(partial(search.improve, schedule), randoms, deadline, report)

    if exact and not (search.is_proven or deadline.reason):
        expected_seconds, allowed_seconds = _time_for_exact_search(puzzle, deadline)
        if min(expected_seconds, allowed_seconds) > _LONG_EXACT_SECONDS:
            run_heuristics(deadline.within(_WARM_UP_SECONDS))
            report()
        search.search_exactly(deadline.within(allowed_seconds), report)
    run_heuristics(deadline)
    return search.result()


def _time_for_exact_search(puzzle: Puzzle, deadline: Deadline) -> tuple[float, float]:
    """How many seconds it is expected to need, and how many it gets."""
    available = min(deadline.seconds_left, _MAX_EXACT_SECONDS)
    short = _SMALL_EXACT_SHARE * available
    long = _LARGE_EXACT_SHARE * available
    try:
        expected = backtrack.estimate_seconds(puzzle, deadline.within(short))
    except UndecidedError:
        return math.inf, 0
    return expected, long if expected < long else short


class _Search:
    """The best layout so far, which all threads share, and the ways to improve it."""

    def __init__(
        self, puzzle: Puzzle, deadline: Deadline, threads: int, starts: Sequence[Layout]
    ) -> None:
        self._puzzle = puzzle
        self._deadline = deadline
        self._threads = threads
        self._neighbourhood_share = (
            _NEIGHBOURHOOD_SHARE_WITH_START if starts else _NEIGHBOURHOOD_SHARE
        )
        self._assignment = Assignment(puzzle)
        self._lock = threading.Lock()
        self._best = self._assignment.complete(starts[0].placed if starts else {})
        self._mismatches = tuple(mismatches(puzzle, self._best)) if self._best else ()
        for start in starts[1:]:
            self._keep_if_better(start.placed)
        self._lower_bound = 0 if puzzle.free_cards else len(self._mismatches)
        self._nodes = 0
        self._states_per_second = 1e6  # A guess, until a beam has measured it.

    @property
    def is_proven(self) -> bool:
        return len(self._mismatches) <= self._lower_bound

    def result(self) -> Closest:
        with self._lock:
            return Closest(
                layout=self._best,
                mismatches=self._mismatches,
                seams=len(self._puzzle.board.seams),
                proven=self.is_proven,
                stats=Stats(self._deadline.seconds, self._nodes),
                stopped=None if self.is_proven else self._deadline.interruption,
            )

    def search_exactly(self, deadline: Deadline, report: Callable[[], None]) -> None:
        """Let the backtracker try to find a solution, or to prove that there is none."""
        if self.is_proven or deadline.reason:
            return
        with suppress(UndecidedError):
            (solution,) = run_all(any_solution, [self._puzzle], deadline, report)
            if solution:
                self._keep_if_better(solution.placed)
            else:
                self._lower_bound = 1

    def improve(
        self, schedule: FillSchedule, random: np.random.Generator, deadline: Deadline
    ) -> None:
        """Run ever wider beams until the deadline. One narrow beam runs even if it has expired."""
        width = _MIN_WIDTH
        max_width = max_population_size(schedule, self._threads)
        while not self.is_proven:
            beam_deadline = deadline.within(deadline.seconds_left / (1 + self._neighbourhood_share))
            was_exhaustive = self._run_beam(schedule, width, random, beam_deadline)
            if was_exhaustive:
                self._lower_bound = len(self._mismatches)
            beam_seconds = beam_deadline.seconds
            next_is_last = beam_seconds * _WIDTH_GROWTH > _LAST_BEAM_SHARE * deadline.seconds_left

            if beam_seconds > deadline.seconds_left:  # There is no time for another beam.
                neighbourhood_deadline = deadline
            else:
                neighbourhood_deadline = deadline.within(beam_seconds * self._neighbourhood_share)
            while not (self.is_proven or neighbourhood_deadline.reason):
                self._refill_neighbourhood(min(width, _NEIGHBOURHOOD_WIDTH), random, deadline)

            if deadline.reason:
                return
            width = max_width if next_is_last else min(width * _WIDTH_GROWTH, max_width)

    def _run_beam(
        self, schedule: FillSchedule, width: int, random: np.random.Generator, deadline: Deadline
    ) -> bool:
        """Run one beam, narrowed as needed to end in time. Returns whether it was exhaustive."""
        beam = Beam(schedule, random, max_mismatches=len(self._mismatches) - 1)
        states = 0
        started = deadline.seconds
        while not beam.done and not self.is_proven:
            seconds_left = 0 if deadline.reason else deadline.seconds_left
            cells_left = len(schedule.steps) - beam.population.depth
            affordable_width = self._states_per_second * seconds_left / cells_left
            beam.advance(int(max(min(width, affordable_width), _MIN_WIDTH)), deadline)
            states += len(beam.population)
            elapsed = deadline.seconds - started
            if elapsed > _MIN_TIMING_SECONDS:
                self._states_per_second = states / elapsed
        with self._lock:
            self._nodes += states
        self._keep_if_better(beam.best())
        return beam.done and beam.is_exhaustive

    def _refill_neighbourhood(
        self, width: int, random: np.random.Generator, deadline: Deadline
    ) -> None:
        """Take away the cards around a random mismatch of the best layout, and lay them again."""
        puzzle, board = self._puzzle, self._puzzle.board
        with self._lock:
            if not (self._best and self._mismatches):
                return
            kept = self._best.placed
            mismatch = self._mismatches[random.integers(len(self._mismatches))]
        centre = board.centre(mismatch.cell)
        clues = dict(puzzle.clues)
        free_cells = [cell for cell in puzzle.cells if cell not in clues]
        free_cells.sort(key=lambda cell: math.dist(board.centre(cell), centre))
        size = random.integers(*_NEIGHBOURHOOD_CELLS)
        for cell in free_cells[:size]:
            del kept[cell]
        self._run_beam(FillSchedule(puzzle, kept), width, random, deadline)

    def _keep_if_better(self, placed: Mapping[Cell, Placement]) -> None:
        layout = self._assignment.complete(placed)
        if layout is None:
            return
        found = tuple(mismatches(self._puzzle, layout))
        with self._lock:
            if len(found) < len(self._mismatches):
                self._best = layout
                self._mismatches = found
