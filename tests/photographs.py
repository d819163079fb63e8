"""Photos made without a camera: Knobel's own sheet is printed, cut up and laid on a table.

`python tests/photographs.py` makes examples/photo.jpg again.
"""

import io
import tempfile
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
import pypdfium2
from PIL import Image

from knobel import monkey

SQUARE = np.array([[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]])
PRINTED = 240  # Pixels, of a card that is cut out.
WOOD, SLATE, LINEN = (176, 124, 76), (58, 62, 70), (214, 208, 194)


class Scene(NamedTuple):
    """A photo, and the truth about its cards, row by row."""

    image: Image.Image
    corners: np.ndarray
    edges: list

    def encoded(self, kind="JPEG", **options):
        return encoded(self.image, kind, **options)


def encoded(image, kind="JPEG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


@cache
def cut_out(puzzle):
    """The pictures of the cards, cut along the lines of the sheet."""
    with tempfile.TemporaryDirectory() as folder:
        monkey.save_sheet(puzzle, Path(folder, "sheet.pdf"))
        document = pypdfium2.PdfDocument(Path(folder, "sheet.pdf").read_bytes())
    sheet = np.asarray(document[0].render(scale=2).to_pil().convert("RGB"))
    ink = sheet.max(axis=2) < 200
    rows, cols = (_lines(ink.sum(axis=axis)) for axis in (1, 0))
    cards = [
        cv2.resize(sheet[top:bottom, left:right], (PRINTED,) * 2, interpolation=cv2.INTER_AREA)
        for top, bottom in pairwise(rows)
        for left, right in pairwise(cols)
    ]
    return cards[: len(puzzle.cards)]


def _lines(ink):
    at = np.flatnonzero(ink > 0.85 * ink.max())
    return [int(run.mean()) for run in np.split(at, np.flatnonzero(np.diff(at) > 1) + 1)]


def photograph(
    puzzle,
    seed=0,
    *,
    spacing=1.35,
    slant=0.15,
    table=WOOD,
    shade=0.3,
    glare=0,
    width=900,
    keep=None,
):
    """`spacing` 1 lets the cards touch. `keep` lists the cards that are on the table."""
    random = np.random.default_rng(seed)
    height = width * 7 // 8
    camera = _camera(puzzle, spacing, slant, width, height, random)
    image = _table(table, width, height, random)
    corners, edges = [], []
    keep = range(len(puzzle.cards)) if keep is None else keep
    for place, index in enumerate(keep):
        turns = int(random.integers(4))
        quad = cv2.perspectiveTransform(_spot(puzzle, place, spacing, random)[None], camera)[0]
        _lay(image, np.rot90(cut_out(puzzle)[index], -turns), quad)
        corners.append(quad)
        edges.append(puzzle.cards[index].turned(turns))
    image = cv2.GaussianBlur(_lit(image, shade, glare, random), (0, 0), 0.6)
    image += random.normal(0, 2, image.shape)
    return Scene(Image.fromarray(image.clip(0, 255).astype("u1")), np.array(corners), edges)


def _camera(puzzle, spacing, slant, width, height, random):
    """From the table, measured in cards from its middle, to the photo."""
    extent = max(puzzle.rows, puzzle.cols) * spacing + 0.9
    angle = random.uniform(-0.1, 0.1)
    cos, sin = np.cos(angle), np.sin(angle)
    tilt = [[cos, -sin, 0], [sin, cos, 0], [random.uniform(-0.3, 0.3) * slant, -slant, extent / 2]]
    return np.array([[height / 2, 0, width / 2], [0, height / 2, height / 2], [0, 0, 1]]) @ tilt


def _spot(puzzle, place, spacing, random):
    row, col = divmod(place, puzzle.cols)
    room = spacing - 1
    middle = np.array([col - (puzzle.cols - 1) / 2, row - (puzzle.rows - 1) / 2]) * spacing
    angle = random.uniform(-0.6, 0.6) * room
    turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    return SQUARE @ turn + middle + random.uniform(-0.15, 0.15, 2) * room


def _table(colour, width, height, random):
    grain = sum(
        depth
        * cv2.resize(random.normal(size=shape), (width, height), interpolation=cv2.INTER_CUBIC)
        for depth, shape in ((0.05, (24, 4)), (0.04, (160, 12)))
    )
    return (1 + grain[..., None]) * colour


def _lay(image, card, quad):
    warp = cv2.getPerspectiveTransform(
        (SQUARE + 0.5).astype("f4") * PRINTED - 0.5, quad.astype("f4")
    )
    size = image.shape[1::-1]
    smooth = cv2.GaussianBlur(card, (0, 0), 0.5)
    face = cv2.warpPerspective(smooth, warp, size, borderMode=cv2.BORDER_REPLICATE)
    cover = cv2.warpPerspective(np.ones(card.shape[:2], "f4"), warp, size)
    shadow = np.roll(cv2.GaussianBlur(cover, (0, 0), 2), (2, 1), axis=(0, 1))
    image *= 1 - 0.35 * shadow[..., None]
    image += cover[..., None] * (0.95 * face - image)


def _lit(image, shade, glare, random):
    """A warm lamp to one side, and its reflection."""
    height, width = image.shape[:2]
    y, x = np.mgrid[:height, :width] / width
    lamp, spot = random.uniform(0, 1, 2), random.uniform(0.3, 0.6, 2)
    light = 1 - shade * np.hypot(x - lamp[0], y - lamp[1])
    veil = glare * np.exp(-((x - spot[0]) ** 2 + (y - spot[1]) ** 2) / 0.01)
    image = image * light[..., None] * (1, 0.98, 0.93)
    return image + veil[..., None] * (255 - image)


if __name__ == "__main__":
    example = photograph(monkey.generate("3x3", seed=1), seed=1, width=800)
    example.image.save(Path(__file__).parents[1] / "examples" / "photo.jpg", quality=80)
