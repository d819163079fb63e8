"""Positions, moves and rules of the Towers of Hanoi.

*Disks* are numbered from 1, the smallest, and *pegs* from 0, which is written A. A *position* says
on which peg each disk lies, and a *move* takes the top disk of one peg to another.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from knobel.models.errors import InputError
from knobel.models.notebook import Drawable, short_repr

MAX_DISKS = 10_000
PEG_NAMES = "ABCDEFGHIJ"


class IllegalMoveError(InputError):
    """A move that the rules do not allow."""


class Rule(StrEnum):
    """Between which pegs a disk may move."""

    CLASSIC = "classic"
    ADJACENT = "adjacent"
    CYCLIC = "cyclic"

    def allows(self, source: int, target: int, pegs: int) -> bool:
        if self is Rule.ADJACENT:
            return abs(source - target) == 1
        if self is Rule.CYCLIC:
            return target == (source + 1) % pegs
        return source != target

    def ways(self, pegs: int) -> list[tuple[int, int]]:
        """Every pair of source and target peg that the rule allows."""
        return [(a, b) for a in range(pegs) for b in range(pegs) if self.allows(a, b, pegs)]


class Move(NamedTuple):
    """`str` gives `2CB`: disk 2 from C to B."""

    disk: int
    source: int
    target: int

    def __str__(self) -> str:
        return f"{self.disk}{PEG_NAMES[self.source]}{PEG_NAMES[self.target]}"


class TypedMove(NamedTuple):
    """A move as someone gave it, perhaps without its disk."""

    disk: int | None
    source: int
    target: int


@dataclass(frozen=True)
class Position(Drawable):
    """`places` has the peg of each disk, smallest first. `str` gives them as letters."""

    places: tuple[int, ...]
    pegs: int = 3

    def __post_init__(self) -> None:
        check_disks(len(self.places))
        if not 3 <= self.pegs <= len(PEG_NAMES):
            raise InputError(f"there are {self.pegs} pegs; use 3 to {len(PEG_NAMES)}.")
        for peg in (min(self.places), max(self.places)):
            check_peg(peg, self.pegs)

    @classmethod
    def tower(cls, disks: int, peg: int = 0, pegs: int = 3) -> "Position":
        check_disks(disks)
        return cls((peg,) * disks, pegs)

    @property
    def disks(self) -> int:
        return len(self.places)

    @property
    def is_tower(self) -> bool:
        return len(set(self.places)) == 1

    @property
    def stacks(self) -> list[list[int]]:
        """The disks on each peg, from bottom to top."""
        stacks: list[list[int]] = [[] for _ in range(self.pegs)]
        for disk in range(self.disks, 0, -1):
            stacks[self.places[disk - 1]].append(disk)
        return stacks

    def legal_moves(self, rule: Rule = Rule.CLASSIC) -> Iterator[Move]:
        stacks = self.stacks
        for source, target in rule.ways(self.pegs):
            if not stacks[source]:
                continue
            disk = stacks[source][-1]
            if not stacks[target] or disk < stacks[target][-1]:
                yield Move(disk, source, target)

    def after(self, moves: Iterable[Move | TypedMove], rule: Rule = Rule.CLASSIC) -> "Position":
        """The position that these moves lead to. Raises IllegalMoveError."""
        stacks = PegStacks(self, rule)
        for move in moves:
            stacks.play(*move)
        return stacks.position

    def __str__(self) -> str:
        return "".join(PEG_NAMES[peg] for peg in self.places)

    def __repr__(self) -> str:
        return short_repr(self, f"{_on_pegs(self.pegs)}{self}")


class PegStacks:
    """A mutable position, in which a move takes constant time however many disks there are."""

    def __init__(self, position: Position, rule: Rule) -> None:
        self._stacks = position.stacks
        self._rule = rule
        self._stack_pairs = {
            (source, target): (self._stacks[source], self._stacks[target])
            for source, target in rule.ways(position.pegs)
        }

    def play(self, disk: int | None, source: int, target: int) -> int:
        """Make a move, and return the disk that moved."""
        try:
            source_stack, target_stack = self._stack_pairs[source, target]
        except KeyError:
            raise IllegalMoveError(self._why_not_allowed(source, target)) from None
        if not source_stack:
            raise IllegalMoveError(f"peg {PEG_NAMES[source]} is empty.")
        top = source_stack[-1]
        if disk != top and disk is not None:
            raise IllegalMoveError(self._why_not_on_top(disk, source))
        if target_stack and target_stack[-1] < top:
            raise IllegalMoveError(f"disk {top} cannot lie on disk {target_stack[-1]}.")
        target_stack.append(source_stack.pop())
        return top

    def _why_not_on_top(self, disk: int, source: int) -> str:
        stack = self._stacks[source]
        if disk in stack:
            return f"disk {disk} lies under disk {stack[-1]}."
        disks = sum(map(len, self._stacks))
        if not 1 <= disk <= disks:
            return f"there is no disk {disk}; the disks are numbered from 1 to {disks:,}."
        return f"disk {disk} is not on {PEG_NAMES[source]}."

    def _why_not_allowed(self, source: int, target: int) -> str:
        for peg in (source, target):
            if not 0 <= peg < len(self._stacks):
                return _no_peg(peg, len(self._stacks))
        if source == target:
            return "a move must go to another peg."
        return (
            f"the {self._rule} rule allows no move from {PEG_NAMES[source]} to {PEG_NAMES[target]}."
        )

    @property
    def position(self) -> Position:
        places = {disk: peg for peg, stack in enumerate(self._stacks) for disk in stack}
        return Position(tuple(places[disk] for disk in sorted(places)), len(self._stacks))


@dataclass(frozen=True)
class Puzzle(Drawable):
    """From `start` to `goal` under a rule. Without a goal, a full tower on any peg will do."""

    start: Position
    goal: Position | None
    rule: Rule = Rule.CLASSIC

    def __post_init__(self) -> None:
        start, goal = self.start, self.goal
        if goal and (goal.disks, goal.pegs) != (start.disks, start.pegs):
            raise InputError(
                f"the position has {start.disks} disks on {start.pegs} pegs, and the goal "
                f"{goal.disks} on {goal.pegs}; give both the same."
            )

    @property
    def goals(self) -> list[Position]:
        disks, pegs = self.start.disks, self.start.pegs
        return [self.goal] if self.goal else [Position.tower(disks, p, pegs) for p in range(pegs)]

    @property
    def solved(self) -> bool:
        return self.start == self.goal if self.goal else self.start.is_tower

    def after(self, moves: Iterable[Move | TypedMove]) -> "Puzzle":
        """What is left to do after these moves. Raises IllegalMoveError."""
        return Puzzle(self.start.after(moves, self.rule), self.goal, self.rule)

    def __repr__(self) -> str:
        rule = "" if self.rule is Rule.CLASSIC else f"{self.rule}, "
        goal = self.goal or "any tower"
        return short_repr(self, f"{rule}{_on_pegs(self.start.pegs)}{self.start} to {goal}")


def _on_pegs(pegs: int) -> str:
    return "" if pegs == 3 else f"{pegs} pegs, "


def check_disks(disks: int) -> None:
    if not 1 <= disks <= MAX_DISKS:
        raise InputError(f"there are {disks:,} disks; use 1 to {MAX_DISKS:,}.")


def check_peg(peg: int, pegs: int) -> None:
    if not 0 <= peg < pegs:
        raise InputError(f"{_no_peg(peg, pegs)} For more, give --pegs.")


def _no_peg(peg: int, pegs: int) -> str:
    if peg < 0:
        return f"there is no peg before A; the pegs are A to {PEG_NAMES[pegs - 1]}."
    name = chr(ord("A") + peg) if 0 <= peg < 26 else f"number {peg + 1}"
    return f"there is no peg {name}; the pegs are A to {PEG_NAMES[pegs - 1]}."
