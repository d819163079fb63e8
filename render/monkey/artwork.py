"""Chooses the drawing for each label, and draws cards.

A label and its partner share a figure, which is cut in two at the seam. A label that names an
animal or a colour gets it. The user's own images take the place of the stock figures. The cards
of a puzzle with texts show those instead.

Points are complex numbers with y downwards, and a square card is 100 wide. `moved(shapes, to,
factor)` multiplies by `factor` and then shifts, so the factor -1 turns shapes upside down. An
upright card is centred on the origin, with its first edge on top at y = -APOTHEM.
"""

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from knobel.models.errors import InputError
from knobel.models.monkey.label_statistics import supplies
from knobel.models.monkey.puzzle import Label, Placement, Puzzle
from knobel.models.monkey.texts import Texts
from knobel.render.drawing import INK, WHITE, Group, Polygon, Shape, Text, ellipse, moved
from knobel.render.monkey import own_images
from knobel.render.monkey.figures import ANIMALS, ORNAMENTS
from knobel.render.monkey.geometry import APOTHEM, Geometry

BORDER = "border"
_BORDER_COLOUR = "#8b909a"
_BORDER_WIDTH = 8
_GREY = "#6b707a"
_HIGHLIGHT_COLOUR = "#ffe566"
# Among texts, a card's number is small and grey, so that nobody takes it for an answer.
_NUMBER_SCALE_AMONG_TEXTS = 0.31  # Millimetres per unit.

# Based on Okabe and Ito's palette for colour-blind readers, in the order of the animals.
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
    """The picture that a label and its partner form. `head` is the label with the upper half.

    When the figures run out they are used again, and told apart by a `number` from 2.
    """

    head: Label
    figure: str
    colour: str
    number: int = 1


class Artwork:
    """The drawings for one puzzle.

    `images` are whole pictures by file name, and `edge_images` are photos of the upper halves of
    cards, by the name of the label on their top edge. `max_font_size` is for short texts, in
    millimetres on a card of the usual size.
    """

    def __init__(
        self,
        puzzle: Puzzle,
        images: Mapping[str, bytes] | None = None,
        edge_images: Mapping[str, bytes] | None = None,
        max_font_size: float | None = None,
    ) -> None:
        self.geometry = Geometry(puzzle.board)
        self.texts = puzzle.texts
        self.text_drawings: dict[str, Group] = {}
        self.smallest_font_size = math.inf  # Among the texts.
        if self.texts:
            if images is not None:
                raise InputError("this puzzle shows its own texts and images; leave out images.")
            self._set_texts(self.texts, max_font_size)
        self.motifs = [] if self.texts else _choose_motifs(puzzle)
        self.motif_of: dict[Label, Motif] = {}
        for motif in self.motifs:
            self.motif_of[motif.head] = self.motif_of[motif.head.partner] = motif
        self.own_drawings: dict[Label, Group] = {}
        if images is not None:
            heads = [motif.head for motif in self.motifs]
            self.own_drawings |= own_images.picture_halves(images, heads, self.geometry)
        if edge_images:
            labels = self.motif_of
            self.own_drawings |= own_images.photographed_edges(edge_images, labels, self.geometry)
        self.has_photos = bool(edge_images)
        self.highlights: dict[str, str] = {}  # A word to print on a card, by the card's id.
        self.set_mark = ""  # A letter on every card, which tells printed copies apart.

    def _set_texts(self, texts: Texts, max_font_size: float | None) -> None:
        from knobel.render.monkey.edge_texts import EdgeTypesetter

        typesetter = EdgeTypesetter(texts.on_cards, texts.images, self.geometry, max_font_size)
        self.text_drawings = {text: typesetter.draw(text) for text in texts.on_cards}
        self.smallest_font_size = typesetter.smallest_font_size

    def whole(self, motif: Motif) -> list[Shape]:
        """Draw both halves of a picture, with their seam on the x axis and the head above it."""
        head, tail = motif.head, motif.head.partner
        if head not in self.own_drawings and tail not in self.own_drawings:
            return self._figure(motif)
        upper = moved(self.half(head), -APOTHEM * 1j, -1)
        lower = moved(self.half(tail), APOTHEM * 1j)
        return [*upper, *lower]

    def half(self, label: Label, colour: str | None = None) -> list[Shape]:
        """Draw a label on the top edge of an upright card."""
        if self.texts:
            return []
        if label in self.own_drawings:
            return [self.own_drawings[label]]
        motif = self.motif_of[label]
        figure = self._figure(motif._replace(colour=colour or motif.colour))
        # The half below the seam is kept, so the figure is turned upside down to keep its head.
        turned = moved(figure, 0, -1 if label == motif.head else 1)
        return list(moved(_below_seam(turned), -1j * APOTHEM))

    def card(self, placement: Placement, heading: complex) -> Iterator[Shape]:
        """Draw a card without its outline, centred on the origin and rotated by `heading`."""
        yield Polygon(tuple(corner * heading for corner in self.geometry.corners), WHITE, None)
        if self.texts:
            edges = [self.text(text) for text in self.texts.shown(placement)]
        else:
            edges = [self.half(label) for label in placement.edges]
        for side, shapes in enumerate(edges):
            yield from moved(shapes, 0, heading * self.geometry.turn**side)
        scale = _NUMBER_SCALE_AMONG_TEXTS / self.geometry.scale_for_texts if self.texts else 1
        yield from moved(self._card_number(placement), 0, scale)

    def text(self, text: str | None) -> list[Shape]:
        """Draw a text, or a blank, on the top edge of an upright card."""
        return [] if text is None else [self.text_drawings[text]]

    def _card_number(self, placement: Placement) -> Iterator[Shape]:
        number = placement.card.id + ("f" if placement.flipped else "")
        highlight = self.highlights.get(placement.card.id)
        if highlight:
            yield Polygon(ellipse(0, 13, 13), _HIGHLIGHT_COLOUR)
            yield Text(highlight, -8j, 5.5)
        elif self.has_photos:
            yield Polygon(ellipse(0, 9, 9), WHITE, None)
        yield Text(number, 0, min(10, 36 / len(number)), fill=_GREY if self.texts else INK)
        if self.set_mark:
            yield Text(self.set_mark, 9.7j, 7)
        # Numbers such as 6 and 89 are underlined, as they could be read upside down.
        if set(number) <= set("689") and set(number) != {"8"}:
            yield Polygon((-3 + 5.5j, 3 + 5.5j), None, INK, 0.8, closed=False)

    def _figure(self, motif: Motif) -> list[Shape]:
        """Draw a whole stock figure, with its seam on the x axis."""
        end = self.geometry.side / 2
        if motif.figure == BORDER:
            # The ends are mitred, to meet the border of the next edge.
            inner = end * (1 - _BORDER_WIDTH / APOTHEM)
            down = _BORDER_WIDTH * 1j
            bar = (-end, -inner - down, inner - down, end, inner + down, -inner + down)
            return [Polygon(bar, motif.colour)]
        shapes: list[Shape] = [*(ANIMALS | ORNAMENTS)[motif.figure](motif.colour)]
        if motif.number > 1:
            badge = min(26, 0.66 * end) - 6j
            for at in (badge, -badge):
                shapes += [Polygon(ellipse(at, 4.6, 4.6), WHITE), Text(str(motif.number), at, 6.5)]
        # Cards with longer edges have room for larger figures.
        scale = min(1.18, 0.78 + 0.005 * end)
        return list(moved(shapes, 0, scale))


