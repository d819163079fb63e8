"""Splitting an enumeration into models that share no solution, for several cores.

CP-SAT's own workers cannot enumerate. So the parity of some variables says to which part a
solution belongs: whichever these are, it belongs to exactly one. Random ones among those of the
first seams make the parts about equally large, and leave each little to do again of the others'.
"""

from functools import partial
from itertools import product
from random import Random

from ortools.sat.python.cp_model import CpModel, IntVar

from knobel.engine.monkey.cpsat.model import PuzzleModel
from knobel.engine.monkey.cpsat.running import Part
from knobel.engine.monkey.cpsat.tuning import seams_in_order

_SHARE_OF_SEAMS = 0.15


def split(variables: PuzzleModel, threads: int) -> list[Part]:
    seams = seams_in_order(variables)
    early = [shown for seam in seams[: 1 + int(_SHARE_OF_SEAMS * len(seams))] for shown in seam]
    random = Random(0)
    # Each halving costs a few percent more work, so there are spare parts only to even out a rest.
    bits = (threads - 1).bit_length() + (0 if threads.bit_count() == 1 else 2)
    sums = [[shown for shown in early if random.random() < 0.5] for _ in range(bits)]
    return [
        partial(_with_parities, variables.model, sums, evens)
        for evens in product((False, True), repeat=bits)
    ]


def _with_parities(whole: CpModel, sums: list[list[IntVar]], evens: tuple[bool, ...]) -> CpModel:
    model = whole.clone()
    for terms, is_even in zip(sums, evens, strict=True):
        model.add_bool_xor([*terms, is_even])
    return model
