"""The board as the search finds it: which cells are empty, and what may lie in them.

Clues, and the cards that a hint starts from, are *given*. They take no part in the search. Like a
border or a frame, they only *demand* labels of the cells beside them.
"""

from collections import Counter
from collections.abc import Iterable, Mapping

from knobel.engine.monkey.backtrack.card_encoding import Deck
from knobel.models.monkey.layout import Layout, broken_clues, mismatches
from knobel.models.monkey.puzzle import Cell, Puzzle

Demands = tuple[int | None, ...]  # For each side of a cell, the label that it must show.


class Tray:
    """Without `shortcuts`, every picture is searched for, and only a mismatch prunes."""

    def __init__(
        self, puzzle: Puzzle, fixed: Layout | None = None, *, shortcuts: bool = True
    ) -> None:
        self.puzzle = puzzle
        laid = fixed.placed if fixed else {}
        self.given = dict(puzzle.clues) | laid
        self.deck = Deck(puzzle, without={one.card.id for one in self.given.values()})
        self.cells = self.empty(puzzle.cells)
        self.border = self.deck.numbers[puzzle.border] if puzzle.border else None
        # The motions that make a copy of a solution.
        self.symmetries = puzzle.symmetries[1:] if shortcuts and not laid else ()
        # Whether the given cards alone break a rule.
        self.is_dead_end = bool(self.given) and (
            any(mismatches(puzzle, Layout.of(puzzle, self.given)))
            or bool(fixed and broken_clues(puzzle, fixed))
        )

        # For each empty cell: a side, the empty cell beyond it, and that one's side.
        self.seams: dict[Cell, list[tuple[int, Cell, int]]] = {}
        self.demands: dict[Cell, Demands] = {}
        for cell in self.cells:
            self._survey(cell)
        demanded = Counter(x for one in self.demands.values() for x in one if x is not None)
        # How many edges of each demanded label are left for the other sides.
        self.spare = {x: self.deck.supply[x] - n for x, n in demanded.items() if shortcuts}
        self._looks: dict[Demands, tuple[int, ...]] = {}

    def empty(self, cells: Iterable[Cell]) -> tuple[Cell, ...]:
        return tuple(cell for cell in cells if cell not in self.given)

    def _survey(self, cell: Cell) -> None:
        board = self.puzzle.board
        self.seams[cell], demands = [], []
        for side in board.sides(cell):
            beyond, label = board.across(cell, side), None
            if beyond is None:
                label = self.puzzle.outer_labels.get((cell, side))
            elif beyond[0] in self.given:
                label = self.given[beyond[0]].edges[beyond[1]].partner
            else:
                self.seams[cell].append((side, *beyond))
            demands.append(self.deck.numbers[label] if label else None)
        self.demands[cell] = tuple(demands)

    def looks_for(self, cell: Cell) -> tuple[int, ...]:
        """The looks that meet the cell's demands, and waste no label that is needed elsewhere."""
        demands = self.demands[cell]
        if demands not in self._looks:
            spent = {label for label, spare in self.spare.items() if spare <= 0}
            edges = [look.edges for look in self.deck.looks]
            looks = list(range(len(edges)))
            for side, label in enumerate(demands):
                if label is not None:
                    looks = [look for look in looks if edges[look][side] == label]
                elif spent:
                    looks = [look for look in looks if edges[look][side] not in spent]
            self._looks[demands] = tuple(looks)
        return self._looks[demands]

    def layout(self, looks: Mapping[Cell, int]) -> Layout:
        return Layout.of(self.puzzle, self.given | self.deck.deal(looks))
