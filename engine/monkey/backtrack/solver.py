"""Entry points of the backtracking solver: count the solutions, list them, or predict the time.

Each runs a small search in Python (`depth_first_search`), and a large one in the compiled kernel.
The kernel's modules are imported only when needed, because loading numba takes about a second.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from knobel.engine.deadline import Deadline
from knobel.engine.monkey.backtrack import text_search
from knobel.engine.monkey.backtrack.depth_first_search import DepthFirstSearch
from knobel.engine.monkey.backtrack.jobs.timing import DEFAULT_TIMING, Timing
from knobel.engine.monkey.backtrack.orders import Order
from knobel.engine.monkey.backtrack.problem import SearchProblem
from knobel.engine.monkey.backtrack.step_tree import StepTree
from knobel.engine.monkey.backtrack.strategy import Strategy, candidate_strategies
from knobel.engine.monkey.backtrack.tree_size import is_smaller_than
from knobel.engine.monkey.progress import Reporter
from knobel.engine.monkey.results import OnProgress, Tally
from knobel.models.files import PathLike
from knobel.models.monkey.layout import Layout
from knobel.models.monkey.puzzle import Cell, Puzzle
from knobel.models.monkey.text_labels import labels_are_exact

if TYPE_CHECKING:
    from knobel.engine.monkey.backtrack.compiled.planner import Plan

# Python places this many cards in a fraction of the time that numba takes to load.
PYTHON_NODE_LIMIT = 100_000
_NODES_PER_SECOND = 5e7  # Of the kernel on one core, on the cautious side.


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
    if is_smaller_than(tree, 0 if needs_jobs else python_node_limit):
        DepthFirstSearch(tree, deadline, tally).run_to_end()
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
        tree, alternatives = StepTree(problem, resumed.strategy), iter(())
    with open_pool(workers, cluster, deadline, timing) as pool:
        plan = _plan(tree, alternatives, deadline)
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
    tree, alternatives = _first_tree(problem)
    if is_smaller_than(tree, python_node_limit):
        solutions = DepthFirstSearch(tree, deadline, tally).solutions()
    else:
        plan = _plan(tree, alternatives, deadline)
        solutions = _compiled_solutions(plan, deadline, tally, on_progress)
    for orientations in solutions:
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
    if is_smaller_than(tree, python_node_limit):
        DepthFirstSearch(tree, deadline, tally).run_to_end()
        return tally.work
    if not is_smaller_than(tree, 10 * max_nodes):
        return None
    plan = _plan(tree, iter(()), deadline)
    if plan.nodes > max_nodes:
        return None
    from knobel.engine.monkey.backtrack.compiled.kernel_search import KernelSearch

    kernel_search = KernelSearch.of_whole_tree(plan.program, tally)
    while not kernel_search.done:
        deadline.check()
        kernel_search.advance(tally)
    return tally.work


def estimate_seconds(puzzle: Puzzle, deadline: Deadline) -> float:
    """About how long a whole search takes on one core. Small searches are not told apart."""
    tree, alternatives = _first_tree(SearchProblem(puzzle))
    if is_smaller_than(tree, PYTHON_NODE_LIMIT):
        return PYTHON_NODE_LIMIT / _NODES_PER_SECOND
    return _plan(tree, alternatives, deadline).nodes / _NODES_PER_SECOND


def _first_tree(problem: SearchProblem) -> tuple[StepTree, Iterator[Strategy]]:
    """The tree of the most promising strategy, and the other strategies."""
    strategies = candidate_strategies(problem)
    return StepTree(problem, next(strategies)), strategies


def _plan(first: StepTree, alternatives: Iterator[Strategy], deadline: Deadline) -> "Plan":
    with deadline.untimed():
        from knobel.engine.monkey.backtrack.compiled.planner import choose_plan

    return choose_plan(first, alternatives, deadline)


def _compiled_solutions(
    plan: "Plan", deadline: Deadline, tally: Tally, on_progress: OnProgress | None
) -> Iterator[dict[Cell, int]]:
    from knobel.engine.monkey.backtrack.compiled.kernel_search import KernelSearch

    reporter = Reporter(on_progress, deadline, tally, plan.nodes)
    kernel_search = KernelSearch.of_whole_tree(plan.program, tally, keep_solutions=True)
    while not kernel_search.done:
        deadline.check()
        yield from kernel_search.next_solutions(tally)
        reporter.report()
