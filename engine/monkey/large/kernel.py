"""The compiled loops that score the children of many partial layouts, and lay the chosen ones.

A *state* is a partial layout. It has a bit for each card that may be laid next (of identical
cards, only the first unused one), and a row of small numbers:

- for each label, its *supply*: the edges that show it on the cards not yet laid;
- beside that, how many of those are *spare*: wanted neither by the rim nor by a card on the board;
- a slot for each seam that is open, with the label that it wants;
- last, the mismatches so far.

A label's number is the column of its supply. Spare counts can be negative, and are stored with
`Cards.zero` added: every index is unsigned, so numba need not test any for wrapping round.
An *option* is a card that lies in one of its *ways*: `card * ways + way`.
"""

from typing import NamedTuple

import numpy as np
from numpy import uint16 as u16
from numpy import uint64 as u64

from knobel.engine.jit import Array, compiled, inlined, trailing_zeros

SUPPLY, SPARE, IMBALANCE = range(3)  # The rows of `Step.worth`, which `prospects` explains.
_NOISE = 0.05 / 2**32  # Up to 0.05 is added to each score, to break ties.


class Cards(NamedTuple):
    edges: Array  # [option, side]
    showing: Array  # [side, label, way * words + word]: a bit for each card that shows the label so
    next_twin: Array  # [card]; the last of a pile has itself
    mates: Array  # [label]
    ways: int
    zero: int


class Step(NamedTuple):
    """How the card for one cell is laid."""

    allowed: Array  # [n]: the cards that suit the rim, their word, and their place in `showing`
    first_options: Array  # [n]: the option of the lowest of those bits
    closing: Array  # [n]: side and slot
    opening: Array  # [n]: side and slot
    loose: Array  # [n]: an outer side that may show anything
    worth: Array  # [SUPPLY etc., count]
    mismatch_cost: float


class States(NamedTuple):
    unused: Array  # [state, word]
    rows: Array  # [state, column]


class Children(NamedTuple):
    parents: Array
    options: Array
    scores: Array


@compiled
def score_children(
    cards: Cards,
    step: Step,
    states: States,
    parents: tuple[int, int],
    children: Children,
    most_mismatches: int,
    floor: float,
    best_gain: float,
    seed: int,
) -> tuple[int, int, float]:
    """List the children that score above `floor`, from one parent on in strides, until it is full.

    Returns the next parent, the number listed, and the `best_gain` of any child over its parent.
    That tells which parents are too poor to afford a mismatch, or any child at all.
    """
    parent, stride = parents
    room, seams = u64(len(children.scores) - len(cards.edges)), len(step.closing)
    count, random = u64(0), u64(seed)
    while parent < len(states.rows) and count <= room:
        row, unused = states.rows[u64(parent)], states.unused[u64(parent)]
        base = _prospect(cards, step, row)
        affordable = min(most_mismatches - row[-1], seams)
        if best_gain > -np.inf:
            while affordable >= 0 and base + best_gain - affordable * step.mismatch_cost < floor:
                affordable -= 1
        # Two seams, or one twice, narrow the cards down. The others are checked card by card.
        first = second = cards.showing[0, 0]
        if seams:
            first = cards.showing[step.closing[0, 0], row[step.closing[0, 1]]]
            second = cards.showing[step.closing[-1, 0], row[step.closing[-1, 1]]]
        for n in range(len(step.allowed) if affordable >= 0 else 0):
            fitting, place = step.allowed[n, 0] & unused[step.allowed[n, 1]], step.allowed[n, 2]
            if affordable < min(seams, 2):
                one, other = first[place], second[place]
                fitting &= one | other if affordable else one & other
            while fitting:
                option = step.first_options[n] + trailing_zeros(fitting) * u64(cards.ways)
                fitting &= fitting - u64(1)
                gain, mismatches = _gain(cards, step, row, cards.edges[option])
                random = random * u64(6364136223846793005) + u64(1442695040888963407)
                gain += np.int64(random >> u64(32)) * _NOISE
                best_gain = max(best_gain, gain)
                score = base + gain - mismatches * step.mismatch_cost
                children.parents[count], children.options[count] = parent, option
                children.scores[count] = score
                count += u64((score > floor) & (mismatches <= affordable))
        parent += stride
    return parent, int(np.int64(count)), best_gain


