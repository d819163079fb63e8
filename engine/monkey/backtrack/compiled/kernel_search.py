"""Runs the kernel on the subtrees below some prefixes, a few milliseconds at a time.

A compiled loop cannot be interrupted. So the kernel keeps its whole stack in arrays and returns
often, and the caller checks its deadline in between. A prefix is the first few choices of a branch.
"""

from collections import Counter, deque
from collections.abc import Iterable, Iterator
from copy import deepcopy

import numpy as np

from knobel.engine.deadline import Deadline
from knobel.engine.jit import Array
from knobel.engine.monkey.backtrack.compiled import kernel
from knobel.engine.monkey.backtrack.compiled.kernel import BLOCK_SIZE, MAX_TASKS, Stack
from knobel.engine.monkey.backtrack.compiled.program import KernelProgram
from knobel.engine.monkey.backtrack.compiled.python_continuation import (
    PartialLayout,
    PythonContinuation,
)
from knobel.engine.monkey.backtrack.depth_first_search import DepthFirstSearch
from knobel.engine.monkey.backtrack.jobs.timing import DEFAULT_TIMING
from knobel.engine.monkey.backtrack.prefixes import Prefix, prefixes
from knobel.engine.monkey.backtrack.symmetry_breaking import orbit_size_if_leader
from knobel.engine.monkey.results import Tally
from knobel.models.monkey.puzzle import Cell

_SOLUTIONS_PER_CALL = 4 * BLOCK_SIZE


class KernelSearch:
    """It can be pickled between calls, and so go on in another process.

    A prefix must leave a cell empty. It should hold at least one card, because the first step may
    have more candidates than the kernel has room for.
    """

    def __init__(
        self,
        program: KernelProgram,
        prefixes: Iterable[Prefix],
        *,
        keep_solutions: bool = False,
        nodes_per_call: int = DEFAULT_TIMING.nodes_per_call,
    ) -> None:
        self._program = program
        self._prefixes = deque(prefixes)
        self._nodes_per_call = nodes_per_call
        height = program.compiled_tree.height
        self._stack = Stack(
            frames=np.zeros((height, 4), np.int64),
            states=np.empty((height + 1, BLOCK_SIZE, program.words), np.uint64),
            origins=np.empty((height + 1, BLOCK_SIZE), np.uint32),
            tasks=np.empty((height, MAX_TASKS), np.uint64),
            untried=np.empty((height, MAX_TASKS), np.uint64),
        )
        needs_paths = keep_solutions or program.unbroken_symmetries or program.continuation
        # The kernel writes a row for each solution: its placement at each depth, and its last step.
        self._paths = np.empty((_SOLUTIONS_PER_CALL if needs_paths else 0, height + 1), np.int32)
        self._root_depth = 0
        self._depth = -1  # Less than the root depth while no subtree is being searched.
        # If the kernel places only some of the cards, these partial layouts await the rest.
        self._python_stack: list[PartialLayout] = []

    @classmethod
    def of_whole_tree(
        cls, program: KernelProgram, tally: Tally, *, keep_solutions: bool = False
    ) -> "KernelSearch":
        length = min(1, program.tree.height - 1)
        first_cards = prefixes(DepthFirstSearch(program.tree, Deadline(), tally), length)
        return cls(program, first_cards, keep_solutions=keep_solutions)

    def copy(self) -> "KernelSearch":
        """A copy that shares the program, which never changes."""
        return deepcopy(self, {id(self._program): self._program})

    @property
    def done(self) -> bool:
        return self._depth < self._root_depth and not self._prefixes and not self._python_stack

    def advance(self, tally: Tally) -> None:
        """Search for some milliseconds, and count what is found."""
        if continuation := self._program.continuation:
            for _ in self._continue_in_python(continuation, tally):
                pass
            return
        orbit_sizes = self._call_kernel(tally)
        distinct = int(np.count_nonzero(orbit_sizes))
        tally.add(self._program.tree.cards.tally(distinct, int(orbit_sizes.sum())))

    def next_solutions(self, tally: Tally) -> Iterator[dict[Cell, int]]:
        """Search for some milliseconds, and yield each solution as the orientation in each cell."""
        if continuation := self._program.continuation:
            yield from self._continue_in_python(continuation, tally)
            return
        tree = self._program.tree
        orbit_sizes = self._call_kernel(tally)
        for row in np.flatnonzero(orbit_sizes):
            order_index, orientations = self._decode_path(int(row))
            tally.add(tree.cards.tally(1, int(orbit_sizes[row])))
            yield dict(zip(tree.strategy.orders[order_index], orientations, strict=True))

    def _continue_in_python(
        self, continuation: PythonContinuation, tally: Tally
    ) -> Iterator[dict[Cell, int]]:
        if not self._python_stack:
            found = len(self._call_kernel(tally))
            paths = [self._decode_path(row) for row in range(found)]
            self._python_stack = [continuation.partial_layout(*path) for path in paths]
        return continuation.next_solutions(self._python_stack, tally)

    def _decode_path(self, row: int) -> tuple[int, list[int]]:
        """The index of the order that a path has followed, and its orientations."""
        *placements, last_step = self._paths[row]
        order_index = self._program.compiled_tree.steps[last_step].order_index
        return order_index, self._program.placements.orientation[placements].tolist()

    def _call_kernel(self, tally: Tally) -> Array:
        """For each solution found, the edge patterns that it stands for: 0 if it is a copy."""
        program = self._program
        if self._depth < self._root_depth and self._prefixes:
            self._start_below(self._prefixes.popleft())
        self._depth, nodes, found = kernel.search(
            program.tables,
            self._stack,
            (0,) * program.words,
            self._root_depth,
            self._depth,
            self._nodes_per_call,
            self._paths,
        )
        tally.work += nodes
        if found and program.unbroken_symmetries:
            by_depth = program.placements.orientation[self._paths[:found, :-1].T]
            return np.asarray(orbit_size_if_leader(list(by_depth), program.unbroken_symmetries))
        return np.full(found, program.tree.orbit_size)

    def _start_below(self, prefix: Prefix) -> None:
        """Place the prefix's cards, and put the resulting state on the kernel's stack."""
        program, tables = self._program, self._program.tables
        state = program.initial_state
        next_steps = program.compiled_tree.roots
        used: Counter[int] = Counter()
        self._root_depth = self._depth = len(prefix)
        for depth, (order_index, orientation) in enumerate(prefix):
            step = next(step for step in next_steps if step.order_index == order_index)
            card_class = program.tree.cards.orientations[orientation].card_class
            placement = program.placements.with_orientation(orientation)[used[card_class]]
            used[card_class] += 1
            self._paths[:, depth] = placement
            state = state + tables.delta[step.index, placement]
            if (state & tables.forbidden[step.index]).any():  # A capacity is exceeded.
                self._depth = -1
                return
            next_steps = step.children
        self._stack.states[self._root_depth, 0] = state
        # The step to take, one state, none looked up yet, and no pending task.
        self._stack.frames[self._root_depth] = next_steps[0].index, 1, 0, 0
