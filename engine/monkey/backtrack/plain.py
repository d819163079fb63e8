"""The search in plain Python: for small puzzles, and for cutting large ones into jobs."""

from collections.abc import Iterator, Sequence
from random import Random

from knobel.engine.monkey.backtrack.tree import Plan, Step
from knobel.engine.monkey.results import Tally
from knobel.engine.watch import Watch

# The first cards of a search: for each, the first order that takes its step, and its face.
# Prefixes come in ascending order.
Prefix = tuple[tuple[int, int], ...]
_Fitting = dict[tuple[int, ...], list[int]]

_SAMPLE = 24


class PlainSearch:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self._faces = plan.deck.faces
        self._needs = [[plan.deck.mates[label] for label in face.edges] for face in self._faces]
        self._by_step: list[_Fitting | None] = [None] * len(plan.steps)
        self._by_shape: dict[object, _Fitting] = {}

    def _fitting(self, step: Step, laid: Sequence[int]) -> Sequence[int]:
        """The faces that match the neighbours laid so far, whether or not a card is left."""
        table = self._by_step[step.index]
        if table is None:
            table = self._by_step[step.index] = self._table(step)
        needed = [self._needs[laid[depth]][side - 2] for side, depth in step.closes]
        return table.get(tuple(needed), ())

    def _table(self, step: Step) -> _Fitting:
        sides = tuple(side for side, _ in step.closes)
        if (sides, step.faces) not in self._by_shape:
            table = self._by_shape[sides, step.faces] = {}
            for face in step.faces:
                edges = self._faces[face].edges
                table.setdefault(tuple([edges[side] for side in sides]), []).append(face)
        return self._by_shape[sides, step.faces]

    def prefixes(
        self, length: int, watch: Watch, tally: Tally, after: Prefix = ()
    ) -> Iterator[Prefix]:
        """Every way to lay the first `length` cards that comes later than `after`."""
        left = [len(cards) for cards in self.plan.deck.kinds]
        laid: list[int] = []
        path: list[tuple[int, int]] = []

        def extend(steps: list[Step], bound: Prefix) -> Iterator[Prefix]:
            for step in steps:
                for face in self._fitting(step, laid):
                    kind = self._faces[face].kind
                    if not left[kind] or (bound and (step.order, face) < bound[0]):
                        continue
                    on_bound = bool(bound) and (step.order, face) == bound[0]
                    tally.work += not on_bound
                    if tally.work % 1024 == 0:
                        watch.check()
                    left[kind] -= 1
                    laid.append(face)
                    path.append((step.order, face))
                    if len(laid) < length:
                        yield from extend(step.children, bound[1:] if on_bound else ())
                    elif not on_bound:
                        yield tuple(path)
                    path.pop()
                    laid.pop()
                    left[kind] += 1

        return extend(self.plan.roots, after)

    def boards(self, watch: Watch, tally: Tally) -> Iterator[list[int]]:
        """The faces of each distinct solution, row by row."""
        plan = self.plan
        for path in self.prefixes(len(plan.puzzle.cells), watch, tally):
            board = [path[depth][1] for depth in plan.depths_by_cell[path[-1][0]]]
            pictures = plan.board_turns
            if plan.finds_turned_copies:
                turned = [[face[board[cell]] for cell in source] for source, face in plan.turnings]
                if min(turned) < turned[0]:
                    continue
                pictures //= turned.count(turned[0])
            tally.add(plan.tally(1, pictures))
            yield board

    def is_smaller_than(self, nodes: float) -> bool:
        """Guess from a sample at each depth whether the search lays fewer cards than this."""
        random = Random(0)
        sample: list[tuple[list[Step], list[int]]] = [(self.plan.roots, [])]
        level, seen = 1.0, 0.0
        copies = [len(cards) for cards in self.plan.deck.kinds]
        kinds = [face.kind for face in self._faces]
        while sample and seen < nodes:
            children = []
            for steps, laid in sample:
                left = copies.copy()
                for face in laid:
                    left[kinds[face]] -= 1
                for step in steps:
                    fitting = self._fitting(step, laid)
                    children += [(step, laid, face) for face in fitting if left[kinds[face]]]
            level *= len(children) / len(sample)
            seen += level
            chosen = children if len(children) <= _SAMPLE else random.choices(children, k=_SAMPLE)
            sample = [(step.children, [*laid, face]) for step, laid, face in chosen]
        return seen < nodes
