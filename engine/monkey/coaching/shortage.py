"""What counting the labels alone can prove."""

from collections import Counter

from knobel.models.monkey.census import label_counts, supplies
from knobel.models.monkey.puzzle import Puzzle
from knobel.models.words import listed, plural, quoted


def counting_argument(puzzle: Puzzle) -> str | None:
    """Why there can be no solution, where too few edges show some label."""
    counts = label_counts(puzzle)
    for label, outer in Counter(puzzle.outer_labels.values()).items():
        if counts[label] < outer:
            return (
                f"The frame needs {quoted(label.name)} on {plural(outer, 'edge')}, "
                f"and the cards show it on {counts[label]}."
            )
        counts[label] -= outer
    possible = 0
    shortages = []
    for head, _, _ in supplies(puzzle):
        rare, common = sorted([head, head.partner], key=lambda label: counts[label])
        possible += counts[head] // 2 if rare == common else counts[rare]
        if rare == common and counts[head] % 2:
            shortages.append(f"an odd number of {quoted(head.name)} ({counts[head]})")
        elif counts[rare] < counts[common]:
            shortages.append(
                f"{counts[rare]} {quoted(rare.name)} for {counts[common]} {quoted(common.name)}"
            )
    seams = len(puzzle.board.seams)
    if possible >= seams:
        return None
    beside = "beside those for the frame, " if puzzle.outer_labels else ""
    return (
        f"The board has {plural(seams, 'seam')}, and the labels make only "
        f"{plural(possible, 'matching pair')}: {beside}the cards have {listed(shortages)}."
    )
