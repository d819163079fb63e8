"""Running CP-SAT so that it can be stopped, and its solutions read as they come."""

import atexit
import os
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, wait
from contextlib import suppress
from queue import Empty, Full, Queue, SimpleQueue

from ortools.sat.python import cp_model

from knobel.engine.deadline import POLL_SECONDS, Deadline, in_background
from knobel.engine.monkey.cpsat.model import PuzzleModel
from knobel.models.errors import StopReason, UndecidedError
from knobel.models.monkey.layout import Layout

Part = Callable[[], cp_model.CpModel]  # Makes a model with some of the solutions.


class UnfinishedError(RuntimeError):
    """CP-SAT ended at a limit of its own."""


class _Solve(cp_model.CpSolverSolutionCallback):
    def __init__(self, solver: cp_model.CpSolver, on_solution: Callable[["_Solve"], None]) -> None:
        super().__init__()
        self.solver, self._on_solution = solver, on_solution
        solver.parameters.catch_sigint_signal = False  # Its handler would swallow Ctrl-C.
        self.conflicts = 0

    def on_solution_callback(self) -> None:
        self.conflicts = self.num_conflicts
        self._on_solution(self)

    def run(self, model: cp_model.CpModel) -> None:
        status = self.solver.solve(model, self)
        self.conflicts = self.solver.num_conflicts
        del self._on_solution  # Its cycle would keep the model in memory.
        if status == cp_model.MODEL_INVALID:
            raise RuntimeError(f"CP-SAT refused its model: {model.validate()}")
        if status not in (cp_model.OPTIMAL, cp_model.INFEASIBLE):
            raise UnfinishedError


class Run:
    """The solve of a model, or those of its `parts`, on threads of their own."""

    def __init__(
        self,
        variables: PuzzleModel,
        new_solver: Callable[[], cp_model.CpSolver],
        parts: Iterable[Part] = (),
        threads: int = 1,
    ) -> None:
        self._variables, self._new_solver, self._threads = variables, new_solver, threads
        self._parts: SimpleQueue[Part] = SimpleQueue()
        for part in list(parts) or [lambda: variables.model]:
            self._parts.put(part)
        self._solves: list[_Solve] = []
        self._workers: list[Future[None]] = []
        self._found: Queue[Layout | Exception | None] = Queue(maxsize=16)  # None: a worker is done.
        self._abandoned = False
        self._process = os.getpid()

    @property
    def conflicts(self) -> int:
        return sum(solve.conflicts for solve in self._solves)

    def solutions(
        self, deadline: Deadline, tick: Callable[[], None] = lambda: None
    ) -> Generator[Layout, None, None]:
        """Each solution, as it is found. Ends only if the search is complete."""
        _unfinished.add(self)
        try:
            for _ in range(self._threads):
                self._workers.append(in_background(self._work))
            for _ in self._workers:
                while layout := self._next(deadline, tick):
                    yield layout
            wait(self._workers)
        finally:
            if all(worker.done() for worker in self._workers):
                _unfinished.discard(self)
            elif not self._abandoned:
                # It does not listen while it loads a large model.
                wait([in_background(self.stop)], timeout=0.4)

    def stop(self) -> None:
        self._abandoned = True
        # A request that comes before a search has begun is lost. A forked process has no search.
        while os.getpid() == self._process and not all(one.done() for one in self._workers):
            for solve in self._solves:
                solve.solver.stop_search()
            wait(self._workers, POLL_SECONDS)
        _unfinished.discard(self)

    def _next(self, deadline: Deadline, tick: Callable[[], None]) -> Layout | None:
        while not self._abandoned:
            deadline.check()
            tick()
            with suppress(Empty):
                found = self._found.get(timeout=POLL_SECONDS)
                if isinstance(found, Exception):
                    raise found
                return found
        raise UndecidedError(StopReason.INTERRUPTED)

    def _work(self) -> None:
        try:
            while not self._abandoned:
                part = self._parts.get_nowait()
                self._solves.append(solve := _Solve(self._new_solver(), self._read_solution))
                solve.run(part())
        except Empty:
            self._hand_over(None)
        except Exception as error:
            self._hand_over(error)

    def _read_solution(self, solve: _Solve) -> None:
        self._hand_over(self._variables.layout(solve.boolean_value))

    def _hand_over(self, found: Layout | Exception | None) -> None:
        while not self._abandoned:
            with suppress(Full):
                self._found.put(found, timeout=POLL_SECONDS)
                return


_unfinished: set[Run] = set()


@atexit.register
def _stop_all() -> None:
    """A search that outlives the interpreter aborts the process when it next calls back."""
    for run in _unfinished.copy():
        run.stop()
