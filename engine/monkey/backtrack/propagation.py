"""Constraint propagation, which shrinks the cells' domains before the search begins.

Two rules take turns until neither removes anything:

- Arc consistency (AC-3) for the seams. A cell between two clues may have only three candidates, and
  so can show only three labels to its other neighbours. What those cannot match is removed.
- A card that must lie in one cell is removed from all others.

A domain is an `OrientationSet`: an integer with one bit for each orientation, so `&` intersects two
domains. `cards.showing[side][label]` is the set of the orientations with that label on that side.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from knobel.engine.monkey.backtrack.card_encoding import CardEncoding, OrientationSet
from knobel.models.monkey.puzzle import Cell

Domains = dict[Cell, OrientationSet]


class Seam(NamedTuple):
    """A seam as seen from one of its two cells."""

    side: int
    neighbour: Cell
    neighbour_side: int


def propagate(
    domains: Domains, seams: Mapping[Cell, Sequence[Seam]], cards: CardEncoding
) -> Domains:
    """The reduced domains. If one becomes empty there is no solution, and all come back empty."""

    @cache  # Most cells have the same domain.
    def matching(domain: OrientationSet, side: int, neighbour_side: int) -> OrientationSet:
        """The neighbour's orientations that match at least one of the domain."""
        matches = 0
        for label, with_label in cards.showing[side].items():
            if domain & with_label:
                matches |= cards.showing[neighbour_side].get(cards.partners[label], 0)
        return matches

    domains = domains.copy()
    changed = set(domains)
    while changed:
        cell = changed.pop()
        if not domains[cell]:
            return dict.fromkeys(domains, 0)
        for side, neighbour, neighbour_side in seams[cell]:
            reduced = domains[neighbour] & matching(domains[cell], side, neighbour_side)
            if reduced != domains[neighbour]:
                domains[neighbour] = reduced
                changed.add(neighbour)
        if not changed:
            changed = _remove_used_up_cards(domains, cards)
    return domains


def decided_cells(domains: Domains, cards: CardEncoding) -> dict[Cell, int]:
    """The cells that have only one orientation left, each with its card class."""
    return {
        cell: cards.orientations[domain.bit_length() - 1].card_class
        for cell, domain in domains.items()
        if domain.bit_count() == 1
    }


def _remove_used_up_cards(domains: Domains, cards: CardEncoding) -> set[Cell]:
    """Keep the cards that the decided cells need out of the others. Returns the changed cells."""
    decided = decided_cells(domains, cards)
    used_up = 0
    for card_class, needed in Counter(decided.values()).items():
        # A class may hold several identical cards, and is used up once all of them are needed.
        # If more are needed than it has, there is no solution, which the search will find out.
        if needed >= len(cards.classes[card_class]):
            used_up |= cards.as_set(cards.class_orientations[card_class])
    changed = {cell for cell in domains if cell not in decided and domains[cell] & used_up}
    for cell in changed:
        domains[cell] &= ~used_up
    return changed
