"""A strategy unfolded into a tree of steps, each of which lays one card.

Orders that start in different cells but have the same shape so far share their steps: without a
border, a block of matching cards is the same wherever on the board it will end up.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from knobel.engine.monkey.backtrack.deck import Deck
from knobel.engine.monkey.backtrack.strategy import Strategy, border_is_spent
from knobel.engine.monkey.results import Tally
from knobel.models.monkey.puzzle import SIDES, Cell

Outer = tuple[bool, ...]  # For each side, whether it must show the border.


@dataclass(eq=False)
class Step:
    index: int
    depth: int
    order: int  # The first order that takes this step.
    outer: Outer
    looks: tuple[int, ...]  # Those that may lie here, whatever their neighbours.
    closes: tuple[tuple[int, int, int], ...]  # A side, its neighbour's depth and side.
    opens: set[int] = field(default_factory=set)  # The sides whose neighbour comes later.
    children: list["Step"] = field(default_factory=list)


class Tree:
    def __init__(self, deck: Deck, strategy: Strategy) -> None:
        self.deck = deck
        self.strategy = strategy
        self.puzzle = deck.puzzle
        self.fixed = strategy.fixed.placed if strategy.fixed else {}
        self.board_turns = 1 if self.fixed or strategy.plainly else deck.board_turns
        self.roots: list[Step] = []
        self.steps: list[Step] = []  # Every step stands after its parent.
        self._branches: dict[tuple[object, ...], Step] = {}
        self._looks: dict[Outer, tuple[int, ...]] = {}
        for index in range(len(strategy.orders)):
            self._add_order(index)

    def _add_order(self, index: int) -> None:
        order = self.strategy.orders[index]
        depths: dict[tuple[int, int], int] = {cell: depth for depth, cell in enumerate(order)}
        top, left = order[0]
        in_centre = (2 * top + 1, 2 * left + 1) == (self.puzzle.rows, self.puzzle.cols)
        parent = None
        for depth, cell in enumerate(order):
            around = [depths.get(cell.neighbour(side)) for side in SIDES]
            outer = tuple([self.deck.border is not None and one is None for one in around])
            # Checkpoints rely on exactly this rule for which steps are shared.
            branch = (parent, cell.row - top, cell.col - left, outer, in_centre)
            step = self._branches.get(branch)
            if step is None:
                closes = [
                    (s, d, s ^ 2) for s, d in enumerate(around) if d is not None and d < depth
                ]
                looks = self._looks_for(cell, outer, depth, in_centre)
                step = Step(len(self.steps), depth, index, outer, looks, tuple(closes))
                self._branches[branch] = step
                self.steps.append(step)
                (parent.children if parent else self.roots).append(step)
            step.opens.update([s for s, d in enumerate(around) if d is not None and d > depth])
            parent = step

    def _looks_for(self, cell: Cell, outer: Outer, depth: int, in_centre: bool) -> tuple[int, ...]:
        if outer not in self._looks:
            self._looks[outer] = self._looks_within(outer)
        looks = self._looks[outer]
        if cell in self.fixed:
            return tuple(look for look in looks if look == self.deck.look_of(self.fixed[cell]))
        if self.strategy.anchored and depth == 0:
            # Turning the board moves every cell but the centre, where it turns the card instead.
            pinned = [look for look in looks if self._is_pin(look)]
            return tuple(look for look in pinned if not in_centre or self._is_upright(look))
        return looks

    def _looks_within(self, outer: Outer) -> tuple[int, ...]:
        """The looks that show the border on these sides."""
        looks: Sequence[int] = range(len(self.deck.looks))
        if self.strategy.pin is not None and not self.strategy.anchored:
            looks = [look for look in looks if not self._is_pin(look) or self._is_upright(look)]
        inside_too = self.strategy.plainly or not border_is_spent(self.deck)
        for side, is_outer in enumerate(outer):
            if is_outer or not inside_too:
                border, all_looks = self.deck.border, self.deck.looks
                looks = [f for f in looks if (all_looks[f].edges[side] == border) == is_outer]
        return tuple(looks)

    def _is_pin(self, look: int) -> bool:
        return self.deck.piles[self.deck.looks[look].pile][0] == self.strategy.pin

    def _is_upright(self, look: int) -> bool:
        """Of the turns of a solution, exactly one has the pin upright."""
        return self.deck.looks[look].turns < 4 // self.board_turns

    @property
    def finds_turned_copies(self) -> bool:
        """Without a pin, each solution is found in every orientation, and the smallest is kept."""
        return self.strategy.pin is None and self.board_turns > 1

    @cached_property
    def turnings(self) -> list[tuple[list[int], list[int]]]:
        """For each way the board can lie: where each cell's look comes from, and what it becomes.

        The unturned board comes first. Cells stand in the order of the search, so that the
        smallest turn of a solution is also the one that is found first.
        """
        rows, cols = self.puzzle.rows, self.puzzle.cols
        cells = self.strategy.orders[0]
        looks = range(len(self.deck.looks))
        turnings = []
        for turns in range(0, 4, 4 // self.board_turns):
            turned_looks = [self.deck.turned_look(look, turns) for look in looks]
            turnings.append(([row * cols + col for row, col in cells], turned_looks))
            if self.board_turns == 4:
                cells = tuple(Cell(rows - 1 - col, row) for row, col in cells)
            else:
                cells = tuple(Cell(rows - 1 - row, cols - 1 - col) for row, col in cells)
        return turnings

    @cached_property
    def depths_by_cell(self) -> list[list[int]]:
        """For each order, the depth at which it fills each cell, row by row."""
        return [sorted(range(len(order)), key=order.__getitem__) for order in self.strategy.orders]

    @cached_property
    def _deals(self) -> int:
        return self.deck.deals

    def tally(self, distinct: int, pictures: int) -> Tally:
        return Tally(pictures * self._deals, distinct)
