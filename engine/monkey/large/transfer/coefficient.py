"""Extract one coefficient of a circuit's polynomial from its values, by a roots-of-unity filter.

Let a class of n cards have the variable x, and let x run through the roots of unity of an order
m > n. The mean of the values, each divided by x**n, keeps only the terms in which the power of x is
n, n + m, n + 2m and so on. The smallest class needs no variable, as all terms have the same total
number of cards. Its size is below every m, so it cannot make up for m more cards of another class,
and only the power n remains.

The arithmetic is done modulo several primes, and the Chinese remainder theorem joins the results.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import count

import numpy as np
from numpy.typing import NDArray

from knobel.engine.monkey.large.transfer.circuit import Circuit
from knobel.models.errors import InputError

# The kernel adds 32 products of residues up to half of this, and must stay below 2**53.
MAX_PRIME = 32_000_000
_HIGHLY_COMPOSITE = 10_080  # It has 72 divisors, so one lies close above any small order.


def min_points(class_sizes: Sequence[int]) -> int:
    """At how many points the circuit must at least be evaluated."""
    return math.prod(_min_orders(class_sizes))


def _min_orders(class_sizes: Sequence[int]) -> list[int]:
    """The order of the roots for each class. The first class is the smallest, and gets x = 1."""
    return [size + 1 if index else 1 for index, size in enumerate(class_sizes)]


class Coefficient:
    """The points and primes at which to evaluate a circuit, and how to combine the results.

    The classes are sorted by size. `orientations` says how many different orientations each has.
    """

    def __init__(
        self,
        circuit: Circuit,
        class_sizes: Sequence[int],
        orientations: Sequence[int],
        max_prime: int = MAX_PRIME,
    ) -> None:
        self.circuit = circuit
        self._class_sizes = class_sizes
        bits = _max_bits(circuit, class_sizes, orientations)
        self.orders = _min_orders(class_sizes)
        primes = _enough_primes(math.lcm(*self.orders), bits, max_prime)
        if primes is None:
            # Too few primes have roots of all these orders. Many have them for slightly larger
            # orders that divide one highly composite number.
            self.orders = [_next_divisor(order, _HIGHLY_COMPOSITE) for order in self.orders]
            primes = _enough_primes(_HIGHLY_COMPOSITE, bits, max_prime)
        if primes is None:
            raise InputError("transfer cannot count so many solutions; use `estimate` instead.")
        self.primes = primes
        self.points = math.prod(self.orders)

    @property
    def work(self) -> int:
        """The number of multiplications needed."""
        return self.circuit.terms * self.points * len(self.primes)

    def inputs(self, prime: int) -> NDArray[np.float64]:
        """`[0, class, k]` is the class's k-th root x, and `[1, class, k]` is 1 / x**n."""
        table = np.zeros((2, len(self.orders), max(self.orders, default=0)))
        for index, (order, size) in enumerate(zip(self.orders, self._class_sizes, strict=True)):
            roots = _roots_of_unity(order, prime)
            table[0, index, :order] = roots
            table[1, index, :order] = [pow(root, -size, prime) for root in roots]
        return np.where(table > prime // 2, table - prime, table)  # Residues around zero.

    def from_sums(self, sums: Mapping[int, int]) -> int:
        """The coefficient, given for each prime the sum of the circuit's values at all points."""
        result = 0
        modulus = 1
        for prime in self.primes:
            mean = sums[prime] * pow(self.points, -1, prime)
            # Garner's algorithm: add the multiple of `modulus` that makes this residue right too.
            multiple = (mean - result) * pow(modulus, -1, prime) % prime
            result += multiple * modulus
            modulus *= prime
        return result


def _max_bits(circuit: Circuit, sizes: Sequence[int], orientations: Sequence[int]) -> float:
    """An upper bound on the binary logarithm of the coefficient."""
    classes = list(zip(sizes, orientations, strict=True))
    # It is at most the number of edge patterns, matching or not.
    permutations = math.factorial(sum(sizes)) // math.prod(map(math.factorial, sizes))
    patterns = permutations * math.prod(turns**size for size, turns in classes)
    bounds = [math.log2(patterns)]

    # No term is negative, so at a positive point none exceeds the whole value. That bound is
    # tightest where the wanted term is a typical one. Variables from 1 up cannot underflow.
    smallest = min((size / turns for size, turns in classes), default=1)
    typical_point = [size / turns / smallest for size, turns in classes]
    ones = [1.0] * len(classes)
    for variables in (ones, typical_point):
        value = circuit.evaluate([*variables, *ones])
        if math.isfinite(value):
            bounds.append(math.log2(value) - float(np.log2(variables) @ sizes))
    return min(bounds) + 0.01  # For the rounding errors.


def _next_divisor(start: int, number: int) -> int:
    return next(divisor for divisor in count(start) if number % divisor == 0)


def _enough_primes(order: int, bits: float, max_prime: int) -> list[int] | None:
    """Primes with roots of unity of this order whose product exceeds 2**bits, if there are any."""
    chosen: list[int] = []
    primes = _primes_with_roots(order, max_prime)
    while sum(map(math.log2, chosen)) <= bits:
        prime = next(primes, None)
        if prime is None:
            return None
        chosen.append(prime)
    return chosen


def _primes_with_roots(order: int, max_prime: int) -> Iterator[int]:
    """The primes that are 1 modulo `order`, largest first."""
    for number in range(max_prime // order * order + 1, 2, -order):
        if all(number % divisor for divisor in range(2, math.isqrt(number) + 1)):
            yield number


def _roots_of_unity(order: int, prime: int) -> list[int]:
    for base in count(2):
        root = pow(base, (prime - 1) // order, prime)
        powers = {pow(root, power, prime) for power in range(order)}
        if len(powers) == order:  # The root is primitive.
            break
    return sorted(powers)
