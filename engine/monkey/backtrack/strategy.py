"""The candidate strategies for a search: which cell order, and which symmetry-breaking card.

All follow the fail-first principle: start where the fewest cards fit, and meet seams early.
A card is given as its index into the puzzle's cards. The kernel is the search compiled with numba.
A board is open if it has neither a border nor a frame.
"""

import math
from collections.abc import Iterator
from functools import cache
from itertools import chain, islice, zip_longest
from typing import NamedTuple

from knobel.engine.monkey.backtrack import orders
from knobel.engine.monkey.backtrack.cost_model import CostModel
from knobel.engine.monkey.backtrack.orders import Order
from knobel.engine.monkey.backtrack.problem import SearchProblem
from knobel.engine.monkey.backtrack.symmetry_breaking import (
    orbit_representatives,
    symmetry_breaking_cards,
)
from knobel.models.monkey.puzzle import Cell

# Each start cell has an order of its own, with one step for each cell. The kernel's tables grow
# with the number of steps times the number of orientations.
_MAX_START_CELLS = 36
_MAX_STEPS_TIMES_ORIENTATIONS = 3_000_000
# Beyond those limits, the kernel stops at a depth that hardly any partial layout reaches.
_NEGLIGIBLE_LAYOUTS = 1e-3
_COMPILED_SHARES = (0.05, 0.6)  # The least and the most, as shares of the cells.
_BORDER_CARDS_TRIED = 4


class Strategy(NamedTuple):
    """All that decides which tree is searched.

    If the `symmetry_card` is placed first, there is an order for each cell in which it may lie.
    Otherwise there is one order, and that card is tried in each cell like any other.
    """

    orders: tuple[Order, ...]
    symmetry_card: int | None = None
    card_is_first: bool = False


def candidate_strategies(problem: SearchProblem) -> Iterator[Strategy]:
    """Strategies worth trying, the most promising first."""
    puzzle = problem.puzzle
    cards = symmetry_breaking_cards(problem)
    cards.sort(key=lambda card: _ways_to_surround(problem, card))
    if problem.fixed or problem.is_irregular:
        for order in _orders_for_irregular_board(problem):
            yield Strategy((order,), cards[0] if cards else None)
    if puzzle.outer_labels and puzzle.board.is_rectangle:
        yield from _for_framed_rectangle(problem, cards)
    elif puzzle.outer_labels:
        yield from _for_framed_board(problem, cards)
    elif not problem.fixed:
        yield from _for_open_board(problem, cards)


def _orders_for_irregular_board(problem: SearchProblem) -> Iterator[Order]:
    """A greedy order from the domains, and some from the positions of the fixed cards."""
    model = CostModel(problem)
    around = orders.around_fixed_cards(problem.puzzle, problem.fixed) if problem.fixed else ()
    by_position = map(problem.only_empty, around)
    yield from sorted([model.greedy_order(), *islice(by_position, 1)], key=model.nodes)
    yield from by_position


def _ways_to_surround(problem: SearchProblem, card: int) -> int:
    """About how many combinations of neighbours fit this card."""
    cards = problem.cards
    partners = [cards.label_numbers[label.partner] for label in problem.puzzle.cards[card].edges]
    return math.prod(cards.label_supply[partner] + 1 for partner in partners)


# Open boards


def _for_open_board(problem: SearchProblem, cards: list[int]) -> Iterator[Strategy]:
    """Grow a patch from the card that is hardest to fit, in each cell where it may lie."""
    puzzle = problem.puzzle
    starts = orbit_representatives(problem)

    @cache
    def patches(variant: int) -> tuple[Order, ...]:
        return tuple(orders.growing_patch(puzzle, start, variant) for start in starts)

    if _fits_the_kernel(problem, len(starts)) or _rarely_reached_depth(problem):
        for card in cards:
            for variant in range(2):
                yield Strategy(patches(variant), card, card_is_first=True)
    yield Strategy(
        (orders.growing_patch(puzzle, puzzle.board.middle),), cards[0] if cards else None
    )


def compiled_depth(problem: SearchProblem, strategy: Strategy) -> int:
    """How many cards the kernel places: all of them, unless its tables would be too large."""
    starts = len(strategy.orders)
    if starts == 1 or problem.puzzle.outer_labels or _fits_the_kernel(problem, starts):
        return len(problem.cells)
    return _rarely_reached_depth(problem) or len(problem.cells)


