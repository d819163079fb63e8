"""The monkey puzzle's vocabulary.

A *card* has four *edges*, and each edge shows a *label*. Cards lie on the *cells* of a board,
each given some quarter *turns*. Where two cells meet is a *seam*, and the two labels at a seam
must be each other's *mate*.
"""

import math
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

from knobel.models.errors import InputError
from knobel.models.words import UNPRINTABLE, plural, quoted

MAX_CARDS = 400
MAX_LABEL_LENGTH = 64
CARD_ID = r"[\w-]{1,64}"


class Side(IntEnum):
    """A side of a card or a cell, clockwise from the top."""

    TOP = 0
    RIGHT = 1
    BOTTOM = 2
    LEFT = 3

    @property
    def opposite(self) -> "Side":
        return SIDES[self - 2]

    def __str__(self) -> str:
        return self.name.lower()


SIDES = tuple(Side)
STEPS = ((-1, 0), (0, 1), (1, 0), (0, -1))  # To the neighbour on each side.


class Cell(NamedTuple):
    """A place on the board, counted from 0."""

    row: int
    col: int

    def neighbour(self, side: Side) -> "Cell":
        down, right = STEPS[side]
        return Cell(self.row + down, self.col + right)


class Label(NamedTuple):
    """What an edge shows: its name, and the name of the one label that it fits."""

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
    """A card's id and its edges: top, right, bottom, left."""

    id: str
    edges: Edges

    def turned(self, turns: int) -> Edges:
        """The edges after quarter turns clockwise; one turn brings the left edge to the top."""
        split = -turns % 4
        return self.edges[split:] + self.edges[:split]


@dataclass(frozen=True)
class Puzzle:
    """A board and as many cards as it has cells.

    With a `border`, every outer edge must show that label. Without `rotate`, no card is turned.
    """

    rows: int
    cols: int
    cards: tuple[Card, ...]
    border: Label | None = None
    rotate: bool = True
    name: str = ""

    def __post_init__(self) -> None:
        check_size(self.rows, self.cols)
        if len(self.cards) != self.rows * self.cols:
            needed = plural(self.rows * self.cols, "card")
            raise InputError(f"{self.size} needs {needed}, and there are {len(self.cards)}.")
        if UNPRINTABLE.search(self.name):
            raise InputError(f"the name {quoted(self.name)} holds a control character; remove it.")
        for card_id, count in Counter(card.id for card in self.cards).items():
            check_id(card_id)
            if count > 1:
                raise InputError(f"{count} cards are named {card_id}; give each its own id.")
        for card in self.cards:
            if len(card.edges) != 4:
                raise InputError(wrong_edge_count(f"card {card.id}", len(card.edges)))
        _check_mates([*self.labels, *filter(None, [self.border])])

    @property
    def size(self) -> str:
        return f"{self.rows}x{self.cols}"

    @property
    def turns(self) -> range:
        """The turns that a card may be given."""
        return range(4 if self.rotate else 1)

    @cached_property
    def cells(self) -> tuple[Cell, ...]:
        """All cells, row by row."""
        return tuple(Cell(row, col) for row in range(self.rows) for col in range(self.cols))

    @cached_property
    def labels(self) -> tuple[Label, ...]:
        """The labels on the cards, in the order in which they first occur."""
        return tuple(dict.fromkeys(label for card in self.cards for label in card.edges))

    @property
    def raw_space(self) -> int:
        """The number of ways to lay out the cards, matching or not."""
        return math.factorial(len(self.cards)) * int(len(self.turns) ** len(self.cards))

    def is_outer(self, cell: Cell, side: Side) -> bool:
        row, col = cell.neighbour(side)
        return not (0 <= row < self.rows and 0 <= col < self.cols)

    def seams(self) -> Iterator[tuple[Cell, Side]]:
        """Each seam once, as the right or bottom side of a cell."""
        for cell in self.cells:
            for side in (Side.RIGHT, Side.BOTTOM):
                if not self.is_outer(cell, side):
                    yield cell, side


def wrong_edge_count(card: str, count: int) -> str:
    return f"{card} has {plural(count, 'edge')}, and a card needs 4 (top, right, bottom, left)."


def check_size(rows: int, cols: int) -> None:
    if rows < 1 or cols < 1:
        raise InputError(f"a board of {rows}x{cols} has no cells; give a size such as 3x3.")
    if rows * cols > MAX_CARDS:
        raise InputError(f"{rows}x{cols} is past the limit of {MAX_CARDS} cards; use fewer.")


def check_id(card_id: str) -> None:
    if not re.fullmatch(CARD_ID, card_id):
        raise InputError(f"{quoted(card_id)} is no card id; use up to 64 letters, digits, _ and -.")


def check_label(name: str) -> None:
    if not name or name != " ".join(name.split()) or UNPRINTABLE.search(name):
        raise InputError(f"{quoted(name)} is no label; use visible characters and single spaces.")
    if len(name) > MAX_LABEL_LENGTH:
        raise InputError(
            f"the label {quoted(name)} is past the limit of {MAX_LABEL_LENGTH} characters; "
            "shorten it."
        )


def _check_mates(labels: list[Label]) -> None:
    mates: dict[str, str] = {}
    for label in labels:
        for name, mate in (label, label.partner):
            check_label(name)
            if mates.setdefault(name, mate) != mate:
                raise InputError(
                    f"{quoted(name)} would fit both {quoted(mates[name])} and {quoted(mate)}, "
                    "and a label has one mate; settle it with pair: lines."
                )
