"""Choosing the strategy for a large search, by estimating the tree sizes of several.

Every candidate is measured with a small sample, the best few with a larger one, and the winner with
the largest. On a board with clues or a frame, simulated annealing supplies further candidates.

The cost of planning is counted in nodes, the kernel's time to place one card, and never read from a
clock. So the same puzzle always gets the same strategy, unless the time limit ends the planning.
"""

import math
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import NamedTuple

from knobel.engine.deadline import Deadline
from knobel.engine.monkey.backtrack.compiled.kernel_search import KernelSearch
from knobel.engine.monkey.backtrack.compiled.program import KernelProgram
from knobel.engine.monkey.backtrack.cost_model import CostModel
from knobel.engine.monkey.backtrack.planning.estimator import TreeSize, TreeSizeEstimator
from knobel.engine.monkey.backtrack.planning.order_annealing import OrderAnnealer
from knobel.engine.monkey.backtrack.step_tree import StepTree
from knobel.engine.monkey.backtrack.strategy import Strategy, compiled_depth
from knobel.engine.monkey.results import Tally
from knobel.models.errors import StopReason, UndecidedError


class _Effort(NamedTuple):
    share: float  # The budget for planning, as a share of the best estimate so far.
    share_for_listed: float  # The share of that budget for the candidates from `strategy.py`.
    sample_sizes: tuple[int, int, int]  # For all candidates, the finalists and the winner.


# With clues or a frame, orders differ by powers of ten, so more planning pays.
_REGULAR_EFFORT = _Effort(0.06, 0.6, (128, 1024, 8192))
_IRREGULAR_EFFORT = _Effort(0.3, 0.1, (1024, 8192, 32768))
_SHARE_BEFORE_FINALISTS = 0.6
_FINALISTS = 6

_MAX_BUDGET = 1e8
_QUICK_BUDGET = 2e7
_MIN_NODES_WITH_PROGRESS = 3e7  # A shorter search ends before a time is shown.
# A search that is long, but can be finished, deserves more.
_LONG_SEARCH_SHARE = 0.05
_MAX_LONG_BUDGET = 5e8
_HOPELESS_NODES = 1e15

# What the parts of planning cost, in nodes.
_NODES_PER_ESTIMATE = 20_000
_NODES_PER_STEP = 1000
_NODES_PER_SAMPLED_NODE = 8
_NODES_PER_ANNEALING_MOVE = 500  # A guess, until a run has shown it.
_FIRST_ANNEALING_MOVES = 4000
_MAX_ANNEALING_MOVES = 128_000

_loaded: set[object] = set()  # The compiled functions that are ready to run.


class Plan(NamedTuple):
    program: KernelProgram
    size: TreeSize


def choose_plan(
    first: StepTree,
    alternatives: Iterator[Strategy] | None,
    deadline: Deadline,
    *,
    quick: bool = False,
) -> Plan:
    """The best strategy that the budget allows to find, ready to run."""
    strategy, size = choose_strategy(first, alternatives, deadline, quick=quick)
    tree = first if strategy == first.strategy else StepTree(first.problem, strategy)
    program = KernelProgram(tree)
    # The kernel is compiled once for each size of state.
    _load(program.words, lambda: KernelSearch(program, []).advance(Tally()), deadline)
    return Plan(program, size)


def choose_strategy(
    first: StepTree,
    alternatives: Iterator[Strategy] | None,
    deadline: Deadline,
    *,
    quick: bool = False,
) -> tuple[Strategy, TreeSize]:
    """Without `alternatives`, the first strategy must stay, and is only measured.

    `quick` is for a search whose first solution is wanted soon, however long the rest takes.
    """
    planner = _Planner(first, deadline, _QUICK_BUDGET if quick else math.inf)
    if alternatives is None:
        return planner.winner()
    if not first.problem.is_irregular:
        planner.try_listed(alternatives)
        return planner.winner()
    # The budget follows the best estimate, so first get a good order, and its real size.
    planner.try_annealing(max_runs=1)
    planner.measure_leader_until_known()
    planner.try_listed(alternatives)
    planner.try_annealing()
    winner = planner.winner()
    # If the winner has proved larger than it looked, the budget has grown with it.
    return planner.winner() if planner.try_annealing() else winner


def _load(key: object, first_call: Callable[[], object], deadline: Deadline) -> None:
    """Have numba compile or load a function while the clock is paused."""
    if key not in _loaded:
        deadline.load(first_call)
        _loaded.add(key)


