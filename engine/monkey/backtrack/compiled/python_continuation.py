"""The search beyond a tree's trunk. So few states get there that Python can finish them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from knobel.engine.monkey.backtrack.depth_first_search import PlainSearch
from knobel.engine.monkey.backtrack.step_tree import Tree
from knobel.engine.monkey.results import Tally
from knobel.models.monkey.puzzle import Cell

_BRANCHES_PER_CALL = 1000


class Branch(NamedTuple):
    """The cards laid so far."""

    last_step: int
    looks: tuple[int, ...]
    piles: tuple[int, ...]


class Tail:
    def __init__(self, tree: Tree) -> None:
        self._tree, self._plain = tree, PlainSearch(tree)
        depth = tree.trunk.height - 1
        self._last_of_trunk = {one.order: one.index for one in tree.steps if one.depth == depth}

    def branch(self, order: int, looks: Sequence[int]) -> Branch:
        """Where the search goes on after this order has led through the trunk."""
        piles = tuple(self._tree.deck.looks[look].pile for look in looks)
        return Branch(self._last_of_trunk[order], tuple(looks), piles)

    def solutions(self, waiting: list[Branch], tally: Tally) -> Iterator[dict[Cell, int]]:
        """Search for some milliseconds. What is still to be done stays in `waiting`."""
        tree, deck = self._tree, self._tree.deck
        for _ in range(_BRANCHES_PER_CALL):
            if not waiting:
                return
            index, looks, piles = waiting.pop()
            last = tree.steps[index]
            if not last.children:
                tally.add(deck.tally(1, tree.pictures_per_solution))
                yield dict(zip(tree.strategy.orders[last.order], looks, strict=True))
            for step in last.children:
                for look in self._plain.fitting(step, looks):
                    pile = deck.looks[look].pile
                    if piles.count(pile) < len(deck.piles[pile]):
                        tally.work += 1
                        waiting.append(Branch(step.index, (*looks, look), (*piles, pile)))
