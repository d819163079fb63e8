"""The parameters for grouping and pairing edges that were fitted to the test photos.

They are passed as a value, so that benchmarks/photo_left_out.py can fit them again without the
design that it scores. Add any new threshold here, and give it a range in that benchmark.
"""

from typing import NamedTuple


class Parameters(NamedTuple):
    """Distances are on a scale where two unrelated edges are about 1 apart."""

    # How far two edges may be shifted against each other when they are compared, in 64ths of a
    # side and at most 8. Printing, cutting and the detected outline are all inexact.
    max_shift: int = 8
    # Two cards are copies if all four of their edges are this close.
    max_copy_distance: float = 0.35
    # A clustering is scored by this quantile of how clearly its edges belong to their groups.
    # So its worst edges count, but a single one does not decide.
    margin_quantile: float = 0.15
    # The score of a clustering with the usual or given number of groups is multiplied by this.
    expected_count_bonus: float = 1.3
    # How far an edge may be from its group, in multiples of the median of that distance.
    max_outlier_distance: float = 2.3
    max_outlier_colour_distance: float = 2.8
    # An edge under glare may be this many times further away.
    glare_allowance: float = 1.4
    # The cost of leaving a single edge without a partner, relative to a typical pair.
    lone_half_cost: float = 1.0


TUNED_PARAMETERS = Parameters()
