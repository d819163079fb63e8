"""Counting arguments that cut a search short on a board with a border.

Without a border, spare labels can face outwards, and these would hardly ever apply.
"""

from typing import NamedTuple

import numpy as np

from knobel.engine.jit import Array
from knobel.engine.monkey.backtrack.step_tree import Tree


class Budget(NamedTuple):
    limit: int
    cost: Array  # [step, option], never more than a card has edges


def budgets(tree: Tree, edges: Array) -> list[Budget]:
    """`edges` has the labels of each option."""
    tray, deck, border = tree.tray, tree.deck, tree.tray.border
    if border is None or tray.spare.get(border, 0) <= 0:
        return []
    spare, mate, shows_border = tray.spare[border], deck.mates[border], edges == border

    # The border edges that the rim leaves over are enough for only so many seams.
    opens = [[side in step.opens for side in range(edges.shape[1])] for step in tree.steps]
    seams = Budget(
        spare // 2 if mate == border else spare,
        np.array(opens, np.int64) @ (shows_border | (edges == mate)).T,
    )

    # Each cell on the rim needs a card with a border edge, so only so many can lie inside.
    bordered = sum(
        len(pile)
        for pile, looks in zip(deck.piles, deck.looks_of, strict=True)
        if border in deck.looks[looks[0]].edges
    )
    on_rim = sum(border in demands for demands in tray.demands.values())
    is_inside = [border not in step.demands for step in tree.steps]
    inside = Budget(max(bordered - on_rim, 0), np.outer(is_inside, shows_border.any(axis=1)))
    return [seams, inside]