class _Planner:
    """Holds the estimates so far and their cost. The leader is the strategy that looks best."""

    def __init__(self, first: StepTree, deadline: Deadline, max_budget: float) -> None:
        self._first = first
        self._max_budget = max_budget
        self._problem = first.problem
        self._deadline = deadline
        self._effort = _IRREGULAR_EFFORT if first.problem.is_irregular else _REGULAR_EFFORT
        self._model = CostModel(first.problem)
        self._estimator = TreeSizeEstimator(self._model)
        self._annealing_moves = _FIRST_ANNEALING_MOVES
        self._nodes_per_move: float = _NODES_PER_ANNEALING_MOVE
        self._sizes: dict[Strategy, TreeSize] = {}
        self._sample_sizes: dict[Strategy, int] = {}
        self._steps: dict[Strategy, int] = {}
        self._spent = 0.0
        _load("estimator", self._compile_estimator, deadline)
        self._measure(first.strategy, self._effort.sample_sizes[0])

    def try_listed(self, strategies: Iterator[Strategy]) -> None:
        """Measure these strategies in turn, while their share of the budget lasts."""
        sample_size = self._effort.sample_sizes[0]
        cost = self._cost(self._first.strategy, sample_size)
        share = self._effort.share_for_listed
        spent_before = self._spent
        # Subtracting `spent_before` charges this share only for what is spent here.
        while self._can_spend(cost - spent_before, share) and (strategy := next(strategies, None)):
            self._measure(strategy, sample_size)

    def try_annealing(self, max_runs: int = 100) -> int:
        """Each run is twice as long as the one before, up to a limit. Returns how many ran."""
        for run in range(max_runs):
            moves = self._annealing_moves
            if not self._can_spend(moves * self._nodes_per_move, _SHARE_BEFORE_FINALISTS):
                return run
            _load("annealer", lambda: OrderAnnealer(self._model).compile(), self._deadline)
            order, cells_evaluated = self._annealer.order(moves, self._deadline)
            self._spent += cells_evaluated
            self._nodes_per_move = cells_evaluated / moves
            self._annealing_moves = min(2 * moves, _MAX_ANNEALING_MOVES)
            strategy = Strategy((order,), self._first.strategy.symmetry_card)
            self._measure(strategy, self._effort.sample_sizes[0])
        return max_runs

    def measure_leader_until_known(self) -> None:
        """Use ever larger samples, until one lives long enough to tell the size of the tree."""
        leader = min(self._sizes, key=self._rank)
        for sample_size in self._effort.sample_sizes[1:]:
            if self._sizes[leader].known_nodes is None:
                self._measure_again(leader, sample_size, _SHARE_BEFORE_FINALISTS)

    def winner(self) -> tuple[Strategy, TreeSize]:
        """The lowest of many rough estimates is likely to be too low, so measure the best again."""
        _, medium, large = self._effort.sample_sizes
        finalists = sorted(self._sizes, key=self._rank)[:_FINALISTS]
        for strategy in finalists:
            self._measure_again(strategy, medium, share=0.8)
        best = min(finalists, key=self._rank)
        while self._sample_sizes[best] < large and self._measure_again(best, large, share=1):
            best = min(finalists, key=self._rank)
        # With clues, a small sample is too often far off to be shown to the user.
        is_rough = self._problem.is_irregular and self._sample_sizes[best] < large
        is_shown = self._sizes[best].nodes > _MIN_NODES_WITH_PROGRESS
        if is_rough and is_shown and not self._deadline.reason:
            self._measure(best, large)
        return best, self._sizes[best]

    def _compile_estimator(self) -> None:
        TreeSizeEstimator(self._model).estimate(self._first, 1, Deadline())

    @cached_property
    def _annealer(self) -> OrderAnnealer:
        return OrderAnnealer(self._model)

    def _rank(self, strategy: Strategy) -> float:
        """The geometric mean of the best guess and the worst case. Lower is better.

        The guess alone would favour a strategy whose sample died out before the tree grew again.
        """
        size = self._sizes[strategy]
        return math.sqrt(size.nodes) * math.sqrt(size.at_most)

    def _measure_again(self, strategy: Strategy, sample_size: int, share: float) -> bool:
        """Returns whether the strategy now has an estimate from so large a sample."""
        if self._sample_sizes[strategy] >= sample_size:
            return True
        if not self._can_spend(self._cost(strategy, sample_size), share):
            return False
        self._measure(strategy, sample_size)
        return self._sample_sizes[strategy] >= sample_size

    def _measure(self, strategy: Strategy, sample_size: int) -> None:
        """Store a new estimate, unless the time limit cuts it short."""
        height = compiled_depth(self._problem, strategy)
        is_built = strategy == self._first.strategy and height == self._first.height
        tree = self._first if is_built else StepTree(self._problem, strategy, height)
        # A tree that branches into several orders needs a sample for each.
        members = sample_size * len(tree.steps) // height
        # The first estimate must finish, because a checkpoint needs a strategy.
        deadline = self._deadline if self._sizes else self._deadline.without_time_limits()
        try:
            size = self._estimator.estimate(tree, members, deadline)
        except UndecidedError as error:
            if error.reason is StopReason.TIME:
                return
            raise
        self._sizes[strategy] = size
        self._sample_sizes[strategy] = sample_size
        self._steps[strategy] = len(tree.steps)
        self._spent += self._cost(strategy, sample_size)

    def _can_spend(self, nodes: float, share: float) -> bool:
        """Whether all planning, with `nodes` more, stays within this share of the budget."""
        if self._deadline.reason is StopReason.TIME:  # A checkpoint needs a strategy even then.
            return False
        return self._spent + nodes <= share * min(self._budget(), self._max_budget)

    def _budget(self) -> float:
        """What all planning may cost. It shrinks as better strategies are found."""
        leader = min(self._sizes, key=self._rank)
        nodes = self._rank(leader)
        budget = min(self._effort.share * nodes, _MAX_BUDGET)
        if not self._problem.is_irregular:
            return budget
        size = self._sizes[leader]
        if size.known_nodes is None:  # It may be far larger than it looks.
            budget = min(size.at_most, _MAX_BUDGET)
        if nodes < _HOPELESS_NODES:
            budget = max(budget, min(_LONG_SEARCH_SHARE * nodes, _MAX_LONG_BUDGET))
        return budget

    def _cost(self, strategy: Strategy, sample_size: int) -> float:
        """What a measurement with this sample costs, in nodes. It needs an earlier estimate."""
        steps = self._steps[strategy]
        levels = self._sizes[strategy].levels
        sampled = sum(min(nodes, sample_size * steps / len(levels)) for nodes in levels)
        return _NODES_PER_ESTIMATE + _NODES_PER_STEP * steps + _NODES_PER_SAMPLED_NODE * sampled
