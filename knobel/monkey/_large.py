"""Answers for puzzles that are too large to search."""

from collections.abc import Callable
from dataclasses import replace
from threading import Event

from knobel.engine.deadline import Deadline
from knobel.engine.monkey.large.results import Closest, Estimate
from knobel.engine.monkey.solving import thread_count
from knobel.models.files import PathLike, check_suffix, write_file
from knobel.models.monkey.layout import Layout
from knobel.models.monkey.layout_text import puzzle_for_layout
from knobel.models.monkey.puzzle import Puzzle
from knobel.models.monkey.text_labels import require_exact_labels
from knobel.monkey._resuming import SaveFile, starting_layout


def closest(
    puzzle: Puzzle,
    *,
    start: Layout | str | None = None,
    save: PathLike | None = None,
    workers: int | None = None,
    seed: int | None = None,
    time_limit: float = 10,
    cancel: Event | None = None,
    on_progress: Callable[[Closest], None] | None = None,
) -> Closest:
    """The layout with the fewest mismatches that the time allows, by default on all cores.

    It keeps the border, the frame and the clues. A `start` that breaks a clue is refused. If it
    keeps the border and the frame, the result is no worse. A `seed` fixes the random choices, but
    the result still depends on the speed of the machine.

    Each better layout is written to the file `save`. If that exists, the run starts from it, or
    from `start` if that is better. A failure to write does not end the search: see `save_error`.

    >>> from knobel import monkey
    >>> found = monkey.closest(monkey.parse("a+ a+ a+ a+\\nb+ b+ b+ b+\\na- a- a- a-", size="1x3"))
    >>> found.matched, found.seams, found.proven
    (1, 2, True)
    """
    require_exact_labels(puzzle)
    deadline, threads = Deadline(time_limit, cancel), thread_count(workers)
    starts = [] if start is None else [starting_layout(puzzle, start)]
    file = None if save is None else SaveFile(puzzle, save)
    if file and (saved := file.load()):
        starts.insert(0, saved)

    def after_saving(best: Closest) -> Closest:
        if file is None:
            return best
        file.update(best)
        return replace(best, save_error=file.error)

    def report(best: Closest) -> None:
        best = after_saving(best)
        if on_progress:
            on_progress(best)

    with deadline.untimed():
        from knobel.engine.monkey.large.closest import closest
    found = closest(puzzle, deadline, threads=threads, seed=seed, starts=starts, on_progress=report)
    return after_saving(found)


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
    require_exact_labels(puzzle)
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
    from knobel.render.monkey.board_svg import marked_svg

    check_suffix(path, ".svg")
    write_file(path, marked_svg(puzzle_for_layout(puzzle, layout), layout), force=force)
