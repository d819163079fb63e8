"""A step tree translated into the arrays that the kernel reads. `kernel` explains each array."""

import hashlib
from functools import cached_property, lru_cache
from itertools import pairwise
from pathlib import Path

import numpy as np

from knobel.engine.jit import Array
from knobel.engine.monkey.backtrack.compiled.candidate_tables import CandidateTables
from knobel.engine.monkey.backtrack.compiled.kernel import NO_STEP, Tables
from knobel.engine.monkey.backtrack.compiled.python_continuation import PythonContinuation
from knobel.engine.monkey.backtrack.compiled.state_format import PlacementTable, StateFormat
from knobel.engine.monkey.backtrack.problem import SearchProblem
from knobel.engine.monkey.backtrack.step_tree import StepTree
from knobel.engine.monkey.backtrack.strategy import Strategy, compiled_depth
from knobel.engine.monkey.backtrack.symmetry_breaking import Symmetry
from knobel.models.monkey.puzzle import Puzzle


class KernelProgram:
    """The kernel runs the first `depth` steps of each order. By default, that is usually all."""

    def __init__(self, tree: StepTree, depth: int | None = None) -> None:
        depth = depth or compiled_depth(tree.problem, tree.strategy)
        self.tree = tree
        is_whole = depth == tree.height
        self.compiled_tree = tree if is_whole else StepTree(tree.problem, tree.strategy, depth)
        self.placements = PlacementTable(tree.cards)
        state = StateFormat(self.compiled_tree, self.placements)
        candidates = CandidateTables(self.compiled_tree, self.placements, state)
        self.initial_state = state.initial_state()
        self.words = state.words
        delta, forbidden = state.delta_and_forbidden()
        self.tables = Tables(
            delta=delta,
            forbidden=forbidden,
            lookup=np.array(candidates.lookup_rows, np.uint64),
            first_child=first_children(self.compiled_tree),
            next_sibling=next_siblings(self.compiled_tree),
            card_mask=np.array(candidates.card_mask, np.uint64),
            card_word=np.array(candidates.card_word, np.uint8),
            next_entry=np.array(candidates.next_entry, np.uint32),
            placement=candidates.placement_table(),
            stride=candidates.stride,
            key_mask=candidates.keys - 1,
            longest_chain=candidates.longest_chain,
        )

    @cached_property
    def continuation(self) -> PythonContinuation | None:
        """The search below the compiled depth, if there is any."""
        if self.compiled_tree is self.tree:
            return None
        return PythonContinuation(self.tree, self.compiled_tree.height)

    @cached_property
    def unbroken_symmetries(self) -> list[Symmetry]:
        """Those of the tree, with numpy tables, so that they apply to many solutions at once."""
        return [
            [(source, np.array(moved, np.uint16)) for source, moved in symmetry]
            for symmetry in self.tree.unbroken_symmetries
        ]

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle only what a cluster's worker needs to rebuild the tables, which are large."""
        return _rebuild, (self.tree.problem.puzzle, self.tree.strategy)

    @cached_property
    def digest(self) -> str:
        """A hash of the tables and the solver's source. Machines with equal ones count alike."""
        digest = hashlib.sha256()
        for table in (self.initial_state, *self.tables):
            digest.update(np.asarray(table).astype("<u8").tobytes())
        for source in sorted(Path(__file__).parents[1].rglob("*.py")):
            digest.update(source.read_text(encoding="utf-8").encode())
        return digest.hexdigest()


def first_children(tree: StepTree) -> Array:
    return np.array([step.children[0].index if step.children else NO_STEP for step in tree.steps])


def next_siblings(tree: StepTree) -> Array:
    next_sibling = np.full(len(tree.steps), NO_STEP)
    for siblings in [tree.roots, *(step.children for step in tree.steps)]:
        for step, following in pairwise(siblings):
            next_sibling[step.index] = following.index
    return next_sibling


@lru_cache(maxsize=2)
def _rebuild(puzzle: Puzzle, strategy: Strategy) -> KernelProgram:
    return KernelProgram(StepTree(SearchProblem(puzzle), strategy))
