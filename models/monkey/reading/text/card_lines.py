"""Finds where the cards of a list begin and end, between a title and closing remarks.

A card is recognised by its labels, which other cards show too. So a title of four words is not
taken for a card, and a first card with three edges is not taken for a title.
"""

import re
from collections import Counter
from itertools import chain, compress

from knobel.models.monkey.reading.fields import DELIMITERS
from knobel.models.monkey.reading.lines import CARD_WORD, Line, is_numbered
from knobel.models.monkey.reading.notations import Notation
from knobel.models.monkey.reading.settings import SIZE

_SIZE_LINE = re.compile(rf"{SIZE}|([0-9]{{1,3}})(?:[\s,;]+([0-9]{{1,3}}))?")
_PROSE = re.compile(r"[\s*=-]*+[^\W\d]\w.* \(?\w++[)!?:*= ]*+\.?")  # Reads like a sentence.
_CARD = re.compile(rf"(?i)\s*{CARD_WORD}\s")
_HALF = re.compile(r"\w[+-](?!\w)")  # The end of a label such as `red+`.
# Column headings such as `edge1 edge2 edge3` or `left right bottom`.
_COLUMN_HEADINGS = re.compile(
    r"(?i).{0,30}?([a-z]{1,9}) ?1\W+\1 ?2\W|\W*((left|right|bottom|top)\W*){3,12}$"
)
_MANY_CARDS = 6  # With more cards than this, one can tell whether labels recur.


def size_line(line: Line) -> list[int]:
    """The numbers of a line such as `4`, `4 3` or `4x3`."""
    match = _SIZE_LINE.fullmatch(line.text.strip(f" {DELIMITERS}"))
    return [int(number) for number in match.groups() if number] if match else []


def card_span(lines: list[Line], notation: Notation, *, may_have_title: bool) -> tuple[int, int]:
    """The slice of the lines that holds the cards."""
    card_lines = _CardLines(lines, notation)
    # If nothing is clearly a card, the first line explains what is wrong.
    start = next(filter(card_lines.is_card, range(len(lines))), 0) if may_have_title else 0
    end = len(lines)
    while end > start + 1 and card_lines.is_closing_remark(end - 1):
        end -= 1
    return start, end


def is_meant_as_card(lines: list[Line], notation: Notation, index: int) -> bool:
    return _CardLines(lines, notation).is_card(index)


class _CardLines:
    """Which lines the notation reads as cards, and which labels those show."""

    def __init__(self, lines: list[Line], notation: Notation) -> None:
        self._lines = lines
        self._numbered = is_numbered(lines)
        self._is_readable = [notation.reads(line.body) for line in lines]
        self._labels = [
            {label.lower().strip("+-") for _, edges in notation.cards(line.body) for label in edges}
            for line in lines
        ]
        cards = list(compress(self._labels, self._is_readable))  # The labels of each card.
        self._card_count = len(cards)
        self._uses = Counter(chain.from_iterable(cards))
        used_over_twice = self._uses.total() > 2 * len(self._uses)  # Each label, on average.
        self._labels_recur = len(cards) > _MANY_CARDS and used_over_twice

    def _shared_labels(self, index: int) -> int:
        """How many of a line's labels another card shows."""
        own_uses = 1 if self._is_readable[index] else 0
        return sum(self._uses[label] > own_uses for label in self._labels[index])

    def is_card(self, index: int) -> bool:
        """Whether the line is meant as a card, even if it has a mistake."""
        line, shared = self._lines[index], self._shared_labels(index)
        if self._numbered and line.id and (_CARD.match(line.text) or re.search(r"\d", line.id)):
            return True
        if not self._is_readable[index]:  # It may be a mistyped card, which is then reported.
            is_like_cards = bool(line.id) == self._numbered and not size_line(line)
            return is_like_cards and 2 * shared > len(self._labels[index])
        if self._numbered:  # A longer id may be the first word of a title, as in `Puzzle: ...`.
            return bool(line.id and (shared or len(line.id) <= 2 or self._card_count == 1))
        if shared or self._card_count == 1:
            return True
        if line.id:  # An id where the cards have none, as in `fixed: 1:0 at 2,2`.
            return False
        return not (
            _PROSE.fullmatch(line.text)
            or (self._labels_recur and _COLUMN_HEADINGS.match(line.body))
        )

    def is_closing_remark(self, index: int) -> bool:
        is_foreign = not (
            self._is_readable[index] or self._shared_labels(index) or self.is_card(index)
        )
        return self._labels_recur and is_foreign and not _HALF.search(self._lines[index].body)
