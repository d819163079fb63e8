"""The backtracker's entrances. Each chooses between the plain search and the compiled one."""

from collections.abc import Iterable, Iterator
from importlib import import_module
from typing import TYPE_CHECKING

from knobel.engine.monkey.backtrack.deck import Deck
from knobel.engine.monkey.backtrack.plain import PlainSearch
from knobel.engine.monkey.backtrack.strategy import Strategy, candidates
from knobel.engine.monkey.backtrack.tree import Plan
from knobel.engine.monkey.progress import Reporter
from knobel.engine.monkey.results import OnProgress, Tally
from knobel.engine.watch import Watch
from knobel.models.files import PathLike
from knobel.models.monkey.layout import Layout
from knobel.models.monkey.puzzle import Puzzle

if TYPE_CHECKING:
    from knobel.engine.monkey.backtrack.compiled.planner import Choice

# Python lays this many cards in a fraction of the time that numba takes to load.
SMALL = 100_000


def search(
    puzzle: Puzzle,
    watch: Watch,
    tally: Tally,
    on_progress: OnProgress | None = None,
    *,
    fixed: Layout | None = None,
    small: float = SMALL,
) -> Iterator[Layout]:
    """Yield each distinct solution; with `fixed` cards, each different way to finish them."""
    plan, others = _first_plan(puzzle, fixed)
    plain = PlainSearch(plan)
    if plain.is_smaller_than(small):
        boards = plain.boards(watch, tally)
    else:
        boards = _compiled_boards(_choose(plan, others, watch), watch, tally, on_progress)
    for board in boards:
        yield plan.deck.layout(board, plan.fixed)
        watch.check()


def count(
    puzzle: Puzzle,
    watch: Watch,
    tally: Tally,
    on_progress: OnProgress | None = None,
    *,
    workers: int = 1,
    checkpoint: PathLike | None = None,
    cluster: str | None = None,
    small: float = SMALL,
) -> None:
    """Count into `tally`, without building any solution."""
    plan, others = _first_plan(puzzle)
    plain = PlainSearch(plan)
    if checkpoint is None and cluster is None and plain.is_smaller_than(small):
        for _ in plain.boards(watch, tally):
            pass
        return

    with watch.untimed():
        from knobel.engine.monkey.backtrack.jobs.checkpoint import CheckpointFile
        from knobel.engine.monkey.backtrack.jobs.pools import open_pool

    file = CheckpointFile(checkpoint, plan.deck)
    resumed = file.load()
    if resumed:
        tally.add(resumed.tally)
        if resumed.complete:
            return
        plan, others = Plan(plan.deck, resumed.strategy), iter(())
    with open_pool(workers, cluster, watch) as pool:
        choice = _choose(plan, others, watch)
        from knobel.engine.monkey.backtrack.jobs.counting import SharedCount

        SharedCount(choice, pool, file, resumed).run(watch, tally, on_progress)


def count_nodes(
    puzzle: Puzzle, strategy: Strategy, watch: Watch, *, most: float, small: float
) -> int | None:
    """How many cards one strategy lays, or None if that is estimated at more than `most`."""
    plan, tally = Plan(Deck(puzzle), strategy), Tally()
    plain = PlainSearch(plan)
    if plain.is_smaller_than(small):
        for _ in plain.boards(watch, tally):
            pass
        return tally.work
    if not plain.is_smaller_than(10 * most):
        return None
    choice = _choose(plan, (), watch)
    if choice.nodes > most:
        return None
    from knobel.engine.monkey.backtrack.compiled.walk import Walk

    walk = Walk(choice.packed, listing=False)
    walk.begin(choice.packed)
    while not walk.done:
        watch.check()
        walk.count(choice.packed, tally)
    return tally.work


def estimate_nodes(puzzle: Puzzle, watch: Watch) -> float:
    """About how many cards a whole search lays. Small searches are not told apart."""
    plan, others = _first_plan(puzzle)
    return SMALL if PlainSearch(plan).is_smaller_than(SMALL) else _choose(plan, others, watch).nodes


def _first_plan(puzzle: Puzzle, fixed: Layout | None = None) -> tuple[Plan, Iterator[Strategy]]:
    deck = Deck(puzzle)
    strategies = candidates(deck, fixed)
    return Plan(deck, next(strategies)), strategies


def _choose(first: Plan, others: Iterable[Strategy], watch: Watch) -> "Choice":
    watch.load(lambda: import_module("knobel.engine.monkey.backtrack.jobs.counting"))
    from knobel.engine.monkey.backtrack.compiled.planner import choose

    return choose(first, others, watch)


def _compiled_boards(
    choice: "Choice", watch: Watch, tally: Tally, on_progress: OnProgress | None
) -> Iterator[list[int]]:
    from knobel.engine.monkey.backtrack.compiled.walk import Walk

    reporter = Reporter(on_progress, watch, tally, choice.nodes)
    walk = Walk(choice.packed, listing=True)
    walk.begin(choice.packed)
    while not walk.done:
        watch.check()
        boards, pictures = walk.advance(choice.packed, tally)
        for board, turns in zip(boards, pictures.tolist(), strict=True):
            tally.add(choice.packed.plan.tally(1, turns))
            yield board.tolist()
        reporter.report()
