"""List all distinct solutions with CP-SAT.

The search starts on one thread. If it turns out to be long, it starts again, split among the cores.
"""

from collections.abc import Iterator
from contextlib import closing, suppress
from functools import partial

from ortools.sat.python.cp_model import CpSolver

from knobel.engine.deadline import Deadline
from knobel.engine.monkey.cpsat.background import BackgroundSearch, SolverLimitError
from knobel.engine.monkey.cpsat.counting_model import CountingModel
from knobel.engine.monkey.cpsat.parameters import enumerating_solver
from knobel.engine.monkey.cpsat.search_order import branch_on_seams
from knobel.engine.monkey.cpsat.splitting import split
from knobel.engine.monkey.cpsat.symmetry import branch_on_card, break_symmetry, is_asymmetric
from knobel.engine.monkey.progress import Reporter
from knobel.engine.monkey.results import OnProgress, Tally
from knobel.models.monkey.equivalence import EdgePattern, symmetric_copies
from knobel.models.monkey.layout import Layout
from knobel.models.monkey.puzzle import Puzzle

_MAX_VARIABLES = 700_000  # In the models of all threads together. They take about a gigabyte.


def find_solutions(
    puzzle: Puzzle,
    deadline: Deadline,
    tally: Tally,
    on_progress: OnProgress | None,
    threads: int,
    *,
    split_after: float = 1.0,
) -> Iterator[Layout]:
    """Yield each distinct solution, and add it to `tally`.

    `split_after` is in CP-SAT's deterministic time. That measures work, so the same searches are
    split on every machine.
    """
    built = CountingModel(puzzle, deadline)
    built.match_edges()
    card = break_symmetry(built)
    if card:
        branch_on_card(built, card)
    branch_on_seams(built.model, puzzle, built.seam)

    symmetry_remains = card is None or not is_asymmetric(built, card)
    layouts_per_solution = built.layouts_per_solution
    reporter = Reporter(on_progress, deadline, tally)
    seen: set[EdgePattern] = set()

    def new_solutions(run: BackgroundSearch, *, may_restart: bool) -> Iterator[Layout]:
        """Those not yet seen. `may_restart` says that a second run may find them all again."""
        try:
            with closing(run.solutions(deadline, reporter.report)) as found:
                for solution in found:
                    copies = symmetric_copies(puzzle, solution)
                    canonical = min(copies)
                    if canonical in seen:
                        continue
                    # To save memory, remember only solutions that can be found again.
                    if may_restart or (symmetry_remains and len(copies) > 1):
                        seen.add(canonical)
                    tally.distinct += 1
                    tally.total += layouts_per_solution * len(copies)
                    yield solution
        finally:
            tally.work += run.conflicts

    threads = min(threads, _MAX_VARIABLES // len(built.model.proto.variables))
    if threads <= 1:
        yield from new_solutions(BackgroundSearch(built, enumerating_solver), may_restart=False)
        return
    with suppress(SolverLimitError):
        short_run = BackgroundSearch(built, partial(_limited_solver, split_after))
        yield from new_solutions(short_run, may_restart=True)
        return
    parallel_run = BackgroundSearch(built, enumerating_solver, split(built, threads), threads)
    yield from new_solutions(parallel_run, may_restart=False)


def _limited_solver(deterministic_time: float) -> CpSolver:
    solver = enumerating_solver()
    solver.parameters.max_deterministic_time = deterministic_time
    return solver
