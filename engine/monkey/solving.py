"""One way in to all three solvers."""

import os
import sys
from collections.abc import Generator, Iterator
from contextlib import closing
from itertools import count as count_from
from types import TracebackType
from typing import Self

from knobel.engine.monkey import naive
from knobel.engine.monkey.backtrack import solver as backtrack
from knobel.engine.monkey.results import Count, OnProgress, Solver, Tally
from knobel.engine.watch import Watch
from knobel.models.errors import InputError, StopReason, UndecidedError
from knobel.models.files import PathLike
from knobel.models.monkey.equivalence import equivalents
from knobel.models.monkey.layout import Layout
from knobel.models.monkey.puzzle import Puzzle

MAX_WORKERS = 1024


def search(
    puzzle: Puzzle, solver: Solver, watch: Watch, tally: Tally, on_progress: OnProgress | None
) -> Generator[Layout, None, None]:
    """Each distinct solution. Raises UndecidedError if the watch rings first."""
    if solver is Solver.NAIVE:
        yield from naive.search(puzzle, watch, tally)
    elif solver is Solver.BACKTRACK:
        yield from backtrack.search(puzzle, watch, tally, on_progress)
    else:
        with watch.untimed():
            from knobel.engine.monkey.cpsat import enumeration
        yield from enumeration.search(puzzle, watch, tally, on_progress)


class _Listing:
    """What a stream's generator works on.

    It does not refer to the stream, so one that is dropped is freed, and its search ended, at once.
    """

    def __init__(
        self, puzzle: Puzzle, solver: Solver, watch: Watch, on_progress: OnProgress | None
    ) -> None:
        self._puzzle, self._solver = puzzle, solver
        self._watch, self._on_progress = watch, on_progress
        self._tally = Tally()
        self._stopped: StopReason | None = StopReason.LIMIT
        self._seconds: float | None = None

    def layouts(self, every: bool, limit: int | None) -> Generator[Layout, None, None]:
        numbers = count_from(1)
        try:
            with closing(self._search(self._watch)) as found:
                for solution in found:
                    for layout in equivalents(self._puzzle, solution) if every else [solution]:
                        yield layout
                        if next(numbers) == limit:
                            return
                        self._watch.check()
            self._stopped = None
        except UndecidedError as error:
            self._stopped = error.reason
        finally:
            self._seconds = self._watch.seconds

    def _search(self, watch: Watch) -> Generator[Layout, None, None]:
        return search(self._puzzle, self._solver, watch, self._tally, self._on_progress)

    @property
    def count(self) -> Count:
        seconds = self._watch.seconds if self._seconds is None else self._seconds
        return self._tally.as_count(self._solver, seconds, self._stopped)


class SolutionStream(Iterator[Layout]):
    """Solutions as they are found. To stop early, leave its `with` block, `close` it or drop it."""

    def __init__(
        self,
        puzzle: Puzzle,
        solver: Solver,
        watch: Watch,
        *,
        every: bool = False,
        limit: int | None = None,
        on_progress: OnProgress | None = None,
    ) -> None:
        if limit is not None and limit < 1:
            raise InputError(f"the limit is {limit}; ask for at least 1 solution.")
        self._listing = _Listing(puzzle, solver, watch, on_progress)
        self._solutions = self._listing.layouts(every, limit)

    @property
    def count(self) -> Count:
        """The count so far. It is complete only once the stream has run out."""
        return self._listing.count

    def __next__(self) -> Layout:
        return next(self._solutions)

    def close(self) -> None:
        self._solutions.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: object, trace: TracebackType | None
    ) -> None:
        self.close()


def count(
    puzzle: Puzzle,
    solver: Solver,
    watch: Watch,
    *,
    workers: int | None = None,
    checkpoint: PathLike | None = None,
    cluster: str | None = None,
    on_progress: OnProgress | None = None,
) -> Count:
    if workers is not None and not 1 <= workers <= MAX_WORKERS:
        raise InputError(f"{workers} workers cannot count; give a number from 1 to {MAX_WORKERS}.")
    shared = (workers or 1) > 1 or checkpoint is not None or cluster is not None
    if shared and solver is not Solver.BACKTRACK:
        raise InputError(
            f"{solver} runs on one core and cannot resume; "
            "use the solver backtrack for workers, a checkpoint or a cluster."
        )
    tally, stopped = Tally(), None
    try:
        if solver is Solver.BACKTRACK:
            backtrack.count(
                puzzle,
                watch,
                tally,
                on_progress,
                workers=workers or _cores(),
                checkpoint=checkpoint,
                cluster=cluster,
            )
        else:
            for _ in search(puzzle, solver, watch, tally, on_progress):
                pass
    except UndecidedError as error:
        stopped = error.reason
    return tally.as_count(solver, watch.seconds, stopped)


def _cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
