"""The search below the depth at which the kernel stops on a very large open board.

An open board has neither a border nor a frame, and the kernel's tables for all its cells would be
too large. So few partial layouts get that far that Python can finish them. This depth-first search
keeps an explicit stack, so that an unfinished job can be sent to another process.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from knobel.engine.monkey.backtrack.depth_first_search import CandidateIndex
from knobel.engine.monkey.backtrack.step_tree import StepTree
from knobel.engine.monkey.results import Tally
from knobel.models.monkey.puzzle import Cell

_NODES_PER_CALL = 1000


class PartialLayout(NamedTuple):
    last_step: int
    orientations: tuple[int, ...]
    card_classes: tuple[int, ...]


class PythonContinuation:
    def __init__(self, tree: StepTree, compiled_depth: int) -> None:
        self._tree = tree
        self._index = CandidateIndex(tree)
        self._last_compiled_step = {
            step.order_index: step.index for step in tree.steps if step.depth == compiled_depth - 1
        }

    def partial_layout(self, order_index: int, orientations: Sequence[int]) -> PartialLayout:
        """Where the search goes on after the kernel has placed these cards in this order."""
        classes = tuple(self._tree.cards.orientations[value].card_class for value in orientations)
        return PartialLayout(self._last_compiled_step[order_index], tuple(orientations), classes)

    def next_solutions(self, stack: list[PartialLayout], tally: Tally) -> Iterator[dict[Cell, int]]:
        """Search for some milliseconds. What is still to be done stays on `stack`."""
        tree, cards = self._tree, self._tree.cards
        for _ in range(_NODES_PER_CALL):
            if not stack:
                return
            step_index, placed, classes = stack.pop()
            last_step = tree.steps[step_index]
            if not last_step.children:
                tally.add(cards.tally(1, tree.orbit_size))
                yield dict(zip(tree.strategy.orders[last_step.order_index], placed, strict=True))
            for step in last_step.children:
                for orientation in self._index.matching(step, placed):
                    card_class = cards.orientations[orientation].card_class
                    if classes.count(card_class) < len(cards.classes[card_class]):
                        tally.work += 1
                        stack.append(
                            PartialLayout(
                                step.index, (*placed, orientation), (*classes, card_class)
                            )
                        )
