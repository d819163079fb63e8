"""Rendered photos of cards on a table, with perspective, shadows, uneven light and noise."""

import io
import math
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image

from benchmarks.photo_designs import CARD_PIXELS, CardSet, Colour, random_set
from benchmarks.photo_truth import LabelledCard
from knobel.engine.vision.geometry import UNIT_SQUARE, Array, rectified

WOOD, SLATE, LINEN = (176, 124, 76), (58, 62, 70), (214, 208, 194)


class Setting(NamedTuple):
    """The table, the light and the camera."""

    spacing: float = 1.35  # Between the cards' centres, in side lengths. At 1 they touch.
    slant: float = 0.15  # The strength of the perspective. At 0 the camera looks straight down.
    table: Colour = WOOD
    dots: int = 0  # How many are printed on the tablecloth.
    shade: float = 0.3  # How much light is lost across the photo.
    lamp: Colour = (1, 0.98, 0.93)  # The light's colour, as factors for red, green and blue.
    glare: float = 0  # At 1, the middle of the lamp's reflection is white.
    blur: float = 0.6  # In pixels.
    width: int = 900


class Scene(NamedTuple):
    """A photo, and the cards that are on it, row by row."""

    image: Image.Image
    cards: list[LabelledCard]

    def encoded(self) -> bytes:
        return encoded(self.image)


def encoded(image: Image.Image, image_format: str = "JPEG", **options: Any) -> bytes:
    file = io.BytesIO()
    image.save(file, image_format, **options)
    return file.getvalue()


def random_scene(seed: int, style: str) -> Scene:
    """A new design in a new setting.

    Half of the sets have identical cards (twins), and a third have unpaired halves (decoys).
    """
    random = np.random.default_rng([seed, *style.encode()])
    twins = int(random.choice([0, 0, 0, 1, 2, 3]))
    decoys = int(random.choice([0, 0, 0, 0, 1, 2]))
    cards = random_set(int(random.integers(2**32)), style, twins=twins, decoys=decoys)
    return photograph(cards, seed, random_setting(random))


def laid_out_again(scene: Scene, seed: int) -> Scene:
    """Cut the cards of a square board out of a photo, shuffle them, and take a new photo."""
    random = np.random.default_rng(seed)
    image = np.asarray(scene.image.convert("RGB"))
    cards = [scene.cards[index] for index in random.permutation(len(scene.cards))]
    faces = [rectified(image, np.array(card.corners), CARD_PIXELS) for card in cards]
    side = math.isqrt(len(cards))
    card_set = CardSet(side, side, faces, [list(card.edges) for card in cards])
    return photograph(card_set, seed, random_setting(random)._replace(width=300 * side + 200))


def random_setting(random: Generator) -> Setting:
    warmth = random.uniform(-0.05, 0.25)
    return Setting(
        spacing=random.choice([1.01, 1.1, 1.25, 1.4]),
        slant=random.uniform(0, 0.3),
        table=(WOOD, SLATE, LINEN, tuple(random.uniform(30, 230, 3)))[random.integers(4)],
        dots=random.choice([0, 0, 200]),
        shade=random.uniform(0.1, 0.7),
        lamp=(1, 1 - warmth / 2, 1 - warmth),
        glare=random.choice([0, 0, 0.25, 0.5]),
        blur=random.uniform(0.5, 1.2),
    )


