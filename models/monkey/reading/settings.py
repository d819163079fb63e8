"""Parses and holds the settings of a puzzle file: its `key: value` lines, such as `size: 3x4`."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import NamedTuple

from knobel.models.errors import InputError
from knobel.models.monkey.board import MAX_CARDS, check_size
from knobel.models.monkey.card import CARD_ID, MAX_LABEL_LENGTH, check_label
from knobel.models.monkey.reading.fields import split_fields, split_words, unquoted
from knobel.models.monkey.side_names import Order, parse_order
from knobel.models.words import quoted

NAMES = (
    "name", "size", "board", "border", "frame", "clue", "rotate", "flip", "order", "halves", "pair",
)  # fmt: skip
SIZE = r"([0-9]{1,9})\s*[xX\u00d7*]\s*([0-9]{1,9})"

Halves = str | tuple[str, str]  # "sign", "case", "none", or the two words.


class DraftClue(NamedTuple):
    card: str | int  # Its id, or its place in the list.
    turns: int
    flipped: bool
    cell: tuple[int, int] | int  # Its row and column, or its place on the board; all from 0.
    line: int | None = None


@dataclass
class Settings:
    """None stands for a setting that was not given, and an empty `border` for `none`."""

    name: str | None = None
    size: tuple[int, int] | None = None
    board: str | None = None
    border: str | None = None
    border_is_quoted: bool = False
    frame: Sequence[str] | None = None  # Its labels, or the text that is still to be cut into them.
    rotate: bool | None = None
    flip: bool | None = None
    order: Order | None = None
    halves: Halves | None = None
    pairs: list[tuple[str, str]] = field(default_factory=list)
    clues: list[DraftClue] = field(default_factory=list)
    lines: dict[str, int | None] = field(default_factory=dict)  # The line of each setting.

    def read(self, key: str, text: str, line: int | None = None) -> None:
        """Take one `key: text` setting."""
        if key == "pair":
            words = split_words(text)
            self.add_pair(words if len(words) == 2 else split_fields(text))
        elif key == "clue":
            self.add_clue(_parse_clue(text, line))
        elif key == "board" and re.fullmatch(SIZE, text):
            self.read("size", text, line)
        elif key in _PARSERS:
            value = _PARSERS[key](text if key in _KEEP_QUOTES else _without_quotes(text))
            self.set(key, value, line)
            self.border_is_quoted |= key == "border" and _without_quotes(text) != text
        else:
            raise unknown_setting(key)

    def set(self, key: str, value: object, line: int | None = None) -> None:
        if getattr(self, key) not in (None, value):
            raise InputError(f"{key} is set twice; keep one.")
        setattr(self, key, value)
        self.lines[key] = line
        if self.size and self.board:
            raise InputError("size and board both give the board; keep one.")

    def add_pair(self, labels: list[str]) -> None:
        if len(labels) != 2:
            raise InputError("a pair is two labels that fit each other, as in pair: kkm mkk.")
        for label in labels:
            check_label(label)
        self.pairs.append((labels[0], labels[1]))

    def add_clue(self, clue: DraftClue) -> None:
        if len(self.clues) == MAX_CARDS:
            raise InputError(f"this is past the limit of {MAX_CARDS} clues; use fewer.")
        self.clues.append(clue)

    def override(self, options: "Settings") -> None:
        """Let the command's options replace the file's settings."""
        if options.size or options.board:
            self.size = self.board = None
        self.border_is_quoted |= options.border_is_quoted
        for key in options.lines:
            self.lines[key] = None
            setattr(self, key, getattr(options, key))


def nearest_setting(key: str) -> str | None:
    matches = get_close_matches(key.lower(), NAMES, n=1, cutoff=0.7)  # Allows for a typo or two.
    return matches[0] if matches else None


def unknown_setting(key: str) -> InputError:
    nearest = nearest_setting(key)
    remedy = f"use one of {', '.join(NAMES)}, or make it a comment with #"
    if nearest:
        remedy = f'the nearest is "{nearest}"'
    return InputError(f"there is no setting {quoted(key)}; {remedy}.")


def several_borders() -> InputError:
    return InputError(
        "a border is one label, which every outer edge shows; "
        "for different halves around the board, write frame: instead."
    )


def parse_size(text: str) -> tuple[int, int]:
    match = re.fullmatch(rf"{SIZE}|([0-9]{{1,9}})", text)
    if not match:
        raise InputError(f"{quoted(text)} is not a size; write rows x columns, such as 3x4.")
    rows, cols = int(match[1] or match[3]), int(match[2] or match[3])
    check_size(rows, cols)
    return rows, cols


def _without_quotes(text: str) -> str:
    """A value that is one text, in quotes or not."""
    return unquoted(text) if re.fullmatch(r'"(?:[^"]|"")*+"', text) else text


def _parse_border(text: str) -> str:
    if text.lower() == "none":
        return ""
    label = " ".join(_without_quotes(text).split())
    if len(label) > MAX_LABEL_LENGTH and " " in label:
        raise several_borders()
    check_label(label)
    return label


def _parse_clue(text: str, line: int | None) -> DraftClue:
    number = r"\s*([0-9]{1,3})\s*"
    match = re.fullmatch(rf"({CARD_ID})\s*:{number}(f?)\s*(?:at|@)\s*\(?{number},{number}\)?", text)
    if not match:
        raise InputError(
            f"{quoted(text)} is not a clue; write card:turns at row,cell, such as 5:2 at 2,3."
        )
    card, turns, flipped, row, col = match.groups()
    return DraftClue(card, int(turns), bool(flipped), (int(row) - 1, int(col) - 1), line)


def _yes_or_no(key: str) -> Callable[[str], bool]:
    def parse(text: str) -> bool:
        if text.lower() in ("yes", "true", "ja"):
            return True
        if text.lower() in ("no", "false", "nein"):
            return False
        raise InputError(f"{key} is yes or no, not {quoted(text)}.")

    return parse


def _parse_halves(text: str) -> Halves:
    if text.lower() in ("sign", "case", "none"):
        return text.lower()
    match = re.fullmatch(r"([^\s/]{1,30})\s*/\s*([^\s/]{1,30})", text.lower())
    if not match or match[1] == match[2]:
        raise InputError(
            f"halves is sign, case, none, or two words such as head/tail, not {quoted(text)}."
        )
    return match[1], match[2]


_KEEP_QUOTES = ("name", "border", "frame")  # Their parsers handle quotes themselves.
_PARSERS: dict[str, Callable[[str], object]] = {
    "name": _without_quotes,
    "size": parse_size,
    "board": str,
    "border": _parse_border,
    "frame": str,
    "rotate": _yes_or_no("rotate"),
    "flip": _yes_or_no("flip"),
    "order": parse_order,
    "halves": _parse_halves,
}
