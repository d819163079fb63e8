"""Packing a tree into the kernel's tables. `kernel` explains their layout."""

import hashlib
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from knobel.engine.jit import Array
from knobel.engine.monkey.backtrack.compiled import kernel
from knobel.engine.monkey.backtrack.compiled.budgets import budgets
from knobel.engine.monkey.backtrack.compiled.kernel import NO_STEP, Sample, Tables
from knobel.engine.monkey.backtrack.deck import Deck
from knobel.engine.monkey.backtrack.strategy import Strategy
from knobel.engine.monkey.backtrack.tree import Step, Tree
from knobel.models.monkey.puzzle import Puzzle

_MAX_KEYS = 2048  # With more labels, keys collide; the check of the closed slots sorts that out.


class _Field(NamedTuple):
    word: int
    shift: int


class _Entries:
    """The lookup tables of all steps, one after another. Entry 0 ends a chain."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.cards, self.card_word, self.more = [0], [0], [0]
        self.options: list[tuple[int, int, int]] = []  # entry, bit, option

    def _grow(self, count: int) -> int:
        for column in (self.cards, self.card_word, self.more):
            column += [0] * count
        return len(self.cards) - count

    def add_table(self, options: list[tuple[int, int, _Field]]) -> int:
        """Enter (key, option, card bit) triples, and return the table's first entry."""
        table = self._grow(self.size)
        cards, card_word, more = self.cards, self.card_word, self.more
        for key, option, (word, bit) in options:
            entry = table + key % self.size
            while cards[entry] and (card_word[entry] != word or cards[entry] >> bit & 1):
                more[entry] = more[entry] or self._grow(1)
                entry = more[entry]
            cards[entry] |= 1 << bit
            card_word[entry] = word
            self.options.append((entry, bit, option))
        return table


