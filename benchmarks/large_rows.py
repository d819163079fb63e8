"""Benchmark rows for puzzles that are too large to search. Absent card sets are skipped."""

import math
from collections.abc import Iterator
from pathlib import Path
from statistics import mean

from benchmarks.measuring import KNOBEL, Run, amount, row, run
from benchmarks.puzzles import LADDER, OUTSIDE, macmahon, macmahon_triangles
from knobel import monkey

# Published card sets, which are not in this repository.
LARGE = OUTSIDE.parent / "large"
ANT_TRAILS = OUTSIDE / "hard" / "the-ant-trails-puzzle.txt"
CLUE_PUZZLE = OUTSIDE / "hard" / "e2-clue1.txt"
_TRIALS = 100
_TRIAL_SECONDS = 0.5


def _knobel(command: str, path: Path, *options: object) -> Run:
    return run(KNOBEL, "monkey", command, path, "--json", *options)


def _closest(path: Path, seconds: float) -> Run:
    return _knobel("closest", path, "--time-limit", seconds, "--workers", 1, "--seed", 1)


def closest() -> Iterator[str]:
    paths = sorted(LARGE.glob("e2-16x16-*.json"))
    if not paths:
        yield row("`closest` on Eternity II", "skipped: its cards are not here")
        return
    runs = [_closest(path, 60) for path in paths]
    matched = [one.json["matched"] for one in runs]
    what = "**`closest`, Eternity II with eight clues, 60 s**"
    yield row(what, f"mean of {', '.join(map(str, matched))}", f"{mean(matched):.1f} of 480 seams")
    yield amount("Memory of those", "the largest", max(one.megabytes for one in runs), "MB")


def estimate() -> Iterator[str]:
    for path in (CLUE_PUZZLE, ANT_TRAILS):
        what = f"`estimate`, {path.stem}, 10 s"
        if not path.exists():
            yield row(what, "skipped: its cards are not here")
            continue
        ours = _knobel("estimate", path, "--workers", 1, "--seed", 1)
        low, total, high = (10 ** ours.json[f"log10_{key}"] for key in ("low", "total", "high"))
        measured = f"{total:.3g}, in {ours.megabytes:.0f} MB"
        yield row(what, measured, f"interval spans {high / low:.2f}x")


def coverage() -> Iterator[str]:
    puzzles = {
        "MacMahon 4x6": macmahon("4x6"),
        "MacMahon's triangles": macmahon_triangles(),
        "open-5x5-4": monkey.load(LADDER / "open-5x5-4.txt"),
    }
    for name, puzzle in puzzles.items():
        yield _coverage(name, puzzle, monkey.count(puzzle).total)


def _coverage(name: str, puzzle: monkey.Puzzle, total: int) -> str:
    """How often the 95% interval of `estimate` contains the true count."""
    trials = (
        monkey.estimate(puzzle, seed=seed, workers=1, time_limit=_TRIAL_SECONDS)
        for seed in range(_TRIALS)
    )
    intervals = [
        (one.log10_low, one.log10_high)
        for one in trials
        if one.log10_low is not None and one.log10_high is not None
    ]
    hits = sum(low <= math.log10(total) <= high for low, high in intervals)
    what = f"Intervals that contain the count, {name}"
    return row(what, f"{_TRIALS} seeds of {_TRIAL_SECONDS} s", f"{hits} of {len(intervals)}")


def transfer() -> Iterator[str]:
    what = "**`count --solver transfer`, Ant Trails, two cores**"
    if not ANT_TRAILS.exists():
        yield row(what, "skipped: its cards are not here")
        return
    ours = _knobel("count", ANT_TRAILS, "--solver", "transfer", "--workers", 2)
    total, distinct = ours.json["total"], ours.json["distinct"]
    measured = f"total {total:,}, distinct {distinct:,}, in {ours.megabytes:.0f} MB"
    yield amount(what, measured, ours.wall, "s")
    yield _coverage("Ant Trails", monkey.load(ANT_TRAILS), total)


def open_boards() -> Iterator[str]:
    for path in sorted(LARGE.glob("open-*.txt")):
        _knobel("count", path)  # May have to compile.
        counted, solved = _knobel("count", path), _knobel("solve", path)
        measured = f"`count`: {counted.wall:.1f} s, {counted.megabytes:.0f} MB"
        yield amount(f"`solve` {path.stem}, all solutions", measured, solved.wall, "s")
