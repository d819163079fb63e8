"""Run CP-SAT on background threads, so that it can be stopped and its solutions streamed.

CP-SAT blocks until it is done, and reports solutions through a callback. Here the callback puts
them into a bounded queue, from which a generator on the caller's thread yields them.
"""

import atexit
import os
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, wait
from contextlib import suppress
from queue import Empty, Full, Queue, SimpleQueue

from ortools.sat.python import cp_model

from knobel.engine.deadline import POLL_SECONDS, Deadline, in_background
from knobel.engine.monkey.cpsat.counting_model import CountingModel
from knobel.models.errors import StopReason, UndecidedError
from knobel.models.monkey.layout import Layout

# Makes the model for one part of a search. Models are large, so each is made only when needed.
ModelFactory = Callable[[], cp_model.CpModel]

_STOP_WAIT_SECONDS = 0.4


class SolverLimitError(RuntimeError):
    """CP-SAT stopped at a limit in its own parameters, before the search was complete."""


class _SolverCall(cp_model.CpSolverSolutionCallback):
    """One call of `CpSolver.solve`, and the callback that receives its solutions."""

    def __init__(
        self, solver: cp_model.CpSolver, on_solution: Callable[["_SolverCall"], None]
    ) -> None:
        super().__init__()
        self.solver = solver
        self.conflicts = 0
        self._on_solution = on_solution
        solver.parameters.catch_sigint_signal = False  # Its handler would swallow Ctrl-C.

    def on_solution_callback(self) -> None:
        self.conflicts = self.num_conflicts
        self._on_solution(self)

    def run(self, model: cp_model.CpModel) -> None:
        status = self.solver.solve(model, self)
        self.conflicts = self.solver.num_conflicts
        del self._on_solution  # This reference cycle would keep the model in memory.
        if status == cp_model.MODEL_INVALID:
            raise RuntimeError(f"CP-SAT refused its model: {model.validate()}")
        if status not in (cp_model.OPTIMAL, cp_model.INFEASIBLE):
            raise SolverLimitError


class BackgroundSearch:
    """Solves a model on a worker thread, or its `parts` on several."""

    def __init__(
        self,
        built: CountingModel,
        new_solver: Callable[[], cp_model.CpSolver],
        parts: Iterable[ModelFactory] = (),
        threads: int = 1,
    ) -> None:
        self._built = built
        self._new_solver = new_solver
        self._threads = threads
        self._parts: SimpleQueue[ModelFactory] = SimpleQueue()
        for part in list(parts) or [lambda: built.model]:
            self._parts.put(part)
        self._calls: list[_SolverCall] = []
        self._workers: list[Future[None]] = []
        # A worker sends its solutions, and then an error or None for "finished".
        self._messages: Queue[Layout | Exception | None] = Queue(maxsize=16)
        self._stopped = False
        self._process_id = os.getpid()

    @property
    def conflicts(self) -> int:
        return sum(call.conflicts for call in self._calls)

    def solutions(
        self, deadline: Deadline, report: Callable[[], None] = lambda: None
    ) -> Generator[Layout, None, None]:
        """Yield each solution as it is found, and call `report` while waiting.

        It ends without an error only if the search is complete.
        """
        _running_searches.add(self)
        try:
            for _ in range(self._threads):
                self._workers.append(in_background(self._work))
            for _ in self._workers:  # Each worker sends one None.
                while layout := self._receive(deadline, report):
                    yield layout
            wait(self._workers)
        finally:
            if self._workers_are_done():
                _running_searches.discard(self)
            elif not self._stopped:
                # CP-SAT cannot be stopped while it loads a large model, so do not wait long.
                wait([in_background(self.stop)], timeout=_STOP_WAIT_SECONDS)

    def stop(self) -> None:
        """Stop the workers, and wait for them."""
        self._stopped = True
        is_forked = os.getpid() != self._process_id  # A forked process has no worker threads.
        # CP-SAT loses a request that comes before its search has begun, so keep asking.
        while not is_forked and not self._workers_are_done():
            for call in self._calls:
                call.solver.stop_search()
            wait(self._workers, POLL_SECONDS)
        _running_searches.discard(self)

    def _workers_are_done(self) -> bool:
        return all(worker.done() for worker in self._workers)

    def _receive(self, deadline: Deadline, report: Callable[[], None]) -> Layout | None:
        while not self._stopped:
            deadline.check()
            report()
            with suppress(Empty):
                message = self._messages.get(timeout=POLL_SECONDS)
                if isinstance(message, Exception):
                    raise message
                return message
        raise UndecidedError(StopReason.INTERRUPTED)

    def _work(self) -> None:
        try:
            while not self._stopped:
                make_model = self._parts.get_nowait()
                call = _SolverCall(self._new_solver(), self._send_solution)
                self._calls.append(call)
                call.run(make_model())
        except Empty:
            self._send(None)
        except Exception as error:
            self._send(error)

    def _send_solution(self, call: _SolverCall) -> None:
        self._send(self._built.layout(call))

    def _send(self, message: Layout | Exception | None) -> None:
        while not self._stopped:
            with suppress(Full):
                self._messages.put(message, timeout=POLL_SECONDS)
                return


_running_searches: set[BackgroundSearch] = set()


@atexit.register
def _stop_all() -> None:
    """A search that outlives the interpreter would abort the process at its next callback."""
    for search in _running_searches.copy():
        search.stop()
