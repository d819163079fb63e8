"""How CP-SAT is told to search."""

from collections.abc import Iterable

from ortools.sat.python import cp_model

from knobel.engine.monkey.cpsat.matching import MatchingModel
from knobel.engine.monkey.cpsat.model import PuzzleModel
from knobel.models.monkey.puzzle import Card, Cell, Puzzle


def plain_solver() -> cp_model.CpSolver:
    solver = cp_model.CpSolver()
    parameters = solver.parameters
    parameters.num_workers = 1  # With more, CP-SAT repeats some solutions and drops others.
    # The models are already as tight as these would make them, so they only cost time.
    parameters.cp_model_presolve = parameters.use_sat_inprocessing = False
    parameters.linearization_level = parameters.cp_model_probing_level = 0
    parameters.symmetry_level = 0
    return solver


def enumerating_solver() -> cp_model.CpSolver:
    """One that goes through all solutions, deciding what the model asks it to first."""
    solver = plain_solver()
    parameters = solver.parameters
    parameters.enumerate_all_solutions = True
    parameters.search_branching = cp_model.FIXED_SEARCH
    # A fixed search rarely needs an old learned clause again, and each one slows propagation.
    parameters.clause_cleanup_period, parameters.clause_cleanup_period_increment = 1000, 0
    parameters.clause_cleanup_ratio, parameters.clause_cleanup_lbd_bound = 0.1, 2
    return solver


def decide_card(variables: PuzzleModel, card: Card | None) -> None:
    """Begin with where and how this card lies, if there is one."""
    if card:
        cells = sorted(variables.free_cells, key=_urgency(variables.puzzle).__getitem__)
        looks = variables.looks[card]
        _decide(variables, (variables.lies[cell][look] for cell in cells for look in looks))


def decide_seams(variables: MatchingModel) -> None:
    _decide(variables, (shown for seam in seams_in_order(variables) for shown in seam))


def _decide(variables: MatchingModel, choices: Iterable[cp_model.IntVar]) -> None:
    variables.model.add_decision_strategy(
        list(choices), cp_model.CHOOSE_FIRST, cp_model.SELECT_MAX_VALUE
    )


def seams_in_order(variables: MatchingModel) -> list[list[cp_model.IntVar]]:
    """The variables of each seam, by the urgency of its later cell."""
    urgency = _urgency(variables.puzzle)
    seams = sorted(variables.seam, key=lambda seam: max(urgency[cell] for cell, _ in seam))
    return [list(variables.seam[seam].values()) for seam in seams]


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
