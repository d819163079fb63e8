"""Prove that a puzzle has no solution by counting its labels (the pigeonhole principle)."""

from collections import Counter

from knobel.models.monkey.label_statistics import label_counts, supplies
from knobel.models.monkey.puzzle import Puzzle
from knobel.models.words import listed, plural, quoted


def counting_argument(puzzle: Puzzle) -> str | None:
    """A sentence that says why there is no solution, or None if counting does not show that."""
    counts = label_counts(puzzle)
    for label, needed in Counter(puzzle.outer_labels.values()).items():
        if counts[label] < needed:
            return (
                f"The frame needs {quoted(label.name)} on {plural(needed, 'edge')}, "
                f"and the cards show it on {counts[label]}."
            )
        counts[label] -= needed

    pairs = 0
    shortages = []
    for label, _, _ in supplies(puzzle):
        if label.fits(label):
            pairs += counts[label] // 2
            if counts[label] % 2:
                shortages.append(f"an odd number of {quoted(label.name)} ({counts[label]})")
            continue
        rare, common = sorted([label, label.partner], key=lambda half: counts[half])
        pairs += counts[rare]
        if counts[rare] < counts[common]:
            shortages.append(
                f"{counts[rare]} {quoted(rare.name)} for {counts[common]} {quoted(common.name)}"
            )

    seams = len(puzzle.board.seams)
    if pairs >= seams:
        return None
    aside = "apart from those for the frame, " if puzzle.outer_labels else ""
    return (
        f"The board has {plural(seams, 'seam')} where two cards meet, and the labels make only "
        f"{plural(pairs, 'matching pair')}: {aside}the cards have {listed(shortages)}."
    )
