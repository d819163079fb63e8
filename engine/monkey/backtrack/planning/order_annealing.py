"""Finding a good order of the cells by simulated annealing on the formula of `cost_model`.

On a board with clues, the number of partial layouts first rises. Once the filled cells constrain
each other enough, it falls until only the true solution is left, and then it may rise again. Each
such rise and fall is a stage. The stages are planned one after another, each as cheap as possible.
Annealing the whole order at once would save up tightly constrained cells to offset later growth,
which works in the formula but not in the search.

Annealing rarely leaves the region of the board where it began. So it starts from many greedy
orders, each of which prefers the cells near a random point, and keeps the best third again and
again (successive halving). Cells are numbered as in `problem.cells`.
"""

import math
from typing import NamedTuple

import numpy as np

from knobel.engine.deadline import Deadline
from knobel.engine.jit import Array, compiled, inlined
from knobel.engine.monkey.backtrack.cost_model import MAX_LAYOUTS, CostModel
from knobel.engine.monkey.backtrack.orders import Order

_MOVES_PER_START = 4000
_GREEDY_ORDERS_PER_START = 8
_DISTANCE_PENALTIES = (0.1, 0.3, 1.0)  # How strongly a greedy order keeps near its point.
_TEMPERATURES = (0.3, 0.005)  # The first and last, for the logarithm of a stage's cost.
# The weight of all levels' logarithms in a stage's cost. Without it, the levels below the peak rise
# and fall wildly, and no sample of the estimator lives through that.
_SMOOTHING = 0.006
_MAX_SEGMENT = 8  # Cells that move together.
_NEGLIGIBLE_COST = 30  # Nodes. Such a stage keeps its greedy order.


class Factors(NamedTuple):
    """The terms of the cost model."""

    domain_size: Array  # [cell]
    neighbour: Array  # [cell, side]: the cell itself if no empty cell lies there
    match_chance: Array  # [cell, side]
    group: Array  # [cell]: the cells of a group compete for the same cards
    unused_share: Array  # [group, filled cells]
    filled: Array  # [group]: scratch space for counting the filled cells


class Permutation(NamedTuple):
    cell_at: Array  # [depth]
    depth_of: Array  # [cell]

    def copy(self) -> "Permutation":
        return Permutation(self.cell_at.copy(), self.depth_of.copy())


