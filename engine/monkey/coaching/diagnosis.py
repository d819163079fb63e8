"""Why a puzzle has no solution: all that can be found out, the quickest and likeliest first."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace

from knobel.engine.deadline import Deadline
from knobel.engine.monkey.backtrack.solver import estimate_seconds
from knobel.engine.monkey.coaching import mistakes
from knobel.engine.monkey.coaching.mistakes import Repair, any_solution
from knobel.engine.monkey.coaching.shortage import counting_argument
from knobel.engine.monkey.progress import Reporter
from knobel.engine.monkey.results import OnProgress, Progress, Tally
from knobel.engine.monkey.solving import settle_workers
from knobel.models.errors import StopReason, UndecidedError
from knobel.models.monkey.layout import Layout, Mismatch, is_solution, mismatches
from knobel.models.monkey.lost import Gap, ShortSet
from knobel.models.monkey.puzzle import Puzzle

_WRONG_CLUES = "The cards have a solution, but none that keeps the clues."
_LONG_SEARCH_SECONDS = 20
_BEAM_SECONDS, _BEAM_SHARE = 10, 0.6  # At most, of the time that is left.
_SMALL_BOARD = 16  # Cells. CP-SAT does as well as a beam there, and is loaded already.


@dataclass(frozen=True)
class Diagnosis:
    """What is known of an unsolvable puzzle. If the work was `stopped`, parts may be missing.

    `solvable` is None if even that is undecided. `closest` is the full layout with the fewest
    `mismatches` found: a solution, if there is one. `orders` are the orders of the sides in which
    the cards would be solvable. `repairs` come likeliest first, and begin with the `misspellings`:
    those that only respell a label which nothing fits. If a card is lost, there is nothing but
    `missing`: each different gap that the others can leave.
    """

    solvable: bool | None
    argument: str | None = None
    closest: Layout | None = None
    mismatches: tuple[Mismatch, ...] = ()
    closest_proven: bool = False
    orders: tuple[str, ...] = ()
    repairs: tuple[Repair, ...] = ()
    stopped: StopReason | None = None
    misspellings: tuple[Repair, ...] = ()
    missing: tuple[Gap, ...] = ()


def diagnose(
    puzzle: Puzzle, deadline: Deadline, order: str, on_progress: OnProgress | None
) -> Diagnosis:
    inquiry = _Inquiry(puzzle, deadline, counting_argument(puzzle))
    try:
        if solution := inquiry.seek_solution(on_progress):
            return Diagnosis(True, closest=solution, closest_proven=True)
        inquiry.run(order)
    except UndecidedError as error:
        return inquiry.result(error.reason)
    return inquiry.result(None)


def diagnose_loss(
    short_set: ShortSet, deadline: Deadline, on_progress: OnProgress | None
) -> Diagnosis:
    with deadline.untimed():
        from knobel.engine.monkey.cpsat.lost_card import find_gaps
    found, tally, stopped = [], Tally(), None
    try:
        for gap in find_gaps(short_set, deadline, Reporter(on_progress, deadline, tally).report):
            found.append(gap)
            tally.distinct += 1
    except UndecidedError as error:
        stopped = error.reason
    return Diagnosis(False, missing=tuple(found), stopped=stopped)


@dataclass
class _Inquiry:
    """The findings so far, which hold whenever the work is stopped."""

    puzzle: Puzzle
    deadline: Deadline
    argument: str | None
    orders: list[str] = field(default_factory=list)
    misspellings: list[Repair] = field(default_factory=list)
    other_repairs: list[Repair] = field(default_factory=list)
    layouts: list[Layout] = field(default_factory=list)
    proven: bool = False
    solvable: bool | None = None

    def seek_solution(self, on_progress: OnProgress | None) -> Layout | None:
        """Before a search that may not end, a beam makes sure of a close layout."""
        puzzle, deadline = self.puzzle, self.deadline
        self.solvable = False if self.argument else None
        seconds = estimate_seconds(puzzle, deadline.within(deadline.seconds_left / 10))
        if seconds > min(_LONG_SEARCH_SECONDS, deadline.seconds_left / 2):
            with suppress(UndecidedError):
                if solution := any_solution(
                    puzzle, deadline.within(min(1, deadline.seconds_left / 10))
                ):
                    return solution
            self._run_beam(_BEAM_SECONDS)
            if self.layouts and is_solution(puzzle, self.layouts[0]):
                return self.layouts[0]
            if on_progress:
                on_progress(Progress(0, deadline.seconds, seconds_left=seconds))
        solution = any_solution(puzzle, deadline)
        self.solvable = bool(solution)
        return solution

    def _run_beam(self, seconds: float) -> None:
        self.deadline.check()
        with self.deadline.untimed():
            from knobel.engine.monkey.large.closest import closest
        deadline = self.deadline.within(min(seconds, self.deadline.seconds_left * _BEAM_SHARE))
        found = closest(self.puzzle, deadline, threads=settle_workers(None), exact=False)
        self.layouts += filter(None, [found.layout])

    def run(self, order: str) -> None:
        puzzle, deadline = self.puzzle, self.deadline
        respellings, other_changes = mistakes.changes(puzzle)
        self.misspellings.extend(self._solving(respellings))
        if not self.layouts:  # A first look, so that a time limit still leaves a layout.
            with suppress(UndecidedError):
                self._find_closest(deadline.within(1), at_least=1)
            if not self.proven and len(puzzle.cells) > _SMALL_BOARD:
                self._run_beam(_BEAM_SECONDS / 5)
        self.orders.extend(mistakes.solvable_orders(puzzle, deadline, order))
        self.other_repairs.extend(self._solving(other_changes))
        if puzzle.clues and any_solution(replace(puzzle, clues=()), deadline):
            self.argument = _WRONG_CLUES
        if not (self.proven or self.misspellings or self.other_repairs):
            self._find_closest(deadline, at_least=2)  # One mismatch could be mended by one change.

    def _solving(self, changes: Iterable[Repair]) -> Iterator[Repair]:
        for repair, layout in mistakes.solving_repairs(self.puzzle, changes, self.deadline):
            self.layouts.append(layout)
            yield repair

    def _find_closest(self, deadline: Deadline, at_least: int) -> None:
        with deadline.untimed():
            from knobel.engine.monkey.cpsat.optimisation import minimise_mismatches
        self.layouts.extend(minimise_mismatches(self.puzzle, deadline, at_least))
        self.proven = True

    def result(self, stopped: StopReason | None) -> Diagnosis:
        faults = {layout: tuple(mismatches(self.puzzle, layout)) for layout in self.layouts}
        closest = min(faults, key=lambda layout: len(faults[layout]), default=None)
        fewest = faults[closest] if closest else ()
        return Diagnosis(
            solvable=self.solvable,
            argument=self.argument,
            closest=closest,
            mismatches=fewest,
            closest_proven=self.proven or (len(fewest) == 1 and self.solvable is False),
            orders=tuple(self.orders),
            repairs=(*self.misspellings, *self.other_repairs),
            stopped=stopped,
            misspellings=tuple(self.misspellings),
        )
