"""Call the chosen solver, to list the solutions or to count them."""

import os
import sys
from collections.abc import Generator

from knobel.engine.deadline import Deadline
from knobel.engine.monkey import naive
from knobel.engine.monkey.backtrack import solver as backtrack
from knobel.engine.monkey.results import Count, CountingSolver, OnProgress, Solver, Stats, Tally
from knobel.models.errors import InputError, UndecidedError
from knobel.models.files import PathLike
from knobel.models.monkey.layout import Layout
from knobel.models.monkey.puzzle import Puzzle
from knobel.models.monkey.text_labels import labels_are_exact

MAX_WORKERS = 1024


def find_solutions(
    puzzle: Puzzle,
    solver: Solver,
    deadline: Deadline,
    tally: Tally,
    on_progress: OnProgress | None,
    threads: int,
) -> Generator[Layout, None, None]:
    """Yield each distinct solution. Raises UndecidedError if the deadline expires first."""
    if solver is Solver.NAIVE:
        yield from naive.find_solutions(puzzle, deadline, tally)
    elif solver is Solver.BACKTRACK:
        yield from backtrack.find_solutions(puzzle, deadline, tally, on_progress)
    else:
        with deadline.untimed():
            from knobel.engine.monkey.cpsat import enumeration
        yield from enumeration.find_solutions(puzzle, deadline, tally, on_progress, threads)


def count_solutions(
    puzzle: Puzzle,
    solver: Solver | CountingSolver,
    deadline: Deadline,
    *,
    workers: int | None = None,
    checkpoint: PathLike | None = None,
    cluster: str | None = None,
    on_progress: OnProgress | None = None,
    always_parallel: bool = False,
) -> Count:
    """Count the solutions, or as many as can be found before the deadline.

    `checkpoint` is a file to resume from and save to, and `cluster` the address of a Dask
    scheduler. With `always_parallel`, the backtracker uses its parallel code even on small puzzles.
    """
    threads = thread_count(workers)
    if not labels_are_exact(puzzle):
        # The edges show texts, and labels cannot express their pairs. Only this solver can.
        solver = Solver.BACKTRACK
    if solver is Solver.NAIVE and (workers or 1) > 1:
        raise InputError(f"{solver} runs on one core; use another solver for workers.")
    if solver is not Solver.BACKTRACK and (checkpoint is not None or cluster is not None):
        raise InputError(
            f"{solver} runs on one machine and cannot resume; "
            "use the solver backtrack for a checkpoint or a cluster."
        )
    if solver is CountingSolver.TRANSFER:
        return _count_by_transfer(puzzle, deadline, threads, on_progress)
    tally = Tally()
    stopped = None
    try:
        if solver is Solver.BACKTRACK:
            backtrack.count_solutions(
                puzzle,
                deadline,
                tally,
                on_progress,
                workers=threads,
                checkpoint=checkpoint,
                cluster=cluster,
                python_node_limit=0 if always_parallel else backtrack.PYTHON_NODE_LIMIT,
            )
        else:
            for _ in find_solutions(puzzle, solver, deadline, tally, on_progress, threads):
                pass
    except UndecidedError as error:
        stopped = error.reason
    return tally.as_count(solver, deadline.seconds, stopped)


def _count_by_transfer(
    puzzle: Puzzle, deadline: Deadline, threads: int, on_progress: OnProgress | None
) -> Count:
    with deadline.untimed():
        from knobel.engine.monkey.large.transfer import counting
    tally = Tally()
    stopped = None
    try:
        plan = counting.Plan(puzzle, deadline)
        tally = counting.run_plan(plan, deadline, threads, on_progress)
    except UndecidedError as error:
        stopped = error.reason
    stats = Stats(deadline.seconds)
    return Count(CountingSolver.TRANSFER, tally.total, tally.distinct, stats, stopped)


def counting_solver_named(name: str) -> Solver | CountingSolver:
    solvers: dict[str, Solver | CountingSolver] = {solver: solver for solver in Solver}
    solvers[CountingSolver.TRANSFER] = CountingSolver.TRANSFER
    if name not in solvers:
        raise InputError(f'there is no solver "{name}"; use one of {", ".join(solvers)}.')
    return solvers[name]


def thread_count(workers: int | None) -> int:
    """The number of threads to use: by default, one for each core."""
    if workers is not None and not 1 <= workers <= MAX_WORKERS:
        raise InputError(f"{workers} workers cannot search; give a number from 1 to {MAX_WORKERS}.")
    return workers or _available_cores()


def _available_cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
