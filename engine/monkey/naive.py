"""The classroom algorithm: fill the cells row by row, and try each unused card in each turn."""

from collections.abc import Iterator

from knobel.engine.monkey.results import Tally
from knobel.engine.watch import Watch
from knobel.models.monkey.equivalence import canonical
from knobel.models.monkey.layout import Layout, Placement, from_sequence
from knobel.models.monkey.puzzle import SIDES, Card, Edges, Puzzle, Side


def search(puzzle: Puzzle, watch: Watch, tally: Tally) -> Iterator[Layout]:
    """Yield each distinct solution. Every try counts as one test."""
    turned = {card.id: [(t, card.turned(t)) for t in puzzle.turns] for card in puzzle.cards}
    laid: list[Placement] = []

    def fill(unused: tuple[Card, ...]) -> Iterator[Layout]:
        if not unused:
            yield from_sequence(puzzle, laid)
            return
        watch.check()
        needed = _needed_labels(puzzle, laid)
        for index, card in enumerate(unused):
            for turns, edges in turned[card.id]:
                tally.work += 1
                if _fits(edges, needed):
                    laid.append(Placement(card, turns))
                    yield from fill(unused[:index] + unused[index + 1 :])
                    laid.pop()

    seen = set()
    for solution in fill(puzzle.cards):
        tally.total += 1
        if (picture := canonical(puzzle, solution)) not in seen:
            seen.add(picture)
            tally.distinct += 1
            yield solution


def _needed_labels(puzzle: Puzzle, laid: list[Placement]) -> list[tuple[Side, str]]:
    """What the next card must show: the mates of the edges above and to the left, or the border."""
    cell = puzzle.cells[len(laid)]
    needed = []
    if cell.row > 0:
        needed.append((Side.TOP, laid[-puzzle.cols].edges[Side.BOTTOM].mate))
    if cell.col > 0:
        needed.append((Side.LEFT, laid[-1].edges[Side.RIGHT].mate))
    if puzzle.border:
        needed += [(side, puzzle.border.name) for side in SIDES if puzzle.is_outer(cell, side)]
    return needed


def _fits(edges: Edges, needed: list[tuple[Side, str]]) -> bool:
    for side, name in needed:  # noqa: SIM110 - all() would make the whole search twice as slow.
        if edges[side].name != name:
            return False
    return True
