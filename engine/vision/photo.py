"""Decoding a photo with Pillow, and cutting out its cards. Nothing is written to disk."""

import io
import math
import struct
import warnings
from typing import TYPE_CHECKING

from knobel.engine.vision.errors import Corners, PhotoError, PhotoFault

if TYPE_CHECKING:
    from PIL.Image import Image

    from knobel.engine.vision.geometry import Array

MAX_BYTES = 25_000_000
MAX_PIXELS = 60_000_000

_FORMATS = ("JPEG", "PNG", "WEBP", "HEIF")
_MAX_WORKING_SIDE = 2000  # Larger photos are scaled down to this many pixels, to save memory.
_JPEG_QUALITY = 85
_MAX_CARD_SIDE = 2000

_ORIENTATION_TAG = 0x0112
_TRANSPOSITIONS = {
    2: "FLIP_LEFT_RIGHT",
    3: "ROTATE_180",
    4: "FLIP_TOP_BOTTOM",
    5: "TRANSPOSE",
    6: "ROTATE_270",
    7: "TRANSVERSE",
    8: "ROTATE_90",
}
_SWAPS_WIDTH_AND_HEIGHT = ("TRANSPOSE", "ROTATE_270", "TRANSVERSE", "ROTATE_90")


class Photo:
    """A photo, upright. `width`, `height` and all corners are in pixels of its full size."""

    def __init__(self, data: bytes) -> None:
        self._image, (self.width, self.height) = _decode(data)

    def __repr__(self) -> str:
        return f"<Photo {self.width}x{self.height}>"

    def jpeg(self, longest: int = 1280) -> bytes:
        """The whole photo, at most `longest` pixels wide and high, and without its metadata."""
        image = self._image.copy()
        image.thumbnail((max(longest, 1),) * 2)
        return _encode(image)

    def card_jpeg(self, corners: Corners, side: int = 320) -> bytes:
        """The card within these corners, seen from straight above, `side` pixels square."""
        from PIL import Image

        from knobel.engine.vision.geometry import rectified

        side = min(max(side, 1), _MAX_CARD_SIDE)
        card = rectified(pixels(self), quad_of(self, corners), side)
        return _encode(Image.fromarray(card))


def pixels(photo: Photo) -> "Array":
    """The photo in RGB, at its working size."""
    import numpy as np

    return np.asarray(photo._image)


def corners_of(photo: Photo, quad: "Array") -> Corners:
    """Convert four corners from the working size to the photo's full size."""
    points = (quad + 0.5) * photo.width / photo._image.width - 0.5
    return tuple((x, y) for x, y in points.round(1).tolist())


def quad_of(photo: Photo, corners: Corners) -> "Array":
    """Check a user's corners, and convert them to the working size, in clockwise order."""
    import numpy as np

    from knobel.engine.vision.geometry import corner_cross_products

    try:
        points = np.array(corners, float)
    except (TypeError, ValueError):
        points = np.zeros(0)
    size = np.array([photo.width, photo.height])
    # A card may run off the photo, so a corner may lie up to half the photo's size outside it.
    if points.shape != (4, 2) or not (abs(points - size / 2) < size).all():
        raise PhotoError("a card needs four corners (x, y) on the photo.", PhotoFault.CORNERS)
    if (corner_cross_products(points) < 0).all():  # The corners run anticlockwise.
        points = points[[0, 3, 2, 1]]
    if not (corner_cross_products(points) > 1).all():
        problem = "these corners do not outline a card; give them in order around it."
        raise PhotoError(problem, PhotoFault.CORNERS)
    return np.asarray((points + 0.5) * photo._image.width / photo.width - 0.5)


def _decode(data: bytes) -> tuple["Image", tuple[int, int]]:
    """Return the upright RGB image at its working size, and its full size."""
    from PIL import Image, UnidentifiedImageError
    from pillow_heif import register_heif_opener

    if len(data) > MAX_BYTES:
        raise _too_large(f"{MAX_BYTES // 10**6} MB", megabytes=MAX_BYTES // 10**6)
    register_heif_opener()
    try:
        # Pillow warns of damaged metadata, and of sizes that are refused here anyway.
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=_FORMATS)
            if math.prod(image.size) > MAX_PIXELS:
                raise Image.DecompressionBombError
            return _upright(image)
    except Image.DecompressionBombError:
        limit = MAX_PIXELS // 10**6
        raise _too_large(f"{limit} megapixels", megapixels=limit) from None
    except UnidentifiedImageError:
        problem = "this is not a JPEG, PNG, WebP or HEIC image; choose a photo of the cards."
        raise PhotoError(problem, PhotoFault.UNREADABLE, reason="format") from None
    except (OSError, EOFError, SyntaxError, ValueError, RuntimeError):
        problem = "this image is cut off or damaged; copy it again, or take a new photo."
        raise PhotoError(problem, PhotoFault.UNREADABLE, reason="damaged") from None


def _upright(image: "Image") -> tuple["Image", tuple[int, int]]:
    from PIL import Image

    width, height = image.size
    scale = min(1, _MAX_WORKING_SIDE / max(image.size))
    kept = math.ceil(width * scale), math.ceil(height * scale)
    image.draft("RGB", kept)  # A JPEG can be decoded at a fraction of its size.
    if image.mode == "I;16":
        image = image.point(lambda value: value / 256)
    if image.mode != "RGB":
        image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    small = image.resize(kept, Image.Resampling.BICUBIC, reducing_gap=2)
    if transposition := _exif_transposition(image):
        small = small.transpose(Image.Transpose[transposition])
    if transposition in _SWAPS_WIDTH_AND_HEIGHT:
        width, height = height, width
    paper = Image.new("RGB", small.size, "white")
    paper.paste(small, mask=small if small.mode == "RGBA" else None)
    return paper, (width, height)


def _exif_transposition(image: "Image") -> str | None:
    """The name of the Pillow transposition that sets the image upright, if it needs one.

    Pillow's `exif_transpose` writes all tags again, and fails on some cameras' odd values.
    """
    try:
        return _TRANSPOSITIONS.get(image.getexif().get(_ORIENTATION_TAG, 1))
    except (OSError, SyntaxError, TypeError, ValueError, struct.error):
        return None  # Broken metadata does not spoil the pixels.


def _too_large(limit: str, **values: int) -> PhotoError:
    problem = f"this photo is larger than {limit}; take it at the camera's usual size."
    return PhotoError(problem, PhotoFault.TOO_LARGE, (), **values)


def _encode(image: "Image") -> bytes:
    file = io.BytesIO()
    image.save(file, "JPEG", quality=_JPEG_QUALITY)
    return file.getvalue()
