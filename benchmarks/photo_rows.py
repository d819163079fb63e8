"""How well photos are read, and how much work it is to correct them.

The photos are other people's, and their rows are skipped if they are absent. Knobel is told
neither the size of the board nor the number of pictures.
"""

import json
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median
from typing import NamedTuple

from PIL import Image

from benchmarks.measuring import KNOBEL, SCRATCH, amount, row, run
from benchmarks.photo_truth import (
    LabelledCard,
    is_right,
    labels_as_read,
    misplaced_edges,
    true_labels,
)
from benchmarks.photo_user import Effort, correct_until_right, edges_of
from benchmarks.puzzles import HERE, OUTSIDE
from knobel import monkey

PHOTOS = OUTSIDE.parent / "photos"

# Never look at these designs, or score them, while changing the reader.
HELD_OUT = ("birds", "clowns", "dogs", "hummingbirds", "pinkfrogs", "teapots", "vikings")


class _Outcome(NamedTuple):
    kind: str
    held_out: bool
    solvable: bool
    seconds: float
    found: bool = False
    right: bool = False
    confident: bool = False
    misplaced: int = 0
    misplaced_and_unsure: int = 0
    effort: Effort | None = None  # Only for a wrong reading in which all cards were found.


_Summary = Callable[[list[_Outcome]], str]


def photos() -> Iterator[str]:
    yield _memory()
    outcomes = [_judge(path) for path in sorted(PHOTOS.glob("*.jpg"))]
    if not outcomes:
        return
    yield amount("Reading a photo", "median", median(one.seconds for one in outcomes), "s")
    yield _row("Photos on which all cards are found", outcomes, _share_found)
    yield _row("Photos read wholly right", outcomes, _share_right)
    for kind, name in (("table", "Camera"), ("composed", "Composed"), ("shop", "Publishers'")):
        of_kind = [one for one in outcomes if one.kind == kind]
        yield _row(f"{name} photos read wholly right", of_kind, _share_right)
    wrong = [one for one in outcomes if not one.right]
    yield _row("Wrong readings that are confident", wrong, _share_confident)
    right = [one for one in outcomes if one.right and one.solvable]
    yield _row("Right readings of solvable sets that are confident", right, _share_confident)
    yield _row("Misplaced edges that are listed as unsure", wrong, _share_unsure)
    yield _row("A simulated user's steps to the true reading, median", wrong, _median_effort)


def _row(what: str, outcomes: list[_Outcome], summary: _Summary) -> str:
    held_out = [one for one in outcomes if one.held_out]
    return row(what, f"held-out designs: {summary(held_out)}", summary(outcomes))


def _share_found(outcomes: list[_Outcome]) -> str:
    return f"{sum(one.found for one in outcomes)} of {len(outcomes)}"


def _share_right(outcomes: list[_Outcome]) -> str:
    return f"{sum(one.right for one in outcomes)} of {len(outcomes)}"


def _share_confident(outcomes: list[_Outcome]) -> str:
    return f"{sum(one.confident for one in outcomes)} of {len(outcomes)}"


def _share_unsure(outcomes: list[_Outcome]) -> str:
    listed = sum(one.misplaced_and_unsure for one in outcomes)
    return f"{listed} of {sum(one.misplaced for one in outcomes)}"


def _median_effort(outcomes: list[_Outcome]) -> str:
    efforts = [one.effort for one in outcomes if one.effort]
    if not efforts:
        return "none needed"
    corrections = median(effort.corrections for effort in efforts)
    accepted = median(effort.accepted for effort in efforts)
    finished = sum(effort.finished for effort in efforts)
    return f"{corrections:g} corrected, {accepted:g} accepted ({finished} of {len(efforts)} done)"


def _judge(path: Path) -> _Outcome:
    known = json.loads(path.with_suffix(".json").read_bytes())
    truth = [LabelledCard(card["corners"], card["edges"]) for card in known["cards"]]
    start = time.perf_counter()
    try:
        reading = monkey.read_photo(path)
    except monkey.PhotoError:
        reading = None
    seconds = time.perf_counter() - start
    outcome = _Outcome(known["kind"], path.name.startswith(HELD_OUT), known["solvable"], seconds)
    if reading is None:
        return outcome

    outcome = outcome._replace(confident=reading.confident)
    real = true_labels([card.corners for card in reading.cards], truth)
    if real is None:
        return outcome
    read = labels_as_read(reading)
    if is_right(read, real):
        return outcome._replace(found=True, right=True)
    edges = edges_of(reading)
    misplaced = {edges[index] for index in misplaced_edges(read, real)}
    return outcome._replace(
        found=True,
        misplaced=len(misplaced),
        misplaced_and_unsure=len(misplaced.intersection(reading.unsure)),
        effort=correct_until_right(reading, real),
    )


def _memory() -> str:
    path = SCRATCH / "large.jpg"
    with Image.open(HERE.parent / "examples" / "photo.jpg") as example:
        example.resize((3700, 3250)).save(path)
    process = run(KNOBEL, "monkey", "photo", path, "--json", allowed=(0, 3))
    return amount("Memory for a photo of 12 megapixels", "", process.megabytes, "MB")
