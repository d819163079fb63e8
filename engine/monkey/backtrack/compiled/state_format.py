"""Where each fact stands in the words of a state, and what laying a card adds to them."""

from typing import NamedTuple

import numpy as np

from knobel.engine.jit import Array
from knobel.engine.monkey.backtrack.card_encoding import Deck
from knobel.engine.monkey.backtrack.compiled.border_constraints import budgets
from knobel.engine.monkey.backtrack.step_tree import Step, Tree


class Field(NamedTuple):
    word: int
    shift: int


class Options:
    """The options of one look stand together: one for each card of its pile."""

    def __init__(self, deck: Deck) -> None:
        options = [
            (number, look.pile, card)
            for number, look in enumerate(deck.looks)
            for card in range(len(deck.piles[look.pile]))
        ]
        self.look, self.pile, self.place_in_pile = np.array(options).T
        self.edges = np.array([look.edges for look in deck.looks])[self.look]
        self._first: list[int] = np.searchsorted(self.look, range(len(deck.looks) + 1)).tolist()

    def showing(self, look: int) -> range:
        return range(self._first[look], self._first[look + 1])


class StateFormat:
    def __init__(self, tree: Tree, options: Options) -> None:
        self._deck, self._options = tree.deck, options
        self._bits_used: list[int] = []  # In each word.
        self._label_bits = max(1, (len(tree.deck.mates) - 1).bit_length())
        self.label_mask = (1 << self._label_bits) - 1

        self.card_bits = [[self._field(1) for _ in pile] for pile in tree.deck.piles]
        self._budgets = [
            (budget, bits, self._field(bits + 1))
            for budget in budgets(tree, options.edges)
            for bits in [(budget.limit + options.edges.shape[1]).bit_length()]
        ]
        # For each step, the slot of each side whose seam it closes, or opens.
        self.closed: list[dict[int, Field]] = [{} for _ in tree.steps]
        self._opened: list[dict[int, Field]] = [{} for _ in tree.steps]
        self._slots: list[Field] = []
        self._assign_slots(tree.roots, {})
        self.words = len(self._bits_used)

    def _field(self, bits: int) -> Field:
        """Make room in a state. No field spans two words."""
        used = self._bits_used
        word = next((word for word, taken in enumerate(used) if taken + bits <= 64), len(used))
        if word == len(used):
            used.append(0)
        used[word] += bits
        return Field(word, used[word] - bits)

    def _assign_slots(self, steps: list[Step], held: dict[tuple[int, int], Field]) -> None:
        """`held` has the slot of each open seam, by the depth and side that opened it."""
        for step in steps:
            busy, still_held = set(held.values()), held.copy()
            for side, depth, facing in step.closes:
                self.closed[step.index][side] = still_held.pop((depth, facing))
            while len(self._slots) < len(busy) + len(step.opens):
                self._slots.append(self._field(self._label_bits))
            free = (slot for slot in self._slots if slot not in busy)
            for side, slot in zip(step.opens, free, strict=False):
                self._opened[step.index][side] = still_held[step.depth, side] = slot
            self._assign_slots(step.children, still_held)

    def start(self) -> Array:
        """The empty board: the first card of each pile may be laid, and the budgets are full."""
        state = [0] * self.words
        for (word, shift), *_ in self.card_bits:
            state[word] += 1 << shift
        for budget, bits, (word, shift) in self._budgets:
            state[word] += (1 << bits) - 1 - budget.limit << shift
        return np.array(state, np.uint64)

    def delta_and_forbidden(self) -> tuple[Array, Array]:
        """Sums wrap around, so a subtraction is a large addition."""
        edges = self._options.edges
        sides = edges.shape[1]
        # What each of a card's labels weighs in the state, and then each of their mates.
        weights = np.zeros((len(self.closed), 2 * sides, self.words), np.uint64)
        for step, (closed, opened) in enumerate(zip(self.closed, self._opened, strict=True)):
            for side, (word, shift) in closed.items():
                weights[step, side, word] = 1 << shift
            for side, (word, shift) in opened.items():
                weights[step, sides + side, word] = 1 << shift
        mates = np.array(self._deck.mates)[edges]
        delta = np.hstack([-edges, mates]).astype(np.uint64) @ weights
        delta += self._taking_cards()
        forbidden = weights[:, :sides].sum(axis=1) * np.uint64(self.label_mask)
        for budget, bits, (word, shift) in self._budgets:
            delta[:, :, word] += budget.cost.astype(np.uint64) << np.uint64(shift)
            forbidden[:, word] |= np.uint64(1 << bits + shift)
        return delta, forbidden

    def _taking_cards(self) -> Array:
        """For each option: clear its card's bit, and set that of the next card in the pile."""
        tallest = max(map(len, self.card_bits))
        bits = np.zeros((len(self.card_bits), tallest + 1, self.words), np.uint64)
        for pile, fields in enumerate(self.card_bits):
            for place, (word, shift) in enumerate(fields):
                bits[pile, place, word] = 1 << shift
        piles, places = self._options.pile, self._options.place_in_pile
        return np.asarray(bits[piles, places + 1] - bits[piles, places])
