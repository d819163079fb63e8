"""The compiled loops that score the children of many partial layouts, and create the chosen ones.

Data layout
-----------
A placement is numbered `card * placements_per_card + orientation`.

A state is a partial layout. Its `available` bitset has the cards that may be placed next: of each
card class, only the first unused card. Its `row` of 16-bit numbers has these columns:

- Two for each label. Labels have even numbers. `row[label]` is the label's supply, the number of
  its edges on unused cards. `row[label + 1]` is how many of those are spare, which means that
  neither an outer side nor an open seam requires them.
- A slot for each open seam, which holds the label that the seam requires. A seam is open while only
  one of its cells holds a card. Slots are reused.
- Last, the number of mismatches so far.

Spare counts can be negative, so they are stored with `CardArrays.offset` added. That keeps every
index unsigned, and numba need not check any for wraparound.
"""

from typing import NamedTuple

import numpy as np
from numpy import uint16 as u16
from numpy import uint64 as u64

from knobel.engine.jit import Array, compiled, inlined, trailing_zeros

SUPPLY, SPARE, IMBALANCE = range(3)  # The terms of the score. See `heuristic.py`.

_SIDE, _SLOT = range(2)  # The columns of `Step.closing` and `Step.opening`.
_CARDS, _WORD, _INDEX = range(3)  # The columns of `Step.allowed`.

# A linear congruential generator adds up to 0.05 to each score, to break ties.
_LCG_MULTIPLIER = 6364136223846793005
_LCG_INCREMENT = 1442695040888963407
_NOISE = 0.05 / 2**32


class CardArrays(NamedTuple):
    edges: Array  # [placement, side]: a label
    showing: Array  # [side, label, orientation * words + word]: the bitset of cards that show it
    next_in_class: Array  # [card]: the next identical card, or the card itself if it is the last
    partners: Array  # [label]
    placements_per_card: int
    offset: int


class Step(NamedTuple):
    """How one cell is filled.

    Each row of `allowed` stands for one orientation of up to 64 cards that may lie in the cell. It
    has their bitset, its word's index in `available`, and its last index in `showing`.
    """

    allowed: Array
    first_placements: Array  # [row of allowed]: the placement that bit 0 stands for
    closing: Array  # The side and slot of each open seam that this cell closes
    opening: Array  # The side and slot of each seam that this cell opens
    free_sides: Array  # The cell's outer sides that may show any label
    score_table: Array  # [term of the score, count]
    mismatch_cost: float


class States(NamedTuple):
    available: Array  # [state, word]
    rows: Array  # [state, column]


class Children(NamedTuple):
    """States that are not yet created: each is a parent state with one more placement."""

    parents: Array
    placements: Array
    scores: Array


@compiled
def score_children(
    cards: CardArrays,
    step: Step,
    states: States,
    parent_and_stride: tuple[int, int],
    children: Children,
    max_mismatches: int,
    min_score: float,
    best_gain: float,
    seed: int,
) -> tuple[int, int, float]:
    """Write the children that score above `min_score` into `children`, until that is full.

    Returns the next parent to expand, the number of children written, and the updated `best_gain`.
    That is the most that any child has gained over its parent. It tells which parents score too low
    to afford a mismatch, or any child at all.
    """
    parent, stride = parent_and_stride
    capacity = u64(len(children.scores) - len(cards.edges))  # Leaves room for one more parent.
    seams = len(step.closing)
    written = u64(0)
    random = u64(seed)
    while parent < len(states.rows) and written <= capacity:
        row = states.rows[u64(parent)]
        available = states.available[u64(parent)]
        parent_score = _score(cards, step, row)
        # The most mismatches that the next card may add.
        affordable = min(max_mismatches - row[-1], seams)
        if best_gain > -np.inf:
            best_score = parent_score + best_gain
            while affordable >= 0 and best_score - affordable * step.mismatch_cost < min_score:
                affordable -= 1

        # The first and last seam filter the cards by bitsets. `_gain` checks any other seams.
        fit_first = fit_last = cards.showing[0, 0]
        if seams:
            fit_first = cards.showing[step.closing[0, _SIDE], row[step.closing[0, _SLOT]]]
            fit_last = cards.showing[step.closing[-1, _SIDE], row[step.closing[-1, _SLOT]]]

        for n in range(len(step.allowed) if affordable >= 0 else 0):
            candidates = step.allowed[n, _CARDS] & available[step.allowed[n, _WORD]]
            index = step.allowed[n, _INDEX]
            if affordable < min(seams, 2):  # Both seams must fit, or one if a mismatch is allowed.
                first, last = fit_first[index], fit_last[index]
                candidates &= (first | last) if affordable else (first & last)
            while candidates:
                bit = trailing_zeros(candidates)
                candidates &= candidates - u64(1)
                placement = step.first_placements[n] + bit * u64(cards.placements_per_card)
                gain, mismatches = _gain(cards, step, row, cards.edges[placement])
                random = random * u64(_LCG_MULTIPLIER) + u64(_LCG_INCREMENT)
                gain += np.int64(random >> u64(32)) * _NOISE
                best_gain = max(best_gain, gain)
                score = parent_score + gain - mismatches * step.mismatch_cost
                # To avoid a branch, always write the child. If it is poor, the next overwrites it.
                children.parents[written] = parent
                children.placements[written] = placement
                children.scores[written] = score
                written += u64((score > min_score) & (mismatches <= affordable))
        parent += stride
    return parent, int(np.int64(written)), best_gain


