"""How unlike every two edges are. Edge 4n + s is side s of card n.

Each edge is looked at as if it were the top of its card, through a wedge that leaves out the
pictures on the neighbouring sides. Each cue is compared at the shift that suits it best.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from knobel.engine.vision.geometry import Array

CARD_PIXELS = 128

_RIM = 4  # Pixels that may show the table, or the card's cut edge.
_VIEW_DEPTH = 72
_GRID = CARD_PIXELS // 2  # The cues have half the card's resolution.
_ROWS, _COLS = slice(3, 28, 2), slice(1, _GRID, 2)
_SHIFT = 5  # Of the grid. Cards are cut off their print, and outlined a little off their cut.
_WEDGE_WIDTH, _WEDGE_SLOPE, _WEDGE_FADE = 0.44, 0.8, 0.12  # In sides, from the edge's middle.
_NOISE = 0.04  # Even in a scan, smaller distances mean nothing.

_DIRECTIONS = np.arange(6, dtype="f4") * np.pi / 6
_LINE_CHANNELS = np.array([1, 0.5, 0.5], "f4")
_LINE_NOISE = 0.4
_DETAIL_CHANNELS = np.array([1, 2, 2], "f4")
_DETAIL_NOISE = 2
_DARK = 40  # Added before taking logarithms, as dark pixels are mostly noise.
_LOG_OPPONENTS = np.array([[0.2, 0.2, 0.2], [1.6, -1.6, 0], [0.56, 0.56, -1.12]], "f4")


def edge_views(cards: Sequence[Array]) -> list[Array]:
    return [np.ascontiguousarray(np.rot90(card, side)) for card in cards for side in range(4)]


def lab(picture: Array) -> Array:
    return np.asarray(cv2.cvtColor(picture.astype("f4") / 255, cv2.COLOR_RGB2Lab))


def _blurred(image: Array, sigma: float) -> Array:
    return cv2.GaussianBlur(image, (0, 0), sigma)


def _halved(image: Array) -> Array:
    return cv2.resize(image, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


def _outlines(view: Array) -> Array:
    """The strength of lines in each direction, against that nearby: blind to light and colour."""
    colours = _blurred(lab(view), 0.9)
    dx, dy = (cv2.Sobel(colours, -1, x, 1 - x, scale=1 / 8) for x in (1, 0))
    tensor = np.dstack([term @ _LINE_CHANNELS for term in (dx * dx, dx * dy, dy * dy)])
    cos, sin = np.cos(_DIRECTIONS), np.sin(_DIRECTIONS)
    slopes = np.sqrt(np.maximum(tensor @ np.array([cos * cos, 2 * cos * sin, sin * sin]), 0))
    lines = _blurred(_halved(np.maximum(slopes - slopes.mean(2, keepdims=True) / 2, 0)), 1.6)
    return np.asarray(lines / (_blurred(lines.mean(2), 6)[..., None] + _LINE_NOISE))


def _shades(view: Array) -> Array:
    """Brightness and two ratios of colours, as logarithms: light then only adds a constant."""
    logarithms = np.log(_blurred(_halved(view).astype("f4"), 0.7) + _DARK)
    return _blurred(cv2.transform(logarithms, _LOG_OPPONENTS), 0.7)


def _hues(view: Array) -> Array:
    return _blurred(lab(_halved(view)), 1.5)[..., 1:]


def _details(view: Array) -> Array:
    """Fine changes of colour, against those nearby. They still show through a veil of glare."""
    colours = _blurred(lab(_halved(view)), 0.8) * _DETAIL_CHANNELS
    changes = colours - _blurred(colours, 3)
    return np.asarray(
        changes / np.sqrt(_blurred((changes**2).sum(2), 4) + _DETAIL_NOISE)[..., None]
    )


class _Cue(NamedTuple):
    measure: Callable[[Array], Array]
    depth: float  # The share of the card over which attention fades.
    centring: float  # How much of the wedge's mean is taken away.


# Shapes often differ only at their tips, far from the edge.
_OUTLINES = _Cue(_outlines, depth=0.6, centring=0.5)
_SHADES = _Cue(_shades, depth=0.3, centring=1.0)
_HUES = _Cue(_hues, depth=0.15, centring=0.7)
_DETAILS = _Cue(_details, depth=0.4, centring=1.0)


class Distances(NamedTuple):
    """Symmetric matrices, in which two unrelated edges are about 1 apart."""

    shape: Array
    colour: Array
    detail: Array

    @property
    def total(self) -> Array:
        return np.asarray((self.shape + self.colour) / 2)

    @property
    def in_glare(self) -> Array:
        return np.asarray((self.shape + self.detail) / 2)


def edge_distances(cards: Sequence[Array]) -> Distances:
    views = [
        np.pad(view[_RIM:_VIEW_DEPTH], ((_RIM, 0), (0, 0), (0, 0)), mode="edge")
        for view in edge_views(cards)
    ]
    colour = (_distances(views, _SHADES) + _distances(views, _HUES)) / 2
    return Distances(_distances(views, _OUTLINES), colour, _distances(views, _DETAILS))


def _distances(views: Sequence[Array], cue: _Cue) -> Array:
    maps = np.array([cue.measure(view) for view in views])
    rows, cols, weights = _wedge(cue.depth)
    padded = np.pad(maps, ((0, 0), (0, 0), (_SHIFT, _SHIFT), (0, 0)), mode="edge")
    padded = np.ascontiguousarray(padded.transpose(0, 3, 1, 2))

    def unit_vectors(down: int, right: int) -> Array:
        samples = padded[:, :, rows + down, cols + _SHIFT + right]
        samples -= cue.centring * (samples @ weights)[..., None]
        vectors = (samples * np.sqrt(weights)).reshape(len(maps), -1)
        return np.asarray(vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9))

    in_place, sideways = unit_vectors(0, 0), range(-_SHIFT, _SHIFT + 1)
    downwards = np.array(
        [[in_place @ unit_vectors(down, n).T for n in sideways] for down in range(_SHIFT + 1)]
    )
    # Above an edge there is nothing to see, so the other one is moved down instead.
    upwards = downwards[:0:-1, ::-1].swapaxes(2, 3)
    best = _peak(np.concatenate([upwards, downwards]))
    distances = np.sqrt(np.maximum(2 - best - best.T, 0) + _NOISE**2)
    return np.asarray(distances / np.median(distances) * (1 - np.eye(len(maps))))


def _peak(correlations: Array) -> Array:
    """The highest over the first two axes, with a parabola's guess for shifts between samples."""
    peaks = correlations.copy()
    for axis in (0, 1):
        line = np.moveaxis(correlations, axis, 0)
        before, here, after = line[:-2], line[1:-1], line[2:]
        is_top = (here > before) & (here > after)
        bend = np.where(is_top, (here - before) + (here - after), np.inf)
        np.moveaxis(peaks, axis, 0)[1:-1] += (before - after) ** 2 / (8 * bend)
    return np.asarray(peaks.max(axis=(0, 1)))


def _wedge(fading: float) -> tuple[Array, Array, Array]:
    """The rows and columns of the samples, and their weights."""
    rows, cols = np.mgrid[_ROWS, _COLS].reshape(2, -1)
    depth, aside = (rows + 0.5) / _GRID, abs((cols + 0.5) / _GRID - 0.5)
    inside = np.clip((_WEDGE_WIDTH - aside - _WEDGE_SLOPE * depth) / _WEDGE_FADE, 0, 1)
    weights = inside * np.exp(-depth / fading)
    used = weights > 0
    return rows[used], cols[used], (weights[used] / weights.sum()).astype("f4")
