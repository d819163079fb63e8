"""Reading lists of moves as people and programs write them, in constant memory."""

import json
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain

from knobel.models.errors import InputError
from knobel.models.hanoi.position import TypedMove
from knobel.models.words import quoted

_NUMBER = r"[0-9]{1,9}(?![0-9])"
_PEG = rf"(?:(?:peg|rod|tower|pole)\s*)?([a-j](?![a-z])|{_NUMBER})"
_ARROW = r"(?:to|-+>|=>|>|[\u2192\u27f6\u2013-])"
_DISK = rf"dis[kc]\s*\#?({_NUMBER})\s*:?\s*"
_MOVE = re.compile(
    rf"""(?ix) (?: (?:step|move)\s*\#?[0-9]+\s*[.:)] \s* | \(?[0-9]+\s*[.:)] \s* (?=\w) )?
    (?: move\s+ (?:the\s+)? (?:top\s+)? )?
    (?: {_DISK} | dis[kc]\s+ | ({_NUMBER}) \s* (?=[a-j]|from|peg) )?
    (?: from\s+ )?
    (?: ([a-j])([a-j])(?![a-z]) | {_PEG} (?: \s*{_ARROW}\s* | [\ \t]+ | \s*,\s* ) {_PEG} )
    (?: [\s,;."'\[\]]+ | $ )"""
)
# `3.` numbers a move. A bare `3` does so only before the third move; elsewhere it is a disk.
_NUMBERING = re.compile(
    rf"(?i)\s*(?:((?:step\s*|move\s*)?[0-9]+[.:)])\s+(?=\S)|({_NUMBER})\s+(?=[0-9]*[a-z]|[0-9]+\W+[0-9]+\W*$))"
)
_FILLER = re.compile(r"""[\s,;"'\[\]]*(?:[*-]\s+)?""")
_THREE_NUMBERS = re.compile(rf"({_NUMBER})[\s,;]+({_NUMBER})[\s,;]+({_NUMBER})\.?")
_JSON_START = re.compile(r"(?:\w+\s*=\s*)?\[\s*(?:\[|$)|\[\s*[0-9]+\s*,")
_TRIPLE = re.compile(rf"[\s,\[\]]*?\[(\s*{_NUMBER}\s*,\s*{_NUMBER}\s*,\s*{_NUMBER}\s*)\]")
_FORMS = "write moves like 1AB, AB, A->C, 1 3, or Move disk 1 from A to C."


def parse_moves(lines: Iterable[str]) -> Iterator[TypedMove]:
    """Every move on these lines. One that cannot be read is an error, and is never skipped."""
    numbered = enumerate(lines, 1)
    for number, line in numbered:
        if (first := line.strip()) and not first.startswith("#"):
            rest = chain([(number, line)], numbered)
            if first.startswith("{"):
                return _from_document("".join(text for _, text in rest))
            return _from_triples(rest) if _JSON_START.match(first) else _from_lines(rest)
    return iter(())


def _from_lines(lines: Iterable[tuple[int, str]]) -> Iterator[TypedMove]:
    count = 0
    for number, line in lines:
        # Long lists repeat a few dozen lines, once the move's number is taken off.
        numbering = _NUMBERING.match(line)
        is_numbered = numbering and (numbering[1] or int(numbering[2]) == count + 1)
        text = line[numbering.end() :] if numbering and is_numbered else line
        moves = _read_short(text) if len(text) < 100 else ()
        try:
            for move in moves or _read(text):
                count += 1
                yield move
        except InputError as error:
            error.line = number
            raise


@lru_cache(maxsize=4096)
def _read_short(text: str) -> Iterable[TypedMove]:
    """Nothing if the text is not understood."""
    try:
        return tuple(_read(text))
    except InputError:
        return ()


def _read(line: str) -> Iterator[TypedMove]:
    text = re.sub(r"(^|\s)#(?![0-9]).*", "", line).strip()
    if triple := _THREE_NUMBERS.fullmatch(text):
        yield TypedMove(int(triple[1]), _peg(triple[2]), _peg(triple[3]))
        return
    at = filler.end() if (filler := _FILLER.match(text)) else 0
    while at < len(text):
        match = _MOVE.match(text, at)
        if not match:
            raise InputError(f"cannot read {quoted(text[at : at + 80])}; {_FORMS}")
        disk = match[1] or match[2]
        source, target = _peg(match[3] or match[5]), _peg(match[4] or match[6])
        yield TypedMove(int(disk) if disk else None, source, target)
        at = match.end()


def _peg(name: str) -> int:
    if name.isalpha():
        return ord(name.upper()) - ord("A")
    if int(name) == 0:
        raise InputError("pegs are numbered from 1, or from 0 only in JSON such as [[1,0,2]].")
    return int(name) - 1


def _from_triples(lines: Iterator[tuple[int, str]]) -> Iterator[TypedMove]:
    """JSON `[[disk, from, to], ...]`, piece by piece: parsed whole, a move takes 90 bytes."""
    pending, number = "", 0
    for number, line in lines:
        text, at = pending + re.sub(r"^\s*\w+\s*=|#.*", "", line), 0
        while match := _TRIPLE.match(text, at):
            yield _triple(match[1])
            at = match.end()
        pending = re.sub(r"^[\s,\[\]]*(?=\[)|^[\s,\]]*$", "", text[at:])
        if re.match(r'\[\s*"', pending):  # A list of strings after all.
            yield from _from_lines(chain([(number, pending)], lines))
            return
        if not re.fullmatch(r"(\[[\s0-9]*(,[\s0-9]*){0,2})?", pending):
            break
    if pending:
        raise InputError(
            f"cannot read {quoted(pending[:80].strip())}; a move in JSON is [disk, from, to].",
            line=number,
        )


@lru_cache(maxsize=4096)
def _triple(numbers: str) -> TypedMove:
    return TypedMove(*map(int, numbers.split(",")))


def _from_document(text: str) -> Iterator[TypedMove]:
    """What `knobel hanoi solve --json` prints."""
    try:
        moves = json.loads(text)["moves"]
    except (ValueError, KeyError, RecursionError):
        moves = None
    if not isinstance(moves, list):
        raise InputError('this is no JSON object with a list of "moves"; give the list alone.')
    return parse_moves([json.dumps(moves)])
