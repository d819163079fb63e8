"""A strategy unfolded into a tree of *steps*, each of which lays one card.

Orders that start in different cells but have the same shape so far share their steps: away from
the rim, a block of matching cards is the same wherever on the board it will end up.
"""

from dataclasses import dataclass, field
from functools import cached_property

from knobel.engine.monkey.backtrack import symmetry_breaking
from knobel.engine.monkey.backtrack.problem import Demands, Tray
from knobel.engine.monkey.backtrack.strategy import Strategy, trunk_height
from knobel.models.monkey.puzzle import Cell


@dataclass(eq=False)
class Step:
    index: int
    depth: int
    order: int  # The first order that takes this step.
    demands: Demands
    looks: tuple[int, ...]  # Those that may lie here, whatever the other steps lay.
    closes: list[tuple[int, int, int]]  # A side, the depth of the card beyond it, and its side.
    opens: set[int] = field(default_factory=set)  # The sides whose neighbour comes later.
    children: list["Step"] = field(default_factory=list)


class Tree:
    def __init__(self, tray: Tray, strategy: Strategy, height: int | None = None) -> None:
        self.tray, self.deck, self.strategy = tray, tray.deck, strategy
        self.height = height or len(tray.cells)
        self.roots: list[Step] = []
        self.steps: list[Step] = []  # Every step stands after its parent.
        self._shared: dict[tuple[object, ...], Step] = {}
        for index in range(len(strategy.orders)):
            self._add_order(index)

    def _add_order(self, index: int) -> None:
        order, board = self.strategy.orders[index], self.tray.puzzle.board
        depths = {cell: depth for depth, cell in enumerate(order)}
        parent = None
        for depth, cell in enumerate(order[: self.height]):
            # Checkpoints rely on exactly this rule for which steps are shared.
            line, column = board.spot(cell)
            if parent is None:
                top, left = line, column
            place = (line - top, column - left) if parent else self._kind_of_start(cell)
            demands = self.tray.demands[cell]
            step = self._shared.get((parent, place, demands))

            seams = self.tray.seams[cell]
            if step is None:
                closes = [(s, depths[at], facing) for s, at, facing in seams if depths[at] < depth]
                looks = self._looks_for(cell, depth)
                step = Step(len(self.steps), depth, index, demands, looks, closes)
                self._shared[parent, place, demands] = step
                self.steps.append(step)
                (parent.children if parent else self.roots).append(step)
            step.opens.update([side for side, at, _ in seams if depths[at] > depth])
            parent = step

    def _kind_of_start(self, cell: Cell) -> tuple[object, ...]:
        """The cell's shape, and which of the board's turns and mirrors leave it in its place."""
        puzzle, board = self.tray.puzzle, self.tray.puzzle.board
        if len(self.strategy.orders) == 1:
            return ()
        motions = board.rotations + (board.mirrors if puzzle.flip else ())
        return board.shape(cell).mark, *[motion.cells[cell] == cell for motion in motions]

    def _looks_for(self, cell: Cell, depth: int) -> tuple[int, ...]:
        looks, pin, anchored = self.tray.looks_for(cell), self.strategy.pin, self.strategy.anchored
        if pin is None or (anchored and depth > 0):
            return looks
        allowed, barred = symmetry_breaking.pinned_looks(self.tray, pin, cell, anchored=anchored)
        if anchored:
            return tuple(look for look in looks if look in allowed)
        return tuple(look for look in looks if look not in barred)

    @cached_property
    def trunk(self) -> "Tree":
        """The upper part, in which nearly all of the search happens. Mostly it is the whole."""
        height = trunk_height(self.tray, self.strategy)
        return self if height == self.height else Tree(self.tray, self.strategy, height)

    @cached_property
    def copies(self) -> list[symmetry_breaking.Copy]:
        """The copies of each solution that the search finds too, for want of a pin."""
        pinned = self.strategy.pin is not None
        return [] if pinned else symmetry_breaking.copies(self.tray, self.strategy.orders[0])

    @property
    def pictures_per_solution(self) -> int:
        """How many pictures each solution stands for, if the search finds no copies."""
        return 1 + len(self.tray.symmetries)
