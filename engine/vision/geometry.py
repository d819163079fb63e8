"""Quads, and the plane of the table.

A *quad* is an array of four corners (x, y), clockwise, with the centre of the first pixel at 0, 0.
"""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from scipy.optimize import least_squares

Array = NDArray[Any]

UNIT_SQUARE = np.array([[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]])

_USUAL_MISFIT = 0.015  # Of a side's length. Quads that are further from square count for less.
_PULL_TO_OVERHEAD = 0.02  # Settles the slant where the quads leave it open.
_ROW_HEIGHT = 0.55  # In cards. A card this far below the last one starts a new row.


def side_lengths(quads: Array) -> Array:
    lengths: Array = np.linalg.norm(quads - np.roll(quads, 1, axis=-2), axis=-1)
    return lengths


def usual_side(quads: Array) -> float:
    return float(np.median(side_lengths(quads)))


def bends(quad: Array) -> Array:
    """The area that the two sides at each corner span: positive where they bend clockwise."""
    sides = (np.roll(quad, -1, axis=0) - quad) @ [1, 1j]
    return np.asarray((sides.conj() * np.roll(sides, -1)).imag)


def projected(homography: Array, points: Array) -> Array:
    moved = points @ homography[:, :2].T + homography[:, 2]
    return np.asarray(moved[..., :2] / moved[..., 2:])


def scaling(factor: float, shift: Array | tuple[float, float] = (0, 0)) -> Array:
    return np.array([[factor, 0, shift[0]], [0, factor, shift[1]], [0, 0, 1]])


def resized(image: Array, factor: float) -> tuple[Array, Array]:
    """The image at another scale, and the homography that leads there."""
    how = cv2.INTER_AREA if factor < 1 else cv2.INTER_CUBIC
    shift = (factor - 1) / 2
    return (
        cv2.resize(image, None, fx=factor, fy=factor, interpolation=how),
        scaling(factor, (shift, shift)),
    )


def warped(image: Array, homography: Array, size: tuple[int, int]) -> Array:
    return cv2.warpPerspective(
        image, homography, size, flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE
    )


def rectified(image: Array, quad: Array, side: int) -> Array:
    """What lies within the quad, as a square picture whose top is the quad's first side."""
    full = int(np.clip(usual_side(quad), side, 4 * side))  # Warping straight down would alias.
    square = UNIT_SQUARE * full - 0.5
    homography = cv2.getPerspectiveTransform(quad.astype("f4"), square.astype("f4"))
    picture = warped(image, homography, (full, full))
    return cv2.resize(picture, (side, side), interpolation=cv2.INTER_AREA)


def overhead_view(quads: Array) -> Array:
    """The homography under which the quads are nearest to squares of side 1."""
    scale = 1 / usual_side(quads)
    centring = scaling(scale, -scale * quads.mean(axis=(0, 1)))

    def view(terms: Array) -> Array:
        across, down, shear, *slant = terms
        return np.asarray([[1 + across, shear, 0], [shear, 1 + down, 0], [*slant, 1]] @ centring)

    def misfits(terms: Array) -> Array:
        flat = projected(view(terms), quads)
        diagonals = np.linalg.norm(flat[:, :2] - flat[:, 2:], axis=-1)
        lengths = np.hstack([side_lengths(flat) - 1, diagonals - np.sqrt(2)])
        return np.append(lengths, _PULL_TO_OVERHEAD * terms)

    return view(least_squares(misfits, np.zeros(5), loss="cauchy", f_scale=_USUAL_MISFIT).x)


def upright(quads: Array) -> Array:
    """Each quad, starting with the side that runs most nearly to the right."""
    tops = (np.roll(quads, -1, axis=1) - quads)[..., 0].argmax(axis=1)
    return np.array([np.roll(quad, -top, axis=0) for quad, top in zip(quads, tops, strict=True)])


def reading_order(quads: Array) -> Array:
    """The indices of upright quads, row by row."""
    # Rows are told apart along the cards' usual tilt, as the whole block may lie askew.
    tilt = np.median(np.angle((quads[:, 1] - quads[:, 0]) @ [1, 1j]))
    centres = quads.mean(axis=1) @ [1, 1j] * np.exp(-1j * tilt) / usual_side(quads)
    downwards = np.argsort(centres.imag)
    breaks = np.flatnonzero(np.diff(centres.imag[downwards]) > _ROW_HEIGHT) + 1
    rows = np.split(downwards, breaks)
    return np.concatenate([row[np.argsort(centres.real[row])] for row in rows])
