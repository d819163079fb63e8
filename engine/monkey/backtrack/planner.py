"""Choosing a strategy for a large search, by estimating the size of several."""

from collections.abc import Iterable
from typing import NamedTuple

from knobel.engine.monkey.backtrack.packing import Packed
from knobel.engine.monkey.backtrack.plan import Plan
from knobel.engine.monkey.backtrack.strategy import Strategy
from knobel.engine.monkey.backtrack.walk import Walk
from knobel.engine.monkey.results import Tally
from knobel.engine.watch import Watch

# Planning is paid for in nodes, the kernel's time to lay one card. So it never looks at a clock,
# and the same puzzle always gets the same strategy.
_SHARE = 0.05  # Of the best estimate so far.
_MOST = 4e8
_PACKING_COST = 50  # For each step and card.
_SAMPLING_COST = 10  # For each step and sampled state.
_FIRST_SAMPLE = 128

_compiled_widths: set[int] = set()


class Choice(NamedTuple):
    packed: Packed
    levels: list[float]  # The estimated number of states at each depth.

    @property
    def nodes(self) -> float:
        return sum(self.levels)


def choose(first: Plan, others: Iterable[Strategy], watch: Watch) -> Choice:
    """Try strategies while planning costs little beside the search, then look closer at the best."""
    spent = 0.0

    def measure(packed: Packed, sample: int) -> Choice:
        nonlocal spent
        watch.check()
        spent += _SAMPLING_COST * sample * len(packed.plan.steps)
        return Choice(packed, packed.estimate(sample, seed=int(spent)).tolist())

    def affordable(share: float) -> bool:
        return spent < share * min(_SHARE * best[0].nodes, _MOST)

    packed = Packed(first)
    _compile_estimate(packed, watch)
    best = [measure(packed, _FIRST_SAMPLE)]
    cost = _PACKING_COST * len(first.steps) * len(first.puzzle.cards)
    for strategy in others:
        spent += cost
        if not affordable(0.6):
            break
        best.append(measure(Packed(Plan(first.deck, strategy)), _FIRST_SAMPLE))
        best = sorted(best, key=lambda choice: choice.nodes)[:8]

    # The lowest of many rough estimates is likely to be too low.
    sample = _FIRST_SAMPLE
    while sample < 8192 and affordable(1):
        sample *= 4
        again = [measure(choice.packed, sample) for choice in best[: (len(best) + 1) // 2]]
        best = sorted(again, key=lambda choice: choice.nodes)
    compile_search(best[0].packed, watch)
    return best[0]


def _compile_estimate(packed: Packed, watch: Watch) -> None:
    if not _compiled_widths:
        watch.load(lambda: packed.estimate(1))


def compile_search(packed: Packed, watch: Watch) -> None:
    if len(packed.start) not in _compiled_widths:
        watch.load(lambda: Walk(packed, listing=False).advance(packed, Tally()))
        _compiled_widths.add(len(packed.start))
