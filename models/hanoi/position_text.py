"""Parses positions and goals as they are typed on the command line."""

import re
from itertools import pairwise

from knobel.models.errors import InputError
from knobel.models.hanoi.position import PEG_NAMES, Position
from knobel.models.words import quoted

MAX_TEXT = 1_000_000  # Characters.

_DISK = r"[0-9]{1,9}"
_STACK = rf"(?:{_DISK}(?:[ ,]++{_DISK})*+)?"
_FORMS = "write a number of disks (4), each disk's peg (ACBA), or the stacks (4,1/3/2)."


def parse_position(text: str, pegs: int | None = None) -> Position:
    """`4`, `ACBA`, `4,1/3/2` or `[[4,1],[3],[2]]`."""
    if len(text) > MAX_TEXT:
        raise InputError(f"the position is past the limit of {MAX_TEXT:,} characters; {_FORMS}")
    text = text.strip()
    if re.fullmatch(_DISK, text):
        return Position.tower(int(text), 0, 3 if pegs is None else pegs)
    if re.fullmatch("[A-Za-z]+", text):
        places = tuple(ord(letter) - ord("A") for letter in text.upper())
        return Position(places, 3 if pegs is None else pegs)
    stacks = _stacks(text)
    if pegs is not None and len(stacks) > pegs:
        raise InputError(f"{quoted(text)} has {len(stacks)} stacks, and there are {pegs} pegs.")
    for stack in stacks:
        for lower, upper in pairwise(stack):
            if upper > lower:
                raise InputError(
                    f"disk {upper} cannot lie on disk {lower}; list each stack from bottom to top."
                )
    disks = sorted((disk, peg) for peg, stack in enumerate(stacks) for disk in stack)
    for expected, (disk, _) in enumerate(disks, 1):
        if disk != expected:
            cause = f"{expected} is missing" if disk > expected else f"{disk} is one too many"
            raise InputError(f"disk {cause}; name each disk from 1 to the largest once.")
    return Position(tuple(peg for _, peg in disks), len(stacks) if pegs is None else pegs)


def parse_goal(text: str | None, start: Position) -> Position | None:
    """A peg's letter, a position, or `any`. By default, the tower on the last peg."""
    if text is None:
        return Position.tower(start.disks, start.pegs - 1, start.pegs)
    text = text.strip()
    if text.lower() == "any":
        return None
    if text.isdigit():
        raise InputError(
            f"the goal {quoted(text)} could be a peg or a tower; give the peg's letter, such as C."
        )
    return parse_position(text * start.disks if len(text) == 1 else text, start.pegs)


def doubt_about_tower(start: Position) -> str | None:
    """A warning if the number of disks, such as 113, looks like a position with pegs as digits.

    Towers of up to 99 disks and round numbers are common, so they are not doubted.
    """
    digits = str(start.disks)
    if not start.is_tower or start.places[0] != 0 or len(digits) < 3 or digits.endswith("00"):
        return None
    first_peg = 0 if "0" in digits else 1
    places = [int(digit) - first_peg for digit in digits]
    if max(places) >= start.pegs:
        return None
    letters = "".join(PEG_NAMES[peg] for peg in places)
    return (
        f"The position {digits} was read as a tower of {digits} disks. "
        f"If it gives the disks' pegs as digits, write them as letters: {letters}."
    )


def _stacks(text: str) -> list[list[int]]:
    compact = re.sub(r" ?([\[\],/]) ?", r"\1", " ".join(text.split()))
    if compact.startswith("[[") and compact.endswith("]]"):
        parts = compact[2:-2].split("],[")
    else:
        parts = compact.split("/")
    if len(parts) < 2 or not all(re.fullmatch(_STACK, part) for part in parts):
        raise InputError(f"cannot read the position {quoted(text)}; {_FORMS}")
    return [[int(disk) for disk in re.findall(_DISK, part)] for part in parts]
