"""The ways in which a puzzle could be searched."""

import math
from collections.abc import Iterator
from functools import cache
from itertools import chain, zip_longest
from typing import NamedTuple

from knobel.engine.monkey.backtrack import orders, symmetry_breaking
from knobel.engine.monkey.backtrack.orders import Order
from knobel.engine.monkey.backtrack.problem import Tray
from knobel.models.monkey.puzzle import Cell

# Each anchor brings an order of its own, and the kernel's tables grow with steps times looks.
_MAX_ANCHORS = 36
_MAX_STEPS_TIMES_LOOKS = 3_000_000
_RARE = 1e-3  # States at one depth.
_TRUNK_SHARES = (0.05, 0.6)  # Of the cells. Deeper down, the anchors share few steps.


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
    pins = sorted(symmetry_breaking.pins(tray), key=lambda pin: _ways_to_surround(tray, pin))
    if tray.given:
        for order in orders.around(tray.puzzle, tray.given):
            yield Strategy((tray.empty(order),), next(iter(pins), None))
    if tray.puzzle.outer_labels:
        inwards = _from_corners if tray.puzzle.board.is_rectangle else _from_the_rim
        yield from inwards(tray, pins)
    elif not tray.given:
        yield from _sliding(tray, pins)


def _ways_to_surround(tray: Tray, card: int) -> int:
    deck, edges = tray.deck, tray.puzzle.cards[card].edges
    return math.prod(deck.supply[deck.numbers[label.partner]] + 1 for label in edges)


def _sliding(tray: Tray, pins: list[int]) -> Iterator[Strategy]:
    """On an open board, grow a patch from the card that is hardest to fit, wherever it lies."""
    puzzle, anchors = tray.puzzle, symmetry_breaking.anchors(tray)

    @cache
    def grown(variant: int) -> tuple[Order, ...]:
        return tuple(orders.growing(puzzle, anchor, variant) for anchor in anchors)

    if _fits_the_kernel(tray, len(anchors)) or _dying_depth(tray):
        yield from (Strategy(grown(n), pin, anchored=True) for pin in pins for n in range(2))
    yield Strategy((orders.growing(puzzle, puzzle.board.middle),), next(iter(pins), None))


def trunk_height(tray: Tray, strategy: Strategy) -> int:
    """How many cards the kernel must lay. It is all of them, unless its tables would not do."""
    anchors = len(strategy.orders)
    is_sliding = anchors > 1 and not tray.puzzle.outer_labels
    if is_sliding and not _fits_the_kernel(tray, anchors):
        return _dying_depth(tray) or len(tray.cells)
    return len(tray.cells)


def _fits_the_kernel(tray: Tray, anchors: int) -> bool:
    size = anchors * len(tray.cells) ** 2 * tray.deck.placements_per_card
    return anchors <= _MAX_ANCHORS and size <= _MAX_STEPS_TIMES_LOOKS


def _dying_depth(tray: Tray) -> int | None:
    """The size from which hardly a block on a rectangle matches by chance, if that is early."""
    board, deck, cells = tray.puzzle.board, tray.deck, len(tray.cells)
    if not board.is_rectangle:
        return None
    fitting = sum(edges * deck.supply[deck.mates[label]] for label, edges in deck.supply.items())
    chance = fitting / deck.supply.total() ** 2
    least, most = (math.ceil(share * cells) + 1 for share in _TRUNK_SHARES)
    first, *others = orders.growing(tray.puzzle, board.cells[0])[:most]
    laid, states = {first}, 1.0
    for cell in others:
        seams = len(laid.intersection(board.neighbours(cell)))
        states *= (cells - len(laid)) * deck.placements_per_card * chance**seams
        laid.add(cell)
        if states < _RARE and least <= len(laid) < cells:
            return len(laid)
    return None


def _from_the_rim(tray: Tray, pins: list[int]) -> Iterator[Strategy]:
    """With a border or a frame, start where the most sides are decided."""
    anchors = symmetry_breaking.anchors(tray)
    confined = _confined_pins(tray, pins, anchors)
    for start in sorted(anchors, key=lambda cell: tray.demands[cell].count(None)):
        for order in map(tray.empty, orders.inwards(tray.puzzle, start)):
            if start in confined:
                yield Strategy((order,), confined[start], anchored=True)
            yield from (Strategy((order,), pin) for pin in _early_pins(tray, pins))


def _confined_pins(tray: Tray, pins: list[int], anchors: list[Cell]) -> dict[Cell, int]:
    """For some anchors, a pin that fits no other, and so can be laid there first."""
    deck = tray.deck
    fitting = {
        cell: {deck.piles[deck.looks[look].pile][0] for look in tray.looks_for(cell)}
        for cell in anchors
    }
    places = {pin: [cell for cell in anchors if pin in fitting[cell]] for pin in reversed(pins)}
    return {cells[0]: pin for pin, cells in places.items() if len(cells) == 1}


def _from_corners(tray: Tray, pins: list[int]) -> Iterator[Strategy]:
    """The same for a rectangle, whose best orders are known."""
    puzzle, corners = tray.puzzle, orders.corners(tray.puzzle)
    sweeps = list(dict.fromkeys(orders.from_corner(puzzle)))
    corner_pins = [pin for pin in pins if _fits_only_corners(tray, pin)]
    if corner_pins and tray.symmetries:
        anchors = [cell for cell in symmetry_breaking.anchors(tray) if cell in corners]
        for sweep in sweeps:
            mirrored = tuple(orders.reflected(sweep, anchor) for anchor in anchors)
            yield from (Strategy(mirrored, pin, anchored=True) for pin in corner_pins)
        return
    reflections = [tray.empty(orders.reflected(sweep, c)) for c in corners for sweep in sweeps]
    first, *others = (
        [Strategy((order,), pin) for order in reflections] for pin in _early_pins(tray, pins)
    )
    yield from first[: len(sweeps)]
    yield from filter(None, chain.from_iterable(zip_longest(first[len(sweeps) :], *others)))


def _early_pins(tray: Tray, pins: list[int]) -> list[int] | list[None]:
    """A pin thins the search only once it is laid, and the rim is laid early."""
    if not pins or not tray.symmetries:
        return [None]
    return sorted(pins, key=lambda pin: -_border_edges(tray, pin))[:4]


def _border_edges(tray: Tray, card: int) -> int:
    return tray.puzzle.cards[card].edges.count(tray.puzzle.border)


def _fits_only_corners(tray: Tray, card: int) -> bool:
    if tray.given or tray.border is None or tray.spare[tray.border] > 0:
        return False
    return _border_edges(tray, card) == tray.demands[tray.cells[0]].count(tray.border)
