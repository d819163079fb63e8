"""The bit fields of the kernel's states, and what placing a card adds to them.

A state is a partial layout packed into 64-bit words. It has a bit for each card, a slot for the
label of each open seam (one with a card on just one side), and a counter for each capacity
constraint. Slots are reused once their seam is closed, as in register allocation.
"""

from typing import NamedTuple

import numpy as np

from knobel.engine.jit import Array
from knobel.engine.monkey.backtrack.card_encoding import CardEncoding
from knobel.engine.monkey.backtrack.compiled.border_constraints import (
    CapacityConstraint,
    border_constraints,
)
from knobel.engine.monkey.backtrack.step_tree import Step, StepTree

_WORD_BITS = 64


class BitField(NamedTuple):
    word: int
    shift: int


class _Counter(NamedTuple):
    """It starts so high that exceeding the capacity carries into the guard bit above it."""

    constraint: CapacityConstraint
    bits: int
    field: BitField


class PlacementTable:
    """Numbers the placements: for each orientation in turn, one for each card of its class.

    The arrays are indexed by placement. `member` is the card's position within its class.
    """

    def __init__(self, cards: CardEncoding) -> None:
        rows = [
            (number, orientation.card_class, member)
            for number, orientation in enumerate(cards.orientations)
            for member in range(len(cards.classes[orientation.card_class]))
        ]
        self.orientation, self.card_class, self.member = np.array(rows).T
        edges_by_orientation = np.array([orientation.edges for orientation in cards.orientations])
        self.edges = edges_by_orientation[self.orientation]
        boundaries = np.searchsorted(self.orientation, range(len(cards.orientations) + 1))
        self._first: list[int] = boundaries.tolist()

    def with_orientation(self, orientation: int) -> range:
        return range(self._first[orientation], self._first[orientation + 1])


class StateFormat:
    def __init__(self, tree: StepTree, placements: PlacementTable) -> None:
        self._cards = tree.cards
        self._placements = placements
        self._bits_used: list[int] = []  # In each word.
        self._label_bits = max(1, (len(tree.cards.partners) - 1).bit_length())
        self.label_mask = (1 << self._label_bits) - 1

        # By card class, and then by card.
        self.card_bits = [[self._allocate(1) for _ in members] for members in tree.cards.classes]
        self._counters = []
        for constraint in border_constraints(tree, placements.edges):
            # One card adds at most its number of edges, so the carry stops at the guard bit.
            bits = (constraint.capacity + placements.edges.shape[1]).bit_length()
            self._counters.append(_Counter(constraint, bits, self._allocate(bits + 1)))
        # For each step, the slot of each side whose seam it closes, or opens.
        self.closed_slots: list[dict[int, BitField]] = [{} for _ in tree.steps]
        self._opened_slots: list[dict[int, BitField]] = [{} for _ in tree.steps]
        self._slots: list[BitField] = []
        self._assign_slots(tree.roots, {})
        self.words = len(self._bits_used)

    def _allocate(self, bits: int) -> BitField:
        """A new field in the first word that has room. No field spans two words."""
        for word, used in enumerate(self._bits_used):
            if used + bits <= _WORD_BITS:
                self._bits_used[word] += bits
                return BitField(word, used)
        self._bits_used.append(bits)
        return BitField(len(self._bits_used) - 1, 0)

    def _assign_slots(self, steps: list[Step], open_seams: dict[tuple[int, int], BitField]) -> None:
        """`open_seams` has the slot of each open seam, by the depth and side that opened it."""
        for step in steps:
            occupied = set(open_seams.values())
            still_open = open_seams.copy()
            for side, depth, neighbour_side in step.earlier_neighbours:
                self.closed_slots[step.index][side] = still_open.pop((depth, neighbour_side))
            while len(self._slots) < len(occupied) + len(step.later_sides):
                self._slots.append(self._allocate(self._label_bits))
            free_slots = (slot for slot in self._slots if slot not in occupied)
            for side, slot in zip(step.later_sides, free_slots, strict=False):
                self._opened_slots[step.index][side] = slot
                still_open[step.depth, side] = slot
            self._assign_slots(step.children, still_open)

    def initial_state(self) -> Array:
        """The empty board: the first card of each class is available, and no capacity is used."""
        state = [0] * self.words
        for first_card, *_ in self.card_bits:
            state[first_card.word] += 1 << first_card.shift
        for constraint, bits, (word, shift) in self._counters:
            largest_value = (1 << bits) - 1
            state[word] += (largest_value - constraint.capacity) << shift
        return np.array(state, np.uint64)

    def delta_and_forbidden(self) -> tuple[Array, Array]:
        """What each placement adds at each step, and the bits that must be zero afterwards.

        Sums wrap around, so a subtraction is stored as a large addition.
        """
        edges = self._placements.edges
        partner_edges = np.array(self._cards.partners)[edges]
        closed = self._slot_units(self.closed_slots)
        opened = self._slot_units(self._opened_slots)
        # Subtract the card's labels from the slots that it closes, and put their partners into
        # those that it opens.
        amounts = np.hstack([-edges, partner_edges]).astype(np.uint64)
        delta = amounts @ np.concatenate([closed, opened], axis=1)
        delta += self._card_bit_deltas()
        forbidden = closed.sum(axis=1) * np.uint64(self.label_mask)
        for constraint, bits, (word, shift) in self._counters:
            delta[:, :, word] += constraint.usage.astype(np.uint64) << np.uint64(shift)
            forbidden[:, word] |= np.uint64(1 << (shift + bits))
        return delta, forbidden

    def _slot_units(self, slots_by_step: list[dict[int, BitField]]) -> Array:
        """As [step, side, word]: the value of a 1 in that side's slot, or 0 if it has none."""
        sides = self._placements.edges.shape[1]
        units = np.zeros((len(slots_by_step), sides, self.words), np.uint64)
        for step, slots in enumerate(slots_by_step):
            for side, (word, shift) in slots.items():
                units[step, side, word] = 1 << shift
        return units

    def _card_bit_deltas(self) -> Array:
        """For each placement: clear its card's bit, and set that of the next identical card."""
        largest_class = max(map(len, self.card_bits))
        bits = np.zeros((len(self.card_bits), largest_class + 1, self.words), np.uint64)
        for card_class, fields in enumerate(self.card_bits):
            for member, (word, shift) in enumerate(fields):
                bits[card_class, member, word] = 1 << shift
        classes, members = self._placements.card_class, self._placements.member
        return np.asarray(bits[classes, members + 1] - bits[classes, members])
