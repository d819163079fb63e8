"""The model that Knobel itself solves.

Identical cards form one *pile*, named by its first card, and each look of a pile is offered once.
So the model has one solution for each picture. It groups the cards by itself, so that `check`
holds this against the backtracker's grouping.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable

from ortools.sat.python.cp_model import IntVar

from knobel.engine.deadline import Deadline
from knobel.engine.monkey.cpsat.matching import MatchingModel
from knobel.models.monkey.layout import Layout
from knobel.models.monkey.puzzle import Card, Cell, Edges, Placement, Puzzle


class PuzzleModel(MatchingModel):
    """Lays piles on the cells that hold no clue.

    - `placement[cell, card]`: a card of this pile lies in the cell.
    - `rotation[cell, turns]`: the cell's card is turned this often.
    - `lies[cell][look]`: both at once, and the card's face, known by the edges that then show.
    """

    def __init__(self, puzzle: Puzzle, deadline: Deadline) -> None:
        super().__init__(puzzle, deadline)
        self.piles: dict[Card, list[Card]] = defaultdict(list)
        self.looks: dict[Card, dict[Edges, int]] = defaultdict(dict)  # With their turns.
        self._pile_up()

        self.placement: dict[tuple[Cell, Card], IntVar] = {}
        self.rotation: dict[tuple[Cell, int], IntVar] = {}
        self.lies: dict[Cell, dict[Edges, IntVar]] = {}
        for cell, placement in puzzle.clues:
            self.lies[cell] = {placement.edges: self.model.new_constant(1)}
        self.free_cells = [cell for cell in puzzle.cells if cell not in self.lies]
        for cell in self.free_cells:
            self._lay_one_card(cell)
        self._use_each_card_once()

    def _pile_up(self) -> None:
        pile_showing: dict[Edges, Card] = {}
        for card in self.puzzle.free_cards:
            for placement in self.puzzle.placements(card):
                first = pile_showing.setdefault(placement.edges, card)
                self.looks[first].setdefault(placement.edges, placement.turns)
            self.piles[pile_showing[card.edges]].append(card)

    def _lay_one_card(self, cell: Cell) -> None:
        """Each cell holds one card, in one turn."""
        self.deadline.check()
        lies = self.lies[cell] = {}
        by_turns = defaultdict(list)
        for looks in self.looks.values():
            for look, turns in looks.items():
                lies[look] = self.model.new_bool_var("")
                by_turns[turns].append(lies[look])
        self.model.add_exactly_one(lies.values())
        where = f"{cell.row},{cell.col}"
        for card, looks in self.looks.items():
            name = f"placement[{where},{card.id}]"
            self.placement[cell, card] = self._any_of(map(lies.__getitem__, looks), name)
        for turns, ways in by_turns.items():
            self.rotation[cell, turns] = self._any_of(ways, f"rotation[{where},{turns}]")

    def _use_each_card_once(self) -> None:
        for card, pile in self.piles.items():
            self.deadline.check()
            places = [self.placement[cell, card] for cell in self.free_cells]
            if len(pile) == 1:
                self.model.add_exactly_one(places)
            else:
                self.model.add(sum(places) == len(pile))

    def _ways(self, cell: Cell) -> Iterable[tuple[Edges, IntVar]]:
        return self.lies[cell].items()

    @property
    def ways_to_deal(self) -> int:
        """How many layouts of the numbered cards one solution of the model stands for."""
        ways = 1
        for card, pile in self.piles.items():
            alike = len(self.puzzle.placements(card)) // len(self.looks[card])
            ways *= math.factorial(len(pile)) * alike ** len(pile)
        return ways

    def layout(self, is_true: Callable[[IntVar], bool]) -> Layout:
        """The layout that a solution's variables describe."""
        left = {card: pile[::-1] for card, pile in self.piles.items()}
        placed: dict[Cell, Placement] = dict(self.puzzle.clues)
        for cell in self.free_cells:
            first = next(one for one in left if left[one] and is_true(self.placement[cell, one]))
            look = next(look for look in self.looks[first] if is_true(self.lies[cell][look]))
            placements = self.puzzle.placements(left[first].pop())
            placed[cell] = next(one for one in placements if one.edges == look)
        return Layout.of(self.puzzle, placed)
