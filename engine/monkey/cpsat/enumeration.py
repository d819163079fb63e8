"""Finding all solutions with CP-SAT."""

from collections.abc import Iterator
from contextlib import closing

from ortools.sat.python import cp_model

from knobel.engine.monkey.cpsat.model import PuzzleModel
from knobel.engine.monkey.cpsat.running import Run
from knobel.engine.monkey.cpsat.symmetry import confine_one_card, is_asymmetric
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
    confined = confine_one_card(variables)
    run = exhaustive_run(variables, confined)
    finds_copies = confined is None or not is_asymmetric(variables, confined)
    deals, seen = variables.ways_to_deal, set()
    try:
        with closing(run.solutions(watch, Reporter(on_progress, watch, tally).report)) as found:
            for solution in found:
                pictures = orientations(puzzle, solution)
                if finds_copies and len(pictures) > 1:
                    if min(pictures) in seen:
                        continue
                    seen.add(min(pictures))
                tally.distinct += 1
                tally.total += deals * len(pictures)
                yield solution
    finally:
        tally.work = run.conflicts


def exhaustive_run(variables: PuzzleModel, first: Card | None) -> Run:
    """A run that goes through all solutions of the model, starting with this card."""
    _guide_search(variables, first)
    run = Run(variables)
    parameters = run.solver.parameters
    parameters.enumerate_all_solutions = True
    parameters.search_branching = cp_model.FIXED_SEARCH
    # A fixed search rarely needs an old learned clause again, and each one slows propagation.
    parameters.clause_cleanup_period, parameters.clause_cleanup_period_increment = 1000, 0
    parameters.clause_cleanup_ratio, parameters.clause_cleanup_lbd_bound = 0.1, 2
    return run


def _guide_search(variables: PuzzleModel, first: Card | None) -> None:
    """Lay one card, then decide the seams in the order of their later cell."""
    urgency = _urgency(variables.puzzle)
    cells = sorted(variables.free_cells, key=urgency.__getitem__)
    seams = sorted(variables.seam, key=lambda seam: max(urgency[cell] for cell, _ in seam))
    looks = variables.looks[first] if first else {}
    decisions = [variables.lies[cell][look] for cell in cells for look in looks]
    decisions += [shown for seam in seams for shown in variables.seam[seam].values()]
    variables.model.add_decision_strategy(
        decisions, cp_model.CHOOSE_FIRST, cp_model.SELECT_MAX_VALUE
    )


def _urgency(puzzle: Puzzle) -> dict[Cell, tuple[float, ...]]:
    """Short lines first if the outer edges are ruled; else outwards from a clue or the centre."""
    board = puzzle.board
    width, height = board.extent
    if puzzle.outer_labels:
        step = 1 if width <= height else -1
        return {cell: board.spot(cell)[::step] for cell in board.cells}
    off_centre = width / 2 - 0.55, height / 2 - 0.6  # So that no two cells tie.
    start_x, start_y = board.centre(puzzle.clues[0].cell) if puzzle.clues else off_centre

    def distance(cell: Cell) -> tuple[float, ...]:
        x, y = board.centre(cell)
        right, down = abs(x - start_x), abs(y - start_y)
        return max(right, down), right + down

    return {cell: distance(cell) for cell in board.cells}
