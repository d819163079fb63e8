"""Solutions as they are found, and the choice of a solver where none was named."""

from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from itertools import count as count_from
from types import TracebackType
from typing import Self

from knobel.engine.deadline import Deadline
from knobel.engine.monkey import solving
from knobel.engine.monkey.results import Count, OnProgress, Solver, Tally
from knobel.models.errors import InputError, StopReason, UndecidedError
from knobel.models.monkey.equivalence import equivalents
from knobel.models.monkey.layout import Layout
from knobel.models.monkey.puzzle import Puzzle

_PATIENCE_SECONDS = 2

_Layouts = Generator[Layout, None, None]


class SolutionStream(Iterator[Layout]):
    """Solutions as they are found. To stop early, leave its `with` block, `close` it or drop it."""

    def __init__(
        self,
        puzzle: Puzzle,
        solver: Solver | None,
        deadline: Deadline,
        *,
        every: bool = False,
        limit: int | None = None,
        workers: int | None = None,
        on_progress: OnProgress | None = None,
        on_takeover: Callable[[], None] | None = None,
    ) -> None:
        if limit is not None and limit < 1:
            raise InputError(f"the limit is {limit}; ask for at least 1 solution.")
        threads = solving.settle_workers(workers)
        self._search = _Search(puzzle, solver or Solver.CP_SAT, deadline, on_progress, threads)
        found = (
            self._search.solutions(deadline) if solver else self._search.impatiently(on_takeover)
        )
        self._layouts = self._search.listing(found, every, limit)

    @property
    def count(self) -> Count:
        """The count so far. It is complete only once the stream has run out."""
        return self._search.count

    def __next__(self) -> Layout:
        return next(self._layouts)

    def close(self) -> None:
        self._layouts.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: object, trace: TracebackType | None
    ) -> None:
        self.close()


@dataclass
class _Search:
    """Kept apart from its stream, so that no cycle keeps one that is dropped running."""

    puzzle: Puzzle
    solver: Solver
    deadline: Deadline
    on_progress: OnProgress | None
    threads: int
    tally: Tally = field(default_factory=Tally)
    stopped: StopReason | None = StopReason.LIMIT
    seconds: float | None = None
    conflicts_before_takeover: int | None = None

    def solutions(self, deadline: Deadline) -> _Layouts:
        return solving.search(
            self.puzzle, self.solver, deadline, self.tally, self.on_progress, self.threads
        )

    def impatiently(self, on_takeover: Callable[[], None] | None) -> _Layouts:
        """CP-SAT's solutions; or the backtracker's, if CP-SAT is slow to find its first."""
        patience = self.deadline.within(_PATIENCE_SECONDS)
        try:
            with closing(self.solutions(patience)) as found:
                for solution in found:
                    patience.lift_limit()
                    yield solution
            return
        except UndecidedError as error:
            if error.reason is not StopReason.TIME or self.deadline.reason:
                raise
        self.conflicts_before_takeover = self.tally.work
        self.solver, self.tally = Solver.BACKTRACK, Tally()
        if on_takeover:
            on_takeover()
        yield from self.solutions(self.deadline)

    def listing(self, found: _Layouts, every: bool, limit: int | None) -> _Layouts:
        numbers = count_from(1)
        try:
            with closing(found):
                for solution in found:
                    for layout in equivalents(self.puzzle, solution) if every else [solution]:
                        yield layout
                        if next(numbers) == limit:
                            return
                        self.deadline.check()
            self.stopped = None
        except UndecidedError as error:
            self.stopped = error.reason
        finally:
            self.seconds = self.deadline.seconds

    @property
    def count(self) -> Count:
        seconds = self.deadline.seconds if self.seconds is None else self.seconds
        count = self.tally.as_count(self.solver, seconds, self.stopped)
        if self.conflicts_before_takeover is None:
            return count
        return replace(count, stats=replace(count.stats, conflicts=self.conflicts_before_takeover))
