"""Turns lines into moves: chooses the convention, applies it, and checks a stated count.

A list of a million moves repeats a few dozen short texts, apart from the moves' numbers. So the
meaning of each short text is cached, and most lines never reach the grammar.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache

from knobel.models.errors import InputError
from knobel.models.hanoi.move_lists import grammar
from knobel.models.hanoi.move_lists.choosing import choose
from knobel.models.hanoi.move_lists.context import Context
from knobel.models.hanoi.move_lists.convention import Convention
from knobel.models.hanoi.move_lists.lines import Line, normalized, peek, without_comments
from knobel.models.hanoi.move_lists.splitting import sample, split_moves
from knobel.models.hanoi.position import TypedMove
from knobel.models.words import plural

_MAX_CACHED_LENGTH = 100  # Characters.
_CACHE_SIZE = 4096
_BARE_NUMBER = re.compile(rf"{grammar.NUMBER}[\s,;]")
_UP_TO_BRACKET = re.compile(r"[^\]]*+\]|.+")
_EMPTY_LIST = re.compile(r"(?:\w++\s*+=\s*+)?\[\s*+\]")

CachedReader = Callable[[str], tuple[TypedMove, ...]]


def moves_in(lines: Iterable[Line], context: Context) -> Iterator[TypedMove]:
    lines = normalized(without_comments(lines, context.poll), context.warn)
    opening, lines = peek(split_moves(lines, context))
    first_moves, _ = sample(opening)
    convention = choose(first_moves, context).convention
    has_marked_numbers = any(move.number is not None for move in first_moves)
    cached = _cached_reader(convention, has_marked_numbers)
    return convention.with_sources(_read(lines, convention, cached, context), context.start)


def _read(
    lines: Iterable[Line], convention: Convention, cached: CachedReader, context: Context
) -> Iterator[TypedMove]:
    meaning = lru_cache(maxsize=_CACHE_SIZE)(convention.meaning)
    stated_counts = _StatedCounts()
    count = 0
    for number, text in lines:
        try:
            if len(text) < _MAX_CACHED_LENGTH and (moves := cached(text)):
                count += len(moves)
                yield from moves
            elif not stated_counts.note(number, text, count) and not _EMPTY_LIST.fullmatch(text):
                # A long line of JSON is cut into its moves, so that the cache helps there too.
                for match in _UP_TO_BRACKET.finditer(text):
                    piece = match[0]
                    known = len(piece) < _MAX_CACHED_LENGTH and cached(piece)
                    for move in known or map(meaning, grammar.moves_on(piece)):
                        count += 1
                        yield move
        except InputError as error:
            error.line = error.line or number
            raise
    stated_counts.check(count, context)


def _cached_reader(convention: Convention, has_marked_numbers: bool) -> CachedReader:
    """A function from a short text to its moves. It gives none for a count or an error."""

    @lru_cache(maxsize=_CACHE_SIZE)
    def read(text: str) -> tuple[TypedMove, ...]:
        with suppress(InputError):
            if grammar.stated_count(text) is None:
                return tuple(map(convention.meaning, grammar.moves_on(text)))
        return ()

    @lru_cache(maxsize=_CACHE_SIZE)
    def read_after_number(text: str) -> tuple[TypedMove, ...]:
        # Every move gets the number 1, so that its own number is not part of the cache's key.
        moves = read(f"1. {text}")
        # With several moves on the line, the later ones still have their bare numbers.
        return moves if len(moves) == 1 or not convention.numbered else ()

    match_number = (_BARE_NUMBER if convention.numbered else grammar.MARKED_NUMBER).match

    def read_ignoring_number(text: str) -> tuple[TypedMove, ...]:
        number = match_number(text)
        return read_after_number(text[number.end() :]) if number else read(text)

    return read_ignoring_number if convention.numbered or has_marked_numbers else read


class _StatedCounts:
    """Lines that state the number of moves. They may stand before the list and after it."""

    def __init__(self) -> None:
        # For each number of moves that came before, the first such line and what it states.
        self._lines: dict[int, tuple[Line, int]] = {}

    def note(self, number: int, text: str, moves_before: int) -> bool:
        """Remember the line if it states a count, and say whether it does."""
        stated = grammar.stated_count(text)
        if stated is not None:
            self._refuse_counts_between_moves(moves_before)
            self._lines.setdefault(moves_before, ((number, text), stated))
        return stated is not None

    def check(self, count: int, context: Context) -> None:
        """Warn of each stated count that differs from `count`, the real number of moves."""
        self._refuse_counts_between_moves(count)
        for (number, text), stated in self._lines.values():
            if stated != count and not count:
                raise grammar.UnreadableError(text, number)
            if stated != count:
                context.warn(
                    f"Line {number} says {plural(stated, 'move')}, but the list has {count:,}."
                )

    def _refuse_counts_between_moves(self, count: int) -> None:
        for moves_before, ((number, text), _) in self._lines.items():
            if 0 < moves_before < count:
                raise grammar.UnreadableError(text, number)
