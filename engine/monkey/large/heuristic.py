"""The score of a partial layout: roughly the logarithm of the number of ways to finish it.

It pretends that the remaining edges can be placed one by one, regardless of their cards. That gives
three terms for each label:

- SUPPLY: its m remaining edges can be permuted in m! ways.
- SPARE: r of them are not yet required by an outer side or a placed neighbour. The number of ways
  to label the remaining seams is proportional to 1 / sqrt(r!), and for outer sides that may show
  any label to 1 / r!.
- IMBALANCE: only such outer sides can take up a difference between a label and its partner.

So the best partial layouts use up some labels early, and leave cards that are much alike.
"""

import numpy as np

from knobel.engine.jit import Array
from knobel.engine.monkey.large.kernel import IMBALANCE, SPARE, SUPPLY

# What a mismatch takes off the score. Anything from 6 to 30 does about equally well on Eternity II.
MISMATCH_COST = 14.0


def score_table(offset: int, seams_left: int, free_sides_left: int, labels: int) -> Array:
    """The value of each term for each count. Except for SUPPLY, the index is `count + offset`.

    `seams_left` counts the seams between empty cells, and `free_sides_left` those cells' outer
    sides that may show any label. `labels` is the number of different labels.
    """
    counts = np.arange(-offset, offset + 1)
    log_factorials = np.cumsum(np.log(np.maximum(counts, 1)))
    table = np.zeros((3, len(counts)), np.float32)
    table[SUPPLY] = np.roll(log_factorials, -offset)

    # The exponent of r! goes from 1/2 if only seams are left, to 1 if only free sides are.
    exponent = (2 * seams_left + free_sides_left + 1) / (4 * seams_left + free_sides_left + 2)
    shortage_penalty = MISMATCH_COST * np.minimum(counts, 0)  # Each missing edge is a mismatch.
    table[SPARE] = -exponent * log_factorials + shortage_penalty

    if free_sides_left:  # The logarithm of a normal distribution around no difference.
        table[IMBALANCE] = -(counts**2) * labels / (4 * free_sides_left)
    return table
