"""A beam search: after each card, only the most promising partial layouts are kept."""

import numpy as np

from knobel.engine.deadline import Deadline
from knobel.engine.jit import Array
from knobel.engine.monkey.large.kernel import Children
from knobel.engine.monkey.large.population import Population, chosen, joined
from knobel.engine.monkey.large.sweep import Sweep
from knobel.models.monkey.puzzle import Cell, Placement

_PILOT_STRIDE = 32  # A look at every so many parents tells about how high the floor will be.
_PILOT_FROM = 4096
_PILOT_MARGIN = 1.15
_HISTORY = 8  # Times the width: the states held before the childless ones are forgotten.
_SHORT_HISTORY = 1_000_000


class Beam:
    """Looks for a layout with no more than `most_mismatches`."""

    def __init__(self, sweep: Sweep, random: np.random.Generator, most_mismatches: int) -> None:
        self._sweep = sweep
        self.population = Population(sweep, random, most_mismatches)
        self.is_exhaustive = True
        self.is_stuck = False
        self._history: list[tuple[Array, Array]] = []  # By depth: parents and options.

    @property
    def done(self) -> bool:
        return self.is_stuck or self.population.is_full

    def advance(self, width: int, deadline: Deadline) -> None:
        """Lay the next card. Once the deadline has expired, the first few parents have to do."""
        population = self.population
        if min(width, len(population)) >= _PILOT_FROM:
            self._best(round(width * _PILOT_MARGIN / _PILOT_STRIDE), _PILOT_STRIDE, deadline)
        children = self._best(width, 1, deadline)
        self.is_exhaustive &= population.floor == -np.inf and not deadline.reason
        self.is_stuck = not len(children.parents)
        if not self.is_stuck:
            population.replace_with(children)
            self._history.append((children.parents, children.options))
            held = sum(len(parents) for parents, _ in self._history)
            if held > _SHORT_HISTORY + _HISTORY * width:
                self._forget_the_childless()

    def _best(self, width: int, stride: int, deadline: Deadline) -> Children:
        kept: list[Children] = []
        for batch in self.population.children(stride):
            kept.append(batch)
            if sum(len(one.scores) for one in kept) > 2 * width:
                kept = [self._trimmed(joined(kept), width)]
            if deadline.reason:
                break
        return self._trimmed(joined(kept), width)

    def _trimmed(self, children: Children, width: int) -> Children:
        """The best `width`. The floor rises to the worst of them."""
        surplus = len(children.scores) - width
        if surplus <= 0:
            return children
        floor = np.partition(children.scores, surplus)[surplus]
        self.population.floor = float(floor)
        return chosen(children, np.flatnonzero(children.scores >= floor))

    def _forget_the_childless(self) -> None:
        for depth in range(len(self._history) - 1, 0, -1):
            (parents, options), earlier = self._history[depth], self._history[depth - 1]
            is_new = np.append(True, parents[1:] != parents[:-1])  # They come in order.
            self._history[depth] = np.cumsum(is_new, dtype="u4") - 1, options
            self._history[depth - 1] = earlier[0][parents[is_new]], earlier[1][parents[is_new]]

    def best(self) -> dict[Cell, Placement]:
        """The cards of the state with the fewest mismatches, as far as it has come."""
        state, path = int(self.population.mismatches.argmin()), []
        for parents, options in reversed(self._history):
            path.append(int(options[state]))
            state = parents[state]
        return self._sweep.placed(path[::-1])
