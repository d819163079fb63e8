"""Parses the moves on one line with regular expressions, without interpreting their numbers.

`moves_on` is a tokeniser: each match of `_TOKEN` is a move, a move's number, punctuation, or junk.
The patterns know English and German words. Repeats are possessive (`*+`, `++`), so that a long
line cannot cause quadratic backtracking. `(?(name)yes|no)` chooses by whether the group `name` has
matched, and `(?!)` always fails.
"""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from knobel.models.errors import InputError
from knobel.models.hanoi.move_lists.peg_names import KNOWN_WORD, PEG_WORD, ROLE_WORD
from knobel.models.words import quoted


class UnreadableError(InputError):
    """Text that is not a move."""

    def __init__(self, text: str, line: int | None = None) -> None:
        forms = "1AB, AB, A->C, 1 3, [1,0,2], or Move disk 1 from A to C"
        super().__init__(f"cannot read {quoted(text[:80])}; write moves like {forms}.", line=line)


class Form(Enum):
    """The ways of writing a move that matter for choosing the list's convention."""

    KNOBEL = auto()  # 1AB
    THREE_NUMBERS = auto()  # 1 3 2, or [1,0,2]: the columns could be in any order.
    DISK_AND_TARGET = auto()  # Disk 1 to C, or 1C. `source` then holds the disk.
    OTHER = auto()


class WrittenMove(NamedTuple):
    """A move whose numbers and names are yet to be interpreted."""

    source: str
    target: str
    disk: int | None = None  # A number that is marked as a disk, as in "disk 1".
    bare: int | None = None  # An unmarked number before the move: its disk or its number.
    number: int | None = None  # A number that is marked as the move's, as in "3." or "Step 3".
    width: int = 0  # How many fields a move in brackets has.
    form: Form = Form.OTHER


NUMBER = r"[0-9]{1,9}+(?![0-9])"
_PEG_NAME = rf"(?:(?:[a-z]|{KNOWN_WORD})(?![a-z])|{NUMBER})"
_ANY_NAME = r"[^\W\d_]\w{0,19}+"
_GAP = r"""[\s"'`*]*+"""  # Optional spaces, quotes and Markdown emphasis.
_NAME_AND_LETTER = re.compile(rf"(?i)\b{KNOWN_WORD}(?: {PEG_WORD})? \(([a-j0-9])\)")  # Source (A)
_COMMA = rf"""(?:{_GAP}[,;|]{_GAP}|[\s"'`*]++)"""  # Any separator, even a mere space.
_ARROW = (
    r"(?:-++>++|=++>|[>\u2192\u27f6\u21d2\u2794\u279c\u2013\u2014-]|(?:on)?to|nach|auf|zu[mr]?"
    r"|\\(?:to|(?:long)?rightarrow))"
)
_VERB = (
    r"(?:mov(?:e[sd]?|ing)|take|put|place|shift(?:ing)?|transfer(?:ring)?|zug|nimm"
    r"|(?:beweg|leg|verschieb|schieb|zieh|(?:ver)?setz|bring|transportier)e?)"
)
_VERB_AFTER_DISK = (
    r"(?:(?:(?:is|was)\s++)?(?:move[sd]?|shifted)|goes|wird|wandert|kommt"
    r"|(?:beweg|(?:ge)?leg|verschieb|zieh|(?:ge|ver)?setz)(?:en|t)|verschoben)"
)
_DISK = r"(?:dis[kc]|ring|plate|scheibe)"
_NUMBER_SIGN = r"(?:\#|(?:number|nummer|n[or]\.?|of\ssize|der\sgröße)\s*+)"


def _peg(group: str, name: str = _PEG_NAME) -> str:
    """The pattern for `B`, `the left peg`, `Peg 2` or `destination C`, with the name in `group`."""
    return rf"""(?:(?:the|de[mnr]|die)\s++)?
        (?: {ROLE_WORD}\s++ (?=(?:{PEG_WORD}{_GAP})?[a-j]\b) )?
        (?:{PEG_WORD}{_GAP}\#?)? (?P<{group}>{name}) (?:(?<=[a-z]{{3}})\s++{PEG_WORD})?"""


