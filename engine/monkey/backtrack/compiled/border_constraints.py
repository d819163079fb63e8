"""Redundant counting constraints for a board whose border label may also lie inside.

The outer sides need most of the border edges, so only a few can be used elsewhere. Without a
border, spare labels can face outwards, and such constraints would hardly ever prune.
"""

from typing import NamedTuple

import numpy as np

from knobel.engine.jit import Array
from knobel.engine.monkey.backtrack.step_tree import StepTree


class CapacityConstraint(NamedTuple):
    """The usage of all placed cards together must not exceed the capacity."""

    capacity: int
    usage: Array  # [step, placement]. Never more than a card has edges.


def border_constraints(tree: StepTree, edges: Array) -> list[CapacityConstraint]:
    """`edges` holds the labels of each placement, as [placement, side]."""
    border = tree.problem.border
    if border is None or tree.problem.surplus.get(border, 0) <= 0:
        return []
    return [_limit_border_seams(tree, edges, border), _limit_inner_cards(tree, edges, border)]


def _limit_border_seams(tree: StepTree, edges: Array, border: int) -> CapacityConstraint:
    """The border edges that the outer sides leave over are enough for only so many seams."""
    partner = tree.cards.partners[border]
    surplus = tree.problem.surplus[border]
    seams = surplus // 2 if partner == border else surplus
    sides = range(edges.shape[1])
    opens_seam = np.array([[side in step.later_sides for side in sides] for step in tree.steps])
    needs_border_edge = (edges == border) | (edges == partner)
    return CapacityConstraint(seams, opens_seam.astype(np.int64) @ needs_border_edge.T)


def _limit_inner_cards(tree: StepTree, edges: Array, border: int) -> CapacityConstraint:
    """Each outer cell needs a card with a border edge, so only so many of those can lie inside."""
    cards = tree.cards
    border_cards = sum(
        len(members)
        for members, orientations in zip(cards.classes, cards.class_orientations, strict=True)
        if border in cards.orientations[orientations[0]].edges
    )
    outer_cells = sum(border in labels for labels in tree.problem.required_labels.values())
    is_inner_step = [border not in step.required_labels for step in tree.steps]
    is_border_card = (edges == border).any(axis=1)
    spare_cards = max(border_cards - outer_cells, 0)
    return CapacityConstraint(spare_cards, np.outer(is_inner_step, is_border_card))
