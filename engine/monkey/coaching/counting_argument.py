"""Prove that a puzzle has no solution by counting its labels (the pigeonhole principle)."""

from collections import Counter
from collections.abc import Iterator

from knobel.models.monkey.label_statistics import label_counts, supplies
from knobel.models.monkey.puzzle import Label, Puzzle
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

    paired_edges = sum(_paired_edges(label, counts) for label in counts)
    pairs = paired_edges // 2
    seams = len(puzzle.board.seams)
    if pairs >= seams:
        return None
    shortages = list(_shortages(puzzle, counts))
    aside = "apart from those for the frame, " if puzzle.outer_labels else ""
    return (
        f"The board has {plural(seams, 'seam')} where two cards meet, and the labels make only "
        f"{plural(pairs, 'matching pair')}: {aside}the cards have {listed(shortages)}."
    )


def _paired_edges(label: Label, counts: Counter[Label]) -> int:
    """How many edges with this label can have a partner at the same time."""
    if label.fits(label):
        return counts[label] - counts[label] % 2
    return min(counts[label], counts[label.partner])


def _shortages(puzzle: Puzzle, counts: Counter[Label]) -> Iterator[str]:
    """A phrase for each picture that has edges left over."""
    for label, _, _ in supplies(puzzle):
        if label.fits(label) and counts[label] % 2:
            yield f"an odd number of {quoted(label.name)} ({counts[label]})"
        rare, common = sorted([label, label.partner], key=lambda half: counts[half])
        if counts[rare] < counts[common]:
            yield f"{counts[rare]} {quoted(rare.name)} for {counts[common]} {quoted(common.name)}"