@compiled
def lay(cards: Cards, step: Step, old: States, chosen: Children, new: States) -> None:
    for child in range(len(chosen.parents)):
        parent, option = chosen.parents[child], chosen.options[child]
        row, unused, edges = new.rows[child], new.unused[child], cards.edges[option]
        for column in range(len(row)):
            row[column] = old.rows[parent, column]
        for word in range(len(unused)):
            unused[word] = old.unused[parent, word]

        card = u64(option // u16(cards.ways))
        twin = cards.next_twin[card]
        unused[twin >> u64(6)] |= u64(1) << (twin & u64(63))
        unused[card >> u64(6)] ^= u64(1) << (card & u64(63))
        for side in range(len(edges)):
            row[edges[side]] -= 1
        for n in range(len(step.closing)):
            wanted, shown = row[step.closing[n, 1]], edges[step.closing[n, 0]]
            row[wanted + 1] += 1
            row[shown + 1] -= 1
            row[-1] += wanted != shown
        for n in range(len(step.opening)):
            shown = edges[step.opening[n, 0]]
            row[step.opening[n, 1]] = cards.mates[shown]
            row[shown + 1] -= 1
            row[cards.mates[shown] + 1] -= 1
        for n in range(len(step.loose)):
            row[edges[step.loose[n]] + 1] -= 1


@inlined
def _prospect(cards: Cards, step: Step, row: Array) -> float:
    worth, total = step.worth, np.float32(-step.mismatch_cost * row[-1])
    for number in range(len(cards.mates) // 2):
        label = u16(2 * number)
        mate, spare = cards.mates[label], row[label + 1]
        total += worth[SUPPLY, row[label]] + worth[SPARE, spare]
        if mate > label:
            total += worth[IMBALANCE, u16(cards.zero + spare - row[mate + 1])]
    return float(total)


@inlined
def _gain(cards: Cards, step: Step, row: Array, edges: Array) -> tuple[float, int]:
    """What a card adds to the prospect, each edge taken on its own; and its mismatches."""
    gain, mismatches = 0.0, 0
    for side in range(len(edges)):
        gain += _change(step, SUPPLY, row[edges[side]], -1)
    for n in range(len(step.closing)):
        wanted, shown = row[step.closing[n, 1]], edges[step.closing[n, 0]]
        if wanted != shown:
            mismatches += 1
            gain += _sparing(cards, step, row, wanted, 1, 0)
            gain += _sparing(cards, step, row, shown, -1, 0)
    for n in range(len(step.opening)):
        gain += _sparing(cards, step, row, edges[step.opening[n, 0]], -1, -1)
    for n in range(len(step.loose)):
        gain += _sparing(cards, step, row, edges[step.loose[n]], -1, 0)
    return gain, mismatches


@inlined
def _sparing(cards: Cards, step: Step, row: Array, label: int, more: int, more_mates: int) -> float:
    """The worth of having so many more spare edges of a label, and of its mate."""
    mate = cards.mates[label]
    spare, mates = row[label + 1], row[mate + 1]
    if mate == label:
        return _change(step, SPARE, spare, more + more_mates)
    return (
        _change(step, SPARE, spare, more)
        + _change(step, SPARE, mates, more_mates)
        + _change(step, IMBALANCE, cards.zero + spare - mates, more - more_mates)
    )


@inlined
def _change(step: Step, table: int, count: int, more: int) -> float:
    change: float = step.worth[table, u16(count + more)] - step.worth[table, u16(count)]
    return change
