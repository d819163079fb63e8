"""Letting the two solvers check each other."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import permutations

from knobel.engine.deadline import Deadline
from knobel.engine.monkey import solving
from knobel.engine.monkey.results import Count, OnProgress, Solver
from knobel.engine.monkey.stream import SolutionStream
from knobel.models.monkey.equivalence import EdgePattern, canonical
from knobel.models.monkey.layout import Layout, is_solution
from knobel.models.monkey.puzzle import Puzzle

_RIVALS = {Solver.BACKTRACK: Solver.CP_SAT, Solver.CP_SAT: Solver.BACKTRACK}


@dataclass(frozen=True)
class Comparison:
    """`agree` is None if a search was cut short before any difference was proven.

    `only_in` has the solutions that one solver found and the other's finished search did not.
    `faulty` has the layouts that a solver gave twice, or that fail the check edge by edge.
    `counted` is the result of the jobs that a long `count` runs, which list no solution.
    """

    agree: bool | None
    solvers: Mapping[Solver, Count]
    only_in: Mapping[Solver, tuple[Layout, ...]]
    faulty: Mapping[Solver, tuple[Layout, ...]]
    counted: Count | None = None


def compare(
    puzzle: Puzzle, deadline: Deadline, on_progress: OnProgress | None = None
) -> Comparison:
    counted = solving.count(
        puzzle, Solver.BACKTRACK, deadline.within(), on_progress=on_progress, always_in_jobs=True
    )
    counts, found, faulty = {}, {}, {}
    for solver in _RIVALS:
        with SolutionStream(puzzle, solver, deadline.within(), on_progress=on_progress) as stream:
            found[solver], faulty[solver] = _sort_out(puzzle, stream)
        counts[solver] = stream.count
    only_in = {
        solver: tuple(
            layout
            for picture, layout in found[solver].items()
            if counts[rival].complete and picture not in found[rival]
        )
        for solver, rival in _RIVALS.items()
    }
    any_wrong = any(only_in.values()) or any(faulty.values())
    agree = False if any_wrong else _counts_agree([counted, *counts.values()])
    return Comparison(agree, counts, only_in, faulty, counted)


def _sort_out(
    puzzle: Puzzle, layouts: Iterable[Layout]
) -> tuple[dict[EdgePattern, Layout], tuple[Layout, ...]]:
    """The solutions by their pictures, and the layouts that are wrong or repeated."""
    found: dict[EdgePattern, Layout] = {}
    faulty = []
    for layout in layouts:
        if is_solution(puzzle, layout) and (picture := canonical(puzzle, layout)) not in found:
            found[picture] = layout
        else:
            faulty.append(layout)
    return found, tuple(faulty)


def _counts_agree(counts: list[Count]) -> bool | None:
    """Even a count that was cut short differs, if it has passed one that is complete."""
    for exact, other in permutations(counts, 2):
        if exact.complete and (other.total > exact.total or other.distinct > exact.distinct):
            return False
    return all(count.complete for count in counts) or None
