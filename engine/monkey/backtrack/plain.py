"""The search in plain Python: for small puzzles, and for cutting large ones into jobs."""

from collections.abc import Iterator, Sequence
from random import Random

from knobel.engine.monkey.backtrack.tree import Step, Tree
from knobel.engine.monkey.results import Tally
from knobel.engine.watch import Watch

# The first cards of a search: for each, the first order that takes its step, and its look.
# Prefixes come in ascending order.
Prefix = tuple[tuple[int, int], ...]
_Fitting = dict[tuple[int, ...], list[int]]

_SAMPLE = 24


class PlainSearch:
    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self._looks = tree.deck.looks
        self._needs = [[tree.deck.mates[label] for label in look.edges] for look in self._looks]
        self._by_step: list[_Fitting | None] = [None] * len(tree.steps)
        self._by_shape: dict[object, _Fitting] = {}

    def _fitting(self, step: Step, laid: Sequence[int]) -> Sequence[int]:
        """The looks that match the neighbours laid so far, whether or not a card is left."""
        table = self._by_step[step.index]
        if table is None:
            table = self._by_step[step.index] = self._table(step)
        needed = [self._needs[laid[depth]][facing] for _, depth, facing in step.closes]
        return table.get(tuple(needed), ())

    def _table(self, step: Step) -> _Fitting:
        sides = tuple(side for side, _, _ in step.closes)
        if (sides, step.looks) not in self._by_shape:
            table = self._by_shape[sides, step.looks] = {}
            for look in step.looks:
                edges = self._looks[look].edges
                table.setdefault(tuple([edges[side] for side in sides]), []).append(look)
        return self._by_shape[sides, step.looks]

    def prefixes(
        self, length: int, watch: Watch, tally: Tally, after: Prefix = ()
    ) -> Iterator[Prefix]:
        """Every way to lay the first `length` cards that comes later than `after`."""
        left = [len(cards) for cards in self.tree.deck.piles]
        laid: list[int] = []
        path: list[tuple[int, int]] = []

        def extend(steps: list[Step], bound: Prefix) -> Iterator[Prefix]:
            for step in steps:
                for look in self._fitting(step, laid):
                    pile = self._looks[look].pile
                    if not left[pile] or (bound and (step.order, look) < bound[0]):
                        continue
                    on_bound = bool(bound) and (step.order, look) == bound[0]
                    tally.work += not on_bound
                    if tally.work % 1024 == 0:
                        watch.check()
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

        return extend(self.tree.roots, after)

    def solutions(self, watch: Watch, tally: Tally) -> Iterator[list[int]]:
        """The looks of each distinct solution, row by row."""
        tree = self.tree
        for path in self.prefixes(len(tree.puzzle.cells), watch, tally):
            board = [path[depth][1] for depth in tree.depths_by_cell[path[-1][0]]]
            pictures = tree.board_turns
            if tree.finds_turned_copies:
                turned = [[look[board[cell]] for cell in source] for source, look in tree.turnings]
                if min(turned) < turned[0]:
                    continue
                pictures //= turned.count(turned[0])
            tally.add(tree.tally(1, pictures))
            yield board

    def is_smaller_than(self, nodes: float) -> bool:
        """Guess from a sample at each depth whether the search lays fewer cards than this."""
        random = Random(0)
        sample: list[tuple[list[Step], list[int]]] = [(self.tree.roots, [])]
        level, seen = 1.0, 0.0
        copies = [len(cards) for cards in self.tree.deck.piles]
        piles = [look.pile for look in self._looks]
        while sample and seen < nodes:
            children = []
            for steps, laid in sample:
                left = copies.copy()
                for look in laid:
                    left[piles[look]] -= 1
                for step in steps:
                    fitting = self._fitting(step, laid)
                    children += [(step, laid, look) for look in fitting if left[piles[look]]]
            level *= len(children) / len(sample)
            seen += level
            chosen = children if len(children) <= _SAMPLE else random.choices(children, k=_SAMPLE)
            sample = [(step.children, [*laid, look]) for step, laid, look in chosen]
        return seen < nodes
