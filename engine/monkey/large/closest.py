"""The closest layout that the time allows: a short exact search, then ever wider beams."""

import math
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial

import numpy as np

from knobel.engine.deadline import Deadline
from knobel.engine.monkey.backtrack import solver as backtrack
from knobel.engine.monkey.coaching.mistakes import any_solution
from knobel.engine.monkey.large.assignment import Assignment
from knobel.engine.monkey.large.beam import Beam
from knobel.engine.monkey.large.population import load_kernel, widest
from knobel.engine.monkey.large.results import Closest
from knobel.engine.monkey.large.routes import route
from knobel.engine.monkey.large.stock import Stock
from knobel.engine.monkey.large.sweep import Sweep
from knobel.engine.monkey.results import Stats
from knobel.engine.threads import run_all
from knobel.models.errors import UndecidedError
from knobel.models.monkey.layout import Layout, mismatches
from knobel.models.monkey.puzzle import Cell, Placement, Puzzle

# With few labels a beam fills with near copies, and the exact search does better. It gets a
# small share of the time, or a large one if it is likely to finish.
_EXACT_SHARES = 0.03, 0.6
_LONGEST_EXACT = 3600.0

_NARROWEST = 64
_GROWTH = 8
_TIMED_SECONDS = 0.05
_LAST_RUN_SHARE = 1 / 8  # A run that would take more of the time left takes all of it.
# After each run, patches of the best layout are laid anew, for this share of the run's time.
_PATCH_SHARE, _PATCH_SHARE_FROM_START = 0.1, 1.0
_PATCH_WIDTH = 1024
_PATCH_CELLS = 12, 80


def closest(
    puzzle: Puzzle,
    deadline: Deadline,
    *,
    threads: int,
    seed: int | None = None,
    start: Layout | None = None,
    exact: bool = True,
    on_progress: Callable[[Closest], None] | None = None,
) -> Closest:
    search = _Search(puzzle, deadline, threads, start)
    if exact and not search.is_proven:
        search.try_exactly()
    if search.is_proven:
        return search.result()

    def report() -> None:
        if on_progress:
            on_progress(search.result())

    sweep = _sweep(puzzle, dict(puzzle.clues))
    randoms = np.random.default_rng(None if seed is None else abs(seed)).spawn(threads)
    with suppress(UndecidedError):
        deadline.load(lambda: load_kernel(sweep))
        run_all(partial(search.widen, sweep), randoms, deadline, report)
    return search.result()


def _sweep(puzzle: Puzzle, given: Mapping[Cell, Placement]) -> Sweep:
    return Sweep(Stock(puzzle, given), route(puzzle, given))


class _Search:
    """The best layout so far, which the threads share."""

    def __init__(
        self, puzzle: Puzzle, deadline: Deadline, threads: int, start: Layout | None
    ) -> None:
        self._puzzle, self._deadline, self._threads = puzzle, deadline, threads
        self._patch_share = _PATCH_SHARE_FROM_START if start else _PATCH_SHARE
        self._assignment = Assignment(puzzle)
        self._lock = threading.Lock()
        self._best = self._assignment.filled(start.placed if start else {})
        self._faults = tuple(mismatches(puzzle, self._best)) if self._best else ()
        self._fewest_possible = 0 if puzzle.free_cards else len(self._faults)
        self._nodes = 0
        self._rate = 1e6  # States a second, as last measured.

    @property
    def is_proven(self) -> bool:
        return len(self._faults) <= self._fewest_possible

    def result(self) -> Closest:
        with self._lock:
            seams, stats = len(self._puzzle.board.seams), Stats(self._deadline.seconds, self._nodes)
            stopped = None if self.is_proven else self._deadline.interruption
            return Closest(self._best, self._faults, seams, self.is_proven, stats, stopped)

    def try_exactly(self) -> None:
        puzzle, deadline = self._puzzle, self._deadline
        short, long = (
            share * min(deadline.seconds_left, _LONGEST_EXACT) for share in _EXACT_SHARES
        )
        with suppress(UndecidedError):
            expected = backtrack.estimate_seconds(puzzle, deadline.within(short))
            if solution := any_solution(
                puzzle, deadline.within(long if expected < long else short)
            ):
                self._offer(solution.placed)
            self._fewest_possible = 0 if solution else 1

    def widen(self, sweep: Sweep, random: np.random.Generator, deadline: Deadline) -> None:
        """Run beams of growing width, until the deadline expires. There is always one."""
        width, most = _NARROWEST, widest(sweep, self._threads)
        while not self.is_proven:
            run = deadline.within(deadline.seconds_left / (1 + self._patch_share))
            if self._run(sweep, width, random, run):
                self._fewest_possible = len(self._faults)
            took = run.seconds
            is_last = took * _GROWTH > _LAST_RUN_SHARE * deadline.seconds_left
            patching = deadline.within(
                None if took > deadline.seconds_left else took * self._patch_share
            )
            while not (self.is_proven or patching.reason):
                self._patch(min(width, _PATCH_WIDTH), random, deadline)
            if deadline.reason:
                return
            width = most if is_last else min(width * _GROWTH, most)

    def _run(
        self, sweep: Sweep, width: int, random: np.random.Generator, deadline: Deadline
    ) -> bool:
        """One beam, no wider than lets it end in time. Says whether it tried every layout."""
        beam = Beam(sweep, random, most_mismatches=len(self._faults) - 1)
        states, started = 0, deadline.seconds
        while not beam.done and not self.is_proven:
            seconds = 0 if deadline.reason else deadline.seconds_left
            affordable = self._rate * seconds / (len(sweep.steps) - beam.population.depth)
            beam.advance(int(max(min(width, affordable), _NARROWEST)), deadline)
            states += len(beam.population)
            if deadline.seconds > started + _TIMED_SECONDS:
                self._rate = states / (deadline.seconds - started)
        with self._lock:
            self._nodes += states
        self._offer(beam.best())
        return beam.done and beam.is_exhaustive

    def _patch(self, width: int, random: np.random.Generator, deadline: Deadline) -> None:
        """Lay the cards anew that lie round one mismatch of the best layout."""
        puzzle, board = self._puzzle, self._puzzle.board
        with self._lock:
            if not (self._best and self._faults):
                return
            placed, faults = self._best.placed, self._faults
        centre = board.centre(faults[random.integers(len(faults))].cell)
        free = [cell for cell in puzzle.cells if cell not in dict(puzzle.clues)]
        free.sort(key=lambda cell: math.dist(board.centre(cell), centre))
        for cell in free[: random.integers(*_PATCH_CELLS)]:
            del placed[cell]
        self._run(_sweep(puzzle, placed), width, random, deadline)

    def _offer(self, placed: Mapping[Cell, Placement]) -> None:
        layout = self._assignment.filled(placed)
        faults = tuple(mismatches(self._puzzle, layout)) if layout else self._faults
        with self._lock:
            if len(faults) < len(self._faults):
                self._best, self._faults = layout, faults
