"""The textbook backtracking search: fill the cells row by row, and try each card in each turn.

It has no index and no symmetry breaking, so the tests trust it to judge the faster solvers.
"""

from collections.abc import Iterator

from knobel.engine.deadline import Deadline
from knobel.engine.monkey.results import Tally
from knobel.models.monkey.equivalence import canonical
from knobel.models.monkey.layout import Layout, from_sequence
from knobel.models.monkey.puzzle import Cell, Edges, Placement, Puzzle

_Placements = list[tuple[Placement, Edges]]  # Of one card, each with the edges that it shows.


def find_solutions(puzzle: Puzzle, deadline: Deadline, tally: Tally) -> Iterator[Layout]:
    """Yield each distinct solution. Every placement that is tried counts as one test."""
    seen = set()
    for solution in _all_solutions(puzzle, deadline, tally):
        tally.total += 1
        pattern = canonical(puzzle, solution)
        if pattern not in seen:
            seen.add(pattern)
            tally.distinct += 1
            yield solution


def _all_solutions(puzzle: Puzzle, deadline: Deadline, tally: Tally) -> Iterator[Layout]:
    cells = puzzle.cells
    clues = {cell: [(placement, placement.edges)] for cell, placement in puzzle.clues}
    earlier_neighbours = [_earlier_neighbours(puzzle, cell) for cell in cells]
    outer_labels = [_outer_labels(puzzle, cell) for cell in cells]
    placed: list[tuple[Placement, Edges]] = []

    def fill(unused: list[_Placements]) -> Iterator[Layout]:
        depth = len(placed)
        if depth == len(cells):
            yield from_sequence(puzzle, [placement for placement, _ in placed])
            return
        deadline.check()
        required = outer_labels[depth].copy()
        for side, neighbour, neighbour_side in earlier_neighbours[depth]:
            _, neighbour_edges = placed[neighbour]
            required.append((side, neighbour_edges[neighbour_side].mate))
        clue = clues.get(cells[depth])
        for index, card in enumerate([clue] if clue else unused):
            for placement, edges in card:
                tally.work += 1
                if _shows(edges, required):
                    placed.append((placement, edges))
                    yield from fill(unused if clue else unused[:index] + unused[index + 1 :])
                    placed.pop()

    cards = [
        [(placement, placement.edges) for placement in puzzle.placements(card)]
        for card in puzzle.free_cards
    ]
    return fill(cards)


def _earlier_neighbours(puzzle: Puzzle, cell: Cell) -> list[tuple[int, int, int]]:
    """Each side that meets a cell filled before: the side, that cell's number, and its side."""
    neighbours = []
    for side in puzzle.board.sides(cell):
        if across := puzzle.board.across(cell, side):
            neighbour, neighbour_side = across
            if neighbour < cell:
                neighbours.append((int(side), puzzle.cells.index(neighbour), int(neighbour_side)))
    return neighbours


def _outer_labels(puzzle: Puzzle, cell: Cell) -> list[tuple[int, str]]:
    """The labels that the border or the frame requires of this cell's sides."""
    labels = ((side, puzzle.outer_labels.get((cell, side))) for side in puzzle.board.sides(cell))
    return [(int(side), label.name) for side, label in labels if label]


def _shows(edges: Edges, required: list[tuple[int, str]]) -> bool:
    for side, name in required:  # noqa: SIM110 - all() would make the whole search twice as slow.
        if edges[side].name != name:
            return False
    return True
