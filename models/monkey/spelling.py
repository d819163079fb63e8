"""Finds labels that differ by one typo, with a symmetric-delete index as in SymSpell.

Each name is indexed under itself and under every spelling with one letter deleted.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from knobel.models.monkey.card import Label

_MIN_LETTERS = 3  # Shorter codes differ by one letter on purpose.


class Spellings:
    """An index that finds similar labels without comparing each label with every other."""

    def __init__(self, labels: Iterable[Label]) -> None:
        self._by_key: dict[str, list[Label]] = {}
        self._ranks = {label: rank for rank, label in enumerate(dict.fromkeys(labels))}
        for label in self._ranks:
            for key in _keys(label.name):
                self._by_key.setdefault(key, []).append(label)

    def nearest(self, label: Label) -> Label | None:
        """The earliest label that one typo would turn into this one, other than its partner."""
        # Three for each key are enough: at most two of them are the label and its partner.
        near = (other for key in _keys(label.name) for other in self._by_key.get(key, [])[:3])
        others = [other for other in near if other not in (label, label.partner)]
        return min(others, key=self._ranks.__getitem__, default=None)


def simplified(name: str) -> str:
    """A name without case, accents, spaces and punctuation, but with its sign."""
    letters = re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name.casefold()))
    return re.sub(r"""[\s!"#'()*,./:;<=>?\[\\\]^_`{|}~]|(?<=\w)-(?=\w)""", "", letters) or name


def _keys(name: str) -> Iterator[str]:
    """Two names share a key if they differ by a letter lost, added, changed or moved."""
    yield (plain := simplified(name))
    letters = [index for index, character in enumerate(plain) if character.isalpha()]
    if len(letters) >= _MIN_LETTERS:
        yield from (plain[:index] + plain[index + 1 :] for index in letters)
