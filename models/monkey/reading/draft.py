"""The intermediate form that every reader fills: settings, and cards whose edges are strings.

It also collects what was inferred (shown to the user) and the doubts (shown as warnings).
"""

import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from knobel.models.errors import InputError
from knobel.models.monkey.board import MAX_CARDS, SHAPES
from knobel.models.monkey.card import check_id, check_label
from knobel.models.monkey.puzzle import wrong_edge_count
from knobel.models.monkey.reading.settings import Settings


class Topic(Enum):
    """What a file may leave open, so that the reader has to guess it."""

    CARDS = auto()  # Which words on a line are the edges.
    BOARD = auto()
    BORDER = auto()
    HALVES = auto()
    ORDER = auto()  # Of the sides.


class DraftCard(NamedTuple):
    id: str
    edges: tuple[str, ...]
    line: int | None


@dataclass
class Draft:
    settings: Settings
    edges: int = 4  # Of each card.
    cards: list[DraftCard] = field(default_factory=list)
    inferred: list[str] = field(default_factory=list)
    guesses: dict[Topic, str] = field(default_factory=dict)  # Those that may change the answer.
    doubts: list[str] = field(default_factory=list)
    sides_are_named: bool = False  # The file says which edge is the top, and so on.
    typed_size: tuple[int, int] | None = None  # The rows and columns in which the cards stood.
    titled_size: tuple[int, int] | None = None  # A size that the title line mentions.

    def guess(self, topic: Topic, statement: str) -> None:
        self.inferred.append(statement)
        self.guesses[topic] = statement

    def doubt(self, sentence: str, line: int | None) -> None:
        self.doubts.append(f"line {line}: {sentence}" if line else sentence)

    @property
    def edge_texts(self) -> list[str]:
        """The text of every edge, card by card."""
        return [name for card in self.cards for name in card.edges]

    def expect_edges(self, counts: Sequence[int]) -> None:
        """Take the number of edges that most cards have, if any board takes such cards."""
        self.edges = max(SHAPES, key=lambda edges: (counts.count(edges), edges == 4))

    def add_card(self, card_id: str | None, edges: Sequence[str], line: int | None) -> None:
        card_id = normalize(card_id or str(len(self.cards) + 1))
        with on_line(line):
            if len(self.cards) == MAX_CARDS:
                raise InputError(f"this is past the limit of {MAX_CARDS} cards; use fewer.")
            check_id(card_id)
            names = tuple(filter(None, map(normalize, edges)))
            if len(names) != self.edges or len(edges) != self.edges:  # `names` has no empty ones.
                count = len(edges) if len(names) == self.edges else len(names)
                raise InputError(wrong_edge_count(f"card {card_id}", count, self.edges))
            for name in names:
                check_label(name)
        for earlier in self.cards:
            if earlier.id == card_id:
                where = f"lines {earlier.line} and {line} both" if line else "two entries"
                raise InputError(f"{where} name card {card_id}; give each card its own id.")
        self.cards.append(DraftCard(card_id, names, line))


def normalize(text: str) -> str:
    """Unify Unicode forms and white space, so that texts that look the same are equal."""
    return " ".join(unicodedata.normalize("NFC", text).split())


@contextmanager
def on_line(line: int | None) -> Iterator[None]:
    """Give this line number to every input error that has none yet."""
    try:
        yield
    except InputError as error:
        error.line = error.line or line
        raise
