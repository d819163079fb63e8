"""The monkey puzzle's rows of the table."""

import shutil
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from statistics import geometric_mean, median

from benchmarks.measuring import (
    IMPORT_TYPER,
    KNOBEL,
    PYTHON,
    SCRATCH,
    Run,
    against,
    amount,
    as_long,
    faster,
    median_walls,
    row,
    run,
)
from benchmarks.puzzles import HERE, LADDER, OUTSIDE, macmahon, macmahon_triangles
from knobel import monkey

BASELINES = HERE / "baselines"


def _count(path: Path, *options: object) -> Run:
    """The middle one of three runs, or of nine short ones."""
    runs = [run(KNOBEL, "monkey", "count", path, "--json", *options)]
    runs += [run(*runs[0].command) for _ in range(8 if runs[0].seconds < 0.3 else 2)]
    return sorted(runs, key=lambda one: one.seconds)[len(runs) // 2]


@cache
def _rowscan(path: Path) -> Run:
    if not (program := SCRATCH / "rowscan").exists():
        run("cc", "-O3", "-march=native", BASELINES / "rowscan.c", "-o", program)
    return run(program, path)


def _compare(name: str, ours: Run, theirs: Run, ratios: list[float]) -> str:
    if ours.json["total"] != theirs.json["total"]:
        raise RuntimeError(f"the totals for {name} differ")
    ratios.append(theirs.seconds / ours.seconds)
    return faster(name, against(ours.seconds, theirs.seconds), ratios[-1])


def ladder() -> Iterator[str]:
    if not shutil.which("cc"):
        yield row("Backtracker against rowscan.c", "skipped: no C compiler")
        return
    for kind in ("open", "framed"):
        ratios: list[float] = []
        for path in sorted(LADDER.glob(f"{kind}-*.txt")):
            yield _compare(path.stem, _count(path, "--workers", 1), _rowscan(path), ratios)
        what = f"**Backtracker against rowscan.c, {kind} boards**"
        yield faster(what, "geometric mean", geometric_mean(ratios))


def triangles() -> Iterator[str]:
    """MacMahon's squares and triangles. The triangles' published count has each of six turns."""
    for name, puzzle, distinct in (
        ("MacMahon's squares, 4x6", macmahon("4x6"), 53_312),
        ("MacMahon's squares, 3x8", macmahon("3x8"), 0),
        ("MacMahon's 24 triangles", macmahon_triangles(), 11_853_792 // 6),
    ):
        monkey.save(puzzle, path := SCRATCH / "macmahon.txt", force=True)
        ours = _count(path, "--workers", 1)
        if ours.json["distinct"] != distinct:
            raise RuntimeError(f"the count of {name} is wrong")
        yield amount(name, f"{distinct:,} distinct", ours.seconds, "s")


def exact_cover() -> Iterator[str]:
    path = LADDER / "open-5x5-6.txt"
    ours = _count(path, "--workers", 1)
    for library in ("miniexact", "xcover"):
        theirs = run(PYTHON, BASELINES / "exact_cover.py", library, path)
        yield _compare(f"open-5x5-6 against {library}", ours, theirs, [])


def cp_sat() -> Iterator[str]:
    paths = [HERE.parent / "models" / "monkey" / "monkey-4x4.txt"]
    paths += [OUTSIDE / "real" / f"{name}.txt" for name in ("the-ultimate-puzzle", "danger-puzzle")]
    ratios: list[float] = []
    for path in paths:
        if path.exists():
            theirs = run(PYTHON, BASELINES / "textbook_cpsat.py", path)
            yield _compare(path.stem, _count(path, "--solver", "cp-sat"), theirs, ratios)
        else:
            yield row(path.stem, "skipped: its cards are not here")
    what = "**CP-SAT against the textbook model**"
    yield faster(what, f"geometric mean of {len(ratios)}", geometric_mean(ratios))


def cp_sat_workers() -> Iterator[str]:
    path = OUTSIDE / "real" / "owen-set1-06x06.txt"
    path = path if path.exists() else LADDER / "open-5x5-5.txt"
    command = [KNOBEL, "monkey", "count", path, "--solver", "cp-sat", "--json", "--workers"]
    one, two = (run(*command, count) for count in (1, 2))
    yield _compare(f"CP-SAT with two workers against one, {path.stem}", two, one, [])


def workers() -> Iterator[str]:
    for name in ("framed-7x7-7", "framed-8x8-10a"):
        command = [KNOBEL, "monkey", "count", LADDER / f"{name}.txt", "--json", "--workers"]
        pairs = [[run(*command, count).seconds for count in (1, 2)] for _ in range(5)]
        one, two = map(median, zip(*pairs, strict=True))
        yield faster(f"Two workers against one, {name}", against(two, one), one / two)


def start_up() -> Iterator[str]:
    ours, theirs = median_walls([KNOBEL, "monkey", "count"], IMPORT_TYPER, rounds=21)
    yield as_long("`knobel monkey count` against `import typer`", ours, theirs)


def memory() -> Iterator[str]:
    many = SCRATCH / "many.txt"
    monkey.save(monkey.parse(monkey.dumps(macmahon("4x6")), border="none"), many)
    for command in ("count", "solve"):
        arguments = [KNOBEL, "monkey", command, many, "--solver", "backtrack", "--json"]
        run(*arguments, "--time-limit", 15, *["--limit", 1] * (command == "solve"), allowed=(0, 3))
        short, long = (run(*arguments, "--time-limit", limit, allowed=(3,)) for limit in (3, 20))
        measured = f"{short.megabytes:.0f} MB after 3 s, {long.megabytes:.0f} MB after 20 s"
        yield amount(f"Memory of `{command}`, endless solutions", measured, long.megabytes, "MB")


def generate() -> Iterator[str]:
    for size, pictures in (("3x3", 4), ("4x4", 4), ("5x5", 6), ("6x6", 8)):
        command = [KNOBEL, "monkey", "generate", "--size", size, "--pictures", pictures]
        run(*command, "--seed", 0, "--difficulty", "medium")  # May have to compile.
        levels = [[], *(["--difficulty", level] for level in monkey.Difficulty)]
        walls = [
            run(*command, "--seed", seed, *level).wall for seed in range(1, 6) for level in levels
        ]
        measured = f"median {median(walls):.2g} s; slowest of {len(walls)}"
        yield amount(f"`generate` {size}, {pictures} pictures", measured, max(walls), "s")
