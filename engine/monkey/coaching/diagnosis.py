"""Why a puzzle has no solution, and which small mistakes in typing it could be the cause."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import permutations
from typing import NamedTuple

from knobel.engine.monkey.backtrack.solver import SMALL
from knobel.engine.monkey.coaching.hints import completion
from knobel.engine.watch import Watch
from knobel.models.errors import StopReason, UndecidedError
from knobel.models.monkey.census import counting_argument, label_counts, lonely_labels
from knobel.models.monkey.layout import Layout, Mismatch, Placement, mismatches
from knobel.models.monkey.puzzle import SIDES, Card, Label, Puzzle, Side
from knobel.models.monkey.side_names import format_order, parse_order

_USUAL_ORDERS = ("NSWE", "NSEW", "NWES", "NEWS", "WENS", "WNES")


class Repair(NamedTuple):
    """A change to one edge that makes the puzzle solvable. `side` is as the card is written."""

    card: Card
    side: Side
    label: Label


@dataclass(frozen=True)
class Diagnosis:
    """What is known of an unsolvable puzzle. If the work was `stopped`, parts may be missing.

    `solvable` is None if even that is undecided. `closest` is the full layout with the fewest
    `mismatches` found: a solution, if there is one. `orders` are the orders of the sides in which
    the cards would be solvable, and `repairs` come likeliest first.
    """

    solvable: bool | None
    argument: str | None = None
    closest: Layout | None = None
    mismatches: tuple[Mismatch, ...] = ()
    closest_proven: bool = False
    orders: tuple[str, ...] = ()
    repairs: tuple[Repair, ...] = ()
    stopped: StopReason | None = None


def diagnose(puzzle: Puzzle, watch: Watch, order: str) -> Diagnosis:
    argument = counting_argument(puzzle)
    try:
        if solution := _solution(puzzle, watch):
            return Diagnosis(True, closest=solution, closest_proven=True)
    except UndecidedError as error:
        return Diagnosis(None, stopped=error.reason)

    orders: list[str] = []
    repairs: list[Repair] = []
    layouts: list[Layout] = []
    proven, stopped = False, None
    try:
        # A first look, so that a time limit which ends the repairs still leaves a layout.
        with suppress(UndecidedError):
            layouts.extend(_closer_layouts(puzzle, watch, at_least=1, seconds=1))
            proven = True
        orders.extend(solvable_orders(puzzle, watch, order))
        for repair, layout in _repairs(puzzle, watch):
            repairs.append(repair)
            layouts.append(layout)
        if not (proven or repairs):  # One mismatch could be mended by one change.
            layouts.extend(_closer_layouts(puzzle, watch, at_least=2))
        proven = True
    except UndecidedError as error:
        stopped = error.reason

    closest = min(layouts, key=lambda one: len(list(mismatches(puzzle, one))), default=None)
    faults = tuple(mismatches(puzzle, closest)) if closest else ()
    proven = proven or len(faults) == 1
    return Diagnosis(
        False, argument, closest, faults, proven, tuple(orders), tuple(repairs), stopped
    )


def _solution(puzzle: Puzzle, watch: Watch, small: float = SMALL) -> Layout | None:
    watch.check()
    return None if counting_argument(puzzle) else completion(puzzle, watch, small=small)


def _closer_layouts(
    puzzle: Puzzle, watch: Watch, at_least: int, seconds: float | None = None
) -> Iterator[Layout]:
    with watch.untimed():
        from knobel.engine.monkey.cpsat import optimisation
    yield from optimisation.closer_layouts(puzzle, watch.within(seconds), at_least)


def solvable_orders(puzzle: Puzzle, watch: Watch, order: str) -> Iterator[str]:
    """Other orders of the sides that solve the cards, which were read in `order`.

    Turning or mirroring all cards changes nothing but the picture, so only one of the orders that
    put the same sides opposite each other is tried.
    """
    read_as = parse_order(order)
    turnable = puzzle.rotate or puzzle.rows == puzzle.cols

    def opposites(sides: tuple[Side, ...]) -> object:
        axes = [frozenset({sides.index(side), sides.index(side.opposite)}) for side in SIDES[:2]]
        return frozenset(axes) if turnable else tuple(axes)

    tried = {opposites(read_as)}
    for sides in [SIDES, *map(parse_order, _USUAL_ORDERS), *permutations(SIDES)]:
        if opposites(sides) not in tried:
            tried.add(opposites(sides))
            sources = [read_as[sides.index(side)] for side in SIDES]
            cards = [Card(card.id, tuple(card.edges[s] for s in sources)) for card in puzzle.cards]
            if _solution(replace(puzzle, cards=tuple(cards)), watch):
                yield format_order(sides)


def _repairs(puzzle: Puzzle, watch: Watch) -> Iterator[tuple[Repair, Layout]]:
    """Each repair, with a layout of the cards as they are in which only that edge is wrong."""
    originals = {card.id: card for card in puzzle.cards}
    for change in _changes(puzzle):
        card, side, label = change
        mended = Card(card.id, (*card.edges[:side], label, *card.edges[side + 1 :]))
        cards = tuple(mended if one is card else one for one in puzzle.cards)
        # So many searches together repay loading the compiled one sooner than one alone would.
        if solution := _solution(replace(puzzle, cards=cards), watch, small=SMALL / 20):
            placed = solution.placed.items()
            laid = {cell: Placement(originals[one.card.id], one.turns) for cell, one in placed}
            yield change, Layout.of(puzzle, laid)


def _changes(puzzle: Puzzle) -> Iterator[Repair]:
    """Every change of one edge that could help, the likeliest first."""
    counts, lonely = label_counts(puzzle), lonely_labels(puzzle)
    labels = dict.fromkeys([*(label.partner for label in counts), *filter(None, [puzzle.border])])

    def likelihood(old: Label, new: Label) -> tuple[int, ...]:
        # Card sets tend to have about as many of each half as of its mate.
        evens_out = counts[old] - counts[old.partner] + counts[new.partner] - counts[new]
        return lonely.get(old) == new, old in lonely, old.partner == new, evens_out

    swaps = [(old, new) for old in counts for new in labels if new != old]
    for old, new in sorted(swaps, key=lambda swap: likelihood(*swap), reverse=True):
        for card in puzzle.cards:
            yield from (Repair(card, side, new) for side in SIDES if card.edges[side] == old)
