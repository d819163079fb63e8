"""Where the cards of a list begin and end.

A card is known by its labels, which other cards show too. So a title of four words is not taken
for a card, nor a first card with three edges for a title.
"""

import re
from collections import Counter

from knobel.models.monkey.reading.fields import DELIMITERS
from knobel.models.monkey.reading.lines import CARD_WORD, Line
from knobel.models.monkey.reading.notations import Notation
from knobel.models.monkey.reading.settings import SIZE

_SIZE_LINE = re.compile(rf"{SIZE}|([0-9]{{1,3}})(?:[\s,;]+([0-9]{{1,3}}))?")
_PROSE = re.compile(r"\W*[^\W\d]\w.* .*[^+-]")
_CARD = re.compile(rf"(?i)\s*{CARD_WORD}\s")
_HALF = re.compile(r"\w[+-](?!\w)")
_MANY_CARDS = 6  # From here on, a card that shares no label with the others is unheard of.


def size_line(line: Line) -> list[int]:
    """The numbers of a line such as `4`, `4 3` or `4x3`."""
    match = _SIZE_LINE.fullmatch(line.text.strip(f" {DELIMITERS}"))
    return [int(number) for number in match.groups() if number] if match else []


def card_span(lines: list[Line], notation: Notation, *, titled: bool) -> tuple[int, int]:
    """The slice of the lines that holds the cards."""
    numbered = 2 * sum(line.id is not None for line in lines) >= len(lines)
    labels = [_labels(line, notation) for line in lines]
    reads = [notation.reads(line.body) for line in lines]
    on_cards = Counter(x for own, read in zip(labels, reads, strict=True) if read for x in own)
    recurring = sum(reads) > _MANY_CARDS and 2 * len(on_cards) < on_cards.total()

    def is_card(index: int) -> bool:
        line, own = lines[index], labels[index]
        shared = sum(on_cards[label] > reads[index] for label in own)
        if numbered and line.id and (_CARD.match(line.text) or re.search(r"\d", line.id)):
            return True
        if not reads[index]:
            return 2 * shared > len(own) and bool(line.id) == numbered and not size_line(line)
        if numbered:
            return bool(line.id and (shared or len(line.id) <= 2 or sum(reads) == 1))
        return bool(shared) or not (_PROSE.fullmatch(line.text) or is_remark(index))

    def is_remark(index: int) -> bool:
        shared = any(on_cards[label] > reads[index] for label in labels[index])
        return recurring and not shared and not _HALF.search(lines[index].body)

    # If nothing is clearly a card, the first line explains what is wrong.
    start = next(filter(is_card, range(len(lines))), 0) if titled else 0
    end = len(lines)
    while end > start + 1 and is_remark(end - 1) and not is_card(end - 1):
        end -= 1
    return start, end


def _labels(line: Line, notation: Notation) -> set[str]:
    return {label.lower().strip("+-") for _, edges in notation.cards(line.body) for label in edges}
