"""What the cost model says about a search before it starts. A wrong guess only wastes some time."""

import math
from collections import Counter

from knobel.engine.monkey.backtrack.cost_model import CostModel
from knobel.engine.monkey.backtrack.step_tree import StepTree

_MANY_SOLUTIONS = 1e4
_MANY_SOLUTIONS_PER_CELL = 1.25  # The factor by which an average cell multiplies them.


def guess_nodes(tree: StepTree) -> float:
    """About how many cards the search places."""
    problem = tree.problem
    if problem.is_contradictory or not problem.cells:
        return 0
    order = tree.strategy.orders[0]
    # Symmetry breaking may have reduced the first cell to one card.
    model = CostModel(problem, problem.domains | {order[0]: tree.roots[0].domain})
    # With several orders, each depth has several steps, which are taken to cost the same.
    steps_at = Counter(step.depth for step in tree.steps)
    levels = model.levels_around_a_solution(order)
    return sum(nodes * steps_at[depth] for depth, nodes in enumerate(levels))


def has_very_many_solutions(tree: StepTree) -> bool:
    """The product of all cells' growth factors is the expected number of solutions."""
    factors = CostModel(tree.problem).growth_factors(tree.strategy.orders[0])
    if not all(factors):
        return False
    log_solutions = sum(map(math.log, factors))
    enough = max(math.log(_MANY_SOLUTIONS), len(factors) * math.log(_MANY_SOLUTIONS_PER_CELL))
    return log_solutions >= enough
