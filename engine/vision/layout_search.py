"""A beam search for the likeliest layouts of cards whose labels are only known as probabilities.

Edge 4n + s is side s of card n, and placement 4n + t is card n after t clockwise turns.
"""

from typing import NamedTuple

import numpy as np

from knobel.engine.deadline import Deadline
from knobel.engine.vision.geometry import Array
from knobel.models.monkey.puzzle import Cell, Side

_BEAM_WIDTH = 3000


class Layouts(NamedTuple):
    """Full layouts, the likeliest first."""

    cells: list[Cell]
    placements: Array  # Indexed by layout and cell.
    log_probabilities: Array  # That all seams of a layout fit.
    seams: Array  # The edges that meet, indexed by layout, seam, and first or second.


def likeliest_layouts(fit_probability: Array, rows: int, cols: int, deadline: Deadline) -> Layouts:
    """`fit_probability` says for every two edges how likely it is that they fit."""
    log_fit = np.log(fit_probability + 1e-30).astype("f4")
    candidates = np.arange(len(log_fit))
    # Filling a growing square closes seams early, so the beam drops wrong layouts early.
    # Sorting by the larger of row and column gives that order.
    cells = sorted((Cell(row, col) for row in range(rows) for col in range(cols)), key=max)
    beam = np.zeros((1, 0), int)  # Placements, indexed by partial layout and filled cell.
    scores = np.zeros(1, "f4")
    for cell in cells:
        deadline.check()
        # The score of each partial layout (row) with each placement (column) in this cell.
        extended = scores[:, None] + np.where(_is_used(beam, len(candidates)), -np.inf, 0)
        for neighbour, their_side, own_side in _earlier_neighbours(cells, cell):
            their_edges = _edge_at(beam[:, neighbour], their_side)
            extended += log_fit[:, _edge_at(candidates, own_side)][their_edges]
        parents, placements = _best_entries(extended)
        beam = np.column_stack([beam[parents], placements])
        scores = extended[parents, placements]
    return Layouts(cells, beam, scores, _seams(beam, cells))


def _edge_at(placements: Array, side: int) -> Array:
    cards, turns = np.divmod(placements, 4)
    return np.asarray(4 * cards + (side - turns) % 4)


def _is_used(beam: Array, placement_count: int) -> Array:
    """Whether each partial layout already holds the card of each placement."""
    used_cards = np.zeros((len(beam), placement_count // 4), bool)
    np.put_along_axis(used_cards, beam // 4, True, axis=1)
    return used_cards.repeat(4, axis=1)


def _earlier_neighbours(cells: list[Cell], cell: Cell) -> list[tuple[int, Side, Side]]:
    """The indices of the cells above and to the left, each with its side and this cell's side."""
    neighbours = []
    if cell.row:
        neighbours.append((cells.index(Cell(cell.row - 1, cell.col)), Side.BOTTOM, Side.TOP))
    if cell.col:
        neighbours.append((cells.index(Cell(cell.row, cell.col - 1)), Side.RIGHT, Side.LEFT))
    return neighbours


def _best_entries(scores: Array) -> tuple[Array, ...]:
    """The rows and columns of as many of the highest finite scores as the beam holds."""
    flat = scores.ravel()
    count = min(_BEAM_WIDTH, int(np.isfinite(flat).sum()))
    best = np.argpartition(-flat, count - 1)[:count]
    return np.unravel_index(best[np.lexsort((best, -flat[best]))], scores.shape)


def _seams(beam: Array, cells: list[Cell]) -> Array:
    seams = [
        (_edge_at(beam[:, neighbour], their_side), _edge_at(beam[:, index], own_side))
        for index, cell in enumerate(cells)
        for neighbour, their_side, own_side in _earlier_neighbours(cells, cell)
    ]
    return np.array(seams).transpose(2, 0, 1)
