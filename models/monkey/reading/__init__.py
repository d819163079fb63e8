"""Reading a puzzle: split the text into cards, pair the labels, settle size and border."""

import math
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from json import JSONDecodeError

from knobel.models.errors import InputError
from knobel.models.files import check_length
from knobel.models.monkey.puzzle import SIDES, Card, Puzzle
from knobel.models.monkey.reading.draft import Draft, tidy
from knobel.models.monkey.reading.from_json import looks_like_json, read_json
from knobel.models.monkey.reading.from_text import read_text
from knobel.models.monkey.reading.from_xml import looks_like_xml, read_xml
from knobel.models.monkey.reading.pairing import PLAIN_MINUS, pair_labels
from knobel.models.monkey.reading.settings import Settings
from knobel.models.monkey.side_names import format_order
from knobel.models.words import UNPRINTABLE, listed, plural

_TYPOGRAPHY = PLAIN_MINUS | str.maketrans(
    {"\u201c": '"', "\u201d": '"', "\u201e": '"', "\u00a0": " ", "\u200b": None, "\ufeff": None}
)


@dataclass(frozen=True)
class Reading:
    """A puzzle, what had to be inferred to read it, and the order in which its sides stood."""

    puzzle: Puzzle
    inferred: tuple[str, ...]
    order: str


def parse_options(options: Mapping[str, object]) -> Settings:
    """Settings that override a file's."""
    settings = Settings()
    for key, value in options.items():
        if value is not None:
            settings.read(key, tidy(str(value)).translate(_TYPOGRAPHY))
    return settings


def read_puzzle(text: str, options: Settings) -> Reading:
    check_length(len(text))
    draft = _split(_clean(text), options)
    settings = draft.settings
    settings.override(options)
    if not draft.cards:
        raise InputError("there are no cards; write one a line, such as: red+ blue- red- green+")

    edges = [name for card in draft.cards for name in card.edges]
    rows, cols = _settle_size(draft, edges)
    if settings.border is None and _frame_length(edges) == 2 * (rows + cols):
        settings.border = "0"
        draft.inferred.append("0 is the border")
    labels, remark = pair_labels(edges, settings)
    order = settings.order or SIDES
    cards = tuple(
        Card(card.id, tuple(labels[card.edges[order.index(side)]] for side in SIDES))
        for card in draft.cards
    )
    border = labels[settings.border] if settings.border else None
    puzzle = Puzzle(rows, cols, cards, border, settings.rotate is not False, settings.name or "")
    return Reading(puzzle, (*draft.inferred, *filter(None, [remark])), format_order(order))


def _clean(text: str) -> str:
    text = unicodedata.normalize("NFC", re.sub(r"\r\n?", "\n", text)).translate(_TYPOGRAPHY)
    if found := UNPRINTABLE.search(text.replace("\n", " ").replace("\t", " ")):
        raise InputError(
            f"there is a control character (U+{ord(found[0]):04X}); remove it.",
            line=text.count("\n", 0, found.start()) + 1,
        )
    return re.sub(r"(?m)^```\w*$", "", text)  # As pasted from a chat or a forum.


def _split(text: str, options: Settings) -> Draft:
    if looks_like_xml(text):
        return read_xml(text)
    if not looks_like_json(text):
        return read_text(text, options)
    try:
        return read_json(text)
    except JSONDecodeError as error:
        if "{" not in text and "]" in text:  # Lists in the manner of Python, or without quotes.
            return read_text(text, options)
        raise InputError(
            f"this JSON is broken ({error.msg}); mend it.", line=error.lineno
        ) from None


def _frame_length(edges: list[str]) -> int:
    """How often 0 occurs in a list of integers, where it may stand for the border."""
    return edges.count("0") if all(re.fullmatch(r"-?[0-9]+", name) for name in edges) else 0


def _settle_size(draft: Draft, edges: list[str]) -> tuple[int, int]:
    count = len(draft.cards)
    read_as = f" (read so far: {'; '.join(draft.inferred)})" if draft.inferred else ""
    if size := draft.settings.size:
        if size[0] * size[1] != count:
            raise InputError(
                f"{size[0]}x{size[1]} needs {plural(size[0] * size[1], 'card')}, and the file has "
                f"{count}{read_as}; check the cards, or change the size."
            )
        return size
    shapes = [
        (rows, count // rows) for rows in range(math.isqrt(count), 0, -1) if count % rows == 0
    ]
    if shapes[0][0] == shapes[0][1]:
        return shapes[0]
    framed = [shape for shape in shapes if 2 * sum(shape) == _frame_length(edges)]
    if framed and draft.settings.border in (None, "0") and draft.settings.rotate is not False:
        draft.board = framed[0]
    if draft.board and math.prod(draft.board) == count:
        draft.inferred.append(f"the board is {draft.board[0]}x{draft.board[1]}")
        return draft.board
    sizes = listed(
        [f"{rows}x{cols}" for rows, cols in shapes if rows > 1][:3] or [f"1x{count}"], "or"
    )
    raise InputError(
        f"{count} cards make no square{read_as}; check that none is missing, "
        f"or give a size: line or --size, such as {sizes}."
    )