# A move's number: `Step 3`, `#3`, `Move 3:`, `3.` or `(3)`.
_MARKED_NUMBER = rf"""(?: (?:step|schritt)\s*+\#?(?={NUMBER}) | \#(?={NUMBER})
    | (?:(?:move|zug)\s*+\#?|\()? (?={NUMBER}\s*+[.:)]) ) (?P<number>[0-9]++) (?:\s*+[.:)])?+
    (?:\s*+(?:zug|schritt):)?+"""
_FIELD = rf"""\s*+["']?{_PEG_NAME}["']?\s*+"""
# Two to four fields in brackets: `[1, 0, 2]` or `("A", "C")`.
_BRACKETS = rf"[\[(] (?P<fields>{_FIELD}(?:,{_FIELD}){{1,3}}) (?:,\s*+)? [\])]"
_RECORD = r"(?P<record>\{[^{}]{0,500}+\})"  # A JSON object.
# `_with_columns_marked` puts rows of three numbers in angle brackets before they are parsed.
_THREE_NUMBERS = rf"<(?P<row>{NUMBER}\s{NUMBER}\s{NUMBER})>"

# The 3 in `3 A->C`, which may be a disk or the move's number.
_BARE_NUMBER = rf"(?P<bare>{NUMBER}) {_COMMA} (?=[a-z]|{NUMBER}(?:[a-z]|\s*+{_ARROW}))"
# `disk 3`, `the top disk`, the 3 in `3AC`, or nothing.
_WHICH_DISK = rf"""
    (?: (?:the|a|one|die|eine)\s++(?=top|upper|oberste|{_DISK}) )?
    (?: (?:top|topmost|upper|oberste)\s++ )?
    (?: {_GAP}{_DISK}\s*+{_NUMBER_SIGN}?(?P<disk>{NUMBER}){_GAP}[:,]?{_GAP}
      | {_DISK}\s++
      | (?P<prefix>{NUMBER}) \s*+ (?=[a-z]) )?"""
# The four alternatives, in order:
# - two letters, as in `AC`;
# - two known names, as in `A -> C` or `left, right`;
# - only a target, after `disk 1` and without `from`;
# - any two names, where `from` or `disk 1` shows that they are pegs.
_WHICH_PEGS = rf"""
    (?: (?P<from>from|vo[mn])\s{_GAP} )?
    (?: (?P<letters>[a-j]{{2}}|[lmr]{{2}}) (?!\s++{_ARROW}\s)
      | {_peg("source")} (?:{_GAP}{_ARROW}{_GAP}|{_COMMA}) {_peg("target")}
      | (?(from)(?!)|(?(disk)(?:{_ARROW}{_GAP})?{_peg("only_target")}(?!{_GAP}{_ARROW})|(?!)))
      | (?(from)|(?(disk)|(?!))) {_peg("any_source", _ANY_NAME)}
        {_GAP}{_ARROW}{_GAP} {_peg("any_target", _ANY_NAME)} )"""
# The disk in `A -> C (disk 1)`, unless one has been named already.
_DISK_AFTERWARDS = (
    rf"(?(disk)(?!)) [\s,:]*+ [(\[]? {_DISK}\s*+(?P<late_disk>{NUMBER}) (?=[)\]]|\.?$)"
)
# A whole move outside brackets: anything from `AC` to `Move disk 1 from A to C`, or else `1C`.
_PHRASE = rf"""
    (?: {_BARE_NUMBER} )?
    (?: (?: {_VERB}:?\s++ )? {_WHICH_DISK} (?: {_VERB_AFTER_DISK}\s++ )? {_WHICH_PEGS}
        (?: \s++{_VERB_AFTER_DISK} )? (?: {_DISK_AFTERWARDS} )?
      | (?P<short_disk>{NUMBER}) (?P<short_target>[a-j]) )
    (?![^\s,;.!|"'`*()\[\]])"""

# Punctuation between moves. Dots that stand alone are not among it: they mean omitted moves.
_PUNCTUATION = r"""(?:[\s,;!|"'`*)\]]++|(?<=\w)\.++|\.(?!\.))"""
_BULLET = r"^\[?[-+\u2022\u2013]\s"
# What may stand before a move: an opening bracket, `moves =`, or the name in `move(`.
_OPENING = r"[\[(](?!\s*+\]) | ^\w++\s*+= | move(?=\()"
_TOKEN = re.compile(
    rf"""(?ix) (?: {_BRACKETS} | {_RECORD} | {_THREE_NUMBERS} | {_MARKED_NUMBER} | {_PHRASE}
    | {_PUNCTUATION} | {_BULLET} | {_OPENING} ) {_PUNCTUATION}*+ | (?P<junk>.)"""
)

