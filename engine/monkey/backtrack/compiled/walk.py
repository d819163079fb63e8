"""Driving the kernel through the part of the search that lies below one prefix."""

from collections import Counter

import numpy as np

from knobel.engine.jit import Array
from knobel.engine.monkey.backtrack.compiled import kernel
from knobel.engine.monkey.backtrack.compiled.kernel import BLOCK, TASKS, Stack
from knobel.engine.monkey.backtrack.compiled.program import Program
from knobel.engine.monkey.backtrack.plain import Prefix
from knobel.engine.monkey.results import Tally

_NODES_PER_CALL = 2_000_000  # A compiled loop cannot be interrupted, so it returns this often.


class Walk:
    """Can be pickled between calls, and so go on in another process."""

    def __init__(self, program: Program, *, listing: bool) -> None:
        cells, words = len(program.tree.puzzle.cells), len(program.start)
        self._stack = Stack(
            np.zeros((cells, 4), np.int64),
            np.empty((cells + 1, BLOCK, words), np.uint64),
            np.empty((cells + 1, BLOCK), np.uint32),
            np.empty((cells, TASKS), np.uint64),
            np.empty((cells, TASKS), np.uint64),
        )
        rows = 4 * BLOCK if listing or program.tree.finds_turned_copies else 0
        self._paths = np.empty((rows, cells + 1), np.int32)
        self._floor, self._depth = 0, -1

    @property
    def done(self) -> bool:
        return self._depth < self._floor

    def begin(self, program: Program, prefix: Prefix = ()) -> None:
        """Start below a prefix, which must leave at least one cell empty."""
        state, steps = program.start, program.tree.roots
        laid: Counter[int] = Counter()
        self._floor = self._depth = len(prefix)
        for depth, (order, look) in enumerate(prefix):
            step = next(step for step in steps if step.order == order)
            pile = program.tree.deck.looks[look].pile
            self._paths[:, depth] = option = program.options.showing(look)[laid[pile]]
            laid[pile] += 1
            state, steps = state + program.tables.delta[step.index, option], step.children
            if (state & program.tables.forbidden[step.index]).any():
                self._depth = -1
                return
        self._stack.states[self._floor, 0] = state
        self._stack.frames[self._floor] = steps[0].index, 1, 0, 0

    def count(self, program: Program, tally: Tally) -> None:
        """Search for some milliseconds, and count what is found."""
        _, pictures = self.advance(program, tally)
        tally.add(program.tree.tally(len(pictures), int(pictures.sum())))

    def advance(self, program: Program, tally: Tally) -> tuple[Array, Array]:
        """Search for some milliseconds, and count only the work done.

        Returns the distinct solutions, as boards of looks if they are being listed, and how many
        pictures the turns of each one make.
        """
        tree = program.tree
        width = (0,) * len(program.start)
        self._depth, nodes, found = kernel.search(
            program.tables,
            self._stack,
            width,
            self._floor,
            self._depth,
            _NODES_PER_CALL,
            self._paths,
        )
        tally.work += nodes
        boards, pictures = self._paths[:found], np.full(found, tree.board_turns)
        if len(boards):
            depths = np.array(tree.depths_by_cell)[
                np.array([s.order for s in tree.steps])[boards[:, -1]]
            ]
            boards = program.options.look[np.take_along_axis(boards, depths, axis=1)]
            if tree.finds_turned_copies:
                return _smallest_turns(program, boards)
        return boards, pictures


def _smallest_turns(program: Program, boards: Array) -> tuple[Array, Array]:
    """Keep the boards that no turn makes smaller, compared cell by cell."""
    alike = np.ones(len(boards), np.int64)
    (cells, _), *turnings = program.tree.turnings
    for source, look in turnings:
        difference = np.array(look)[boards[:, source]] - boards[:, cells]
        first = difference[np.arange(len(boards)), (difference != 0).argmax(axis=1)]
        boards, alike = boards[first >= 0], (alike + (first == 0))[first >= 0]
    return boards, program.tree.board_turns // alike
