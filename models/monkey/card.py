"""Labels, cards and placements, and the checks on their names."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from knobel.models.errors import InputError
from knobel.models.words import UNPRINTABLE, quoted

MAX_LABEL_LENGTH = 64
CARD_ID = r"[\w-]{1,64}"


class Label(NamedTuple):
    """What an edge shows: its name, and as `mate` the name of its partner, which it fits."""

    name: str
    mate: str

    @property
    def partner(self) -> "Label":
        return Label(self.mate, self.name)

    def fits(self, other: "Label") -> bool:
        return self.mate == other.name

    def __str__(self) -> str:
        return self.name


Edges = tuple[Label, ...]


class Card(NamedTuple):
    """A card's id and its edges, clockwise: for a square, top, right, bottom and left."""

    id: str
    edges: Edges

    def turned(self, turns: int) -> Edges:
        """The edges after some turns; one turn moves each edge to the next side clockwise."""
        split = -turns % len(self.edges)
        return self.edges[split:] + self.edges[:split]

    def flipped(self) -> "Card":
        """The card's other face: the same id, and the edges in reverse."""
        return _Back(self.id, self.edges[::-1])

    @property
    def front(self) -> "Card":
        """The card as its puzzle lists it, whichever face this is."""
        return self


class _Back(Card):
    """A card that lies face down. It never equals a front, even one with the same edges."""

    __slots__ = ()

    def flipped(self) -> Card:
        return Card(self.id, self.edges[::-1])

    @property
    def front(self) -> Card:
        return self.flipped()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Back) and self.front == other.front

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = Card.__hash__

    def __repr__(self) -> str:
        return f"{self.front!r}.flipped()"


class Placement(NamedTuple):
    """A card, turned clockwise from the way it is written.

    One that lies face down is `Placement(card.flipped(), turns)`, and is written `5:2f`.
    """

    card: Card
    turns: int

    @property
    def edges(self) -> Edges:
        """The edges as they lie, in the order of the cell's sides."""
        return self.card.turned(self.turns)

    @property
    def flipped(self) -> bool:
        return isinstance(self.card, _Back)

    def __str__(self) -> str:
        return f"{self.card.id}:{self.turns}{'f' if self.flipped else ''}"


def check_id(card_id: str) -> None:
    if not re.fullmatch(CARD_ID, card_id):
        raise InputError(
            f"{quoted(card_id)} cannot name a card; use up to 64 letters, digits, _ and -."
        )


def check_label(name: str) -> None:
    if not name or name != " ".join(name.split()) or UNPRINTABLE.search(name):
        raise InputError(
            f"{quoted(name)} cannot be a label; use visible characters and single spaces."
        )
    if len(name) > MAX_LABEL_LENGTH:
        raise InputError(
            f"the label {quoted(name)} is past the limit of {MAX_LABEL_LENGTH} characters; "
            "shorten it."
        )


def check_partners(labels: Iterable[Label]) -> None:
    """Check each label's name, and that no name has two different partners."""
    partners: dict[str, str] = {}
    for label in labels:
        for name, partner in (label, label.partner):
            check_label(name)
            if partners.setdefault(name, partner) != partner:
                raise InputError(
                    f"{quoted(name)} would fit both {quoted(partners[name])} and "
                    f"{quoted(partner)}, but a label has only one partner; "
                    "say which with a pair: line."
                )
