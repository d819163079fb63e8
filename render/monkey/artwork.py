"""Giving each label half a figure, and putting the halves on a card."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from knobel.models.monkey.label_statistics import supplies
from knobel.models.monkey.puzzle import Edges, Label, Puzzle
from knobel.render.drawing import INK, WHITE, Polygon, Shape, Text, ellipse, moved
from knobel.render.monkey.figures import ANIMALS, ORNAMENTS
from knobel.render.monkey.geometry import APOTHEM, Geometry

BORDER = "border"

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


class Motif(NamedTuple):
    """What two labels show together. A figure that is used again gets a `number`, from 2."""

    head: Label
    figure: str
    colour: str
    number: int = 1


class Artwork:
    """A label that names a figure or a colour gets it."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.geometry = Geometry(puzzle.board)
        heads = [supply.label for supply in supplies(puzzle)]
        for label in puzzle.outer_labels.values():  # It may be on no card.
            if label not in heads and label.partner not in heads:
                heads.append(label)
        halves = [head for head in heads if head != head.partner]
        whole = [head for head in heads if head == head.partner and head != puzzle.border]
        self.motifs = [*_motifs(halves, list(ANIMALS)), *_motifs(whole, list(ORNAMENTS))]
        if puzzle.border and puzzle.border == puzzle.border.partner:
            self.motifs.append(Motif(puzzle.border, BORDER, "#8b909a"))
        self.motif_of = {
            x: motif for motif in self.motifs for x in (motif.head, motif.head.partner)
        }

    def whole(self, motif: Motif) -> list[Shape]:
        """Both halves, with their seam on the real axis."""
        end = self.geometry.side / 2
        if motif.figure == BORDER:
            inner = end * (1 - 8 / APOTHEM)  # Mitred, to meet the border of the next edge.
            bar = (-end, -inner - 8j, inner - 8j, end, inner + 8j, -inner + 8j)
            return [Polygon(bar, motif.colour)]
        shapes: list[Shape] = [*(ANIMALS | ORNAMENTS)[motif.figure](motif.colour)]
        if motif.number > 1:
            badge = min(26, 0.66 * end) - 6j
            for at in (badge, -badge):
                shapes += [Polygon(ellipse(at, 4.6, 4.6), WHITE), Text(str(motif.number), at, 6.5)]
        # The longer the edges, the more room a figure has beside those of the next ones.
        return list(moved(shapes, 0, min(1.18, 0.78 + 0.005 * end)))

    def half(self, label: Label, colour: str | None = None) -> list[Shape]:
        """A label's half as it hangs from the top edge of an upright card."""
        motif = self.motif_of[label]
        whole = self.whole(motif._replace(colour=colour or motif.colour))
        facing = moved(whole, 0, -1 if label == motif.head else 1)
        return list(moved(_below_seam(facing), -1j * APOTHEM))

    def card(self, edges: Edges, caption: str, heading: complex) -> Iterator[Shape]:
        """A card round the origin."""
        outline = tuple(corner * heading for corner in self.geometry.corners)
        yield Polygon(outline, WHITE, None)
        for side, label in enumerate(edges):
            yield from moved(self.half(label), 0, heading * self.geometry.turn**side)
        yield Polygon(outline, None, INK, 0.5)
        yield Text(caption, 0, min(10, 36 / len(caption)))
        if set(caption) <= set("689") and set(caption) != {"8"}:  # It could be read upside down.
            yield Polygon((-3 + 5.5j, 3 + 5.5j), None, INK, 0.8, closed=False)


def _words(label: Label) -> list[str]:
    return [word.lower() for word in re.findall(r"[A-ZÄÖÜ]?[^\W\d_A-ZÄÖÜ]+|[A-ZÄÖÜ]+", label.name)]


def _motifs(heads: Sequence[Label], figures: list[str]) -> Iterator[Motif]:
    named = {head: next((word for word in _words(head) if word in figures), None) for head in heads}
    uses = dict.fromkeys(figures, 0)
    for head in sorted(heads, key=lambda head: named[head] is None):
        figure = named[head] or min(uses, key=uses.__getitem__)
        uses[figure] += 1
        colours = [_NAMED_COLOURS[word] for word in _words(head) if word in _NAMED_COLOURS]
        usual = _PALETTE[(figures.index(figure) + 3 * (uses[figure] - 1)) % len(_PALETTE)]
        yield Motif(head, figure, colours[0] if colours else usual, uses[figure])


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
