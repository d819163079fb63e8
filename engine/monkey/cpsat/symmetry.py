"""Symmetry breaking: rule out the turned and mirrored copies of each solution.

The board's symmetries divide the cells and orientations of one card into orbits. The card may only
take one representative of each orbit. If the card has no symmetry of its own, that leaves exactly
one copy of each solution.
"""

import math
from collections import Counter

from knobel.engine.monkey.cpsat.counting_model import CountingModel
from knobel.engine.monkey.cpsat.search_order import branch_on, cell_sort_keys
from knobel.models.monkey.puzzle import Card, Cell, Edges


def break_symmetry(built: CountingModel) -> Card | None:
    """Restrict one card to the orbit representatives. Returns that card, if any card suits."""
    puzzle = built.puzzle
    card = _choose_card(built)
    if card is None:
        return None
    representatives: set[tuple[Cell, Edges]] = set()
    # Cells near the top left corner come first, so that the representatives lie together.
    for cell in sorted(built.free_cells, key=lambda cell: (max(cell), cell)):
        for edges in built.orientations[card]:
            orbit = {(one.cells[cell], one.edges(cell, edges)) for one in puzzle.symmetries}
            if orbit & representatives:
                built.model.add_bool_or([~built.shows[cell][edges]])
            else:
                representatives.add((cell, edges))
    return card


def branch_on_card(built: CountingModel, card: Card) -> None:
    """Decide first where and how this card lies. Symmetry breaking prunes only after that."""
    keys = cell_sort_keys(built.puzzle)
    cells = sorted(built.free_cells, key=lambda cell: keys[cell])
    orientations = built.orientations[card]
    branch_on(built.model, (built.shows[cell][edges] for cell in cells for edges in orientations))


def is_asymmetric(built: CountingModel, card: Card) -> bool:
    """Whether the card shows different edges in each of its placements."""
    return len(built.orientations[card]) == len(built.puzzle.placements(card))


def _choose_card(built: CountingModel) -> Card | None:
    """A card that is alone in its class and has many orientations.

    The search starts with it, so among those it is the one that the fewest other edges fit.
    """
    puzzle = built.puzzle
    if len(puzzle.symmetries) == 1:
        return None
    label_counts = Counter(label for card in puzzle.cards for label in card.edges)
    if puzzle.border:
        del label_counts[puzzle.border]

    def rank(card: Card) -> tuple[int, int]:
        possible_neighbours = math.prod(label_counts[label.partner] + 1 for label in card.edges)
        return -len(built.orientations[card]), possible_neighbours

    unique_cards = [card for card, members in built.classes.items() if len(members) == 1]
    return min(unique_cards, key=rank, default=None)
