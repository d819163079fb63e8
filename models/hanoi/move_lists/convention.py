"""What the numbers of a list mean. It is decided once, from the list's opening."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from knobel.models.errors import InputError
from knobel.models.hanoi.move_lists.grammar import UnreadableError, Written
from knobel.models.hanoi.position import PEG_NAMES, Position, TypedMove

Warn = Callable[[str], None]

_SIDES = {"L": 0, "M": 1, "C": 1, "R": 2}  # By the first letter, in English and German.


@dataclass(frozen=True)
class Convention:
    """`numbered` says that a bare number before a move is its number, and not its disk.

    `marked` says that there are numbers such as `3.`, and `width` is that of the first move.
    """

    numbered: bool
    marked: bool
    first_peg: int
    width: int
    pegs: int

    @classmethod
    def of(
        cls, moves: Sequence[Written], start: Position | None, first_peg: int | None, warn: Warn
    ) -> "Convention":
        numbered = _is_numbered(moves, warn)
        _check_numbers([move.bare if numbered else move.number for move in moves], warn)
        _check_peg_names(moves, warn)
        if first_peg is None:
            first_peg = _first_peg(moves, start, warn)
        marked = any(move.number is not None for move in moves)
        width = moves[0].width if moves else 0
        return cls(numbered, marked, first_peg, width, start.pegs if start else 3)

    def meaning(self, move: Written) -> TypedMove:
        if move.width != self.width and max(move.width, self.width) > 2:
            raise InputError(
                "this move has another form than the first; write all alike, such as "
                "[disk, from, to]."
            )
        disk = move.bare if move.disk is None and not self.numbered else move.disk
        return TypedMove(disk, self._peg(move.source), self._peg(move.target))

    def _peg(self, name: str) -> int:
        if name.isdigit():
            return int(name) - self.first_peg
        if len(name) == 1 and name.upper() in PEG_NAMES:
            return PEG_NAMES.index(name.upper())
        if name[0].upper() not in _SIDES:  # Where case is ignored, a Turkish i passes for an I.
            raise UnreadableError(name)
        if self.pegs != 3:
            raise InputError(
                f"left, middle and right are unclear among {self.pegs} pegs; use their letters."
            )
        return _SIDES[name[0].upper()]


def _is_numbered(moves: Sequence[Written], warn: Warn) -> bool:
    """Numbers count up, while a column of disks soon comes back to the one that it began with."""
    column = {
        place: move.bare
        for place, move in enumerate(moves, 1)
        if move.bare is not None and move.disk is None
    }
    values = list(column.values())
    offsets = {value - place for place, value in column.items()}
    if offsets in ({0}, {-1}) or (len(offsets) == 1 and len(values) > 2):
        if values == [1, 2] and moves[0].target == moves[1].source:  # Illegal if they are disks.
            warn('1 and 2 were read as the moves\' numbers. If they are disks, write "disk 1".')
        return True
    steps = [later - earlier for earlier, later in pairwise(values)]
    return len(values) > 4 and values[0] not in values[1:] and 2 * steps.count(1) > len(steps)


def _check_numbers(numbers: Sequence[int | None], warn: Warn) -> None:
    given = [(place, number) for place, number in enumerate(numbers, 1) if number is not None]
    if len({number for _, number in given}) < 2:  # Markdown lets every item be "1."
        return
    for (before, earlier), (place, number) in pairwise(given):
        if number - earlier not in (1, place - before):
            warn(
                f"Move {place:,} is numbered {number:,}, after {earlier:,}. Check that no move is "
                'missing; if these numbers are disks, write "disk 1".'
            )
            return


def _check_peg_names(moves: Sequence[Written], warn: Warn) -> None:
    for place, move in enumerate(moves, 1):
        if move.source.isdigit() != move.target.isdigit():
            warn(
                f"Move {place:,} was read as from peg {move.source} to peg {move.target}. "
                "If the number is a disk, add the peg that is missing."
            )
            return


def _first_peg(moves: Sequence[Written], start: Position | None, warn: Warn) -> int:
    """Peg 0 exists only in one numbering, and peg 3 of three only in the other."""
    used = Counter(int(name) for move in moves for name in move[:2] if name.isdigit())
    if not used:
        return 1
    usual = 0 if moves[0].width > 2 else 1
    last = start.pegs if start else 3 if used.keys() == {1, 2, 3} else len(PEG_NAMES)
    if used[0] and used[last]:
        chosen, doubt = int(used[last] > used[0]), f"The list names both peg 0 and peg {last}."
    elif used[0] or used[last]:
        return int(not used[0])
    elif (
        start and moves[0].source.isdigit() and int(moves[0].source) - 1 + usual not in start.places
    ):
        return usual  # In the other numbering, the first move would take from an empty peg.
    else:
        chosen, doubt = usual, "The list does not show whether pegs count from 0 or from 1."
    warn(f"{doubt} Peg {chosen} was read as A; if that is wrong, give --first-peg {1 - chosen}.")
    return chosen
