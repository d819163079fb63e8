"""The ways in which a puzzle could be searched."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, zip_longest

from knobel.engine.monkey.backtrack import orders
from knobel.engine.monkey.backtrack.deck import Deck
from knobel.engine.monkey.backtrack.orders import Order
from knobel.models.monkey.layout import Layout
from knobel.models.monkey.puzzle import SIDES, Cell

_MAX_ANCHORS = 36  # Each brings an order of its own, and the tables grow with them.


@dataclass(frozen=True)
class Strategy:
    """All that decides which tree is searched.

    The `pin` is a card without a twin or a symmetry of its own. It tells the turns of a solution
    apart, so that only one of them is searched for. If it is `anchored`, it is laid first, and
    there is an order for each cell where it may lie; otherwise its turn is held.
    """

    orders: tuple[Order, ...]
    pin: int | None = None
    anchored: bool = False
    fixed: Layout | None = None
    plainly: bool = False  # Look for every picture, and prune on nothing but a mismatch.


def candidates(deck: Deck, fixed: Layout | None = None) -> Iterator[Strategy]:
    """Strategies worth trying, the most promising first."""
    puzzle = deck.puzzle
    shapes = list(dict.fromkeys(orders.from_corner(puzzle))) if puzzle.border else []
    centre = Cell((puzzle.rows - 1) // 2, (puzzle.cols - 1) // 2)
    pins = _pins(deck)
    if fixed and fixed.placed:
        start = next(iter(fixed.placed))
        for preference in (*shapes[:2], orders.growing(puzzle, start), puzzle.cells):
            yield Strategy((orders.tightest_first(puzzle, fixed.placed, preference),), fixed=fixed)
    elif puzzle.border:
        yield from _framed(deck, shapes, pins)
    else:
        anchors = orders.representatives(puzzle, deck.board_turns)
        for pin in pins if len(anchors) <= _MAX_ANCHORS else []:
            for across_first in (True, False):
                grown = (orders.growing(puzzle, a, across_first=across_first) for a in anchors)
                yield Strategy(tuple(grown), pin, anchored=True)
        yield Strategy((orders.growing(puzzle, centre),), next(iter(pins), None))


def _framed(deck: Deck, shapes: list[Order], pins: list[int]) -> Iterator[Strategy]:
    puzzle = deck.puzzle
    corners = orders.corners(puzzle)
    anchors = [cell for cell in orders.representatives(puzzle, deck.board_turns) if cell in corners]
    corner_pins = [pin for pin in pins if _fits_only_corners(deck, pin)]
    if corner_pins and deck.board_turns > 1:
        for shape in shapes:
            mirrored = tuple(orders.reflected(puzzle, shape, anchor) for anchor in anchors)
            yield from (Strategy(mirrored, pin, anchored=True) for pin in corner_pins)
        return
    # A pin halves or quarters the search only once it is laid, and the frame is laid early.
    outer = sorted(pins, key=lambda pin: -_border_edges(deck, pin))
    by_pin = (
        [Strategy((orders.reflected(puzzle, shape, c),), pin) for c in corners for shape in shapes]
        for pin in (outer[:4] if outer and deck.board_turns > 1 else [None])
    )
    first, *others = by_pin
    yield from first[: len(shapes)]
    yield from filter(None, chain.from_iterable(zip_longest(first[len(shapes) :], *others)))


def _border_edges(deck: Deck, card: int) -> int:
    return deck.puzzle.cards[card].edges.count(deck.puzzle.border)


def _fits_only_corners(deck: Deck, card: int) -> bool:
    puzzle = deck.puzzle
    corner_edges = sum(puzzle.is_outer(Cell(0, 0), side) for side in SIDES)
    return border_is_spent(deck) and _border_edges(deck, card) == corner_edges


def border_is_spent(deck: Deck) -> bool:
    """Whether the frame takes every border edge, so that none lies inside."""
    frame = 2 * (deck.puzzle.rows + deck.puzzle.cols)
    return deck.border is not None and deck.supply[deck.border] <= frame


def _pins(deck: Deck) -> list[int]:
    """The cards that can be pinned, starting with those that the fewest others fit."""
    single = [
        cards[0]
        for pile, cards in enumerate(deck.piles)
        if len(cards) == 1 and deck.look_counts[pile] == len(deck.puzzle.turns)
    ]

    def neighbours(card: int) -> int:
        edges = deck.puzzle.cards[card].edges
        return math.prod(deck.supply[deck.numbers[label.partner]] + 1 for label in edges)

    return sorted(single, key=neighbours)