@compiled
def create_children(
    cards: CardArrays, step: Step, old: States, children: Children, new: States
) -> None:
    """Fill `new` with a copy of each child's parent, and place the child's card there."""
    for child in range(len(children.parents)):
        parent = children.parents[child]
        placement = children.placements[child]
        row = new.rows[child]
        available = new.available[child]
        edges = cards.edges[placement]
        for column in range(len(row)):
            row[column] = old.rows[parent, column]
        for word in range(len(available)):
            available[word] = old.available[parent, word]

        # The next card of the class becomes available, and then this card ceases to be.
        card = u64(placement // u16(cards.placements_per_card))
        next_card = cards.next_in_class[card]
        available[next_card >> u64(6)] |= u64(1) << (next_card & u64(63))
        available[card >> u64(6)] ^= u64(1) << (card & u64(63))

        # Each edge leaves the supply. At a closing seam, the required label becomes spare again
        # and the shown one is used, which cancels out if they match. An opening seam uses the
        # shown label, and requires its partner.
        for side in range(len(edges)):
            row[edges[side]] -= 1
        for n in range(len(step.closing)):
            required = row[step.closing[n, _SLOT]]
            shown = edges[step.closing[n, _SIDE]]
            row[required + 1] += 1
            row[shown + 1] -= 1
            row[-1] += required != shown
        for n in range(len(step.opening)):
            shown = edges[step.opening[n, _SIDE]]
            row[step.opening[n, _SLOT]] = cards.partners[shown]
            row[shown + 1] -= 1
            row[cards.partners[shown] + 1] -= 1
        for n in range(len(step.free_sides)):
            row[edges[step.free_sides[n]] + 1] -= 1


@inlined
def _score(cards: CardArrays, step: Step, row: Array) -> float:
    table = step.score_table
    total = np.float32(-step.mismatch_cost * row[-1])
    for number in range(len(cards.partners) // 2):
        label = u16(2 * number)
        partner = cards.partners[label]
        spare = row[label + 1]
        total += table[SUPPLY, row[label]] + table[SPARE, spare]
        if partner > label:
            total += table[IMBALANCE, u16(cards.offset + spare - row[partner + 1])]
    return float(total)


@inlined
def _gain(cards: CardArrays, step: Step, row: Array, edges: Array) -> tuple[float, int]:
    """About what placing a card adds to the score, and how many mismatches it makes.

    Each edge is scored as if the card had no others.
    """
    gain = 0.0
    mismatches = 0
    for side in range(len(edges)):
        gain += _term_change(step, SUPPLY, row[edges[side]], -1)
    for n in range(len(step.closing)):
        required = row[step.closing[n, _SLOT]]
        shown = edges[step.closing[n, _SIDE]]
        if required != shown:
            mismatches += 1
            gain += _spare_gain(cards, step, row, required, 1, 0)
            gain += _spare_gain(cards, step, row, shown, -1, 0)
    for n in range(len(step.opening)):
        gain += _spare_gain(cards, step, row, edges[step.opening[n, _SIDE]], -1, -1)
    for n in range(len(step.free_sides)):
        gain += _spare_gain(cards, step, row, edges[step.free_sides[n]], -1, 0)
    return gain, mismatches


@inlined
def _spare_gain(
    cards: CardArrays, step: Step, row: Array, label: int, change: int, partner_change: int
) -> float:
    """What the score gains when the spare counts of a label and its partner change by so much."""
    partner = cards.partners[label]
    spare = row[label + 1]
    partner_spare = row[partner + 1]
    if partner == label:
        return _term_change(step, SPARE, spare, change + partner_change)
    imbalance = cards.offset + spare - partner_spare
    return (
        _term_change(step, SPARE, spare, change)
        + _term_change(step, SPARE, partner_spare, partner_change)
        + _term_change(step, IMBALANCE, imbalance, change - partner_change)
    )


@inlined
def _term_change(step: Step, term: int, count: int, change: int) -> float:
    table = step.score_table
    difference: float = table[term, u16(count + change)] - table[term, u16(count)]
    return difference
