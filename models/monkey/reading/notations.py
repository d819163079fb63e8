"""The ways to write cards on a line, and the choice of one for a whole file."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from knobel.models.errors import InputError
from knobel.models.monkey.half_words import KNOWN_WORDS
from knobel.models.monkey.reading.fields import (
    DELIMITERS,
    split_brackets,
    split_fields,
    split_words,
)

Cards = list[list[str]]


def _spaced(text: str) -> Cards:
    return [split_words(text)]


def _delimited(text: str) -> Cards:
    return [split_fields(text.strip(f" {DELIMITERS}"))]


def _two_words(text: str) -> Cards:
    """`red head blue tail ...`: every second word names a half."""
    words = split_words(text)
    if len(words) == 6 and "," in text:  # A hexagon, as Knobel writes it.
        return [words]
    for halves in (words[1::2], words[::2]):
        known = [word.lower() for word in halves if word.lower() in KNOWN_WORDS]
        letters = {word for word in known if len(word) == 1}  # Many letters are known, by chance.
        if len(words) % 2 == 0 and len(known) >= 3 and len(letters) <= 2:
            return [[f"{a} {b}" for a, b in zip(words[::2], words[1::2], strict=True)]]
    return [words]


def _packed(text: str) -> Cards:
    """`dbAD` or `a+b-c+d-`: each word is a card, and each letter an edge."""
    return [
        re.findall(r"[+-]?[^+-]" if word.startswith(("+", "-")) else r".[+-]?", word)
        if re.fullmatch(r"([^\W_][+-]?)+|([+-]?[^\W_])+", word)
        else [word]
        for word in split_words(text)
    ]


def _board(text: str) -> Cards:
    """`a b c d | e f g h`: delimiters or wide gaps between the cards, spaces within."""
    return [split_words(card) for card in re.split(rf"[{DELIMITERS}]|  ", text) if card.strip()]


def split_labels(text: str, count: int) -> list[str]:
    """A run of labels, such as a frame, cut in the way that comes nearest to `count` of them."""
    cuts = (cut(text)[0] for cut in (_delimited, _two_words, _spaced))
    return min(cuts, key=lambda labels: abs(len(labels) - count)) if text else []


class Notation(NamedTuple):
    cut: Callable[[str], Cards]
    remark: str = ""
    leading_id: bool = False
    edges: int = 4

    def cards(self, text: str) -> list[tuple[str | None, list[str]]]:
        """The id, if any, and the edges of each card on a line. They may be too few or many."""
        card_id = None
        if self.leading_id:
            first = re.match(r'(?i)[\s,;|]*"?(?:(?:card|karte) )?([^\s,;|"]*)"?[\s,;|]*', text)
            card_id, text = (first[1], text[first.end() :]) if first else (None, text)
        found = [edges for group in split_brackets(text.strip()) for edges in self.cut(group)]
        return [(card_id, edges) for edges in found or [[]]]

    def reads(self, text: str, *, alone: bool = False) -> bool:
        cards = self.cards(text)
        return all(len(edges) == self.edges and all(edges) for _, edges in cards) and (
            len(cards) == 1 or not (self.leading_id or alone)
        )


SPACED = Notation(_spaced)
PACKED = Notation(_packed, "each character is an edge")
_PLAIN = (
    Notation(_delimited),
    Notation(_board),
    Notation(_two_words, "two words make a label"),
    SPACED,
    PACKED,
)
_WITH_ID = tuple(
    Notation(one.cut, ", ".join(filter(None, ["the first column holds ids", one.remark])), True)
    for one in _PLAIN
)


def choose_notation(lines: Sequence[str], numbered: bool, size: tuple[int, int] | None) -> Notation:
    """The notation that reads the most lines as cards; among equals, the plainest."""
    notations = [
        one._replace(edges=edges)
        for edges in (4, 3, 6)
        for one in (_PLAIN if numbered else _PLAIN + _WITH_ID)
    ]
    best = max(notations, key=lambda one: sum(one.reads(line, alone=numbered) for line in lines))
    if all(best.cards(line) == SPACED.cards(line) for line in lines if best.reads(line)):
        best = SPACED._replace(edges=best.edges)
    if best == SPACED and not numbered:
        cards = [line for line in lines if SPACED.reads(line)]
        if cards and all(map(PACKED.reads, cards)) and _words_are_cards(cards, size):
            return PACKED
    return best


def _words_are_cards(lines: list[str], size: tuple[int, int] | None) -> bool:
    """Four words of four letters on each line are four labels, or four packed cards."""
    words = [word for line in lines for word in split_words(line)]
    if size:
        return size[0] * size[1] > 2 * len(lines)
    variety = len(set(words)) / len(words)  # Labels recur, and whole cards hardly do.
    if variety > 3 / 4:
        return True
    if variety <= 1 / 2 and len(lines) != 4:
        return False
    raise InputError(
        f"this is {len(lines)} cards with words for edges, or {len(words)} cards with letters "
        "for edges; decide it with a size: line or --size."
    )
