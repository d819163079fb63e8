"""Choosing a strategy for a large search, by estimating the size of several."""

from collections.abc import Iterable
from typing import NamedTuple

from knobel.engine.monkey.backtrack.compiled.program import Program
from knobel.engine.monkey.backtrack.compiled.walk import Walk
from knobel.engine.monkey.backtrack.strategy import Strategy
from knobel.engine.monkey.backtrack.tree import Tree
from knobel.engine.monkey.results import Tally
from knobel.engine.watch import Watch
from knobel.models.errors import StopReason, UndecidedError

# Planning is paid for in nodes, the kernel's time to lay one card. So it never looks at a clock,
# and the same puzzle always gets the same strategy, unless the time limit ends the planning.
_SHARE = 0.06  # Of the best estimate so far.
_MOST = 1e8
_PACKING_COST = 200_000  # And 4 for each word of the tables.
_SAMPLING_COST = 5  # For each step, sampled state and word.
_SAMPLES = (128, 512, 2048, 8192)

_compiled_widths: set[int] = set()


class Plan(NamedTuple):
    program: Program
    levels: list[float]  # The estimated number of states at each depth.

    @property
    def nodes(self) -> float:
        return sum(self.levels)


def plan(first: Tree, others: Iterable[Strategy], watch: Watch) -> Plan:
    """Try strategies while that costs little beside the search, then look closer at the best."""
    program = Program(first)
    if not _compiled_widths:
        watch.load(lambda: program.estimate(1))
    best = Plan(program, program.estimate(_SAMPLES[0]))
    estimates = {first.strategy: best.nodes}
    spent = 0.0

    def affordable(sample: int, count: int, share: float) -> bool:
        nonlocal spent
        if watch.reason is StopReason.TIME:  # A checkpoint still needs a strategy to go on with.
            return False
        cost = _PACKING_COST + 4 * program.tables.delta.size
        cost = count * (cost + _SAMPLING_COST * sample * program.tables.forbidden.size)
        allowed = spent + cost <= share * min(_SHARE * best.nodes, _MOST)
        spent += cost * allowed
        return allowed

    def measure(strategy: Strategy, sample: int) -> Plan:
        if watch.reason is StopReason.INTERRUPTED:
            raise UndecidedError(StopReason.INTERRUPTED)
        tried = Program(Tree(first.tray, strategy))
        one = Plan(tried, tried.estimate(sample, seed=int(spent)))
        estimates[strategy] = one.nodes
        return one

    for strategy in others:
        if not affordable(_SAMPLES[0], 1, share=0.6):
            break
        best = min(best, measure(strategy, _SAMPLES[0]), key=lambda one: one.nodes)

    # The lowest of many rough estimates is likely to be too low.
    for sample, places in zip(_SAMPLES[1:], (6, 3, 1), strict=True):
        finalists = sorted(estimates, key=estimates.__getitem__)[:places]
        if affordable(sample, len(finalists), share=1):
            estimates.clear()
            best = min((measure(it, sample) for it in finalists), key=lambda one: one.nodes)

    if len(best.program.start) not in _compiled_widths:
        watch.load(lambda: Walk(best.program, []).count(Tally()))
        _compiled_widths.add(len(best.program.start))
    return best
