"""Orders in which to fill the cells of any board. A good one meets many seams early."""

from collections.abc import Iterable, Iterator
from itertools import product

from knobel.models.monkey.puzzle import Cell, Puzzle

Order = tuple[Cell, ...]


def growing(puzzle: Puzzle, start: Cell, variant: int = 0) -> Order:
    """A compact patch that grows from `start`. Each variant leans another way."""
    return _block(puzzle, start, across_first=not variant)


def tightest_first(puzzle: Puzzle, start: Iterable[Cell], preference: Order) -> Order:
    """After `start`, always the cell with the most edges already decided."""
    order = list(start)
    decided = dict.fromkeys(preference, 0)
    for cell, _ in puzzle.outer_labels:
        decided[cell] += 1
    for index in range(len(preference)):
        if index == len(order):
            order.append(max(decided, key=decided.__getitem__))
        del decided[order[index]]
        for neighbour in puzzle.board.neighbours(order[index]):
            if neighbour in decided:
                decided[neighbour] += 1
    return tuple(order)


# For rectangles of squares


def _block(puzzle: Puzzle, start: Cell, *, across_first: bool = True) -> Order:
    """A block that grows from `start` by whole lines, as square as the board allows.

    It grows towards the farther side until it meets it. So the orders from all the cells of a
    quarter of the board have the same shape for as long as possible, and share their search.
    """
    rows, cols = _outwards(start.row, puzzle.rows), _outwards(start.col, puzzle.cols)
    order = [start]
    height = width = 1
    while height < puzzle.rows or width < puzzle.cols:
        wider = width <= height if across_first else width < height
        if height == puzzle.rows or (wider and width < puzzle.cols):
            order += [Cell(row, cols[width]) for row in rows[:height]]
            width += 1
        else:
            order += [Cell(rows[height], col) for col in cols[:width]]
            height += 1
    return tuple(order)


def _outwards(start: int, length: int) -> list[int]:
    onwards, backwards = list(range(start + 1, length)), list(range(start - 1, -1, -1))
    return [start, *(onwards + backwards if 2 * start < length else backwards + onwards)]


def from_corner(puzzle: Puzzle) -> Iterator[Order]:
    """Orders from the top left cell, for a border or a frame. The usual winner comes first."""
    by_rows, by_cols = puzzle.cells, tuple(sorted(puzzle.cells, key=lambda cell: cell[::-1]))
    scans = [by_rows, by_cols] if puzzle.cols <= puzzle.rows else [by_cols, by_rows]
    yield from scans
    for scan in scans:
        yield tightest_first(puzzle, _ring(puzzle, clockwise=scan is by_rows), scan)
    for across_first in (True, False):
        yield _block(puzzle, Cell(0, 0), across_first=across_first)
    # Lines for a while; then across them, where the cards run out and short lines fail sooner.
    for lines in range(2, max(puzzle.rows, puzzle.cols) - 1):
        yield tuple(dict.fromkeys(by_rows[: lines * puzzle.cols] + by_cols))
        yield tuple(dict.fromkeys(by_cols[: lines * puzzle.rows] + by_rows))


def _ring(puzzle: Puzzle, *, clockwise: bool) -> list[Cell]:
    rows, cols = range(puzzle.rows), range(puzzle.cols)
    ring = [Cell(0, col) for col in cols] + [Cell(row, cols[-1]) for row in rows]
    ring += [Cell(rows[-1], col) for col in cols[::-1]] + [Cell(row, 0) for row in rows[::-1]]
    return list(dict.fromkeys(ring if clockwise else ring[::-1]))


def corners(puzzle: Puzzle) -> list[Cell]:
    ends = product((0, puzzle.rows - 1), (0, puzzle.cols - 1))
    return list(dict.fromkeys(Cell(*end) for end in ends))


def reflected(order: Order, corner: Cell) -> Order:
    """An order from the top left cell, mirrored to start from another corner."""
    return tuple(Cell(abs(corner.row - row), abs(corner.col - col)) for row, col in order)
