"""Decoding photos: formats, EXIF orientation, and odd or broken metadata."""

import io
import random
import struct

import numpy as np
import pytest
from PIL import Image
from pillow_heif import register_heif_opener

from benchmarks.photo_scenes import encoded
from knobel import monkey

register_heif_opener()

ORIENTATION, X_RESOLUTION, RESOLUTION_UNIT, EXIF_POINTER = 0x0112, 0x011A, 0x0128, 0x8769
TEXT, SHORT, LONG, RATIONAL = 2, 3, 4, 5

# Four quarters in different colours, so that every turn and mirror image differs.
QUARTERS = np.array([[(255, 0, 0), (0, 255, 0)], [(0, 0, 255), (255, 255, 0)]], "u1")
UPRIGHT = QUARTERS.repeat(32, axis=0).repeat(48, axis=1)

# How a camera stores the upright pixels under each orientation, by the EXIF standard.
STORED = {
    1: UPRIGHT,
    2: UPRIGHT[:, ::-1],
    3: UPRIGHT[::-1, ::-1],
    4: UPRIGHT[::-1],
    5: UPRIGHT.swapaxes(0, 1),
    6: UPRIGHT.swapaxes(0, 1)[::-1],
    7: UPRIGHT.swapaxes(0, 1)[::-1, ::-1],
    8: UPRIGHT.swapaxes(0, 1)[:, ::-1],
}


def exif_block(*entries):
    """Pack (tag, type, count, four bytes) entries. Pillow refuses to write the odd ones."""
    header = b"Exif\0\0II*\0" + struct.pack("<IH", 8, len(entries))
    return header + b"".join(struct.pack("<HHI4s", *entry) for entry in entries) + bytes(4)


def orientation_entry(orientation):
    return ORIENTATION, SHORT, 1, struct.pack("<I", orientation)


def assert_opens_upright(pixels, exif, image_format="JPEG"):
    photo = monkey.open_photo(encoded(Image.fromarray(pixels), image_format, exif=exif))
    assert (photo.height, photo.width) == UPRIGHT.shape[:2]
    with Image.open(io.BytesIO(photo.jpeg())) as shown:
        assert np.abs(np.asarray(shown, float) - UPRIGHT).mean() < 8


@pytest.mark.parametrize("image_format", ["JPEG", "PNG", "WEBP", "HEIF"])
@pytest.mark.parametrize("orientation", STORED)
def test_every_orientation_is_set_upright(orientation, image_format):
    exif = exif_block(orientation_entry(orientation))
    assert_opens_upright(STORED[orientation], exif, image_format)


ODD_ENTRIES = {
    "a resolution stored as text": (X_RESOLUTION, TEXT, 3, b"72"),
    "a unit stored as text": (RESOLUTION_UNIT, TEXT, 3, b"in"),
    "a value beyond the block": (X_RESOLUTION, RATIONAL, 1, b"\xff\xff"),
    "a directory beyond the block": (EXIF_POINTER, LONG, 1, b"\xff\xff"),
    "an unknown type": (X_RESOLUTION, 99, 1, b""),
}


@pytest.mark.parametrize("image_format", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize("name", ODD_ENTRIES)
def test_odd_values_in_other_tags_do_not_hide_the_orientation(name, image_format):
    exif = exif_block(orientation_entry(6), ODD_ENTRIES[name])
    assert_opens_upright(STORED[6], exif, image_format)


UNUSABLE_BLOCKS = {
    "orientation 0": exif_block(orientation_entry(0)),
    "orientation 9": exif_block(orientation_entry(9)),
    "orientation as a word": exif_block((ORIENTATION, TEXT, 3, b"up")),
    "no TIFF header": b"Exif\0\0not a TIFF header",
    "cut off in the header": exif_block(orientation_entry(6))[:11],
    "cut off in an entry": exif_block(orientation_entry(6))[:20],
}


@pytest.mark.parametrize("image_format", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize("name", UNUSABLE_BLOCKS)
def test_without_a_usable_orientation_the_pixels_stay_as_stored(name, image_format):
    assert_opens_upright(UPRIGHT, UNUSABLE_BLOCKS[name], image_format)


@pytest.mark.parametrize("image_format", ["JPEG", "PNG"])
def test_randomly_damaged_metadata_never_costs_the_photo(image_format):
    generator = random.Random(0)
    unit = (RESOLUTION_UNIT, SHORT, 1, b"\2")
    intact = exif_block(orientation_entry(3), (X_RESOLUTION, RATIONAL, 1, b"\x08"), unit)
    for _ in range(200):
        damaged = bytearray(intact)
        for position in generator.sample(range(6, len(intact)), 3):
            damaged[position] = generator.choice([0, 1, 2, 5, 7, 11, 255])
        data = encoded(Image.fromarray(UPRIGHT), image_format, exif=bytes(damaged))
        photo = monkey.open_photo(data)
        assert sorted([photo.height, photo.width]) == [64, 96]
