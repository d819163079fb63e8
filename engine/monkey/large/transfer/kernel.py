"""The compiled loop that evaluates a circuit modulo a prime p, at LANES points at once (SIMD).

Residues are floats from -p/2 to p/2, as processors multiply floats fastest. They are always whole
numbers and exact, because each sum is reduced before it can pass 2**53.

Data layout
-----------
- `factors[term]`: the numbers of the two values that the term multiplies.
- `lengths[gate]`: how many consecutive terms the gate sums.
- `orders[class]`: how many different values the class's variable takes. Written in this mixed
  radix, the number of a point has one digit for each class.
- `inputs[0, class, digit]`: the card class's variable x. `inputs[1, class, digit]`: its divisor,
  which is 1 / x**n for a class of n cards.
- `values[number, lane]`: working memory. It has the constant 1, the variables, the divisors and
  the gates, in that order, and each lane is one point.
"""

from typing import Any

import numpy as np
from numpy import uint64 as u64

from knobel.engine.jit import Array, compiled, inlined
from knobel.engine.monkey.large.transfer.simd import LANES, broadcast, load, multiply_add, store

_TERMS_PER_REDUCTION = 32
_FLOATS_PER_CACHE_LINE = 8
_ROUNDING_CONSTANT = 1.5 * 2**52  # Floats this large have no fraction, so adding it rounds.


def allocate_values(size: int) -> Array:
    """A `values` array that is aligned to cache lines. Unaligned rows load half as fast."""
    memory = np.zeros(size * LANES + _FLOATS_PER_CACHE_LINE)
    address_in_floats = memory.ctypes.data // memory.itemsize
    padding = -address_in_floats % _FLOATS_PER_CACHE_LINE  # Up to the next cache line.
    return memory[padding : padding + size * LANES].reshape(size, LANES)


@compiled
def sum_values(
    factors: Array,
    lengths: Array,
    inputs: Array,
    orders: Array,
    prime: int,
    points: tuple[int, int],
    values: Array,
) -> int:
    """The sum of the circuit's outputs over a half-open range of points."""
    start, stop = points
    classes = len(orders)
    total = 0
    store(values, 0, broadcast(1.0))
    for first_point in range(start, stop, LANES):
        for lane in range(LANES):
            digits = u64(first_point + lane)
            for card_class in range(classes):
                digit = digits % orders[card_class]
                digits = digits // orders[card_class]
                values[1 + card_class, lane] = inputs[0, card_class, digit]
                values[1 + classes + card_class, lane] = inputs[1, card_class, digit]

        term = u64(0)
        for gate in range(len(lengths)):
            gate_end = term + lengths[gate]
            gate_sum = broadcast(0.0)
            while term < gate_end:
                block_end = min(gate_end, term + u64(_TERMS_PER_REDUCTION))
                while term < block_end:
                    left = load(values, factors[term, 0])
                    right = load(values, factors[term, 1])
                    gate_sum = multiply_add(left, right, gate_sum)
                    term += u64(1)
                gate_sum = _modulo(gate_sum, prime)
            store(values, 1 + 2 * classes + gate, gate_sum)

        for lane in range(min(LANES, stop - first_point)):
            total += int(values[-1, lane])
    return total


@inlined
def _modulo(vector: Any, prime: int) -> Any:
    """`vector - round(vector / prime) * prime`"""
    shifted = multiply_add(vector, broadcast(1 / prime), broadcast(_ROUNDING_CONSTANT))
    quotient = multiply_add(shifted, broadcast(1.0), broadcast(-_ROUNDING_CONSTANT))
    return multiply_add(quotient, broadcast(-prime), vector)