class OrderAnnealer:
    """Each call of `order` gives another result, but the sequence is the same in every run."""

    def __init__(self, model: CostModel) -> None:
        self._cells = model.problem.cells
        self._factors = _factors(model)
        board = model.problem.puzzle.board
        self._centres = np.array([board.centre(cell) for cell in self._cells])
        self._random = np.random.default_rng(0)
        self._cells_evaluated = 0

    def compile(self) -> None:
        """Call each compiled function once."""
        order = self._near_a_point(self._unordered(), 0)
        _stage_cost(self._factors, order, 0, np.inf)
        _anneal(self._factors, order, 0, 0, 0)

    def order(self, moves: int, deadline: Deadline) -> tuple[Order, int]:
        """An order, and how many cells were evaluated. `moves` is the effort for one stage."""
        cells = len(self._cells)
        order = self._unordered()
        self._cells_evaluated = start = 0
        while start < cells:
            self._cells_evaluated += _fill_greedily(self._factors, order, start, np.ones(cells))
            cost, end = _stage_cost(self._factors, order, start, np.inf)
            if cost > _NEGLIGIBLE_COST and not deadline.reason:
                order = self._best_stage(order, start, moves, deadline)
                _, end = _stage_cost(self._factors, order, start, np.inf)
            start = end
        return tuple(self._cells[cell] for cell in order.cell_at), self._cells_evaluated

    def _unordered(self) -> Permutation:
        return Permutation(np.arange(len(self._cells)), np.arange(len(self._cells)))

    def _best_stage(
        self, greedy: Permutation, start: int, moves: int, deadline: Deadline
    ) -> Permutation:
        """The order with the cheapest stage at `start` that annealing finds."""

        def cost(order: Permutation) -> float:
            return _stage_cost(self._factors, order, start, np.inf)[0]

        starts = max(1, moves // _MOVES_PER_START)
        near = [self._near_a_point(greedy, start) for _ in range(_GREEDY_ORDERS_PER_START * starts)]
        orders = sorted([greedy, *near], key=cost)[:starts]
        best = orders[0].copy()
        moves = int(min(moves, 10 * cost(best)))  # A cheap stage is not worth many.
        while orders and not deadline.reason:
            for order in orders:
                seed = int(self._random.integers(1 << 32))
                share = moves // len(orders)
                self._cells_evaluated += _anneal(self._factors, order, start, share, seed)
            orders.sort(key=cost)
            best = min(best, orders[0].copy(), key=cost)
            del orders[len(orders) // 3 :]
        return best

    def _near_a_point(self, order: Permutation, start: int) -> Permutation:
        """A copy whose stage at `start` is ordered greedily around a random empty cell."""
        point = self._centres[self._random.choice(order.cell_at[start:])]
        distances = np.linalg.norm(self._centres - point, axis=1)
        penalties = np.exp(self._random.choice(_DISTANCE_PENALTIES) * distances)
        order = order.copy()
        self._cells_evaluated += _fill_greedily(self._factors, order, start, penalties)
        return order


def _factors(model: CostModel) -> Factors:
    problem = model.problem
    numbers = {cell: number for number, cell in enumerate(problem.cells)}
    sides = problem.puzzle.board.edges
    neighbour = np.array([[number] * sides for number in numbers.values()])
    match_chance = np.ones(neighbour.shape)
    for cell, number in numbers.items():
        for seam in problem.seams[cell]:
            neighbour[number, seam.side] = numbers[seam.neighbour]
            match_chance[number, seam.side] = model.match_chance(cell, seam)
    unused_share = np.zeros((max(model.unused_share) + 1, len(numbers)))
    for group, shares in model.unused_share.items():
        unused_share[group, : len(shares)] = shares
    return Factors(
        domain_size=np.array([model.domain_size(cell) for cell in numbers], float),
        neighbour=neighbour,
        match_chance=match_chance,
        group=np.array([model.group[cell] for cell in numbers]),
        unused_share=unused_share,
        filled=np.zeros(len(unused_share), np.int64),
    )


@inlined
def _count_filled(factors: Factors, order: Permutation, depth: int) -> None:
    """Count the cells of each group among the first `depth`, into `factors.filled`."""
    for group in range(len(factors.filled)):
        factors.filled[group] = 0
    for earlier in range(depth):
        factors.filled[factors.group[order.cell_at[earlier]]] += 1


@inlined
def _growth_factor(factors: Factors, order: Permutation, cell: int, depth: int) -> float:
    """The formula of `cost_model`, for filling `cell` after the first `depth` cells."""
    group = factors.group[cell]
    factor: float = factors.domain_size[cell] * factors.unused_share[group, factors.filled[group]]
    for side in range(factors.neighbour.shape[1]):
        is_filled = order.depth_of[factors.neighbour[cell, side]] < depth
        factor *= factors.match_chance[cell, side] if is_filled else 1.0
    return factor


@inlined
def _swap(order: Permutation, first: int, second: int) -> None:
    cell_at, depth_of = order
    cell_at[first], cell_at[second] = cell_at[second], cell_at[first]
    depth_of[cell_at[first]] = first
    depth_of[cell_at[second]] = second


@inlined
def _reverse(order: Permutation, start: int, end: int) -> None:
    for offset in range((end - start) // 2):
        _swap(order, start + offset, end - 1 - offset)


@inlined
def _exchange_runs(order: Permutation, start: int, middle: int, end: int) -> None:
    """Exchange the cells at the depths from `start` to `middle` with those from there to `end`."""
    _reverse(order, start, middle)
    _reverse(order, middle, end)
    _reverse(order, start, end)


@compiled
def _stage_cost(
    factors: Factors, order: Permutation, start: int, cost_limit: float
) -> tuple[float, int]:
    """The cost of the stage that begins at `start`, and its end. Gives up past `cost_limit`."""
    _count_filled(factors, order, start)
    layouts = 1.0
    nodes = 0.0
    product, logarithms = 1.0, 0.0
    end = start
    while end < len(order.cell_at):
        cell = order.cell_at[end]
        layouts = min(layouts * _growth_factor(factors, order, cell, end), MAX_LAYOUTS)
        factors.filled[factors.group[cell]] += 1
        nodes += layouts
        end += 1
        if layouts <= 1 or nodes > cost_limit:
            break
        product *= layouts
        if product > 1e50:  # A logarithm is slow, so take one for many levels together.
            logarithms += math.log(product)
            product = 1.0
    logarithms += math.log(product)
    return nodes * math.exp(min(_SMOOTHING * logarithms, 100)), end


@compiled
def _fill_greedily(factors: Factors, order: Permutation, start: int, penalties: Array) -> int:
    """Order one stage by the least growth factor times penalty. Returns the cells evaluated."""
    cells = len(order.cell_at)
    _count_filled(factors, order, start)
    layouts = 1.0
    evaluated = 0
    for depth in range(start, cells):
        best, best_score = depth, np.inf
        for later in range(depth, cells):
            cell = order.cell_at[later]
            score = _growth_factor(factors, order, cell, depth) * penalties[cell]
            if score < best_score:
                best, best_score = later, score
        evaluated += cells - depth
        _swap(order, depth, best)
        cell = order.cell_at[depth]
        layouts = min(layouts * _growth_factor(factors, order, cell, depth), MAX_LAYOUTS)
        factors.filled[factors.group[cell]] += 1
        if layouts <= 1:
            break
    return evaluated


@inlined
def _random_below(limit: float) -> int:
    return int(np.random.random() * limit)


@inlined
def _random_move(factors: Factors, order: Permutation, start: int, end: int) -> tuple[int, int]:
    """The depth of a cell to move, and the depth of the cell that it is to follow."""
    cells = len(order.cell_at)
    in_stage = start + _random_below(end - start)
    kind = np.random.random()
    if kind < 0.2:  # Any cell moves into the stage.
        return start + _random_below(cells - start), in_stage
    if kind < 0.4:  # A cell moves within the stage, or a little beyond it.
        return in_stage, start + _random_below(min(cells, end + 10) - start)
    side = _random_below(factors.neighbour.shape[1])
    neighbour = order.depth_of[factors.neighbour[order.cell_at[in_stage], side]]
    if kind < 0.7:  # A cell moves right behind its neighbour.
        return neighbour, in_stage
    return neighbour, in_stage + _random_below(np.random.random() * (end - in_stage))


@compiled
def _anneal(factors: Factors, order: Permutation, start: int, moves: int, seed: int) -> int:
    """Improve the stage at `start` by moving runs of cells. Returns the cells evaluated."""
    np.random.seed(seed)
    temperature, last_temperature = _TEMPERATURES
    cooling = (last_temperature / temperature) ** (1 / max(moves, 1))
    cost, end = _stage_cost(factors, order, start, np.inf)
    evaluated = 0
    for _ in range(moves):
        temperature *= cooling
        source, target = _random_move(factors, order, start, end)
        length = 1 + int(np.random.random() ** 3 * _MAX_SEGMENT)  # Mostly short.
        source_end = min(source + length, len(order.cell_at))
        if source > target:
            first, middle, last = min(target + 1, source - 1), source, source_end
        elif start <= source and source_end <= target:
            first, middle, last = source, source_end, target + 1
        else:
            continue
        _exchange_runs(order, first, middle, last)
        # The Metropolis rule. Drawing its threshold first lets `_stage_cost` give up early.
        acceptable = cost * np.random.random() ** -temperature
        new_cost, new_end = _stage_cost(factors, order, start, acceptable)
        evaluated += new_end - start + last - first
        if new_cost <= acceptable:
            cost, end = new_cost, new_end
        else:
            _exchange_runs(order, first, first + last - middle, last)  # Undo the move.
    return evaluated
