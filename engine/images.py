"""Checks users' PNG and JPEG images, and shrinks them to a size that suits a card."""

import struct
from io import BytesIO
from typing import NamedTuple

from PIL import ExifTags, Image, ImageOps

from knobel.models.errors import InputError
from knobel.models.images import MAX_IMAGE_PIXELS, check_image_bytes
from knobel.models.words import quoted

_MAX_SIDE = 480  # In pixels. This is about 300 dpi on the largest usual card.
_MIN_SIDE = 32
DEFAULT_MAX_BYTES = 60_000


class CardImage(NamedTuple):
    """An upright image without metadata. `aspect` is its width divided by its height."""

    data: bytes
    media_type: str
    aspect: float


def prepare_image(name: str, data: bytes, max_bytes: int = DEFAULT_MAX_BYTES) -> CardImage:
    """Decode an image, and encode it again at the largest size that takes at most `max_bytes`."""
    image = _decode(name, data)
    while True:
        encoded = _encode(image)
        if len(encoded.data) <= max_bytes or max(image.size) <= _MIN_SIDE:
            return encoded
        side = int(0.8 * max(image.size))
        image.thumbnail((side, side))


def stored_image(name: str, data: bytes) -> CardImage:
    """Check an image from a puzzle file. One that `prepare_image` made is not encoded again."""
    image = _decode(name, data)
    stored = Image.open(BytesIO(data))
    has_camera_data = "exif" in stored.info
    if has_camera_data or stored.size != image.size or stored.format not in ("PNG", "JPEG"):
        return _encode(image)
    return CardImage(data, f"image/{stored.format}".lower(), image.width / image.height)


def _decode(name: str, data: bytes) -> Image.Image:
    check_image_bytes(name, len(data))
    too_large = InputError(
        f"the image {quoted(name)} is past the limit of {MAX_IMAGE_PIXELS // 10**6} megapixels; "
        "save a smaller copy."
    )
    try:
        image: Image.Image = Image.open(BytesIO(data), formats=["PNG", "JPEG"])
        if image.width * image.height > MAX_IMAGE_PIXELS:
            raise Image.DecompressionBombError
        orientation = _orientation(image)
        if image.mode in ("1", "P"):  # Pillow resizes these modes without smoothing.
            image = image.convert("RGBA")
        elif image.mode == "I;16":  # Converting would clip 16-bit grey instead of scaling it.
            image = image.point(lambda value: value / 256).convert("L")
        image.thumbnail((_MAX_SIDE, _MAX_SIDE))
        small = image.convert("RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError):  # Pillow raises all of these for damaged files.
        raise InputError(
            f"the image {quoted(name)} is damaged, or is not a PNG or JPEG; save it again as one."
        ) from None
    # Cards are white, so transparent parts become white.
    flat = Image.new("RGB", small.size, "white")
    flat.paste(small, mask=small)
    # exif_transpose fails on some cameras' odd values, so it gets the orientation tag alone.
    flat.getexif()[ExifTags.Base.Orientation] = orientation
    return ImageOps.exif_transpose(flat) or flat


def _orientation(image: Image.Image) -> int:
    try:
        return int(image.getexif().get(ExifTags.Base.Orientation, 1))
    except (OSError, SyntaxError, TypeError, ValueError, struct.error):
        return 1  # Broken metadata does not spoil the pixels.


def _encode(image: Image.Image) -> CardImage:
    """Use whichever is smaller: PNG suits drawings, and JPEG suits photos."""
    candidates = []
    for image_format in ("png", "jpeg"):
        file = BytesIO()
        image.save(file, image_format, quality=85)
        aspect = image.width / image.height
        candidates.append(CardImage(file.getvalue(), f"image/{image_format}", aspect))
    return min(candidates, key=lambda candidate: len(candidate.data))
