"""The handwritten backtracker: a depth-first search that fills one cell at a time.

The order of the cells is decided beforehand. Each `Step` fills one cell, and knows which earlier
cards that cell touches. The search tries only the orientations that match those cards, which it
finds in an index, and it backtracks when there are none.

This code solves small puzzles by itself. For large ones it lists the first few cards of each branch
(see `prefixes`), and the compiled kernel searches below them.
"""

import math
from collections.abc import Iterator, Sequence

from knobel.engine.deadline import Deadline
from knobel.engine.monkey.backtrack.card_encoding import OrientationSet
from knobel.engine.monkey.backtrack.step_tree import Step, StepTree
from knobel.engine.monkey.backtrack.symmetry_breaking import orbit_size_if_leader
from knobel.engine.monkey.results import Tally
from knobel.models.monkey.puzzle import Cell

_NODES_BETWEEN_CHECKS = 1024


class NodeLimitError(Exception):
    """The search has placed more cards than it was allowed to."""


class DepthFirstSearch:
    """One search and its partial layout. The cards placed and the solutions add to `tally`."""

    def __init__(
        self, tree: StepTree, deadline: Deadline, tally: Tally, node_limit: float = math.inf
    ) -> None:
        self.tree = tree
        self.tally = tally
        self.index = CandidateIndex(tree)
        self.placed: list[int] = []  # The orientation at each depth.
        self.steps_taken: list[Step] = []
        self.unused = [len(cards) for cards in tree.cards.classes]  # Cards left in each class.
        self.class_of = [orientation.card_class for orientation in tree.cards.orientations]
        self._deadline = deadline
        self._max_work = tally.work + node_limit

    def extend(self, next_steps: list[Step], goal_depth: int) -> Iterator[None]:
        """Extend the partial layout in every way, and pause whenever it has `goal_depth` cards."""
        if len(self.placed) == goal_depth:
            yield
            return
        for step in next_steps:  # Choose a cell. There is usually just one.
            for orientation in self.index.matching(step, self.placed):  # Choose a card.
                if self.unused[self.class_of[orientation]]:
                    self.place(step, orientation)
                    yield from self.extend(step.children, goal_depth)  # Recurse.
                    self.undo()

    def place(self, step: Step, orientation: int) -> None:
        self.unused[self.class_of[orientation]] -= 1
        self.placed.append(orientation)
        self.steps_taken.append(step)
        self.tally.work += 1
        if self.tally.work % _NODES_BETWEEN_CHECKS == 0:
            self._deadline.check()
            if self.tally.work > self._max_work:
                raise NodeLimitError

    def undo(self) -> None:
        self.steps_taken.pop()
        orientation = self.placed.pop()
        self.unused[self.class_of[orientation]] += 1

    def solutions(self) -> Iterator[dict[Cell, int]]:
        """Each distinct solution, as the orientation in each cell that was empty."""
        tree = self.tree
        if tree.problem.is_contradictory:
            return
        for _ in self.extend(tree.roots, tree.height):
            edge_patterns = self._edge_patterns_represented()
            if edge_patterns:
                self.tally.add(tree.cards.tally(1, edge_patterns))
                order_index = self.steps_taken[-1].order_index if self.placed else 0
                yield dict(zip(tree.strategy.orders[order_index], self.placed, strict=True))

    def run_to_end(self) -> None:
        for _ in self.solutions():
            pass

    def _edge_patterns_represented(self) -> int:
        """The full layout stands for its rotated copies too; or for none, if another one does."""
        if self.tree.unbroken_symmetries:
            return int(orbit_size_if_leader(self.placed, self.tree.unbroken_symmetries))
        return self.tree.orbit_size


_ByLabels = dict[tuple[int, ...], list[int]]


class CandidateIndex:
    """Finds the orientations that match a cell's neighbours with one dictionary lookup."""

    def __init__(self, tree: StepTree) -> None:
        self._cards = cards = tree.cards
        self._edges = [orientation.edges for orientation in cards.orientations]
        self._partner_edges = [[cards.partners[label] for label in edges] for edges in self._edges]
        self._by_step: list[_ByLabels | None] = [None] * len(tree.steps)
        self._shared: dict[tuple[tuple[int, ...], OrientationSet], _ByLabels] = {}

    def matching(self, step: Step, placed: Sequence[int]) -> Sequence[int]:
        """The orientations that match the cards placed so far, whether or not a card is left."""
        by_labels = self._by_step[step.index]
        if by_labels is None:
            by_labels = self._by_step[step.index] = self._group_by_labels(step)
        needed: tuple[int, ...] = ()
        for _, depth, neighbour_side in step.earlier_neighbours:
            needed += (self._partner_edges[placed[depth]][neighbour_side],)
        return by_labels.get(needed, ())

    def _group_by_labels(self, step: Step) -> _ByLabels:
        """The step's domain, by the labels that face earlier cards. Many steps share one."""
        sides = tuple(neighbour.side for neighbour in step.earlier_neighbours)
        if (sides, step.domain) not in self._shared:
            by_labels: _ByLabels = {}
            for orientation in self._cards.members(step.domain):
                labels = tuple([self._edges[orientation][side] for side in sides])
                by_labels.setdefault(labels, []).append(orientation)
            self._shared[sides, step.domain] = by_labels
        return self._shared[sides, step.domain]
