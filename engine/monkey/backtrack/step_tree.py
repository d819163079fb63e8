"""A strategy's cell orders, merged into a prefix tree (trie) of steps.

A step fills one cell. A strategy with one order gives a plain chain of steps. Orders that start in
different cells share their steps for as long as they have the same shape: away from the outer
sides, a block of matching cards is the same wherever on the board it will end up.
"""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from knobel.engine.monkey.backtrack import symmetry_breaking
from knobel.engine.monkey.backtrack.card_encoding import OrientationSet
from knobel.engine.monkey.backtrack.problem import RequiredLabels, SearchProblem
from knobel.engine.monkey.backtrack.strategy import Strategy
from knobel.models.monkey.puzzle import Cell


class EarlierNeighbour(NamedTuple):
    """A card that is already placed when a step fills its cell, and that touches the cell."""

    side: int
    depth: int
    neighbour_side: int


@dataclass(eq=False)
class Step:
    index: int
    depth: int
    order_index: int  # The first of the strategy's orders that takes this step.
    required_labels: RequiredLabels
    domain: OrientationSet
    earlier_neighbours: list[EarlierNeighbour]
    later_sides: set[int] = field(default_factory=set)  # Their neighbours are still empty.
    children: list["Step"] = field(default_factory=list)


class StepTree:
    """The steps of all orders. With a `height`, each order is cut off after that many cells."""

    def __init__(
        self, problem: SearchProblem, strategy: Strategy, height: int | None = None
    ) -> None:
        self.problem = problem
        self.cards = problem.cards
        self.strategy = strategy
        self.height = height or len(problem.cells)
        self.roots: list[Step] = []
        self.steps: list[Step] = []  # Every step comes after its parent.
        self._steps_by_key: dict[tuple[object, ...], Step] = {}
        for order_index in range(len(strategy.orders)):
            self._add_order(order_index)

    @cached_property
    def unbroken_symmetries(self) -> list[symmetry_breaking.Symmetry]:
        """Without a symmetry-breaking card, the search finds these copies of each solution too."""
        if self.strategy.symmetry_card is not None:
            return []
        return symmetry_breaking.symmetries_by_depth(self.problem, self.strategy.orders[0])

    @property
    def orbit_size(self) -> int:
        """How many edge patterns each solution stands for, if no symmetry is left unbroken."""
        return 1 + len(self.problem.symmetries)

    def _add_order(self, order_index: int) -> None:
        order = self.strategy.orders[order_index]
        depths = {cell: depth for depth, cell in enumerate(order)}
        # A spot is a cell's line and column when the board is drawn as text.
        spots = [self.problem.puzzle.board.spot(cell) for cell in order]
        parent = None
        for depth, cell in enumerate(order[: self.height]):
            # Orders share a step if they share its parent, and their cells have the same offset
            # from the start and the same required labels. Checkpoints rely on exactly this rule.
            offset = spots[depth][0] - spots[0][0], spots[depth][1] - spots[0][1]
            position = offset if parent else self._kind_of_start(cell)
            key = parent, position, self.problem.required_labels[cell]
            step = self._steps_by_key.get(key)
            if step is None:
                step = self._steps_by_key[key] = self._new_step(cell, depths, order_index)
                self.steps.append(step)
                siblings = parent.children if parent else self.roots
                siblings.append(step)
            for side, neighbour, _ in self.problem.seams[cell]:
                if depths[neighbour] > depth:
                    step.later_sides.add(side)
            parent = step

    def _new_step(self, cell: Cell, depths: dict[Cell, int], order_index: int) -> Step:
        depth = depths[cell]
        earlier_neighbours = [
            EarlierNeighbour(side, depths[neighbour], neighbour_side)
            for side, neighbour, neighbour_side in self.problem.seams[cell]
            if depths[neighbour] < depth
        ]
        required = self.problem.required_labels[cell]
        domain = self._domain(cell, depth)
        return Step(len(self.steps), depth, order_index, required, domain, earlier_neighbours)

    def _kind_of_start(self, cell: Cell) -> tuple[object, ...]:
        """The cell's shape, and which of the board's turns and mirrors leave it in its place."""
        if len(self.strategy.orders) == 1:
            return ()
        puzzle, board = self.problem.puzzle, self.problem.puzzle.board
        motions = board.rotations + (board.mirrors if puzzle.flip else ())
        stays_in_place = [motion.cells[cell] == cell for motion in motions]
        return board.shape(cell).mark, *stays_in_place

    def _domain(self, cell: Cell, depth: int) -> OrientationSet:
        """The cell's domain, less what symmetry breaking forbids."""
        domain = self.problem.domains[cell]
        _, card, card_is_first = self.strategy
        if card is None or (card_is_first and depth > 0):
            return domain
        allowed, forbidden = symmetry_breaking.split_orientations(
            self.problem, card, cell, card_is_first=card_is_first
        )
        if card_is_first:
            return domain & self.cards.as_set(allowed)
        return domain & ~self.cards.as_set(forbidden)
