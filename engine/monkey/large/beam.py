"""Beam search: after each card, keep only the `width` partial layouts with the best scores.

A state is a partial layout, and its children are the ways to fill the next cell. States do not
store their cards, so `best` finds those by following back pointers.
"""

from typing import NamedTuple

import numpy as np

from knobel.engine.deadline import Deadline
from knobel.engine.jit import Array
from knobel.engine.monkey.large.fill_schedule import FillSchedule
from knobel.engine.monkey.large.kernel import Children
from knobel.engine.monkey.large.population import Population, concatenate, select
from knobel.models.monkey.puzzle import Cell, Placement

# A wide beam first expands a sample of its states. That tells roughly which score a child needs,
# so that the kernel can skip most children of the full expansion.
_MIN_WIDTH_FOR_SAMPLE = 4096
_SAMPLE_STRIDE = 32  # The sample is every 32nd state.
_SAMPLE_MARGIN = 1.15  # It aims at too many children, so that the beam is still filled.

_HISTORY_PER_WIDTH = 8  # Further back pointers that are allowed for each unit of width.


class _BackPointers(NamedTuple):
    """For each state of one depth, its parent state and the placement that led to it."""

    parents: Array
    placements: Array


class Beam:
    """Searches for a full layout with at most `max_mismatches`.

    `is_exhaustive` stays true as long as no state has been dropped for lack of width or time.
    The back pointers are pruned once there are more than `history_size`, plus some for each state.
    """

    def __init__(
        self,
        schedule: FillSchedule,
        random: np.random.Generator,
        max_mismatches: int,
        history_size: int = 1_000_000,
    ) -> None:
        self._schedule = schedule
        self._history_size = history_size
        self._history: list[_BackPointers] = []
        self.population = Population(schedule, random, max_mismatches)
        self.is_exhaustive = True
        self.is_stuck = False  # Whether no state had a child.

    @property
    def done(self) -> bool:
        return self.is_stuck or self.population.is_full

    def advance(self, width: int, deadline: Deadline) -> None:
        """Fill the next cell. If the deadline has expired, only the first states are expanded."""
        population = self.population
        if min(width, len(population)) >= _MIN_WIDTH_FOR_SAMPLE:
            sample_width = round(width * _SAMPLE_MARGIN / _SAMPLE_STRIDE)
            self._best_children(sample_width, _SAMPLE_STRIDE, deadline)  # Sets `min_score`.
        children = self._best_children(width, 1, deadline)
        if population.min_score > -np.inf or deadline.reason:
            self.is_exhaustive = False
        if not len(children.parents):
            self.is_stuck = True
            return
        population.replace_with(children)
        self._history.append(_BackPointers(children.parents, children.placements))
        stored = sum(len(pointers.parents) for pointers in self._history)
        if stored > self._history_size + _HISTORY_PER_WIDTH * width:
            self._prune_history()

    def best(self) -> dict[Cell, Placement]:
        """The cards of the state with the fewest mismatches. They need not fill the board yet."""
        state = int(self.population.mismatches.argmin())
        path = []
        for parents, placements in reversed(self._history):
            path.append(int(placements[state]))
            state = parents[state]
        return self._schedule.decode(path[::-1])

    def _best_children(self, width: int, stride: int, deadline: Deadline) -> Children:
        batches: list[Children] = []
        for batch in self.population.children(stride):
            batches.append(batch)
            if sum(len(one.scores) for one in batches) > 2 * width:
                batches = [self._keep_best(concatenate(batches), width)]
            if deadline.reason:
                break
        return self._keep_best(concatenate(batches), width)

    def _keep_best(self, children: Children, width: int) -> Children:
        """The best `width` children. Later children must beat the worst of them."""
        surplus = len(children.scores) - width
        if surplus <= 0:
            return children
        min_score = np.partition(children.scores, surplus)[surplus]
        self.population.min_score = float(min_score)
        return select(children, np.flatnonzero(children.scores >= min_score))

    def _prune_history(self) -> None:
        """Drop the states that have no descendant in the beam, and renumber the others."""
        for depth in range(len(self._history) - 1, 0, -1):
            parents, placements = self._history[depth]
            is_first_child = np.append(True, parents[1:] != parents[:-1])  # `parents` is sorted.
            survivors = parents[is_first_child]
            renumbered = np.cumsum(is_first_child, dtype="u4") - 1
            self._history[depth] = _BackPointers(renumbered, placements)
            earlier = self._history[depth - 1]
            self._history[depth - 1] = _BackPointers(
                earlier.parents[survivors], earlier.placements[survivors]
            )
