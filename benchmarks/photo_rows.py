"""How well photos are read, and how much work it is to correct them.

The real photos are other people's, and their rows are skipped if they are absent. Knobel is told
neither the size of the board nor the number of pictures.
"""

import time
from collections.abc import Iterator, Sequence
from statistics import median
from typing import NamedTuple

from PIL import Image

from benchmarks.measuring import KNOBEL, SCRATCH, amount, row, run
from benchmarks.photo_designs import HELD_OUT_STYLES, STYLES
from benchmarks.photo_left_out import leave_one_design_out
from benchmarks.photo_scenes import Scene, laid_out_again, random_scene
from benchmarks.photo_truth import (
    LabelledCard,
    RealPhoto,
    is_right,
    labels_as_read,
    misplaced_edges,
    real_photos,
    true_labels,
)
from benchmarks.photo_user import Effort, correct_until_right, edges_of
from benchmarks.puzzles import HERE
from knobel import monkey

# The detector's and the features' constants were set on the other designs, before these were known.
_LATER_DESIGNS = ("cola", "dogs", "hummingbirds", "insects", "penguins", "princess")
# Use lower seeds while changing the reader, so that these stay unseen.
_FIRST_UNSEEN_SEED = 10_000
_SCENES_PER_STYLE = 10


class _Outcome(NamedTuple):
    seconds: float
    found: bool = False  # All cards were detected.
    right: bool = False  # All edges were grouped and paired correctly.
    confident: bool = False
    misplaced: int = 0  # How many edges are in a wrong group.
    misplaced_and_unsure: int = 0  # How many of those the reading asks the user to check.
    effort: Effort | None = None  # Only for a wrong reading in which all cards were found.


def photos() -> Iterator[str]:
    yield _memory()
    yield from rendered_rows()
    if real := real_photos():
        yield from real_rows(real)
        yield from laid_out_again_rows(real)
        yield from left_out_rows(real)


def rendered_rows() -> Iterator[str]:
    for name, styles in (("known styles", STYLES), ("held-out styles", HELD_OUT_STYLES)):
        seeds = range(_FIRST_UNSEEN_SEED, _FIRST_UNSEEN_SEED + _SCENES_PER_STYLE * len(styles))
        scenes = (random_scene(seed, styles[seed % len(styles)]) for seed in seeds)
        outcomes = [_judge(scene.encoded(), scene.cards) for scene in scenes]
        yield from _summary(f"Rendered designs, {name}", outcomes)


def real_rows(real: Sequence[RealPhoto]) -> Iterator[str]:
    outcomes = {photo.path: _judge(photo.path.read_bytes(), photo.cards) for photo in real}
    seconds = median(outcome.seconds for outcome in outcomes.values())
    yield amount("Reading a real photo", "median CPU time", seconds, "s")
    yield from _summary("Real photos, tuned on", list(outcomes.values()))
    for kind, name in (("table", "camera"), ("composed", "composed"), ("shop", "publishers'")):
        rights = [outcomes[photo.path].right for photo in real if photo.kind == kind]
        yield row(f"Real photos, tuned on: {name} photos wholly right", "", _share(rights))
    solvable = [outcomes[photo.path] for photo in real if photo.solvable]
    confident = [outcome.confident for outcome in solvable if outcome.right]
    yield row("Real photos, tuned on: confident, if right and solvable", "", _share(confident))


def laid_out_again_rows(real: Sequence[RealPhoto]) -> Iterator[str]:
    """Cut out the cards of each design's largest photo, and render two new photos of them."""
    by_size = sorted(real, key=lambda photo: photo.path.stat().st_size)
    largest = {photo.design: photo for photo in by_size}
    outcomes = []
    for seed, photo in enumerate(2 * list(largest.values()), _FIRST_UNSEEN_SEED):
        with Image.open(photo.path) as image:
            scene = laid_out_again(Scene(image, photo.cards), seed)
        outcomes.append(_judge(scene.encoded(), scene.cards))
    yield from _summary("Real cards in new settings", outcomes)


def left_out_rows(real: Sequence[RealPhoto]) -> Iterator[str]:
    results = leave_one_design_out(real)
    later = [
        result
        for photo, result in zip(real, results, strict=True)
        if photo.design in _LATER_DESIGNS
    ]
    for name, chosen in (("all designs", results), ("the later designs", later)):
        with_retries = _share([result.right for result in chosen])
        without = _share([result.right and not result.needs_retry for result in chosen])
        yield row(f"Left out, {name}: wholly right", f"{with_retries} with retries", without)


def _summary(name: str, outcomes: Sequence[_Outcome]) -> Iterator[str]:
    wrong = [outcome for outcome in outcomes if not outcome.right]
    found = _share([outcome.found for outcome in outcomes])
    right = _share([outcome.right for outcome in outcomes])
    yield row(f"{name}: wholly right", f"all cards found in {found}", right)
    yield row(f"{name}: confident, if wrong", "", _share([outcome.confident for outcome in wrong]))
    listed = sum(outcome.misplaced_and_unsure for outcome in wrong)
    misplaced = sum(outcome.misplaced for outcome in wrong)
    yield row(f"{name}: misplaced edges listed as unsure", "", f"{listed} of {misplaced}")
    if efforts := [outcome.effort for outcome in wrong if outcome.effort]:
        finished = _share([effort.finished for effort in efforts])
        accepted = median(effort.accepted for effort in efforts)
        corrections = median(effort.corrections for effort in efforts)
        measured = f"{finished} finished; median of {accepted:g} edges accepted"
        yield row(f"{name}: a simulated user's corrections", measured, f"median {corrections:g}")


def _share(flags: Sequence[bool]) -> str:
    return f"{sum(flags)} of {len(flags)}"


def _judge(image: bytes, truth: Sequence[LabelledCard]) -> _Outcome:
    start = time.process_time()
    try:
        reading = monkey.read_photo(image)
    except monkey.PhotoError:
        return _Outcome(time.process_time() - start)
    outcome = _Outcome(time.process_time() - start, confident=reading.confident)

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
