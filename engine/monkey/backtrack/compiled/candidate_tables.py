"""The tables in which the kernel looks up the cards that may fit two closed slots."""

import numpy as np

from knobel.engine.jit import Array
from knobel.engine.monkey.backtrack.compiled.kernel import TASKS
from knobel.engine.monkey.backtrack.compiled.state_format import Options, StateFormat
from knobel.engine.monkey.backtrack.step_tree import Tree

_MAX_KEYS = 2048  # With more labels, keys collide; the check of the closed slots sorts that out.


class Lookup:
    """The tables of all steps stand one after another, as entries. Entry 0 ends a chain."""

    def __init__(self, tree: Tree, options: Options, state: StateFormat) -> None:
        self._options = options
        self._card_bits = [
            state.card_bits[pile][place]
            for pile, place in zip(
                options.pile.tolist(), options.place_in_pile.tolist(), strict=True
            )
        ]
        labels = len(tree.deck.mates)
        self.stride = labels | 1
        self.keys = min(1 << (labels * self.stride).bit_length(), _MAX_KEYS)
        self.cards, self.card_word, self.more = [0], [0], [0]  # By entry.
        self._entered: list[tuple[int, int, int]] = []  # entry, bit, option

        self.rows: list[list[int]] = []  # By step, with the columns that `kernel` names.
        self.longest_chain = 1
        tables: dict[object, tuple[int, int]] = {}
        for step, closed in zip(tree.steps, state.closed, strict=True):
            sides = tuple(closed)[:2]
            if (sides, step.looks) not in tables:
                tables[sides, step.looks] = self._add_table(sides, step.looks)
            table, chain = tables[sides, step.looks]
            if step.depth or tree.height == 1:  # Otherwise Python lays the card.
                self.longest_chain = max(self.longest_chain, chain)
            slots = [column for side in sides for column in (*closed[side], state.label_mask)]
            self.rows.append([table, *[0] * (6 - len(slots)), *slots])
        # Seven words hold 400 cards, and at most eight looks of a card agree on a side.
        if self.longest_chain > TASKS:
            raise OverflowError("the kernel has no room for the candidates of one state")

    def _add_table(self, sides: tuple[int, ...], looks: tuple[int, ...]) -> tuple[int, int]:
        """Enter looks by their labels on these sides. Gives the first entry and longest chain."""
        weights = np.array([self.stride, 1][2 - len(sides) :], np.int64)
        keys = (self._options.edges[:, list(sides)] @ weights % self.keys).tolist()
        table = self._grow(min(self.stride ** len(sides), self.keys))
        cards, card_word, more = self.cards, self.card_word, self.more
        longest = 1
        for look in looks:
            for option in self._options.showing(look):
                entry, (word, bit) = table + keys[option], self._card_bits[option]
                chain = 1
                while cards[entry] and (card_word[entry] != word or cards[entry] >> bit & 1):
                    more[entry] = more[entry] or self._grow(1)
                    entry, chain = more[entry], chain + 1
                longest = max(longest, chain)
                cards[entry] |= 1 << bit
                card_word[entry] = word
                self._entered.append((entry, bit, option))
        return table, longest

    def _grow(self, count: int) -> int:
        for column in (self.cards, self.card_word, self.more):
            column += [0] * count
        return len(self.cards) - count

    def option_table(self) -> Array:
        table = np.zeros((len(self.cards), 64), np.uint16)
        entry, bit, option = np.array(self._entered, np.int64).reshape(-1, 3).T
        table[entry, bit] = option
        return table
