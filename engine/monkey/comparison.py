"""Letting the two solvers check each other."""

from collections.abc import Mapping
from dataclasses import dataclass

from knobel.engine.monkey.results import Count, OnProgress, Solver
from knobel.engine.monkey.stream import SolutionStream
from knobel.engine.watch import Watch
from knobel.models.monkey.equivalence import Picture, canonical
from knobel.models.monkey.layout import Layout, is_solution
from knobel.models.monkey.puzzle import Puzzle


@dataclass(frozen=True)
class Comparison:
    """`agree` is None if a search was cut short before any difference was proven.

    `only_in` has the solutions that one solver found and the other's finished search did not.
    `faulty` has the layouts that a solver gave twice, or that fail the check edge by edge.
    """

    agree: bool | None
    solvers: Mapping[Solver, Count]
    only_in: Mapping[Solver, tuple[Layout, ...]]
    faulty: Mapping[Solver, tuple[Layout, ...]]


def compare(puzzle: Puzzle, watch: Watch, on_progress: OnProgress | None = None) -> Comparison:
    rivals = {Solver.BACKTRACK: Solver.CP_SAT, Solver.CP_SAT: Solver.BACKTRACK}
    counts, faulty = {}, {}
    found: dict[Solver, dict[Picture, Layout]] = {}
    for solver in rivals:
        found[solver], faults = {}, []
        with SolutionStream(puzzle, solver, watch.within(), on_progress=on_progress) as stream:
            for layout in stream:
                picture = canonical(puzzle, layout)
                if picture in found[solver] or not is_solution(puzzle, layout):
                    faults.append(layout)
                else:
                    found[solver][picture] = layout
        counts[solver], faulty[solver] = stream.count, tuple(faults)

    only_in = {
        solver: tuple(
            layout
            for picture, layout in found[solver].items()
            if counts[rival].complete and picture not in found[rival]
        )
        for solver, rival in rivals.items()
    }
    agree: bool | None = None
    if any(only_in.values()) or any(faulty.values()):
        agree = False
    elif all(count.complete for count in counts.values()):
        agree = len({(count.total, count.distinct) for count in counts.values()}) == 1
    return Comparison(agree, counts, only_in, faulty)
