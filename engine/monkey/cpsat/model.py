"""The variables and constraints of a monkey puzzle.

Identical cards form one *pile*, named by its first card, and each look of a pile is offered once.
So the model has one solution for each picture. It groups the cards by itself, so that `check`
holds this against the backtracker's grouping.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable

from ortools.sat.python.cp_model import CpModel, IntVar

from knobel.engine.watch import Watch
from knobel.models.monkey.layout import Layout
from knobel.models.monkey.puzzle import Card, Cell, CellSide, Edges, Label, Placement, Puzzle


class PuzzleModel:
    """Built with the rules for laying cards; the caller adds `match_edges` or `count_mismatches`.

    - `placement[cell, card]`: a card of this pile lies in the cell.
    - `rotation[cell, turns]`: the cell's card is turned this often.
    - `lies[cell][look]`: both at once, and the card's face, known by the edges that then show.
    - `seam[here, there][label]`: this label shows on one side of the seam, and its mate beyond.
    - `asked_of_gap[side][label]`: the neighbour on this side of a gap would fit this label.
    """

    def __init__(self, puzzle: Puzzle, watch: Watch) -> None:
        self.puzzle = puzzle
        self.watch = watch
        self.model = CpModel()
        self.piles: dict[Card, list[Card]] = defaultdict(list)
        self.looks: dict[Card, dict[Edges, int]] = defaultdict(dict)  # With their turns.
        self._pile_up()

        self.placement: dict[tuple[Cell, Card], IntVar] = {}
        self.rotation: dict[tuple[Cell, int], IntVar] = {}
        self.lies: dict[Cell, dict[Edges, IntVar]] = {}
        self.seam: dict[tuple[CellSide, CellSide], dict[Label, IntVar]] = {}
        self.asked_of_gap: dict[int, dict[Label | None, IntVar]] = {}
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

    def _any_of(self, alternatives: Iterable[IntVar], name: str) -> IntVar:
        """A variable that is true if one of these is. At most one of them may be."""
        variable = self.model.new_bool_var(name)
        self.model.add_exactly_one([*alternatives, ~variable])
        return variable

    def _lay_one_card(self, cell: Cell) -> None:
        """Each cell holds one card, in one turn."""
        self.watch.check()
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
            self.watch.check()
            places = [self.placement[cell, card] for cell in self.free_cells]
            if len(pile) == 1:
                self.model.add_exactly_one(places)
            else:
                self.model.add(sum(places) == len(pile))

    def _showing(self, cell: Cell, side: int) -> dict[Label, list[IntVar]]:
        """The ways in which a cell can show each label on one side."""
        self.watch.check()
        ways = defaultdict(list)
        for look, variable in self.lies[cell].items():
            ways[look[side]].append(variable)
        return ways

    def match_edges(self, gap: Cell | None = None) -> None:
        """The two edges at each seam are mates, and each outer edge keeps to border or frame.

        The card on a `gap` is a mere stand-in, and need not match.
        """
        board = self.puzzle.board
        for here, there in board.seams:
            if gap == here[0]:
                self._face_gap(here[1], there)
            elif gap == there[0]:
                self._face_gap(there[1], here)
            else:
                self._match_seam(here, there)
        ruled = {outer: one for outer, one in self.puzzle.outer_labels.items() if outer[0] != gap}
        for outer, label in ruled.items():
            self.model.add_exactly_one(self._showing(*outer)[label])
        for label, outside in Counter(ruled.values()).items():
            self._ration(label, outside)

    def _match_seam(self, here: CellSide, there: CellSide) -> None:
        (row, col), side = here
        shown, answered = self._showing(*here), self._showing(*there)
        seam = self.seam[here, there] = {}
        for label in dict.fromkeys([*shown, *(label.partner for label in answered)]):
            seam[label] = self._any_of(shown[label], f"edge_match[{row},{col},{side!s},{label}]")
            self.model.add_exactly_one([*answered[label.partner], ~seam[label]])
        self.model.add_exactly_one(seam.values())

    def _face_gap(self, side: int, neighbour: CellSide) -> None:
        shown = self._showing(*neighbour)
        self.asked_of_gap[side] = {one.partner: self._any_of(shown[one], "") for one in shown}

    def _ration(self, label: Label, outside: int) -> None:
        """The edges with a label that the outer sides leave over lie at seams, or face a gap."""
        supply = sum(card.edges.count(label) for card in self.puzzle.cards)
        inside = [seam.get(one, 0) for seam in self.seam.values() for one in (label, label.partner)]
        inside += [asked.get(label.partner, 0) for asked in self.asked_of_gap.values()]
        self.model.add(sum(inside) == supply - outside)

    def count_mismatches(self) -> list[IntVar]:
        """A variable for each seam and outer edge, which must be true if it does not match."""
        mismatched = []
        for here, beyond in self.puzzle.board.seams:
            mismatched.append(excuse := self.model.new_bool_var("mismatch"))
            there = self._showing(*beyond)
            for label, ways in self._showing(*here).items():
                shown, answered = self._any_of(ways, ""), self._any_of(there[label.partner], "")
                self.model.add_bool_or([~shown, answered, excuse])
                self.model.add_bool_or([shown, ~answered, excuse])
        for outer, label in self.puzzle.outer_labels.items():
            mismatched.append(excuse := self.model.new_bool_var("mismatch"))
            self.model.add_exactly_one([*self._showing(*outer)[label], excuse])
        return mismatched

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
