"""Choosing the strategy for a large search, by estimating the tree sizes of several.

The cost of planning is counted in nodes, the kernel's time to place one card, and never read from a
clock. So the same puzzle always gets the same strategy, unless the time limit ends the planning.
"""

from collections.abc import Iterator
from typing import NamedTuple

from knobel.engine.deadline import Deadline
from knobel.engine.monkey.backtrack.compiled.kernel_search import KernelSearch
from knobel.engine.monkey.backtrack.compiled.program import KernelProgram
from knobel.engine.monkey.backtrack.step_tree import StepTree
from knobel.engine.monkey.backtrack.strategy import Strategy
from knobel.engine.monkey.results import Tally
from knobel.models.errors import StopReason, UndecidedError

_PLANNING_SHARE = 0.06  # Of the best estimate so far.
_MAX_PLANNING_NODES = 1e8
_NODES_PER_PROGRAM = 200_000
_NODES_PER_TABLE_WORD = 4
_NODES_PER_SAMPLED_WORD = 5
_SMALL_SAMPLE, _MEDIUM_SAMPLE, _LARGE_SAMPLE = 128, 1024, 8192
_FINALISTS = 6

_loaded_state_sizes: set[int] = set()  # The kernel is compiled once for each size of state.


class Plan(NamedTuple):
    program: KernelProgram
    levels: list[float]  # The estimated number of states at each depth.

    @property
    def nodes(self) -> float:
        return sum(self.levels)


def choose_plan(first: StepTree, alternatives: Iterator[Strategy], deadline: Deadline) -> Plan:
    """Try strategies while that costs little beside the search, then look closer at the best."""
    program = KernelProgram(first)
    if not _loaded_state_sizes:
        deadline.load(lambda: program.estimate(1))
    best = Plan(program, program.estimate(_SMALL_SAMPLE))
    estimates = {first.strategy: best.nodes}
    spent = 0

    def can_spend(nodes: int, share: float) -> bool:
        if deadline.reason is StopReason.TIME:  # A checkpoint still needs a strategy to go on with.
            return False
        return spent + nodes <= share * min(_PLANNING_SHARE * best.nodes, _MAX_PLANNING_NODES)

    def measure(strategy: Strategy, sample_size: int) -> Plan:
        if deadline.reason is StopReason.INTERRUPTED:
            raise UndecidedError(StopReason.INTERRUPTED)
        candidate = KernelProgram(StepTree(first.problem, strategy))
        return Plan(candidate, candidate.estimate(sample_size, seed=spent))

    cost = _cost(program, _SMALL_SAMPLE)
    while can_spend(cost, share=0.6) and (strategy := next(alternatives, None)):
        spent += cost
        measured = measure(strategy, _SMALL_SAMPLE)
        estimates[strategy] = measured.nodes
        best = min(best, measured, key=lambda plan: plan.nodes)

    # The lowest of many rough estimates is likely to be too low.
    finalists = sorted(estimates, key=estimates.__getitem__)[:_FINALISTS]
    if can_spend(len(finalists) * _cost(program, _MEDIUM_SAMPLE), share=1):
        plans = (measure(strategy, _MEDIUM_SAMPLE) for strategy in finalists)
        best = min(plans, key=lambda plan: plan.nodes)
    if can_spend(_cost(program, _LARGE_SAMPLE), share=1):
        best = Plan(best.program, best.program.estimate(_LARGE_SAMPLE))

    if best.program.words not in _loaded_state_sizes:
        deadline.load(lambda: KernelSearch(best.program, []).advance(Tally()))
        _loaded_state_sizes.add(best.program.words)
    return best


def _cost(program: KernelProgram, sample_size: int) -> int:
    """The cost of building a program like this one, and of estimating its search."""
    building = _NODES_PER_PROGRAM + _NODES_PER_TABLE_WORD * program.tables.delta.size
    sampling = _NODES_PER_SAMPLED_WORD * sample_size * program.tables.forbidden.size
    return building + sampling
