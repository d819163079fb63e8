"""How well and how fast photos are read. They are other people's, and are skipped if absent."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from benchmarks.measuring import KNOBEL, PYTHON, SCRATCH, Run, amount, as_long, row, run
from benchmarks.photo_truth import Seen, is_right, true_edges
from benchmarks.puzzles import HERE, OUTSIDE

PHOTOS = OUTSIDE.parent / "photos"
PROTOTYPE = OUTSIDE.parent / "prototypes" / "photo.py"
HELD_OUT = ("birds", "clowns", "pinkfrogs", "teapots", "vikings")  # Never tune on these designs.
_TIMED = 6  # Every so many photos are given to the prototype too.


class _Outcome(NamedTuple):
    kind: str
    held_out: bool
    solvable: bool
    found: bool
    right: bool
    confident: bool


def photos() -> Iterator[str]:
    yield _memory()
    paths = sorted(PHOTOS.glob("*.jpg"))
    if not paths:
        return
    outcomes = list(map(_judge, paths))
    for what, among, figure in (
        ("Photos on which all cards are found", outcomes, "found"),
        ("Table photos read wholly right", [o for o in outcomes if o.kind == "table"], "right"),
        ("Composed photos likewise", [o for o in outcomes if o.kind == "composed"], "right"),
        ("Publishers' pictures likewise", [o for o in outcomes if o.kind == "shop"], "right"),
        ("Wrong readings that are confident", [o for o in outcomes if not o.right], "confident"),
        (
            "Right readings of solvable sets that are confident",
            [o for o in outcomes if o.right and o.solvable],
            "confident",
        ),
    ):
        held_out = [outcome for outcome in among if outcome.held_out]
        yield row(what, f"held-out designs: {_share(held_out, figure)}", _share(among, figure))
    if PROTOTYPE.exists():
        yield _against_prototype(paths[::_TIMED])


def _share(outcomes: list[_Outcome], figure: str) -> str:
    return f"{sum(getattr(outcome, figure) for outcome in outcomes)} of {len(outcomes)}"


def _read(path: Path) -> Run:
    return run(KNOBEL, "monkey", "photo", path, "--json", allowed=(0, 2, 3))


def _judge(path: Path) -> _Outcome:
    """Knobel is told neither the size nor the number of pictures."""
    known = json.loads(path.with_suffix(".json").read_bytes())
    refused = b'{"cards": [], "confident": false}'
    reading = json.loads(_read(path).output.read_bytes() or refused)
    cards, truth = (
        [Seen(card["corners"], card["edges"]) for card in one["cards"]] for one in (reading, known)
    )
    return _Outcome(
        known["kind"],
        path.name.startswith(HELD_OUT),
        bool(known["solvable"]),
        true_edges(cards, truth) is not None,
        is_right(cards, truth),
        reading["confident"],
    )


def _against_prototype(paths: list[Path]) -> str:
    ours = theirs = 0.0
    for path in paths:
        size = json.loads(path.with_suffix(".json").read_bytes())["rows"]
        options = ("--size", size, "--out", SCRATCH / "prototype")
        theirs += run(PYTHON, PROTOTYPE, path, *options, allowed=(0, 2)).wall
        ours += _read(path).wall
    return as_long("A photo against the prototype", ours / len(paths), theirs / len(paths))


def _memory() -> str:
    with Image.open(HERE.parent / "examples" / "photo.jpg") as example:
        example.resize((3700, 3250)).save(path := SCRATCH / "large.jpg")
    return amount("Memory for a photo of 12 megapixels", "", _read(path).megabytes, "MB")
