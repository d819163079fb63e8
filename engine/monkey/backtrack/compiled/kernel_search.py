"""Driving the kernel through the parts of a tree that lie below some prefixes."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator
from copy import deepcopy

import numpy as np

from knobel.engine.deadline import Deadline
from knobel.engine.jit import Array
from knobel.engine.monkey.backtrack.compiled import kernel
from knobel.engine.monkey.backtrack.compiled.kernel import BLOCK, TASKS, Stack
from knobel.engine.monkey.backtrack.compiled.program import Program
from knobel.engine.monkey.backtrack.compiled.python_continuation import Branch, Tail
from knobel.engine.monkey.backtrack.depth_first_search import PlainSearch, Prefix
from knobel.engine.monkey.backtrack.symmetry_breaking import pictures_if_least
from knobel.engine.monkey.results import Tally
from knobel.models.monkey.puzzle import Cell

_NODES_PER_CALL = 2_000_000  # A compiled loop cannot be interrupted, so it returns this often.


class Walk:
    """Can be pickled between calls, and so go on in another process.

    A prefix leaves a cell empty. It holds a card if it can, as the first step may offer more
    candidates than the kernel has room for.
    """

    def __init__(self, program: Program, prefixes: Iterable[Prefix], listing: bool = False) -> None:
        self._program, self._prefixes = program, deque(prefixes)
        height, words = program.tree.trunk.height, len(program.start)
        self._stack = Stack(
            np.zeros((height, 4), np.int64),
            np.empty((height + 1, BLOCK, words), np.uint64),
            np.empty((height + 1, BLOCK), np.uint32),
            np.empty((height, TASKS), np.uint64),
            np.empty((height, TASKS), np.uint64),
        )
        kept = 4 * BLOCK if listing or program.copies or program.tail else 0
        self._paths = np.empty((kept, height + 1), np.int32)
        self._floor, self._depth = 0, -1
        self._past_trunk: list[Branch] = []

    @classmethod
    def whole(cls, program: Program, tally: Tally, listing: bool = False) -> "Walk":
        length = min(1, program.tree.height - 1)
        return cls(program, PlainSearch(program.tree).prefixes(length, Deadline(), tally), listing)

    def copy(self) -> "Walk":
        return deepcopy(self, {id(self._program): self._program})

    @property
    def done(self) -> bool:
        return self._depth < self._floor and not self._prefixes and not self._past_trunk

    def count(self, tally: Tally) -> None:
        """Search for some milliseconds, and count what is found."""
        if tail := self._program.tail:
            deque(self._through_tail(tail, tally), maxlen=0)
            return
        pictures = self._advance(tally)
        tally.add(self._program.tree.deck.tally(int((pictures > 0).sum()), int(pictures.sum())))

    def solutions(self, tally: Tally) -> Iterator[dict[Cell, int]]:
        """Search for some milliseconds, and list what is found, as the look on each cell."""
        if tail := self._program.tail:
            yield from self._through_tail(tail, tally)
            return
        tree, pictures = self._program.tree, self._advance(tally)
        for found in np.flatnonzero(pictures):
            order, looks = self._path(int(found))
            tally.add(tree.deck.tally(1, int(pictures[found])))
            yield dict(zip(tree.strategy.orders[order], looks, strict=True))

    def _through_tail(self, tail: Tail, tally: Tally) -> Iterator[dict[Cell, int]]:
        if not self._past_trunk:
            found = range(len(self._advance(tally)))
            self._past_trunk = [tail.branch(*self._path(one)) for one in found]
        return tail.solutions(self._past_trunk, tally)

    def _path(self, found: int) -> tuple[int, list[int]]:
        """The order that a path through the trunk has taken, and its looks."""
        program, (*options, last_step) = self._program, self._paths[found]
        return program.tree.trunk.steps[last_step].order, program.options.look[options].tolist()

    def _advance(self, tally: Tally) -> Array:
        """For each solution that one call of the kernel finds, the pictures that it stands for."""
        program = self._program
        if self._depth < self._floor and self._prefixes:
            self._begin(self._prefixes.popleft())
        self._depth, nodes, found = kernel.search(
            program.tables,
            self._stack,
            (0,) * len(program.start),
            self._floor,
            self._depth,
            _NODES_PER_CALL,
            self._paths,
        )
        tally.work += nodes
        if found and program.copies:
            looks = program.options.look[self._paths[:found, :-1].T]
            return np.asarray(pictures_if_least(list(looks), program.copies))
        return np.full(found, program.tree.pictures_per_solution)

    def _begin(self, prefix: Prefix) -> None:
        program, tables = self._program, self._program.tables
        state, steps = program.start, program.tree.trunk.roots
        taken: Counter[int] = Counter()
        self._floor = self._depth = len(prefix)
        for depth, (order, look) in enumerate(prefix):
            step = next(step for step in steps if step.order == order)
            pile = program.tree.deck.looks[look].pile
            self._paths[:, depth] = option = program.options.showing(look)[taken[pile]]
            taken[pile] += 1
            state, steps = state + tables.delta[step.index, option], step.children
            if (state & tables.forbidden[step.index]).any():  # A budget is overdrawn.
                self._depth = -1
                return
        self._stack.states[self._floor, 0] = state
        self._stack.frames[self._floor] = steps[0].index, 1, 0, 0
