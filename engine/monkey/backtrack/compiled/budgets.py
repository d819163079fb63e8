"""Counting arguments that cut a search short on a board with a border.

Without a border, spare labels can face outwards, and these would hardly ever apply.
"""

from typing import NamedTuple

import numpy as np

from knobel.engine.jit import Array
from knobel.engine.monkey.backtrack.strategy import border_is_spent
from knobel.engine.monkey.backtrack.tree import Tree


class Budget(NamedTuple):
    limit: int
    cost: Array  # [step, option], never more than 4


def budgets(tree: Tree, edges: Array) -> list[Budget]:
    """`edges` has the labels of each option."""
    deck = tree.deck
    if deck.border is None or tree.strategy.plainly or border_is_spent(deck):
        return []
    rows, cols = tree.puzzle.rows, tree.puzzle.cols
    spare = deck.supply[deck.border] - 2 * (rows + cols)
    opens = np.array([[side in step.opens for side in range(4)] for step in tree.steps], np.int64)
    outer = np.array([step.outer for step in tree.steps])
    shows_border = edges == deck.border
    mate = deck.mates[deck.border]

    # The border edges that the frame leaves over are enough for only so many seams.
    seams = Budget(
        spare // 2 if mate == deck.border else spare,
        opens @ (shows_border | (edges == mate)).T,
    )
    # The frame needs a card with a border edge in each cell, so only so many can lie inside.
    bordered = sum(tree.puzzle.border in card.edges for card in tree.puzzle.cards)
    frame_cells = rows * cols - max(rows - 2, 0) * max(cols - 2, 0)
    inside = Budget(
        max(bordered - frame_cells, 0), np.outer(~outer.any(axis=1), shows_border.any(axis=1))
    )
    return [seams, inside]
