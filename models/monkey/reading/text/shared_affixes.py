"""Removes a prefix that every card's first edge has, and a suffix that every last edge has.

This catches decoration of an unknown kind, as in `Card 1 has red head, ..., blue tail (ok)`.
"""

import re
from collections.abc import Sequence
from itertools import takewhile

from knobel.models.monkey.reading.draft import DraftCard

_TOKEN = re.compile(r"\d+|[^\W\d]+|.")


def strip_shared_affixes(cards: list[DraftCard]) -> list[DraftCard]:
    firsts = _without_shared_start([card.edges[0] for card in cards])
    # A shared suffix is a shared prefix of the reversed texts.
    lasts = _without_shared_start([card.edges[-1][::-1] for card in cards])
    return [
        card._replace(edges=(first, *card.edges[1:-1], last[::-1]))
        for card, first, last in zip(cards, firsts, lasts, strict=True)
    ]


def _without_shared_start(names: Sequence[str]) -> Sequence[str]:
    tokens = [_TOKEN.findall(name) for name in names]
    shared = len(list(takewhile(_are_alike, zip(*tokens, strict=False))))
    rests = ["".join(own[shared:]).strip() for own in tokens]
    return rests if all(rests) else names


def _are_alike(tokens: Sequence[str]) -> bool:
    """The same on every card, or a number on each that hardly recurs."""
    is_running = all(map(str.isdigit, tokens)) and 2 * len(set(tokens)) > len(tokens)
    return is_running or len(set(tokens)) == 1
