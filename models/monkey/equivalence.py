"""When two cards, or two solutions, count as one: the definition of `total` and `distinct`."""

import math
from collections.abc import Iterable, Iterator

from knobel.models.monkey.layout import Layout, from_sequence
from knobel.models.monkey.puzzle import Card, Edges, Placement, Puzzle

Picture = tuple[Edges, ...]


def looks(puzzle: Puzzle, cards: Iterable[Card]) -> dict[Edges, list[Placement]]:
    """Each look that these cards can show, with all the placements that show it."""
    showing: dict[Edges, list[Placement]] = {}
    for card in cards:
        for placement in puzzle.placements(card):
            showing.setdefault(placement.edges, []).append(placement)
    return showing


def piles(puzzle: Puzzle, cards: Iterable[Card]) -> dict[Edges, list[Card]]:
    """These cards in *piles* of those that the rules cannot tell apart, by their least look."""
    found: dict[Edges, list[Card]] = {}
    for card in cards:
        found.setdefault(min(one.edges for one in puzzle.placements(card)), []).append(card)
    return found


def layouts_per_picture(puzzle: Puzzle) -> int:
    """The ways in which the numbered cards can show one and the same solved picture."""
    ways = 1
    for look, pile in piles(puzzle, puzzle.free_cards).items():
        alike = sum(one.edges == look for one in puzzle.placements(pile[0]))
        ways *= math.factorial(len(pile)) * alike ** len(pile)
    return ways


def picture(layout: Layout) -> Picture:
    """What a layout looks like: its edges cell by cell, whichever cards show them."""
    return tuple(one.edges if one else () for row in layout.rows for one in row)


def orientations(puzzle: Puzzle, solution: Layout) -> dict[Picture, Layout]:
    """The different pictures that the puzzle's symmetries make of a solution."""
    moved = [solution.moved(symmetry) for symmetry in puzzle.symmetries]
    if puzzle.clues:  # A symmetry keeps their looks, but may swap or turn their cards.
        moved = [one.changed(dict(puzzle.clues)) for one in moved]
    return {picture(one): one for one in moved}


def canonical(puzzle: Puzzle, solution: Layout) -> Picture:
    """A value that two solutions share exactly if they count as one."""
    return min(orientations(puzzle, solution))


def equivalents(puzzle: Puzzle, solution: Layout) -> Iterator[Layout]:
    """Every way to lay the numbered cards that counts as this solution."""
    showing, clues = looks(puzzle, puzzle.free_cards), dict(puzzle.clues)

    def deal(wanted: Picture, laid: list[Placement], used: set[str]) -> Iterator[Layout]:
        if len(laid) == len(wanted):
            yield from_sequence(puzzle, laid)
            return
        clue = clues.get(puzzle.cells[len(laid)])
        for placement in [clue] if clue else showing[wanted[len(laid)]]:
            if placement.card.id not in used:
                yield from deal(wanted, [*laid, placement], used | {placement.card.id})

    for wanted in orientations(puzzle, solution):
        yield from deal(wanted, [], set())
