"""Rendered photos of cards on a table, with perspective, shadows, uneven light and noise.

`python tests/photographs.py` makes examples/photo.jpg again.
"""

import io
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from card_sets import CARD_PIXELS, from_sheet
from PIL import Image

from knobel import monkey

SQUARE = np.array([[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]])
WOOD, SLATE, LINEN = (176, 124, 76), (58, 62, 70), (214, 208, 194)


class Scene(NamedTuple):
    """A photo, and the true corners and labels of its cards, row by row."""

    image: Image.Image
    corners: np.ndarray
    labels: list

    def encoded(self, image_format="JPEG", **options):
        return encoded(self.image, image_format, **options)


def encoded(image, image_format="JPEG", **options):
    file = io.BytesIO()
    image.save(file, image_format, **options)
    return file.getvalue()


def photograph(
    cards, seed=0, *, spacing=1.35, slant=0.15, table=WOOD, shade=0.3, glare=0, width=900, keep=None
):
    """Lay out a `CardSet`. `spacing` 1 lets the cards touch. `keep` lists the cards to lay."""
    random = np.random.default_rng(seed)
    height = width * 7 // 8
    camera = _camera(cards, spacing, slant, width, height, random)
    image = _table(table, width, height, random)
    corners, labels = [], []
    for place, index in enumerate(range(len(cards.faces)) if keep is None else keep):
        turns = int(random.integers(4))
        on_table = _position(cards, place, spacing, random)
        quad = cv2.perspectiveTransform(on_table[None], camera)[0]
        _lay_card(image, np.rot90(cards.faces[index], -turns), quad)
        corners.append(quad)
        labels.append(np.roll(cards.labels[index], turns).tolist())
    image = cv2.GaussianBlur(_with_lighting(image, shade, glare, random), (0, 0), 0.6)
    image += 2 * random.standard_normal(image.shape, "f4")
    return Scene(Image.fromarray(image.clip(0, 255).astype("u1")), np.array(corners), labels)


def _camera(cards, spacing, slant, width, height, random):
    """The homography from the table, measured in cards from its middle, to the photo."""
    extent = max(cards.rows, cards.cols) * spacing + 0.9
    angle = random.uniform(-0.1, 0.1)
    cos, sin = np.cos(angle), np.sin(angle)
    sideways_slant = random.uniform(-0.3, 0.3) * slant
    pose = [[cos, -sin, 0], [sin, cos, 0], [sideways_slant, -slant, extent / 2]]
    intrinsics = np.array([[height / 2, 0, width / 2], [0, height / 2, height / 2], [0, 0, 1]])
    return intrinsics @ pose


def _position(cards, place, spacing, random):
    """A card's corners on the table. The wider the gaps, the more carelessly it lies."""
    row, col = divmod(place, cards.cols)
    gap = spacing - 1
    middle = np.array([col - (cards.cols - 1) / 2, row - (cards.rows - 1) / 2]) * spacing
    angle = random.uniform(-0.6, 0.6) * gap
    rotation = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    return SQUARE @ rotation + middle + random.uniform(-0.15, 0.15, 2) * gap


def _table(colour, width, height, random):
    brightness = np.ones((height, width), "f4")
    for contrast, shape in ((0.05, (24, 4)), (0.04, (160, 12))):
        grain = cv2.resize(
            random.normal(size=shape), (width, height), interpolation=cv2.INTER_CUBIC
        )
        brightness += contrast * grain
    return brightness[..., None] * np.array(colour, "f4")


def _lay_card(image, face, quad):
    # Only the card's surroundings are painted, which is several times faster.
    left, top = np.maximum(quad.min(axis=0).astype(int) - 12, 0)
    right, bottom = quad.max(axis=0).astype(int) + 12
    area = image[top:bottom, left:right]
    face_corners = (SQUARE + 0.5) * CARD_PIXELS - 0.5
    warp = cv2.getPerspectiveTransform(face_corners.astype("f4"), (quad - (left, top)).astype("f4"))
    size = area.shape[1::-1]
    smooth = cv2.GaussianBlur(face, (0, 0), 0.5)
    warped = cv2.warpPerspective(smooth, warp, size, borderMode=cv2.BORDER_REPLICATE)
    cover = cv2.warpPerspective(np.ones(face.shape[:2], "f4"), warp, size)
    shadow = np.roll(cv2.GaussianBlur(cover, (0, 0), 2), (2, 1), axis=(0, 1))
    area *= 1 - 0.35 * shadow[..., None]
    area += cover[..., None] * (0.95 * warped - area)


def _with_lighting(image, shade, glare, random):
    """Add a warm lamp to one side, and its reflection."""
    height, width = image.shape[:2]
    y, x = np.ogrid[:height, :width]
    x, y = x / width, y / width
    lamp = random.uniform(0, 1, 2)
    spot = random.uniform(0.3, 0.6, 2)
    light = (1 - shade * np.hypot(x - lamp[0], y - lamp[1])).astype("f4")
    reflection = (glare * np.exp(-((x - spot[0]) ** 2 + (y - spot[1]) ** 2) / 0.01)).astype("f4")
    image = image * light[..., None] * np.array([1, 0.98, 0.93], "f4")
    return image + reflection[..., None] * (255 - image)


if __name__ == "__main__":
    example = photograph(from_sheet(monkey.generate("3x3", seed=1)), seed=1, width=800)
    example.image.save(Path(__file__).parents[1] / "examples" / "photo.jpg", quality=80)
