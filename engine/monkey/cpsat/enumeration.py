"""Finding all solutions with CP-SAT."""

from collections.abc import Iterator
from contextlib import closing, suppress

from ortools.sat.python.cp_model import CpSolver

from knobel.engine.deadline import Deadline
from knobel.engine.monkey.cpsat.model import PuzzleModel
from knobel.engine.monkey.cpsat.running import Run, UnfinishedError
from knobel.engine.monkey.cpsat.splitting import split
from knobel.engine.monkey.cpsat.symmetry import confine_one_card, is_asymmetric
from knobel.engine.monkey.cpsat.tuning import decide_card, decide_seams, enumerating_solver
from knobel.engine.monkey.progress import Reporter
from knobel.engine.monkey.results import OnProgress, Tally
from knobel.models.monkey.equivalence import EdgePattern, symmetric_copies
from knobel.models.monkey.layout import Layout
from knobel.models.monkey.puzzle import Puzzle

# A run that is not over by then begins again on all cores. It is in CP-SAT's deterministic time,
# which counts work, so the same runs are split on every machine.
_SHORT_RUN = 1.0
_MOST_VARIABLES = 700_000  # Of all threads' models together, which then take about a gigabyte.


def search(
    puzzle: Puzzle, deadline: Deadline, tally: Tally, on_progress: OnProgress | None, threads: int
) -> Iterator[Layout]:
    """Yield each distinct solution."""
    variables = PuzzleModel(puzzle, deadline)
    variables.match_edges()
    confined = confine_one_card(variables)
    decide_card(variables, confined)
    decide_seams(variables)
    finds_copies = confined is None or not is_asymmetric(variables, confined)
    deals, report = variables.ways_to_deal, Reporter(on_progress, deadline, tally).report
    seen: set[EdgePattern] = set()

    def read(run: Run, *, may_be_repeated: bool) -> Iterator[Layout]:
        try:
            with closing(run.solutions(deadline, report)) as found:
                for solution in found:
                    pictures = symmetric_copies(puzzle, solution)
                    if (least := min(pictures)) in seen:
                        continue
                    if may_be_repeated or (finds_copies and len(pictures) > 1):
                        seen.add(least)
                    tally.distinct += 1
                    tally.total += deals * len(pictures)
                    yield solution
        finally:
            tally.work += run.conflicts

    threads = min(threads, _MOST_VARIABLES // len(variables.model.proto.variables))
    if threads <= 1:
        yield from read(Run(variables, enumerating_solver), may_be_repeated=False)
        return
    with suppress(UnfinishedError):
        yield from read(Run(variables, _impatient_solver), may_be_repeated=True)
        return
    in_parts = Run(variables, enumerating_solver, split(variables, threads), threads)
    yield from read(in_parts, may_be_repeated=False)


def _impatient_solver() -> CpSolver:
    solver = enumerating_solver()
    solver.parameters.max_deterministic_time = _SHORT_RUN
    return solver
