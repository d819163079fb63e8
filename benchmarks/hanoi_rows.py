"""The benchmark's rows for the Towers of Hanoi: the formula, move lists, and the search."""

from collections.abc import Iterator
from random import Random
from statistics import mean

from benchmarks.measuring import (
    IMPORT_TYPER,
    KNOBEL,
    PYTHON,
    against,
    amount,
    as_long,
    faster,
    median_walls,
    run,
)
from benchmarks.puzzles import HERE


def _random_ends(disks: int, random: Random) -> list[str]:
    """Two positions on four pegs whose largest disks differ, so that every disk takes part."""
    start = "".join(random.choices("ABCD", k=disks - 1)) + "A"
    goal = "".join(random.choices("ABCD", k=disks - 1)) + "D"
    return [start, "--to", goal, "--pegs", "4"]


def hanoi_formula() -> Iterator[str]:
    position = "".join(Random(1).choices("ABC", k=9999)) + "A"
    ours, theirs = median_walls([KNOBEL, "hanoi", "hint", position], IMPORT_TYPER, rounds=21)
    yield as_long("Hint for 10,000 disks against `import typer`", ours, theirs)

    solve = [KNOBEL, "hanoi", "solve", 20]
    review = [KNOBEL, "hanoi", "review", 20, run(*solve).output]
    bare = [PYTHON, HERE / "baselines" / "bare_hanoi.py", 20]
    streamed, reviewed, printed = median_walls(solve, review, bare, rounds=7)
    yield as_long("A million moves streamed, against a plain recursion", streamed, printed)
    yield as_long("A million moves reviewed, against the same", reviewed, printed)
    peak = max(run(*command).megabytes for command in (solve, review))
    yield amount("Memory for a million moves", "the larger of the two", peak, "MB")


def hanoi_search() -> Iterator[str]:
    random = Random(1)
    distance = [KNOBEL, "hanoi", "distance", "--json", "--method"]
    small_tasks = [_random_ends(9, random) for _ in range(3)]
    search = mean(run(*distance, "search", *ends).seconds for ends in small_tasks)
    graph = mean(run(*distance, "graph", *ends).seconds for ends in small_tasks)
    what = "`search` against `graph`, 9 disks on 4 pegs"
    yield faster(what, against(search, graph), graph / search)

    runs = [run(*distance, "search", *_random_ends(17, random)) for _ in range(8)]
    times = sorted(one.seconds for one in runs)
    measured = f"{len(runs)} pairs, {times[0]:.2g} to {times[-1]:.2g} s; the largest"
    peak = max(one.megabytes for one in runs)
    yield amount("`search`, random positions of 17 disks on 4 pegs", measured, peak, "MB")
