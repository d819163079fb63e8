"""Finding one solution by local search, for puzzles that have very many.

It starts from a random full layout and swaps two cards at a time, the first of them from a cell
with a mismatch (min-conflicts). The Metropolis rule accepts some swaps that add mismatches.

It proves nothing when it fails, and it is no use where solutions are rare.
"""

import math
from typing import NamedTuple

import numpy as np

from knobel.engine.deadline import Deadline
from knobel.engine.jit import Array, compiled, inlined
from knobel.engine.monkey.backtrack.early_solutions import Solution
from knobel.engine.monkey.backtrack.problem import SearchProblem

_SWAPS_PER_CALL = 50_000
# The chance of accepting one more mismatch falls from call to call, and then starts again.
_UPHILL_CHANCES = (0.03, 0.02, 0.01, 0.01, 0.005, 0.005, 0.002, 0.002)
_NONE = -1
_WRONG_OUTER_SIDE = 2  # Counts as so many mismatches, which keeps border cards on the border.


class Rules(NamedTuple):
    """Cells are numbered as in `problem.cells`."""

    edges: Array  # [orientation, side]
    partner: Array  # [label]
    class_start: Array  # [orientation]: the first orientation of its card class
    class_end: Array  # [orientation]
    required: Array  # [cell, side]: a label, or _NONE
    neighbour: Array  # [cell, side]: a cell, or _NONE beside a fixed card or the outside
    neighbour_side: Array  # [cell, side]


def search_by_swaps(
    problem: SearchProblem, swaps_per_cell: int, deadline: Deadline
) -> Solution | None:
    """The orientation in each cell, or None if so many swaps find no solution."""
    rules, cards = _rules(problem), problem.cards
    first_orientations = [orientations[0] for orientations in cards.class_orientations]
    one_for_each_card = np.repeat(first_orientations, [len(members) for members in cards.classes])
    layout = np.random.default_rng(0).permutation(one_for_each_card)
    scratch = np.empty_like(layout)
    # A call with no swaps makes numba compile the function while the clock is paused.
    deadline.load(lambda: _swap_cards(rules, layout, scratch, 0, 0.0, 0))
    for call in range(math.ceil(swaps_per_cell * len(layout) / _SWAPS_PER_CALL)):
        deadline.check()
        uphill_chance = _UPHILL_CHANCES[call % len(_UPHILL_CHANCES)]
        if _swap_cards(rules, layout, scratch, _SWAPS_PER_CALL, uphill_chance, call):
            return dict(zip(problem.cells, layout.tolist(), strict=True))
    return None


def _rules(problem: SearchProblem) -> Rules:
    cards = problem.cards
    numbers = {cell: number for number, cell in enumerate(problem.cells)}
    shape = len(numbers), problem.puzzle.board.edges
    required, neighbour, neighbour_side = (np.full(shape, _NONE) for _ in range(3))
    for cell, number in numbers.items():
        required[number] = [_NONE if one is None else one for one in problem.required_labels[cell]]
        for seam in problem.seams[cell]:
            neighbour[number, seam.side] = numbers[seam.neighbour]
            neighbour_side[number, seam.side] = seam.neighbour_side
    classes = [cards.class_orientations[one.card_class] for one in cards.orientations]
    return Rules(
        edges=np.array([orientation.edges for orientation in cards.orientations]),
        partner=np.array(cards.partners),
        class_start=np.array([orientations.start for orientations in classes]),
        class_end=np.array([orientations.stop for orientations in classes]),
        required=required,
        neighbour=neighbour,
        neighbour_side=neighbour_side,
    )


@inlined
def _mismatches(rules: Rules, layout: Array, cell: int, orientation: int, ignored: int) -> int:
    """Those that the orientation would have in the cell, except with the neighbour `ignored`."""
    mismatches = 0
    for side in range(rules.edges.shape[1]):
        label = rules.edges[orientation, side]
        neighbour = rules.neighbour[cell, side]
        if neighbour == _NONE:
            required = rules.required[cell, side]
            mismatches += _WRONG_OUTER_SIDE * (required not in (_NONE, label))
        elif neighbour != ignored:
            facing = rules.edges[layout[neighbour], rules.neighbour_side[cell, side]]
            mismatches += facing != rules.partner[label]
    return mismatches


@inlined
def _lay_in_best_turn(rules: Rules, layout: Array, cell: int, card: int, ignored: int) -> int:
    """Lay the card that has the orientation `card`, and return its mismatches."""
    start, end = rules.class_start[card], rules.class_end[card]
    fewest = 1000
    orientation = start + int(np.random.random() * (end - start))  # This breaks ties at random.
    for _ in range(end - start):
        orientation = orientation + 1 if orientation + 1 < end else start
        mismatches = _mismatches(rules, layout, cell, orientation, ignored)
        if mismatches < fewest:
            fewest = mismatches
            layout[cell] = orientation
    return fewest


@compiled
def _swap_cards(
    rules: Rules, layout: Array, conflicts: Array, swaps: int, uphill_chance: float, seed: int
) -> bool:
    """Try so many swaps, and return whether `layout` is a solution. `conflicts` is scratch."""
    np.random.seed(seed)
    cells = len(layout)
    conflict_count = 0
    for swap in range(swaps):
        if swap % cells == 0:  # Listing the cells with a mismatch is slow, so the list may be old.
            conflict_count = 0
            for cell in range(cells):
                conflicts[conflict_count] = cell
                conflict_count += _mismatches(rules, layout, cell, layout[cell], _NONE) > 0
            if not conflict_count:
                return True
        first = conflicts[int(np.random.random() * conflict_count)]
        second = int(np.random.random() * cells)
        first_card, second_card = layout[first], layout[second]
        if first == second:  # Only turn the card.
            _lay_in_best_turn(rules, layout, first, first_card, _NONE)
            continue
        # If the two cells are neighbours, their seam counts for the second alone.
        before = _mismatches(rules, layout, first, first_card, second)
        before += _mismatches(rules, layout, second, second_card, _NONE)
        after = _lay_in_best_turn(rules, layout, first, second_card, second)
        after += _lay_in_best_turn(rules, layout, second, first_card, _NONE)
        if after > before and np.random.random() > uphill_chance ** (after - before):
            layout[first], layout[second] = first_card, second_card
    return False
