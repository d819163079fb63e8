"""Recognises the names of the four sides of a square card, in English and German."""

import re
from collections.abc import Sequence

from knobel.models.errors import InputError
from knobel.models.monkey.puzzle import SIDES, Side
from knobel.models.words import quoted

Order = tuple[Side, ...]  # The sides in the order in which a file lists the edges.

_NAMES_OF_SIDE = {
    Side.TOP: "top up upper north oben nord norden",
    Side.RIGHT: "right east rechts ost osten",
    Side.BOTTOM: "bottom down lower south unten süd sued süden",
    Side.LEFT: "left west links westen",
}
SIDE_WORDS = {word: side for side, names in _NAMES_OF_SIDE.items() for word in names.split()}
# Initials, clockwise from the top. All four must come from one set, as U is "up" or "unten".
_ALPHABETS = ("nesw", "trbl", "urdl", "nosw", "orul")
_FILLER = re.compile(
    r"edge|side|kante|seite|colou?r|farbe|label|picture|bild|motiv|pattern|value|[\s_*`()\[\]]"
    r"|(?<=\w)-(?=\w)"
)


def find_sides(names: Sequence[str]) -> dict[int, Side] | None:
    """The side at each index of `names` that names one, or None unless each side occurs once."""
    plain = [_without_filler(name) for name in names]
    vocabularies = [SIDE_WORDS, *(dict(zip(letters, SIDES, strict=True)) for letters in _ALPHABETS)]
    for known in vocabularies:
        found = {index: known[name] for index, name in enumerate(plain) if name in known}
        if sorted(found.values()) == list(SIDES):
            return found
    return None


def _without_filler(name: str) -> str:
    """`top_color`, `Edge (top)` and `**Top**` all name the top."""
    return _FILLER.sub("", name.lower())


def parse_order(text: str) -> Order:
    names = re.findall(r"\w+", text)
    names = list(names[0]) if len(names) == 1 else names
    found = find_sides(names) if len(names) == 4 else None
    if not found:
        raise InputError(
            f"the order {quoted(text)} does not name each side once; "
            "write it like NSWE or top,bottom,left,right."
        )
    return tuple(found.values())


def format_order(order: Order) -> str:
    return "".join("NESW"[side] for side in order)