def _choose_motifs(puzzle: Puzzle) -> list[Motif]:
    """Labels with a partner get animals, and labels that fit themselves get ornaments."""
    heads = [supply.label for supply in supplies(puzzle)]
    for label in puzzle.outer_labels.values():  # The frame may need a label that is on no card.
        if label not in heads and label.partner not in heads:
            heads.append(label)
    paired = [head for head in heads if head != head.partner]
    self_fitting = [head for head in heads if head == head.partner and head != puzzle.border]
    motifs = [*_assign(paired, list(ANIMALS)), *_assign(self_fitting, list(ORNAMENTS))]
    if puzzle.border and puzzle.border == puzzle.border.partner:
        motifs.append(Motif(puzzle.border, BORDER, _BORDER_COLOUR))
    return motifs


def _assign(heads: Sequence[Label], figures: list[str]) -> Iterator[Motif]:
    """Give each label the figure that it names, or else the least used one."""
    named = {head: _first_word_among(head, figures) for head in heads}
    uses = dict.fromkeys(figures, 0)
    named_first = sorted(heads, key=lambda head: named[head] is None)
    for head in named_first:
        figure = named[head] or min(uses, key=uses.__getitem__)
        if colour_name := _first_word_among(head, list(_NAMED_COLOURS)):
            colour = _NAMED_COLOURS[colour_name]
        else:
            # Each further use of a figure gets another colour.
            colour = _PALETTE[(figures.index(figure) + 3 * uses[figure]) % len(_PALETTE)]
        uses[figure] += 1
        yield Motif(head, figure, colour, uses[figure])


def _first_word_among(label: Label, choices: Sequence[str]) -> str | None:
    """The first word of a label's name that is among the choices. `redFish` is two words."""
    words = re.findall(r"[A-ZÄÖÜ]?[^\W\d_A-ZÄÖÜ]+|[A-ZÄÖÜ]+", label.name)
    return next((word.lower() for word in words if word.lower() in choices), None)


def _below_seam(shapes: Iterable[Shape]) -> Iterator[Shape]:
    """Clip the shapes to the half-plane below the x axis (Sutherland-Hodgman)."""
    for shape in shapes:
        if not isinstance(shape, Polygon):
            if shape.at.imag > 0:
                yield shape
            continue
        points: list[complex] = []
        previous = shape.points[-1 if shape.closed else 0]
        for point in shape.points:
            if (previous.imag < 0) != (point.imag < 0):
                fraction = previous.imag / (previous.imag - point.imag)
                points.append(previous + (point - previous) * fraction)
            if point.imag >= 0:
                points.append(point)
            previous = point
        if any(point.imag > 0.01 for point in points):
            yield shape._replace(points=tuple(points))
