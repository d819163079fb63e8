"""Registers how a notebook draws puzzles and positions.

>>> from knobel import hanoi
>>> puzzle = hanoi.puzzle(3)
>>> puzzle, puzzle.start._repr_svg_()[:4]
(<Puzzle AAA to CCC>, '<svg')
"""

from knobel.models.hanoi.position import Position, Puzzle
from knobel.models.notebook import draw


@draw.register
def _draw_puzzle(puzzle: Puzzle) -> str | None:
    from knobel.render.hanoi.notebook import puzzle_svg

    return puzzle_svg(puzzle)


@draw.register
def _draw_position(position: Position) -> str | None:
    from knobel.render.hanoi.notebook import position_svg

    return position_svg(position)
