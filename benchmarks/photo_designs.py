"""Sets of cards with random artwork, so that the photo reader meets designs that it has not seen.

A picture is a list of polygons around the origin. The seam is y = 0, and a card is 1 wide.
"""

import colorsys
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from knobel.engine.vision.geometry import Array

CARD_PIXELS = 240

STYLES = (
    "shapes",  # Every picture has its own shape and colour.
    "recoloured",  # One shape in several colours.
    "patterned",  # Own shapes on a busy background.
    "diagonals",  # One shape on coloured triangles.
)
# Never change the reader because of how it does on these.
HELD_OUT_STYLES = (
    "ink",  # Outlines only, drawn a little differently on each card.
    "one-colour",  # Own shapes, all in the same colours.
    "mottled",  # Shapes without outlines on a cloudy background, as in a painting.
)

_INK = (35, 30, 30)

Colour = tuple[float, ...]


class CardSet(NamedTuple):
    rows: int
    cols: int
    faces: list[Array]  # An RGB image of each card.
    labels: list[list[str]]  # Each card's four labels, clockwise from the top.


class _Part(NamedTuple):
    polygon: Array
    hue_offset: float
    brightness: float


class _Picture(NamedTuple):
    parts: list[_Part]
    hue: float


def random_set(seed: int, style: str, *, twins: int = 0, decoys: int = 0) -> CardSet:
    """A solvable 3x3 set with four pictures.

    Up to three `twins` are exact copies of other cards. Up to two `decoys` are outer edges that
    show a half without a partner.
    """
    random = np.random.default_rng(seed)
    letters = "abcdef"[: 4 + decoys]
    labels = _solved_labels(random, letters[:4], twins)
    # The decoys go on the top of cell 1 and the bottom of cell 7, whose cards are never twins.
    for letter, (cell, side) in zip(letters[4:], [(1, 0), (7, 2)], strict=False):
        labels[cell][side] = f"{letter}+"

    first_hue = random.random()
    hue_step = 0 if style == "one-colour" else 1 / len(letters)
    shared_parts = _random_parts(random)
    pictures = {}
    for index, letter in enumerate(letters):
        parts = shared_parts if style in ("recoloured", "diagonals") else _random_parts(random)
        pictures[letter] = _Picture(parts, first_hue + index * hue_step)
    paper = _colour(random.random(), random.uniform(0, 0.4), random.uniform(0.6, 1))
    faces = {tuple(card): _paint_card(random, card, style, paper, pictures) for card in labels}
    shuffled = [labels[index] for index in random.permutation(len(labels))]
    return CardSet(3, 3, [faces[tuple(card)] for card in shuffled], shuffled)


def _solved_labels(random: Generator, letters: str, twins: int) -> list[list[str]]:
    """The labels of a solved board, row by row. Each half occurs at least twice."""
    halves = [letter + sign for letter in letters for sign in "+-"]
    while True:
        # Indices into `halves`, by cell and side. `^ 1` gives the index of a half's partner.
        cards = random.integers(len(halves), size=(9, 4))
        # Twins lie on cells that share no seam, so their neighbours can be made to fit.
        copies = [(0, 4), (8, 4), (2, 6)][:twins]
        for copy, original in copies:
            cards[copy] = cards[original]
        is_fixed = {cell for pair in copies for cell in pair}
        for cell in range(9):
            # The seams to the right and below. Sides are numbered clockwise from 0 at the top.
            seams = [(cell + 1, 1, 3)] if cell % 3 < 2 else []
            seams += [(cell + 3, 2, 0)] if cell < 6 else []
            for neighbour, side, facing_side in seams:
                if neighbour in is_fixed:
                    cards[cell, side] = cards[neighbour, facing_side] ^ 1
                else:
                    cards[neighbour, facing_side] = cards[cell, side] ^ 1
        if np.bincount(cards.ravel(), minlength=len(halves)).min() >= 2:
            return [[halves[half] for half in card] for card in cards]


def _colour(hue: float, saturation: float, value: float) -> Colour:
    return tuple(255 * channel for channel in colorsys.hsv_to_rgb(hue % 1, saturation, value))


