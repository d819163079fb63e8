"""When two cards, or two solutions, count as one: the definition of `total` and `distinct`.

`total` counts every way to lay the numbered cards. `distinct` counts edge patterns, in which
identical cards are not told apart, up to the symmetries of the puzzle.
"""

import math
from collections.abc import Iterable, Iterator

from knobel.models.monkey.layout import Layout, from_sequence
from knobel.models.monkey.puzzle import Card, Edges, Placement, Puzzle

# The edges that a layout shows, cell by cell, whichever cards show them.
EdgePattern = tuple[Edges, ...]


def placements_by_orientation(
    puzzle: Puzzle, cards: Iterable[Card]
) -> dict[Edges, list[Placement]]:
    """The placements of these cards, grouped by the edges that they show."""
    groups: dict[Edges, list[Placement]] = {}
    for card in cards:
        for placement in puzzle.placements(card):
            groups.setdefault(placement.edges, []).append(placement)
    return groups


def card_classes(puzzle: Puzzle, cards: Iterable[Card]) -> dict[Edges, list[Card]]:
    """Group the cards that the rules cannot tell apart. The key is their least orientation."""
    classes: dict[Edges, list[Card]] = {}
    for card in cards:
        least = min(placement.edges for placement in puzzle.placements(card))
        classes.setdefault(least, []).append(card)
    return classes


def layouts_per_pattern(puzzle: Puzzle) -> int:
    """In how many ways the numbered cards can show the edge pattern of one solution.

    Identical cards can be permuted, and a symmetric card shows the same edges in several turns.
    """
    ways = 1
    for edges, cards in card_classes(puzzle, puzzle.free_cards).items():
        equal_turns = sum(placement.edges == edges for placement in puzzle.placements(cards[0]))
        ways *= math.factorial(len(cards)) * equal_turns ** len(cards)
    return ways


def edge_pattern(layout: Layout) -> EdgePattern:
    """The edges that a layout shows. An empty cell shows none."""
    return tuple(placement.edges if placement else () for row in layout.rows for placement in row)


def symmetric_copies(puzzle: Puzzle, solution: Layout) -> dict[EdgePattern, Layout]:
    """The orbit of a solution under the puzzle's symmetries: one layout for each edge pattern."""
    copies = [solution.moved(symmetry) for symmetry in puzzle.symmetries]
    if puzzle.clues:
        # A symmetry keeps the edges that the clues show, but may swap or turn their cards.
        copies = [copy.changed(dict(puzzle.clues)) for copy in copies]
    return {edge_pattern(copy): copy for copy in copies}


def canonical(puzzle: Puzzle, solution: Layout) -> EdgePattern:
    """A value that two solutions share exactly if they count as one."""
    return min(symmetric_copies(puzzle, solution))


def equivalents(puzzle: Puzzle, solution: Layout) -> Iterator[Layout]:
    """Every way to lay the numbered cards that counts as this solution."""
    candidates = placements_by_orientation(puzzle, puzzle.free_cards)
    clues = dict(puzzle.clues)

    def fill_next_cell(
        pattern: EdgePattern, laid: list[Placement], used: set[str]
    ) -> Iterator[Layout]:
        if len(laid) == len(pattern):
            yield from_sequence(puzzle, laid)
            return
        clue = clues.get(puzzle.cells[len(laid)])
        for placement in [clue] if clue else candidates[pattern[len(laid)]]:
            if placement.card.id not in used:
                yield from fill_next_cell(pattern, [*laid, placement], used | {placement.card.id})

    for pattern in symmetric_copies(puzzle, solution):
        yield from fill_next_cell(pattern, [], set())
