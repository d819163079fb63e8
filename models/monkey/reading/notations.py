"""The ways to write cards on a line, and the choice of one of them for a whole file.

Each `_split_*` function is one way. It turns a line into cards, each a list of edge texts.
Every way is tried on every line, and the one that gives the most well-formed cards wins.
"""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from knobel.models.errors import InputError
from knobel.models.monkey.board import SHAPES
from knobel.models.monkey.half_words import KNOWN_WORDS, LETTER_PAIRS
from knobel.models.monkey.reading.fields import (
    DELIMITERS,
    replace_unquoted,
    split_brackets,
    split_fields,
    split_words,
)
from knobel.models.monkey.reading.lines import CARD_WORD

Cards = list[list[str]]

_FIRST_COLUMN = re.compile(
    rf"""(?i)[\s,;|]*+["']?(?:{CARD_WORD} )?(?:n[or]\.\s?|#\s?)?([^\s,;|"']*+)["']?[\s,;|]*+"""
)
# Common notations score higher, so that a title line cannot decide for a rare one.
_SQUARES_WEIGHT = 1.9
_NO_IDS_WEIGHT = 1.3
_HALF_MARKS = KNOWN_WORDS | {"+", "-"}


def _split_at_spaces(text: str) -> Cards:
    return [split_words(text)]


def _split_at_delimiters(text: str) -> Cards:
    return [split_fields(text.strip(f" {DELIMITERS}"))]


def _split_at_wide_gaps(text: str) -> Cards:
    """`big red nose   blue foot ...`: wide gaps between the labels."""
    return [split_fields(replace_unquoted("  ", ",", text))]


def _split_two_word_labels(text: str) -> Cards:
    """`red head blue tail ...`: every second word names a half."""
    words = split_words(text)
    if len(words) == 6 and "," in text:  # A hexagon, as Knobel writes it.
        return [words]
    for halves in (words[1::2], words[::2]):
        known = [word.lower() for word in halves if word.lower() in _HALF_MARKS]
        letters = {word for word in known if len(word) == 1}  # Many letters would be chance.
        if len(words) % 2 == 0 and len(known) >= 3 and len(letters) <= 2:
            return [[f"{a} {b}" for a, b in zip(words[::2], words[1::2], strict=True)]]
    return [words]


def _split_into_letters(text: str) -> Cards:
    """`dbAD` or `a+b-c+d-`: each word is a card, and each letter an edge."""
    return [
        re.findall(r"[+-]?[^+-]" if word.startswith(("+", "-")) else r".[+-]?", word)
        if re.fullmatch(r"([^\W_][+-]?)++|([+-]?[^\W_])++", word)
        else [word]
        for word in split_words(text)
    ]


def _split_into_codes(text: str) -> Cards:
    """`RHGTBHRT`: each word is a card, and every second letter names a half."""
    return [
        re.findall("..", word) if _is_run_of_codes(word.lower()) else [word]
        for word in split_words(text)
    ]


def _is_run_of_codes(word: str) -> bool:
    """Whether every second letter comes from one known pair, such as h/t for head and tail."""
    halves = (set(word[::2]), set(word[1::2]))
    return (
        len(word) in (6, 8, 12)  # Two characters for each of 3, 4 or 6 edges.
        and word.isalnum()
        and any(letters <= set(pair) for letters in halves for pair in LETTER_PAIRS)
    )


def _split_several_cards(text: str) -> Cards:
    """`a b c d | e f g h`: delimiters or wide gaps between the cards, spaces within."""
    return [split_words(card) for card in re.split(rf"[{DELIMITERS}]|  ", text) if card.strip()]


def split_labels(text: str, count: int) -> list[str]:
    """A run of labels, such as a frame, cut in the way that comes nearest to `count` of them."""
    cuts = (
        split_line(text)[0]
        for split_line in (_split_at_delimiters, _split_two_word_labels, _split_at_spaces)
    )
    return min(cuts, key=lambda labels: abs(len(labels) - count)) if text else []


