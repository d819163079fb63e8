"""Sets of printed cards for the photo tests: Knobel's own sheets, and random artwork."""

import colorsys
import tempfile
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
import pypdfium2

from knobel import monkey

CARD_PIXELS = 240

# "shapes": every picture has its own shape. "recoloured": one shape in several colours.
# "patterned": own shapes on a busy background. "diagonals": one shape on coloured triangles.
STYLES = ("shapes", "recoloured", "patterned", "diagonals")

_INK = (35, 30, 30)


class CardSet(NamedTuple):
    rows: int
    cols: int
    faces: list  # An RGB image of each card.
    labels: list  # The names of each card's four labels, clockwise from the top.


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


def random_set(seed, style="shapes", *, twins=0, decoys=0, pictures=4):
    """A solvable 3x3 set with new artwork.

    `twins` cards are exact copies of others. `decoys` outer edges show halves without a partner.
    """
    random = np.random.default_rng(seed)
    letters = "abcdefghij"[: pictures + decoys]
    labels = _solved_labels(random, letters[:pictures], twins)
    # These cells are in the middle of the board's sides, and are never twins.
    for letter, (cell, side) in zip(letters[pictures:], [(1, 0), (7, 2)], strict=False):
        labels[cell][side] = f"{letter}+"

    first_hue = random.random()
    hues = {letter: first_hue + n / len(letters) for n, letter in enumerate(letters)}
    shared_shape = _random_shape(random)
    has_one_shape = style in ("recoloured", "diagonals")
    shapes = {name: shared_shape if has_one_shape else _random_shape(random) for name in letters}
    paper = _colour(random.random(), random.uniform(0, 0.4), random.uniform(0.6, 1))
    faces = {}
    for card in labels:
        if tuple(card) not in faces:
            faces[tuple(card)] = _paint_card(random, card, style, paper, shapes, hues)
    order = random.permutation(len(labels))
    return CardSet(3, 3, [faces[tuple(labels[n])] for n in order], [labels[n] for n in order])


def _solved_labels(random, letters, twins):
    """The labels of a solved board, row by row. Each half occurs at least twice."""
    halves = [letter + sign for letter in letters for sign in "+-"]
    while True:
        cards = random.integers(len(halves), size=(9, 4))
        # Twins lie on cells that share no seam, so their neighbours can be made to fit.
        copies = [(0, 4), (8, 4), (2, 6)][:twins]
        for copy, original in copies:
            cards[copy] = cards[original]
        is_fixed = {cell for pair in copies for cell in pair}
        for cell in range(9):
            seams = [(cell + 1, 1, 3)] if cell % 3 < 2 else []
            seams += [(cell + 3, 2, 0)] if cell < 6 else []
            for neighbour, side, facing_side in seams:
                if neighbour in is_fixed:
                    cards[cell, side] = cards[neighbour, facing_side] ^ 1
                else:
                    cards[neighbour, facing_side] = cards[cell, side] ^ 1
        if np.bincount(cards.ravel(), minlength=len(halves)).min() >= 2:
            return [[halves[half] for half in card] for card in cards]


def _colour(hue, saturation, value):
    return tuple(255 * channel for channel in colorsys.hsv_to_rgb(hue % 1, saturation, value))


def _random_shape(random):
    """Polygons with a hue offset and a brightness each. The seam is y = 0, and a card is 1 wide."""
    body = _blob(random, centre=(0, 0), radii=random.uniform(0.13, 0.24, 2))
    parts = [(body, 0, 0.85)]
    for y in (-0.2, -0.11, 0, 0.11, 0.2):
        centre = (random.uniform(-1, 1) * (0.2 - abs(y) / 2), y)
        part = _blob(random, centre, radii=random.uniform(0.03, 0.09, 2))
        parts.append((part, random.uniform(-0.12, 0.12), random.uniform(0.35, 1)))
    return parts


def _blob(random, centre, radii):
    angles = np.linspace(0, 2 * np.pi, 40, endpoint=False)
    wobble = 1 + sum(0.12 * np.sin(n * angles + random.uniform(0, 7)) for n in (2, 3, 5))
    return centre + radii * wobble[:, None] * np.column_stack([np.cos(angles), np.sin(angles)])


def _paint_card(random, labels, style, paper, shapes, hues):
    face = np.full((CARD_PIXELS, CARD_PIXELS, 3), paper, "u1")
    if style == "patterned":
        for centre in random.random((40, 2)):
            _fill(face, _blob(random, centre, 0.025), _colour(random.random(), 0.4, 0.6), None)
    if style == "diagonals":
        for letter, _ in labels:
            triangle = np.array([(0, 0), (1, 0), (0.5, 0.5)])
            _fill(face, triangle, _colour(hues[letter], 0.7, 0.8), None)
            face = np.rot90(face).copy()
    for letter, sign in labels:
        # Neither printing nor cutting is exact.
        middle = np.array([0.5, 0]) + random.normal(0, [0.012, 0.005])
        hue = 0.1 if style == "diagonals" else hues[letter]
        for polygon, hue_offset, brightness in shapes[letter]:
            on_card = middle + (polygon if sign == "+" else -polygon)
            _fill(face, on_card, _colour(hue + hue_offset, 0.75, brightness), _INK)
        face = np.rot90(face).copy()
    return face


def _fill(face, polygon, colour, outline):
    points = [np.rint(polygon * CARD_PIXELS).astype("i4")]
    cv2.fillPoly(face, points, colour, cv2.LINE_AA)
    if outline:
        cv2.polylines(face, points, True, outline, 1, cv2.LINE_AA)