class Program:
    """A tree as the kernel needs it."""

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        deck = tree.deck
        self._label_bits = max(1, (len(deck.mates) - 1).bit_length())
        self._bits_used: list[int] = []
        self._card_bits = [[self._field(1) for _ in cards] for cards in deck.piles]

        # The options of one look stand together, one for each of its identical cards.
        self._options = [
            (index, look.pile, copy)
            for index, look in enumerate(deck.looks)
            for copy in range(len(deck.piles[look.pile]))
        ]
        self.looks = np.array([look for look, _, _ in self._options])
        self.first_option: list[int] = np.searchsorted(
            self.looks, range(len(deck.looks) + 1)
        ).tolist()
        self._edges = np.array([look.edges for look in deck.looks])[self.looks]

        self._budgets = [
            (budget, bits, self._field(bits + 1))
            for budget in budgets(tree, self._edges)
            for bits in [(budget.limit + 4).bit_length()]
        ]
        self._closed: list[dict[int, _Field]] = [{} for _ in tree.steps]
        self._opened: list[dict[int, _Field]] = [{} for _ in tree.steps]
        self._slots: list[_Field] = []
        self._sequence: list[int] = []
        self._assign_slots(tree.roots, {})

        self.start = np.zeros(len(self._bits_used), np.uint64)
        self.tables = self._tables()
        self.orders = np.array([step.order for step in tree.steps])

    def __reduce__(self) -> tuple[object, ...]:
        """Send a cluster's workers the recipe, which is much smaller than the tables."""
        return _repacked, (self.tree.puzzle, self.tree.strategy)

    @cached_property
    def digest(self) -> str:
        """Of the tables and the code that reads them: two machines count alike if it is equal."""
        digest = hashlib.sha256()
        for table in (self.start, *self.tables):
            digest.update(np.asarray(table).astype("<u8").tobytes())
        for source in sorted(Path(__file__).parents[1].rglob("*.py")):
            digest.update(source.read_text(encoding="utf-8").encode())
        return digest.hexdigest()

    def _field(self, bits: int) -> _Field:
        """Make room in a state. No field spans two words."""
        used = self._bits_used
        word = next((word for word, taken in enumerate(used) if taken + bits <= 64), len(used))
        if word == len(used):
            used.append(0)
        used[word] += bits
        return _Field(word, used[word] - bits)

    def _assign_slots(self, steps: list[Step], held: dict[tuple[int, int], _Field]) -> None:
        """`held` has the slot of each open seam, by the depth and side that opened it."""
        for step in steps:
            self._sequence.append(step.index)
            busy, still_held = set(held.values()), held.copy()
            for side, depth in step.closes:
                self._closed[step.index][side] = still_held.pop((depth, side ^ 2))
            while len(self._slots) < len(busy) + len(step.opens):
                self._slots.append(self._field(self._label_bits))
            free = (slot for slot in self._slots if slot not in busy)
            for side, slot in zip(step.opens, free, strict=False):
                self._opened[step.index][side] = still_held[step.depth, side] = slot
            self._assign_slots(step.children, still_held)

    def _tables(self) -> Tables:
        steps = self.tree.steps
        first_child, next_sibling = np.full((2, len(steps)), NO_STEP)
        for parent, family in [(None, self.tree.roots), *((s, s.children) for s in steps)]:
            for step, sibling in zip(family, family[1:], strict=False):  # noqa: RUF007
                next_sibling[step.index] = sibling.index
            if parent and family:
                first_child[parent.index] = family[0].index

        labels = len(self.tree.deck.mates)
        stride = labels | 1
        entries = _Entries(min(1 << (labels * stride).bit_length(), _MAX_KEYS))
        lookup = self._lookup(entries, stride)
        option = np.zeros((len(entries.cards), 64), np.uint16)
        entry, bit, value = np.array(entries.options, np.int64).reshape(-1, 3).T
        option[entry, bit] = value
        return Tables(
            *self._delta_and_forbidden(),
            lookup,
            first_child,
            next_sibling,
            np.array(entries.cards, np.uint64),
            np.array(entries.card_word, np.uint8),
            np.array(entries.more, np.uint32),
            option,
            stride,
            entries.size - 1,
            4 * len({word for copies in self._card_bits for word, _ in copies}),
        )

    def _lookup(self, entries: _Entries, stride: int) -> Array:
        tables: dict[object, int] = {}
        bits = [self._card_bits[pile][copy] for _, pile, copy in self._options]
        first, rows = self.first_option, []
        for step, closed in zip(self.tree.steps, self._closed, strict=True):
            sides = tuple(closed)[:2]
            if (sides, step.looks) not in tables:
                weights = np.array([stride, 1][: len(sides)], np.int64)
                keys = (self._edges[:, list(sides)] @ weights).tolist()
                options = [o for look in step.looks for o in range(first[look], first[look + 1])]
                tables[sides, step.looks] = entries.add_table(
                    [(keys[o], o, bits[o]) for o in options]
                )
            row = [tables[sides, step.looks]]
            for side in sides:
                row += [*closed[side], (1 << self._label_bits) - 1]
            rows.append(row + [0] * (7 - len(row)))
        return np.array(rows, np.uint64)

    def _delta_and_forbidden(self) -> tuple[Array, Array]:
        """Also sets the start state. Sums wrap around, so a subtraction is a large addition."""
        steps, words = len(self.tree.steps), len(self.start)
        weights = np.zeros((steps, 8, words), np.uint64)  # Of the four labels, and their mates.
        for index in range(steps):
            for side, (word, shift) in self._closed[index].items():
                weights[index, side, word] = 1 << shift
            for side, (word, shift) in self._opened[index].items():
                weights[index, 4 + side, word] = 1 << shift
        mates = np.array(self.tree.deck.mates)[self._edges]
        delta = np.hstack([-self._edges, mates]).astype(np.uint64) @ weights
        forbidden = weights[:, :4].sum(axis=1) * np.uint64((1 << self._label_bits) - 1)

        card_bits = np.zeros(
            (len(self._card_bits), max(map(len, self._card_bits)) + 1, words), np.uint64
        )
        for pile, copies in enumerate(self._card_bits):
            for copy, (word, shift) in enumerate(copies):
                card_bits[pile, copy, word] = 1 << shift
        _, piles, copy_numbers = np.array(self._options).T
        delta += card_bits[piles, copy_numbers + 1] - card_bits[piles, copy_numbers]
        self.start += card_bits[:, 0].sum(axis=0)

        for budget, bits, (word, shift) in self._budgets:
            self.start[word] += np.uint64((1 << bits) - 1 - budget.limit << shift)
            delta[:, :, word] += budget.cost.astype(np.uint64) << np.uint64(shift)
            forbidden[:, word] |= np.uint64(1 << bits + shift)
        return delta, forbidden

    def estimate(self, size: int, seed: int = 1) -> Array:
        """About how many states the search makes at each depth, from a sample of `size`."""
        depths = np.array([step.depth for step in self.tree.steps])
        levels = len(self.tree.puzzle.cells) + 1
        states = np.empty((levels, size + 1, len(self.start)), np.uint64)
        states[0, 0] = self.start
        sample = Sample(states, np.ones(levels, np.int64), np.ones(levels), np.zeros(len(depths)))
        kernel.estimate(self.tables, np.array(self._sequence), depths, sample, seed)
        return np.bincount(depths, sample.made)


@lru_cache(maxsize=2)
def _repacked(puzzle: Puzzle, strategy: Strategy) -> Program:
    return Program(Tree(Deck(puzzle), strategy))
