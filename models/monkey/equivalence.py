"""When two solutions count as one: the definition of `distinct`."""

from collections.abc import Iterator

from knobel.models.monkey.layout import Layout, Placement, from_sequence
from knobel.models.monkey.puzzle import Edges, Puzzle

Picture = tuple[Edges, ...]


def picture(layout: Layout) -> Picture:
    """What a layout looks like: its edges cell by cell, whichever cards show them."""
    return tuple(one.edges if one else () for row in layout.rows for one in row)


def orientations(puzzle: Puzzle, layout: Layout) -> dict[Picture, Layout]:
    """The different pictures that turning the whole board makes of a layout."""
    step = 1 if puzzle.rows == puzzle.cols else 2
    turned = (layout.turned(turns) for turns in puzzle.turns[::step])
    return {picture(one): one for one in turned}


def canonical(puzzle: Puzzle, layout: Layout) -> Picture:
    """A value that two solutions share exactly if they count as one."""
    return min(orientations(puzzle, layout))


def equivalents(puzzle: Puzzle, solution: Layout) -> Iterator[Layout]:
    """Every way to lay the numbered cards that counts as this solution."""
    showing: dict[Edges, list[Placement]] = {}
    for card in puzzle.cards:
        for turns in puzzle.turns:
            showing.setdefault(card.turned(turns), []).append(Placement(card, turns))

    def deal(wanted: Picture, laid: list[Placement], used: set[str]) -> Iterator[Layout]:
        if len(laid) == len(wanted):
            yield from_sequence(puzzle, laid)
            return
        for placement in showing[wanted[len(laid)]]:
            if placement.card.id not in used:
                yield from deal(wanted, [*laid, placement], used | {placement.card.id})

    for wanted in orientations(puzzle, solution):
        yield from deal(wanted, [], set())
