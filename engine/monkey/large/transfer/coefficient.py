"""One coefficient of a circuit's polynomial, from its values.

Let a pile of n cards have a variable x that runs through the roots of unity of an order above n.
Averaging the values over x**n keeps only the terms whose power of x is n, or n plus some orders.
Those others would need fewer than no cards of the smallest pile, so it needs no variable at all.
The roots are taken modulo several primes, and the Chinese remainder theorem joins the results.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import count

import numpy as np
from numpy.typing import NDArray

from knobel.engine.monkey.large.transfer.circuit import Circuit

LARGEST_PRIME = 32_000_000  # The kernel adds 32 products of half its size within 2**53.
_MANY_DIVISORS = 10_080


def points_for(sizes: Sequence[int]) -> int:
    return math.prod(_least_orders(sizes))


def _least_orders(sizes: Sequence[int]) -> list[int]:
    """The piles come smallest first."""
    return [size + 1 if pile else 1 for pile, size in enumerate(sizes)]


class Coefficient:
    """For piles of these `sizes`, each with so many `looks`."""

    def __init__(self, circuit: Circuit, sizes: Sequence[int], looks: Sequence[int]) -> None:
        self.circuit, self._sizes = circuit, sizes
        bits = _most_bits(circuit, sizes, looks)
        self.orders = _least_orders(sizes)
        if (primes := _enough_primes(math.lcm(*self.orders), bits)) is None:
            # Hardly a prime has roots of all these orders, but many have slightly larger ones.
            self.orders = [
                next(m for m in count(n) if _MANY_DIVISORS % m == 0) for n in self.orders
            ]
            primes = _enough_primes(_MANY_DIVISORS, bits)
        self.primes = primes or []
        self.points = math.prod(self.orders)

    @property
    def work(self) -> int:
        """The products that it takes."""
        return self.circuit.terms * self.points * len(self.primes)

    def inputs(self, prime: int) -> NDArray[np.float64]:
        """For each pile, its roots x, and 1 / x**n for each."""
        table = np.zeros((2, len(self.orders), max(self.orders, default=0)))
        for pile, (order, size) in enumerate(zip(self.orders, self._sizes, strict=True)):
            roots = _roots_of_unity(order, prime)
            table[:, pile, :order] = roots, [pow(root, -size, prime) for root in roots]
        return np.where(table > prime // 2, table - prime, table)

    def from_sums(self, sums: Mapping[int, int]) -> int:
        """Given the sum of the values at all points, modulo each prime."""
        result, modulus = 0, 1
        for prime in self.primes:
            mean = sums[prime] * pow(self.points, -1, prime)
            result += modulus * ((mean - result) * pow(modulus, -1, prime) % prime)
            modulus *= prime
        return result


def _most_bits(circuit: Circuit, sizes: Sequence[int], looks: Sequence[int]) -> float:
    """A bound on the coefficient's size. No term is negative, so none exceeds the whole value."""
    piles = list(zip(sizes, looks, strict=True))
    ways = math.factorial(sum(sizes)) * math.prod(turns**size for size, turns in piles)
    bounds = [math.log2(ways // math.prod(map(math.factorial, sizes)))]
    # The bound is tightest where the wanted term is typical. Variables from 1 up cannot underflow.
    least = min((size / turns for size, turns in piles), default=1)
    for variables in ([1.0] * len(piles), [size / turns / least for size, turns in piles]):
        value = circuit.value([*variables, *[1] * len(piles)])
        if math.isfinite(value):
            bounds.append(math.log2(value) - float(np.log2(variables) @ sizes))
    return min(bounds) + 0.01  # For the rounding errors.


def _enough_primes(order: int, bits: float) -> list[int] | None:
    """Primes that have roots of unity of this order, and whose product has so many bits."""
    chosen: list[int] = []
    primes = _primes(order)
    while sum(map(math.log2, chosen)) <= bits:
        if not (prime := next(primes, None)):
            return None
        chosen.append(prime)
    return chosen


def _primes(order: int) -> Iterator[int]:
    for number in range(LARGEST_PRIME // order * order + 1, 2, -order):
        if all(number % divisor for divisor in range(2, math.isqrt(number) + 1)):
            yield number


def _roots_of_unity(order: int, prime: int) -> list[int]:
    for base in count(2):
        root = pow(base, (prime - 1) // order, prime)
        if len(roots := {pow(root, power, prime) for power in range(order)}) == order:
            break
    return sorted(roots)
