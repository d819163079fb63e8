"""Chooses a list's convention by replaying its first moves under each candidate.

The usual convention is kept unless another makes clearly more moves legal. That choice always
gets a warning, because the list might just as well be wrong. No single move is ever changed.
"""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from knobel.models.errors import InputError
from knobel.models.hanoi.move_lists import peg_names
from knobel.models.hanoi.move_lists.candidates import (
    Moves,
    candidates,
    parts_of,
    peg_numberings,
    pegs_named,
)
from knobel.models.hanoi.move_lists.context import Context
from knobel.models.hanoi.move_lists.convention import Columns, Convention
from knobel.models.hanoi.move_lists.grammar import Form, WrittenMove
from knobel.models.hanoi.position import PegStacks, Position, Rule, TypedMove
from knobel.models.words import listed

# One or two moves are often legal by chance under a wrong convention.
CONVINCING_MOVES = 3


class Replay(NamedTuple):
    """How many moves at the start of a list are legal, and where they lead."""

    legal: int
    solved: bool
    end: Position | None


class Trial(NamedTuple):
    """A convention, and how far the moves can be replayed under it."""

    convention: Convention
    replay: Replay


def replay(moves: Iterable[TypedMove], context: Context) -> Replay:
    """Stops at the first move that is illegal or cannot be read.

    Without a start position, only a move from a peg to itself is known to be illegal.
    """
    # The classic rule allows every move that the other rules do.
    stacks = context.start and PegStacks(context.start, Rule.CLASSIC)
    legal = 0
    with suppress(InputError):
        for move in moves:
            if stacks:
                stacks.play(*move)
            elif move.source == move.target:
                break
            legal += 1
    if not stacks:
        return Replay(legal, False, None)
    end = stacks.position
    return Replay(legal, end == context.goal if context.goal else end.is_tower, end)


def choose(moves: Moves, context: Context) -> Trial:
    """The convention for a list that starts with `moves`. Reports it, and doubts, to `context`."""
    if not moves:
        no_move = WrittenMove("A", "A")
        return Trial(Convention(context.pegs, None, no_move), replay([], context))

    trials = [_try_peg_names(one, moves, context) for one in candidates(moves, context)]
    usual = trials[0]
    best = max(trials, key=lambda trial: trial.replay.legal)
    is_convincing = best.replay.legal >= usual.replay.legal + CONVINCING_MOVES
    chosen = best if is_convincing else usual

    if is_convincing:
        _warn_of_unusual_convention(usual, best, context)
    else:
        _warn_of_rivals(usual, trials, moves, context)
    _check_move_numbers(chosen, moves, context)
    _check_pegs(chosen.convention, moves, context)
    context.conventions += _description(chosen, moves)
    return chosen


def _try(convention: Convention, moves: Moves, context: Context) -> Trial:
    typed = convention.with_sources(map(convention.meaning, moves), context.start)
    return Trial(convention, replay(typed, context))


def _try_peg_names(convention: Convention, moves: Moves, context: Context) -> Trial:
    """If the pegs have unusual names, takes the assignment of names to pegs that fits best."""
    names = set(pegs_named(convention, moves))
    if any(name.isdigit() for name in names):
        assignments = []
    elif roles := peg_names.roles_of(names):
        assignments = [peg_names.by_role(roles, context)]
    else:
        assignments = peg_names.possible_pegs(names, context.pegs)
    trials = [
        _try(replace(convention, peg_names=one), moves, context) for one in assignments or [()]
    ]
    return max(trials, key=lambda trial: (trial.replay.legal, trial.replay.solved))


def _differences(convention: Convention, other: Convention) -> str:
    """What `convention` says about columns and disks, as far as `other` says something else."""
    phrases = []
    if (convention.columns, convention.directions) != (other.columns, other.directions):
        phrases.append(convention.describe_columns())
    if convention.describe_disks() != other.describe_disks():
        phrases.append(convention.describe_disks())
    return listed(phrases) if phrases else ""


_HOW_TO_STATE = (
    'To leave no doubt, write moves like "disk 1 from A to C", with disk 1 the smallest.'
)


def _warn_of_unusual_convention(usual: Trial, chosen: Trial, context: Context) -> None:
    if assumed := _differences(chosen.convention, usual.convention):
        context.warn(
            f"Knobel assumed that {assumed}, because move {usual.replay.legal + 1:,} is illegal "
            f"if {_differences(usual.convention, chosen.convention)}. {_HOW_TO_STATE}"
        )


def _warn_of_rivals(chosen: Trial, trials: list[Trial], moves: Moves, context: Context) -> None:
    """Warn if the verdict depends on a convention that the list does not confirm."""
    first = moves[0]
    if first.form is Form.KNOBEL:  # Knobel's own notation leaves nothing to assume.
        return
    convention, legal = chosen.convention, chosen.replay.legal
    for rival in sorted(trials, key=lambda trial: -trial.replay.legal):
        alternative = _differences(rival.convention, convention)
        if not alternative and rival.replay.legal > legal:
            return  # Only the numbering of the pegs differs, and that has its own warning.
        if not alternative:
            continue
        if rival.replay.legal > legal:
            consequence = f"move {legal + 1:,} is legal"
        elif _ends_elsewhere(rival, chosen, len(moves)):
            consequence = "the moves lead to another position"
        else:
            continue
        context.warn(
            f"Knobel assumed that {_differences(convention, rival.convention)}. "
            f"If {alternative}, {consequence}. {_HOW_TO_STATE}"
        )
        return
    if legal < min(len(moves), CONVINCING_MOVES):
        _warn_of_unconfirmed_numbers(convention, moves, context)


