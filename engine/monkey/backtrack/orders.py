"""Orders in which to fill the cells of any board. A good one meets many seams early."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice, product

from knobel.models.monkey.board import Board, Cell, Point
from knobel.models.monkey.puzzle import Puzzle

Order = tuple[Cell, ...]


def growing(puzzle: Puzzle, start: Cell, variant: int = 0) -> Order:
    """A compact patch that grows from `start`. Each variant leans another way."""
    board = puzzle.board
    if board.is_rectangle:
        return _block(puzzle, start, across_first=not variant)
    inwards = sorted(board.corners(start), key=lambda at: _distance(board, board.middle, at))
    focus = inwards[variant]
    return closing(puzzle, [start], sorted(board.cells, key=lambda at: _distance(board, at, focus)))


def _distance(board: Board, cell: Cell, point: Point) -> float:
    return round(math.dist(board.centre(cell), point), 6)  # So that all machines break ties alike.


def around(puzzle: Puzzle, given: Collection[Cell]) -> Iterator[Order]:
    """Orders that begin with the cells of given cards."""
    is_rectangle = puzzle.board.is_rectangle
    scans = islice(from_corner(puzzle), 2) if is_rectangle and puzzle.outer_labels else ()
    for preference in (*scans, growing(puzzle, min(given)), puzzle.cells):
        yield (tightest_first if is_rectangle else closing)(puzzle, given, preference)


def inwards(puzzle: Puzzle, start: Cell) -> Iterator[Order]:
    """Orders for a board with a border or a frame."""
    yield _rim_first(puzzle, start, clockwise=True)
    yield growing(puzzle, start)
    yield _rim_first(puzzle, start, clockwise=False)
    yield closing(puzzle, [start], puzzle.cells)


def _rim_first(puzzle: Puzzle, start: Cell, *, clockwise: bool) -> Order:
    """The cells that touch the rim, if only with a corner, and then the others."""
    board = puzzle.board
    at_rim = {side: junction for junction in board.junctions for side in junction}
    sides = board.rim if clockwise else board.rim[::-1]
    ring = list(dict.fromkeys(cell for side in sides for cell, _ in at_rim[side]))
    first = ring.index(start) if start in ring else 0
    laid = closing(puzzle, [start], ring[first:] + ring[:first])
    return closing(puzzle, laid, board.cells)


def closing(puzzle: Puzzle, start: Iterable[Cell], preference: Sequence[Cell]) -> Order:
    """As `tightest_first`, and among equals the cell that comes nearest to closing a junction.

    The last card round a junction has one more edge to match. Among triangles that takes six
    cards, so the choice must look further ahead than the next seam.
    """
    board, order = puzzle.board, list(start)
    rank = {cell: place for place, cell in enumerate(preference)}
    decided = Counter(cell for cell, _ in puzzle.outer_labels)
    gaps: dict[Cell, list[set[Cell]]] = {cell: [] for cell in board.cells}
    for junction in board.junctions:
        if puzzle.outer_labels or all(board.across(*side) for side in junction):
            empty = {cell for cell, _ in junction}
            for cell in empty:
                gaps[cell].append(empty)

    def urgency(cell: Cell) -> tuple[int, float, int]:
        return -decided[cell], min(map(len, gaps[cell]), default=math.inf), rank[cell]

    waiting = set(preference) - set(order)
    reached: set[Cell] = set()
    for laid in order:
        for gap in gaps[laid]:
            gap.remove(laid)
        decided.update(board.neighbours(laid))
        reached.update(board.neighbours(laid))
        if laid == order[-1] and (choice := waiting & reached):
            order.append(min(choice, key=urgency))
            waiting.remove(order[-1])
    return tuple(order)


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
