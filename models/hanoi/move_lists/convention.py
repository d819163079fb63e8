"""A convention says what the numbers and names in a list mean. One holds for the whole list."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum

from knobel.models.errors import InputError
from knobel.models.hanoi.move_lists.grammar import Form, UnreadableError, WrittenMove
from knobel.models.hanoi.move_lists.peg_names import PegNames, fixed_peg
from knobel.models.hanoi.position import PEG_NAMES, Position, TypedMove
from knobel.models.words import listed


class Columns(StrEnum):
    """What a move consists of, in the order in which it is written."""

    DISK_FROM_TO = "disk, from, to"  # The disk may be left out.
    FROM_TO_DISK = "from, to, disk"
    FROM_DISK_TO = "from, disk, to"
    DISK_TO = "disk, to"


@dataclass(frozen=True)
class Convention:
    pegs: int
    disks: int | None  # None if the puzzle is not known.
    first_move: WrittenMove  # Later moves must be written in a form that fits this one.
    columns: Columns = Columns.DISK_FROM_TO
    numbered: bool = False  # A bare number before a move is the move's number, and not its disk.
    first_peg: int = 1  # The number of peg A.
    first_disk: int = 1  # The lowest number of a disk.
    largest_first: bool = False  # Whether that is the largest disk, and not the smallest.
    peg_names: PegNames = ()
    directions: bool = False  # Under DISK_TO: left and right are directions, and not pegs.

    def meaning(self, move: WrittenMove) -> TypedMove:
        """The move in Knobel's numbering. Under `DISK_TO`, `with_sources` still has to follow."""
        disk, source, target = self.parts(move)
        if disk is not None:
            disk += 1 - self.first_disk
            if self.largest_first and self.disks:
                disk = self.disks + 1 - disk
        return TypedMove(disk, 0 if source is None else self._peg(source), self._peg(target))

    def parts(self, move: WrittenMove) -> tuple[int | None, str | None, str]:
        """The disk, the source and the target, as the list calls them."""
        if not self._fits(move):
            raise InputError(
                "this move has another form than the first; write all alike, such as "
                "[disk, from, to]."
            )
        disk = move.bare if move.disk is None and not self.numbered else move.disk
        # The grammar has named the fields as if their order were disk, source, target.
        if self.columns is Columns.DISK_TO:
            return int(move.source), None, move.target
        if self.columns is Columns.FROM_TO_DISK:
            return int(move.target), str(disk), move.source
        if self.columns is Columns.FROM_DISK_TO:
            return int(move.source), str(disk), move.target
        return disk, move.source, move.target

    def _fits(self, move: WrittenMove) -> bool:
        """Whether the move is written like the first one, so that `columns` applies to it."""
        first = self.first_move
        if move.width != first.width and max(move.width, first.width) > 2:
            return False
        if self.columns is Columns.DISK_TO:
            has_third_part = move.disk is not None or not (move.bare is None or self.numbered)
            return move.source.isdigit() and not has_third_part
        if self.columns is not Columns.DISK_FROM_TO:
            return move.form is Form.THREE_NUMBERS
        return (move.form is Form.DISK_AND_TARGET) == (first.form is Form.DISK_AND_TARGET)

    def _peg(self, name: str) -> int:
        if self.peg_names:
            peg = dict(self.peg_names).get(name.upper())
        elif name.isdigit():
            peg = int(name) - self.first_peg
        else:
            peg = fixed_peg(name, self.pegs)
        if peg is None:
            raise UnreadableError(name)
        return peg

    def with_sources(
        self, moves: Iterator[TypedMove], start: Position | None
    ) -> Iterator[TypedMove]:
        """Where the list names no source, a disk moves from the peg on which it then lies."""
        if self.columns is not Columns.DISK_TO:
            return moves
        return _from_current_peg(moves, start, self.directions)

    def describe_columns(self) -> str:
        if self.directions:
            return "each move gives a disk and its direction, with C to the left of A"
        if self.columns is Columns.DISK_TO:
            return "each move gives a disk and the peg that it goes to"
        if self.first_move.form is Form.THREE_NUMBERS and not self.numbered:
            return f'the order of the columns is "{self.columns}"'
        return "each move gives the peg to take from and the peg to go to"

    def describe_disks(self) -> str:
        return f"disk {self.first_disk} is the {'largest' if self.largest_first else 'smallest'}"

    def describe_pegs(self) -> str:
        if not self.peg_names:
            return f"peg {self.first_peg} is A"
        in_order = sorted(self.peg_names, key=lambda pair: pair[1])
        names = (name.capitalize() for name, _ in in_order)
        letters = (PEG_NAMES[peg] for _, peg in in_order)
        return f"the pegs {listed(names)} are {listed(letters)}"


def _from_current_peg(
    moves: Iterable[TypedMove], start: Position | None, directions: bool
) -> Iterator[TypedMove]:
    peg_of: dict[int | None, int] = defaultdict(int)  # Without a start, every disk is on A.
    if start:
        peg_of.update(enumerate(start.places, 1))
    for disk, _, target in moves:
        if directions:
            step = target - 1  # Left was read as peg 0, and right as peg 2.
            target = (peg_of[disk] + step) % 3
        yield TypedMove(disk, peg_of[disk], target)
        peg_of[disk] = target