def photograph(
    cards: CardSet, seed: int = 0, setting: Setting | None = None, outline: Array | None = None
) -> Scene:
    """Lay out the cards, each turned at random, and cut to the mask `outline` if one is given."""
    random = np.random.default_rng(seed)
    setting = setting or Setting()
    size = (setting.width, setting.width * 7 // 8)
    mask = np.ones((CARD_PIXELS, CARD_PIXELS), "f4") if outline is None else outline
    camera = _camera(cards, setting, size, random)
    image = _table(setting, size, random)
    laid = []
    for place, (face, labels) in enumerate(zip(cards.faces, cards.labels, strict=True)):
        turns = int(random.integers(4))
        on_table = _position(cards, place, setting.spacing, random)
        quad = cv2.perspectiveTransform(on_table[None], camera)[0]
        _lay_card(image, np.rot90(face, -turns), np.rot90(mask, -turns), quad)
        laid.append(LabelledCard(quad.tolist(), np.roll(labels, turns).tolist()))
    image = cv2.GaussianBlur(_with_lighting(image, setting, random), (0, 0), setting.blur)
    image = image + 2 * random.standard_normal(image.shape, np.float32)
    return Scene(Image.fromarray(image.clip(0, 255).astype("u1")), laid)


def _camera(cards: CardSet, setting: Setting, size: tuple[int, int], random: Generator) -> Array:
    """The homography from the table, measured in cards from its middle, to the photo."""
    width, height = size
    extent = max(cards.rows, cards.cols) * setting.spacing + 0.9
    angle = random.uniform(-0.1, 0.1)
    cos, sin = np.cos(angle), np.sin(angle)
    sideways_slant = random.uniform(-0.3, 0.3) * setting.slant
    pose = np.array([[cos, -sin, 0], [sin, cos, 0], [sideways_slant, -setting.slant, extent / 2]])
    intrinsics = np.array([[height / 2, 0, width / 2], [0, height / 2, height / 2], [0, 0, 1]])
    return np.asarray(intrinsics @ pose)


def _position(cards: CardSet, place: int, spacing: float, random: Generator) -> Array:
    """A card's corners on the table. The wider the gaps, the more carelessly it lies."""
    row, col = divmod(place, cards.cols)
    gap = spacing - 1
    middle = np.array([col - (cards.cols - 1) / 2, row - (cards.rows - 1) / 2]) * spacing
    angle = random.uniform(-0.6, 0.6) * gap
    rotation = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    displacement = random.uniform(-0.15, 0.15, 2) * gap
    return np.asarray((UNIT_SQUARE - 0.5) @ rotation + middle + displacement)


def _table(setting: Setting, size: tuple[int, int], random: Generator) -> Array:
    brightness = np.ones(size[::-1], "f4")
    for contrast, shape in ((0.05, (24, 4)), (0.04, (160, 12))):
        grain = cv2.resize(random.normal(size=shape), size, interpolation=cv2.INTER_CUBIC)
        brightness += contrast * grain
    image = brightness[..., None] * np.array(setting.table, "f4")
    for centre in random.integers(size, size=(setting.dots, 2)).tolist():
        cv2.circle(image, centre, size[0] // 100, (150, 40, 50), cv2.FILLED)
    return np.asarray(image)


def _lay_card(image: Array, face: Array, mask: Array, quad: Array) -> None:
    # Only the card's surroundings are painted, which is several times faster.
    left, top = np.maximum(quad.min(axis=0).astype(int) - 12, 0)
    right, bottom = quad.max(axis=0).astype(int) + 12
    area = image[top:bottom, left:right]
    face_corners = UNIT_SQUARE * CARD_PIXELS - 0.5
    warp = cv2.getPerspectiveTransform(face_corners.astype("f4"), (quad - (left, top)).astype("f4"))
    size = area.shape[1::-1]
    smooth = cv2.GaussianBlur(face, (0, 0), 0.5)
    warped = cv2.warpPerspective(smooth, warp, size, borderMode=cv2.BORDER_REPLICATE)
    cover = cv2.warpPerspective(mask, warp, size)
    shadow = np.roll(cv2.GaussianBlur(cover, (0, 0), 2), (2, 1), axis=(0, 1))
    area *= 1 - 0.35 * shadow[..., None]
    area += cover[..., None] * (0.95 * warped - area)


def _with_lighting(image: Array, setting: Setting, random: Generator) -> Array:
    """Add a lamp to one side, and its reflection."""
    height, width = image.shape[:2]
    y, x = np.indices((height, width), "f4") / width
    lamp_x, lamp_y = random.uniform(0, 1, 2).tolist()
    spot_x, spot_y = random.uniform(0.3, 0.6, 2).tolist()
    light = 1 - setting.shade * np.hypot(x - lamp_x, y - lamp_y)
    reflection = setting.glare * np.exp(-((x - spot_x) ** 2 + (y - spot_y) ** 2) / 0.01)
    image = image * light[..., None] * np.array(setting.lamp, "f4")
    return np.asarray(image + reflection[..., None] * (255 - image), "f4")
