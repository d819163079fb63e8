"""Plane geometry: quadrilaterals, homographies, and metric rectification of the table.

A quad is an array of four corners (x, y), clockwise. The centre of the first pixel is at (0, 0).
"""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from scipy.optimize import least_squares

Array = NDArray[Any]

UNIT_SQUARE = np.array([[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]])

_ROBUST_LOSS_SCALE = 0.015  # In side lengths. Quads that are further from square count for less.
_REGULARISATION = 0.02  # Prefers a camera straight above, where the quads do not decide.
_MIN_ROW_DISTANCE = 0.55  # In side lengths. A card this far below the last one starts a new row.


def as_complex(points: Array) -> Array:
    """Convert (x, y) to x + iy, so that a rotation is a multiplication."""
    return np.asarray(points @ [1, 1j])


def side_lengths(quads: Array) -> Array:
    return np.asarray(np.linalg.norm(quads - np.roll(quads, 1, axis=-2), axis=-1))


def median_side(quads: Array) -> float:
    return float(np.median(side_lengths(quads)))


def corner_cross_products(quad: Array) -> Array:
    """The cross product of the two sides at each corner, which is positive at a clockwise bend."""
    sides = as_complex(np.roll(quad, -1, axis=0) - quad)
    return np.asarray((sides.conj() * np.roll(sides, -1)).imag)


def projected(homography: Array, points: Array) -> Array:
    homogeneous = points @ homography[:, :2].T + homography[:, 2]
    return np.asarray(homogeneous[..., :2] / homogeneous[..., 2:])


def scaling(factor: float, shift: Array | tuple[float, float] = (0, 0)) -> Array:
    """The homography that scales and then shifts."""
    return np.array([[factor, 0, shift[0]], [0, factor, shift[1]], [0, 0, 1]])


def resized(image: Array, factor: float) -> tuple[Array, Array]:
    """Return the scaled image, and the homography from the old pixels to the new."""
    interpolation = cv2.INTER_AREA if factor < 1 else cv2.INTER_CUBIC
    scaled = cv2.resize(image, None, fx=factor, fy=factor, interpolation=interpolation)
    shift = (factor - 1) / 2
    return scaled, scaling(factor, (shift, shift))


def warped(image: Array, homography: Array, size: tuple[int, int]) -> Array:
    return cv2.warpPerspective(
        image, homography, size, flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE
    )


def rectified(image: Array, quad: Array, side: int) -> Array:
    """Cut out the quad as a square image, whose top is the quad's first side."""
    # Warping straight to a small size would alias, so warp at the quad's own size and then shrink.
    warp_side = int(np.clip(median_side(quad), side, 4 * side))
    square = UNIT_SQUARE * warp_side - 0.5
    homography = cv2.getPerspectiveTransform(quad.astype("f4"), square.astype("f4"))
    large = warped(image, homography, (warp_side, warp_side))
    return cv2.resize(large, (side, side), interpolation=cv2.INTER_AREA)


def overhead_homography(quads: Array) -> Array:
    """Fit the homography that makes the quads squares of side 1, by robust least squares."""
    scale = 1 / median_side(quads)
    normalisation = scaling(scale, -scale * quads.mean(axis=(0, 1)))

    def homography(parameters: Array) -> Array:
        stretch_x, stretch_y, shear, tilt_x, tilt_y = parameters
        correction = [[1 + stretch_x, shear, 0], [shear, 1 + stretch_y, 0], [tilt_x, tilt_y, 1]]
        return np.asarray(correction @ normalisation)

    def residuals(parameters: Array) -> Array:
        squares = projected(homography(parameters), quads)
        diagonals = np.linalg.norm(squares[:, :2] - squares[:, 2:], axis=-1)
        errors = np.hstack([side_lengths(squares) - 1, diagonals - np.sqrt(2)])
        return np.append(errors, _REGULARISATION * parameters)

    fit = least_squares(residuals, np.zeros(5), loss="cauchy", f_scale=_ROBUST_LOSS_SCALE)
    return homography(fit.x)


def upright(quads: Array) -> Array:
    """Start each quad with the side that runs most nearly to the right."""
    sides = np.roll(quads, -1, axis=1) - quads
    tops = sides[..., 0].argmax(axis=1)
    return np.array([np.roll(quad, -top, axis=0) for quad, top in zip(quads, tops, strict=True)])


def reading_order(quads: Array) -> Array:
    """The indices of upright quads, row by row."""
    # The whole grid of cards may be rotated on the photo, so undo their median rotation first.
    rotation = np.median(np.angle(as_complex(quads[:, 1] - quads[:, 0])))
    centres = as_complex(quads.mean(axis=1)) * np.exp(-1j * rotation) / median_side(quads)
    top_to_bottom = np.argsort(centres.imag)
    row_starts = np.flatnonzero(np.diff(centres.imag[top_to_bottom]) > _MIN_ROW_DISTANCE) + 1
    rows = np.split(top_to_bottom, row_starts)
    return np.concatenate([row[np.argsort(centres.real[row])] for row in rows])
