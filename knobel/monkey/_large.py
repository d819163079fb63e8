"""Answers for puzzles that are too large to search."""

from collections.abc import Callable
from threading import Event

from knobel.engine.deadline import Deadline
from knobel.engine.monkey.large.results import Closest, Estimate
from knobel.engine.monkey.solving import thread_count
from knobel.models.files import PathLike, check_suffix, write_file
from knobel.models.monkey.layout import Layout
from knobel.models.monkey.layout_text import puzzle_for_layout
from knobel.models.monkey.puzzle import Puzzle
from knobel.monkey._files import parse_layout


def closest(
    puzzle: Puzzle,
    *,
    start: Layout | str | None = None,
    workers: int | None = None,
    seed: int | None = None,
    time_limit: float = 10,
    cancel: Event | None = None,
    on_progress: Callable[[Closest], None] | None = None,
) -> Closest:
    """The layout with the fewest mismatches that the time allows, by default on all cores.

    It keeps the border, the frame and the clues. If a full `start` keeps them too, the result is
    no worse than that. A `seed` fixes the random choices, but not how far the time reaches.

    >>> from knobel import monkey
    >>> found = monkey.closest(monkey.parse("a+ a+ a+ a+\\nb+ b+ b+ b+\\na- a- a- a-", size="1x3"))
    >>> found.matched, found.seams, found.proven
    (1, 2, True)
    """
    deadline, threads = Deadline(time_limit, cancel), thread_count(workers)
    if isinstance(start, str):
        start = parse_layout(puzzle, start)
    if start and puzzle_for_layout(puzzle, start) is not puzzle:
        start = start.turned()
    with deadline.untimed():
        from knobel.engine.monkey.large.closest import closest
    return closest(
        puzzle, deadline, threads=threads, seed=seed, start=start, on_progress=on_progress
    )


def estimate(
    puzzle: Puzzle,
    *,
    workers: int | None = None,
    seed: int | None = None,
    time_limit: float = 10,
    cancel: Event | None = None,
    on_progress: Callable[[Estimate], None] | None = None,
) -> Estimate:
    """Estimate `total` from random samples, for as long as `time_limit`, by default on all cores.

    >>> from knobel import monkey
    >>> found = monkey.estimate(monkey.builtin())
    >>> round(10**found.log10_total), found.exact_total
    (4, 4)
    """
    deadline, threads = Deadline(time_limit, cancel), thread_count(workers)
    with deadline.untimed():
        from knobel.engine.monkey.large.estimate import estimate
    return estimate(puzzle, deadline, threads=threads, seed=seed, on_progress=on_progress)


def save_layout(puzzle: Puzzle, layout: Layout, path: PathLike, *, force: bool = False) -> None:
    """Write any layout as an `.svg` picture, with a mark on each mismatch.

    >>> from tempfile import TemporaryDirectory
    >>> from knobel import monkey
    >>> puzzle = monkey.parse("a a a a\\nb b b b", size="1x2")
    >>> with TemporaryDirectory() as folder:
    ...     monkey.save_layout(puzzle, monkey.closest(puzzle).layout, f"{folder}/closest.svg")
    """
    from knobel.render.monkey.pictures import marked_svg

    check_suffix(path, ".svg")
    write_file(path, marked_svg(puzzle_for_layout(puzzle, layout), layout), force=force)
