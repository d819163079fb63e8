"""A sliding-window search for squares whose four sides lie on lines.

For each angle, the line map is resampled so that squares at that angle are axis-aligned. Box
filters then score all positions at once, and non-maximum suppression keeps the best. Nothing is
assumed about the background, so cards that touch are found like cards that lie apart.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from knobel.engine.deadline import Deadline
from knobel.engine.vision.geometry import UNIT_SQUARE, Array, as_complex
from knobel.engine.vision.line_map import LineMap

_STRIDE = 2  # Pixels between the positions that are tried.
_PADDING = 4  # Strides by which a square may extend beyond the image.
_MIN_SCORE = 0.18  # Scores run from 0 to about 1, for a square with four bold sides.
_MIN_RELATIVE_SCORE = 0.55  # Against the best squares' score.
_MAX_PEAKS = 40  # For each size and angle.
_INTERIOR_WEIGHT = 0.6  # How much the colours inside a square count, beside its outline.
_NEUTRAL_INTERIOR = 0.7  # A mean card probability that neither raises nor lowers a score.
_MAX_OVERLAP = 0.14  # In side lengths. Squares that overlap more cannot both be cards.


class SearchSettings(NamedTuple):
    angle_step: float  # Degrees between the angles that are tried.
    angle_tolerance: float  # Degrees by which a line may differ from the side that it supports.
    side_tolerance: float  # How far each side may shift on its own, in side lengths.
    outside_strength: int  # The line strength assumed beyond the photo, where a card may end.


@dataclass(frozen=True)
class Squares:
    """Parallel arrays that describe scored squares. Points and vectors are complex numbers."""

    centres: Array
    tops: Array  # The vector along the top side, which gives both size and angle.
    scores: Array

    def __len__(self) -> int:
        return len(self.scores)

    def __getitem__(self, which: Array | slice | list[int]) -> "Squares":
        return Squares(self.centres[which], self.tops[which], self.scores[which])

    @property
    def quads(self) -> Array:
        corners = self.centres[:, None] + self.tops[:, None] * as_complex(UNIT_SQUARE - 0.5)
        return np.stack([corners.real, corners.imag], axis=-1)

    @property
    def best_score(self) -> float:
        """The median of the three best scores, so that one outlier does not set the standard."""
        return float(np.median(np.sort(self.scores)[-3:])) if len(self) else 0

    def without_low_scores(self) -> "Squares":
        return self[self.scores > _MIN_RELATIVE_SCORE * self.best_score]

    def joined(self, other: "Squares") -> "Squares":
        return Squares(
            np.append(self.centres, other.centres),
            np.append(self.tops, other.tops),
            np.append(self.scores, other.scores),
        )

    def suppress_overlaps(self, limit: int) -> "Squares":
        """Greedy non-maximum suppression: the best square, the best one clear of it, and so on."""
        remaining = np.argsort(-self.scores, kind="stable")
        chosen: list[int] = []
        while len(remaining) and len(chosen) < limit:
            best = remaining[0]
            chosen.append(best)
            remaining = remaining[self[remaining].are_clear_of(self.centres[best], self.tops[best])]
        return self[chosen]

    def are_clear_of(self, centre: complex, top: complex) -> Array:
        """Whether each square lies clear of the given one, by the separating axis test."""
        offsets = self.centres - centre
        along_axes = np.array([offsets / top, offsets / self.tops])
        distances = np.maximum(abs(along_axes.real), abs(along_axes.imag)).max(axis=0)
        angles = np.angle(self.tops / top)
        touching_distances = (1 + abs(np.cos(angles)) + abs(np.sin(angles))) / 2
        return np.asarray(distances > touching_distances - _MAX_OVERLAP)


def search_squares(
    lines: LineMap,
    sides: Sequence[float],
    settings: SearchSettings,
    deadline: Deadline,
    card_probability: Array | None = None,
    parallel_to: Array | None = None,
) -> Squares:
    """Find the squares with these side lengths whose scores are local maxima.

    `card_probability` says for each pixel, from 0 to 255, how likely it is to be part of a card.
    `parallel_to` limits the search to about the angles of these vectors.
    """
    angles = np.arange(-45, 45, settings.angle_step)
    if parallel_to is not None:
        # A square looks the same every 90 degrees, so differences are wrapped to -45 to 45.
        differences = (angles[:, None] - np.angle(parallel_to, deg=True) + 45) % 90 - 45
        angles = angles[abs(differences).min(axis=1) <= settings.angle_step]
    found = [(np.zeros(0, complex), np.zeros(0, complex), np.zeros(0))]
    for degrees in angles:
        deadline.check()
        found += _search_at_angle(degrees, lines, sides, settings, card_probability)
    centres, tops, scores = map(np.concatenate, zip(*found, strict=True))
    return Squares(centres, tops, scores)


def _search_at_angle(
    degrees: float,
    lines: LineMap,
    sides: Sequence[float],
    settings: SearchSettings,
    card_probability: Array | None,
) -> Iterator[tuple[Array, Array, Array]]:
    """Yield the centres, tops and scores of the best squares of each size."""
    grid = _RotatedGrid(degrees, lines.strength.shape)
    horizontal = grid.sample(_support(lines, degrees + 90, settings), settings.outside_strength)
    vertical = grid.sample(_support(lines, degrees, settings), settings.outside_strength)
    interior = None if card_probability is None else grid.sample(card_probability, 0)
    for side in sides:
        half = round(side / _STRIDE / 2)  # Half a side, in steps of the grid.
        if 2 * half >= min(horizontal.shape):
            continue
        scores = _outline_scores(horizontal, vertical, half, settings.side_tolerance)
        if interior is not None:
            means = cv2.blur(interior, (2 * half, 2 * half))[half:-half, half:-half]
            scores += _INTERIOR_WEIGHT * (means.astype("f4") / 255 - _NEUTRAL_INTERIOR)
        rows, cols = _local_maxima(scores, window=half // 2 | 1)
        centres = grid.origin + grid.step * (cols + half + 1j * (rows + half))
        tops = np.full(len(rows), grid.step * side / _STRIDE)
        yield centres, tops, scores[rows, cols]


def _support(lines: LineMap, normal: float, settings: SearchSettings) -> Array:
    """How strongly each pixel supports a side with this normal."""
    support = cv2.dilate(lines.with_normal(normal, settings.angle_tolerance), _kernel(3, 3))
    return cv2.max(support, lines.outside * np.uint8(settings.outside_strength))


class _RotatedGrid:
    """A grid of sample points that covers an image at an angle."""

    def __init__(self, degrees: float, shape: tuple[int, ...]) -> None:
        self.step = _STRIDE * np.exp(1j * np.radians(degrees))
        corners = as_complex(UNIT_SQUARE * [shape[1], shape[0]]) / self.step
        first_point = complex(corners.real.min() - _PADDING, corners.imag.min() - _PADDING)
        self.origin = first_point * self.step
        self._size = [int(np.ptp(axis)) + 2 * _PADDING for axis in (corners.real, corners.imag)]

    def sample(self, image: Array, border_value: int) -> Array:
        columns = np.array([self.step, 1j * self.step, self.origin])
        matrix = np.array([columns.real, columns.imag])
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return cv2.warpAffine(image, matrix, self._size, flags=flags, borderValue=[border_value])


def _outline_scores(horizontal: Array, vertical: Array, half: int, tolerance: float) -> Array:
    """Score each centre from 0 to 1: half for the mean of its four sides, half for the weakest."""
    side = 2 * half
    window = 2 * round(tolerance * side) + 1
    horizontal = _best_nearby(cv2.blur(horizontal, (side, 1)), _kernel(window, 1))[:, half:-half]
    vertical = _best_nearby(cv2.blur(vertical, (1, side)), _kernel(1, window))[half:-half]
    top, bottom = horizontal[:-side], horizontal[side:]
    left, right = vertical[:, :-side], vertical[:, side:]
    weakest = cv2.min(cv2.min(top, bottom), cv2.min(left, right))
    mean = _blend(_blend(top, bottom), _blend(left, right))
    return cv2.addWeighted(mean, 0.5 / 255, weakest, 0.5 / 255, 0, dtype=cv2.CV_32F)


def _best_nearby(support: Array, kernel: Array) -> Array:
    """A maximum filter. A little of the unfiltered value keeps the peak at the true position."""
    return _blend(cv2.dilate(support, kernel), support, 0.85)


def _blend(first: Array, second: Array, first_weight: float = 0.5) -> Array:
    return cv2.addWeighted(first, first_weight, second, 1 - first_weight, 0)


def _kernel(rows: int, cols: int) -> Array:
    return np.ones((rows, cols), "u1")


def _local_maxima(scores: Array, window: int) -> tuple[Array, ...]:
    """The rows and columns of the highest local maxima."""
    is_maximum = scores == cv2.dilate(scores, _kernel(window, window))
    peaks = np.flatnonzero(is_maximum & (scores > _MIN_SCORE))
    highest = peaks[np.argsort(-scores.flat[peaks])[:_MAX_PEAKS]]
    return np.unravel_index(highest, scores.shape)
