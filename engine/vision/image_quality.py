"""Measuring glare and blur on the cards' pictures."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from knobel.engine.vision.edge_distances import CARD_PIXELS, edge_views
from knobel.engine.vision.geometry import Array

_NEAR_EDGE = np.s_[CARD_PIXELS // 32 : CARD_PIXELS // 3, CARD_PIXELS // 4 : -CARD_PIXELS // 4]
_GLARE = 0.12  # Of the usual range from dark to light.
_WHITE = 235  # Above this, cameras flatten what they see.

_TEST_BLUR = 2.0  # Pixels.
_STEEPEST = 98  # The percentile of slopes that stands for the outlines in a picture.


class Glare(NamedTuple):
    """Of each edge."""

    veiled: Array  # Whether both its darkest and its lightest parts are lifted.
    blinded: Array  # Whether, besides, parts of it are lost in white.


def find_glare(cards: Sequence[Array]) -> Glare:
    whites = np.array([view[_NEAR_EDGE].min(axis=2).ravel() for view in edge_views(cards)])
    levels = np.percentile(whites, [10, 90], axis=1).T
    usual = np.median(levels, axis=0)
    veiled = (levels > usual + _GLARE * np.ptp(usual)).all(axis=1)
    return Glare(veiled, veiled & (levels[:, 1] > _WHITE))


def blur(picture: Array) -> float:
    """About the radius of a picture's blur in pixels, from how little more blur changes it.

    The slope of an outline falls with the root of the summed squares of all its blurs.
    """
    grey = cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY).astype("f4")
    first = _TEST_BLUR / 2  # Evens out the camera's noise.
    steep, gentle = (_steepest(grey, sigma) for sigma in (first, np.hypot(first, _TEST_BLUR)))
    squared = _TEST_BLUR**2 / max((steep / gentle) ** 2 - 1, 1e-3) - first**2
    return float(np.sqrt(max(squared, 0)))


def _steepest(grey: Array, sigma: float) -> float:
    slopes = np.hypot(*np.gradient(cv2.GaussianBlur(grey, (0, 0), sigma)))
    return float(np.percentile(slopes, _STEEPEST)) + 1e-6
