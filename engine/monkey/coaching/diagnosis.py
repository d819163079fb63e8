"""Explain why a puzzle has no solution.

The checks run from the quickest and likeliest cause to the slowest, so that a time limit still
leaves the most useful findings: misspelt labels, another order of the sides, one wrong edge, wrong
clues, and last the layout with the fewest mismatches.
"""

import math
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace

from knobel.engine.deadline import Deadline
from knobel.engine.monkey.backtrack.solver import estimate_seconds
from knobel.engine.monkey.coaching import mistakes
from knobel.engine.monkey.coaching.counting_argument import counting_argument
from knobel.engine.monkey.coaching.mistakes import Repair, any_solution
from knobel.engine.monkey.progress import Reporter
from knobel.engine.monkey.results import OnProgress, Progress, Tally
from knobel.engine.monkey.solving import thread_count
from knobel.models.errors import StopReason, UndecidedError
from knobel.models.monkey.layout import Layout, Mismatch, is_solution, mismatches
from knobel.models.monkey.lost import Gap, ShortSet
from knobel.models.monkey.puzzle import Puzzle

_WRONG_CLUES = "The cards have a solution, but none that keeps the clues."
_LONG_SEARCH_SECONDS = 20
_BEAM_SECONDS = 10
_MAX_BEAM_SHARE = 0.6  # Of the remaining time.
_SMALL_BOARD_CELLS = 16  # Up to this size CP-SAT does as well as a beam, and is already loaded.


@dataclass(frozen=True)
class Diagnosis:
    """What is known of an unsolvable puzzle. If the work was `stopped`, parts may be missing.

    `solvable` is None if even that is undecided. `closest` is the full layout with the fewest
    `mismatches` found: a solution, if there is one. `orders` are the orders of the sides in which
    the cards would be solvable. `repairs` come likeliest first, and begin with the `misspellings`:
    those that only correct the spelling of a label that nothing fits. If a card is lost, only
    `missing` is set. It has each different gap that the other cards can leave: an empty cell, with
    the labels that a card would need there. `argument` is a sentence that says why there is no
    solution, if counting the labels or dropping the clues shows that.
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
    """`order` is the order of the sides in which the cards were read, such as "NESW"."""
    investigation = _Investigation(puzzle, deadline, counting_argument(puzzle))
    try:
        if solution := investigation.find_solution(on_progress):
            return Diagnosis(True, closest=solution, closest_proven=True)
        investigation.find_causes(order)
    except UndecidedError as error:
        return investigation.result(error.reason)
    return investigation.result(None)


def diagnose_lost_card(
    short_set: ShortSet, deadline: Deadline, on_progress: OnProgress | None
) -> Diagnosis:
    """List the gaps that a `short_set`, a puzzle with one card too few, can leave."""
    with deadline.untimed():
        from knobel.engine.monkey.cpsat.lost_card import find_gaps
    found = []
    stopped = None
    tally = Tally()
    reporter = Reporter(on_progress, deadline, tally)
    try:
        for gap in find_gaps(short_set, deadline, reporter.report):
            found.append(gap)
            tally.distinct += 1
    except UndecidedError as error:
        stopped = error.reason
    return Diagnosis(False, missing=tuple(found), stopped=stopped)


@dataclass
class _Investigation:
    """The findings so far, which are valid whenever the work is stopped."""

    puzzle: Puzzle
    deadline: Deadline
    argument: str | None
    orders: list[str] = field(default_factory=list)
    misspellings: list[Repair] = field(default_factory=list)
    other_repairs: list[Repair] = field(default_factory=list)
    layouts: list[Layout] = field(default_factory=list)  # The candidates for the closest layout.
    proven: bool = False  # Whether the best of them is proven to be the closest.
    solvable: bool | None = None

    def find_solution(self, on_progress: OnProgress | None) -> Layout | None:
        """Search for a solution. If that may take long, first let a beam search find a layout."""
        puzzle, deadline = self.puzzle, self.deadline
        self.solvable = False if self.argument else None
        seconds = estimate_seconds(puzzle, deadline.within(deadline.seconds_left / 10))
        if seconds > min(_LONG_SEARCH_SECONDS, deadline.seconds_left / 2):
            quick_try = deadline.within(min(1, deadline.seconds_left / 10))
            with suppress(UndecidedError):
                if solution := any_solution(puzzle, quick_try):
                    return solution
            self._run_beam(_BEAM_SECONDS)
            if self.layouts and is_solution(puzzle, self.layouts[0]):
                return self.layouts[0]
            if on_progress:
                seconds_left = None if math.isinf(seconds) else seconds
                on_progress(Progress(0, deadline.seconds, seconds_left=seconds_left))
        solution = any_solution(puzzle, deadline)
        self.solvable = bool(solution)
        return solution

    def _run_beam(self, seconds: float) -> None:
        self.deadline.check()
        with self.deadline.untimed():
            from knobel.engine.monkey.large.closest import closest
        deadline = self.deadline.within(min(seconds, self.deadline.seconds_left * _MAX_BEAM_SHARE))
        found = closest(self.puzzle, deadline, threads=thread_count(None), exact=False)
        if found.layout:
            self.layouts.append(found.layout)

    def find_causes(self, order: str) -> None:
        """Look for mistakes in a puzzle that is known to have no solution."""
        puzzle, deadline = self.puzzle, self.deadline
        respellings, other_changes = mistakes.candidate_repairs(puzzle)
        self.misspellings.extend(self._working_repairs(respellings))
        if not self.layouts:  # A quick try, so that a time limit still leaves a layout.
            with suppress(UndecidedError):
                self._minimise_mismatches(deadline.within(1), lower_bound=1)
            if not self.proven and len(puzzle.cells) > _SMALL_BOARD_CELLS:
                self._run_beam(_BEAM_SECONDS / 5)
        self.orders.extend(mistakes.solvable_orders(puzzle, deadline, order))
        self.other_repairs.extend(self._working_repairs(other_changes))
        if puzzle.clues and any_solution(replace(puzzle, clues=()), deadline):
            self.argument = _WRONG_CLUES
        if not (self.proven or self.misspellings or self.other_repairs):
            # If a layout had only one mismatch, changing one edge would have been a repair.
            self._minimise_mismatches(deadline, lower_bound=2)

    def _working_repairs(self, changes: Iterable[Repair]) -> Iterator[Repair]:
        for repair, layout in mistakes.solving_repairs(self.puzzle, changes, self.deadline):
            self.layouts.append(layout)
            yield repair

    def _minimise_mismatches(self, deadline: Deadline, lower_bound: int) -> None:
        with deadline.untimed():
            from knobel.engine.monkey.cpsat.optimisation import minimise_mismatches
        self.layouts.extend(minimise_mismatches(self.puzzle, deadline, lower_bound))
        self.proven = True

    def result(self, stopped: StopReason | None) -> Diagnosis:
        mismatches_of = {layout: tuple(mismatches(self.puzzle, layout)) for layout in self.layouts}
        closest = min(mismatches_of, key=lambda layout: len(mismatches_of[layout]), default=None)
        fewest = mismatches_of[closest] if closest else ()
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
