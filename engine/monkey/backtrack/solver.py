"""The backtracker's entrances. Each chooses between the plain search and the compiled one."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from knobel.engine.deadline import Deadline
from knobel.engine.monkey.backtrack.depth_first_search import PlainSearch
from knobel.engine.monkey.backtrack.orders import Order
from knobel.engine.monkey.backtrack.problem import Tray
from knobel.engine.monkey.backtrack.step_tree import Tree
from knobel.engine.monkey.backtrack.strategy import Strategy, candidates
from knobel.engine.monkey.progress import Reporter
from knobel.engine.monkey.results import OnProgress, Tally
from knobel.models.files import PathLike
from knobel.models.monkey.layout import Layout
from knobel.models.monkey.puzzle import Cell, Puzzle

if TYPE_CHECKING:
    from knobel.engine.monkey.backtrack.compiled.planner import Plan

# Python lays this many cards in a fraction of the time that numba takes to load.
SMALL = 100_000
_NODES_PER_SECOND = 5e7  # Of one core, on the cautious side.


def count(
    puzzle: Puzzle,
    deadline: Deadline,
    tally: Tally,
    on_progress: OnProgress | None = None,
    *,
    workers: int = 1,
    checkpoint: PathLike | None = None,
    cluster: str | None = None,
    small: float = SMALL,
) -> None:
    """Count into `tally`, without building any layout."""
    tray = Tray(puzzle)
    tree, others = _first_tree(tray)
    plain = PlainSearch(tree)
    if plain.suffices(small if checkpoint is None and cluster is None else 0):
        plain.count(deadline, tally)
        return

    with deadline.untimed():
        from knobel.engine.monkey.backtrack.jobs.checkpoint import CheckpointFile
        from knobel.engine.monkey.backtrack.jobs.pools import open_pool
        from knobel.engine.monkey.backtrack.jobs.scheduler import SharedCount

    file = CheckpointFile(checkpoint, tray)
    if resumed := file.load():
        tally.add(resumed.tally)
        if resumed.complete:
            return
        tree, others = Tree(tray, resumed.strategy), iter(())
    with open_pool(workers, cluster, deadline) as pool:
        plan = _plan(tree, others, deadline)
        SharedCount(plan, pool, file, resumed).run(deadline, tally, on_progress)


def search(
    puzzle: Puzzle,
    deadline: Deadline,
    tally: Tally,
    on_progress: OnProgress | None = None,
    *,
    fixed: Layout | None = None,
    small: float = SMALL,
) -> Iterator[Layout]:
    """Yield each distinct solution; with `fixed` cards, each different way to finish them."""
    tray = Tray(puzzle, fixed)
    tree, others = _first_tree(tray)
    plain = PlainSearch(tree)
    if plain.suffices(small):
        solutions = plain.solutions(deadline, tally)
    else:
        solutions = _compiled_solutions(_plan(tree, others, deadline), deadline, tally, on_progress)
    for looks in solutions:
        yield tray.layout(looks)
        deadline.check()


def count_nodes(
    puzzle: Puzzle, order: Order, deadline: Deadline, *, most: float, small: float
) -> int | None:
    """How many cards a search in this order lays, if it prunes on nothing but a mismatch.

    None if that is estimated at more than `most`. Clues are not laid, and so not counted.
    """
    tray, tally = Tray(puzzle, shortcuts=False), Tally()
    tree = Tree(tray, Strategy((tray.empty(order),)))
    plain = PlainSearch(tree)
    if plain.suffices(small):
        plain.count(deadline, tally)
        return tally.work
    if not plain.suffices(10 * most) or (plan := _plan(tree, iter(()), deadline)).nodes > most:
        return None
    from knobel.engine.monkey.backtrack.compiled.kernel_search import Walk

    walk = Walk.whole(plan.program, tally)
    while not walk.done:
        deadline.check()
        walk.count(tally)
    return tally.work


def estimate_seconds(puzzle: Puzzle, deadline: Deadline) -> float:
    """About how long a whole search takes on one core. Small searches are not told apart."""
    tree, others = _first_tree(Tray(puzzle))
    nodes = SMALL if PlainSearch(tree).suffices(SMALL) else _plan(tree, others, deadline).nodes
    return nodes / _NODES_PER_SECOND


def _first_tree(tray: Tray) -> tuple[Tree, Iterator[Strategy]]:
    """The tree of the most promising strategy, and the other strategies."""
    strategies = candidates(tray)
    return Tree(tray, next(strategies)), strategies


def _plan(first: Tree, others: Iterator[Strategy], deadline: Deadline) -> "Plan":
    with deadline.untimed():
        from knobel.engine.monkey.backtrack.compiled.planner import plan

    return plan(first, others, deadline)


def _compiled_solutions(
    plan: "Plan", deadline: Deadline, tally: Tally, on_progress: OnProgress | None
) -> Iterator[dict[Cell, int]]:
    from knobel.engine.monkey.backtrack.compiled.kernel_search import Walk

    reporter = Reporter(on_progress, deadline, tally, plan.nodes)
    walk = Walk.whole(plan.program, tally, listing=True)
    while not walk.done:
        deadline.check()
        yield from walk.solutions(tally)
        reporter.report()