MARKED_NUMBER = re.compile(rf"(?ix) [0-9]{{1,9}}+[.:)] | [-+*\s]*+ {_MARKED_NUMBER}")
BRACKETS = re.compile(rf"(?ix) {_BRACKETS}")
# The start of a move whose closing bracket is missing, such as `[1, 0,`.
UNCLOSED = re.compile(rf"(?ix) [\[(] (?:{_FIELD},?){{0,4}}+ \s*+ | \{{ [^{{}}]{{0,500}}+")
PEG = re.compile(rf"(?ix) {_peg('name')}")

# The next patterns are for `_with_columns_marked`.
# A move's number in a column before the disk, such as the 3 in `3,1,C,B`.
_DISK_AND_LETTER = rf"{NUMBER}{_COMMA}(?!{_ARROW}\b)[a-z]"
_NUMBER_BEFORE_DISK = rf"({NUMBER})(?:\t(?={NUMBER} )|{_COMMA}(?={_DISK_AND_LETTER}))"
_FIRST_NUMBER_BEFORE_DISK = re.compile(rf'(?i)"?{_NUMBER_BEFORE_DISK}')
_EACH_NUMBER_BEFORE_DISK = re.compile(rf'(?i)(?:^"?|(?<=[a-z]){_COMMA}){_NUMBER_BEFORE_DISK}')
# Three numbers alone on a line, and three with equal separators among other moves.
_TWO_NUMBERS = rf"({NUMBER})({_COMMA})({NUMBER})"
_ONE_TRIPLE = re.compile(rf"{_PUNCTUATION}*+{_TWO_NUMBERS}{_COMMA}({NUMBER}){_PUNCTUATION}*+")
_TRIPLE = re.compile(rf"\s*+{_TWO_NUMBERS}\2({NUMBER})(?!\2[0-9]|\w|\s*+[.:)])")
# A disk between or after named pegs: `A 1 C` or `A C 1`.
_LETTER = rf"(?:[a-z]|{KNOWN_WORD})"
_DISK_NOT_FIRST = re.compile(
    rf"""(?ix) {_GAP} (?: (?P<number>{NUMBER}) {_COMMA} )? (?P<source>{_LETTER})
    (?: {_COMMA} (?P<middle>{NUMBER}) )? (?:{_GAP}{_ARROW}{_GAP}|{_COMMA}) (?P<target>{_LETTER})
    (?(middle)|{_COMMA} (?P<last>{NUMBER})) {_PUNCTUATION}*+"""
)

_COLUMN_NAMES = {
    "source": ("from", "source", "src", "start", "origin", "von", "quelle"),
    "target": ("to", "target", "destination", "dest", "dst", "end", "nach", "ziel", "auf"),
    "disk": ("disk", "disc", "ring", "scheibe"),
    "move": ("move", "action", "zug"),
    "number": ("", "n", "step", "schritt", "index"),
}


def column_named(name: str) -> str | None:
    """What a table's column or a JSON key holds: `from_peg` is the `source`."""
    word = re.sub(rf"[\W_]|{PEG_WORD}|(?:id|n[or]\.?|number|nummer)$", "", name.strip().lower())
    if not word and re.search(PEG_WORD, name.lower()):
        return None  # A column such as "position" does not number the moves.
    return next((column for column, words in _COLUMN_NAMES.items() if word in words), None)


def moves_on(line: str) -> Iterator[WrittenMove]:
    """Raises InputError at the first thing that is not a move."""
    text = _NAME_AND_LETTER.sub(r"\1", line) if "(" in line else line
    text = _with_columns_marked(text)
    number = None
    for token in _TOKEN.finditer(text):
        kind = token.lastgroup  # None for punctuation. Any group not named below is in a move.
        if kind == "junk":
            raise UnreadableError(line if len(line) <= 70 else text[token.start() :])
        if kind == "number":
            number = int(token["number"])
        elif kind:
            move = _parse_move(token[0])
            yield move if number is None else _with_number(move, number)
            number = None
    if number is not None:
        raise UnreadableError(line)


