"""Help with a partial layout: is it right, can it be finished, and what comes next?"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from knobel.engine.monkey.backtrack import solver as backtrack
from knobel.engine.monkey.backtrack.orders import growing, tightest_first
from knobel.engine.monkey.results import Tally
from knobel.engine.watch import Watch
from knobel.models.errors import StopReason, UndecidedError
from knobel.models.monkey.equivalence import orientations
from knobel.models.monkey.layout import Layout, Mismatch, Placement, mismatches
from knobel.models.monkey.layout_text import as_held
from knobel.models.monkey.puzzle import Cell, Puzzle

_MOST_SOLUTIONS = 2000  # To compare a dead end with; past this, CP-SAT finds the nearest one.


@dataclass(frozen=True)
class Verdict:
    """`completable` is None if the search for a completion was `stopped`."""

    mismatches: tuple[Mismatch, ...]
    solved: bool
    completable: bool | None
    stopped: StopReason | None = None

    @property
    def valid(self) -> bool:
        return not self.mismatches


@dataclass(frozen=True)
class Hint:
    """The next card to lay; or, at a dead end, the fewest cards to take back.

    Neither is given if the layout is solved, or if the puzzle has no solution at all.
    """

    completable: bool
    cell: Cell | None = None
    placement: Placement | None = None
    remove: tuple[Cell, ...] = ()


def completion(
    puzzle: Puzzle, watch: Watch, layout: Layout | None = None, small: float = backtrack.SMALL
) -> Layout | None:
    """A solution that keeps all the cards of `layout`, if there is one."""
    if layout and any(mismatches(puzzle, layout)):
        return None
    return next(backtrack.search(puzzle, watch, Tally(), fixed=layout, small=small), None)


def verify(puzzle: Puzzle, layout: Layout, watch: Watch) -> Verdict:
    puzzle = as_held(puzzle, layout)
    faults = tuple(mismatches(puzzle, layout))
    solved = not faults and len(layout.placed) == len(puzzle.cells)
    try:
        return Verdict(faults, solved, solved or completion(puzzle, watch, layout) is not None)
    except UndecidedError as error:
        return Verdict(faults, solved, None, error.reason)


def hint(puzzle: Puzzle, layout: Layout, watch: Watch) -> Hint:
    puzzle = as_held(puzzle, layout)
    placed = layout.placed
    solution = completion(puzzle, watch, layout)
    if solution is None:
        return Hint(False, remove=_fewest_to_remove(puzzle, layout, watch) if placed else ())
    if len(placed) == len(puzzle.cells):
        return Hint(True)
    centre = Cell((puzzle.rows - 1) // 2, (puzzle.cols - 1) // 2)
    cell = tightest_first(puzzle, placed, growing(puzzle, centre))[len(placed)]
    return Hint(True, cell, solution.placed[cell])


def _fewest_to_remove(puzzle: Puzzle, layout: Layout, watch: Watch) -> tuple[Cell, ...]:
    placed = layout.placed
    # Most dead ends are one wrong card, and that is quick to see even if the puzzle is too
    # large to solve from nothing.
    for cell in reversed(placed):
        others = {one: placement for one, placement in placed.items() if one != cell}
        if completion(puzzle, watch, Layout.of(puzzle, others)):
            return (cell,)

    def differences(solution: Layout) -> tuple[Cell, ...]:
        wanted = solution.placed
        return tuple(cell for cell in placed if placed[cell].edges != wanted[cell].edges)

    return min(map(differences, _candidates(puzzle, layout, watch)), key=len, default=())


def _candidates(puzzle: Puzzle, layout: Layout, watch: Watch) -> Iterator[Layout]:
    """Solutions among which is one that keeps as much of the layout as possible."""
    solutions = list(islice(backtrack.search(puzzle, watch, Tally()), _MOST_SOLUTIONS))
    if len(solutions) < _MOST_SOLUTIONS:
        for solution in solutions:
            yield from orientations(puzzle, solution).values()
    else:
        with watch.untimed():
            from knobel.engine.monkey.cpsat import optimisation
        yield from optimisation.solutions_nearer_to(puzzle, layout, watch)
