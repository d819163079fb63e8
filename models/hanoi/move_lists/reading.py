"""A list of moves, read as it is needed."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, suppress
from functools import lru_cache
from itertools import islice
from operator import itemgetter

from knobel.models.errors import InputError
from knobel.models.hanoi.move_lists import grammar, lines
from knobel.models.hanoi.move_lists.convention import Convention
from knobel.models.hanoi.move_lists.extraction import last_list
from knobel.models.hanoi.move_lists.lines import Line
from knobel.models.hanoi.position import Position, TypedMove
from knobel.models.words import plural

Source = Callable[[], AbstractContextManager[Iterable[str]]]

_DECIDING_MOVES = 1000
_SHORT = 100  # Characters. Long lists repeat a few dozen short lines, but for their numbers.
_BARE_NUMBER = re.compile(rf"{grammar.NUMBER}[\s,;]")
_UP_TO_BRACKET = re.compile(r"[^\]]*+\]|.+")
_NO_MOVES = re.compile(r"(?:\w++\s*+=\s*+)?\[\s*+\]")


class MoveList(Iterator[TypedMove]):
    """Moves that are read as they are needed. One that cannot be read is an error, never skipped.

    Once they are read, `warnings` says what was doubtful, and `lines` has the first and the last
    line of a list that was extracted.
    """

    def __init__(self, source: Source, *, extract: bool, first_peg: int | None) -> None:
        if first_peg not in (None, 0, 1):
            raise InputError(f"the first peg is {first_peg}; give 0 or 1.")
        self.extract = extract
        self.warnings: list[str] = []
        self.lines: tuple[int, int] | None = None
        self._start: Position | None = None
        self._poll: Callable[[], None] = lambda: None
        self._moves = self._read(source, first_peg)

    def __iter__(self) -> Iterator[TypedMove]:
        return self._moves

    def __next__(self) -> TypedMove:
        return next(self._moves)

    def prepare(self, start: Position, poll: Callable[[], None] = lambda: None) -> None:
        """Say where the moves start, which can settle how pegs count. `poll` is called often."""
        self._start, self._poll = start, poll

    def _read(self, source: Source, first_peg: int | None) -> Iterator[TypedMove]:
        warn = self.warnings.append
        with source() as texts:
            chosen: Iterable[Line] = enumerate(texts, 1)
            if self.extract:
                chosen = found = last_list(texts, warn, self._poll)
                self.lines = found[0][0], found[-1][0]
            opening, whole = lines.peek(lines.plain(lines.content(chosen, self._poll), warn))
            written = list(islice(_written(opening), _DECIDING_MOVES))
            yield from _moves(whole, Convention.of(written, self._start, first_peg, warn), warn)


def _written(opening: list[Line]) -> Iterator[grammar.Written]:
    """What cannot be read is left out here, and refused when its turn comes."""
    for _, text in opening:
        with suppress(InputError):
            if grammar.stated_count(text) is None:
                yield from grammar.moves_on(text)


def _moves(
    whole: Iterable[Line], convention: Convention, warn: Callable[[str], None]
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

    def check(self, count: int, warn: Callable[[str], None]) -> None:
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
