"""The cards as the backtracker sees them.

Identical cards are one *kind*, and the turns of a kind that look different are its *faces*.
Searching over faces finds each picture once, however many ways the numbered cards can make it.
"""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from knobel.models.monkey.layout import Layout, Placement
from knobel.models.monkey.puzzle import Cell, Puzzle


class Face(NamedTuple):
    kind: int
    turns: int  # Of the kind's first card.
    edges: tuple[int, ...]


class Deck:
    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        shown = [*puzzle.labels, *filter(None, [puzzle.border])]
        labels = dict.fromkeys(one for label in shown for one in (label, label.partner))
        self.numbers = {label: number for number, label in enumerate(labels)}
        self.mates = [self.numbers[label.partner] for label in labels]
        self.border = self.numbers[puzzle.border] if puzzle.border else None

        self.faces: list[Face] = []
        self.kinds: list[list[int]] = []  # The cards of each kind, by their place in the puzzle.
        self._face_showing: dict[tuple[int, ...], int] = {}
        self.supply: Counter[int] = Counter()
        for index, card in enumerate(puzzle.cards):
            edges = tuple(self.numbers[label] for label in card.edges)
            self.supply.update(edges)
            if edges not in self._face_showing:
                self._add_kind(edges)
            self.kinds[self.faces[self._face_showing[edges]].kind].append(index)
        self.face_counts = Counter(face.kind for face in self.faces)

    def _add_kind(self, edges: tuple[int, ...]) -> None:
        for turns in self.puzzle.turns:
            if edges not in self._face_showing:
                self._face_showing[edges] = len(self.faces)
                self.faces.append(Face(len(self.kinds), turns, edges))
            edges = edges[3:] + edges[:3]
        self.kinds.append([])

    @property
    def board_turns(self) -> int:
        """In how many ways the whole board can lie."""
        if not self.puzzle.rotate:
            return 1
        return 4 if self.puzzle.rows == self.puzzle.cols else 2

    @property
    def deals(self) -> int:
        """In how many ways the numbered cards can make any one picture."""
        return math.prod(
            math.factorial(len(cards))
            * (len(self.puzzle.turns) // self.face_counts[kind]) ** len(cards)
            for kind, cards in enumerate(self.kinds)
        )

    def face_of(self, placement: Placement) -> int:
        return self._face_showing[tuple(self.numbers[label] for label in placement.edges)]

    def turned_face(self, face: int, turns: int) -> int:
        edges = self.faces[face].edges
        return self._face_showing[edges[-turns:] + edges[:-turns]]

    def layout(self, board: Sequence[int], fixed: Mapping[Cell, Placement]) -> Layout:
        """Deal real cards onto a board of faces, given row by row."""
        taken = {placement.card for placement in fixed.values()}
        piles = [(self.puzzle.cards[index] for index in cards) for cards in self.kinds]
        placed = dict(fixed)
        for cell, face in zip(self.puzzle.cells, board, strict=True):
            if cell not in fixed:
                card = next(card for card in piles[self.faces[face].kind] if card not in taken)
                turns = next(t for t in range(4) if self.face_of(Placement(card, t)) == face)
                placed[cell] = Placement(card, turns)
        return Layout.of(self.puzzle, placed)
