"""Estimating the size of a search tree from a random sample of its nodes.

This is Knuth's estimator ("Estimating the efficiency of backtrack programs", 1975), with a
population of partial layouts. At each depth it counts their children, which gives the branching
factor, and keeps a random sample of them. It needs none of the kernel's tables, which are slow to
build, so the planner can afford to measure many strategies.

Where the tree narrows, the sample dies out, although a few real branches may go on and multiply
again. So the levels from there on are never taken for empty. They are extrapolated with the cost
model, and unless they are negligible by a wide margin, the size of the tree is unknown.
"""

from collections import Counter
from typing import NamedTuple

import numpy as np
from numpy import uint64 as u64

from knobel.engine.deadline import Deadline
from knobel.engine.jit import Array, compiled, inlined, trailing_zeros
from knobel.engine.monkey.backtrack.compiled.border_constraints import border_constraints
from knobel.engine.monkey.backtrack.compiled.kernel import NO_STEP
from knobel.engine.monkey.backtrack.cost_model import MAX_LAYOUTS, CostModel
from knobel.engine.monkey.backtrack.planning.tree_arrays import (
    CardArrays,
    StepArrays,
    card_arrays,
    find_matching,
    step_arrays,
)
from knobel.engine.monkey.backtrack.step_tree import StepTree

_MIN_SURVIVORS = 8  # A sample with fewer has died out: so few say little about the rest.
# How many times too low the cost model may be where the tree grows again: from the nodes that the
# sample has missed, and from a solution.
_MARGIN_FOR_MISSED_NODES = 30
_MARGIN_FOR_A_SOLUTION = 1000
_MAX_ERROR = 4  # A size is known if even those margins make it at most so many times larger.
_MAX_SAMPLE_BYTES = 100_000_000
# The compiled loop returns after about this many child nodes, so that the deadline can be checked.
_CHILDREN_PER_CALL = 500_000


class TreeSize(NamedTuple):
    levels: list[float]  # The nodes at each depth: measured, and then extrapolated.
    at_least: float  # The nodes that were measured.
    at_most: float  # With the margins of the extrapolation.

    @property
    def nodes(self) -> float:
        """The best guess, known or not."""
        return sum(self.levels)

    @property
    def known_nodes(self) -> float | None:
        """The estimate that users may see: None if too much of it is extrapolated."""
        return self.nodes if self.at_most <= _MAX_ERROR * self.at_least else None


class Sample(NamedTuple):
    """The sampled partial layouts, one in each row, double-buffered by depth.

    A row holds the remaining capacity of each constraint on the border's label, the number of
    unused cards in each class, and the orientation that was placed at each depth.
    """

    rows: Array  # [buffer, member, column]
    next_step: Array  # [buffer, member]
    chosen: Array  # [member]: the parent, step and orientation of a child
    candidates: Array  # [word]: scratch space
    usage: Array  # [constraint, step, orientation]: see `border_constraints`
    random_state: Array  # The random number generator's state, kept between calls.


