"""The order in which a sweep crosses the board."""

from collections.abc import Collection
from itertools import product

from knobel.models.monkey.puzzle import Cell, Puzzle

_LAST_LINES = 0.32  # As a share of a line's length.


def route(puzzle: Puzzle, given: Collection[Cell]) -> list[Cell]:
    """Of the routes from each corner, the one that meets its seams earliest, while cards abound."""
    routes = [_by_lines(puzzle, *way) for way in product((False, True), (1, -1), (1, -1))]
    best = min(routes, key=lambda order: _lateness(puzzle, given, order))
    return list(dict.fromkeys([*_choosy(puzzle), *best]))


def _by_lines(puzzle: Puzzle, transposed: bool, down: int, right: int) -> list[Cell]:
    """Line by line, and across the last few lines: a compact rest has fewer seams to match."""
    spots = {}
    for cell in puzzle.cells:
        line, place = puzzle.board.spot(cell)[:: -1 if transposed else 1]
        spots[cell] = line * down, place * right
    lines = sorted({line for line, _ in spots.values()})
    turn = lines[-1] + 1 - round(_LAST_LINES * len(spots) / len(lines))
    early = sorted((cell for cell in spots if spots[cell][0] < turn), key=spots.__getitem__)
    return early + sorted(spots.keys() - early, key=lambda cell: spots[cell][::-1])


def _lateness(puzzle: Puzzle, given: Collection[Cell], order: list[Cell]) -> int:
    depths = {cell: 0 if cell in given else depth for depth, cell in enumerate(order)}
    return sum(max(depths[one], depths[other]) for (one, _), (other, _) in puzzle.board.seams)


def _choosy(puzzle: Puzzle) -> list[Cell]:
    """The corners of a rim whose labels may lie inside too: their few cards would be gone later."""
    demands = [cell for cell, _ in puzzle.outer_labels]
    borders = sum(card.edges.count(puzzle.border) for card in puzzle.cards)
    if puzzle.border and borders <= len(demands):
        return []
    return [cell for cell in puzzle.cells if demands.count(cell) > 1]
