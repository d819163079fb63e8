"""Choosing a strategy for a large search, by estimating the size of several."""

from collections.abc import Iterator
from typing import NamedTuple

from knobel.engine.deadline import Deadline
from knobel.engine.monkey.backtrack.compiled.kernel_search import Walk
from knobel.engine.monkey.backtrack.compiled.program import Program
from knobel.engine.monkey.backtrack.step_tree import Tree
from knobel.engine.monkey.backtrack.strategy import Strategy
from knobel.engine.monkey.results import Tally
from knobel.models.errors import StopReason, UndecidedError

# Planning is paid for in nodes, the kernel's time to lay one card. So it never looks at a clock,
# and the same puzzle always gets the same strategy, unless the time limit ends the planning.
_SHARE = 0.06  # Of the best estimate so far.
_MOST = 1e8
_BUILDING_COST = 200_000  # Of a program; and 4 for each word of its tables.
_SAMPLING_COST = 5  # For each step, sampled state and word.
_ROUGH, _CLOSE, _FOR_PROGRESS = 128, 1024, 8192  # Sizes of samples.
_FINALISTS = 6

_compiled_widths: set[int] = set()


class Plan(NamedTuple):
    program: Program
    levels: list[float]  # The estimated number of states at each depth.

    @property
    def nodes(self) -> float:
        return sum(self.levels)


def plan(first: Tree, others: Iterator[Strategy], deadline: Deadline) -> Plan:
    """Try strategies while that costs little beside the search, then look closer at the best."""
    program = Program(first)
    if not _compiled_widths:
        deadline.load(lambda: program.estimate(1))
    best = Plan(program, program.estimate(_ROUGH))
    estimates = {first.strategy: best.nodes}
    spent = 0

    def can_spend(nodes: int, share: float) -> bool:
        if deadline.reason is StopReason.TIME:  # A checkpoint still needs a strategy to go on with.
            return False
        return spent + nodes <= share * min(_SHARE * best.nodes, _MOST)

    def measure(strategy: Strategy, sample: int) -> Plan:
        if deadline.reason is StopReason.INTERRUPTED:
            raise UndecidedError(StopReason.INTERRUPTED)
        tried = Program(Tree(first.tray, strategy))
        return Plan(tried, tried.estimate(sample, seed=spent))

    while can_spend(_cost(program, _ROUGH), share=0.6) and (strategy := next(others, None)):
        spent += _cost(program, _ROUGH)
        measured = measure(strategy, _ROUGH)
        estimates[strategy] = measured.nodes
        best = min(best, measured, key=lambda one: one.nodes)

    # The lowest of many rough estimates is likely to be too low.
    finalists = sorted(estimates, key=estimates.__getitem__)[:_FINALISTS]
    if can_spend(len(finalists) * _cost(program, _CLOSE), share=1):
        best = min((measure(one, _CLOSE) for one in finalists), key=lambda one: one.nodes)
    if can_spend(_cost(program, _FOR_PROGRESS), share=1):
        best = Plan(best.program, best.program.estimate(_FOR_PROGRESS))

    if len(best.program.start) not in _compiled_widths:
        deadline.load(lambda: Walk(best.program, []).count(Tally()))
        _compiled_widths.add(len(best.program.start))
    return best


def _cost(program: Program, sample: int) -> int:
    """Of building a program like this one, and estimating its search."""
    tables = program.tables
    return _BUILDING_COST + 4 * tables.delta.size + _SAMPLING_COST * sample * tables.forbidden.size
