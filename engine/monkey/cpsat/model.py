"""The variables and constraints of a monkey puzzle.

Identical cards form one *pile*, named by its first card, and only those turns of a card that look
different are offered. So the model has one solution for each picture.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable

from ortools.sat.python.cp_model import CpModel, IntVar

from knobel.engine.watch import Watch
from knobel.models.monkey.layout import Layout, Placement
from knobel.models.monkey.puzzle import SIDES, Card, Cell, Edges, Label, Puzzle, Side


class PuzzleModel:
    """Built with the rules for laying cards; the caller adds `match_edges` or `count_mismatches`.

    - `placement[cell, card]`: a card of this pile lies in the cell.
    - `rotation[cell, turns]`: the cell's card is turned this often.
    - `lies[cell][edges]`: both at once, known by the edges that then show.
    - `seam[cell, side][label]`: the cell shows this label at the seam, and its neighbour the mate.
    """

    def __init__(self, puzzle: Puzzle, watch: Watch) -> None:
        self.puzzle = puzzle
        self.watch = watch
        self.model = CpModel()
        self.looks: dict[Edges, Placement] = {}
        self.piles: dict[Card, list[Card]] = defaultdict(list)
        for card in puzzle.cards:
            for turns in puzzle.turns:
                self.looks.setdefault(card.turned(turns), Placement(card, turns))
            self.piles[self.looks[card.edges].card].append(card)

        self.placement: dict[tuple[Cell, Card], IntVar] = {}
        self.rotation: dict[tuple[Cell, int], IntVar] = {}
        self.lies: dict[Cell, dict[Edges, IntVar]] = {}
        self.seam: dict[tuple[Cell, Side], dict[Label, IntVar]] = {}
        for cell in puzzle.cells:
            self._lay_one_card(cell)
        self._use_each_card_once()

    def _any_of(self, alternatives: Iterable[IntVar], name: str) -> IntVar:
        """A variable that is true if one of these is. At most one of them may be."""
        variable = self.model.new_bool_var(name)
        self.model.add_exactly_one([*alternatives, ~variable])
        return variable

    def _lay_one_card(self, cell: Cell) -> None:
        """Each cell holds one card, in one turn."""
        self.watch.check()
        lies = self.lies[cell] = {edges: self.model.new_bool_var("") for edges in self.looks}
        self.model.add_exactly_one(lies.values())
        by_card, by_turns = defaultdict(list), defaultdict(list)
        for (card, turns), variable in zip(self.looks.values(), lies.values(), strict=True):
            by_card[card].append(variable)
            by_turns[turns].append(variable)
        where = f"{cell.row},{cell.col}"
        for card, ways in by_card.items():
            self.placement[cell, card] = self._any_of(ways, f"placement[{where},{card.id}]")
        for turns, ways in by_turns.items():
            self.rotation[cell, turns] = self._any_of(ways, f"rotation[{where},{turns}]")

    def _use_each_card_once(self) -> None:
        for card, pile in self.piles.items():
            self.watch.check()
            places = [self.placement[cell, card] for cell in self.puzzle.cells]
            if len(pile) == 1:
                self.model.add_exactly_one(places)
            else:
                self.model.add(sum(places) == len(pile))

    def _showing(self, cell: Cell, side: Side) -> dict[Label, list[IntVar]]:
        """The ways in which a cell can show each label on one side."""
        self.watch.check()
        ways = defaultdict(list)
        for edges, variable in self.lies[cell].items():
            ways[edges[side]].append(variable)
        return ways

    def _outer_edges(self) -> list[tuple[Cell, Side]]:
        cells = self.puzzle.cells
        return [
            (cell, side) for cell in cells for side in SIDES if self.puzzle.is_outer(cell, side)
        ]

    def match_edges(self) -> None:
        """The two edges at each seam are mates, and each outer edge shows the border."""
        for cell, index in self.puzzle.seams():
            side = Side(index)
            here, there = (
                self._showing(cell, side),
                self._showing(cell.neighbour(side), side.opposite),
            )
            seam = self.seam[cell, side] = {}
            for label in dict.fromkeys([*here, *(label.partner for label in there)]):
                name = f"edge_match[{cell.row},{cell.col},{side},{label}]"
                seam[label] = self._any_of(here[label], name)
                self.model.add_exactly_one([*there[label.partner], ~seam[label]])
            self.model.add_exactly_one(seam.values())
        if border := self.puzzle.border:
            for cell, side in self._outer_edges():
                self.model.add_exactly_one(self._showing(cell, side)[border])
            self._ration_border(border)

    def _ration_border(self, border: Label) -> None:
        """The border edges that the frame leaves over lie inside: two a seam, if they fit."""
        supply = sum(card.edges.count(border) for card in self.puzzle.cards)
        inside = [
            seam[label] for seam in self.seam.values() for label in (border, border.partner)
            if label in seam
        ]  # fmt: skip
        self.model.add(sum(inside) == supply - len(self._outer_edges()))

    def count_mismatches(self) -> list[IntVar]:
        """A variable for each seam and outer edge, which must be true if it does not match."""
        mismatched = []
        for cell, index in self.puzzle.seams():
            side = Side(index)
            mismatched.append(excuse := self.model.new_bool_var("mismatch"))
            there = self._showing(cell.neighbour(side), side.opposite)
            for label, ways in self._showing(cell, side).items():
                shown, answered = self._any_of(ways, ""), self._any_of(there[label.partner], "")
                self.model.add_bool_or([~shown, answered, excuse])
                self.model.add_bool_or([shown, ~answered, excuse])
        if border := self.puzzle.border:
            for cell, side in self._outer_edges():
                mismatched.append(excuse := self.model.new_bool_var("mismatch"))
                self.model.add_exactly_one([*self._showing(cell, side)[border], excuse])
        return mismatched

    def break_symmetry(self) -> Card | None:
        """Allow one orientation of the board only, by confining one card. Returns that card.

        A card that few others fit is taken, as the search starts with it.
        """
        puzzle = self.puzzle
        look_counts = Counter(card for card, _ in self.looks.values())
        unique = [
            card for card, pile in self.piles.items() if (len(pile), look_counts[card]) == (1, 4)
        ]
        if not unique:
            return None
        supply = Counter(label for card in puzzle.cards for label in card.edges)
        supply.subtract({puzzle.border: supply[puzzle.border]} if puzzle.border else {})
        card = min(unique, key=lambda c: math.prod(supply[label.partner] + 1 for label in c.edges))
        for cell in puzzle.cells:
            images = [Cell(puzzle.rows - 1 - cell.row, puzzle.cols - 1 - cell.col)]
            if puzzle.rows == puzzle.cols:
                images += [Cell(cell.col, images[0].row), Cell(images[0].col, cell.row)]
            if cell == images[0]:  # The centre stays where it is, so hold the card's turn there.
                for turns in range(4 // (len(images) + 1), 4):
                    self.model.add_implication(
                        self.placement[cell, card], ~self.rotation[cell, turns]
                    )
            elif cell != min(cell, *images, key=lambda one: (max(one), one)):
                self.model.add_bool_or([~self.placement[cell, card]])
        return card

    @property
    def ways_to_deal(self) -> int:
        """How many layouts of the numbered cards one solution of the model stands for."""
        ways = 1
        for card, pile in self.piles.items():
            alike = sum(card.turned(turns) == card.edges for turns in self.puzzle.turns)
            ways *= math.factorial(len(pile)) * alike ** len(pile)
        return ways

    def layout(self, is_true: Callable[[IntVar], bool]) -> Layout:
        """The layout that a solution's placement and rotation variables describe."""
        left = {card: pile[::-1] for card, pile in self.piles.items()}
        placed = {}
        for cell in self.puzzle.cells:
            first = next(
                card for card in left if left[card] and is_true(self.placement[cell, card])
            )
            edges = first.turned(next(t for t in range(4) if is_true(self.rotation[cell, t])))
            card = left[first].pop()
            placed[cell] = Placement(card, next(t for t in range(4) if card.turned(t) == edges))
        return Layout.of(self.puzzle, placed)
