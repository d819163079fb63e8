"""Deciding what board the cards fill, or why the photo will not do."""

import math
from typing import NamedTuple

import numpy as np

from knobel.engine.vision.card_detection import USUAL_CARDS, Found
from knobel.engine.vision.edge_distances import CARD_PIXELS
from knobel.engine.vision.geometry import Array, reading_order, rectified, upright, usual_side
from knobel.engine.vision.image_quality import blur
from knobel.engine.vision.photo import Photo, corners_of, pixels
from knobel.engine.vision.results import PhotoError, PhotoFault
from knobel.models.words import plural

Size = tuple[int, int]

_SURPLUS = 2  # With up to this many cards too many, the clearest are read, and doubted.
_WORST_BLUR = 2.6  # Pixels, of a card's picture.
_CLEAR_OUTLINE = 0.68  # Of the best cards' score.
_OVERHANG = 0.05  # Of its side, by which a card may run off the photo.

_ADVICE = (
    "Lay all cards on a plain table, a little apart, and take a sharp photo from above "
    "that shows each of them whole."
)


class Choice(NamedTuple):
    quads: Array
    size: Size
    spare: int = 0  # How many cards were found and left out.
    unclear: tuple[int, ...] = ()  # The indices of the cards whose outlines are in doubt.


def choose_cards(photo: Photo, found: Found, size: Size | None) -> Choice:
    if not len(found.quads):
        raise PhotoError(f"no square cards were found. {_ADVICE}", PhotoFault.NO_CARDS)
    image, quads = pixels(photo), upright(found.quads)
    if np.median([blur(rectified(image, quad, CARD_PIXELS)) for quad in quads]) > _WORST_BLUR:
        problem = (
            "the cards are too blurred to read. Use more light, come closer, "
            "let the camera focus on a card, and hold it still."
        )
        raise _refusal(problem, PhotoFault.BLURRED, photo, quads[reading_order(quads)])

    board = size or _square_within(len(quads))
    spare = len(quads) - math.prod(board)
    if spare < 0 or (spare > _SURPLUS and not size):
        raise _wrong_count(photo, quads[reading_order(quads)], size)
    order = reading_order(quads[: math.prod(board)])
    is_unclear = (found.scores < _CLEAR_OUTLINE) | _overhanging(quads, image)
    return Choice(quads[order], board, spare, tuple(np.flatnonzero(is_unclear[order]).tolist()))


def given_cards(photo: Photo, quads: Array, size: Size | None) -> Choice:
    board = size or _square_within(len(quads))
    if math.prod(board) != len(quads):
        raise _wrong_count(photo, quads, size)
    return Choice(quads, board)


def _square_within(count: int) -> Size:
    side = math.isqrt(max(count, USUAL_CARDS))
    return side, side


def _overhanging(quads: Array, image: Array) -> Array:
    half = np.array(image.shape[1::-1]) / 2
    return np.asarray((abs(quads - half) - half).max(axis=(1, 2)) > _OVERHANG * usual_side(quads))


def _wrong_count(photo: Photo, quads: Array, size: Size | None) -> PhotoError:
    problem = f"found {plural(len(quads), 'card')}, but "
    if size:
        problem += f"{size[0]}x{size[1]} takes {math.prod(size)}. {_ADVICE}"
    else:
        problem += f"3x3 takes 9 and 4x4 takes 16. {_ADVICE} For another board, give --size."
    return _refusal(problem, PhotoFault.CARD_COUNT, photo, quads)


def _refusal(problem: str, kind: PhotoFault, photo: Photo, quads: Array) -> PhotoError:
    return PhotoError(problem, kind, tuple(corners_of(photo, quad) for quad in quads))
