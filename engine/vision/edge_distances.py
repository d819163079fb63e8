"""The visual distance between every two edges. Edge 4n + s is side s of card n.

Each edge is turned to the top, and described by dense feature maps: oriented gradients for shape,
and several for colour. Two edges are compared by normalised cross-correlation at the best small
shift, within a triangular window that leaves out the pictures on the neighbouring sides.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from knobel.engine.vision.geometry import Array

CARD_PIXELS = 128

_BORDER_PIXELS = 4  # These may show the table, or the card's cut edge.
_VIEW_DEPTH = 72  # How many rows of the card are used, counted from the edge.
_MAP_SIDE = CARD_PIXELS // 2  # Feature maps have half the card's resolution.
_SAMPLED_ROWS = slice(3, 28, 2)
_SAMPLED_COLS = slice(1, _MAP_SIDE, 2)
_NOISE_FLOOR = 0.04  # Even in a scan, smaller distances mean nothing.

_SHAPE_WEIGHT = 0.35
_COLOUR_WEIGHT = 0.5
_DETAIL_WEIGHT = 0.15

# The triangular window, in side lengths from the middle of the edge.
_WINDOW_HALF_WIDTH = 0.44
_WINDOW_SLOPE = 0.8
_WINDOW_FADE = 0.12

# The channel weights are for CIELAB. The noise terms keep local contrast normalisation from
# amplifying plain areas.
_GRADIENT_ANGLES = np.arange(6, dtype="f4") * np.pi / 6
_GRADIENT_CHANNEL_WEIGHTS = np.array([1, 0.5, 0.5], "f4")
_GRADIENT_NOISE = 0.4
_DETAIL_CHANNEL_WEIGHTS = np.array([1, 2, 2], "f4")
_DETAIL_NOISE = 2
_LOG_OFFSET = 40  # Added before taking logarithms, because dark pixels are mostly noise.
_LOG_RGB_TO_OPPONENT = np.array([[0.2, 0.2, 0.2], [1.6, -1.6, 0], [0.56, 0.56, -1.12]], "f4")


class EdgeDistances(NamedTuple):
    """Symmetric edge-by-edge matrices, scaled so that two unrelated edges are about 1 apart."""

    shape: Array
    colour: Array
    detail: Array

    @property
    def combined(self) -> Array:
        return np.asarray(
            _SHAPE_WEIGHT * self.shape + _COLOUR_WEIGHT * self.colour + _DETAIL_WEIGHT * self.detail
        )

    @property
    def under_glare(self) -> Array:
        """Glare washes out the colours, but leaves some fine detail."""
        return np.asarray((self.shape + self.detail) / 2)


def edge_distances(cards: Sequence[Array], max_shift: int) -> EdgeDistances:
    """`max_shift` is in pixels of the feature maps."""
    views = [_without_border(view) for view in edge_views(cards)]
    features = (_SHAPE, _LOG_COLOUR, _CHROMA, _DETAIL)
    shape, log_colour, chroma, detail = (_distances(views, one, max_shift) for one in features)
    return EdgeDistances(shape, (log_colour + chroma) / 2, detail)


def edge_views(cards: Sequence[Array]) -> list[Array]:
    """For each edge, its card turned so that this edge is at the top."""
    return [np.ascontiguousarray(np.rot90(card, side)) for card in cards for side in range(4)]


def to_lab(image: Array) -> Array:
    return np.asarray(cv2.cvtColor(image.astype("f4") / 255, cv2.COLOR_RGB2Lab))


def _without_border(view: Array) -> Array:
    """The upper part of a view, with its outermost rows replaced by the first clean one."""
    padding = ((_BORDER_PIXELS, 0), (0, 0), (0, 0))
    return np.pad(view[_BORDER_PIXELS:_VIEW_DEPTH], padding, mode="edge")


def _blurred(image: Array, sigma: float) -> Array:
    return cv2.GaussianBlur(image, (0, 0), sigma)


def _halved(image: Array) -> Array:
    return cv2.resize(image, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


def _oriented_gradients(view: Array) -> Array:
    """Gradient strength in six directions, with local contrast normalisation as in HOG."""
    colours = _blurred(to_lab(view), 0.9)
    dx = cv2.Sobel(colours, -1, 1, 0, scale=1 / 8)
    dy = cv2.Sobel(colours, -1, 0, 1, scale=1 / 8)
    # The three entries of the colour structure tensor, which give the energy in any direction.
    tensor = np.dstack([term @ _GRADIENT_CHANNEL_WEIGHTS for term in (dx * dx, dx * dy, dy * dy)])
    cos, sin = np.cos(_GRADIENT_ANGLES), np.sin(_GRADIENT_ANGLES)
    energies = tensor @ np.array([cos * cos, 2 * cos * sin, sin * sin])
    gradients = np.sqrt(np.maximum(energies, 0))
    dominant = np.maximum(gradients - gradients.mean(axis=2, keepdims=True) / 2, 0)
    pooled = _blurred(_halved(dominant), 1.6)
    local_contrast = _blurred(pooled.mean(axis=2), 6) + _GRADIENT_NOISE
    return np.asarray(pooled / local_contrast[..., None])


def _log_opponent_colours(view: Array) -> Array:
    """Brightness and two colour ratios as logarithms, to which lighting only adds a constant."""
    logarithms = np.log(_blurred(_halved(view).astype("f4"), 0.7) + _LOG_OFFSET)
    return _blurred(cv2.transform(logarithms, _LOG_RGB_TO_OPPONENT), 0.7)


def _chroma(view: Array) -> Array:
    """The a and b channels of CIELAB."""
    return _blurred(to_lab(_halved(view)), 1.5)[..., 1:]


def _high_pass_colours(view: Array) -> Array:
    """Fine changes of colour, with local contrast normalisation."""
    colours = _blurred(to_lab(_halved(view)), 0.8) * _DETAIL_CHANNEL_WEIGHTS
    detail = colours - _blurred(colours, 3)
    local_contrast = np.sqrt(_blurred((detail**2).sum(axis=2), 4) + _DETAIL_NOISE)
    return np.asarray(detail / local_contrast[..., None])


class _Feature(NamedTuple):
    compute: Callable[[Array], Array]
    decay: float  # The window's weight falls to 1/e this many side lengths from the edge.
    centring: float  # The share of the window's mean that is subtracted before correlating.


# Shapes often differ only at their tips, far from the edge.
_SHAPE = _Feature(_oriented_gradients, decay=0.6, centring=0.5)
_LOG_COLOUR = _Feature(_log_opponent_colours, decay=0.3, centring=1.0)
_CHROMA = _Feature(_chroma, decay=0.15, centring=0.7)
_DETAIL = _Feature(_high_pass_colours, decay=0.4, centring=1.0)


def _distances(views: Sequence[Array], feature: _Feature, max_shift: int) -> Array:
    """The distance between the unit feature vectors of every two views, at their best shift."""
    maps = np.array([feature.compute(view) for view in views])
    by_shift = _correlations_by_shift(maps, feature, max_shift)
    # Taking one edge at a time keeps the temporary arrays small.
    correlations = np.array([_peak_correlation(by_shift[:, :, edge]) for edge in range(len(maps))])
    # Unit vectors with correlation c are sqrt(2 - 2c) apart. Adding both orders makes it symmetric.
    distances = np.sqrt(np.maximum(2 - correlations - correlations.T, 0) + _NOISE_FLOOR**2)
    distances /= np.median(distances)
    return np.asarray(distances * (1 - np.eye(len(views))))


def _correlations_by_shift(maps: Array, feature: _Feature, max_shift: int) -> Array:
    """Correlations, indexed by vertical shift, horizontal shift, first edge and second edge."""
    rows, cols, weights = _window(feature.decay)
    padded = np.pad(maps, ((0, 0), (0, 0), (max_shift, max_shift), (0, 0)), mode="edge")
    channels_first = np.ascontiguousarray(padded.transpose(0, 3, 1, 2))

    def unit_vectors(down: int, right: int) -> Array:
        samples = channels_first[:, :, rows + down, cols + max_shift + right]
        samples -= feature.centring * (samples @ weights)[..., None]
        vectors = (samples * np.sqrt(weights)).reshape(len(maps), -1)
        return np.asarray(vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9))

    def correlations(down: int) -> Array:
        # One large product, because BLAS threads make many small ones crawl on a busy machine.
        shifted = [unit_vectors(down, right) for right in range(-max_shift, max_shift + 1)]
        products = np.concatenate(shifted) @ unshifted.T
        return np.asarray(products.reshape(-1, len(maps), len(maps)).swapaxes(1, 2))

    unshifted = unit_vectors(0, 0)
    downwards = np.array([correlations(down) for down in range(max_shift + 1)])
    # There are no pixels above an edge, so an upward shift is the other edge's downward shift.
    upwards = downwards[:0:-1, ::-1].swapaxes(2, 3)
    return np.concatenate([upwards, downwards])


def _peak_correlation(correlations: Array) -> Array:
    """The maximum over the first two axes, with parabolic interpolation between the shifts."""
    peaks = correlations.copy()
    for axis in (0, 1):
        along_axis = np.moveaxis(correlations, axis, 0)
        before, here, after = along_axis[:-2], along_axis[1:-1], along_axis[2:]
        is_peak = (here > before) & (here > after)
        curvature = np.where(is_peak, (here - before) + (here - after), np.inf)
        np.moveaxis(peaks, axis, 0)[1:-1] += (before - after) ** 2 / (8 * curvature)
    return np.asarray(peaks.max(axis=(0, 1)))


def _window(decay: float) -> tuple[Array, Array, Array]:
    """The rows, columns and weights of the samples in the triangular window."""
    rows, cols = np.mgrid[_SAMPLED_ROWS, _SAMPLED_COLS].reshape(2, -1)
    depth = (rows + 0.5) / _MAP_SIDE
    off_centre = abs((cols + 0.5) / _MAP_SIDE - 0.5)
    to_boundary = _WINDOW_HALF_WIDTH - off_centre - _WINDOW_SLOPE * depth
    weights = np.clip(to_boundary / _WINDOW_FADE, 0, 1) * np.exp(-depth / decay)
    used = weights > 0
    return rows[used], cols[used], (weights[used] / weights.sum()).astype("f4")
