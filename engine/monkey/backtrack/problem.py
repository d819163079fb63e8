"""A puzzle as a constraint problem: the empty cells are the variables, orientations the values.

Clues are fixed and take no part in the search. So are the cards of a partial layout, such as those
that a player has laid before asking for a hint. Like a border or a frame, fixed cards require
labels of the cells beside them. These unary constraints reduce each cell's domain before the search
begins. The seams between empty cells are the binary constraints. A domain is an `OrientationSet`:
a bit mask with one bit for each orientation.
"""

from collections import Counter
from collections.abc import Iterable, Mapping

from knobel.engine.monkey.backtrack.card_encoding import CardEncoding, OrientationSet
from knobel.engine.monkey.backtrack.propagation import Seam, propagate
from knobel.models.monkey.layout import Layout, broken_clues, mismatches
from knobel.models.monkey.puzzle import AnySide, Cell, Label, Puzzle

RequiredLabels = tuple[int | None, ...]  # For each side of a cell, the label that it must show.


class SearchProblem:
    """The empty cells of a puzzle, with their domains and the seams between them.

    `pruning` turns on symmetry breaking, the counting of labels (`surplus`) and propagation.
    Without it, only a mismatch ends a branch. That plain search serves to grade a puzzle.
    """

    def __init__(
        self, puzzle: Puzzle, partial_layout: Layout | None = None, *, pruning: bool = True
    ) -> None:
        self.puzzle = puzzle
        placed = partial_layout.placed if partial_layout else {}
        self.fixed = dict(puzzle.clues) | placed
        fixed_ids = {placement.card.id for placement in self.fixed.values()}
        self.cards = CardEncoding(puzzle, excluded=fixed_ids)
        self.cells = self.only_empty(puzzle.cells)
        self.border = self.cards.label_numbers[puzzle.border] if puzzle.border else None
        # The turns and mirrors that map each solution to a copy, without the identity.
        # `puzzle.symmetries` has only those that preserve the clues. It knows nothing of placed
        # cards, which a turn might move, so with those no symmetry is used.
        self.symmetries = puzzle.symmetries[1:] if pruning and not placed else ()
        self.is_contradictory = self._fixed_cards_break_a_rule(partial_layout)

        self.seams = {cell: self._seams_to_empty_cells(cell) for cell in self.cells}
        self.required_labels = {cell: self._required_labels(cell) for cell in self.cells}
        # For each required label, how many of its edges are left over for other sides.
        self.surplus = self._surplus() if pruning else {}
        different_labels = set(self.required_labels.values())
        by_labels = {labels: self._orientations_showing(labels) for labels in different_labels}
        self.domains = {cell: by_labels[self.required_labels[cell]] for cell in self.cells}
        # Propagation gives each cell its own domain, so it runs only with fixed cards or a frame.
        # On other boards the search may start from several cells at once, and then treats cells
        # with the same required labels as one (see `step_tree`). Their domains must stay equal.
        self.is_irregular = pruning and bool(self.fixed or puzzle.frame)
        if self.is_irregular:
            self.domains = propagate(self.domains, self.seams, self.cards)

    def only_empty(self, cells: Iterable[Cell]) -> tuple[Cell, ...]:
        return tuple(cell for cell in cells if cell not in self.fixed)

    def layout(self, orientations: Mapping[Cell, int]) -> Layout:
        """The layout with the fixed cards, and these orientations in the other cells."""
        return Layout.of(self.puzzle, self.fixed | self.cards.decode(orientations))

    def _fixed_cards_break_a_rule(self, partial_layout: Layout | None) -> bool:
        if not self.fixed:
            return False
        if partial_layout and broken_clues(self.puzzle, partial_layout):
            return True
        return any(mismatches(self.puzzle, Layout.of(self.puzzle, self.fixed)))

    def _seams_to_empty_cells(self, cell: Cell) -> list[Seam]:
        board = self.puzzle.board
        seams = []
        for side in board.sides(cell):
            across = board.across(cell, side)
            if across and across[0] not in self.fixed:
                seams.append(Seam(side, *across))
        return seams

    def _required_labels(self, cell: Cell) -> RequiredLabels:
        labels = [self._required_label(cell, side) for side in self.puzzle.board.sides(cell)]
        return tuple([self.cards.label_numbers[label] if label else None for label in labels])

    def _required_label(self, cell: Cell, side: AnySide) -> Label | None:
        across = self.puzzle.board.across(cell, side)
        if across is None:
            return self.puzzle.outer_labels.get((cell, side))
        neighbour, neighbour_side = across
        if neighbour in self.fixed:
            return self.fixed[neighbour].edges[neighbour_side].partner
        return None

    def _surplus(self) -> dict[int, int]:
        demand = Counter(label for labels in self.required_labels.values() for label in labels)
        # The edges of the cards that are not fixed. A flipped card shows the same labels in
        # reverse order, so flips do not change the supply.
        supply = self.cards.label_supply
        return {label: supply[label] - demand[label] for label in demand if label is not None}

    def _orientations_showing(self, required: RequiredLabels) -> OrientationSet:
        """The orientations with the required labels, and with none that other cells use up."""
        used_up = [label for label, surplus in self.surplus.items() if surplus <= 0]
        domain = (1 << len(self.cards.orientations)) - 1
        # For each side, `showing` maps a label to the orientations that have it on that side.
        for showing, label in zip(self.cards.showing, required, strict=True):
            if label is not None:
                domain &= showing.get(label, 0)
            else:
                for unavailable in used_up:
                    domain &= ~showing.get(unavailable, 0)
        return domain
