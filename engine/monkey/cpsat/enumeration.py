"""Finding all solutions with CP-SAT."""

from collections.abc import Iterator
from contextlib import closing

from ortools.sat.python import cp_model

from knobel.engine.monkey.cpsat.model import PuzzleModel
from knobel.engine.monkey.cpsat.running import Run
from knobel.engine.monkey.progress import Reporter
from knobel.engine.monkey.results import OnProgress, Tally
from knobel.engine.watch import Watch
from knobel.models.monkey.equivalence import orientations
from knobel.models.monkey.layout import Layout
from knobel.models.monkey.puzzle import Card, Cell, Puzzle


def search(
    puzzle: Puzzle, watch: Watch, tally: Tally, on_progress: OnProgress | None = None
) -> Iterator[Layout]:
    """Yield each distinct solution."""
    variables = PuzzleModel(puzzle, watch)
    variables.match_edges()
    confined = variables.break_symmetry()
    _guide_search(variables, confined)

    run = Run(variables)
    parameters = run.solver.parameters
    parameters.enumerate_all_solutions = True
    parameters.search_branching = cp_model.FIXED_SEARCH
    # A fixed search rarely needs an old learned clause again, and each one slows propagation.
    parameters.clause_cleanup_period, parameters.clause_cleanup_period_increment = 1000, 0
    parameters.clause_cleanup_ratio, parameters.clause_cleanup_lbd_bound = 0.1, 2

    deals, seen = variables.ways_to_deal, set()
    try:
        with closing(run.solutions(watch, Reporter(on_progress, watch, tally).report)) as found:
            for solution in found:
                pictures = orientations(puzzle, solution)
                if confined is None and len(pictures) > 1:  # Each orientation will turn up.
                    if min(pictures) in seen:
                        continue
                    seen.add(min(pictures))
                tally.distinct += 1
                tally.total += deals * len(pictures)
                yield solution
    finally:
        tally.work = run.conflicts


def _guide_search(variables: PuzzleModel, first: Card | None) -> None:
    """Lay one card, then decide the seams: from the centre outwards, or from a border's corner."""
    puzzle = variables.puzzle

    def urgency(cell: Cell) -> tuple[float, float]:
        if puzzle.border:
            return cell if puzzle.cols <= puzzle.rows else (cell.col, cell.row)
        down, right = abs(cell.row + 1.1 - puzzle.rows / 2), abs(cell.col + 1.05 - puzzle.cols / 2)
        return max(down, right), down + right

    cells = sorted(puzzle.cells, key=urgency)
    seams = sorted(variables.seam, key=lambda s: max(urgency(s[0]), urgency(s[0].neighbour(s[1]))))
    turned = [first.turned(turns) for turns in puzzle.turns] if first else []
    decisions = [variables.lies[cell][edges] for cell in cells for edges in turned]
    decisions += [shown for seam in seams for shown in variables.seam[seam].values()]
    variables.model.add_decision_strategy(
        decisions, cp_model.CHOOSE_FIRST, cp_model.SELECT_MAX_VALUE
    )
