"""Scanning an image for squares whose four sides lie on lines.

Nothing is assumed of the background, so cards that touch are found like those that lie apart.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from knobel.engine.deadline import Deadline
from knobel.engine.vision.geometry import UNIT_SQUARE, Array
from knobel.engine.vision.line_map import Lines

_CELL = 2  # Squares are tried at every second pixel.
_MARGIN = 4  # Cells by which a square may overhang the image.
_LEAST_SCORE = 0.18
_PEAKS = 40  # For each size and angle.
_INTERIOR_WEIGHT = 0.6
_USUAL_INTERIOR = 0.7
_OVERLAP = 0.14  # Of a side. Squares that reach further into each other are not both cards.


class Sweep(NamedTuple):
    """How finely to scan."""

    step: float  # Degrees between the angles tried.
    spread: float  # Degrees by which a line may differ from the side that it supports.
    slack: float  # The share of its length by which each side may move on its own.
    unseen: int  # The strength of a line beyond the photo, where a card may just end.


@dataclass(frozen=True)
class Squares:
    """Parallel arrays. `centres` are complex, and so are `tops`, which run along the top sides."""

    centres: Array
    tops: Array
    scores: Array

    def __len__(self) -> int:
        return len(self.scores)

    def __getitem__(self, which: Array | slice | list[int]) -> "Squares":
        return Squares(self.centres[which], self.tops[which], self.scores[which])

    @property
    def quads(self) -> Array:
        corners = self.centres[:, None] + self.tops[:, None] * ((UNIT_SQUARE - 0.5) @ [1, 1j])
        return np.stack([corners.real, corners.imag], axis=-1)

    def best_apart(self, most: int) -> "Squares":
        """The best square, the best that does not overlap it, and so on."""
        free = np.argsort(-self.scores, kind="stable")
        chosen: list[int] = []
        while len(free) and len(chosen) < most:
            chosen.append(best := free[0])
            offsets = self.centres[free] - self.centres[best]
            in_sides = np.array([offsets / self.tops[best], offsets / self.tops[free]])
            distances = np.maximum(abs(in_sides.real), abs(in_sides.imag)).max(axis=0)
            turns = np.angle(self.tops[free] / self.tops[best])
            touching = (1 + abs(np.cos(turns)) + abs(np.sin(turns))) / 2
            free = free[distances > touching - _OVERLAP]
        return self[chosen]


def scan(
    lines: Lines,
    sides: Sequence[float],
    sweep: Sweep,
    deadline: Deadline,
    interior: Array | None = None,
) -> Squares:
    """The squares of these sizes that score better than their surroundings.

    `interior` says of each pixel, from 0 to 255, how much it looks like part of a card.
    """
    found = [(np.zeros(0, complex), np.zeros(0, complex), np.zeros(0))]
    for degrees in np.arange(-45, 45, sweep.step):
        deadline.check()
        found += _scan_at(degrees, lines, sides, sweep, interior)
    return Squares(*map(np.concatenate, zip(*found, strict=True)))


def _scan_at(
    degrees: float, lines: Lines, sides: Sequence[float], sweep: Sweep, interior: Array | None
) -> Iterator[tuple[Array, Array, Array]]:
    frame = _Frame(degrees, lines.strength.shape)
    level, upright = (
        frame.sample(_support(lines, normal, sweep), sweep.unseen)
        for normal in (degrees + 90, degrees)
    )
    inside = None if interior is None else frame.sample(interior, 0)
    for side in sides:
        half = round(side / _CELL / 2)
        if 2 * half >= min(level.shape):
            continue
        scores = _outline_scores(level, upright, half, sweep.slack)
        if inside is not None:
            filled = cv2.blur(inside, (2 * half, 2 * half))[half:-half, half:-half]
            scores += _INTERIOR_WEIGHT * (filled.astype("f4") / 255 - _USUAL_INTERIOR)
        rows, cols = _peaks(scores, half // 2 | 1)
        centres = frame.origin + frame.step * (cols + half + 1j * (rows + half))
        yield centres, np.full(len(rows), frame.step * side / _CELL), scores[rows, cols]


def _support(lines: Lines, normal: float, sweep: Sweep) -> Array:
    support = cv2.dilate(lines.facing(normal, sweep.spread), _block(3, 3))
    return cv2.max(support, lines.beyond * np.uint8(sweep.unseen))


class _Frame:
    """A grid of cells that covers an image at an angle, so that turned squares stand upright."""

    def __init__(self, degrees: float, shape: tuple[int, ...]) -> None:
        self.step = _CELL * np.exp(1j * np.radians(degrees))
        corners = UNIT_SQUARE @ [shape[1], 1j * shape[0]] / self.step
        self.origin = (
            complex(corners.real.min() - _MARGIN, corners.imag.min() - _MARGIN) * self.step
        )
        self._size = [int(np.ptp(part)) + 2 * _MARGIN for part in (corners.real, corners.imag)]

    def sample(self, image: Array, beyond: int) -> Array:
        terms = np.array([self.step, 1j * self.step, self.origin])
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        matrix = np.array([terms.real, terms.imag])
        return cv2.warpAffine(image, matrix, self._size, flags=flags, borderValue=[beyond])


def _outline_scores(level: Array, upright: Array, half: int, slack: float) -> Array:
    """For each centre, half the mean of the four sides and half the weakest, from 0 to 1."""
    side = 2 * half
    play = 2 * round(slack * side) + 1
    level = _loosened(cv2.blur(level, (side, 1)), _block(play, 1))[:, half:-half]
    upright = _loosened(cv2.blur(upright, (1, side)), _block(1, play))[half:-half]
    top, bottom, left, right = level[:-side], level[side:], upright[:, :-side], upright[:, side:]
    weakest = cv2.min(cv2.min(top, bottom), cv2.min(left, right))
    mean = _blend(_blend(top, bottom), _blend(left, right))
    return cv2.addWeighted(mean, 0.5 / 255, weakest, 0.5 / 255, 0, dtype=cv2.CV_32F)


def _loosened(support: Array, play: Array) -> Array:
    """The best support within `play`. A little of the exact one keeps a peak in the middle."""
    return _blend(cv2.dilate(support, play), support, 0.85)


def _blend(first: Array, second: Array, share: float = 0.5) -> Array:
    return cv2.addWeighted(first, share, second, 1 - share, 0)


def _block(rows: int, cols: int) -> Array:
    return np.ones((rows, cols), "u1")


def _peaks(scores: Array, width: int) -> tuple[Array, ...]:
    highest = cv2.dilate(scores, _block(width, width))
    at = np.flatnonzero((scores == highest) & (scores > _LEAST_SCORE))
    return np.unravel_index(at[np.argsort(-scores.flat[at])[:_PEAKS]], scores.shape)
