"""The classroom algorithm: fill the cells row by row, and try each unused card in each turn."""

from collections.abc import Iterator

from knobel.engine.deadline import Deadline
from knobel.engine.monkey.results import Tally
from knobel.models.monkey.equivalence import canonical
from knobel.models.monkey.layout import Layout, from_sequence
from knobel.models.monkey.puzzle import Cell, Edges, Placement, Puzzle

_Ways = list[tuple[Placement, Edges]]  # In which one card may lie, with the edges that then show.


def search(puzzle: Puzzle, deadline: Deadline, tally: Tally) -> Iterator[Layout]:
    """Yield each distinct solution. Every try counts as one test."""
    cells = puzzle.cells
    clues = {cell: [(placement, placement.edges)] for cell, placement in puzzle.clues}
    seams = [_earlier_neighbours(puzzle, cell) for cell in cells]
    outer = [_outer_labels(puzzle, cell) for cell in cells]
    laid: list[tuple[Placement, Edges]] = []

    def fill(unused: list[_Ways]) -> Iterator[Layout]:
        here = len(laid)
        if here == len(cells):
            yield from_sequence(puzzle, [placement for placement, _ in laid])
            return
        deadline.check()
        needed = [(side, laid[there][1][facing].mate) for side, there, facing in seams[here]]
        needed += outer[here]
        clue = clues.get(cells[here])
        for index, ways in enumerate([clue] if clue else unused):
            for way in ways:
                tally.work += 1
                if _fits(way[1], needed):
                    laid.append(way)
                    yield from fill(unused if clue else unused[:index] + unused[index + 1 :])
                    laid.pop()

    seen = set()
    deck = [[(one, one.edges) for one in puzzle.placements(card)] for card in puzzle.free_cards]
    for solution in fill(deck):
        tally.total += 1
        if (picture := canonical(puzzle, solution)) not in seen:
            seen.add(picture)
            tally.distinct += 1
            yield solution


def _earlier_neighbours(puzzle: Puzzle, cell: Cell) -> list[tuple[int, int, int]]:
    """Each side that meets a cell filled before: the side, that cell's number, and its side."""
    return [
        (int(side), puzzle.cells.index(beyond[0]), int(beyond[1]))
        for side in puzzle.board.sides(cell)
        if (beyond := puzzle.board.across(cell, side)) and beyond[0] < cell
    ]


def _outer_labels(puzzle: Puzzle, cell: Cell) -> list[tuple[int, str]]:
    """What the border or the frame asks of this cell's sides."""
    labels = ((side, puzzle.outer_labels.get((cell, side))) for side in puzzle.board.sides(cell))
    return [(int(side), label.name) for side, label in labels if label]


def _fits(edges: Edges, needed: list[tuple[int, str]]) -> bool:
    for side, name in needed:  # noqa: SIM110 - all() would make the whole search twice as slow.
        if edges[side].name != name:
            return False
    return True