class Notation(NamedTuple):
    split_line: Callable[[str], Cards]
    remark: str = ""  # Tells the user of an unusual notation.
    leading_id: bool = False  # The first column holds the card's id.
    edges: int = 4  # Of each card.

    def cards(self, text: str) -> list[tuple[str | None, list[str]]]:
        """The id, if any, and the edges of each card on a line. They may be too few or many."""
        card_id = None
        if self.leading_id:
            groups = split_brackets(text.strip())
            first = _FIRST_COLUMN.match(groups[0] if len(groups) == 1 else text)
            card_id, text = (first[1], first.string[first.end() :]) if first else (None, text)
        found = [
            edges for group in split_brackets(text.strip()) for edges in self.split_line(group)
        ]
        return [(card_id, edges) for edges in found or [[]]]

    def edges_on(self, text: str, *, alone: bool = False) -> int | None:
        """The number of edges that all cards on a line share. `alone` allows only one card."""
        cards = [edges for _, edges in self.cards(text)]
        if len(cards) > 1 and (alone or self.leading_id):
            return None
        are_alike = all(len(edges) == len(cards[0]) and all(edges) for edges in cards)
        return len(cards[0]) if are_alike else None

    def reads(self, text: str) -> bool:
        return self.edges_on(text) == self.edges


_CODES = Notation(_split_into_codes, "two characters make an edge")
_LETTERS = Notation(_split_into_letters, "each character is an edge")
_PLAINEST_FIRST = (
    Notation(_split_at_delimiters),
    Notation(_split_several_cards),
    Notation(_split_at_spaces),
    Notation(_split_two_word_labels, "two words make a label"),
    Notation(_split_at_wide_gaps),
    _CODES,
    _LETTERS,
)


def cuts_up_words(remark: str) -> bool:
    """Whether this is the remark of a notation in which each word is a whole card."""
    return remark.endswith((_CODES.remark, _LETTERS.remark))


def choose_notation(
    lines: Sequence[str],
    size: tuple[int, int] | None,
    *,
    numbered: bool = False,
    leading_ids: Sequence[bool] = (False, True),
) -> Notation:
    """The notation that reads the most lines, preferring squares and simple notations."""
    read: Counter[Notation] = Counter()
    for leading_id in [False] if numbered else leading_ids:
        for plain in _PLAINEST_FIRST:
            notation = _with_id_column(plain) if leading_id else plain
            counts = Counter(notation.edges_on(line, alone=numbered) for line in lines)
            read.update({notation._replace(edges=edges): counts[edges] for edges in SHAPES})

    def score(notation: Notation) -> tuple[float, ...]:
        is_square = notation.edges == 4
        lines_read = read[notation] * (_SQUARES_WEIGHT if is_square else 1)
        lines_read *= 1 if notation.leading_id else _NO_IDS_WEIGHT
        return lines_read, is_square, not notation.leading_id, -notation.edges

    best = max(read, key=score)
    return best if numbered else _decide_labels_or_packed_cards(best, lines, size)


def _with_id_column(notation: Notation) -> Notation:
    remark = ", ".join(filter(None, ["the first column holds ids", notation.remark]))
    return notation._replace(remark=remark, leading_id=True)


def _decide_labels_or_packed_cards(
    best: Notation, lines: Sequence[str], size: tuple[int, int] | None
) -> Notation:
    """`frog` may be one label, or a card with four letters. Labels recur, and cards hardly do."""
    rows = [split_words(line) for line in lines if best.reads(line)]
    if not rows or len(rows[0]) not in SHAPES or any(len(row) != len(rows[0]) for row in rows):
        return best
    if best.leading_id or not all(_LETTERS.reads(line) for line in lines if best.reads(line)):
        return best
    spaced = Notation(_split_at_spaces, edges=len(rows[0]))
    words = [word for row in rows for word in row]
    variety = len(set(words)) / len(words)  # Between the two limits below, it is ambiguous.
    if size:  # A board with over twice as many cells as lines needs several cards on each.
        return _LETTERS if spaced.edges != 4 or size[0] * size[1] > 2 * len(rows) else spaced
    if variety <= 1 / 2 and len(rows) != spaced.edges:  # 4 lines of 4 may be a board.
        return spaced
    if variety > 3 / 4 or spaced.edges != 4:
        return _LETTERS
    raise InputError(
        f"this is {len(rows)} cards with words for edges, or {len(words)} cards with letters "
        "for edges; decide it with a size: line or --size."
    )
