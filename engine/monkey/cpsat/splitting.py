"""Split an enumeration into independent models, so that it can use several cores.

CP-SAT's own parallel workers cannot enumerate. So each part gets random XOR constraints, as in
hashing-based model counting: the parities of some sets of variables say to which part a solution
belongs. The variables are those of the first seams that the search decides. That makes the parts
about equally large, and they repeat little of each other's work.
"""

from functools import partial
from itertools import product
from random import Random

from ortools.sat.python.cp_model import CpModel, IntVar

from knobel.engine.monkey.cpsat.background import ModelFactory
from knobel.engine.monkey.cpsat.counting_model import CountingModel
from knobel.engine.monkey.cpsat.search_order import seams_in_order

_SHARE_OF_SEAMS = 0.15  # The fraction of all seams whose variables the XOR constraints use.


def split(built: CountingModel, threads: int) -> list[ModelFactory]:
    """At least `threads` models. Each solution of `built` is a solution of exactly one of them."""
    seams = seams_in_order(built.puzzle, built.seam)
    first_seams = seams[: 1 + int(_SHARE_OF_SEAMS * len(seams))]
    variables = [variable for seam in first_seams for variable in seam]

    # Each XOR doubles the parts and costs a few percent more work. So there are more parts than
    # threads only where they could not be shared out evenly otherwise.
    xor_count = (threads - 1).bit_length()
    if threads.bit_count() != 1:  # Not a power of two.
        xor_count += 2
    random = Random(0)
    subsets = [[one for one in variables if random.random() < 0.5] for _ in range(xor_count)]
    return [
        partial(_with_parities, built.model, subsets, parities)
        for parities in product((False, True), repeat=xor_count)
    ]


def _with_parities(
    whole: CpModel, subsets: list[list[IntVar]], parities: tuple[bool, ...]
) -> CpModel:
    model = whole.clone()
    for variables, is_even in zip(subsets, parities, strict=True):
        model.add_bool_xor([*variables, is_even])
    return model
