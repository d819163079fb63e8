"""The order in which CP-SAT branches on the variables (its decision strategy).

It decides the label of one seam after another, so that the matched area stays compact and each new
card has as many neighbours as possible.
"""

from collections.abc import Iterable

from ortools.sat.python.cp_model import CHOOSE_FIRST, SELECT_MAX_VALUE, CpModel, IntVar

from knobel.models.monkey.puzzle import Cell, CellSide, Label, Puzzle

# For each seam, a variable for each label that it may show.
SeamVariables = dict[tuple[CellSide, CellSide], dict[Label, IntVar]]


def branch_on(model: CpModel, variables: Iterable[IntVar]) -> None:
    """Branch on these variables in their order, after those of earlier calls. Try true first."""
    model.add_decision_strategy(list(variables), CHOOSE_FIRST, SELECT_MAX_VALUE)


def branch_on_seams(model: CpModel, puzzle: Puzzle, seams: SeamVariables) -> None:
    branch_on(model, (variable for seam in seams_in_order(puzzle, seams) for variable in seam))


def seams_in_order(puzzle: Puzzle, seams: SeamVariables) -> list[list[IntVar]]:
    """The variables of each seam. A seam comes when the later of its two cells does."""
    keys = cell_sort_keys(puzzle)
    ordered = sorted(seams, key=lambda seam: max(keys[cell] for cell, _ in seam))
    return [list(seams[seam].values()) for seam in ordered]


def cell_sort_keys(puzzle: Puzzle) -> dict[Cell, tuple[float, ...]]:
    """With a border or frame, go line by line. Otherwise go outwards from a clue or the centre."""
    board = puzzle.board
    width, height = board.extent
    if puzzle.outer_labels:
        # Go by rows or by columns, whichever are shorter, so that fewer seams are half decided.
        # `spot` gives a cell's row and column, also on boards of triangles or hexagons.
        if width <= height:
            return {cell: board.spot(cell) for cell in board.cells}
        return {cell: board.spot(cell)[::-1] for cell in board.cells}

    if puzzle.clues:
        start_x, start_y = board.centre(puzzle.clues[0].cell)
    else:
        start_x, start_y = width / 2 - 0.55, height / 2 - 0.6  # Off centre, to break ties.

    def distance(cell: Cell) -> tuple[float, ...]:
        x, y = board.centre(cell)
        across, down = abs(x - start_x), abs(y - start_y)
        return max(across, down), across + down

    return {cell: distance(cell) for cell in board.cells}
