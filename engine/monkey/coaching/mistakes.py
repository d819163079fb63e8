"""Find typing mistakes in an unsolvable puzzle, by trying each correction with the backtracker.

The mistakes are one wrong edge, or the sides of all cards written in another order.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import permutations
from typing import NamedTuple

from knobel.engine.deadline import Deadline
from knobel.engine.monkey.backtrack.solver import PYTHON_NODE_LIMIT
from knobel.engine.monkey.coaching.counting_argument import counting_argument
from knobel.engine.monkey.coaching.hints import completion
from knobel.models.monkey.board import SHAPES
from knobel.models.monkey.label_statistics import label_counts, labels_without_partner
from knobel.models.monkey.layout import Layout
from knobel.models.monkey.puzzle import SIDES, AnySide, Card, Clue, Edges, Label, Placement, Puzzle
from knobel.models.monkey.side_names import format_order, parse_order

# Orders in which people list a card's sides. N, E, S and W are top, right, bottom and left.
_USUAL_ORDERS = ("NSWE", "NSEW", "NWES", "NEWS", "WENS", "WNES")


class Repair(NamedTuple):
    """A change to one edge that makes the puzzle solvable.

    `side` is as the card is written; a triangle's is named as if it pointed up.
    """

    card: Card
    side: AnySide
    label: Label


def any_solution(
    puzzle: Puzzle, deadline: Deadline, python_node_limit: float = PYTHON_NODE_LIMIT
) -> Layout | None:
    """A solution, or None if there is none."""
    deadline.check()
    if counting_argument(puzzle):
        return None
    return completion(puzzle, deadline, python_node_limit=python_node_limit)


def solvable_orders(puzzle: Puzzle, deadline: Deadline, order: str) -> Iterator[str]:
    """The orders of the sides that make the puzzle solvable. It was read in `order`.

    If two orders differ only by turning or mirroring the solutions, just one of them is tried.
    """
    read_as = parse_order(order)
    if puzzle.board.edges != len(read_as):
        return
    tried = {_canonical_permutation(puzzle, SIDES)}
    for sides in [SIDES, *map(parse_order, _USUAL_ORDERS), *permutations(SIDES)]:
        # For each side, the index of the edge that belongs there if the file's order is `sides`.
        sources = [read_as[sides.index(side)] for side in SIDES]
        canonical = _canonical_permutation(puzzle, sources)
        if canonical in tried:
            continue
        tried.add(canonical)
        cards = [Card(card.id, tuple(card.edges[s] for s in sources)) for card in puzzle.cards]
        if any_solution(_with_cards(puzzle, cards), deadline):
            yield format_order(sides)


def _canonical_permutation(puzzle: Puzzle, sources: Iterable[int]) -> Edges:
    """Equal for two permutations of every card's edges if they give equivalent puzzles."""
    # Each edge of this card is labelled with its index, so the card shows the permutation.
    probe = Card("", tuple(Label(str(source), "") for source in sources))
    if puzzle.clues:
        return probe.edges
    board = puzzle.board
    motions = board.rotations[:1] if puzzle.frame else board.rotations + board.mirrors
    return min(
        motion.edges(board.cells[0], placement.edges)
        for motion in motions
        for placement in puzzle.placements(probe)
    )


def candidate_repairs(puzzle: Puzzle) -> tuple[list[Repair], list[Repair]]:
    """The changes of one edge that could help, likeliest first: misspellings, and all others."""
    counts = label_counts(puzzle)
    likely_spellings = labels_without_partner(puzzle)  # For each label that nothing fits.
    useful_labels = dict.fromkeys(
        [*(label.partner for label in counts), *puzzle.outer_labels.values()]
    )
    swaps = [(old, new) for old in counts for new in useful_labels if new != old]

    def likelihood(swap: tuple[Label, Label]) -> tuple[int, ...]:
        old, new = swap
        # Card sets tend to have about as many of each label as of its partner.
        balance_gain = counts[old] - counts[old.partner] + counts[new.partner] - counts[new]
        return old in likely_spellings, old.partner == new, balance_gain

    written_sides = SHAPES[puzzle.board.edges][0].sides  # A triangle is written pointing up.
    edges_with: dict[Label, list[tuple[Card, AnySide]]] = {label: [] for label in counts}
    for card in puzzle.cards:
        for side, label in zip(written_sides, card.edges, strict=True):
            edges_with[label].append((card, side))
    respellings: list[Repair] = []
    others: list[Repair] = []
    for old, new in sorted(swaps, key=likelihood, reverse=True):
        repairs = respellings if likely_spellings.get(old) == new else others
        repairs += [Repair(card, side, new) for card, side in edges_with[old]]
    return respellings, others


def solving_repairs(
    puzzle: Puzzle, candidates: Iterable[Repair], deadline: Deadline
) -> Iterator[tuple[Repair, Layout]]:
    """The repairs that work. Each comes with a layout that has its only mismatch at that edge."""
    originals = {card.id: card for card in puzzle.cards}
    for change in candidates:
        card, side, label = change
        corrected = Card(card.id, (*card.edges[:side], label, *card.edges[side + 1 :]))
        repaired = _with_cards(puzzle, [corrected])
        # With so many searches, loading the compiled kernel pays off even if each is small.
        solution = any_solution(repaired, deadline, python_node_limit=PYTHON_NODE_LIMIT / 20)
        if solution:
            laid = {cell: _with_card_from(one, originals) for cell, one in solution.placed.items()}
            yield change, Layout.of(puzzle, laid)


def _with_cards(puzzle: Puzzle, changed: Iterable[Card]) -> Puzzle:
    """The puzzle with these cards in place of those with the same ids."""
    cards = {card.id: card for card in (*puzzle.cards, *changed)}
    clues = tuple(Clue(cell, _with_card_from(placement, cards)) for cell, placement in puzzle.clues)
    return replace(puzzle, cards=tuple(cards.values()), clues=clues)


def _with_card_from(placement: Placement, cards: dict[str, Card]) -> Placement:
    """The same turns and face, but of the card in `cards` that has the same id."""
    card = cards[placement.card.id]
    return Placement(card.flipped() if placement.flipped else card, placement.turns)
