"""The edge-matching puzzle as a CP-SAT model: the variables, and then one method for each rule.

All variables are Booleans. That propagates far better than integers with table constraints.
`counting_model.py` refines this model to count faster.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable

from ortools.sat.python.cp_model import (
    CpModel,
    CpSolver,
    CpSolverSolutionCallback,
    IntVar,
    LinearExpr,
)

from knobel.engine.deadline import Deadline
from knobel.engine.monkey.cpsat.parameters import enumerating_solver
from knobel.engine.monkey.cpsat.search_order import SeamVariables, branch_on_seams
from knobel.models.errors import InputError
from knobel.models.monkey.layout import Layout
from knobel.models.monkey.puzzle import Card, Cell, CellSide, Edges, Label, Placement, Puzzle


def build_model(puzzle: Puzzle) -> "CardModel":
    """The whole model: the cards are placed, and their edges match."""
    built = CardModel(puzzle, Deadline())
    built.match_edges()
    branch_on_seams(built.model, puzzle, built.seam)
    return built


class CardModel:
    """Holds a CpModel, `model`, that has one solution for each layout that `total` counts.

    - `placement[cell, card_id]`: the card lies in this cell.
    - `rotation[card_id, turns]`: the card has this many turns.
    - `flipped[card_id]`: the card lies face down.
    - `seam[here, there][label]`: the side `here` shows this label, and `there` its partner.
    - `asked_of_gap[side][label]`: if a card is lost, it must show this label on this side.
    """

    def __init__(self, puzzle: Puzzle, deadline: Deadline) -> None:
        self.puzzle = puzzle
        self.deadline = deadline
        self.watch = deadline  # Its name in earlier releases.
        self.model = CpModel()
        self.placement: dict[tuple[Cell, str], IntVar] = {}
        self.rotation: dict[tuple[str, int], IntVar] = {}
        self.flipped: dict[str, IntVar] = {}
        self.seam: SeamVariables = {}
        self.asked_of_gap: dict[int, dict[Label | None, IntVar]] = {}
        # `_lies[cell][placement]`: the card lies in this cell, with these turns and this face up.
        self._lies: dict[Cell, dict[Placement, IntVar]] = {cell: {} for cell in puzzle.cells}
        self._place_cards()

    def solver(self) -> CpSolver:
        """A new solver, whose parameters enumerate all solutions correctly and quickly."""
        return enumerating_solver()

    def layout(self, solver: CpSolver | CpSolverSolutionCallback) -> Layout:
        """The layout of a solver's, or a callback's, current solution."""
        # Without a solution, CP-SAT would report every variable as false.
        if isinstance(solver, CpSolver) and not solver.response_proto.solution:
            raise InputError("the solver has no solution; look at the status that solve returned.")
        is_true = solver.boolean_value
        placed = {}
        for cell, lies in self._lies.items():
            card = next(one for one in self.puzzle.cards if is_true(self.placement[cell, one.id]))
            placed[cell] = next(one for one in self.puzzle.placements(card) if is_true(lies[one]))
        return Layout.of(self.puzzle, placed)

    def _place_cards(self) -> None:
        for card in self.puzzle.cards:
            self.deadline.check()
            self._add_placement_variables(card)
            self._add_rotation_variables(card)
        self._use_each_card_once()
        self._fill_each_cell_once()
        self._keep_clues()

    # The variables

    def _add_placement_variables(self, card: Card) -> None:
        placements = self.puzzle.placements(card)
        for cell, lies in self._lies.items():
            where = f"{cell.row},{cell.col}"
            for placement in placements:
                lies[placement] = self.model.new_bool_var(f"lies[{where},{placement}]")
            in_this_cell = [lies[placement] for placement in placements]
            name = f"placement[{where},{card.id}]"
            self.placement[cell, card.id] = self._any_of(in_this_cell, name)

    def _add_rotation_variables(self, card: Card) -> None:
        by_turns = defaultdict(list)
        face_down = []
        placements = self.puzzle.placements(card)
        for lies in self._lies.values():
            for placement in placements:
                by_turns[placement.turns].append(lies[placement])
                if placement.flipped:
                    face_down.append(lies[placement])
        for turns in range(len(card.edges)):
            name = f"rotation[{card.id},{turns}]"
            self.rotation[card.id, turns] = self._any_of(by_turns[turns], name)
        self.flipped[card.id] = self._any_of(face_down, f"flipped[{card.id}]")

    def _any_of(self, alternatives: Iterable[IntVar], name: str = "") -> IntVar:
        """A new variable that is true if one of the alternatives is. They exclude each other."""
        variable = self.model.new_bool_var(name)
        self.model.add_exactly_one([*alternatives, ~variable])
        return variable

    def _orientations(self, cell: Cell) -> Iterable[tuple[Edges, IntVar]]:
        """The variables that fill a cell, each with the edges that the cell then shows."""
        return ((placement.edges, lies) for placement, lies in self._lies[cell].items())

    def _variables_by_label(self, cell: Cell, side: int) -> dict[Label, list[IntVar]]:
        """The variables that fill a cell, grouped by the label that they show on one side."""
        self.deadline.check()
        by_label = defaultdict(list)
        for edges, variable in self._orientations(cell):
            by_label[edges[side]].append(variable)
        return by_label

    # The rules for the cards

    def _use_each_card_once(self) -> None:
        for card in self.puzzle.cards:
            self.model.add_exactly_one(self.placement[cell, card.id] for cell in self.puzzle.cells)

    def _fill_each_cell_once(self) -> None:
        for cell in self.puzzle.cells:
            self.model.add_exactly_one(self.placement[cell, card.id] for card in self.puzzle.cards)

    def _keep_clues(self) -> None:
        for cell, placement in self.puzzle.clues:
            self.model.add_bool_or([self._lies[cell][placement]])

    # The edge-match constraints

    def match_edges(self, gap: Cell | None = None) -> None:
        """The labels at each seam fit, and each outer side shows what the border or frame requires.

        The cell `gap` is where a lost card would lie, so its edges need not match.
        """
        for here, there in self.puzzle.board.seams:
            cell, side = here
            other_cell, other_side = there
            if gap == cell:
                self._record_label_at_gap(side, there)
            elif gap == other_cell:
                self._record_label_at_gap(other_side, here)
            else:
                self._match_seam(here, there)
        required = {at: label for at, label in self.puzzle.outer_labels.items() if at[0] != gap}
        for outer_side, label in required.items():
            self._match_outer_side(outer_side, label)
        for label, on_outer_sides in Counter(required.values()).items():
            self._add_label_count_constraint(label, on_outer_sides)

    def _match_seam(self, here: CellSide, there: CellSide) -> None:
        """One side of the seam shows a label exactly if the other side shows its partner."""
        (row, col), side = here
        near = self._variables_by_label(*here)
        far = self._variables_by_label(*there)
        possible_labels = dict.fromkeys([*near, *(label.partner for label in far)])
        shows = {}
        for label in possible_labels:
            shows[label] = self._any_of(near[label], f"edge_match[{row},{col},{side!s},{label}]")
            self.model.add_exactly_one([*far[label.partner], ~shows[label]])
        self.model.add_exactly_one(shows.values())
        self.seam[here, there] = shows

    def _match_outer_side(self, outer_side: CellSide, label: Label) -> None:
        self.model.add_exactly_one(self._variables_by_label(*outer_side)[label])

    def _record_label_at_gap(self, side: int, neighbour: CellSide) -> None:
        """The lost card must show the partner of the label that its neighbour shows."""
        self.asked_of_gap[side] = {
            label.partner: self._any_of(variables)
            for label, variables in self._variables_by_label(*neighbour).items()
        }

    def _add_label_count_constraint(self, label: Label, on_outer_sides: int) -> None:
        """A redundant constraint: the label's edges that are not on outer sides lie at seams."""
        inside = []
        for shows in self.seam.values():
            # A seam shows the label on its first side, or on its second if the first has the
            # partner. A label that fits itself is on both sides, and rightly counts twice.
            inside += [shows.get(label, 0), shows.get(label.partner, 0)]
        for asked in self.asked_of_gap.values():
            inside.append(asked.get(label.partner, 0))
        on_cards = sum(card.edges.count(label) for card in self.puzzle.cards)
        left_over = on_cards - on_outer_sides
        self.model.add_linear_constraint(LinearExpr.sum(inside), left_over, left_over)

    def count_mismatches(self) -> list[IntVar]:
        """The edge-match constraints as soft constraints, to use instead of `match_edges`.

        Returns a variable for each seam and outer side, which must be true if that does not match.
        """
        mismatches = []
        for here, there in self.puzzle.board.seams:
            mismatch = self.model.new_bool_var("mismatch")
            far = self._variables_by_label(*there)
            for label, variables in self._variables_by_label(*here).items():
                shows_label = self._any_of(variables)
                shows_partner = self._any_of(far[label.partner])
                self.model.add_bool_or([~shows_label, shows_partner, mismatch])
                self.model.add_bool_or([shows_label, ~shows_partner, mismatch])
            mismatches.append(mismatch)
        for outer_side, label in self.puzzle.outer_labels.items():
            mismatch = self.model.new_bool_var("mismatch")
            self.model.add_exactly_one([*self._variables_by_label(*outer_side)[label], mismatch])
            mismatches.append(mismatch)
        return mismatches
