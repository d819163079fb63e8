"""An arithmetic circuit: a polynomial as a list of gates, each a sum of products of two values.

Values are numbered. Value 0 is the constant 1. Then come the inputs, which are a variable for each
card class and then a divisor for each. Then come the gates. The last gate is the circuit's output.

A divisor is the input 1 / x**n, for a class of n cards with the variable x. Multiplying by all of
them makes the wanted coefficient the constant term.
"""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Indices = NDArray[np.int64]

ONE = 0  # The number of the constant 1.


class TooLargeError(Exception):
    """The circuit would have more terms than its limit."""


class _Layer(NamedTuple):
    """Gates that do not depend on each other. Term n is the product of `left[n]` and `right[n]`."""

    left: Indices
    right: Indices
    starts: Indices  # Each gate sums the terms from its start to the next gate's.


class Circuit:
    """`size` is the number of values, and `terms` the number of products."""

    def __init__(self, classes: int, max_terms: int) -> None:
        self.variables = range(1, 1 + classes)
        self.divisors = range(1 + classes, 1 + 2 * classes)
        self.first_gate = 1 + 2 * classes
        self.size = self.first_gate
        self.terms = 0
        self._max_terms = max_terms
        self._layers: list[_Layer] = []

    def check_capacity(self, more_terms: int) -> None:
        if self.terms + more_terms > self._max_terms:
            raise TooLargeError

    def add_gates(self, left: Indices, right: Indices, starts: Indices) -> Indices:
        """Add a layer of gates, and return their numbers."""
        self._layers.append(_Layer(left, right, starts))
        self.terms += len(left)
        self.size += len(starts)
        return np.arange(self.size - len(starts), self.size)

    def add_product(self, factors: Sequence[int]) -> int:
        """Add the gates that multiply these values, and return the number of the result."""

        def multiply(left: int, right: int) -> int:
            (gate,) = self.add_gates(np.array([left]), np.array([right]), np.array([0]))
            return int(gate)

        return reduce(multiply, factors)

    def evaluate(self, inputs: Sequence[float]) -> float:
        """The output in floating point. It may overflow to infinity or NaN."""
        values = np.concatenate([[1], inputs, np.empty(self.size - self.first_gate)])
        gate = self.first_gate
        with np.errstate(all="ignore"):
            for left, right, starts in self._layers:
                products = values[left] * values[right]
                values[gate : gate + len(starts)] = np.add.reduceat(products, starts)
                gate += len(starts)
        return float(values[-1])

    def kernel_arrays(self) -> tuple[NDArray[np.uint32], NDArray[np.uint32]]:
        """The two factors of each term, and the number of terms of each gate."""
        factors = [np.column_stack([layer.left, layer.right]) for layer in self._layers]
        lengths = [np.diff(layer.starts, append=len(layer.left)) for layer in self._layers]
        return np.concatenate(factors).astype(np.uint32), np.concatenate(lengths).astype(np.uint32)
