"""The cards as the backtracker sees them.

Identical cards are one *pile*, and the turns of a pile that look different are its *looks*.
Searching over looks finds each picture once, however many ways the numbered cards can make it.
"""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from knobel.models.monkey.layout import Layout, Placement
from knobel.models.monkey.puzzle import Cell, Puzzle


class Look(NamedTuple):
    pile: int
    turns: int  # Of the pile's first card.
    edges: tuple[int, ...]


class Deck:
    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        shown = [*puzzle.labels, *filter(None, [puzzle.border])]
        labels = dict.fromkeys(one for label in shown for one in (label, label.partner))
        self.numbers = {label: number for number, label in enumerate(labels)}
        self.mates = [self.numbers[label.partner] for label in labels]
        self.border = self.numbers[puzzle.border] if puzzle.border else None

        self.looks: list[Look] = []
        self.piles: list[list[int]] = []  # The cards of each pile, by their place in the puzzle.
        self._look_showing: dict[tuple[int, ...], int] = {}
        self.supply: Counter[int] = Counter()
        for index, card in enumerate(puzzle.cards):
            edges = tuple(self.numbers[label] for label in card.edges)
            self.supply.update(edges)
            if edges not in self._look_showing:
                self._add_pile(edges)
            self.piles[self.looks[self._look_showing[edges]].pile].append(index)
        self.look_counts = Counter(look.pile for look in self.looks)

    def _add_pile(self, edges: tuple[int, ...]) -> None:
        for turns in self.puzzle.turns:
            if edges not in self._look_showing:
                self._look_showing[edges] = len(self.looks)
                self.looks.append(Look(len(self.piles), turns, edges))
            edges = edges[3:] + edges[:3]
        self.piles.append([])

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
            * (len(self.puzzle.turns) // self.look_counts[pile]) ** len(cards)
            for pile, cards in enumerate(self.piles)
        )

    def look_of(self, placement: Placement) -> int:
        return self._look_showing[tuple(self.numbers[label] for label in placement.edges)]

    def turned_look(self, look: int, turns: int) -> int:
        edges = self.looks[look].edges
        return self._look_showing[edges[-turns:] + edges[:-turns]]

    def layout(self, board: Sequence[int], fixed: Mapping[Cell, Placement]) -> Layout:
        """Deal real cards onto a board of looks, given row by row."""
        taken = {placement.card for placement in fixed.values()}
        piles = [(self.puzzle.cards[index] for index in cards) for cards in self.piles]
        placed = dict(fixed)
        for cell, look in zip(self.puzzle.cells, board, strict=True):
            if cell not in fixed:
                card = next(card for card in piles[self.looks[look].pile] if card not in taken)
                turns = next(t for t in range(4) if self.look_of(Placement(card, t)) == look)
                placed[cell] = Placement(card, turns)
        return Layout.of(self.puzzle, placed)
