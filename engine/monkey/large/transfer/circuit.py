"""A polynomial as a list of *gates*, each a sum of products of two earlier values."""

from collections.abc import Sequence
from functools import reduce

import numpy as np
from numpy.typing import NDArray

Indices = NDArray[np.int64]

ONE = 0  # The value that is always 1. After it come the inputs, and then the gates.


class TooLargeError(Exception):
    pass


class Circuit:
    """Its inputs are each pile's variable, then a divisor for each. Its value is the last gate."""

    def __init__(self, piles: int, most_terms: int) -> None:
        self.variables = range(1, 1 + piles)
        self.divisors = range(1 + piles, 1 + 2 * piles)
        self.first_gate = self.size = 1 + 2 * piles
        self.terms, self._most_terms = 0, most_terms
        self._layers: list[tuple[Indices, Indices, Indices]] = []

    def make_room(self, terms: int) -> None:
        if self.terms + terms > self._most_terms:
            raise TooLargeError

    def add(self, left: Indices, right: Indices, starts: Indices) -> Indices:
        """New gates, each of which sums the products from its start to the next."""
        self._layers.append((left, right, starts))
        self.terms += len(left)
        self.size += len(starts)
        return np.arange(self.size - len(starts), self.size)

    def product(self, factors: Sequence[int]) -> int:
        def times(left: int, right: int) -> int:
            return int(self.add(np.array([left]), np.array([right]), np.array([0]))[0])

        return reduce(times, factors)

    def value(self, inputs: Sequence[float]) -> float:
        """In floating point. It may be infinite, or not a number."""
        values = np.concatenate([[1], inputs, np.empty(self.size - self.first_gate)])
        gate = self.first_gate
        with np.errstate(all="ignore"):
            for left, right, starts in self._layers:
                products = values[left] * values[right]
                values[gate : gate + len(starts)] = np.add.reduceat(products, starts)
                gate += len(starts)
        return float(values[-1])

    def tables(self) -> tuple[NDArray[np.uint32], NDArray[np.uint32]]:
        """The two factors of each term, and the number of terms of each gate."""
        factors = [np.column_stack([left, right]) for left, right, _ in self._layers]
        lengths = [np.diff(starts, append=len(left)) for left, _, starts in self._layers]
        return np.concatenate(factors).astype(np.uint32), np.concatenate(lengths).astype(np.uint32)
