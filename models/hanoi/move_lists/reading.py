"""From plain lines to moves, quickly enough for lists of millions."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from operator import itemgetter

from knobel.models.errors import InputError
from knobel.models.hanoi.move_lists import grammar
from knobel.models.hanoi.move_lists.convention import Convention, Warn
from knobel.models.hanoi.move_lists.lines import Line, peek
from knobel.models.hanoi.position import Position, TypedMove
from knobel.models.words import plural

_DECIDING_MOVES = 1000
_SHORT = 100  # Characters. Long lists repeat a few dozen short lines, but for their numbers.
_BARE_NUMBER = re.compile(rf"{grammar.NUMBER}[\s,;]")
_UP_TO_BRACKET = re.compile(r"[^\]]*+\]|.+")
_NO_MOVES = re.compile(r"(?:\w++\s*+=\s*+)?\[\s*+\]")


def moves_in(
    plain: Iterator[Line], start: Position | None, first_peg: int | None, warn: Warn
) -> Iterator[TypedMove]:
    opening, whole = peek(plain)
    written = list(islice(_written(opening), _DECIDING_MOVES))
    return _by_convention(whole, Convention.of(written, start, first_peg, warn), warn)


def _written(opening: list[Line]) -> Iterator[grammar.Written]:
    """What cannot be read is left out here, and refused when its turn comes."""
    for _, text in opening:
        with suppress(InputError):
            if grammar.stated_count(text) is None:
                yield from grammar.moves_on(text)


def _by_convention(
    whole: Iterable[Line], convention: Convention, warn: Warn
) -> Iterator[TypedMove]:
    quick, meaning = _quick_reader(convention), lru_cache(maxsize=4096)(convention.meaning)
    totals, count = _Totals(), 0
    for number, text in whole:
        try:
            if len(text) < _SHORT and (moves := quick(text)):
                count += len(moves)
                yield from moves
            elif not totals.note(number, text, count) and not _NO_MOVES.fullmatch(text):
                for piece in map(itemgetter(0), _UP_TO_BRACKET.finditer(text)):
                    known = len(piece) < _SHORT and quick(piece)
                    for move in known or map(meaning, grammar.moves_on(piece)):
                        count += 1
                        yield move
        except InputError as error:
            error.line = error.line or number
            raise
    totals.check(count, warn)


def _quick_reader(convention: Convention) -> Callable[[str], tuple[TypedMove, ...]]:
    """Reads a short text by what it remembers, and gives nothing where that will not do."""

    @lru_cache(maxsize=4096)
    def remembered(text: str) -> tuple[TypedMove, ...]:
        with suppress(InputError):
            if grammar.stated_count(text) is None:
                return tuple(map(convention.meaning, grammar.moves_on(text)))
        return ()

    numbering = (_BARE_NUMBER if convention.numbered else grammar.MARKED_NUMBER).match

    @lru_cache(maxsize=4096)
    def after_a_number(text: str) -> tuple[TypedMove, ...]:
        moves = remembered(f"1. {text}")
        return moves if len(moves) == 1 or not convention.numbered else ()

    def but_for_its_number(text: str) -> tuple[TypedMove, ...]:
        number = numbering(text)
        return after_a_number(text[number.end() :]) if number else remembered(text)

    return but_for_its_number if convention.numbered or convention.marked else remembered


class _Totals:
    """Lines that state the number of moves. They may stand before the list and after it."""

    def __init__(self) -> None:
        self._first_at: dict[int, tuple[Line, int]] = {}

    def note(self, number: int, text: str, moves_before: int) -> bool:
        stated = grammar.stated_count(text)
        if stated is not None:
            self._refuse_inner(moves_before)
            self._first_at.setdefault(moves_before, ((number, text), stated))
        return stated is not None

    def check(self, count: int, warn: Warn) -> None:
        self._refuse_inner(count)
        for (number, text), stated in self._first_at.values():
            if stated != count and not count:
                raise grammar.UnreadableError(text, number)
            if stated != count:
                warn(f"Line {number} says {plural(stated, 'move')}, but the list has {count:,}.")

    def _refuse_inner(self, count: int) -> None:
        for moves_before, ((number, text), _) in self._first_at.items():
            if 0 < moves_before < count:
                raise grammar.UnreadableError(text, number)
