"""The conventions that a list may follow, judged by its text alone. The most usual comes first."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise, product

from knobel.models.errors import InputError
from knobel.models.hanoi.move_lists.context import Context
from knobel.models.hanoi.move_lists.convention import Columns, Convention
from knobel.models.hanoi.move_lists.grammar import Form, WrittenMove
from knobel.models.hanoi.position import PEG_NAMES

Moves = Sequence[WrittenMove]


def candidates(moves: Moves, context: Context) -> Iterator[Convention]:
    """Every combination of column order, peg numbering and disk numbering that the text allows."""
    disks = context.start.disks if context.start else None
    numbered = _is_numbered(moves)
    for columns in _column_orders(moves, numbered):
        may_have_move_number = columns in (Columns.DISK_FROM_TO, Columns.DISK_TO)
        base = Convention(context.pegs, disks, moves[0], columns, numbered and may_have_move_number)
        first_pegs, _ = peg_numberings(base, moves, context)
        for (first_disk, largest_first), first_peg in product(
            _disk_numberings(base, moves), first_pegs
        ):
            convention = replace(
                base, first_peg=first_peg, first_disk=first_disk, largest_first=largest_first
            )
            yield convention
            if columns is Columns.DISK_TO and _names_only_directions(moves):
                yield replace(convention, directions=True)


def _names_only_directions(moves: Moves) -> bool:
    return all(move.target.lower() in ("left", "right", "links", "rechts") for move in moves)


def parts_of(convention: Convention, moves: Moves) -> Iterator[tuple[int | None, str | None, str]]:
    """The disk, source and target of each move, up to the first that does not fit."""
    with suppress(InputError):
        yield from map(convention.parts, moves)


def pegs_named(convention: Convention, moves: Moves) -> list[str]:
    """The name of a peg for each time that one is named, in upper case."""
    return [
        name.upper()
        for _, source, target in parts_of(convention, moves)
        for name in (source, target)
        if name is not None
    ]


def _is_numbered(moves: Moves) -> bool:
    """Move numbers count up, while a column of disks soon comes back to its first value."""
    column = {
        place: move.bare
        for place, move in enumerate(moves, 1)
        if move.bare is not None and move.disk is None
    }
    values = list(column.values())
    offsets = {value - place for place, value in column.items()}
    # The numbers count from 1 or from 0; or at least three of them count from elsewhere.
    if offsets in ({0}, {-1}) or (len(offsets) == 1 and len(values) > 2):
        return True
    # Moves may be missing, so it is enough if most numbers are one more than the one before.
    steps = [later - earlier for earlier, later in pairwise(values)]
    return len(values) > 4 and values[0] not in values[1:] and 2 * steps.count(1) > len(steps)


def _column_orders(moves: Moves, numbered: bool) -> list[Columns]:
    """The orders of disk, source and target that the moves could have, the likeliest first."""
    first = moves[0]
    orders = [Columns.DISK_FROM_TO]
    names_no_disk = first.disk is None and (first.bare is None or numbered)
    if names_no_disk and first.source.isdigit():
        if all(move.source.isdigit() and not move.target.isdigit() for move in moves):
            return [Columns.DISK_TO]
        if first.form is Form.DISK_AND_TARGET:
            # "Move disk 1 -> 3" could also mean: move a disk from peg 1 to peg 3.
            orders.insert(0, Columns.DISK_TO)
        elif first.target.isdigit():
            orders.append(Columns.DISK_TO)
    if first.form is Form.THREE_NUMBERS:
        orders += [Columns.FROM_TO_DISK, Columns.FROM_DISK_TO]
    return orders


def _disk_numberings(convention: Convention, moves: Moves) -> list[tuple[int, bool]]:
    """Pairs of the lowest disk number, and whether that disk is the largest."""
    used = Counter(disk for disk, _, _ in parts_of(convention, moves) if disk is not None)
    if not used:
        return [(1, False)]
    usual = 0 if used[0] >= max(used[1], 1) else 1  # The smallest disk moves most often.
    numberings = [(usual, False), (1 - usual, False)]
    if convention.disks:
        numberings += [(1, True), (0, True)]
    return numberings


def peg_numberings(
    convention: Convention, moves: Moves, context: Context
) -> tuple[list[int], str | None]:
    """The numbers that peg A may have, the likelier first, and why there are two, if there are.

    Peg 0 exists only in one numbering, and peg 3 of three only in the other.
    """
    if context.first_peg is not None:
        return [context.first_peg], None
    used = Counter(int(name) for name in pegs_named(convention, moves) if name.isdigit())
    if not used:
        return [1], None
    start = context.start
    # The highest number that a peg can have, if they count from 1.
    last = context.pegs if start or used.keys() == {1, 2, 3} else len(PEG_NAMES)
    if used[0] and used[last]:
        likelier = 1 if used[last] > used[0] else 0
        return [likelier, 1 - likelier], f"The list names both peg 0 and peg {last}."
    if used[0] or used[last]:
        return [0 if used[0] else 1], None

    usual = 0 if moves[0].width > 2 else 1  # Lists of [disk, from, to] mostly count from 0.
    other = 1 - usual
    _, source, _ = convention.parts(moves[0])
    if start and source and source.isdigit() and int(source) - other not in start.places:
        return [usual], None  # In the other numbering, the first move takes from an empty peg.
    return [usual, other], "The list does not show whether pegs count from 0 or from 1."
