"""The constraints on the edges, whichever variables say how the cards lie."""

from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Iterable

from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr

from knobel.engine.deadline import Deadline
from knobel.models.monkey.puzzle import Cell, CellSide, Edges, Label, Puzzle


class MatchingModel(ABC):
    """A subclass lays the cards; its caller then adds `match_edges` or `count_mismatches`.

    - `seam[here, there][label]`: this label shows on one side of the seam, and its mate beyond.
    - `asked_of_gap[side][label]`: the neighbour on this side of a gap would fit this label.
    """

    def __init__(self, puzzle: Puzzle, deadline: Deadline) -> None:
        self.puzzle = puzzle
        self.deadline = deadline
        self.model = CpModel()
        self.seam: dict[tuple[CellSide, CellSide], dict[Label, IntVar]] = {}
        self.asked_of_gap: dict[int, dict[Label | None, IntVar]] = {}

    @abstractmethod
    def _ways(self, cell: Cell) -> Iterable[tuple[Edges, IntVar]]:
        """The ways to fill a cell, of which exactly one is true, with the edges that each shows."""

    def _any_of(self, alternatives: Iterable[IntVar], name: str) -> IntVar:
        """A variable that is true if one of these is. At most one of them may be."""
        variable = self.model.new_bool_var(name)
        self.model.add_exactly_one([*alternatives, ~variable])
        return variable

    def _showing(self, cell: Cell, side: int) -> dict[Label, list[IntVar]]:
        """The ways in which a cell can show each label on one side."""
        self.deadline.check()
        ways = defaultdict(list)
        for look, variable in self._ways(cell):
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
        self.model.add_linear_constraint(LinearExpr.sum(inside), supply - outside, supply - outside)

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
