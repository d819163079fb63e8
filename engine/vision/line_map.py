"""Detecting lines with the colour structure tensor, and fitting a quad's sides to them."""

from dataclasses import dataclass

import cv2
import numpy as np

from knobel.engine.vision.geometry import Array, median_side

# Brightness, red against green, and yellow against blue, in about the units of CIELAB.
_RGB_TO_OPPONENT = np.array([[0.12, 0.23, 0.04], [0.4, -0.5, 0.1], [0.15, 0.3, -0.45]], "f4")
_NOISE_SIGMA = 0.7
_TENSOR_SIGMA = 1.1

# A faint seam between touching cards must count nearly as much as a bold outline. So the strength
# mixes two saturating curves, which reach one half at these contrasts.
_FAINT_CONTRAST = 0.5
_BOLD_CONTRAST = 5.0
_FAINT_WEIGHT = 0.6

_SAMPLE_POSITIONS = np.linspace(0.04, 0.96, 48)  # Along a side, without its rounded corners.
_OFFSET_STEP = 0.7  # Pixels.
_ANGLE_TOLERANCE = 7.0  # Degrees.
_INWARD_BONUS = 1.5  # The outer of two parallel lines is usually a shadow, or the next card.
_MOVE_PENALTY = 4.0  # Times the squared move of each end of a side, in side lengths.


@dataclass(frozen=True)
class LineMap:
    """The strength and direction of the line through each pixel of an image."""

    strength: Array  # From 0 to 255.
    normal: Array  # In degrees.
    outside: Array  # 1 where a warped image extends beyond the photo.

    @classmethod
    def of(cls, image: Array, outside: Array | None = None) -> "LineMap":
        if outside is None:
            outside = np.zeros(image.shape[:2], "u1")
        colours = cv2.transform(image.astype("f4"), _RGB_TO_OPPONENT)
        colours = cv2.GaussianBlur(colours, (0, 0), _NOISE_SIGMA)
        dx = cv2.Scharr(colours, -1, 1, 0, scale=1 / 32)
        dy = cv2.Scharr(colours, -1, 0, 1, scale=1 / 32)

        # With the angle doubled, the opposite gradients on both sides of a thin line add up.
        cosine = _smoothed_channel_sum(dx * dx - dy * dy)
        sine = _smoothed_channel_sum(2 * dx * dy)
        energy, doubled_angle = cv2.cartToPolar(cosine, sine, angleInDegrees=True)
        normal = (doubled_angle / 2 + 0.5).astype("u1")

        contrast = np.sqrt(energy)
        faint = contrast / (contrast + _FAINT_CONTRAST)
        bold = contrast / (contrast + _BOLD_CONTRAST)
        strength = 255 * (_FAINT_WEIGHT * faint + (1 - _FAINT_WEIGHT) * bold)
        return cls(strength.astype("u1") * (1 - outside), normal, outside)

    def with_normal(self, degrees: float, tolerance: float) -> Array:
        """The strength of only those lines whose normal is about `degrees`."""
        weights = (255 * _angle_weight(np.arange(256) - degrees, tolerance)).astype("u1")
        return cv2.multiply(self.strength, cv2.LUT(self.normal, weights), scale=1 / 255)

    def refine_all(self, quads: Array, max_move: float) -> Array:
        """Move each side of each quad onto the best line within `max_move` side lengths."""
        return np.reshape([self._refine(quad, max_move) for quad in quads], (-1, 4, 2))

    def _refine(self, quad: Array, max_move: float) -> Array:
        length = median_side(quad)
        steps = int(max_move * length / _OFFSET_STEP)
        offsets = np.arange(-steps, steps + 1) * _OFFSET_STEP
        lines = np.array([self._best_line(*side, offsets, length) for side in _sides(quad)])
        # In homogeneous coordinates, the cross product of two lines is the point where they meet.
        intersections = np.cross(np.roll(lines, 1, axis=0), lines)
        return np.asarray(intersections[:, :2] / intersections[:, 2:])

    def weakest_side(self, quad: Array) -> float:
        """How well the least visible of a quad's sides lies on a line, from 0 to 1."""
        return min(float(self._support(*side, np.zeros(1)).mean()) for side in _sides(quad))

    def _support(self, start: Array, end: Array, offsets: Array) -> Array:
        """The strength of lines parallel to a side, indexed by inward offset and by sample."""
        inwards = _inward_normal(start, end)
        on_side = start + _SAMPLE_POSITIONS[:, None] * (end - start)
        points = on_side + offsets[:, None, None] * inwards
        x, y = np.moveaxis(points, -1, 0).astype("f4")
        normals = cv2.remap(self.normal, x, y, cv2.INTER_NEAREST)
        angle_errors = normals - np.degrees(np.arctan2(inwards[1], inwards[0]))
        strengths = cv2.remap(self.strength, x, y, cv2.INTER_LINEAR) / 255
        return np.asarray(strengths * _angle_weight(angle_errors, _ANGLE_TOLERANCE))

    def _best_line(self, start: Array, end: Array, offsets: Array, length: float) -> Array:
        """Try every offset for both ends of a side. The result is in homogeneous coordinates."""
        support = self._support(start, end, offsets)
        # A candidate line is a pair of offsets. `rows` holds its offset's index at each sample.
        first, last = np.indices((len(offsets), len(offsets))).reshape(2, -1)
        rows = np.rint(first[:, None] + (last - first)[:, None] * _SAMPLE_POSITIONS).astype(int)
        scores = support[rows, np.arange(len(_SAMPLE_POSITIONS))].mean(axis=1)
        moves = offsets[[first, last]] / length
        scores += _INWARD_BONUS * moves.mean(axis=0) - _MOVE_PENALTY * (moves**2).sum(axis=0)

        start_move, end_move = moves[:, scores.argmax()] * length
        inwards = _inward_normal(start, end)
        new_start = np.append(start + start_move * inwards, 1)
        new_end = np.append(end + end_move * inwards, 1)
        return np.cross(new_start, new_end)


def _sides(quad: Array) -> list[tuple[Array, Array]]:
    return list(zip(quad, np.roll(quad, -1, axis=0), strict=True))


def _smoothed_channel_sum(image: Array) -> Array:
    return cv2.GaussianBlur(cv2.transform(image, np.ones((1, 3))), (0, 0), _TENSOR_SIGMA)


def _inward_normal(start: Array, end: Array) -> Array:
    x, y = end - start
    return np.asarray(np.array([-y, x]) / np.hypot(x, y))


def _angle_weight(degrees: Array, tolerance: float) -> Array:
    """A Gaussian weight for the angle between two lines, which is 1 if they are parallel."""
    return np.asarray(np.exp(-0.5 * (np.sin(np.radians(degrees)) / np.radians(tolerance)) ** 2))
