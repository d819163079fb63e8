"""Knobel's own sheets as cards to photograph.

`python -m tests.photographs` makes examples/photo.jpg again.
"""

import tempfile
from functools import cache
from itertools import pairwise
from pathlib import Path

import cv2
import numpy as np
import pypdfium2

from benchmarks.photo_designs import CARD_PIXELS, CardSet
from benchmarks.photo_scenes import Setting, photograph
from knobel import monkey


@cache
def from_sheet(puzzle):
    """Print the puzzle with Knobel, and cut the sheet along its lines."""
    with tempfile.TemporaryDirectory() as folder:
        monkey.save_sheet(puzzle, Path(folder, "sheet.pdf"))
        document = pypdfium2.PdfDocument(Path(folder, "sheet.pdf").read_bytes())
    sheet = np.asarray(document[0].render(scale=2).to_pil().convert("RGB"))
    ink = sheet.max(axis=2) < 200
    size = (CARD_PIXELS, CARD_PIXELS)
    faces = [
        cv2.resize(sheet[top:bottom, left:right], size, interpolation=cv2.INTER_AREA)
        for top, bottom in pairwise(_cutting_lines(ink.sum(axis=1)))
        for left, right in pairwise(_cutting_lines(ink.sum(axis=0)))
    ]
    labels = [[label.name for label in card.edges] for card in puzzle.cards]
    return CardSet(puzzle.rows, puzzle.cols, faces[: len(labels)], labels)


def _cutting_lines(ink_per_line):
    inked = np.flatnonzero(ink_per_line > 0.85 * ink_per_line.max())
    runs = np.split(inked, np.flatnonzero(np.diff(inked) > 1) + 1)
    return [int(run.mean()) for run in runs]


if __name__ == "__main__":
    example = photograph(from_sheet(monkey.generate("3x3", seed=1)), 1, Setting(width=800))
    example.image.save(Path(__file__).parents[1] / "examples" / "photo.jpg", quality=80)