def _with_columns_marked(line: str) -> str:
    """Rewrites rows such as `3,1,C,B`, `1 3 2` and `A C 1`, so that they are not read as pairs."""
    if _FIRST_NUMBER_BEFORE_DISK.match(line):
        line = _EACH_NUMBER_BEFORE_DISK.sub(r" \1. ", line).lstrip()
    number = MARKED_NUMBER.match(line)
    start = number.end() if number else 0
    if row := _ONE_TRIPLE.fullmatch(line, start):
        return f"{line[:start]} <{row[1]} {row[3]} {row[4]}>"
    if row := _DISK_NOT_FIRST.fullmatch(line, start):
        opening = f"{row['number']}." if row["number"] else line[:start]
        return f"{opening} {row['middle'] or row['last']} from {row['source']} to {row['target']}"
    return _TRIPLE.sub(r" <\1 \3 \4>", line) if _TRIPLE.match(line, start) else line


def _with_number(move: WrittenMove, number: int) -> WrittenMove:
    """The move has its number now, so a bare number before it must be its disk."""
    disk = move.bare if move.disk is None else move.disk
    return move._replace(number=number, disk=disk, bare=None)


@lru_cache(maxsize=4096)
def _parse_move(text: str) -> WrittenMove:
    token = next(_TOKEN.finditer(text))
    if token["fields"]:
        return _parse_fields(token["fields"])
    if token["record"]:
        return _parse_record(token["record"])
    if token["row"]:
        first, second, third = token["row"].split()
        return WrittenMove(second, third, bare=int(first), form=Form.THREE_NUMBERS)

    bare = int(token["bare"]) if token["bare"] else None
    disk = token["disk"] or token["prefix"] or token["late_disk"] or token["short_disk"]
    if target := token["only_target"] or token["short_target"]:
        return WrittenMove(disk, target, bare=bare, form=Form.DISK_AND_TARGET)
    if token["letters"]:
        source, target = token["letters"][0], token["letters"][1]
    else:
        source = token["source"] or token["any_source"]
        target = token["target"] or token["any_target"]
    form = Form.KNOBEL if token["letters"] and token["prefix"] else Form.OTHER
    return WrittenMove(source, target, int(disk) if disk else None, bare, form=form)


def _parse_fields(text: str) -> WrittenMove:
    """The inside of `[1, 0, 2]`, `("A", "C")` or `["A", "C", 1]`."""
    fields = re.findall(r"[\w-]+", text)
    numbers = [field for field in fields if field.isdigit()]
    names = [field for field in fields if not field.isdigit()]
    if len(names) != 2:
        *numbers, source, target = fields
    else:
        source, target = names
    if not all(map(str.isdigit, numbers)):
        raise UnreadableError(f"[{text}]")
    disk = int(numbers[-1]) if numbers else None
    form = Form.THREE_NUMBERS if numbers and not names else Form.OTHER
    return WrittenMove(source, target, disk, width=len(fields), form=form)


def _parse_record(text: str) -> WrittenMove:
    """`{"disk": 1, "from": "A", "to": "C"}`"""
    with suppress(ValueError, KeyError):
        values = {column_named(key): str(value) for key, value in json.loads(text).items()}
        source = PEG.fullmatch(values["source"])
        target = PEG.fullmatch(values["target"])
        if source and target:
            disk = int(values["disk"]) if "disk" in values else None
            return WrittenMove(source["name"], target["name"], disk)
    raise UnreadableError(text)


_MOVES = r"(?:moves?|steps?|zügen?|zuege|zug|schritten?)"
_TOTAL = r"(?:total|count|minimum|number|solved|done|anzahl|insgesamt|gesamt|summe|gelöst|fertig)"
_COUNT_WORD = rf"(?:{_MOVES}|{_TOTAL}|the|of|in|is|are|required|needed|taken|made|der|nach)"
# One number, perhaps with thousands separators, and only words such as `total` around it.
_COUNT = re.compile(
    rf"(?i)(?:{_COUNT_WORD}\b[\s:=,;!*]*+|\*)*+([0-9]{{1,3}}(?:[,.][0-9]{{3}})++|[0-9]++)"
    rf"(?:[\s,;*]*+{_COUNT_WORD}\b[.!]?)*+[\s,;*]*+"
)


def stated_count(line: str) -> int | None:
    """The number on a line such as `7` or `Total: 7 moves`."""
    text = line.removesuffix(".") if line[:1].isalpha() else line
    count = _COUNT.fullmatch(text) if len(text) < 100 else None
    return int(re.sub("[,.]", "", count[1])) if count else None
