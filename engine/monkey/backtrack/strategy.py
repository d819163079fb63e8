"""The ways in which a puzzle could be searched."""

import math
from collections.abc import Iterator
from itertools import chain, zip_longest
from typing import NamedTuple

from knobel.engine.monkey.backtrack import orders, symmetry
from knobel.engine.monkey.backtrack.orders import Order
from knobel.engine.monkey.backtrack.tray import Tray

_MAX_ANCHORS = 36  # Each brings an order of its own, and the tables grow with them.


class Strategy(NamedTuple):
    """All that decides which tree is searched.

    If the `pin` is `anchored`, it is laid first, and there is an order for each cell where it
    may lie. Otherwise there is one order, and the pin comes when it comes.
    """

    orders: tuple[Order, ...]
    pin: int | None = None
    anchored: bool = False


def candidates(tray: Tray) -> Iterator[Strategy]:
    """Strategies worth trying, the most promising first."""
    pins = sorted(symmetry.pins(tray), key=lambda pin: _ways_to_surround(tray, pin))
    if tray.given:
        return _around_given_cards(tray, pins)
    if not tray.demanded:
        return _sliding(tray, pins)
    return _from_corners(tray, pins)


def _ways_to_surround(tray: Tray, card: int) -> int:
    deck, edges = tray.deck, tray.puzzle.cards[card].edges
    return math.prod(deck.supply[deck.numbers[label.partner]] + 1 for label in edges)


def _sliding(tray: Tray, pins: list[int]) -> Iterator[Strategy]:
    """On an open board, grow a patch from the card that is hardest to fit, wherever it lies."""
    puzzle, anchors = tray.puzzle, symmetry.anchors(tray)
    for pin in pins if len(anchors) <= _MAX_ANCHORS else []:
        for variant in range(2):
            grown = tuple(orders.growing(puzzle, anchor, variant) for anchor in anchors)
            yield Strategy(grown, pin, anchored=True)
    yield Strategy((orders.growing(puzzle, puzzle.board.middle),), next(iter(pins), None))


def _around_given_cards(tray: Tray, pins: list[int]) -> Iterator[Strategy]:
    puzzle, pin = tray.puzzle, next(iter(pins), None)
    scans = list(orders.from_corner(puzzle))[:2] if puzzle.outer_labels else []
    for preference in (*scans, orders.growing(puzzle, min(tray.given)), puzzle.cells):
        yield Strategy((tray.empty(orders.tightest_first(puzzle, tray.given, preference)),), pin)


def _from_corners(tray: Tray, pins: list[int]) -> Iterator[Strategy]:
    """On a rectangle with a border or a frame, start where two sides are decided."""
    puzzle, corners = tray.puzzle, orders.corners(tray.puzzle)
    shapes = list(dict.fromkeys(orders.from_corner(puzzle)))
    corner_pins = [pin for pin in pins if _fits_only_corners(tray, pin)]
    if corner_pins and tray.symmetries:
        anchors = [cell for cell in symmetry.anchors(tray) if cell in corners]
        for shape in shapes:
            mirrored = tuple(orders.reflected(shape, anchor) for anchor in anchors)
            yield from (Strategy(mirrored, pin, anchored=True) for pin in corner_pins)
        return
    first, *others = (
        [Strategy((orders.reflected(shape, c),), pin) for c in corners for shape in shapes]
        for pin in _early_pins(tray, pins)
    )
    yield from first[: len(shapes)]
    yield from filter(None, chain.from_iterable(zip_longest(first[len(shapes) :], *others)))


def _early_pins(tray: Tray, pins: list[int]) -> list[int] | list[None]:
    """A pin thins the search only once it is laid, and the rim is laid early."""
    if not pins or not tray.symmetries:
        return [None]
    return sorted(pins, key=lambda pin: -_border_edges(tray, pin))[:4]


def _border_edges(tray: Tray, card: int) -> int:
    return tray.puzzle.cards[card].edges.count(tray.puzzle.border)


def _fits_only_corners(tray: Tray, card: int) -> bool:
    if tray.border is None or tray.spare[tray.border] > 0:
        return False
    return _border_edges(tray, card) == tray.demands[tray.cells[0]].count(tray.border)
