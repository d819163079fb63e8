"""An iterator over solutions as they are found.

If the caller names no solver, CP-SAT starts. If it is slow to find its first solution, the
backtracker takes over. On a large board with very many solutions, the backtracker starts instead.
"""

from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from types import TracebackType
from typing import Self

from knobel.engine.deadline import Deadline
from knobel.engine.monkey import solving
from knobel.engine.monkey.backtrack import solver as backtrack
from knobel.engine.monkey.backtrack import text_search
from knobel.engine.monkey.results import Count, OnProgress, Solver, Tally
from knobel.models.errors import InputError, StopReason, UndecidedError
from knobel.models.monkey.equivalence import equivalents
from knobel.models.monkey.layout import Layout
from knobel.models.monkey.puzzle import Puzzle
from knobel.models.monkey.text_labels import labels_are_exact

_Layouts = Generator[Layout, None, None]

# On a larger board, CP-SAT may need seconds even for one of very many solutions.
_MAX_CELLS_FOR_QUICK_CP_SAT = 100


class SolutionStream(Iterator[Layout]):
    """Solutions as they are found. To stop early, leave its `with` block, `close` it or drop it.

    It yields the distinct solutions, or with `every` all the layouts that `total` counts. A time
    limit ends it without an error, and `count.stopped` then says so. Some puzzles with texts on
    their edges are always searched by the backtracker, whichever `solver` is named.
    """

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
        takeover_seconds: float = 2,
    ) -> None:
        if limit is not None and limit < 1:
            raise InputError(f"the limit is {limit}; ask for at least 1 solution.")
        threads = solving.thread_count(workers)
        solver = _choose_solver(puzzle, solver)
        self._search = _Search(puzzle, solver or Solver.CP_SAT, deadline, on_progress, threads)
        if solver:
            distinct = self._search.solutions(deadline)
        else:
            distinct = self._search.solutions_with_fallback(takeover_seconds, on_takeover)
        self._layouts = self._search.requested_layouts(distinct, every, limit)

    @property
    def count(self) -> Count:
        """The count so far. It is complete only once the stream has ended."""
        return self._search.count_so_far()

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


def _choose_solver(puzzle: Puzzle, named: Solver | None) -> Solver | None:
    """The one solver to use, or None for CP-SAT with the backtracker as its fallback."""
    if not labels_are_exact(puzzle):
        # The edges show texts, and some have matching labels although they are not a pair. The
        # other solvers compare only labels.
        return Solver.BACKTRACK
    if named:
        return named
    is_large = len(puzzle.cells) > _MAX_CELLS_FOR_QUICK_CP_SAT
    if is_large and backtrack.expects_very_many_solutions(puzzle):
        return Solver.BACKTRACK
    return None


@dataclass
class _Search:
    """The state that the generators use.

    If they referred to the stream itself, that cycle would keep a dropped stream's search running.
    """

    puzzle: Puzzle
    solver: Solver
    deadline: Deadline
    on_progress: OnProgress | None
    threads: int
    tally: Tally = field(default_factory=Tally)
    stopped: StopReason | None = StopReason.LIMIT  # Until the search is known to be complete.
    final_seconds: float | None = None
    conflicts_before_takeover: int | None = None

    def solutions(self, deadline: Deadline) -> _Layouts:
        return solving.find_solutions(
            self.puzzle, self.solver, deadline, self.tally, self.on_progress, self.threads
        )

    def solutions_with_fallback(
        self, takeover_seconds: float, on_takeover: Callable[[], None] | None
    ) -> _Layouts:
        """CP-SAT's solutions, or the backtracker's if CP-SAT finds none in `takeover_seconds`."""
        first_solution_deadline = self.deadline.within(takeover_seconds)
        try:
            with closing(self.solutions(first_solution_deadline)) as found:
                for solution in found:
                    first_solution_deadline.lift_limit()
                    yield solution
            return
        except UndecidedError as error:
            if error.reason is not StopReason.TIME or self.deadline.reason:
                raise
        self.conflicts_before_takeover = self.tally.work
        self.solver = Solver.BACKTRACK
        self.tally = Tally()
        if on_takeover:
            on_takeover()
        yield from self.solutions(self.deadline)

    def requested_layouts(self, distinct: _Layouts, every: bool, limit: int | None) -> _Layouts:
        """Apply the options `every` and `limit`, and record how the search ended."""
        every_layout = text_search.every_layout if self.puzzle.texts else equivalents
        yielded = 0
        try:
            with closing(distinct):
                for solution in distinct:
                    layouts = every_layout(self.puzzle, solution) if every else [solution]
                    for layout in layouts:
                        yield layout
                        yielded += 1
                        if yielded == limit:
                            return
                        self.deadline.check()
            self.stopped = None
        except UndecidedError as error:
            self.stopped = error.reason
        finally:
            self.final_seconds = self.deadline.seconds

    def count_so_far(self) -> Count:
        seconds = self.deadline.seconds if self.final_seconds is None else self.final_seconds
        count = self.tally.as_count(self.solver, seconds, self.stopped)
        if self.conflicts_before_takeover is None:
            return count
        stats = replace(count.stats, conflicts=self.conflicts_before_takeover)
        return replace(count, stats=stats)
