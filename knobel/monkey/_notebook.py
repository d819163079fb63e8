"""Registers the SVG drawings that a Jupyter notebook shows for a puzzle or a layout.

>>> from knobel import monkey
>>> puzzle = monkey.parse("a b c d", size="1x1")
>>> puzzle, puzzle._repr_svg_()[:4]
(<Puzzle 1x1, 1 card>, '<svg')
"""

from knobel.models.monkey.layout import Layout
from knobel.models.monkey.puzzle import Puzzle
from knobel.models.notebook import draw


@draw.register
def _draw_puzzle(puzzle: Puzzle) -> str:
    from knobel.render.monkey.board_svg import puzzle_svg

    return puzzle_svg(puzzle)


@draw.register
def _draw_layout(layout: Layout) -> str:
    from knobel.render.monkey.board_svg import layout_svg

    return layout_svg(layout)