def _random_parts(random: Generator) -> list[_Part]:
    """A body on the seam, and five smaller parts from one end to the other."""
    parts = [_Part(_blob(random, np.zeros(2), random.uniform(0.13, 0.24, 2)), 0, 0.85)]
    for y in (-0.2, -0.11, 0, 0.11, 0.2):
        centre = np.array([random.uniform(-1, 1) * (0.2 - abs(y) / 2), y])
        polygon = _blob(random, centre, random.uniform(0.03, 0.09, 2))
        parts.append(_Part(polygon, random.uniform(-0.12, 0.12), random.uniform(0.35, 1)))
    return parts


def _blob(random: Generator, centre: Array, radii: Array | float) -> Array:
    """A polygon in the shape of an ellipse with a randomly wavy outline."""
    angles = np.linspace(0, 2 * np.pi, 40, endpoint=False)
    waves = [0.12 * np.sin(count * angles + random.uniform(0, 7)) for count in (2, 3, 5)]
    circle = np.column_stack([np.cos(angles), np.sin(angles)])
    return np.asarray(centre + radii * (1 + np.sum(waves, axis=0))[:, None] * circle)


def _paint_card(
    random: Generator, labels: list[str], style: str, paper: Colour, pictures: dict[str, _Picture]
) -> Array:
    """Each half is painted at the top, and then the card is turned to its next side."""
    face = _background(random, style, paper)
    if style == "diagonals":
        triangle = np.array([(0, 0), (1, 0), (0.5, 0.5)])
        for label in labels:
            _fill(face, triangle, _colour(pictures[label[0]].hue, 0.7, 0.8))
            face = np.rot90(face).copy()
    for label in labels:
        _paint_half(random, face, pictures[label[0]], 1 if label[1] == "+" else -1, style)
        face = np.rot90(face).copy()
    return face


def _background(random: Generator, style: str, paper: Colour) -> Array:
    face = np.full((CARD_PIXELS, CARD_PIXELS, 3), paper, "u1")
    if style == "patterned":
        for centre in random.random((40, 2)):
            _fill(face, _blob(random, centre, 0.025), _colour(random.random(), 0.4, 0.6))
    if style == "mottled":
        noise = random.normal(0, 12, (9, 9, 3)) + random.normal(0, 20, (9, 9, 1))
        clouds = cv2.resize(noise, face.shape[:2], interpolation=cv2.INTER_CUBIC)
        return np.asarray((0.8 * face + clouds).clip(0, 255), "u1")
    return face


def _paint_half(random: Generator, face: Array, picture: _Picture, sign: int, style: str) -> None:
    # Neither printing nor cutting is exact.
    middle = np.array([0.5, 0]) + random.normal(0, [0.012, 0.005])
    hue = 0.1 if style == "diagonals" else picture.hue
    for part in picture.parts:
        polygon = middle + sign * part.polygon
        if style == "ink":
            _outline(face, polygon + random.normal(0, 0.008, 2), thickness=3)
            continue
        _fill(face, polygon, _colour(hue + part.hue_offset, 0.75, part.brightness))
        if style != "mottled":
            _outline(face, polygon, thickness=1)


def _fill(face: Array, polygon: Array, colour: Colour) -> None:
    cv2.fillPoly(face, [np.rint(polygon * CARD_PIXELS).astype("i4")], colour, cv2.LINE_AA)


def _outline(face: Array, polygon: Array, thickness: int) -> None:
    points = np.rint(polygon * CARD_PIXELS).astype("i4")
    cv2.polylines(face, [points], True, _INK, thickness, cv2.LINE_AA)


def outline_mask(shape: str) -> Array:
    """1 where a "triangle", a "hexagon" or a card with "tabs" covers a square card's face."""
    mask = np.zeros((CARD_PIXELS, CARD_PIXELS), "u1")
    if shape == "tabs":
        margin, radius = CARD_PIXELS // 6, CARD_PIXELS // 11
        mask[margin:-margin, margin:-margin] = 1
        for is_tab in (1, 1, 0, 0):
            depth = margin + (-1 if is_tab else 1) * radius * 2 // 3
            cv2.circle(mask, (CARD_PIXELS // 2, depth), radius, [is_tab], cv2.FILLED)
            mask = np.rot90(mask).copy()
    else:
        corners = {"triangle": 3, "hexagon": 6}[shape]
        angles = 2 * np.pi * np.arange(corners) / corners
        _fill(mask, 0.5 + 0.5 * np.column_stack([np.cos(angles), np.sin(angles)]), (1,))
    return mask.astype("f4")
