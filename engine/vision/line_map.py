"""Where an image has straight lines, and moving a quad's sides onto them."""

from dataclasses import dataclass

import cv2
import numpy as np

from knobel.engine.vision.geometry import Array, usual_side

# Brightness, red against green, and yellow against blue, in about the units of CIELAB.
_OPPONENTS = np.array([[0.12, 0.23, 0.04], [0.4, -0.5, 0.1], [0.15, 0.3, -0.45]], "f4")
_GRAIN_BLUR, _LINE_BLUR = 0.7, 1.1
# A faint seam must count nearly as much as a bold outline. These contrasts count half.
_FAINT, _BOLD = 0.5, 5.0
_FAINT_SHARE = 0.6

_SAMPLES = np.linspace(0.04, 0.96, 48)  # Along a side, short of its rounded corners.
_SNAP_STEP = 0.7  # Pixels.
_SNAP_SPREAD = 7.0  # Degrees.
_PULL_INWARDS = 1.5  # The outer of two lines is a shadow, or the next card.
_PULL_TO_STAY = 4.0


@dataclass(frozen=True)
class Lines:
    """Three maps of an image."""

    strength: Array  # How clearly a line runs through each pixel, from 0 to 255.
    normal: Array  # In degrees.
    beyond: Array  # 1 where the image shows nothing of the photo.

    @classmethod
    def of(cls, image: Array, beyond: Array | None = None) -> "Lines":
        colours = cv2.transform(image.astype("f4"), _OPPONENTS)
        colours = cv2.GaussianBlur(colours, (0, 0), _GRAIN_BLUR)
        dx = cv2.Scharr(colours, -1, 1, 0, scale=1 / 32)
        dy = cv2.Scharr(colours, -1, 0, 1, scale=1 / 32)
        # The structure tensor, in which the two flanks of a thin line add up.
        cosine, sine = (
            cv2.GaussianBlur(cv2.transform(term, np.ones((1, 3))), (0, 0), _LINE_BLUR)
            for term in (dx * dx - dy * dy, 2 * dx * dy)
        )
        energy, doubled = cv2.cartToPolar(cosine, sine, angleInDegrees=True)
        contrast = np.sqrt(energy)
        faint, bold = contrast / (contrast + _FAINT), contrast / (contrast + _BOLD)
        strength = 255 * (_FAINT_SHARE * faint + (1 - _FAINT_SHARE) * bold)
        beyond = np.zeros(strength.shape, "u1") if beyond is None else beyond
        return cls(strength.astype("u1") * (1 - beyond), (doubled / 2 + 0.5).astype("u1"), beyond)

    def facing(self, degrees: float, spread: float) -> Array:
        """The strength of those lines whose normal is about `degrees`."""
        weights = (255 * _agreement(np.arange(256) - degrees, spread)).astype("u1")
        return cv2.multiply(self.strength, cv2.LUT(self.normal, weights), scale=1 / 255)

    def snapped(self, quad: Array, reach: float) -> Array:
        """The quad with each side on the best line within `reach`, a share of its length."""
        side = usual_side(quad)
        steps = int(reach * side / _SNAP_STEP)
        offsets = np.arange(-steps, steps + 1) * _SNAP_STEP
        lines = np.array(
            [self._best_line(quad[n], quad[(n + 1) % 4], offsets, side) for n in range(4)]
        )
        corners = np.cross(np.roll(lines, 1, axis=0), lines)
        return np.asarray(corners[:, :2] / corners[:, 2:])

    def weakest_side(self, quad: Array) -> float:
        """How well the least clear of a quad's sides lies on a line, from 0 to 1."""
        sides = zip(quad, np.roll(quad, -1, axis=0), strict=True)
        return min(float(self._evidence(start, end, np.zeros(1)).mean()) for start, end in sides)

    def _evidence(self, start: Array, end: Array, offsets: Array) -> Array:
        """For a parallel line, by offset and sample."""
        inwards = _inwards(start, end)
        strip = start + _SAMPLES[:, None] * (end - start) + offsets[:, None, None] * inwards
        x, y = np.moveaxis(strip, -1, 0).astype("f4")
        normals = cv2.remap(self.normal, x, y, cv2.INTER_NEAREST)
        askew = normals - np.degrees(np.arctan2(inwards[1], inwards[0]))
        strengths = cv2.remap(self.strength, x, y, cv2.INTER_LINEAR) / 255
        return np.asarray(strengths * _agreement(askew, _SNAP_SPREAD))

    def _best_line(self, start: Array, end: Array, offsets: Array, side: float) -> Array:
        """Try all offsets for either end. The line is in homogeneous coordinates."""
        evidence, inwards = self._evidence(start, end, offsets), _inwards(start, end)
        first, last = np.indices((len(offsets), len(offsets))).reshape(2, -1)
        rows = np.rint(first[:, None] + (last - first)[:, None] * _SAMPLES).astype(int)
        ends = offsets[[first, last]] / side
        scores = evidence[rows, np.arange(len(_SAMPLES))].mean(axis=1)
        scores += _PULL_INWARDS * ends.mean(axis=0) - _PULL_TO_STAY * (ends**2).sum(axis=0)
        at_start, at_end = ends[:, scores.argmax()] * side
        return np.cross([*(start + at_start * inwards), 1], [*(end + at_end * inwards), 1])


def _inwards(start: Array, end: Array) -> Array:
    x, y = end - start
    return np.asarray(np.array([-y, x]) / np.hypot(x, y))


def _agreement(degrees: Array, spread: float) -> Array:
    """1 for lines that are parallel, and falling off like a bell."""
    return np.asarray(np.exp(-0.5 * (np.sin(np.radians(degrees)) / np.radians(spread)) ** 2))