def _warn_of_unconfirmed_numbers(convention: Convention, moves: Moves, context: Context) -> None:
    """The list fails so early that no legal moves confirm what its numbers mean."""
    disks = Counter(disk for disk, _, _ in parts_of(convention, moves) if disk is not None)
    if moves[0].form is Form.THREE_NUMBERS and not moves[0].width:
        context.warn(
            f"Knobel assumed that {convention.describe_columns()}. If that is wrong, name the "
            'columns in a first line, such as "from,to,disk".'
        )
    elif disks.total() >= CONVINCING_MOVES:
        moves_most = disks[convention.first_disk] == max(disks.values())
        if not moves_most or min(disks) < convention.first_disk:
            context.warn(
                f"Knobel assumed that {convention.describe_disks()}, but the list may number its "
                f"disks in another way. {_HOW_TO_STATE}"
            )


def _ends_elsewhere(rival: Trial, chosen: Trial, move_count: int) -> bool:
    """Whether the list is legal under both, with different results."""
    if Columns.DISK_TO in (rival.convention.columns, chosen.convention.columns):
        return False  # The common opening "1 3, 1 2" would be doubted as two moves of disk 1.
    are_legal = rival.replay.legal == chosen.replay.legal == move_count
    return are_legal and rival.replay.end != chosen.replay.end and not chosen.replay.solved


def _check_move_numbers(chosen: Trial, moves: Moves, context: Context) -> None:
    """Warn if the moves' numbers do not count up, or if they might be disks instead."""
    convention = chosen.convention
    numbers = [move.bare if convention.numbered else move.number for move in moves]
    given = [(place, number) for place, number in enumerate(numbers, 1) if number is not None]
    if len({number for _, number in given}) < 2:  # Markdown lets every item be "1."
        return
    for (earlier_place, earlier), (place, number) in pairwise(given):
        # Where only some moves have a number, the numbers may count lines or moves.
        if number - earlier not in (1, place - earlier_place):
            context.warn(
                f"Move {place:,} is numbered {number:,}, after {earlier:,}. Check that no move is "
                'missing; if these numbers are disks, write "disk 1".'
            )
            return
    if convention.numbered and len(moves) <= CONVINCING_MOVES and moves[0].disk is None:
        # So few numbers may count up by chance. That matters if they are illegal as disks.
        as_disks = replace(convention, numbered=False, first_disk=0 if numbers[0] == 0 else 1)
        highest = max(number for _, number in given) + 1 - as_disks.first_disk
        could_be_disks = highest <= (convention.disks or highest)
        if could_be_disks and _try(as_disks, moves, context).replay.legal < chosen.replay.legal:
            context.warn(
                f"{listed(number for _, number in given)} were read as the moves' numbers. "
                'If they are disks, write "disk 1".'
            )


def _check_pegs(convention: Convention, moves: Moves, context: Context) -> None:
    """Warn of everything that had to be assumed about the pegs."""
    _, doubt = peg_numberings(convention, moves, context)
    if doubt:
        context.warn(
            f"{doubt} Peg {convention.first_peg} was read as A; if that is wrong, "
            f"give --first-peg {1 - convention.first_peg}."
        )
    if convention.peg_names and not _are_names_certain(convention, context):
        context.warn(
            f"Knobel assumed that {convention.describe_pegs()}. "
            "If that is wrong, call the pegs A, B and C."
        )
    if convention.columns is Columns.DISK_TO and not context.start:
        context.warn("The list names no peg to take from, so every disk was assumed to start on A.")
    for place, (_, source, target) in enumerate(parts_of(convention, moves), 1):
        if source and source.isdigit() != target.isdigit():
            context.warn(
                f"Move {place:,} was read as from peg {source} to peg {target}. "
                "If the number is a disk, add the peg that is missing."
            )
            break


def _are_names_certain(convention: Convention, context: Context) -> bool:
    """Source, spare and target are certain only for moving a tower on three pegs."""
    are_roles = peg_names.roles_of(name for name, _ in convention.peg_names) is not None
    ends = [position for position in (context.start, context.goal) if position]
    return are_roles and context.pegs == 3 and all(position.is_tower for position in ends)


def _description(chosen: Trial, moves: Moves) -> list[str]:
    """Phrases that tell the user how the list was read.

    They cover what differs from Knobel's own convention. If a move is illegal, they also cover the
    usual assumptions, as one of those may be the cause.
    """
    convention, first = chosen.convention, moves[0]
    is_illegal = chosen.replay.legal < len(moves) and first.form is not Form.KNOBEL
    names_disks = any(disk is not None for disk, _, _ in parts_of(convention, moves))
    numbers_pegs = any(name.isdigit() for name in pegs_named(convention, moves))

    phrases = []
    if convention.numbered:
        phrases.append("the first column numbers the moves")
    elif is_illegal and first.bare is not None and not numbers_pegs:
        phrases.append("the first column gives the disk")
    if convention.columns is not Columns.DISK_FROM_TO or (is_illegal and numbers_pegs):
        phrases.append(convention.describe_columns())
    if convention.first_disk == 0 or convention.largest_first or (is_illegal and names_disks):
        phrases.append(convention.describe_disks())
    if convention.peg_names or (numbers_pegs and (convention.first_peg == 0 or is_illegal)):
        phrases.append(convention.describe_pegs())
    return phrases
