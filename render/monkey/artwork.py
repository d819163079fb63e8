"""Giving each label half a figure, and putting the halves on a card."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from knobel.models.monkey.census import supplies
from knobel.models.monkey.puzzle import Edges, Label, Puzzle
from knobel.render.drawing import INK, WHITE, Polygon, Shape, Text, ellipse, moved, rectangle
from knobel.render.monkey.figures import ANIMALS, ORNAMENTS

CARD = 100  # The side of a card, in the units of the figures.

# After Okabe and Ito's palette for colour-blind readers, in the order of the animals.
_PALETTE = ("#b9763f", "#56b4e9", "#f0a01e", "#9b87d1", "#eba6c8", "#18a383", "#f0e442", "#9ccc52")
_NAMED_COLOURS = {
    name: colour
    for names, colour in {
        "red rot": "#e5533d",
        "blue blau": "#4a9fe0",
        "green grün gruen": "#3fb36b",
        "yellow gelb": "#f0e442",
        "orange": "#f0a01e",
        "purple violet lila": "#9b87d1",
        "pink rosa": "#eba6c8",
        "brown braun": "#b9763f",
        "black schwarz": "#666b75",
        "grey gray grau": "#b4b8bf",
        "white weiß weiss": WHITE,
    }.items()
    for name in names.split()
}


class Picture(NamedTuple):
    head: Label
    name: str  # Of the figure, such as "owl".
    shapes: list[Shape]


class Artwork:
    """A label that names a figure or a colour gets it. Past the last figure, they are numbered."""

    def __init__(self, puzzle: Puzzle) -> None:
        heads = [supply.label for supply in supplies(puzzle)]
        halves = [head for head in heads if head != head.partner]
        whole = [head for head in heads if head == head.partner and head != puzzle.border]
        self.pictures = [*_pictures(halves, list(ANIMALS)), *_pictures(whole, list(ORNAMENTS))]
        if puzzle.border in heads and puzzle.border and puzzle.border not in halves:
            frame = Polygon((-50, -42 - 8j, 42 - 8j, 50, 42 + 8j, -42 + 8j), "#8b909a")
            self.pictures.append(Picture(puzzle.border, "border", [frame]))
        # Each half as it hangs from the top edge of a card, whose middle is the origin.
        self.halves: dict[Label, list[Shape]] = {}
        self.names: dict[Label, str] = {}
        for head, name, shapes in self.pictures:
            for label, turn, part in ((head.partner, 1, " body"), (head, -1, " head")):
                self.halves[label] = list(moved(_below_seam(moved(shapes, 0, turn)), -50j))
                self.names[label] = name + (part if head != head.partner else "")

    def card(self, edges: Edges, caption: str) -> Iterator[Shape]:
        """A card with its top left corner at the origin."""
        middle = complex(CARD, CARD) / 2
        for side, label in enumerate(edges):
            yield from moved(self.halves[label], middle, 1j**side)
        yield Polygon(rectangle(0, CARD, CARD), None, INK, 0.5)
        yield Text(caption, middle, min(10, 42 / len(caption)))
        if set(caption) <= set("689") and set(caption) != {"8"}:  # It could be read upside down.
            yield Polygon((middle - 3 + 5.5j, middle + 3 + 5.5j), None, INK, 0.8, closed=False)


def _words(label: Label) -> list[str]:
    return [word.lower() for word in re.findall(r"[A-ZÄÖÜ]?[^\W\d_A-ZÄÖÜ]+|[A-ZÄÖÜ]+", label.name)]


def _pictures(heads: Sequence[Label], figures: list[str]) -> Iterator[Picture]:
    named = {head: next((word for word in _words(head) if word in figures), None) for head in heads}
    uses = dict.fromkeys(figures, 0)
    for head in sorted(heads, key=lambda head: named[head] is None):
        figure = named[head] or min(uses, key=uses.__getitem__)
        uses[figure] += 1
        colours = [_NAMED_COLOURS[word] for word in _words(head) if word in _NAMED_COLOURS]
        usual = _PALETTE[(figures.index(figure) + 3 * (uses[figure] - 1)) % len(_PALETTE)]
        shapes: list[Shape] = [*(ANIMALS | ORNAMENTS)[figure](colours[0] if colours else usual)]
        if uses[figure] > 1:
            for at in (26 - 6j, -26 + 6j):
                shapes += [Polygon(ellipse(at, 4.6, 4.6), WHITE), Text(str(uses[figure]), at, 6.5)]
        yield Picture(head, figure + (f" {uses[figure]}" if uses[figure] > 1 else ""), shapes)


def _below_seam(shapes: Iterator[Shape]) -> Iterator[Shape]:
    """Cut off all that lies above the real axis."""
    for shape in shapes:
        if isinstance(shape, Text):
            if shape.at.imag > 0:
                yield shape
            continue
        points: list[complex] = []
        before = shape.points[-1 if shape.closed else 0]
        for point in shape.points:
            if (before.imag < 0) != (point.imag < 0):
                points.append(before + (point - before) * before.imag / (before.imag - point.imag))
            if point.imag >= 0:
                points.append(point)
            before = point
        if any(point.imag > 0.01 for point in points):
            yield shape._replace(points=tuple(points))
