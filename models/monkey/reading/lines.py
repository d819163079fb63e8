"""Sorts the lines of a text into comments, settings, and lines that may hold cards."""

import re
from typing import NamedTuple

from knobel.models.errors import InputError
from knobel.models.monkey.board import MAX_CARDS
from knobel.models.monkey.reading.draft import normalize, on_line
from knobel.models.monkey.reading.fields import DELIMITERS, replace_unquoted, split_fields
from knobel.models.monkey.reading.settings import NAMES, Settings, nearest_setting, unknown_setting
from knobel.models.monkey.side_names import find_sides

_MAX_LINE_LENGTH = 20_000
# Limits on what is neither comment nor setting, with room for a long title and long labels.
_MAX_LINES = 3 * MAX_CARDS
_MAX_WORDS = 150 * MAX_CARDS
_MAX_LENGTH = 500 * MAX_CARDS
# An empty row, lone brackets, a rule as in `|---|---|`, or Excel's `sep=;` line.
_NO_CONTENT = re.compile(
    r'(?:[\s,;|\[\](){}]|"")*+|(?=.*[-=]{3})[\s|+=:-]*+|(?:\|\s?:?-++:?\s?)++\|\s*|sep=.'
)
# A near miss of these settings is not reported as a typo, as it may be an id: "blue" for "clue".
_EASILY_CONFUSED = ("board", "frame", "clue", "flip")

CARD_WORD = r"(?:card|karte|tile|piece|teil)"
KEY = re.compile(r"\s*(?:[-*\u2022] )?([^\W\d][\w-]*+)\s*[:=](.*)")  # `key: value`, or with =.
_ID = re.compile(rf"(?i)\s*(?:{CARD_WORD}\s+)?([\w-]++)\s*(?::|(?<=\d)(?:\.(?!\d)|\)))(.*)")


class Line(NamedTuple):
    number: int
    text: str  # As typed, without its comment.
    body: str  # What is left of it to hold the edges.
    id: str | None = None
    sides_are_named: bool = False

    def with_id(self) -> "Line":
        """Take an id in the form of Knobel's own files: `1:`, `1.`, `1)` or `Card 1:`."""
        match = _ID.match(self.body)
        return self._replace(id=match[1], body=match[2]) if match else self


def is_numbered(lines: list[Line]) -> bool:
    """Whether at least half of the lines have an id."""
    return 2 * sum(line.id is not None for line in lines) >= len(lines)


def take_settings(text: str, settings: Settings) -> list[Line]:
    """Apply the settings, and return the other lines that say something."""
    lines: list[Line] = []
    words = length = 0
    hash_starts_card = _hash_starts_card(text)
    for number, raw in enumerate(text.split("\n"), 1):
        if not raw.strip(f" {DELIMITERS}"):
            continue
        with on_line(number):
            if _is_comment(raw, hash_starts_card):
                continue
            if len(raw) > _MAX_LINE_LENGTH:
                raise InputError("this line is too long; put each card on a line of its own.")
            line = _without_comment(re.sub("   +", "  ", raw))
            if _NO_CONTENT.fullmatch(line) or _take_setting(line, number, settings):
                continue
            words += len(re.findall(rf"[^ {DELIMITERS}]+", line))
            length += len(line)
            if len(lines) == _MAX_LINES or words > _MAX_WORDS or length > _MAX_LENGTH:
                raise InputError(f"this is past the limit of {MAX_CARDS} cards; use fewer.")
        lines.append(Line(number, line, line))
    return lines


def _hash_starts_card(text: str) -> bool:
    """Whether lines like `#1 a b c d` are cards: 4 or more, with at most 2 lines of a title."""
    numbered = len(re.findall(r"(?m)^#\d", text))
    others = [line for line in text.split("\n") if re.match(r"\s*+[^#]", line)]
    return numbered >= 4 and sum(not KEY.match(line) for line in others) <= 2


def _is_comment(line: str, hash_starts_card: bool) -> bool:
    if re.match(rf"#[{DELIMITERS}]", line[:_MAX_LINE_LENGTH]):
        # `#,top,right,bottom,left` is the header of a table.
        return not find_sides(split_fields(line[:_MAX_LINE_LENGTH]))
    if re.match(rf"#(N/?A|NV|[A-Z/0]+[!?])[{DELIMITERS}]", line):
        raise InputError("this row starts with a spreadsheet's error value; correct that cell.")
    return line.lstrip().startswith(("#", "//")) and not (
        hash_starts_card and re.match(r"#\d", line)
    )


def _without_comment(line: str) -> str:
    """`#` starts a comment after a space, but not in `Card #1`, nor as the name of a column."""
    kept = re.match(rf"(?i)\W*{CARD_WORD}\s+#(?=\s?\d)|\W*#(?=\d)|\|?\s*#(?=\s*[,;|\t])", line)
    start = kept.end() if kept else 0
    return line[:start] + replace_unquoted(r"(?<!\S)#.*", "", line[start:])


def _take_setting(line: str, number: int, settings: Settings) -> bool:
    """If the line is `key: value` with a known key, apply it and return True."""
    keyed = KEY.match(line)
    if not keyed:
        return False
    key, value = keyed[1].lower(), normalize(keyed[2].strip(f" {DELIMITERS}"))
    if key not in NAMES:
        if key.isalpha() and nearest_setting(key) not in (None, *_EASILY_CONFUSED):
            raise unknown_setting(keyed[1])
        return False
    if key not in ("name", "pair", "frame"):  # In these, // may be a word like any other.
        value = replace_unquoted(r"\s//.*", "", value)
    settings.read(key, value, number)
    return True
