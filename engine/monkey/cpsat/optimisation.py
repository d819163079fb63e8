"""Two optimisation problems for CP-SAT. Each yields ever better layouts; the last is optimal."""

from collections.abc import Iterator

from knobel.engine.deadline import Deadline
from knobel.engine.monkey.cpsat.background import BackgroundSearch
from knobel.engine.monkey.cpsat.counting_model import CountingModel
from knobel.engine.monkey.cpsat.parameters import optimising_solver
from knobel.engine.monkey.cpsat.symmetry import break_symmetry
from knobel.models.monkey.layout import Layout
from knobel.models.monkey.puzzle import Puzzle


def minimise_mismatches(puzzle: Puzzle, deadline: Deadline, lower_bound: int) -> Iterator[Layout]:
    """Full layouts with ever fewer mismatches. The caller has proven the `lower_bound`."""
    built = CountingModel(puzzle, deadline)
    mismatches = built.count_mismatches()
    break_symmetry(built)
    built.model.add(sum(mismatches) >= lower_bound)
    built.model.minimize(sum(mismatches))
    return BackgroundSearch(built, optimising_solver).solutions(deadline)


def maximise_kept_cards(puzzle: Puzzle, layout: Layout, deadline: Deadline) -> Iterator[Layout]:
    """Solutions that keep ever more of the cards of `layout` where they are."""
    built = CountingModel(puzzle, deadline)
    built.match_edges()
    kept = [built.shows[cell][placement.edges] for cell, placement in layout.placed.items()]
    built.model.maximize(sum(kept))
    return BackgroundSearch(built, optimising_solver).solutions(deadline)
