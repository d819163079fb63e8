"""A step tree as arrays, for the estimator's compiled loop.

The kernel's hash tables are faster to search, but take far longer to build. Here a set of
orientations is a row of 64-bit words, and a step's candidates are an intersection of such sets.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from knobel.engine.jit import Array, inlined
from knobel.engine.monkey.backtrack.card_encoding import CardEncoding, OrientationSet
from knobel.engine.monkey.backtrack.compiled.program import first_children, next_siblings
from knobel.engine.monkey.backtrack.step_tree import StepTree


class CardArrays(NamedTuple):
    edges: Array  # [orientation, side]
    card_class: Array  # [orientation]
    class_size: Array  # [card class]
    matching: Array  # [side, the neighbour's label, word]


class StepArrays(NamedTuple):
    first_child: Array  # [step]
    next_sibling: Array  # [step]
    domain: Array  # [step, word]
    neighbour_count: Array  # [step]
    neighbours: Array  # [step, neighbour]: the three numbers of an `EarlierNeighbour`


def card_arrays(cards: CardEncoding) -> CardArrays:
    matching = [
        _as_words([showing.get(partner, 0) for partner in cards.partners], cards)
        for showing in cards.showing
    ]
    return CardArrays(
        edges=np.array([orientation.edges for orientation in cards.orientations]),
        card_class=np.array([orientation.card_class for orientation in cards.orientations]),
        class_size=np.array([len(members) for members in cards.classes]),
        matching=np.array(matching),
    )


def step_arrays(tree: StepTree) -> StepArrays:
    sides = tree.problem.puzzle.board.edges
    neighbours: list[int] = []
    for step in tree.steps:
        for neighbour in step.earlier_neighbours:
            neighbours += neighbour
        neighbours += [0, 0, 0] * (sides - len(step.earlier_neighbours))
    return StepArrays(
        first_child=first_children(tree),
        next_sibling=next_siblings(tree),
        domain=_as_words([step.domain for step in tree.steps], tree.cards),
        neighbour_count=np.array([len(step.earlier_neighbours) for step in tree.steps]),
        neighbours=np.array(neighbours).reshape(-1, sides, 3),
    )


def _as_words(sets: Sequence[OrientationSet], cards: CardEncoding) -> Array:
    words = (len(cards.orientations) + 63) // 64
    content = b"".join([members.to_bytes(8 * words, "little") for members in sets])
    return np.frombuffer(content, "<u8").reshape(len(sets), words).astype(np.uint64)


@inlined
def find_matching(
    cards: CardArrays, steps: StepArrays, step: int, placed: Array, found: Array
) -> None:
    """Write into `found` the step's orientations that match those `placed` at earlier depths."""
    domain = steps.domain[step]
    for word in range(len(found)):
        found[word] = domain[word]
    for number in range(steps.neighbour_count[step]):
        neighbour = steps.neighbours[step, number]
        side, depth, neighbour_side = neighbour[0], neighbour[1], neighbour[2]
        matching = cards.matching[side, cards.edges[placed[depth], neighbour_side]]
        for word in range(len(found)):
            found[word] &= matching[word]
