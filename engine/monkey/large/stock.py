"""The cards that are still to be laid, as the kernel's tables."""

from collections.abc import Mapping

import numpy as np

from knobel.engine.jit import Array
from knobel.engine.monkey.large.kernel import Cards
from knobel.models.monkey.equivalence import card_classes
from knobel.models.monkey.puzzle import Cell, Label, Placement, Puzzle


class Stock:
    def __init__(self, puzzle: Puzzle, given: Mapping[Cell, Placement]) -> None:
        self.puzzle, self.given = puzzle, given
        shown = [*puzzle.labels, *puzzle.outer_labels.values()]
        labels = dict.fromkeys(one for label in shown for one in (label, label.partner))
        self.numbers = {label: 2 * index for index, label in enumerate(labels)}

        laid = {placement.card.id for placement in given.values()}
        unlaid = card_classes(
            puzzle, [card for card in puzzle.cards if card.id not in laid]
        ).values()
        # Those for the rim stand together, so that each cell looks at fewer words.
        self._piles = sorted(unlaid, key=lambda pile: pile[0].edges.count(puzzle.border))
        cards = [card for pile in self._piles for card in pile]
        self.placements = [one for card in cards for one in puzzle.placements(card)]
        self.tables = self._tables()

        self.supply = self._count([label for card in cards for label in card.edges])
        demands = [label for (cell, _), label in puzzle.outer_labels.items() if cell not in given]
        self.spare = self.supply - self._count(demands)
        self.pile_tops = bits(np.array([n == 0 for pile in self._piles for n in range(len(pile))]))
        looks = [(one.card.id, one.edges) for one in self.placements]
        self._is_first_way = np.zeros(len(looks), bool)
        self._is_first_way[list({look: n for n, look in [*enumerate(looks)][::-1]}.values())] = True

    def _count(self, labels: list[Label]) -> Array:
        numbers = np.array([self.numbers[label] for label in labels], np.int64)
        return np.bincount(numbers, minlength=2 * len(self.numbers))

    def _tables(self) -> Cards:
        ways, sides = len(self.puzzle.placements(self.puzzle.cards[0])), self.puzzle.board.edges
        edges = np.array([[self.numbers[x] for x in one.edges] for one in self.placements], "u2")
        card, way = np.divmod(np.arange(len(edges), dtype="u8")[:, None], ways)
        words = int(card.max()) // 64 + 1
        showing = np.zeros((sides, 2 * len(self.numbers), ways * words), "u8")
        places = np.ravel_multi_index(
            (range(sides), edges, way * words + card // 64), showing.shape
        )
        np.bitwise_or.at(showing.ravel(), places, 1 << card % 64)
        next_twin = np.arange(1, len(edges) // ways + 1, dtype="u8")
        next_twin[np.cumsum(list(map(len, self._piles))) - 1] -= 1
        mates = np.repeat([self.numbers[label.partner] for label in self.numbers], 2).astype("u2")
        return Cards(edges, showing, next_twin, mates, ways, zero=2 * sides * len(next_twin) + 4)

    def allowed(self, cell: Cell) -> Array:
        """The options that suit the rim here, and waste no label that it needs elsewhere."""
        allowed = self._is_first_way.copy()
        for side, labels in zip(self.puzzle.board.sides(cell), self.tables.edges.T, strict=True):
            demand = self.puzzle.outer_labels.get((cell, side))
            allowed &= labels == self.numbers[demand] if demand else self.spare[labels] > 0
        return allowed


def bits(flags: Array) -> Array:
    """The last axis, packed into 64-bit words."""
    padding = [(0, 0)] * (flags.ndim - 1) + [(0, -flags.shape[-1] % 64)]
    packed = np.packbits(np.pad(flags, padding), axis=-1, bitorder="little")
    return np.ascontiguousarray(packed).view("<u8")
