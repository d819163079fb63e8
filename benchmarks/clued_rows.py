"""The rows for boards with clues: the cards that a count places, and how well it was predicted."""

import csv
from collections.abc import Iterable, Iterator
from pathlib import Path

from benchmarks.measuring import KNOBEL, PYTHON, SCRATCH, Run, row, run
from benchmarks.planting import Recipe, clustered, lattice, scattered
from benchmarks.puzzles import OUTSIDE
from knobel import monkey
from knobel.monkey import Board

CLUED = OUTSIDE.parent / "clued"
_TIME_LIMIT = 30

# The planner's constants were chosen on these, and on a few more like them.
TUNING_BOARDS = (
    Recipe("e16-s28", Board.rectangle(16, 16), 17, scattered(28), rim_colours=5),
    Recipe("12-s14", Board.rectangle(12, 12), 12, scattered(14), rim_colours=4),
    Recipe("10-s4", Board.rectangle(10, 10), 11, scattered(4)),
    Recipe("frame10", Board.rectangle(10, 10), 13, scattered(0), "frame"),
    Recipe("tri150", Board.named("hexagon", 3, 150), 26, scattered(14)),
)
# These had no part in choosing the planner's constants. Keep it so.
HELD_OUT_BOARDS = (
    Recipe("9x9, 5 scattered", Board.rectangle(9, 9), 9, scattered(5)),
    Recipe("11x13, 14 scattered", Board.rectangle(11, 13), 13, scattered(14), rim_colours=4),
    Recipe("14x14, lattice of 16", Board.rectangle(14, 14), 15, lattice(3, 4, 16), rim_colours=5),
    Recipe("15x15, cluster of 24", Board.rectangle(15, 15), 18, clustered(24, 110), rim_colours=5),
    Recipe("18x18, 40 scattered", Board.rectangle(18, 18), 19, scattered(40), rim_colours=6),
    Recipe("8x24, lattice of 14", Board.rectangle(8, 24), 16, lattice(4, 3, 14), rim_colours=4),
    Recipe("13x13, patch of 36", Board.rectangle(13, 13), 16, clustered(36, 36), rim_colours=5),
    Recipe("11x11 framed, 4 scattered", Board.rectangle(11, 11), 13, scattered(4), "frame"),
    Recipe("13x13 open, 12 scattered", Board.rectangle(13, 13), 18, scattered(12), "open"),
    Recipe("169 hexagons, 12 scattered", Board.named("hexagon", 6, 169), 7, scattered(12)),
    Recipe("144 triangles framed, 8", Board.named("triangle", 3, 144), 24, scattered(8), "frame"),
)

# The first call loads numba, so the second shows the time that planning takes.
_PREDICT = """
import json, sys, time
from knobel import monkey
puzzle = monkey.load(sys.argv[1])
monkey.estimate_seconds(puzzle, time_limit=0.1)
start = time.perf_counter()
predicted = monkey.estimate_seconds(puzzle)
print(json.dumps({"predicted": predicted, "seconds": time.perf_counter() - start}))
"""


def clued() -> Iterator[str]:
    if not CLUED.exists():
        yield row("Boards with clues", "skipped: their cards are not here")
        return
    with (CLUED / "expected.tsv").open(encoding="utf-8") as file:
        boards = list(csv.DictReader(file, delimiter="\t"))
    for board in boards:
        count, measured = _measure(CLUED / board["file"])
        if count.json["total"] != int(board["total"]):
            raise RuntimeError(f"the total for {board['file']} is wrong")
        known = int(board["cards laid in a known order"])
        yield row(board["file"], measured, f"{_cards(count)}; a known order takes {known:.1e}")


def planted() -> Iterator[str]:
    return _planted_rows(TUNING_BOARDS)


def planted_held_out() -> Iterator[str]:
    return _planted_rows(HELD_OUT_BOARDS)


def _planted_rows(recipes: Iterable[Recipe]) -> Iterator[str]:
    for recipe in recipes:
        puzzle, _ = recipe.plant()
        monkey.save(puzzle, path := SCRATCH / "planted.txt", force=True)
        count, measured = _measure(path)
        if count.json["complete"] and not count.json["total"]:
            raise RuntimeError(f"the planted solution of {recipe.name} was not found")
        yield row(recipe.name, measured, _cards(count))


def _measure(path: Path) -> tuple[Run, str]:
    options = ["--workers", 1, "--time-limit", _TIME_LIMIT, "--json"]
    count = run(KNOBEL, "monkey", "count", path, *options, allowed=(0, 3))
    planning = run(PYTHON, "-c", _PREDICT, path)
    seconds = planning.json["predicted"]
    predicted = "cannot tell" if seconds == float("inf") else f"predicted {seconds:.2g} s"
    measured = f"{count.seconds:.3g} s, of which planning {planning.seconds:.2g} s; {predicted}"
    return count, f"{measured}; {count.megabytes:.0f} MB"


def _cards(count: Run) -> str:
    cards = f"{count.json['stats']['nodes']:.1e} cards"
    return cards if count.json["complete"] else f"unfinished after {cards}"
