"""Deciding which of the candidates are the cards, and what board they fill."""

import math
from typing import NamedTuple

from knobel.engine.vision.finding import CLEAR, USUAL_CARDS, Candidates
from knobel.engine.vision.geometry import Array, in_reading_order
from knobel.engine.vision.photo import Photo, corners_of
from knobel.engine.vision.results import PhotoError, PhotoFault
from knobel.models.words import plural

Size = tuple[int, int]

_SURPLUS = 2  # With up to this many cards too many, the likeliest are read, and doubted.
ADVICE = "Lay all cards face up on a plain table, a little apart, and fill the photo from above."


class Choice(NamedTuple):
    quads: Array
    size: Size
    spare: int = 0  # Cards that were found and left out.


def choose_cards(photo: Photo, found: Candidates, size: Size | None) -> Choice:
    clear = found.quads[found.scores > CLEAR]
    if not len(clear):
        raise PhotoError(f"no square cards were found. {ADVICE}", PhotoFault.NO_CARDS)
    count = math.prod(size or _square_within(len(clear)))
    if len(clear) < count or (not size and len(clear) > count + _SURPLUS):
        raise _wrong_count(photo, in_reading_order(clear), size)
    return Choice(
        in_reading_order(clear[:count]), size or _square_within(count), len(clear) - count
    )


def given_cards(photo: Photo, quads: Array, size: Size | None) -> Choice:
    board = size or _square_within(len(quads))
    if math.prod(board) != len(quads):
        raise _wrong_count(photo, quads, size)
    return Choice(quads, board)


def _square_within(count: int) -> Size:
    side = math.isqrt(max(count, USUAL_CARDS))
    return side, side


def _wrong_count(photo: Photo, quads: Array, size: Size | None) -> PhotoError:
    found = f"found {plural(len(quads), 'card')}"
    if size:
        problem = f"{found}, and {size[0]}x{size[1]} takes {math.prod(size)}. {ADVICE}"
    else:
        problem = (
            f"{found}, and 3x3 takes 9, 4x4 takes 16. {ADVICE} For another board, give --size."
        )
    corners = tuple(corners_of(photo, quad) for quad in quads)
    return PhotoError(problem, PhotoFault.CARD_COUNT, corners)
