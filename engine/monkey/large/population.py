"""Many partial layouts of one sweep, which all hold cards on the same cells."""

from collections.abc import Iterator, Sequence

import numpy as np

from knobel.engine.jit import Array
from knobel.engine.monkey.large import kernel
from knobel.engine.monkey.large.kernel import Children, States
from knobel.engine.monkey.large.sweep import Sweep

_BATCH = 1 << 16
_MEMORY = 1.1e9  # Bytes, for all populations together.
_BYTES_BESIDE_STATE = 100  # Of children and history.


class Population:
    def __init__(self, sweep: Sweep, random: np.random.Generator, most_mismatches: int) -> None:
        self._sweep, self._random, self._most_mismatches = sweep, random, most_mismatches
        self._cards = sweep.stock.tables
        self._states = self._room = sweep.start()
        self._spare_room = _room_for(0, self._states)
        room = _BATCH + len(self._cards.edges)
        self._batch = Children(np.empty(room, "u4"), np.empty(room, "u2"), np.empty(room, "f4"))
        self.depth = 0
        self.floor = -np.inf  # Only children above it are listed. It may rise between batches.
        self._best_gain = -np.inf

    def __len__(self) -> int:
        return len(self._states.rows)

    @property
    def is_full(self) -> bool:
        return self.depth == len(self._sweep.steps)

    @property
    def mismatches(self) -> Array:
        return self._states.rows[:, -1]

    def children(self, stride: int = 1) -> Iterator[Children]:
        """The ways to lay the next card, in batches, and in the order of their parents."""
        parent = 0
        while parent < len(self):
            parent, count, self._best_gain = kernel.score_children(
                self._cards,
                self._sweep.steps[self.depth],
                self._states,
                (parent, stride),
                self._batch,
                self._most_mismatches,
                self.floor,
                self._best_gain,
                int(self._random.integers(2**63)),
            )
            yield Children(*(column[:count].copy() for column in self._batch))

    def replace_with(self, children: Children) -> None:
        size = len(children.parents)
        # Fresh memory is slow, so two rooms take turns.
        room = self._spare_room
        if len(room.rows) < size:
            room = _room_for(size + size // 4, room)
        states = States(room.unused[:size], room.rows[:size])
        step = self._sweep.steps[self.depth]
        kernel.lay(self._cards, step, self._states, children, states)
        self._states, self._room, self._spare_room = states, room, self._room
        self.depth += 1
        self.floor = self._best_gain = -np.inf


def widest(sweep: Sweep, populations: int) -> int:
    """The most states that each of so many populations may hold."""
    state = sum(table.nbytes for table in sweep.start())
    return max(int(_MEMORY / populations / (2.5 * state + _BYTES_BESIDE_STATE)), 1)


def load_kernel(sweep: Sweep) -> None:
    population = Population(sweep, np.random.default_rng(0), most_mismatches=0)
    population.replace_with(next(population.children()))


def joined(batches: Sequence[Children]) -> Children:
    return Children(*map(np.concatenate, zip(*batches, strict=True)))


def chosen(children: Children, which: Array) -> Children:
    return Children(*(column[which] for column in children))


def _room_for(size: int, like: States) -> States:
    return States(*(np.empty((size, table.shape[1]), table.dtype) for table in like))
