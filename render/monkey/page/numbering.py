"""Converts a puzzle to JSON data for the scripts, numbering its labels, placements and cells."""

import cmath
import math
from collections.abc import Mapping

from knobel.models.monkey.layout import Layout
from knobel.models.monkey.puzzle import AnySide, Cell, Label, Puzzle
from knobel.models.monkey.text_labels import with_a_label_for_each_text
from knobel.models.monkey.texts import Texts
from knobel.render.drawing import Polygon, Text, svg_elements
from knobel.render.monkey.artwork import Artwork

_MAX_FONT_SIZE = 9  # In printed millimetres. It exceeds a sheet's, as cards on a phone are small.


class Numbering:
    """Numbers a puzzle's labels, placements and cells from 0, and describes it in those numbers.

    If the puzzle has texts, each different text is a label here, and so is the blank edge.
    """

    def __init__(self, puzzle: Puzzle, images: Mapping[str, bytes] | None = None) -> None:
        self.artwork = Artwork(puzzle, images, max_font_size=_MAX_FONT_SIZE)
        self._text_of: dict[Label, str | None] = {}
        if texts := puzzle.texts:
            puzzle = with_a_label_for_each_text(puzzle)
            for card in puzzle.cards:
                self._text_of.update(zip(card.edges, texts.cards[card.id], strict=True))
        self.puzzle = puzzle
        labels = dict.fromkeys([*puzzle.labels, *puzzle.outer_labels.values(), *puzzle.frame])
        placements = (one for card in puzzle.cards for one in puzzle.placements(card))
        self._labels = {label: number for number, label in enumerate(labels)}
        self._placements = {one: number for number, one in enumerate(placements)}
        self._cells = {cell: number for number, cell in enumerate(puzzle.cells)}

    def data(self) -> dict[str, object]:
        """The argument of the Puzzle constructor in puzzle.js, which documents each key."""
        puzzle, geometry = self.puzzle, self.artwork.geometry
        return {
            "ids": [card.id for card in puzzle.cards],
            "looks": [[self._labels[label] for label in one.edges] for one in self._placements],
            "turns": len(puzzle.turns),
            "labels": [self._label(label) for label in self._labels],
            "cells": [self._cell(cell) for cell in puzzle.cells],
            "border": self._labels[puzzle.border] if puzzle.border else None,
            "framed": bool(puzzle.frame),
            "corners": [_point(corner) for corner in geometry.corners],
            "fontSize": self.artwork.smallest_font_size if puzzle.texts else None,
        }

    def layout(self, solution: Layout) -> list[int]:
        return [self._placements[placement] for placement in solution.placed.values()]

    def drawings(self) -> str:
        """An SVG group for each label, with the ids `half0`, `half1` and so on.

        Labels that differ only in colour share one copy of the outlines, to keep the page small.
        """
        figures: dict[str, int] = {}
        halves = []
        for label, number in self._labels.items():
            if self._text_of or label in self.artwork.own_drawings:
                text = self._text_of.get(label)
                shapes = self.artwork.text(text) if self._text_of else self.artwork.half(label)
                halves.append(f'<g id="half{number}">{svg_elements(shapes)}</g>')
                continue
            shapes = self.artwork.half(label, colour="currentColor")
            outlines = svg_elements(shape for shape in shapes if isinstance(shape, Polygon))
            badge = svg_elements(shape for shape in shapes if isinstance(shape, Text))
            figure = figures.setdefault(outlines, len(figures))
            colour = self.artwork.motif_of[label].colour
            use = f'<use href="#figure{figure}" color="{colour}"/>'
            halves.append(f'<g id="half{number}">{use}{badge}</g>')
        shared = [f'<g id="figure{number}">{svg}</g>' for svg, number in figures.items()]
        return "\n".join(shared + halves)

    def _label(self, label: Label) -> dict[str, object]:
        if self.puzzle.texts:
            return self._text_label(self.puzzle.texts, self._text_of[label])
        motif = self.artwork.motif_of[label]
        if label == label.partner:
            part = "whole"
        elif label == motif.head:
            part = "head"
        else:
            part = "body"
        fits = [self._labels[label.partner]] if label.partner in self._labels else []
        return {"fits": fits, "name": [motif.figure, motif.number, part]}

    def _text_label(self, texts: Texts, text: str | None) -> dict[str, object]:
        """A text may fit several others. It is None for the blank, which fits nothing."""
        fits = [self._labels[one] for one, other in self._text_of.items() if texts.fit(text, other)]
        return {"fits": fits, "text": text}

    def _cell(self, cell: Cell) -> dict[str, object]:
        geometry = self.artwork.geometry
        clue = dict(self.puzzle.clues).get(cell)
        return {
            "at": cell,
            "centre": _point(geometry.centre(cell)),
            "angle": round(math.degrees(cmath.phase(geometry.heading(cell)))),
            "sides": [self._side(cell, side) for side in self.puzzle.board.sides(cell)],
            "clue": self._placements[clue] if clue else None,
        }

    def _side(self, cell: Cell, side: AnySide) -> dict[str, object]:
        if across := self.puzzle.board.across(cell, side):
            neighbour, facing_side = across
            return {"name": str(side), "across": [self._cells[neighbour], facing_side]}
        if label := self.puzzle.outer_labels.get((cell, side)):
            return {"name": str(side), "needs": self._labels[label]}
        return {"name": str(side)}


def _point(point: complex) -> tuple[float, float]:
    return round(point.real, 2), round(point.imag, 2)
