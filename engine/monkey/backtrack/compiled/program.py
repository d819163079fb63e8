"""A tree's trunk as the kernel runs it. `kernel` explains the tables."""

import hashlib
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import pairwise
from pathlib import Path

import numpy as np

from knobel.engine.jit import Array
from knobel.engine.monkey.backtrack.compiled import kernel
from knobel.engine.monkey.backtrack.compiled.candidate_tables import Lookup
from knobel.engine.monkey.backtrack.compiled.kernel import NO_STEP, Sample, Tables
from knobel.engine.monkey.backtrack.compiled.python_continuation import Tail
from knobel.engine.monkey.backtrack.compiled.state_format import Options, StateFormat
from knobel.engine.monkey.backtrack.problem import Tray
from knobel.engine.monkey.backtrack.step_tree import Step, Tree
from knobel.engine.monkey.backtrack.strategy import Strategy
from knobel.engine.monkey.backtrack.symmetry_breaking import Copy
from knobel.models.monkey.puzzle import Puzzle


class Program:
    def __init__(self, tree: Tree) -> None:
        self.tree, trunk = tree, tree.trunk
        self.options = Options(tree.deck)
        state = StateFormat(trunk, self.options)
        lookup = Lookup(trunk, self.options, state)
        self.start = state.start()
        self.tables = Tables(
            *state.delta_and_forbidden(),
            np.array(lookup.rows, np.uint64),
            *_first_child_and_next_sibling(trunk),
            np.array(lookup.cards, np.uint64),
            np.array(lookup.card_word, np.uint8),
            np.array(lookup.more, np.uint32),
            lookup.option_table(),
            lookup.stride,
            lookup.keys - 1,
            lookup.longest_chain,
        )

    @cached_property
    def tail(self) -> Tail | None:
        return None if self.tree.trunk is self.tree else Tail(self.tree)

    @cached_property
    def copies(self) -> list[Copy]:
        """The tree's copies, made to take arrays of looks."""
        return [
            [(depth, np.array(moved, np.uint16)) for depth, moved in copy]
            for copy in self.tree.copies
        ]

    def estimate(self, size: int, seed: int = 1) -> list[float]:
        """About how many states the search makes at each depth, from a sample of `size`."""
        trunk = self.tree.trunk
        depths = np.array([step.depth for step in trunk.steps])
        levels = trunk.height + 1
        states = np.empty((levels, size + 1, len(self.start)), np.uint64)
        states[0, 0] = self.start
        sample = Sample(states, np.ones(levels, np.int64), np.ones(levels), np.zeros(len(depths)))
        steps = np.array(list(_depth_first(trunk.roots)))
        kernel.estimate(self.tables, steps, depths, sample, seed)
        return list(map(float, np.bincount(depths, sample.made)))

    def __reduce__(self) -> tuple[object, ...]:
        """Send a cluster's workers the recipe, which is much smaller than the tables."""
        return _rebuilt, (self.tree.tray.puzzle, self.tree.strategy)

    @cached_property
    def digest(self) -> str:
        """Of the tables and the code that reads them: two machines count alike if it is equal."""
        digest = hashlib.sha256()
        for table in (self.start, *self.tables):
            digest.update(np.asarray(table).astype("<u8").tobytes())
        for source in sorted(Path(__file__).parents[1].rglob("*.py")):
            digest.update(source.read_text(encoding="utf-8").encode())
        return digest.hexdigest()


def _first_child_and_next_sibling(tree: Tree) -> tuple[Array, Array]:
    first_child = [step.children[0].index if step.children else NO_STEP for step in tree.steps]
    next_sibling = np.full(len(tree.steps), NO_STEP)
    for siblings in [tree.roots, *(step.children for step in tree.steps)]:
        for step, following in pairwise(siblings):
            next_sibling[step.index] = following.index
    return np.array(first_child), next_sibling


def _depth_first(roots: list[Step]) -> Iterator[int]:
    waiting = roots[::-1]
    while waiting:
        step = waiting.pop()
        yield step.index
        waiting += step.children[::-1]


@lru_cache(maxsize=2)
def _rebuilt(puzzle: Puzzle, strategy: Strategy) -> Program:
    return Program(Tree(Tray(puzzle), strategy))
