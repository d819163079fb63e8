"""One way in to all three solvers."""

import os
import sys
from collections.abc import Generator

from knobel.engine.monkey import naive
from knobel.engine.monkey.backtrack import solver as backtrack
from knobel.engine.monkey.results import Count, OnProgress, Solver, Tally
from knobel.engine.watch import Watch
from knobel.models.errors import InputError, UndecidedError
from knobel.models.files import PathLike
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


def count(
    puzzle: Puzzle,
    solver: Solver,
    watch: Watch,
    *,
    workers: int | None = None,
    checkpoint: PathLike | None = None,
    cluster: str | None = None,
    on_progress: OnProgress | None = None,
    always_in_jobs: bool = False,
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
                small=0 if always_in_jobs else backtrack.SMALL,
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
