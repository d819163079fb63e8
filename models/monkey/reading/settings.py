"""The settings of a puzzle file."""

import re
from dataclasses import dataclass, field
from difflib import get_close_matches

from knobel.models.errors import InputError
from knobel.models.monkey.puzzle import check_label, check_size
from knobel.models.monkey.reading.fields import split_words
from knobel.models.monkey.side_names import Order, parse_order
from knobel.models.words import quoted

NAMES = ("name", "size", "border", "rotate", "order", "halves", "pair")
SIZE = r"([0-9]{1,9})\s*[xX\u00d7*]\s*([0-9]{1,9})"

Halves = str | tuple[str, str]  # "sign", "case", "none", or the two words.


@dataclass
class Settings:
    """None stands for a setting that was not given, and an empty `border` for `none`."""

    name: str | None = None
    size: tuple[int, int] | None = None
    border: str | None = None
    rotate: bool | None = None
    order: Order | None = None
    halves: Halves | None = None
    pairs: list[tuple[str, str]] = field(default_factory=list)

    def read(self, key: str, text: str) -> None:
        """Take one `key: text` setting."""
        if key == "pair":
            self.add_pair(split_words(text))
        elif key in _PARSERS:
            self.set(key, _PARSERS[key](text.strip()))
        else:
            raise unknown_setting(key)

    def set(self, key: str, value: object) -> None:
        if getattr(self, key) not in (None, value):
            raise InputError(f"{key} is set twice; keep one.")
        setattr(self, key, value)

    def add_pair(self, labels: list[str]) -> None:
        if len(labels) != 2:
            raise InputError("a pair is two labels that fit each other, as in pair: kkm mkk.")
        for label in labels:
            check_label(label)
        self.pairs.append((labels[0], labels[1]))

    def override(self, options: "Settings") -> None:
        for key in _PARSERS:
            if getattr(options, key) is not None:
                setattr(self, key, getattr(options, key))


def nearest_setting(key: str) -> str | None:
    return next(iter(get_close_matches(key.lower(), NAMES, n=1, cutoff=0.7)), None)


def unknown_setting(key: str) -> InputError:
    nearest = nearest_setting(key)
    remedy = (
        f'the nearest is "{nearest}"'
        if nearest
        else f"use one of {', '.join(NAMES)}, or make it a comment with #"
    )
    return InputError(f"there is no setting {quoted(key)}; {remedy}.")


def parse_size(text: str) -> tuple[int, int]:
    match = re.fullmatch(rf"{SIZE}|([0-9]{{1,9}})", text)
    if not match:
        raise InputError(f"{quoted(text)} is no size; write rows x columns, such as 3x4.")
    rows, cols = int(match[1] or match[3]), int(match[2] or match[3])
    check_size(rows, cols)
    return rows, cols


def _unquoted(text: str) -> str:
    if re.fullmatch(r'"([^"]|"")*"', text):
        return text[1:-1].replace('""', '"')
    return text


def _parse_border(text: str) -> str:
    if text.lower() == "none":
        return ""
    check_label(label := " ".join(_unquoted(text).split()))
    return label


def _parse_rotate(text: str) -> bool:
    if text.lower() in ("yes", "true", "ja"):
        return True
    if text.lower() in ("no", "false", "nein"):
        return False
    raise InputError(f"rotate is yes or no, not {quoted(text)}.")


def _parse_halves(text: str) -> Halves:
    if text.lower() in ("sign", "case", "none"):
        return text.lower()
    match = re.fullmatch(r"([^\s/]{1,30})\s*/\s*([^\s/]{1,30})", text.lower())
    if not match or match[1] == match[2]:
        raise InputError(
            f"halves is sign, case, none, or two words such as head/tail, not {quoted(text)}."
        )
    return match[1], match[2]


_PARSERS = {
    "name": _unquoted,
    "size": parse_size,
    "border": _parse_border,
    "rotate": _parse_rotate,
    "order": parse_order,
    "halves": _parse_halves,
}
