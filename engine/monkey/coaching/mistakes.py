"""Small mistakes in typing a puzzle, and whether undoing one would solve it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import permutations
from typing import NamedTuple

from knobel.engine.deadline import Deadline
from knobel.engine.monkey.backtrack.solver import SMALL
from knobel.engine.monkey.coaching.hints import completion
from knobel.engine.monkey.coaching.shortage import counting_argument
from knobel.models.monkey.board import SHAPES
from knobel.models.monkey.census import label_counts, lonely_labels
from knobel.models.monkey.layout import Layout
from knobel.models.monkey.puzzle import SIDES, AnySide, Card, Clue, Edges, Label, Placement, Puzzle
from knobel.models.monkey.side_names import format_order, parse_order

_USUAL_ORDERS = ("NSWE", "NSEW", "NWES", "NEWS", "WENS", "WNES")


class Repair(NamedTuple):
    """A change to one edge that makes the puzzle solvable.

    `side` is as the card is written; a triangle's is named as if it pointed up.
    """

    card: Card
    side: AnySide
    label: Label


def any_solution(puzzle: Puzzle, deadline: Deadline, small: float = SMALL) -> Layout | None:
    deadline.check()
    return None if counting_argument(puzzle) else completion(puzzle, deadline, small=small)


def solvable_orders(puzzle: Puzzle, deadline: Deadline, order: str) -> Iterator[str]:
    """Other orders of the sides that solve the cards, which were read in `order`.

    Of orders that only turn or mirror the solutions, one is tried.
    """
    read_as = parse_order(order)
    if puzzle.board.edges != len(read_as):
        return
    tried = {_effect(puzzle, SIDES)}
    for sides in [SIDES, *map(parse_order, _USUAL_ORDERS), *permutations(SIDES)]:
        sources = [read_as[sides.index(side)] for side in SIDES]
        if (effect := _effect(puzzle, sources)) not in tried:
            tried.add(effect)
            cards = [Card(card.id, tuple(card.edges[s] for s in sources)) for card in puzzle.cards]
            if any_solution(_retyped(puzzle, cards), deadline):
                yield format_order(sides)


def _effect(puzzle: Puzzle, sources: Iterable[int]) -> Edges:
    """A value shared by those rearrangements of all cards' edges that are alike to the rules."""
    probe = Card("", tuple(Label(str(source), "") for source in sources))
    if puzzle.clues:
        return probe.edges
    board = puzzle.board
    motions = board.rotations[:1] if puzzle.frame else board.rotations + board.mirrors
    looks = [placement.edges for placement in puzzle.placements(probe)]
    return min(motion.edges(board.cells[0], look) for motion in motions for look in looks)


def changes(puzzle: Puzzle) -> tuple[list[Repair], list[Repair]]:
    """Each change of one edge that could help, likeliest first: respellings, and all others."""
    counts, lonely = label_counts(puzzle), lonely_labels(puzzle)
    wanted = dict.fromkeys([*(label.partner for label in counts), *puzzle.outer_labels.values()])
    swaps = [(old, new) for old in counts for new in wanted if new != old]

    def likelihood(swap: tuple[Label, Label]) -> tuple[int, ...]:
        old, new = swap
        # Card sets tend to have about as many of each half as of its mate.
        evens_out = counts[old] - counts[old.partner] + counts[new.partner] - counts[new]
        return old in lonely, old.partner == new, evens_out

    places: dict[Label, list[tuple[Card, AnySide]]] = {label: [] for label in counts}
    for card in puzzle.cards:
        for side, label in zip(SHAPES[puzzle.board.edges][0].sides, card.edges, strict=True):
            places[label].append((card, side))
    respellings: list[Repair] = []
    others: list[Repair] = []
    for old, new in sorted(swaps, key=likelihood, reverse=True):
        repairs = respellings if lonely.get(old) == new else others
        repairs += [Repair(card, side, new) for card, side in places[old]]
    return respellings, others


def solving_repairs(
    puzzle: Puzzle, candidates: Iterable[Repair], deadline: Deadline
) -> Iterator[tuple[Repair, Layout]]:
    """Those that work, each with a layout of the cards as they are, wrong only at that edge."""
    originals = {card.id: card for card in puzzle.cards}
    for change in candidates:
        card, side, label = change
        mended = Card(card.id, (*card.edges[:side], label, *card.edges[side + 1 :]))
        # So many searches together repay loading the compiled one sooner than one alone would.
        if solution := any_solution(_retyped(puzzle, [mended]), deadline, small=SMALL / 20):
            laid = {cell: _laid_like(one, originals) for cell, one in solution.placed.items()}
            yield change, Layout.of(puzzle, laid)


def _retyped(puzzle: Puzzle, changed: Iterable[Card]) -> Puzzle:
    """The puzzle with these cards in place of those with the same ids."""
    cards = {card.id: card for card in (*puzzle.cards, *changed)}
    clues = tuple(Clue(cell, _laid_like(placement, cards)) for cell, placement in puzzle.clues)
    return replace(puzzle, cards=tuple(cards.values()), clues=clues)


def _laid_like(placement: Placement, cards: dict[str, Card]) -> Placement:
    card = cards[placement.card.id]
    return Placement(card.flipped() if placement.flipped else card, placement.turns)
