"""Help with a partial layout: is it right, can it be finished, and what comes next?

Each answer is a backtracking search with the layout's cards fixed. The clues count as lying on the
board, whether or not the layout has them.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from knobel.engine.deadline import Deadline
from knobel.engine.monkey.backtrack import solver as backtrack
from knobel.engine.monkey.backtrack.orders import growing_patch, most_constrained_first
from knobel.engine.monkey.results import Tally
from knobel.models.errors import StopReason, UndecidedError
from knobel.models.monkey.equivalence import symmetric_copies
from knobel.models.monkey.layout import (
    Layout,
    Mismatch,
    Placement,
    broken_clues,
    mismatches,
    with_clues,
)
from knobel.models.monkey.layout_text import puzzle_for_layout
from knobel.models.monkey.puzzle import Cell, Puzzle


@dataclass(frozen=True)
class Verdict:
    """`completable` is None if the search for a completion was `stopped`.

    `broken_clues` are the cells where a clue's card lies wrongly, or another takes its place.
    """

    mismatches: tuple[Mismatch, ...]
    solved: bool
    completable: bool | None
    stopped: StopReason | None = None
    broken_clues: tuple[Cell, ...] = ()

    @property
    def valid(self) -> bool:
        return not (self.mismatches or self.broken_clues)


@dataclass(frozen=True)
class Hint:
    """The next card to lay; or, at a dead end, the fewest cards to take back.

    It never names a clue. It names no card if the layout is already a solution, or if the puzzle
    has no solution at all.
    """

    completable: bool
    cell: Cell | None = None
    placement: Placement | None = None
    remove: tuple[Cell, ...] = ()


def completion(
    puzzle: Puzzle,
    deadline: Deadline,
    layout: Layout | None = None,
    python_node_limit: float = backtrack.PYTHON_NODE_LIMIT,
) -> Layout | None:
    """A solution that keeps all the cards of `layout`, if there is one.

    A search with fewer nodes than `python_node_limit` runs without loading the compiled kernel.
    """
    if layout and any(mismatches(puzzle, layout)):
        return None
    return next(
        backtrack.find_solutions(
            puzzle, deadline, Tally(), fixed=layout, python_node_limit=python_node_limit
        ),
        None,
    )


def verify(puzzle: Puzzle, layout: Layout, deadline: Deadline) -> Verdict:
    puzzle = puzzle_for_layout(puzzle, layout)
    layout = with_clues(puzzle, layout)
    mismatched = tuple(mismatches(puzzle, layout))
    broken = tuple(broken_clues(puzzle, layout))
    solved = not (mismatched or broken) and len(layout.placed) == len(puzzle.cells)
    try:
        completable = solved or completion(puzzle, deadline, layout) is not None
    except UndecidedError as error:
        return Verdict(mismatched, solved, None, error.reason, broken)
    return Verdict(mismatched, solved, completable, None, broken)


def hint(puzzle: Puzzle, layout: Layout, deadline: Deadline, *, max_listed: int = 2000) -> Hint:
    """At a dead end, the layout is compared with each solution if there are under `max_listed`."""
    puzzle = puzzle_for_layout(puzzle, layout)
    layout = with_clues(puzzle, layout)
    solution = completion(puzzle, deadline, layout)
    if solution is None:
        return Hint(False, remove=_fewest_to_remove(puzzle, layout, deadline, max_listed))
    placed = layout.placed
    if len(placed) == len(puzzle.cells):
        return Hint(True)
    # Suggest the most constrained empty cell. The order starts with the cells that are filled.
    from_the_middle = growing_patch(puzzle, puzzle.board.middle)
    cell = most_constrained_first(puzzle, placed, from_the_middle)[len(placed)]
    return Hint(True, cell, solution.placed[cell])


def _fewest_to_remove(
    puzzle: Puzzle, layout: Layout, deadline: Deadline, max_listed: int
) -> tuple[Cell, ...]:
    """The fewest cells to empty so that the layout can be finished; none if nothing helps."""
    broken = broken_clues(puzzle, layout)  # These cards must go in any case.
    clues = dict(puzzle.clues)
    movable = {
        cell: one for cell, one in layout.placed.items() if cell not in clues and cell not in broken
    }
    # Most dead ends are due to one wrong card. That is quick to test, even if the puzzle is too
    # large to solve from an empty board.
    guesses = [broken] if broken else []
    guesses += [[*broken, cell] for cell in reversed(movable)]
    for wrong in guesses:
        if completion(puzzle, deadline, layout.changed(dict.fromkeys(wrong))):
            return tuple(sorted(wrong))
    if not movable:
        return ()

    def shown(placement: Placement) -> object:
        return puzzle.texts.shown(placement) if puzzle.texts else placement.edges

    def differences(solution: Layout) -> tuple[Cell, ...]:
        wanted = solution.placed
        wrong = [cell for cell, one in movable.items() if shown(one) != shown(wanted[cell])]
        return tuple(sorted(broken + wrong))

    candidates = _candidate_solutions(puzzle, Layout.of(puzzle, movable), deadline, max_listed)
    return min(map(differences, candidates), key=len, default=())


def _candidate_solutions(
    puzzle: Puzzle, layout: Layout, deadline: Deadline, max_listed: int
) -> Iterator[Layout]:
    """Some solutions. One of them keeps as many of the layout's cards as possible."""
    solutions = list(islice(backtrack.find_solutions(puzzle, deadline, Tally()), max_listed))
    if len(solutions) < max_listed:
        for solution in solutions:
            yield from symmetric_copies(puzzle, solution).values()
    else:
        with deadline.untimed():
            from knobel.engine.monkey.cpsat import optimisation
        yield from optimisation.maximise_kept_cards(puzzle, layout, deadline)
