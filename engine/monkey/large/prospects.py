"""How promising a partial layout is: the logarithm of the ways in which it might be finished.

If edges could be dealt out one by one, regardless of their cards, there would be m! ways to place
the m edges of a label, for each way of labelling the seams. With r spare edges, the labellings of
the inner seams go as 1 / sqrt(r!), and those of loose outer sides as 1 / r!. So the best layouts
use up some labels early, and leave cards that are much alike.
"""

import numpy as np

from knobel.engine.jit import Array
from knobel.engine.monkey.large.kernel import IMBALANCE, SPARE, SUPPLY

# Anything from 6 to 30 does about equally well on Eternity II.
MISMATCH_COST = 14.0


def worth(zero: int, seams: int, loose: int, labels: int) -> Array:
    """The kernel's table, while so many seams and loose sides are still to come."""
    counts = np.arange(-zero, zero + 1)
    log_factorials = np.cumsum(np.log(np.maximum(counts, 1)))
    share = (2 * seams + loose + 1) / (4 * seams + loose + 2)
    table = np.zeros((3, len(counts)), np.float32)
    table[SUPPLY] = np.roll(log_factorials, -zero)
    # Each edge too few will be a mismatch.
    table[SPARE] = -share * log_factorials + MISMATCH_COST * np.minimum(counts, 0)
    if loose:  # Only the outer sides can take up a surplus of one half.
        table[IMBALANCE] = -(counts**2) * labels / (4 * loose)
    return table
