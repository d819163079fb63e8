"""Finds where the moves begin and end, when a line runs several of them together.

`3 A->B A->C B->C` starts with the number of moves. `1 1 3 2 1 2 1 3 2` could be cut into moves of
two, three or four numbers, so each way is tried, and the one that gives legal moves is taken.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice, pairwise, product
from typing import NamedTuple

from knobel.models.errors import InputError
from knobel.models.hanoi.move_lists import grammar
from knobel.models.hanoi.move_lists.choosing import choose
from knobel.models.hanoi.move_lists.context import Context
from knobel.models.hanoi.move_lists.grammar import NUMBER, WrittenMove
from knobel.models.hanoi.move_lists.lines import OPENING_LENGTH, Line, peek
from knobel.models.words import listed

MAX_SAMPLE = 1000  # Moves. The convention is chosen from no more than these.

# A list that starts with 0 or 1 starts with a disk, a peg or a move's number, not with a count.
_LEADING_NUMBER = re.compile(rf"(?![01]\b)({NUMBER})[\s,;]++(?![0-9]*+$)")
_LEADING_COUNT = re.compile(rf"(?i)({NUMBER} (?:moves|steps|züge|schritte)):\s*+(?=\S)")
_SEPARATOR = re.compile(r"[\s,;|]++")
_MANY_NUMBERS = re.compile(rf"{NUMBER}(?:{_SEPARATOR.pattern}{NUMBER}){{4,}}+[,;.]?")
_CONVINCING_MOVES = 5  # So many moves are hardly ever legal by chance under a wrong split.


class _Split(NamedTuple):
    """One way to cut up the lines. The defaults leave them as they are."""

    has_count: bool = False  # Whether the first number is the number of moves.
    group_size: int | None = None  # How many numbers each move has.

    def apply(self, lines: Iterable[Line]) -> Iterator[Line]:
        if self.has_count:
            lines = _with_count_on_own_line(lines, _LEADING_NUMBER)
        return _in_groups(lines, self.group_size) if self.group_size else iter(lines)

    def phrases(self) -> list[str]:
        phrases = []
        if self.has_count:
            phrases.append("the first number is the number of moves")
        if self.group_size:
            phrases.append(f"each move has {self.group_size} numbers")
        return phrases


def sample(lines: Iterable[Line]) -> tuple[list[WrittenMove], bool]:
    """The first moves, and whether all of them could be read.

    A line that cannot be read is left out here. It is refused later, when its turn comes.
    """
    moves: list[WrittenMove] = []
    is_readable = True
    for _, text in lines:
        if len(moves) == MAX_SAMPLE:
            break
        if grammar.stated_count(text) is None:
            try:
                for move in islice(grammar.moves_on(text), MAX_SAMPLE - len(moves)):
                    moves.append(move)
            except InputError:
                is_readable = False
    return moves, is_readable


def split_moves(lines: Iterator[Line], context: Context) -> Iterator[Line]:
    """The lines, with a leading count on a line of its own, and long rows of numbers cut up."""
    opening, lines = peek(lines)
    texts = [text for _, text in opening if grammar.stated_count(text) is None]
    if not texts:
        return lines
    if _LEADING_COUNT.match(opening[0][1]):
        return _with_count_on_own_line(lines, _LEADING_COUNT)
    splits = _possible_splits(opening[0][1], texts[0])
    if len(splits) == 1:
        return lines
    chosen = _choose_split(splits, opening, context)
    context.conventions += chosen.phrases()
    return chosen.apply(lines)


def _with_count_on_own_line(lines: Iterable[Line], pattern: re.Pattern[str]) -> Iterator[Line]:
    lines = iter(lines)
    number, text = next(lines)
    count = pattern.match(text)
    parts = [count[1], text[count.end() :]] if count else [text]
    return chain(((number, part) for part in parts), lines)


def _in_groups(lines: Iterable[Line], size: int) -> Iterator[Line]:
    """Puts every `size` numbers on a line of their own. The first of four is the move's number."""
    for number, text in lines:
        if not _MANY_NUMBERS.fullmatch(text) and len(_SEPARATOR.split(text, size)) != size:
            if grammar.stated_count(text) is None:
                raise _incomplete(size, number)
            yield number, text
            continue
        fields = (field[0] for field in re.finditer(r"[^\s,;|.]++", text))
        while group := list(islice(fields, size)):
            if len(group) < size:
                raise _incomplete(size, number)
            if size == 4:
                group[0] += "."
            yield number, " ".join(group)


def _incomplete(size: int, line: int) -> InputError:
    return InputError(f"each move needs {size} numbers; write one move a line.", line=line)


def _possible_splits(first_line: str, first_moves: str) -> list[_Split]:
    counts = [False, True] if _LEADING_NUMBER.match(first_line) else [False]
    sizes = [None, 3, 4] if _MANY_NUMBERS.fullmatch(first_moves) else [None]
    return [_Split(has_count, size) for has_count, size in product(counts, sizes)]


def _choose_split(splits: list[_Split], opening: list[Line], context: Context) -> _Split:
    """The split that fits the text and makes the largest share of the moves legal."""
    samples = {split: moves for split in splits if (moves := _sample_if_it_fits(split, opening))}
    count = _LEADING_NUMBER.match(opening[0][1])
    stated = int(count[1]) if count else 0
    # A count that is wrong is believed to be a count only if nothing else fits.
    plausible = {
        split: moves
        for split, moves in samples.items()
        if not split.has_count or _is_count_possible(stated, moves, opening)
    }
    samples = plausible or samples
    if not samples:
        return _Split()

    def legal_share(split: _Split) -> float:
        return choose(samples[split], context.for_trial()).replay.legal / len(samples[split])

    chosen = max(samples, key=legal_share)
    is_expected = chosen == _Split() or len(samples[chosen]) >= _CONVINCING_MOVES
    if len(samples) > 1 and not (is_expected and legal_share(chosen) == 1):
        assumed = listed(chosen.phrases() or ["all of them are disks or pegs"])
        context.warn(
            "The numbers can be divided into moves in more than one way. "
            f"Knobel assumed that {assumed}. If that is wrong, write one move a line."
        )
    elif chosen.has_count and context.start and stated <= context.start.disks:
        context.warn(
            f"The first {stated} was read as the number of moves. "
            f'If it is a disk, write "disk {stated}".'
        )
    return chosen


def _is_count_possible(stated: int, moves: list[WrittenMove], opening: list[Line]) -> bool:
    """Whether the list can have `stated` moves. `moves` may be only the first of them."""
    may_go_on = len(moves) == MAX_SAMPLE or sum(len(text) for _, text in opening) > OPENING_LENGTH
    return stated >= len(moves) if may_go_on else stated == len(moves)


def _sample_if_it_fits(split: _Split, opening: list[Line]) -> list[WrittenMove] | None:
    """The first moves under this split, or None if the text contradicts it."""
    try:
        moves, is_readable = sample(split.apply(opening))
    except InputError:
        return None
    shapes = {(move.form, move.disk is None, move.bare is None) for move in moves[:2]}
    if not is_readable or len(shapes) != 1 or (split.has_count and len(moves) < 2):
        return None
    if split.group_size == 4:
        numbers = [move.number or 0 for move in moves]
        if any(later != earlier + 1 for earlier, later in pairwise(numbers)):
            return None
    return moves
