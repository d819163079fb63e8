"""The best layouts that CP-SAT can find where there is no perfect one."""

from collections.abc import Iterator

from knobel.engine.deadline import Deadline
from knobel.engine.monkey.cpsat.model import PuzzleModel
from knobel.engine.monkey.cpsat.running import Run
from knobel.engine.monkey.cpsat.symmetry import confine_one_card
from knobel.engine.monkey.cpsat.tuning import plain_solver
from knobel.models.monkey.layout import Layout
from knobel.models.monkey.puzzle import Puzzle


def closer_layouts(puzzle: Puzzle, deadline: Deadline, at_least: int) -> Iterator[Layout]:
    """Full layouts with ever fewer mismatches, given that fewer than `at_least` are impossible.

    If it runs to its end, the last one is proven best.
    """
    variables = PuzzleModel(puzzle, deadline)
    mismatched = variables.count_mismatches()
    confine_one_card(variables)
    variables.model.add(sum(mismatched) >= at_least)
    variables.model.minimize(sum(mismatched))
    return Run(variables, plain_solver).solutions(deadline)


def solutions_nearer_to(puzzle: Puzzle, layout: Layout, deadline: Deadline) -> Iterator[Layout]:
    """Solutions that keep ever more of the cards of `layout`. The last one keeps the most."""
    variables = PuzzleModel(puzzle, deadline)
    variables.match_edges()
    kept = [variables.lies[cell][placement.edges] for cell, placement in layout.placed.items()]
    variables.model.maximize(sum(kept))
    return Run(variables, plain_solver).solutions(deadline)
