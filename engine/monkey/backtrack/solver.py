"""Entry points of the backtracking solver: count the solutions, list them, or predict the time.

Each runs a small search in Python (`depth_first_search`), and a large one in the compiled kernel.
The kernel's modules are imported only when needed, because loading numba takes about a second.
The imports run in `deadline.untimed()`, so that they do not count against the time limit.

A node is one card placed. A `Tally` holds the running counts of solutions and of nodes (`work`).
Where labels cannot express which texts fit (see `labels_are_exact`), `text_search` is used instead.
"""

import math
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from knobel.engine.deadline import Deadline
from knobel.engine.monkey.backtrack import text_search
from knobel.engine.monkey.backtrack.depth_first_search import DepthFirstSearch, NodeLimitError
from knobel.engine.monkey.backtrack.early_solutions import EarlySolutions, Solution
from knobel.engine.monkey.backtrack.jobs.timing import DEFAULT_TIMING, Timing
from knobel.engine.monkey.backtrack.orders import Order
from knobel.engine.monkey.backtrack.problem import SearchProblem
from knobel.engine.monkey.backtrack.quick_guesses import guess_nodes, has_very_many_solutions
from knobel.engine.monkey.backtrack.step_tree import StepTree
from knobel.engine.monkey.backtrack.strategy import Strategy, candidate_strategies
from knobel.engine.monkey.progress import Reporter
from knobel.engine.monkey.results import OnProgress, Tally
from knobel.models.files import PathLike
from knobel.models.monkey.layout import Layout
from knobel.models.monkey.puzzle import Puzzle
from knobel.models.monkey.text_labels import labels_are_exact

if TYPE_CHECKING:
    from knobel.engine.monkey.backtrack.planning.planner import Plan

# Python places this many cards in a fraction of the time that numba takes to load.
PYTHON_NODE_LIMIT = 100_000
# If a search that looked small exceeds the limit by this factor, it starts again in the kernel.
_PYTHON_OVERRUN = 4
# On a large puzzle with many solutions, Python first searches for this share of the limit.
_FIRST_SOLUTION_SHARE = 0.1
_GUESS_MARGIN = 1000  # How many times too high a quick guess may be.
_NODES_PER_SECOND = 6e7  # Of the kernel on one core, on the cautious side.
_BRIEF_SEARCH_NODES = 5e6  # Up to this size, planning takes most of the time anyway.
_CELLS_AT_HALF_SPEED = 200  # A larger board has larger states and tables.


def count_solutions(
    puzzle: Puzzle,
    deadline: Deadline,
    tally: Tally,
    on_progress: OnProgress | None = None,
    *,
    workers: int = 1,
    checkpoint: PathLike | None = None,
    cluster: str | None = None,
    python_node_limit: float = PYTHON_NODE_LIMIT,
    timing: Timing = DEFAULT_TIMING,
) -> None:
    """Count the solutions into `tally`, without building any layout."""
    needs_jobs = checkpoint is not None or cluster is not None
    if not labels_are_exact(puzzle):
        text_search.count_solutions(puzzle, deadline, tally, in_jobs=needs_jobs)
        return
    problem = SearchProblem(puzzle)
    tree, alternatives = _first_tree(problem)
    if _finish_in_python(tree, deadline, tally, 0 if needs_jobs else python_node_limit):
        return

    with deadline.untimed():
        from knobel.engine.monkey.backtrack.jobs.checkpoint import CheckpointFile
        from knobel.engine.monkey.backtrack.jobs.pools import open_pool
        from knobel.engine.monkey.backtrack.jobs.scheduler import JobScheduler

    file = CheckpointFile(checkpoint, problem)
    resumed = file.load()
    if resumed:
        tally.add(resumed.tally)
        if resumed.complete:
            return
        tree = StepTree(problem, resumed.strategy)
    with open_pool(workers, cluster, deadline, timing) as pool:
        plan = _plan(tree, None if resumed else alternatives, deadline)
        JobScheduler(plan, pool, file, resumed, timing).run(deadline, tally, on_progress)


def find_solutions(
    puzzle: Puzzle,
    deadline: Deadline,
    tally: Tally,
    on_progress: OnProgress | None = None,
    *,
    fixed: Layout | None = None,
    python_node_limit: float = PYTHON_NODE_LIMIT,
) -> Iterator[Layout]:
    """Yield each distinct solution; with `fixed` cards, each different way to finish them."""
    if not labels_are_exact(puzzle):
        yield from text_search.find_solutions(puzzle, deadline, tally, fixed)
        return
    problem = SearchProblem(puzzle, fixed)
    for orientations in _solutions(problem, deadline, tally, on_progress, python_node_limit):
        yield problem.layout(orientations)
        deadline.check()


