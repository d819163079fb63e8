"""The cards as numbers.

Identical cards are one *pile*, and the different ways in which one of them can lie are the pile's
*looks*. A search over looks finds each picture once, however many layouts show it.
"""

import math
from collections import Counter
from collections.abc import Container, Mapping
from functools import cached_property
from typing import NamedTuple

from knobel.engine.monkey.results import Tally
from knobel.models.monkey.board import Motion
from knobel.models.monkey.puzzle import Cell, Edges, Placement, Puzzle


class Look(NamedTuple):
    pile: int
    edges: tuple[int, ...]
    placement: Placement  # Of the pile's first card.


class Deck:
    """Checkpoints rely on the order of the looks: by first card, then face, then turns."""

    def __init__(self, puzzle: Puzzle, without: Container[str]) -> None:
        self._puzzle = puzzle
        shown = [*puzzle.labels, *puzzle.outer_labels.values()]
        labels = dict.fromkeys(one for label in shown for one in (label, label.partner))
        self.numbers = {label: number for number, label in enumerate(labels)}
        self.mates = [self.numbers[label.partner] for label in labels]
        self.supply: Counter[int] = Counter()  # How many edges show each label.

        self.piles: list[list[int]] = []  # Cards, by their place in the puzzle.
        self.looks: list[Look] = []
        self.looks_of: list[range] = []  # By pile.
        self._showing: dict[Edges, int] = {}
        for index, card in enumerate(puzzle.cards):
            if card.id not in without:
                if card.edges not in self._showing:
                    self._add_pile(puzzle.placements(card))
                look = self.looks[self._showing[card.edges]]
                self.piles[look.pile].append(index)
                self.supply.update(look.edges)
        self.placements_per_card = len(puzzle.placements(puzzle.cards[0]))
        self._moved: dict[tuple[int, bool], list[int]] = {}

    def _add_pile(self, placements: list[Placement]) -> None:
        first = len(self.looks)
        for placement in placements:
            if (edges := placement.edges) not in self._showing:
                self._showing[edges] = len(self.looks)
                numbers = tuple(map(self.numbers.__getitem__, edges))
                self.looks.append(Look(len(self.piles), numbers, placement))
        self.looks_of.append(range(first, len(self.looks)))
        self.piles.append([])

    def look_of(self, placement: Placement) -> int:
        return self._showing[placement.edges]

    def moved(self, motion: Motion, cell: Cell) -> list[int]:
        """What each look becomes, if it lies on this cell while the board moves."""
        key = motion.turns(cell), motion.mirrored
        if key not in self._moved:
            self._moved[key] = [self._showing[motion.edges(cell, edges)] for edges in self._showing]
        return self._moved[key]

    def tally(self, distinct: int, pictures: int) -> Tally:
        return Tally(pictures * self._layouts_per_picture, distinct)

    @cached_property
    def _layouts_per_picture(self) -> int:
        return math.prod(
            math.factorial(len(pile)) * (self.placements_per_card // len(looks)) ** len(pile)
            for pile, looks in zip(self.piles, self.looks_of, strict=True)
        )

    def deal(self, looks: Mapping[Cell, int]) -> dict[Cell, Placement]:
        """Lay real cards so that they show these looks, row by row from the top of each pile."""
        piles = [iter(pile) for pile in self.piles]
        return {
            cell: self._placements[next(piles[self.looks[look].pile])][look]
            for cell, look in sorted(looks.items())
        }

    @cached_property
    def _placements(self) -> dict[int, dict[int, Placement]]:
        """For each card, the first placement that shows each of its looks."""
        cards, placements = self._puzzle.cards, self._puzzle.placements
        return {
            card: {self.look_of(one): one for one in reversed(placements(cards[card]))}
            for pile in self.piles
            for card in pile
        }
