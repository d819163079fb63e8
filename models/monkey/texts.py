"""The texts on the edges of a puzzle that was made from a list of pairs.

A text is one cell of that list: words, formulas between dollar signs, or the name of an image.
Two edges fit if their texts form a pair. Unlike a label, a text may fit several others.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from knobel.models.errors import InputError
from knobel.models.monkey.card import Placement
from knobel.models.words import UNPRINTABLE, quoted

MAX_TEXT_LENGTH = 300

# One text for each edge of a card, or None for a blank edge.
EdgeTexts = tuple[str | None, ...]

RowFault = Literal[
    "alone", "bad-image", "cells", "control", "formula", "glyph", "no-image", "too-long"
]


class RowError(InputError):
    """A fault in one row of a list of pairs. `line` is the row, as a spreadsheet numbers it.

    `kind` names the fault, for programs that word it themselves.
    """

    def __init__(self, problem: str, kind: RowFault, *, line: int | None = None) -> None:
        super().__init__(problem, line=line)
        self.args = (problem, kind)  # For pickle and copy.
        self.kind = kind

    def __str__(self) -> str:
        row = f"row {self.line}" if self.line else None
        place = ", ".join(part for part in (self.source, row) if part)
        return f"{place}: {self.problem}" if place else self.problem


@dataclass(frozen=True)
class Texts:
    """`cards` has the texts of each card by its id, in the order of the card's edges.

    `pairs` are the texts that fit each other, in either order. A text that is in no pair is a
    distractor. A text that is a key of `images` is shown as that PNG or JPEG file.
    """

    cards: Mapping[str, EdgeTexts] = field(hash=False)
    pairs: tuple[tuple[str, str], ...]
    images: Mapping[str, bytes] = field(default_factory=dict, hash=False, repr=False)

    def __post_init__(self) -> None:
        for text in self.on_cards:
            check_text(text)

    @cached_property
    def on_cards(self) -> tuple[str, ...]:
        """The different texts, in the order in which they first occur."""
        texts = (text for edges in self.cards.values() for text in edges if text is not None)
        return tuple(dict.fromkeys(texts))

    @cached_property
    def partners(self) -> Mapping[str, frozenset[str]]:
        """For each text that is in a pair, the texts that it fits."""
        return partners_in(self.pairs)

    def fit(self, first: str | None, second: str | None) -> bool:
        return first is not None and second in self.partners.get(first, ())

    def shown(self, placement: Placement) -> EdgeTexts:
        """The texts of a card as it lies, in the order of `placement.edges`."""
        texts = self.cards[placement.card.id]
        if placement.flipped:
            texts = texts[::-1]
        split = -placement.turns % len(texts)
        return texts[split:] + texts[:split]


def partners_in(pairs: tuple[tuple[str, str], ...]) -> dict[str, frozenset[str]]:
    partners: dict[str, frozenset[str]] = {}
    for first, second in pairs:
        for text, partner in ((first, second), (second, first)):
            partners[text] = partners.get(text, frozenset()) | {partner}
    return partners


def check_text(text: str) -> None:
    if len(text) > MAX_TEXT_LENGTH:
        raise RowError(
            f"{quoted(text)} is past the limit of {MAX_TEXT_LENGTH} characters; shorten it.",
            "too-long",
        )
    if found := UNPRINTABLE.search(text.replace("\n", " ")):
        raise RowError(
            f"{quoted(text)} holds a control character (U+{ord(found[0]):04X}); remove it.",
            "control",
        )
    if not text.strip():
        raise InputError("a text is empty; write null for a blank edge.")


def on_one_line(text: str) -> str:
    return re.sub(r"\s*\n\s*", " ", text)
