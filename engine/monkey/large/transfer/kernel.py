"""The compiled loop that sums a circuit's values modulo a prime, at many points at once.

Residues are floats from -p/2 to p/2, as processors multiply those fastest. They are whole numbers
throughout, and exact: the sums are reduced before they can pass 2**53.
"""

from typing import Any

import numpy as np
from numpy import uint64 as u64

from knobel.engine.jit import Array, compiled, inlined
from knobel.engine.monkey.large.transfer.lanes import LANES, load, multiply_add, spread, store

_TERMS_AT_ONCE = 32
_PER_LINE = 8
_ROUNDER = 1.5 * 2**52  # Floats this large have no fraction.


def room_for(values: int) -> Array:
    """Each row begins a cache line. One that spans two takes twice as long to load."""
    memory = np.zeros(values * LANES + _PER_LINE)
    skipped = -memory.ctypes.data // memory.itemsize % _PER_LINE
    return memory[skipped : skipped + values * LANES].reshape(values, LANES)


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
    """Over a range of points. A point's digits, in the bases `orders`, choose its inputs.

    `inputs[0 or 1, pile, digit]` is a variable or its divisor. `values` is room for the circuit.
    """
    piles, total = len(orders), 0
    store(values, 0, spread(1.0))
    for first in range(points[0], points[1], LANES):
        for lane in range(LANES):
            rest = u64(first + lane)
            for pile in range(piles):
                rest, digit = rest // orders[pile], rest % orders[pile]
                values[1 + pile, lane] = inputs[0, pile, digit]
                values[1 + piles + pile, lane] = inputs[1, pile, digit]

        term = u64(0)
        for gate in range(len(lengths)):
            end, partial = term + lengths[gate], spread(0.0)
            while term < end:
                pause = min(end, term + u64(_TERMS_AT_ONCE))
                while term < pause:
                    left, right = load(values, factors[term, 0]), load(values, factors[term, 1])
                    partial = multiply_add(left, right, partial)
                    term += u64(1)
                partial = _reduced(partial, prime)
            store(values, 1 + 2 * piles + gate, partial)

        for lane in range(min(LANES, points[1] - first)):
            total += int(values[-1, lane])
    return total


@inlined
def _reduced(lanes: Any, prime: int) -> Any:
    shifted = multiply_add(lanes, spread(1 / prime), spread(_ROUNDER))
    quotient = multiply_add(shifted, spread(1.0), spread(-_ROUNDER))
    return multiply_add(quotient, spread(-prime), lanes)
