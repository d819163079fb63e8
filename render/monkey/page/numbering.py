"""A puzzle as the scripts know it, with a number for each label, card, placement and cell."""

import cmath
import math

from knobel.models.monkey.layout import Layout
from knobel.models.monkey.puzzle import AnySide, Cell, Label, Puzzle
from knobel.render.drawing import Polygon, Text, svg_elements
from knobel.render.monkey.artwork import Artwork


class Numbering:
    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.artwork = Artwork(puzzle)
        shown = dict.fromkeys([*puzzle.labels, *puzzle.outer_labels.values(), *puzzle.frame])
        placements = (one for card in puzzle.cards for one in puzzle.placements(card))
        self._labels = {label: number for number, label in enumerate(shown)}
        self._placements = {one: number for number, one in enumerate(placements)}
        self._cells = {cell: number for number, cell in enumerate(puzzle.cells)}

    def data(self) -> dict[str, object]:
        """puzzle.js describes each entry."""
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
        }

    def layout(self, solution: Layout) -> list[int]:
        return [self._placements[placement] for placement in solution.placed.values()]

    def drawings(self) -> str:
        """Each label's half, as `#half0` and so on. Those of one figure share its outlines."""
        figures: dict[str, int] = {}
        halves = []
        for label, number in self._labels.items():
            shapes = self.artwork.half(label, colour="currentColor")
            outlines = svg_elements(shape for shape in shapes if isinstance(shape, Polygon))
            badge = svg_elements(shape for shape in shapes if isinstance(shape, Text))
            figure = figures.setdefault(outlines, len(figures))
            colour = self.artwork.motif_of[label].colour
            use = f'<use href="#figure{figure}" color="{colour}"/>'
            halves.append(f'<g id="half{number}">{use}{badge}</g>')
        return "\n".join([*(f'<g id="figure{n}">{svg}</g>' for svg, n in figures.items()), *halves])

    def _label(self, label: Label) -> dict[str, object]:
        motif = self.artwork.motif_of[label]
        part = "whole" if label == label.partner else "head" if label == motif.head else "body"
        return {"mate": self._labels.get(label.partner), "name": [motif.figure, motif.number, part]}

    def _cell(self, cell: Cell) -> dict[str, object]:
        geometry, clue = self.artwork.geometry, dict(self.puzzle.clues).get(cell)
        return {
            "at": cell,
            "centre": _point(geometry.centre(cell)),
            "angle": round(math.degrees(cmath.phase(geometry.heading(cell)))),
            "sides": [self._side(cell, side) for side in self.puzzle.board.sides(cell)],
            "clue": self._placements[clue] if clue else None,
        }

    def _side(self, cell: Cell, side: AnySide) -> dict[str, object]:
        if beyond := self.puzzle.board.across(cell, side):
            return {"name": str(side), "across": [self._cells[beyond[0]], beyond[1]]}
        if label := self.puzzle.outer_labels.get((cell, side)):
            return {"name": str(side), "needs": self._labels[label]}
        return {"name": str(side)}


def _point(point: complex) -> tuple[float, float]:
    return round(point.real, 2), round(point.imag, 2)
