"""A refinement of the model in `model.py` that is faster for counting. Knobel solves this one.

It keeps the edge-match constraints, and changes only how the cards are placed:

- It places card classes instead of cards, and offers each orientation of a class once. So it has
  one solution for each edge pattern, where the plain model repeats that for every permutation of
  identical cards and every turn of a symmetric card. A multiplication then gives `total`.
- Clues are constants, so their cells and cards need no variables.

It finds the card classes without `equivalence.card_classes`, which the backtracker uses. That way
`check` would notice a bug in either grouping.
"""

import math
from collections import defaultdict
from collections.abc import Iterable

from ortools.sat.python.cp_model import CpSolver, CpSolverSolutionCallback, IntVar

from knobel.engine.deadline import Deadline
from knobel.engine.monkey.cpsat.model import CardModel
from knobel.models.monkey.layout import Layout
from knobel.models.monkey.puzzle import Card, Cell, Edges, Placement, Puzzle


class CountingModel(CardModel):
    """Places the card classes in the cells without a clue. A class is named by its first card.

    - `shows[cell][edges]`: the cell shows this orientation.
    - `placement[cell, card_id]`: a card of this card's class lies in the cell.

    `rotation` and `flipped` stay empty, as the model does not know which card of a class is where.
    The caller adds `match_edges` or `count_mismatches`.
    """

    def __init__(self, puzzle: Puzzle, deadline: Deadline) -> None:
        self.classes: dict[Card, list[Card]] = defaultdict(list)
        # For each class, its different orientations and the turns that give them.
        self.orientations: dict[Card, dict[Edges, int]] = defaultdict(dict)
        self.shows: dict[Cell, dict[Edges, IntVar]] = {}
        clue_cells = {clue.cell for clue in puzzle.clues}
        self.free_cells = [cell for cell in puzzle.cells if cell not in clue_cells]
        super().__init__(puzzle, deadline)

    def _place_cards(self) -> None:
        self._group_identical_cards()
        self._keep_clues()
        for cell in self.free_cells:
            self.deadline.check()
            self._show_one_orientation(cell)
            self._add_derived_variables(cell)
        self._use_each_card_once()

    def _group_identical_cards(self) -> None:
        class_showing: dict[Edges, Card] = {}
        for card in self.puzzle.free_cards:
            for placement in self.puzzle.placements(card):
                first_card = class_showing.setdefault(placement.edges, card)
                self.orientations[first_card].setdefault(placement.edges, placement.turns)
            self.classes[class_showing[card.edges]].append(card)

    def _keep_clues(self) -> None:
        for cell, placement in self.puzzle.clues:
            self.shows[cell] = {placement.edges: self.model.new_constant(1)}

    def _show_one_orientation(self, cell: Cell) -> None:
        self.shows[cell] = {
            edges: self.model.new_bool_var("")
            for orientations in self.orientations.values()
            for edges in orientations
        }
        self.model.add_exactly_one(self.shows[cell].values())

    def _add_derived_variables(self, cell: Cell) -> None:
        """Variables for the class and for the turns of the cell's card."""
        shows = self.shows[cell]
        where = f"{cell.row},{cell.col}"
        by_turns = defaultdict(list)
        for card, orientations in self.orientations.items():
            of_this_class = [shows[edges] for edges in orientations]
            name = f"placement[{where},{card.id}]"
            self.placement[cell, card.id] = self._any_of(of_this_class, name)
            for edges, turns in orientations.items():
                by_turns[turns].append(shows[edges])
        for turns, variables in by_turns.items():
            self._any_of(variables, f"rotation[{where},{turns}]")

    def _use_each_card_once(self) -> None:
        """Each class fills as many cells as it has cards."""
        for card, members in self.classes.items():
            self.deadline.check()
            in_cells = [self.placement[cell, card.id] for cell in self.free_cells]
            if len(members) == 1:
                self.model.add_exactly_one(in_cells)
            else:
                self.model.add(sum(in_cells) == len(members))

    def _orientations(self, cell: Cell) -> Iterable[tuple[Edges, IntVar]]:
        return self.shows[cell].items()

    @property
    def layouts_per_solution(self) -> int:
        """How many layouts of the numbered cards one solution of this model stands for."""
        layouts = 1
        for card, members in self.classes.items():
            equal_turns = len(self.puzzle.placements(card)) // len(self.orientations[card])
            layouts *= math.factorial(len(members)) * equal_turns ** len(members)
        return layouts

    def layout(self, solver: CpSolver | CpSolverSolutionCallback) -> Layout:
        """One of those layouts: the cards of each class are laid in the puzzle's order."""
        is_true = solver.boolean_value
        unused = {card: members[::-1] for card, members in self.classes.items()}
        placed: dict[Cell, Placement] = dict(self.puzzle.clues)
        for cell in self.free_cells:
            first_card = next(
                card for card in unused if unused[card] and is_true(self.placement[cell, card.id])
            )
            shows = self.shows[cell]
            edges = next(one for one in self.orientations[first_card] if is_true(shows[one]))
            placements = self.puzzle.placements(unused[first_card].pop())
            placed[cell] = next(one for one in placements if one.edges == edges)
        return Layout.of(self.puzzle, placed)