def count_nodes(
    puzzle: Puzzle, order: Order, deadline: Deadline, *, max_nodes: float, python_node_limit: float
) -> int | None:
    """How many cards a search in this order places, if it prunes on nothing but a mismatch.

    None if that is estimated at more than `max_nodes`. Clues are not placed, and so not counted.
    """
    problem = SearchProblem(puzzle, pruning=False)
    tree = StepTree(problem, Strategy((problem.only_empty(order),)))
    tally = Tally()
    if _finish_in_python(tree, deadline, tally, python_node_limit):
        return tally.work
    if guess_nodes(tree) > _GUESS_MARGIN * max_nodes:
        return None
    plan = _plan(tree, None, deadline)
    if plan.size.nodes > max_nodes:
        return None
    from knobel.engine.monkey.backtrack.compiled.kernel_search import KernelSearch

    tally = Tally()
    kernel_search = KernelSearch.of_whole_tree(plan.program, tally)
    while not kernel_search.done:
        deadline.check()
        if tally.work > 10 * max_nodes:  # The estimate was far too low.
            return None
        kernel_search.advance(tally)
    return tally.work


def estimate_seconds(puzzle: Puzzle, deadline: Deadline) -> float:
    """About how long a whole count takes on one core, or infinity if there is no telling."""
    start = deadline.seconds
    tree, alternatives = _first_tree(SearchProblem(puzzle))
    # Running a small search is the quickest way to be sure of it. It needs no time limit.
    if _finish_in_python(tree, Deadline(), Tally(), PYTHON_NODE_LIMIT):
        return deadline.seconds - start
    with deadline.untimed():
        from knobel.engine.monkey.backtrack.planning.planner import choose_strategy

    _, size = choose_strategy(tree, alternatives, deadline)
    # `known_nodes` is None if too little of the search tree could be measured.
    if size.known_nodes is None and size.at_most > _BRIEF_SEARCH_NODES:
        return math.inf
    slowdown = 1 + len(puzzle.cells) / _CELLS_AT_HALF_SPEED
    planning_seconds = deadline.seconds - start
    return planning_seconds + slowdown * size.nodes / _NODES_PER_SECOND


def expects_very_many_solutions(puzzle: Puzzle) -> bool:
    """A guess from the frequencies of the labels, without any search."""
    problem = SearchProblem(puzzle)
    if problem.is_contradictory or not problem.cells:
        return False
    tree, _ = _first_tree(problem)
    return has_very_many_solutions(tree)


def _first_tree(problem: SearchProblem) -> tuple[StepTree, Iterator[Strategy]]:
    """The tree of the most promising strategy, and the other strategies."""
    strategies = candidate_strategies(problem)
    return StepTree(problem, next(strategies)), strategies


def _finish_in_python(tree: StepTree, deadline: Deadline, tally: Tally, node_limit: float) -> bool:
    """Count the solutions if the search is small. Otherwise return False, with none counted."""
    if guess_nodes(tree) > node_limit:
        return False
    try:
        DepthFirstSearch(tree, deadline, tally, _PYTHON_OVERRUN * node_limit).run_to_end()
    except NodeLimitError:
        tally.total = tally.distinct = 0
        return False
    return True


def _solutions(
    problem: SearchProblem,
    deadline: Deadline,
    tally: Tally,
    on_progress: OnProgress | None,
    python_node_limit: float,
) -> Iterator[Solution]:
    """Try the ways that may give a solution at once, before planning a search in the kernel."""
    tree, alternatives = _first_tree(problem)
    early = EarlySolutions(problem)
    looks_small = guess_nodes(tree) <= python_node_limit
    has_many = not looks_small and has_very_many_solutions(tree)
    if looks_small or has_many:
        node_limit = python_node_limit * (_PYTHON_OVERRUN if looks_small else _FIRST_SOLUTION_SHARE)
        with suppress(NodeLimitError):
            for solution in DepthFirstSearch(tree, deadline, tally, node_limit).solutions():
                early.add(solution)
                yield solution
            return
    if has_many and not early:
        with deadline.untimed():
            from knobel.engine.monkey.backtrack.first_solution import find_one_solution
        if found := find_one_solution(problem, deadline):
            early.add(found)
            tally.add(early.counts_of(found))
            yield found
    plan = _plan(tree, alternatives, deadline, quick=has_many and not early)
    yield from early.skip_in(_compiled_solutions(plan, deadline, tally, on_progress), tally)


def _plan(
    first: StepTree,
    alternatives: Iterator[Strategy] | None,
    deadline: Deadline,
    *,
    quick: bool = False,
) -> "Plan":
    with deadline.untimed():
        from knobel.engine.monkey.backtrack.planning.planner import choose_plan

    return choose_plan(first, alternatives, deadline, quick=quick)


def _compiled_solutions(
    plan: "Plan", deadline: Deadline, tally: Tally, on_progress: OnProgress | None
) -> Iterator[Solution]:
    from knobel.engine.monkey.backtrack.compiled.kernel_search import KernelSearch

    size = plan.size
    reporter = Reporter(on_progress, deadline, tally, size.known_nodes, min_work=size.at_least)
    kernel_search = KernelSearch.of_whole_tree(plan.program, tally, keep_solutions=True)
    while not kernel_search.done:
        deadline.check()
        yield from kernel_search.next_solutions(tally)
        reporter.report()
