"""The search in plain Python: for small puzzles, and for cutting large ones into parts."""

from collections.abc import Iterator, Sequence
from random import Random

from knobel.engine.deadline import Deadline
from knobel.engine.monkey.backtrack.step_tree import Step, Tree
from knobel.engine.monkey.backtrack.symmetry_breaking import pictures_if_least
from knobel.engine.monkey.results import Tally
from knobel.models.monkey.puzzle import Cell

# The first cards of a search: for each, the first order that takes its step, and its look.
# Prefixes come in ascending order.
Prefix = tuple[tuple[int, int], ...]
_ByLabels = dict[tuple[int, ...], list[int]]

_SAMPLE = 24


class PlainSearch:
    def __init__(self, tree: Tree) -> None:
        self._tree, self._deck = tree, tree.deck
        self._pile = [look.pile for look in tree.deck.looks]
        self._needs = [[tree.deck.mates[x] for x in look.edges] for look in tree.deck.looks]
        self._by_step: list[_ByLabels | None] = [None] * len(tree.steps)
        self._indexes: dict[object, _ByLabels] = {}

    def suffices(self, nodes: float) -> bool:
        """Guess from a sample at each depth whether the search lays fewer cards than this.

        The kernel estimates far better, but this decides whether loading it is worth while.
        """
        if self._tree.tray.is_dead_end or not self._tree.height:
            return True
        random = Random(0)
        sample: list[tuple[list[Step], list[int]]] = [(self._tree.roots, [])]
        level, seen = 1.0, 0.0
        sizes = [len(pile) for pile in self._deck.piles]
        while sample and seen < nodes:
            children = []
            for steps, laid in sample:
                left = sizes.copy()
                for look in laid:
                    left[self._pile[look]] -= 1
                for step in steps:
                    fitting = self.fitting(step, laid)
                    children += [(step, laid, look) for look in fitting if left[self._pile[look]]]
            level *= len(children) / len(sample)
            seen += level
            chosen = children if len(children) <= _SAMPLE else random.choices(children, k=_SAMPLE)
            sample = [(step.children, [*laid, look]) for step, laid, look in chosen]
        return seen < nodes

    def count(self, deadline: Deadline, tally: Tally) -> None:
        for _ in self.solutions(deadline, tally):
            pass

    def solutions(self, deadline: Deadline, tally: Tally) -> Iterator[dict[Cell, int]]:
        """The look on each empty cell, for each distinct solution."""
        tree = self._tree
        if tree.tray.is_dead_end:
            return
        for path in self.prefixes(tree.height, deadline, tally):
            looks = [look for _, look in path]
            copies = tree.copies
            pictures = pictures_if_least(looks, copies) if copies else tree.pictures_per_solution
            if pictures:
                tally.add(self._deck.tally(1, pictures))
                order = tree.strategy.orders[path[-1][0] if path else 0]
                yield dict(zip(order, looks, strict=True))

    def prefixes(
        self, length: int, deadline: Deadline, tally: Tally, after: Prefix = ()
    ) -> Iterator[Prefix]:
        """Every way to lay the first `length` cards that comes later than `after`."""
        left = [len(pile) for pile in self._deck.piles]
        laid: list[int] = []
        path: list[tuple[int, int]] = []

        def extend(steps: list[Step], bound: Prefix) -> Iterator[Prefix]:
            for step in steps:
                for look in self.fitting(step, laid):
                    pile = self._pile[look]
                    if not left[pile] or (bound and (step.order, look) < bound[0]):
                        continue
                    on_bound = bool(bound) and (step.order, look) == bound[0]
                    tally.work += not on_bound
                    if tally.work % 1024 == 0:
                        deadline.check()
                    left[pile] -= 1
                    laid.append(look)
                    path.append((step.order, look))
                    if len(laid) < length:
                        yield from extend(step.children, bound[1:] if on_bound else ())
                    elif not on_bound:
                        yield tuple(path)
                    path.pop()
                    laid.pop()
                    left[pile] += 1

        return extend(self._tree.roots, after) if length else iter([()])

    def fitting(self, step: Step, laid: Sequence[int]) -> Sequence[int]:
        """The looks that match the neighbours laid so far, whether or not a card is left."""
        index = self._by_step[step.index]
        if index is None:
            index = self._by_step[step.index] = self._index(step)
        needed = [self._needs[laid[depth]][facing] for _, depth, facing in step.closes]
        return index.get(tuple(needed), ())

    def _index(self, step: Step) -> _ByLabels:
        """The step's looks, by their labels on the sides that it closes."""
        sides = tuple(side for side, _, _ in step.closes)
        if (sides, step.looks) not in self._indexes:
            index = self._indexes[sides, step.looks] = {}
            for look in step.looks:
                edges = self._deck.looks[look].edges
                index.setdefault(tuple([edges[side] for side in sides]), []).append(look)
        return self._indexes[sides, step.looks]