def _fits_the_kernel(problem: SearchProblem, starts: int) -> bool:
    steps = starts * len(problem.cells)
    orientations = len(problem.cells) * problem.cards.placements_per_card
    return starts <= _MAX_START_CELLS and steps * orientations <= _MAX_STEPS_TIMES_ORIENTATIONS


def _rarely_reached_depth(problem: SearchProblem) -> int | None:
    """The size from which a block of squares hardly ever matches by chance, if that is early."""
    board = problem.puzzle.board
    if not board.is_rectangle:
        return None
    cells = len(problem.cells)
    least, most = (math.ceil(share * cells) + 1 for share in _COMPILED_SHARES)
    block = orders.growing_patch(problem.puzzle, board.cells[0])[:most]
    factors = CostModel(problem).growth_factors(block)
    layouts = 1.0
    for size, factor in enumerate(factors[1:], start=2):  # The first card is given.
        layouts *= factor
        if layouts < _NEGLIGIBLE_LAYOUTS and least <= size < cells:
            return size
    return None


# Boards with a border or a frame


def _for_framed_board(problem: SearchProblem, cards: list[int]) -> Iterator[Strategy]:
    """Start in the cells that have the most required labels."""
    starts = orbit_representatives(problem)
    card_confined_to = _cards_that_fit_one_cell(problem, cards, starts)
    for start in sorted(starts, key=lambda cell: problem.required_labels[cell].count(None)):
        for full_order in orders.from_the_rim(problem.puzzle, start):
            order = problem.only_empty(full_order)
            if start in card_confined_to:
                yield Strategy((order,), card_confined_to[start], card_is_first=True)
            for card in _cards_placed_early(problem, cards):
                yield Strategy((order,), card)


def _cards_that_fit_one_cell(
    problem: SearchProblem, cards: list[int], starts: list[Cell]
) -> dict[Cell, int]:
    """For some start cells, a card that fits no other of them, and so can be placed there first."""
    encoding = problem.cards
    fitting_cards = {}
    for cell in starts:
        domain = encoding.members(problem.domains[cell])
        classes = {encoding.orientations[value].card_class for value in domain}
        fitting_cards[cell] = {encoding.classes[card_class][0] for card_class in classes}
    confined: dict[Cell, int] = {}
    for card in cards:
        cells = [cell for cell in starts if card in fitting_cards[cell]]
        if len(cells) == 1:
            confined.setdefault(cells[0], card)
    return confined


def _for_framed_rectangle(problem: SearchProblem, cards: list[int]) -> Iterator[Strategy]:
    """Scan the board from a corner."""
    corners = orders.corners(problem.puzzle)
    scans = list(dict.fromkeys(orders.from_corner(problem.puzzle)))
    corner_cards = [card for card in cards if _fits_only_corners(problem, card)]
    if corner_cards and problem.symmetries:
        starts = [cell for cell in orbit_representatives(problem) if cell in corners]
        for scan in scans:
            from_each_start = tuple(orders.reflected(scan, start) for start in starts)
            for card in corner_cards:
                yield Strategy(from_each_start, card, card_is_first=True)
        return

    from_each_corner = [
        problem.only_empty(orders.reflected(scan, corner)) for corner in corners for scan in scans
    ]
    with_best_card, *with_other_cards = (
        [Strategy((order,), card) for order in from_each_corner]
        for card in _cards_placed_early(problem, cards)
    )
    # First every scan from the first corner. Then the other corners and cards take turns.
    yield from with_best_card[: len(scans)]
    in_turns = zip_longest(with_best_card[len(scans) :], *with_other_cards)
    yield from filter(None, chain.from_iterable(in_turns))


def _cards_placed_early(problem: SearchProblem, cards: list[int]) -> list[int] | list[None]:
    """Symmetry breaking prunes only once its card is placed, so prefer border cards."""
    if not cards or not problem.symmetries:
        return [None]
    return sorted(cards, key=lambda card: -_border_edges(problem, card))[:_BORDER_CARDS_TRIED]


def _border_edges(problem: SearchProblem, card: int) -> int:
    return problem.puzzle.cards[card].edges.count(problem.puzzle.border)


def _fits_only_corners(problem: SearchProblem, card: int) -> bool:
    """Whether the card has a corner's number of border edges, and none of them can be spared."""
    if problem.fixed or problem.border is None or problem.surplus[problem.border] > 0:
        return False
    corner_labels = problem.required_labels[problem.cells[0]]
    return _border_edges(problem, card) == corner_labels.count(problem.border)
