"""Choose the order in which the beam search and the estimate fill the cells.

The order goes line by line from one corner. The best corner is the one from which the seams are
closed earliest, while there are still many cards to choose from. A seam is closed once both of its
cells hold a card.
"""

from collections.abc import Collection
from itertools import product

from knobel.models.monkey.puzzle import Cell, Puzzle

# How many lines at the end are filled crosswise, relative to the length of a line.
_CROSSWISE_SHARE = 0.32


def cell_order(puzzle: Puzzle, fixed: Collection[Cell]) -> list[Cell]:
    """The cells to fill: all but the `fixed` ones, which already hold cards."""
    orders = [
        _line_by_line(puzzle, by_columns, line_direction, cell_direction)
        for by_columns, line_direction, cell_direction in product((False, True), (1, -1), (1, -1))
    ]
    best = min(orders, key=lambda order: _total_closing_depth(puzzle, fixed, order))
    cells = dict.fromkeys([*_corners_to_fill_first(puzzle), *best])
    return [cell for cell in cells if cell not in fixed]


def _line_by_line(
    puzzle: Puzzle, by_columns: bool, line_direction: int, cell_direction: int
) -> list[Cell]:
    """Row by row, and the last few rows column by column; or the reverse.

    That keeps the last empty cells compact, so that they have fewer seams to match. The directions
    are 1 or -1, for the order of the lines and of the cells within a line.
    """
    line, position = {}, {}
    for cell in puzzle.cells:
        row, column = puzzle.board.spot(cell)
        line[cell] = (column if by_columns else row) * line_direction
        position[cell] = (row if by_columns else column) * cell_direction
    lines = set(line.values())
    crosswise_lines = round(_CROSSWISE_SHARE * len(puzzle.cells) / len(lines))
    first_crosswise = max(lines) + 1 - crosswise_lines

    early = [cell for cell in puzzle.cells if line[cell] < first_crosswise]
    late = [cell for cell in puzzle.cells if line[cell] >= first_crosswise]
    early.sort(key=lambda cell: (line[cell], position[cell]))
    late.sort(key=lambda cell: (position[cell], line[cell]))
    return early + late


def _total_closing_depth(puzzle: Puzzle, fixed: Collection[Cell], order: list[Cell]) -> int:
    """The sum, over all seams, of the depth at which both of their cells hold a card."""
    depths = {cell: 0 if cell in fixed else depth for depth, cell in enumerate(order)}
    return sum(max(depths[one], depths[other]) for (one, _), (other, _) in puzzle.board.seams)


def _corners_to_fill_first(puzzle: Puzzle) -> list[Cell]:
    """The corner cells, unless the border's label has no edges to spare for the seams.

    Few cards suit a corner. If they may also lie elsewhere, they would be used up too early.
    """
    cell_of_each_outer_side = [
        cell for cell, _ in puzzle.outer_labels
    ]  # Once for each of its outer sides.
    border_edges = sum(card.edges.count(puzzle.border) for card in puzzle.cards)
    if puzzle.border and border_edges <= len(cell_of_each_outer_side):
        return []
    return [cell for cell in puzzle.cells if cell_of_each_outer_side.count(cell) > 1]
