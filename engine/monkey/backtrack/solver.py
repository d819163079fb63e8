"""The backtracker's entrances. Each chooses between the plain search and the compiled one."""

from collections.abc import Iterable, Iterator
from importlib import import_module
from typing import TYPE_CHECKING

from knobel.engine.monkey.backtrack.deck import Deck
from knobel.engine.monkey.backtrack.plain import PlainSearch
from knobel.engine.monkey.backtrack.strategy import Strategy, candidates
from knobel.engine.monkey.backtrack.tree import Tree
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
    tree, others = _first_tree(puzzle, fixed)
    plain = PlainSearch(tree)
    if plain.is_smaller_than(small):
        boards = plain.solutions(watch, tally)
    else:
        boards = _compiled_boards(_choose(tree, others, watch), watch, tally, on_progress)
    for board in boards:
        yield tree.deck.layout(board, tree.fixed)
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
    tree, others = _first_tree(puzzle)
    plain = PlainSearch(tree)
    if checkpoint is None and cluster is None and plain.is_smaller_than(small):
        for _ in plain.solutions(watch, tally):
            pass
        return

    with watch.untimed():
        from knobel.engine.monkey.backtrack.jobs.checkpoint import CheckpointFile
        from knobel.engine.monkey.backtrack.jobs.pools import open_pool

    file = CheckpointFile(checkpoint, tree.deck)
    resumed = file.load()
    if resumed:
        tally.add(resumed.tally)
        if resumed.complete:
            return
        tree, others = Tree(tree.deck, resumed.strategy), iter(())
    with open_pool(workers, cluster, watch) as pool:
        choice = _choose(tree, others, watch)
        from knobel.engine.monkey.backtrack.jobs.counting import SharedCount

        SharedCount(choice, pool, file, resumed).run(watch, tally, on_progress)


def count_nodes(
    puzzle: Puzzle, strategy: Strategy, watch: Watch, *, most: float, small: float
) -> int | None:
    """How many cards one strategy lays, or None if that is estimated at more than `most`."""
    tree, tally = Tree(Deck(puzzle), strategy), Tally()
    plain = PlainSearch(tree)
    if plain.is_smaller_than(small):
        for _ in plain.solutions(watch, tally):
            pass
        return tally.work
    if not plain.is_smaller_than(10 * most):
        return None
    choice = _choose(tree, (), watch)
    if choice.nodes > most:
        return None
    from knobel.engine.monkey.backtrack.compiled.walk import Walk

    walk = Walk(choice.program, listing=False)
    walk.begin(choice.program)
    while not walk.done:
        watch.check()
        walk.count(choice.program, tally)
    return tally.work


def estimate_nodes(puzzle: Puzzle, watch: Watch) -> float:
    """About how many cards a whole search lays. Small searches are not told apart."""
    tree, others = _first_tree(puzzle)
    return SMALL if PlainSearch(tree).is_smaller_than(SMALL) else _choose(tree, others, watch).nodes


def _first_tree(puzzle: Puzzle, fixed: Layout | None = None) -> tuple[Tree, Iterator[Strategy]]:
    deck = Deck(puzzle)
    strategies = candidates(deck, fixed)
    return Tree(deck, next(strategies)), strategies


def _choose(first: Tree, others: Iterable[Strategy], watch: Watch) -> "Choice":
    watch.load(lambda: import_module("knobel.engine.monkey.backtrack.jobs.counting"))
    from knobel.engine.monkey.backtrack.compiled.planner import choose

    return choose(first, others, watch)


def _compiled_boards(
    choice: "Choice", watch: Watch, tally: Tally, on_progress: OnProgress | None
) -> Iterator[list[int]]:
    from knobel.engine.monkey.backtrack.compiled.walk import Walk

    reporter = Reporter(on_progress, watch, tally, choice.nodes)
    walk = Walk(choice.program, listing=True)
    walk.begin(choice.program)
    while not walk.done:
        watch.check()
        boards, pictures = walk.advance(choice.program, tally)
        for board, turns in zip(boards, pictures.tolist(), strict=True):
            tally.add(choice.program.tree.tally(1, turns))
            yield board.tolist()
        reporter.report()
