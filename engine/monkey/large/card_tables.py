"""The cards that are still to be placed, as the arrays that `kernel.py` describes."""

from collections.abc import Mapping

import numpy as np

from knobel.engine.jit import Array
from knobel.engine.monkey.large.kernel import CardArrays
from knobel.models.monkey.equivalence import card_classes
from knobel.models.monkey.puzzle import Cell, Label, Placement, Puzzle


class CardTables:
    """Numbers the labels, and the placements of all cards but the `fixed` ones.

    - `supply[label]`: how many edges of these cards show the label.
    - `spare[label]`: how many of those the outer sides of the empty cells do not require.
    - `first_of_each_class`: the bitset of the cards that are available at the start.
    """

    def __init__(self, puzzle: Puzzle, fixed: Mapping[Cell, Placement]) -> None:
        self._puzzle = puzzle
        # The numbers are even, because each label has two columns in the kernel's rows.
        self.label_numbers: dict[Label, int] = {}
        for label in [*puzzle.labels, *puzzle.outer_labels.values()]:
            for one in (label, label.partner):
                self.label_numbers.setdefault(one, 2 * len(self.label_numbers))

        fixed_ids = {placement.card.id for placement in fixed.values()}
        unused = [card for card in puzzle.cards if card.id not in fixed_ids]
        self._classes = list(card_classes(puzzle, unused).values())
        # Border cards get neighbouring numbers, so that each cell reads fewer words of a bitset.
        self._classes.sort(key=lambda members: members[0].edges.count(puzzle.border))
        cards = [card for members in self._classes for card in members]
        self.placements = [one for card in cards for one in puzzle.placements(card)]
        self.arrays = self._build_arrays()

        self.supply = self._count_labels([label for card in cards for label in card.edges])
        required = [label for (cell, _), label in puzzle.outer_labels.items() if cell not in fixed]
        self.spare = self.supply - self._count_labels(required)
        is_first = [card is members[0] for members in self._classes for card in members]
        self.first_of_each_class = pack_bits(np.array(is_first))
        self._is_new_orientation = self._find_new_orientations()

    def allowed_placements(self, cell: Cell) -> Array:
        """For each placement, whether it may lie in this cell.

        It must show the required labels on the cell's outer sides. On the other sides, it must not
        show a label that the outer sides need all of.
        """
        allowed = self._is_new_orientation.copy()
        for side in self._puzzle.board.sides(cell):
            shown = self.arrays.edges[:, int(side)]
            if required := self._puzzle.outer_labels.get((cell, side)):
                allowed &= shown == self.label_numbers[required]
            else:
                allowed &= self.spare[shown] > 0
        return allowed

    def _find_new_orientations(self) -> Array:
        """False for each placement of a symmetric card that repeats an earlier one's edges."""
        is_new = np.zeros(len(self.placements), bool)
        seen = set()
        for number, placement in enumerate(self.placements):
            orientation = placement.card.id, placement.edges
            is_new[number] = orientation not in seen
            seen.add(orientation)
        return is_new

    def _count_labels(self, labels: list[Label]) -> Array:
        numbers = np.array([self.label_numbers[label] for label in labels], np.int64)
        return np.bincount(numbers, minlength=2 * len(self.label_numbers))

    def _build_arrays(self) -> CardArrays:
        puzzle, numbers = self._puzzle, self.label_numbers
        placements_per_card = len(puzzle.placements(puzzle.cards[0]))
        card_count = len(self.placements) // placements_per_card
        edges = np.array([[numbers[label] for label in one.edges] for one in self.placements], "u2")

        next_in_class = np.arange(1, card_count + 1, dtype="u8")
        last_of_each_class = np.cumsum([len(members) for members in self._classes]) - 1
        next_in_class[last_of_each_class] -= 1  # The last card of a class points to itself.

        partners = [numbers[label.partner] for label in numbers]
        return CardArrays(
            edges=edges,
            showing=self._cards_showing_each_label(edges, placements_per_card),
            next_in_class=next_in_class,
            partners=np.repeat(partners, 2).astype("u2"),  # Labels have even numbers.
            placements_per_card=placements_per_card,
            offset=2 * puzzle.board.edges * card_count + 4,  # Exceeds any count or imbalance.
        )

    def _cards_showing_each_label(self, edges: Array, placements_per_card: int) -> Array:
        """Bitsets of cards in 64-bit words, indexed `[side, label, orientation * words + word]`."""
        sides = self._puzzle.board.edges
        placement_numbers = np.arange(len(edges), dtype="u8")[:, None]
        card, orientation = np.divmod(placement_numbers, placements_per_card)
        words = int(card.max()) // 64 + 1
        showing = np.zeros((sides, 2 * len(self.label_numbers), placements_per_card * words), "u8")
        word_index = orientation * words + card // 64
        flat_index = np.ravel_multi_index((range(sides), edges, word_index), showing.shape)
        card_bit = 1 << (card % 64)
        np.bitwise_or.at(showing.ravel(), flat_index, card_bit)
        return showing


def pack_bits(flags: Array) -> Array:
    """Pack the last axis of a Boolean array into 64-bit words."""
    padding = [(0, 0)] * (flags.ndim - 1) + [(0, -flags.shape[-1] % 64)]
    packed = np.packbits(np.pad(flags, padding), axis=-1, bitorder="little")
    return np.ascontiguousarray(packed).view("<u8")
