"""Check CP-SAT and the backtracker against each other: their solutions and their counts."""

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
from knobel.models.monkey.text_labels import require_exact_labels

_OTHER_SOLVER = {Solver.BACKTRACK: Solver.CP_SAT, Solver.CP_SAT: Solver.BACKTRACK}


@dataclass(frozen=True)
class Comparison:
    """`agree` is None if a search was cut short before any difference was proven.

    `only_in` has the solutions that one solver found and the other's finished search did not.
    `faulty` has the layouts that a solver gave twice, or that fail the check edge by edge.
    `counted` is a third result, from the parallel code that long counts use. It has no layouts.
    """

    agree: bool | None
    solvers: Mapping[Solver, Count]
    only_in: Mapping[Solver, tuple[Layout, ...]]
    faulty: Mapping[Solver, tuple[Layout, ...]]
    counted: Count | None = None


def compare(
    puzzle: Puzzle, deadline: Deadline, on_progress: OnProgress | None = None
) -> Comparison:
    require_exact_labels(puzzle)
    counted = solving.count_solutions(
        puzzle, Solver.BACKTRACK, deadline.within(), on_progress=on_progress, always_parallel=True
    )
    counts, found, faulty = {}, {}, {}
    for solver in _OTHER_SOLVER:
        with SolutionStream(puzzle, solver, deadline.within(), on_progress=on_progress) as stream:
            found[solver], faulty[solver] = _verify_solutions(puzzle, stream)
        counts[solver] = stream.count
    only_in = {
        solver: tuple(
            layout
            for pattern, layout in found[solver].items()
            if counts[other].complete and pattern not in found[other]
        )
        for solver, other in _OTHER_SOLVER.items()
    }
    any_wrong = any(only_in.values()) or any(faulty.values())
    agree = False if any_wrong else _counts_agree([counted, *counts.values()])
    return Comparison(agree, counts, only_in, faulty, counted)


def _verify_solutions(
    puzzle: Puzzle, layouts: Iterable[Layout]
) -> tuple[dict[EdgePattern, Layout], tuple[Layout, ...]]:
    """The solutions by canonical edge pattern, and the layouts that are wrong or repeated."""
    found: dict[EdgePattern, Layout] = {}
    faulty = []
    for layout in layouts:
        pattern = canonical(puzzle, layout) if is_solution(puzzle, layout) else None
        if pattern is None or pattern in found:
            faulty.append(layout)
        else:
            found[pattern] = layout
    return found, tuple(faulty)


def _counts_agree(counts: list[Count]) -> bool | None:
    """None if undecided. An incomplete count disagrees if it already exceeds a complete one."""
    for exact, other in permutations(counts, 2):
        if exact.complete and (other.total > exact.total or other.distinct > exact.distinct):
            return False
    return True if all(count.complete for count in counts) else None