class TreeSizeEstimator:
    """Estimates the trees of one problem. The same sequence of calls gives the same results."""

    def __init__(self, model: CostModel) -> None:
        self._model = model
        self._cards = card_arrays(model.problem.cards)
        self._seed = 0

    def estimate(self, tree: StepTree, sample_size: int, deadline: Deadline) -> TreeSize:
        """Follow at most `sample_size` partial layouts from each depth to the next."""
        cards = self._cards
        constraints = border_constraints(tree, cards.edges)
        usage = np.zeros((len(constraints), len(tree.steps), len(cards.edges)), np.int16)
        for number, constraint in enumerate(constraints):
            usage[number] = constraint.usage
        root = [constraint.capacity for constraint in constraints] + cards.class_size.tolist()
        columns = len(root) + tree.height
        sample_size = min(sample_size, _MAX_SAMPLE_BYTES // (4 * columns))
        self._seed += 1
        sample = Sample(
            rows=np.empty((2, sample_size, columns), np.int16),
            next_step=np.zeros((2, sample_size), np.int64),
            chosen=np.empty((sample_size, 3), np.int64),
            candidates=np.empty_like(cards.matching[0, 0]),
            usage=usage,
            random_state=np.array([self._seed], u64),
        )
        sample.rows[0, 0, : len(root)] = root
        children = np.zeros(tree.height, np.int64)
        steps = step_arrays(tree)
        depth = 0
        while depth < tree.height:
            deadline.check()
            depth = _follow_sample(cards, steps, sample, children, depth)

        levels: list[float] = []
        weight = 1.0  # The nodes that each member of the sample stands for.
        for count in children.tolist():
            # With a weight of 1, no node has been dropped yet, and even a small count is exact.
            if weight > 1 and count < _MIN_SURVIVORS:
                return self._extrapolate(tree, levels, weight * max(count, 0.5))
            levels.append(weight * count)
            weight = min(weight * max(count / sample_size, 1), MAX_LAYOUTS)
        return TreeSize(levels, sum(levels), sum(levels))

    def _extrapolate(self, tree: StepTree, measured: list[float], survivors: float) -> TreeSize:
        """Go on from the first depth that was not measured, which has about `survivors` nodes."""
        depth = len(measured)
        order = tree.strategy.orders[0][: tree.height]
        factors = self._model.growth_factors(order)
        steps_at = Counter(step.depth for step in tree.steps)
        missed = [survivors]  # At each depth, the nodes below those that the sample has missed.
        for later in range(depth + 1, tree.height):
            factor = factors[later] * steps_at[later] / steps_at[later - 1]
            missed.append(min(missed[-1] * factor, MAX_LAYOUTS))
        around_solution = self._model.levels_around_a_solution(order, depth)

        levels = measured + [max(pair) for pair in zip(missed, around_solution, strict=True)]
        # Two parts are uncertain: the levels where the tree grows again, and the wrong layouts
        # that branch off from a solution. Each is multiplied by its margin.
        regrowth = sum(nodes for nodes in missed if nodes > survivors)
        wrong_turns = sum(around_solution) - len(around_solution)
        doubt = _MARGIN_FOR_MISSED_NODES * regrowth + _MARGIN_FOR_A_SOLUTION * wrong_turns
        return TreeSize(levels, sum(measured), sum(levels) + doubt)


@compiled
def _follow_sample(
    cards: CardArrays, steps: StepArrays, sample: Sample, children: Array, first_depth: int
) -> int:
    """Expand the sample from `first_depth` on, and store each depth's child count in `children`.

    It may stop early. It returns the first depth that it has not expanded.
    """
    capacities = len(sample.usage)
    first_placed = sample.rows.shape[2] - len(children)
    chosen, candidates = sample.chosen, sample.candidates
    random = sample.random_state[0]
    size = min(children[first_depth - 1], len(chosen)) if first_depth else 1
    children_in_this_call = 0
    for depth in range(first_depth, len(children)):
        parents, next_step = sample.rows[depth % 2], sample.next_step[depth % 2]
        count = 0
        for parent in range(size):
            row = parents[parent]
            step = next_step[parent]
            while step != NO_STEP:
                find_matching(cards, steps, step, row[first_placed:], candidates)
                for word in range(len(candidates)):
                    bits = candidates[word]
                    while bits:
                        orientation = 64 * word + np.int64(trailing_zeros(bits))
                        bits &= bits - u64(1)
                        is_allowed = row[capacities + cards.card_class[orientation]] > 0
                        for capacity in range(capacities):
                            is_allowed &= row[capacity] >= sample.usage[capacity, step, orientation]
                        if not is_allowed:
                            continue
                        # Reservoir sampling, with a linear congruential generator.
                        random = random * u64(6364136223846793005) + u64(1442695040888963407)
                        drawn = np.int64((random >> u64(32)) * u64(count + 1) >> u64(32))
                        place = count if count < len(chosen) else drawn
                        if place < len(chosen):
                            chosen[place, 0] = parent
                            chosen[place, 1] = step
                            chosen[place, 2] = orientation
                        count += 1
                step = steps.next_sibling[step]
        children[depth] = count
        size = min(count, len(chosen))
        for member in range(size):
            _make_child(cards, steps, sample, member, depth, first_placed)
        children_in_this_call += count
        if children_in_this_call > _CHILDREN_PER_CALL:
            sample.random_state[0] = random
            return depth + 1
    return len(children)


@inlined
def _make_child(
    cards: CardArrays, steps: StepArrays, sample: Sample, member: int, depth: int, first_placed: int
) -> None:
    """Copy a chosen child's parent into the other buffer, and place the card."""
    choice = sample.chosen[member]
    parent, step, orientation = choice[0], choice[1], choice[2]
    parent_row = sample.rows[depth % 2, parent]
    row = sample.rows[1 - depth % 2, member]
    for column in range(first_placed + depth):
        row[column] = parent_row[column]
    capacities = len(sample.usage)
    for capacity in range(capacities):
        row[capacity] -= sample.usage[capacity, step, orientation]
    row[capacities + cards.card_class[orientation]] -= 1
    row[first_placed + depth] = orientation
    sample.next_step[1 - depth % 2, member] = steps.first_child[step]
