"""The names that lists give to pegs, in English and German, and which pegs they can stand for."""

import re
from collections.abc import Iterable, Sequence
from itertools import permutations

from knobel.models.errors import InputError
from knobel.models.hanoi.move_lists.context import Context
from knobel.models.hanoi.position import PEG_NAMES

PegNames = tuple[tuple[str, int], ...]  # Pairs of a name in upper case and its peg.

PEG_WORD = (
    r"(?:peg|rod|tower|pole|post|pin|pillar|stack|pile|needle|spindle|stick|column|position"
    r"|stab|turm|stange|stapel|säule|pfosten|pfahl|platz|stift|feld)"
)
# Each tuple has a pattern for the first, the second and the third peg.
_SIDES = (r"left|link(?:s|en?)", r"middle|cent(?:er|re)|mitte|mittleren?", r"right|recht(?:s|en?)")
_ORDINALS = (r"first|ersten?", r"second|zweiten?", r"third|dritten?")
_ROLES = (
    r"source|src|start|origin|initial|beg(?:in)?|quelle?|anfangs?|ausgangs?",
    r"spare|aux(?:ill?iary)?|help(?:er)?|temp(?:orary)?|tmp|buffer|via|inter(?:mediate)?|extra"
    r"|mid|hilf[es]?|ablage|zwischen|lager|puffer",
    r"target|dest(?:ination)?|dst|goal|ende?|final|ziel",
)
# The initials of source, spare and target, as programs commonly choose them.
# S, Q and Z are not among the pegs' own letters, so they show that initials are meant.
_ROLE_INITIALS = ("SAD", "SAT", "SHD", "STD", "SID", "SHT", "SME", "SHZ", "SAZ", "QHZ")
_MAX_PERMUTED_PEGS = 4

ROLE_WORD = f"(?:{'|'.join(_ROLES)})"
KNOWN_WORD = rf"(?:(?:{'|'.join(_SIDES + _ORDINALS + _ROLES)})(?:[_-]?{PEG_WORD})?)"


def fixed_peg(name: str, pegs: int) -> int | None:
    """The peg of a name that means the same in every list: `B`, `left`, `L` or `third`."""
    if len(name) == 1 and name.isascii() and name.upper() in PEG_NAMES:
        return PEG_NAMES.index(name.upper())
    is_initial = name.upper() in ("L", "M", "R")
    side = "LMR".index(name.upper()) if is_initial else _match(name, _SIDES)
    if side is not None and pegs != 3:
        raise InputError(
            f"left, middle and right are unclear among {pegs} pegs; use their letters."
        )
    return _match(name, _ORDINALS) if side is None else side


def is_ordinary(name: str) -> bool:
    """Whether the name is a number, or one that means the same peg in every list."""
    return name.isdigit() or fixed_peg(name, 3) is not None


def _match(name: str, patterns: Sequence[str]) -> int | None:
    """The index of the pattern that matches `name`, with or without an ending such as `_peg`."""
    for index, pattern in enumerate(patterns):
        if re.fullmatch(rf"(?i)(?:{pattern})(?:[_-]?{PEG_WORD})?", name):
            return index
    return None


def roles_of(names: Iterable[str]) -> dict[str, int] | None:
    """Each name's role (0 source, 1 spare, 2 target), if the names are those of roles."""
    names = set(names)
    for initials in _ROLE_INITIALS:
        # Two letters are enough, unless they could be ordinary pegs, such as A and D.
        if len(names) > 1 and names <= set(initials) and not names.isdisjoint("SQZ"):
            return {name: initials.index(name) for name in names}
    roles = {name: role for name in names if (role := _match(name, _ROLES)) is not None}
    if not roles:
        return None
    roles |= {name: 1 for name in names if _match(name, _SIDES) == 1}  # Start, middle and end.
    are_distinct = len(set(roles.values())) == len(names)
    return roles if are_distinct else None


def by_role(roles: dict[str, int], context: Context) -> PegNames:
    """The peg of each name. The source has the starting tower, and the target that of the goal."""
    start, goal = context.start, context.goal
    source = start.places[0] if start and start.is_tower else 0
    others = [peg for peg in range(context.pegs) if peg != source]
    is_tower_elsewhere = goal and goal.is_tower and goal.places[0] != source
    target = goal.places[0] if goal and is_tower_elsewhere else others[-1]
    spare = next(peg for peg in others if peg != target)
    return tuple((name, (source, spare, target)[role]) for name, role in roles.items())


def possible_pegs(names: Iterable[str], pegs: int) -> list[PegNames]:
    """Every way to give unknown names to the pegs, the alphabetical one first.

    There is none if the list also uses ordinary names: the X in `A->B, A->X` is a mistake.
    """
    names = sorted(set(names))
    on_real_pegs = [name for name in names if fixed_peg(name, 3) in range(pegs)]
    if len(names) < 2 or len(names) > pegs or all(map(is_ordinary, names)):
        return []
    if len(on_real_pegs) > 1 or (on_real_pegs and len(names) < pegs):
        return []
    if pegs > _MAX_PERMUTED_PEGS:  # There are too many ways, so take only the alphabetical one.
        return [tuple(zip(names, range(pegs), strict=False))]
    orders = permutations(range(pegs), len(names))
    return [tuple(zip(names, order, strict=True)) for order in orders]
