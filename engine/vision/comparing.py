"""How unlike every two edges are. Edge 4n + s is side s of card n.

Each edge is looked at as if it were the top of its card, through a wedge that leaves out the
pictures on the neighbouring sides.
"""

from collections.abc import Callable, Sequence
from itertools import product
from typing import NamedTuple

import cv2
import numpy as np

from knobel.engine.vision.geometry import Array
from knobel.engine.watch import Watch

CARD_PIXELS = 128

_GRID = 64  # Samples along an edge.
_DEPTH = 26  # Samples into the card.
_SHIFT_ALONG, _SHIFT_INTO = 4, 3  # Cards are cut a little off their print.
_RIM = 0.03  # Of a side. It may show the table, or the card's cut edge.
_DIRECTIONS = 6
_DARK = 40  # Added before taking logarithms, as dark pixels are mostly noise.
_LOG_OPPONENTS = np.array([[0.2, 0.2, 0.2], [1.6, -1.6, 0], [0.56, 0.56, -1.12]], "f4")


def edge_views(cards: Sequence[Array]) -> list[Array]:
    return [np.ascontiguousarray(np.rot90(card, side)) for card in cards for side in range(4)]


def _blurred(image: Array, sigma: float) -> Array:
    return cv2.GaussianBlur(image, (0, 0), sigma)


def _halved(image: Array) -> Array:
    return cv2.resize(image, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


def _lab(view: Array) -> Array:
    return np.asarray(cv2.cvtColor(view.astype("f4") / 255, cv2.COLOR_RGB2Lab))


def _outlines(view: Array) -> Array:
    """The strength of lines in each direction, against that nearby: blind to light and glare."""
    lab = _blurred(_lab(view), 0.9)
    dx, dy = cv2.Sobel(lab, -1, 1, 0, scale=1 / 8), cv2.Sobel(lab, -1, 0, 1, scale=1 / 8)
    xx, xy, yy = (term @ np.array([1, 0.5, 0.5], "f4") for term in (dx * dx, dx * dy, dy * dy))
    angles = np.arange(_DIRECTIONS, dtype="f4") * np.pi / _DIRECTIONS
    cos, sin = np.cos(angles), np.sin(angles)
    squared = np.dstack([xx, xy, yy]) @ np.array([cos * cos, 2 * cos * sin, sin * sin])
    slopes = np.sqrt(np.maximum(squared, 0))
    lines = _blurred(_halved(np.maximum(slopes - slopes.mean(2, keepdims=True) / 2, 0)), 1.6)
    return np.asarray(lines / (_blurred(lines.mean(2), 6)[..., None] + 0.4))


def _shades(view: Array) -> Array:
    """Brightness and two ratios of colours, as logarithms: light then only adds a constant."""
    logarithms = np.log(_blurred(_halved(view).astype("f4"), 0.7) + _DARK)
    return _blurred(cv2.transform(logarithms, _LOG_OPPONENTS), 0.7)


def _hues(view: Array) -> Array:
    return _blurred(_lab(_halved(view)), 1.5)[..., 1:]


class _Cue(NamedTuple):
    measure: Callable[[Array], Array]
    weight: float
    depth: float  # The share of the card over which attention fades.
    centring: float  # How much of the wedge's mean is taken away.
    stride: int


_CUES = (
    _Cue(_outlines, weight=1.5, depth=0.4, centring=0.5, stride=2),
    _Cue(_shades, weight=1.0, depth=0.3, centring=1.0, stride=1),
    _Cue(_hues, weight=0.5, depth=0.15, centring=0.7, stride=2),
)


def edge_distances(cards: Sequence[Array], watch: Watch) -> Array:
    """A symmetric matrix, in which two unrelated edges are about 1 apart."""
    views = [_without_rim(view) for view in edge_views(cards)]
    total = np.zeros((len(views), len(views)))
    for cue in _CUES:
        watch.check()
        distances = _distances(np.array([cue.measure(view) for view in views]), cue)
        total += cue.weight * distances / max(np.median(distances), 1e-6)
    return total / sum(cue.weight for cue in _CUES)


def _without_rim(view: Array) -> Array:
    rim = round(_RIM * CARD_PIXELS)
    return np.pad(view[rim : CARD_PIXELS * 9 // 16], ((rim, 0), (0, 0), (0, 0)), mode="edge")


def _distances(maps: Array, cue: _Cue) -> Array:
    """From the correlation within the wedge, at the shift that suits each pair best."""
    rows, cols, weights = _wedge(cue)
    padding = (0, 0), (_SHIFT_INTO, 0), (_SHIFT_ALONG, _SHIFT_ALONG), (0, 0)
    padded = np.pad(maps, padding, mode="edge").transpose(0, 3, 1, 2).copy()

    def shifted(down: int, right: int) -> Array:
        samples = padded[:, :, rows + down, cols + right]
        samples -= cue.centring * (samples @ weights)[..., None]
        vectors = (samples * np.sqrt(weights)).reshape(len(maps), -1)
        return np.asarray(vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9))

    in_place = shifted(_SHIFT_INTO, _SHIFT_ALONG)
    shifts = product(range(2 * _SHIFT_INTO + 1), range(2 * _SHIFT_ALONG + 1))
    best = np.max([in_place @ shifted(*shift).T for shift in shifts], axis=0)
    return np.asarray(np.sqrt(np.maximum(2 - best - best.T, 0)) * (1 - np.eye(len(maps))))


def _wedge(cue: _Cue) -> tuple[Array, Array, Array]:
    """The rows and columns of the samples, and their weights."""
    rows, cols = np.mgrid[0 : _DEPTH : cue.stride, 0 : _GRID : cue.stride].reshape(2, -1)
    depth, aside = (rows + 0.5) / _GRID, abs((cols + 0.5) / _GRID - 0.5)
    weights = np.exp(-depth / cue.depth) * np.clip((0.44 - aside - 0.8 * depth) / 0.12, 0, 1)
    used = (weights > 0) & (depth > _RIM)
    return rows[used], cols[used], (weights[used] / weights[used].sum()).astype("f4")
