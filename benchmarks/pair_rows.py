"""Benchmarks generating and printing a puzzle from a list of pairs. Yields rows of the report.

The list holds sums such as `1 + 11,12`. Several sums share each answer.
"""

from collections.abc import Iterator

from benchmarks.measuring import KNOBEL, SCRATCH, amount, as_long, median_walls, run

_PAIRS = 30
_ANSWERS = 10
_SEEDS = range(1, 6)


def pairs() -> Iterator[str]:
    pair_list = SCRATCH / "pairs.csv"
    answers = [12 + number % _ANSWERS for number in range(_PAIRS)]
    terms = [1 + number // _ANSWERS for number in range(_PAIRS)]
    rows = zip(terms, answers, strict=True)
    pair_list.write_text("".join(f"{term} + {total - term},{total}\n" for term, total in rows))

    puzzle = SCRATCH / "pairs.txt"
    generate = [KNOBEL, "monkey", "generate", "--pairs", pair_list, "-o", puzzle, "--force"]
    commands = [[*generate, "--seed", seed] for seed in _SEEDS]
    start_up, *walls = median_walls([KNOBEL, "monkey", "count"], *commands, rounds=5)
    what = f"`generate`, {_PAIRS} pairs with {_ANSWERS} answers, against `monkey count`"
    yield as_long(f"{what}; slowest of {len(walls)} seeds", max(walls), start_up)

    sheet = SCRATCH / "pairs.pdf"
    for copies, name in ((1, "one copy"), (40, "40 copies")):
        printed = run(KNOBEL, "monkey", "print", puzzle, "--copies", copies, "-o", sheet, "--force")
        what = f"Memory of `print`, {_PAIRS} pairs, {name}"
        yield amount(what, f"in {printed.wall:.2g} s", printed.megabytes, "MB")
