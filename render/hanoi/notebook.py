"""Draws positions and puzzles as SVG, for notebooks."""

from collections.abc import Iterator

from knobel.models.hanoi.position import PEG_NAMES, Position, Puzzle
from knobel.render.drawing import INK, Polygon, Shape, Text, moved, rectangle, svg_document

_MAX_DISKS = 64
# In pixels.
_PEG_WIDTH = 110  # The space for one peg with its disks.
_NARROWEST = 26  # Every disk is wider than this.
_MARGIN = 10
_CAPTION = 22  # The height of a line of text.
_COLOURS = ("#56b4e9", "#f0a01e")  # Alternating, as neighbouring sizes look alike.


def position_svg(position: Position) -> str | None:
    return _svg({"": position}, repr(position))


def puzzle_svg(puzzle: Puzzle) -> str | None:
    if puzzle.goal is None:
        return _svg({"Start; the goal is a tower on any peg": puzzle.start}, repr(puzzle))
    return _svg({"Start": puzzle.start, "Goal": puzzle.goal}, repr(puzzle))


def _svg(positions: dict[str, Position], title: str) -> str | None:
    """Positions of one size side by side, under their captions. None if they are too large."""
    first = next(iter(positions.values()))
    if first.disks > _MAX_DISKS:
        return None
    thickness = max(4, min(16, 240 // first.disks))
    width = first.pegs * _PEG_WIDTH + 2 * _MARGIN
    caption_height = _CAPTION if any(positions) else 0
    floor = _MARGIN + caption_height + (first.disks + 1) * thickness
    shapes: list[Shape] = []
    for place, (caption, position) in enumerate(positions.items()):
        shapes.append(Text(caption, complex((place + 0.5) * width, _MARGIN + 6), 14))
        shapes += moved(_pegs(position, thickness), complex(place * width + _MARGIN, floor))
    return svg_document(shapes, len(positions) * width, floor + _CAPTION + 4, "px", title)


def _pegs(position: Position, thickness: int) -> Iterator[Shape]:
    """The pegs and their disks. Points are complex numbers x + yj, and the base is at y = 0."""
    height = (position.disks + 1) * thickness
    yield Polygon(rectangle(0, position.pegs * _PEG_WIDTH, 3), INK, None)
    for peg, stack in enumerate(position.stacks):
        middle = (peg + 0.5) * _PEG_WIDTH
        yield Polygon(rectangle(complex(middle - 1.5, -height), 3, height), INK, None)
        yield Text(PEG_NAMES[peg], complex(middle, 14), 13)
        for level, disk in enumerate(stack, 1):
            width = _NARROWEST + (_PEG_WIDTH - 8 - _NARROWEST) * disk / position.disks
            top = complex(middle, -level * thickness)
            yield Polygon(rectangle(top - width / 2, width, thickness), _COLOURS[disk % 2])
            if thickness >= 12:
                yield Text(str(disk), top + 0.5j * thickness, 11)
