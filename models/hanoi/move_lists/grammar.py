"""The moves of one line, as they are written. Repeats are possessive, to keep reading linear."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from knobel.models.errors import InputError
from knobel.models.words import quoted


class UnreadableError(InputError):
    """Text that is no move."""

    def __init__(self, text: str, line: int | None = None) -> None:
        forms = "1AB, AB, A->C, 1 3, [1,0,2], or Move disk 1 from A to C"
        super().__init__(f"cannot read {quoted(text[:80])}; write moves like {forms}.", line=line)


class Written(NamedTuple):
    """A move whose numbers are yet to be interpreted.

    `number` is marked as the move's number, and `disk` as its disk; `bare` could be either.
    `width` counts the fields of a move in brackets, and is 0 for any other.
    """

    source: str
    target: str
    disk: int | None = None
    bare: int | None = None
    number: int | None = None
    width: int = 0


NUMBER = r"[0-9]{1,9}+(?![0-9])"
_SIDE = r"left|middle|cent(?:er|re)|right|link(?:s|en?)|mitte|mittleren?|recht(?:s|en?)"
_POLE = r"(?:peg|rod|tower|pole|stack|stab|turm|stange|stapel|säule)"
_NAME = rf"(?:(?:{_SIDE}|[a-jlmr])(?![a-z])|{NUMBER})"
_GAP = r"""[\s"'`*]*+"""
_COMMA = rf"""(?:{_GAP}[,;|]{_GAP}|[\s"'`*]++)"""
_ARROW = r"(?:-++>|=++>|[>\u2192\u27f6\u21d2\u2794\u279c\u2013\u2014-]|(?:on)?to|nach|auf|zu[mr]?)"
_VERB = r"(?:move|take|put|zug|(?:beweg|leg|verschieb|zieh|setz)e?)"
_PAST = r"(?:move[sd]|bewegen|legen|verschieben|ziehen|setzen)"
_DISK = r"(?:dis[kc]|ring|scheibe)"


def _peg(group: str) -> str:
    return rf"""(?:(?:the|de[mnr]|die)\s++)? (?:{_POLE}{_GAP})? (?P<{group}>{_NAME})
        (?:(?<=[a-z]{{4}})\s++{_POLE})?"""


_MARKED_NUMBER = rf"""(?: (?:step|schritt)\s*+\#?(?={NUMBER}) | \#(?={NUMBER})
    | (?:(?:move|zug)\s*+\#?|\()? (?={NUMBER}\s*+[.:)]) ) (?P<number>[0-9]++) (?:\s*+[.:)])?+"""
_FIELD = rf"""\s*+["']?{_NAME}["']?\s*+"""
_BRACKETS = rf"[\[(] (?P<fields>{_FIELD}(?:,{_FIELD}){{1,3}}) (?:,\s*+)? [\])]"
_PHRASE = rf"""
    (?: (?P<bare>{NUMBER}) {_COMMA} (?=[a-z]|{NUMBER}(?:[a-z]|\s*+{_ARROW})) )?
    (?: {_VERB}:?\s++ )? (?: (?:the|die)\s++ )? (?: (?:top|oberste)\s++ )?
    (?: {_GAP}{_DISK}\s*+\#?(?P<disk>{NUMBER}){_GAP}[:,]?{_GAP} | {_DISK}\s++
      | (?P<prefix>{NUMBER}) \s*+ (?=[a-z]) )?
    (?: {_PAST}\s++ )? (?: (?:from|vo[mn])\s{_GAP} )?
    (?: (?P<letters>[a-j]{{2}}|[lmr]{{2}})
      | {_peg("source")} (?:{_GAP}{_ARROW}{_GAP}|{_COMMA}) {_peg("target")} )
    (?: \s++{_PAST} )? (?![^\s,;.!|"'`*()\[\]])"""
# Dots that stand alone are no filler: they leave moves out.
_FILLER = r"""(?:[\s,;!|"'`*)\]]++|(?<=\w)\.++|\.(?!\.))"""
_BULLET = r"^\[?[-+\u2022\u2013]\s"
_TOKEN = re.compile(
    rf"""(?ix) (?: {_BRACKETS} | (?P<record>\{{[^{{}}]{{0,500}}+\}}) | {_MARKED_NUMBER} | {_PHRASE}
    | {_FILLER} | {_BULLET} | [\[(](?!\s*+\]) | ^\w++\s*+= ) {_FILLER}*+ | (?P<junk>.)"""
)

MARKED_NUMBER = re.compile(rf"(?ix) [0-9]{{1,9}}+[.:)] | [-+*\s]*+ {_MARKED_NUMBER}")
BRACKETS = re.compile(rf"(?ix) {_BRACKETS}")
UNCLOSED = re.compile(rf"(?ix) [\[(] (?:{_FIELD},?){{0,4}}+ \s*+ | \{{ [^{{}}]{{0,500}}+")
PEG = re.compile(rf"(?ix) {_peg('name')}")

_NUMBER_AND_DISK = re.compile(
    rf'(?i)^"?({NUMBER})(?:\t(?={NUMBER} )|({_COMMA})(?={NUMBER}\2(?!{_ARROW})[a-z]))'
)
_THREE = rf"({NUMBER})({_COMMA})({NUMBER})"
_ONE_TRIPLE = re.compile(rf"{_FILLER}*+{_THREE}{_COMMA}({NUMBER}){_FILLER}*+")
_TRIPLE = re.compile(rf"\s*+{_THREE}\2({NUMBER})(?!\2[0-9]|\w|\s*+[.:)])")

_COLUMNS = {
    "source": ("from", "source", "src", "start", "origin", "von", "quelle"),
    "target": ("to", "target", "destination", "dest", "dst", "end", "nach", "ziel", "auf"),
    "disk": ("disk", "disc", "ring", "scheibe"),
    "move": ("move", "action", "zug"),
    "number": ("", "n", "step", "schritt", "index"),
}


def column_named(name: str) -> str | None:
    """What a table's column or a JSON key holds: `from_peg` is the `source`."""
    word = re.sub(rf"[\W_]|{_POLE}|(?:id|n[or]\.?|number|nummer)$", "", name.strip().lower())
    return next((column for column, words in _COLUMNS.items() if word in words), None)


def moves_on(line: str) -> Iterator[Written]:
    """Raises InputError at the first thing that is no move."""
    text, number = _with_columns_marked(line), None
    for token in _TOKEN.finditer(text):
        kind = token.lastgroup
        if kind == "junk":
            raise UnreadableError(line if len(line) <= 70 else text[token.start() :])
        if kind == "number":
            number = int(token["number"])
        elif kind:
            move = _move(token[0])
            yield move if number is None else _numbered(move, number)
            number = None
    if number is not None:
        raise UnreadableError(line)


def _with_columns_marked(line: str) -> str:
    """Rows such as `3,1,C,B` and `1 3 2`, reworded so that they cannot be taken for pairs."""
    line = _NUMBER_AND_DISK.sub(r"\1. ", line, count=1)
    start = marked.end() if (marked := MARKED_NUMBER.match(line)) else 0
    if row := _ONE_TRIPLE.fullmatch(line, start):
        return f"{line[:start]} {row[1]} from {row[3]} to {row[4]}"
    return _TRIPLE.sub(r" \1 from \3 to \4", line) if _TRIPLE.match(line, start) else line


def _numbered(move: Written, number: int) -> Written:
    disk = move.bare if move.disk is None else move.disk
    return move._replace(number=number, disk=disk, bare=None)


@lru_cache(maxsize=4096)
def _move(text: str) -> Written:
    token = next(_TOKEN.finditer(text))
    if token["fields"]:
        return _in_brackets(token["fields"])
    if token["record"]:
        return _record(token["record"])
    source, target = tuple(token["letters"] or token.group("source", "target"))
    disk, bare = token["disk"] or token["prefix"], token["bare"]
    return Written(source, target, int(disk) if disk else None, int(bare) if bare else None)


def _in_brackets(text: str) -> Written:
    *numbers, source, target = fields = re.findall(r"\w+", text)
    if not all(map(str.isdigit, numbers)):
        raise UnreadableError(f"[{text}]")
    return Written(source, target, int(numbers[-1]) if numbers else None, width=len(fields))


def _record(text: str) -> Written:
    """`{"disk": 1, "from": "A", "to": "C"}`"""
    with suppress(ValueError, KeyError):
        values = {column_named(key): str(value) for key, value in json.loads(text).items()}
        source, target = (PEG.fullmatch(values[column]) for column in ("source", "target"))
        if source and target:
            disk = int(values["disk"]) if "disk" in values else None
            return Written(source["name"], target["name"], disk)
    raise UnreadableError(text)


_MOVES = r"(?:moves?|steps?|zügen?|zuege|zug|schritten?)"
_TOTAL = r"(?:total|count|minimum|number|solved|done|anzahl|insgesamt|gesamt|summe|gelöst|fertig)"
_ASIDE = rf"(?:{_MOVES}|{_TOTAL}|the|of|in|is|are|required|needed|taken|made|der|nach)"
_COUNT = re.compile(
    rf"(?i)(?:{_ASIDE}\b[\s:=,;!*]*+|\*)*+([0-9]{{1,3}}(?:[,.][0-9]{{3}})++|[0-9]++)"
    rf"(?:[\s,;*]*+{_ASIDE}\b[.!]?)*+[\s,;*]*+"
)


def stated_count(line: str) -> int | None:
    """The number on a line such as `7` or `Total: 7 moves`."""
    text = line.removesuffix(".") if line[:1].isalpha() else line
    count = _COUNT.fullmatch(text) if len(text) < 100 else None
    return int(re.sub("[,.]", "", count[1])) if count else None
