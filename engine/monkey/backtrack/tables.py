"""Packing a plan into the kernel's tables. `kernel` explains their layout."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from knobel.engine.monkey.backtrack import kernel
from knobel.engine.monkey.backtrack.budgets import budgets
from knobel.engine.monkey.backtrack.kernel import NO_STEP, Array, Tables
from knobel.engine.monkey.backtrack.plan import Plan, Step

_MAX_KEYS = 1 << 11  # With more labels, keys collide; the check of the closed slots sorts that out.


class _Field(NamedTuple):
    word: int
    shift: int


class _Fields:
    """Hands out room in a state. No field spans two words."""

    def __init__(self) -> None:
        self.used: list[int] = []

    def new(self, bits: int) -> _Field:
        word = next((w for w, used in enumerate(self.used) if used + bits <= 64), len(self.used))
        if word == len(self.used):
            self.used.append(0)
        self.used[word] += bits
        return _Field(word, self.used[word] - bits)


class Packed:
    """A plan as the kernel needs it. Steps are renumbered in depth-first order."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        deck = plan.deck
        self.steps: list[Step] = []
        self._parents: list[int] = []
        self._label_bits = max(1, (len(deck.mates) - 1).bit_length())
        self._key_mask = min(1 << 2 * self._label_bits + 1, _MAX_KEYS) - 1
        self._edges = np.array([face.edges for face in deck.faces])

        self._fields = _Fields()
        self._card_bits = [[self._fields.new(1) for _ in cards] for cards in deck.kinds]
        self._budgets = [
            (budget, bits, self._fields.new(bits + 1))
            for budget in budgets(plan, self._edges)
            for bits in [(budget.limit + 4).bit_length()]
        ]
        self._slots: list[_Field] = []
        self._closed: list[dict[int, _Field]] = []
        self._opened: list[dict[int, _Field]] = []
        self._assign_slots()

        self.words = len(self._fields.used)
        self.numbers = {step: number for number, step in enumerate(self.steps)}
        self.orders = np.array([step.order for step in self.steps])
