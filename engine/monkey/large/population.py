"""Many partial layouts that have cards in the same cells, and grow by one cell at a time.

This is the Python side of `kernel.py`, for both the beam search and the estimate. The caller lists
the `children`, chooses some of them, and passes those to `replace_with`. A state is a partial
layout, and a child is a state with a card in the next cell.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from knobel.engine.jit import Array
from knobel.engine.monkey.large import kernel
from knobel.engine.monkey.large.fill_schedule import FillSchedule
from knobel.engine.monkey.large.kernel import Children, States

_BATCH_SIZE = 1 << 16
_MAX_BYTES = 1.1e9  # For the populations of all threads together.
_COPIES_PER_STATE = 2.5  # Two buffers, each a quarter larger than needed.
_EXTRA_BYTES_PER_STATE = 100  # For its children and its back pointers.


class Population:
    """Starts as the one state that has only the schedule's fixed cards."""

    def __init__(
        self, schedule: FillSchedule, random: np.random.Generator, max_mismatches: int
    ) -> None:
        self._schedule = schedule
        self._random = random
        self._max_mismatches = max_mismatches
        self._cards = schedule.cards.arrays
        self._buffer = schedule.initial_state()
        self._other_buffer = _allocate(0, like=self._buffer)
        self._states = self._buffer  # The part of the buffer that is in use.
        capacity = _BATCH_SIZE + len(self._cards.edges)
        self._batch = Children(
            parents=np.empty(capacity, "u4"),
            placements=np.empty(capacity, "u2"),
            scores=np.empty(capacity, "f4"),
        )
        self._best_gain = -np.inf  # The most that a card at this depth has added to a score.
        self.depth = 0  # How many cells have been filled.
        # Only children above this score are listed. The caller may raise it between batches.
        self.min_score = -np.inf

    def __len__(self) -> int:
        return len(self._states.rows)

    @property
    def is_full(self) -> bool:
        """Whether every cell holds a card."""
        return self.depth == len(self._schedule.steps)

    @property
    def mismatches(self) -> Array:
        """The number of mismatches of each state."""
        return self._states.rows[:, -1]

    def children(self, stride: int = 1) -> Iterator[Children]:
        """The ways to fill the next cell in every `stride`-th state, in batches, by parent."""
        parent = 0
        while parent < len(self):
            parent, size, self._best_gain = kernel.score_children(
                self._cards,
                self._schedule.steps[self.depth],
                self._states,
                (parent, stride),
                self._batch,
                self._max_mismatches,
                self.min_score,
                self._best_gain,
                int(self._random.integers(2**63)),
            )
            yield Children(*(column[:size].copy() for column in self._batch))

    def replace_with(self, children: Children) -> None:
        size = len(children.parents)
        # Double buffering: allocating new arrays at every step is slow.
        target = self._other_buffer
        if len(target.rows) < size:
            target = _allocate(size + size // 4, like=target)
        new_states = States(target.available[:size], target.rows[:size])
        step = self._schedule.steps[self.depth]
        kernel.create_children(self._cards, step, self._states, children, new_states)
        self._states = new_states
        self._buffer, self._other_buffer = target, self._buffer
        self.depth += 1
        self.min_score = -np.inf
        self._best_gain = -np.inf


def max_population_size(schedule: FillSchedule, populations: int) -> int:
    """How many states each of so many populations may hold within the memory limit."""
    state_bytes = sum(array.nbytes for array in schedule.initial_state())
    bytes_per_state = _COPIES_PER_STATE * state_bytes + _EXTRA_BYTES_PER_STATE
    return max(int(_MAX_BYTES / populations / bytes_per_state), 1)


def load_kernel(schedule: FillSchedule) -> None:
    """Make numba compile or load both loops, by running them once."""
    population = Population(schedule, np.random.default_rng(0), max_mismatches=0)
    population.replace_with(next(population.children()))


def random_generators(seed: int | None, threads: int) -> list[np.random.Generator]:
    """An independent generator for each thread's populations."""
    return np.random.default_rng(None if seed is None else abs(seed)).spawn(threads)


def concatenate(batches: Sequence[Children]) -> Children:
    return Children(*(np.concatenate(columns) for columns in zip(*batches, strict=True)))


def select(children: Children, indices: Array) -> Children:
    return Children(*(column[indices] for column in children))


def _allocate(size: int, like: States) -> States:
    return States(*(np.empty((size, array.shape[1]), array.dtype) for array in like))
