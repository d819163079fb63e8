"""Sparing CP-SAT the turned and mirrored copies of each layout."""

import math
from collections import Counter

from knobel.engine.monkey.cpsat.model import PuzzleModel
from knobel.models.monkey.puzzle import Card, Cell, Edges


def confine_one_card(variables: PuzzleModel) -> Card | None:
    """Of the ways to lay one card that a symmetry takes into each other, allow only the first.

    Returns that card. If `is_asymmetric`, exactly one copy of each layout is left.
    """
    puzzle = variables.puzzle
    card = _choose(variables)
    if card is None:
        return None
    looks = list(variables.looks[card])
    allowed: set[tuple[Cell, Edges]] = set()
    # Cells near the top left corner come first, so that the allowed ones lie together.
    for cell in sorted(variables.free_cells, key=lambda cell: (max(cell), cell)):
        for look in looks:
            images = {(one.cells[cell], one.edges(cell, look)) for one in puzzle.symmetries}
            if images & allowed:
                variables.model.add_bool_or([~variables.lies[cell][look]])
            else:
                allowed.add((cell, look))
    return card


def is_asymmetric(variables: PuzzleModel, card: Card) -> bool:
    """Whether the card looks different in each of its placements."""
    return len(variables.looks[card]) == len(variables.puzzle.placements(card))


def _choose(variables: PuzzleModel) -> Card | None:
    """A card without a twin, and with many looks. The search starts with it, so few should fit."""
    puzzle = variables.puzzle
    if len(puzzle.symmetries) == 1:
        return None
    supply = Counter(label for card in puzzle.cards for label in card.edges)
    if puzzle.border:
        del supply[puzzle.border]

    def rank(card: Card) -> tuple[int, int]:
        fitting = math.prod(supply[label.partner] + 1 for label in card.edges)
        return -len(variables.looks[card]), fitting

    single = [card for card, pile in variables.piles.items() if len(pile) == 1]
    return min(single, key=rank, default=None)
