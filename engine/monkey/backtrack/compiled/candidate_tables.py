"""The hash tables in which the kernel looks up the cards that may match two neighbours.

The key is the labels of up to two seams. An entry holds a bit mask of cards within one word of the
state, and at most one placement of each. Further candidates go into chained entries.
"""

import numpy as np

from knobel.engine.jit import Array
from knobel.engine.monkey.backtrack.compiled.kernel import MAX_TASKS
from knobel.engine.monkey.backtrack.compiled.state_format import PlacementTable, StateFormat
from knobel.engine.monkey.backtrack.step_tree import StepTree

_MAX_KEYS = 2048  # With more labels, keys collide. The kernel's check of the seams sorts that out.
_UNUSED_SLOT = (0, 0, 0)  # A word, shift and mask that always read as label 0.


class CandidateTables:
    """The entries of all tables are stored one after another. Entry 0 marks the end of a chain."""

    def __init__(self, tree: StepTree, placements: PlacementTable, state: StateFormat) -> None:
        self._placements = placements
        cards = zip(placements.card_class.tolist(), placements.member.tolist(), strict=True)
        self._card_bits = [state.card_bits[card_class][member] for card_class, member in cards]
        labels = len(tree.cards.partners)
        # The key of the labels a and b is (a * stride + b) % keys, where `keys` is a power of two.
        # With an odd stride, no bit of `a` is lost merely by the multiplication.
        self.stride = labels | 1
        self.keys = min(1 << (labels * self.stride).bit_length(), _MAX_KEYS)
        # By entry:
        self.card_mask = [0]
        self.card_word = [0]
        self.next_entry = [0]
        self._contents: list[tuple[int, int, int]] = []  # An entry, a bit, and its placement.

        self.lookup_rows: list[list[int]] = []  # By step, with the columns that `kernel` names.
        self.longest_chain = 1
        tables: dict[object, tuple[int, int]] = {}
        for step, closed_slots in zip(tree.steps, state.closed_slots, strict=True):
            sides = tuple(closed_slots)[:2]
            if (sides, step.domain) not in tables:
                tables[sides, step.domain] = self._add_table(sides, tree.cards.members(step.domain))
            first_entry, longest_chain = tables[sides, step.domain]
            if step.depth or tree.height == 1:  # Otherwise Python places the card.
                self.longest_chain = max(self.longest_chain, longest_chain)
            key_slots = [(*closed_slots[side], state.label_mask) for side in sides]
            # The kernel always reads two slots, so pad at the front.
            slot_a, slot_b = [_UNUSED_SLOT, _UNUSED_SLOT, *key_slots][-2:]
            self.lookup_rows.append([first_entry, *slot_a, *slot_b])
        # This should never happen. The bits of 400 cards fill 7 words, and at most 8 orientations
        # of a card agree on a side. That makes 56 entries in a chain.
        if self.longest_chain > MAX_TASKS:
            raise OverflowError("the kernel has no room for the candidates of one state")

    def _add_table(self, sides: tuple[int, ...], domain: list[int]) -> tuple[int, int]:
        """Index a domain by its labels on these sides. Return the first entry and longest chain."""
        weights = np.array([self.stride, 1][2 - len(sides) :], np.int64)
        keys = (self._placements.edges[:, list(sides)] @ weights % self.keys).tolist()
        first_entry = self._add_entries(min(self.stride ** len(sides), self.keys))
        card_mask, card_word, next_entry = self.card_mask, self.card_word, self.next_entry
        longest_chain = 1
        for orientation in domain:
            for placement in self._placements.with_orientation(orientation):
                word, bit = self._card_bits[placement]
                entry = first_entry + keys[placement]
                chain = 1
                # Skip the entries that belong to another word, or already hold this card.
                while card_mask[entry] and (
                    card_word[entry] != word or card_mask[entry] >> bit & 1
                ):
                    if not next_entry[entry]:
                        next_entry[entry] = self._add_entries(1)
                    entry = next_entry[entry]
                    chain += 1
                longest_chain = max(longest_chain, chain)
                card_mask[entry] |= 1 << bit
                card_word[entry] = word
                self._contents.append((entry, bit, placement))
        return first_entry, longest_chain

    def _add_entries(self, number: int) -> int:
        """Append empty entries, and return the first."""
        first = len(self.card_mask)
        for column in (self.card_mask, self.card_word, self.next_entry):
            column += [0] * number
        return first

    def placement_table(self) -> Array:
        """The placement that each bit of each entry stands for."""
        table = np.zeros((len(self.card_mask), 64), np.uint16)
        entries, bits, placements = np.array(self._contents, np.int64).reshape(-1, 3).T
        table[entries, bits] = placements
        return table
