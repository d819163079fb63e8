"""A sequence of moves that may be far too long to store, such as the 2^64 - 1 moves of 64 disks.

A route is a short list of segments. A segment is one move, or the transfer of a whole stack,
which is expanded recursively only when its moves are read.
"""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property, lru_cache
from itertools import chain
from typing import NamedTuple

from knobel.models.hanoi.position import Move

_MAX_CACHED_MOVES = 1024  # The moves of a transfer up to this length are cached.


class Transfer(NamedTuple):
    """A stack of consecutive disks going from one peg to another, by way of the spare pegs.

    This is the algorithm of Frame and Stewart (1941): park the top of the stack on a spare peg,
    move the rest without that peg, and fetch the top. With one spare peg, it is the classic
    recursion.
    """

    smallest: int  # The number of the top disk.
    disks: int  # How many disks the stack has. It may be empty.
    source: int
    target: int
    spares: tuple[int, ...]

    @property
    def length(self) -> int:
        if len(self.spares) < 2 or self.disks < 2:
            return (1 << self.disks) - 1
        return _frame_stewart(len(self.spares), self.disks).moves

    def parts(self) -> "list[Move | Transfer]":
        """One step of the recursion."""
        smallest, disks, source, target, spares = self
        if disks < 2:
            return [Move(smallest, source, target)] * disks
        top = disks - 1 if len(spares) == 1 else _frame_stewart(len(spares), disks).parked
        parking, others = spares[0], spares[1:]
        return [
            Transfer(smallest, top, source, parking, (target, *others)),
            Transfer(smallest + top, disks - top, source, target, others),
            Transfer(smallest, top, parking, target, (source, *others)),
        ]


Segment = Move | Transfer


class _Split(NamedTuple):
    """The number of moves for a stack, if the top `parked` disks are parked."""

    moves: int
    parked: int


def _frame_stewart(spares: int, disks: int) -> _Split:
    table_size = 1 << disks.bit_length()  # Rounded up, so that few tables are cached.
    return _frame_stewart_table(spares, table_size)[disks]


@cache
def _frame_stewart_table(spares: int, size: int) -> list[_Split]:
    """The best split for each number of disks below `size`, by dynamic programming."""
    table = [_Split(0, 0), _Split(1, 0)]

    def split(disks: int, parked: int) -> _Split:
        rest = disks - parked
        if spares == 2:
            moves_of_rest = (1 << rest) - 1
        else:
            moves_of_rest = _frame_stewart_table(spares - 1, size)[rest].moves
        return _Split(2 * table[parked].moves + moves_of_rest, parked)

    for disks in range(2, size):
        parked = table[-1].parked  # With one more disk, the best split parks as many, or one more.
        table.append(min(split(disks, max(parked, 1)), split(disks, parked + 1)))
    return table


def _length(segment: Segment) -> int:
    return segment.length if isinstance(segment, Transfer) else 1


@lru_cache(maxsize=512)
def _expanded(segment: Segment) -> tuple[Move, ...]:
    if isinstance(segment, Move):
        return (segment,)
    return tuple(chain.from_iterable(map(_expanded, segment.parts())))


class Route:
    def __init__(self, segments: Sequence[Segment]) -> None:
        self.segments = segments

    @cached_property
    def length(self) -> int:
        return sum(map(_length, self.segments))

    @property
    def first_move(self) -> Move | None:
        return next(self.moves(), None)

    def moves(self, skip: int = 0) -> Iterator[Move]:
        """The moves after the first `skip`, which are skipped without being generated."""
        return chain.from_iterable(self._chunks(skip))

    def _chunks(self, skip: int) -> Iterator[tuple[Move, ...]]:
        pending = list(reversed(self.segments))  # A stack: 10,000 disks are too deep to recurse.
        while pending:
            segment = pending.pop()
            length = _length(segment)
            if length <= skip:
                skip -= length
            elif isinstance(segment, Move):
                yield (segment,)
            elif length <= _MAX_CACHED_MOVES:
                yield _expanded(segment)[skip:]
                skip = 0
            else:
                pending += reversed(segment.parts())

    def moves_of(self, disk: int) -> Iterator[tuple[int, Move]]:
        """The moves of one disk, each with the number of moves that come before it."""
        pending = list(reversed(self.segments))
        before = 0
        while pending:
            segment = pending.pop()
            if isinstance(segment, Transfer) and 0 <= disk - segment.smallest < segment.disks:
                pending += reversed(segment.parts())
                continue
            if isinstance(segment, Move) and segment.disk == disk:
                yield before, segment
            before += _length(segment)
