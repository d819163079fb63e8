"""Running CP-SAT so that it can be stopped, and its solutions read as they come."""

import atexit
import os
from collections.abc import Callable, Generator
from concurrent.futures import Future, wait
from queue import Empty, Full, Queue

from ortools.sat.python import cp_model

from knobel.engine.monkey.cpsat.model import PuzzleModel
from knobel.engine.watch import POLL_SECONDS, Watch, in_background
from knobel.models.errors import StopReason, UndecidedError
from knobel.models.monkey.layout import Layout

_FINISHED = (cp_model.OPTIMAL, cp_model.INFEASIBLE)


class Run(cp_model.CpSolverSolutionCallback):
    """One solve, on a thread of its own."""

    def __init__(self, variables: PuzzleModel) -> None:
        super().__init__()
        self.solver = cp_model.CpSolver()
        parameters = self.solver.parameters
        parameters.catch_sigint_signal = False  # Its handler would swallow Ctrl-C.
        parameters.num_workers = 1  # With more, CP-SAT repeats some solutions and drops others.
        # The models are already as tight as these would make them, so they only cost time.
        parameters.cp_model_presolve = parameters.use_sat_inprocessing = False
        parameters.linearization_level = parameters.cp_model_probing_level = 0
        parameters.symmetry_level = 0
        self.conflicts = 0
        self._variables = variables
        self._found: Queue[Layout | None] = Queue(maxsize=16)
        self._abandoned = False
        self._process = os.getpid()

    def on_solution_callback(self) -> None:
        self.conflicts = self.num_conflicts
        self._hand_over(self._variables.layout(self.boolean_value))

    def _hand_over(self, layout: Layout | None) -> None:
        while not self._abandoned:
            try:
                return self._found.put(layout, timeout=POLL_SECONDS)
            except Full:
                continue
        return None

    def _solve(self) -> cp_model.CpSolverStatus:
        try:
            status = self.solver.solve(self._variables.model, self)
            self.conflicts = self.solver.num_conflicts
            return status
        finally:
            self._hand_over(None)

    def solutions(
        self, watch: Watch, tick: Callable[[], None] = lambda: None
    ) -> Generator[Layout, None, None]:
        """Each solution, as it is found. Ends only if the search is complete."""
        solving = _unfinished[self] = in_background(self._solve)
        solving.add_done_callback(lambda _: _unfinished.pop(self))
        try:
            while layout := self._next(watch, tick):
                yield layout
            if (status := solving.result()) not in _FINISHED:
                raise RuntimeError(f"CP-SAT ended with the status {status}")
        finally:
            if not (solving.done() or self._abandoned):
                in_background(lambda: self.stop(solving))
                wait([solving], timeout=0.4)  # It does not listen while it loads a large model.

    def _next(self, watch: Watch, tick: Callable[[], None]) -> Layout | None:
        while not self._abandoned:
            watch.check()
            tick()
            try:
                return self._found.get(timeout=POLL_SECONDS)
            except Empty:
                continue
        raise UndecidedError(StopReason.INTERRUPTED)

    def stop(self, solving: Future[cp_model.CpSolverStatus]) -> None:
        self._abandoned = True
        # A request that comes before the search has begun is lost. A forked process has no search.
        while not solving.done() and os.getpid() == self._process:
            self.solver.stop_search()
            wait([solving], POLL_SECONDS)


_unfinished: dict[Run, Future[cp_model.CpSolverStatus]] = {}


@atexit.register
def _stop_all() -> None:
    """A search that outlives the interpreter aborts the process when it next calls back."""
    for run, solving in _unfinished.copy().items():
        run.stop(solving)
