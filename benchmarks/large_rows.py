"""Puzzles that are too large to search. Other people's cards and programs are skipped if absent."""

import math
import re
import shutil
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from statistics import mean

from benchmarks.measuring import KNOBEL, PYTHON, SCRATCH, Run, against, amount, faster, row, run
from benchmarks.puzzles import LADDER, OUTSIDE, macmahon, macmahon_triangles
from knobel import monkey

LARGE = OUTSIDE.parent / "large"
PROTOTYPES = OUTSIDE.parent / "prototypes"
ANT_TRAILS = OUTSIDE / "hard" / "the-ant-trails-puzzle.txt"
CLUE_PUZZLE = OUTSIDE / "hard" / "e2-clue1.txt"
_TRIALS, _TRIAL_SECONDS = 100, 0.5


def _knobel(command: str, path: Path, *options: object) -> Run:
    return run(KNOBEL, "monkey", command, path, "--json", *options)


def _closest(path: Path, seconds: float, seed: int = 1) -> Run:
    return _knobel("closest", path, "--time-limit", seconds, "--workers", 1, "--seed", seed)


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
    if (PROTOTYPES / "beam.cpp").exists() and shutil.which("c++"):
        yield _closest_against_prototype(replace(monkey.load(paths[0]), clues=()))


def _closest_against_prototype(puzzle: monkey.Puzzle) -> str:
    """The prototype takes no clues, and has one seed. Knobel gets the time that it took."""
    cards = (" ".join(label.name for label in card.edges) for card in puzzle.cards)
    (path := SCRATCH / "no-clues.txt").write_text("\n".join(["size: 16x16", "border: 0", *cards]))
    run("c++", "-O3", "-march=native", PROTOTYPES / "beam.cpp", "-o", program := SCRATCH / "beam")
    theirs = run(program, path, 100_000)
    their_seams = 480 - int(theirs.output.read_text().split()[0])
    ours = [_closest(path, theirs.wall, seed).json["matched"] for seed in (1, 2, 3)]
    what = f"The same without clues, in the prototype's {theirs.wall:.0f} s"
    return row(
        what, f"mean of {', '.join(map(str, ours))}", f"{mean(ours):.1f} against {their_seams}"
    )


def estimate() -> Iterator[str]:
    for path in (CLUE_PUZZLE, ANT_TRAILS):
        what = f"`estimate`, {path.stem}, 10 s"
        if not path.exists():
            yield row(what, "skipped: its cards are not here")
            continue
        ours = _knobel("estimate", path, "--workers", 1, "--seed", 1)
        low, total, high = (10 ** ours.json[f"log10_{key}"] for key in ("low", "total", "high"))
        measured = f"{total:.3g}, in {ours.megabytes:.0f} MB{_prototypes_interval(path)}"
        yield row(what, measured, f"{high / low:.2f}x from end to end")


def _prototypes_interval(path: Path) -> str:
    if not (prototype := PROTOTYPES / "estimate.py").exists():
        return ""
    theirs = run(PYTHON, prototype, path, 50_000, 24)
    reach = float(re.findall(r"([\d.]+)%", theirs.output.read_text(encoding="utf-8"))[0]) / 100
    return f"; the prototype: {(1 + reach) / (1 - reach):.2f}x in {theirs.wall:.0f} s"


def coverage() -> Iterator[str]:
    puzzles = {
        "MacMahon 4x6": macmahon("4x6"),
        "MacMahon's triangles": macmahon_triangles(),
        "open-5x5-4": monkey.load(LADDER / "open-5x5-4.txt"),
    }
    for name, puzzle in puzzles.items():
        yield _coverage(name, puzzle, monkey.count(puzzle).total)


def _coverage(name: str, puzzle: monkey.Puzzle, total: int) -> str:
    trials = (
        monkey.estimate(puzzle, seed=seed, workers=1, time_limit=_TRIAL_SECONDS)
        for seed in range(_TRIALS)
    )
    intervals = [
        (one.log10_low, one.log10_high)
        for one in trials
        if one.log10_low is not None and one.log10_high is not None
    ]
    held = sum(low <= math.log10(total) <= high for low, high in intervals)
    what = f"Intervals that hold the count, {name}"
    return row(what, f"{_TRIALS} seeds of {_TRIAL_SECONDS} s", f"{held} of {len(intervals)}")


def transfer() -> Iterator[str]:
    what = "**`count --solver transfer`, Ant Trails, two cores**"
    if not ANT_TRAILS.exists():
        yield row(what, "skipped: its cards are not here")
        return
    ours = _knobel("count", ANT_TRAILS, "--solver", "transfer", "--workers", 2)
    total, distinct = ours.json["total"], ours.json["distinct"]
    measured = f"total {total:,}, distinct {distinct:,}, in {ours.megabytes:.0f} MB"
    yield amount(what, measured, ours.wall, "s")
    if (prototype := PROTOTYPES / "coefficient.py").exists() and shutil.which("cc"):
        theirs = run(PYTHON, prototype, ANT_TRAILS)
        if int(theirs.output.read_text().split()[-1]) != total:
            raise RuntimeError("the totals for Ant Trails differ")
        what = "The same against the prototype, which has one core and gives only `total`"
        yield faster(what, against(ours.wall, theirs.wall), theirs.wall / ours.wall)
    yield _coverage("Ant Trails", monkey.load(ANT_TRAILS), total)


def open_boards() -> Iterator[str]:
    for path in sorted(LARGE.glob("open-*.txt")):
        _knobel("count", path)  # May have to compile.
        counted, solved = _knobel("count", path), _knobel("solve", path)
        measured = f"`count`: {counted.wall:.1f} s, {counted.megabytes:.0f} MB"
        yield amount(f"`solve` {path.stem}, all solutions", measured, solved.wall, "s")
