"""Measuring glare (by the dark channel) and blur (by re-blurring) on the rectified cards."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from knobel.engine.vision.edge_distances import CARD_PIXELS, edge_views
from knobel.engine.vision.geometry import Array

# The rows and columns where the top edge's half of a picture is.
_NEAR_EDGE = np.s_[CARD_PIXELS // 32 : CARD_PIXELS // 3, CARD_PIXELS // 4 : -CARD_PIXELS // 4]
_MIN_GLARE = 0.12  # As a share of the usual range from dark to light.
_SATURATION_LEVEL = 235  # Above this, cameras lose detail.

_DENOISING_SIGMA = 1.0
_REBLUR_SIGMA = 2.0
_OUTLINE_PERCENTILE = 98  # Gradients this steep belong to the outlines in the artwork.


class Glare(NamedTuple):
    """Two flags for each edge."""

    present: Array  # Both its darkest and its lightest parts are lighter than on other edges.
    saturated: Array  # In addition, parts of it are overexposed.


def find_glare(cards: Sequence[Array]) -> Glare:
    """Glare adds white light, so it shows in the darkest of the three colour channels."""
    dark_channels = [view[_NEAR_EDGE].min(axis=2).ravel() for view in edge_views(cards)]
    levels = np.percentile(dark_channels, [10, 90], axis=1).T  # Each edge's dark and light level.
    usual_levels = np.median(levels, axis=0)
    present = (levels > usual_levels + _MIN_GLARE * np.ptp(usual_levels)).all(axis=1)
    return Glare(present, present & (levels[:, 1] > _SATURATION_LEVEL))


def blur_radius(image: Array) -> float:
    """Estimate the sigma of an image's blur in pixels, by the gradient ratio after re-blurring.

    An outline's gradient is inversely proportional to the root of the summed squares of all the
    blurs applied to it. So the more blurred an image is, the less a further blur changes it.
    """
    grey = cv2.cvtColor(image, cv2.COLOR_RGB2GRAY).astype("f4")
    before = _outline_gradient(grey, _DENOISING_SIGMA)
    after = _outline_gradient(grey, np.hypot(_DENOISING_SIGMA, _REBLUR_SIGMA))
    variance = _REBLUR_SIGMA**2 / max((before / after) ** 2 - 1, 1e-3) - _DENOISING_SIGMA**2
    return float(np.sqrt(max(variance, 0)))


def _outline_gradient(grey: Array, sigma: float) -> float:
    gradients = np.hypot(*np.gradient(cv2.GaussianBlur(grey, (0, 0), sigma)))
    return float(np.percentile(gradients, _OUTLINE_PERCENTILE)) + 1e-6
