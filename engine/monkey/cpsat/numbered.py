"""The model that is handed out: it lays the numbered cards, and takes no shortcuts."""

from collections import defaultdict
from collections.abc import Iterable

from ortools.sat.python.cp_model import CpSolver, CpSolverSolutionCallback, IntVar

from knobel.engine.deadline import Deadline
from knobel.engine.monkey.cpsat.matching import MatchingModel
from knobel.engine.monkey.cpsat.tuning import decide_seams, enumerating_solver
from knobel.models.errors import InputError
from knobel.models.monkey.layout import Layout
from knobel.models.monkey.puzzle import Card, Cell, Edges, Placement, Puzzle


class CardModel(MatchingModel):
    """A CpModel, `model`, with one solution for each layout that `total` counts.

    Every variable is a named Boolean, and no symmetry is broken.

    - `placement[cell, card_id]`: the card lies on this cell.
    - `rotation[card_id, turns]`: the card has this many turns.
    - `flipped[card_id]`: the card lies face down.
    """

    def __init__(self, puzzle: Puzzle, deadline: Deadline) -> None:
        super().__init__(puzzle, deadline)
        self.placement: dict[tuple[Cell, str], IntVar] = {}
        self.rotation: dict[tuple[str, int], IntVar] = {}
        self.flipped: dict[str, IntVar] = {}
        self._lies: dict[Cell, dict[Placement, IntVar]] = {cell: {} for cell in puzzle.cells}
        for card in puzzle.cards:
            self._lay_once(card)
        for cell in puzzle.cells:
            self.model.add_exactly_one(self.placement[cell, card.id] for card in puzzle.cards)
        for cell, placement in puzzle.clues:
            self.model.add_bool_or([self._lies[cell][placement]])
        self.match_edges()
        decide_seams(self)

    def _lay_once(self, card: Card) -> None:
        """A card lies on one cell, in one turn and with one face up."""
        self.deadline.check()
        placements = self.puzzle.placements(card)
        by_turns, face_down = defaultdict(list), []
        for cell, lies in self._lies.items():
            where = f"{cell.row},{cell.col}"
            for one in placements:
                lies[one] = self.model.new_bool_var(f"lies[{where},{one}]")
                by_turns[one.turns].append(lies[one])
                if one.flipped:
                    face_down.append(lies[one])
            ways = [lies[one] for one in placements]
            self.placement[cell, card.id] = self._any_of(ways, f"placement[{where},{card.id}]")
        self.model.add_exactly_one(self.placement[cell, card.id] for cell in self._lies)
        for turns in range(len(card.edges)):
            name = f"rotation[{card.id},{turns}]"
            self.rotation[card.id, turns] = self._any_of(by_turns[turns], name)
        self.flipped[card.id] = self._any_of(face_down, f"flipped[{card.id}]")

    def _ways(self, cell: Cell) -> Iterable[tuple[Edges, IntVar]]:
        return ((placement.edges, lies) for placement, lies in self._lies[cell].items())

    def solver(self) -> CpSolver:
        """A new solver, whose parameters enumerate all solutions correctly and quickly."""
        return enumerating_solver()

    def layout(self, solver: CpSolver | CpSolverSolutionCallback) -> Layout:
        """The layout of a solver's, or a callback's, current solution."""
        # Without one, the solver would make up values.
        if isinstance(solver, CpSolver) and not solver.response_proto.solution:
            raise InputError("the solver has no solution; look at the status that solve returned.")
        is_true, placed = solver.boolean_value, {}
        for cell, lies in self._lies.items():
            card = next(one for one in self.puzzle.cards if is_true(self.placement[cell, one.id]))
            placed[cell] = next(one for one in self.puzzle.placements(card) if is_true(lies[one]))
        return Layout.of(self.puzzle, placed)
