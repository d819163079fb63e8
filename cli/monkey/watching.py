"""The progress bars and notes that appear on stderr while a solver runs."""

import math
import threading
from collections.abc import Iterator
from contextlib import suppress

from knobel import KnobelError, monkey
from knobel.cli import terminal
from knobel.cli.progress import Bar, duration

_ADVICE_AFTER_SECONDS = 3
_NO_ESTIMATE_AFTER_SECONDS = 3
_HOPELESS_SECONDS = 7 * 86_400
# Shown while CP-SAT runs. On a puzzle for which it needs seconds, the backtracker is far quicker.
_BACKTRACK_ADVICE = "--solver backtrack is much quicker here"


class SearchBar(Bar):
    """Shows the time left only for a `whole` search, not for one that wants a few solutions."""

    def __init__(self, puzzle: monkey.Puzzle, solver: str | None, *, whole: bool = True) -> None:
        super().__init__()
        self._puzzle = puzzle
        self._whole = whole
        self.set_solver(solver)
        self._backtrack_seconds: float | None = None
        self._warned_hopeless = self._showed_estimate = False

    def set_solver(self, solver: str | None) -> None:
        """The backtracker is recommended only while CP-SAT runs."""
        self._wants_advice = solver == monkey.Solver.CP_SAT

    def announce_takeover(self) -> None:
        """Passed to `monkey.stream`, which calls it when it gives up on CP-SAT."""
        self.set_solver(monkey.Solver.BACKTRACK)
        self._note("CP-SAT has found nothing in two seconds, so the backtracker takes over.")

    def report(self, progress: monkey.Progress) -> None:
        if self._wants_advice and progress.seconds >= _ADVICE_AFTER_SECONDS:
            self._wants_advice = False
            if self._whole:
                estimate = self._estimate_backtracker
                threading.Thread(target=estimate, name="knobel", daemon=True).start()
            else:
                self._note(f"{_BACKTRACK_ADVICE}.")
        if (seconds := self._backtrack_seconds) is not None:
            self._backtrack_seconds = None
            self._advise_backtracker(seconds, progress)

        text = f"{progress.distinct:,} found in {duration(progress.seconds)}"
        if self._whole and progress.seconds_left is not None:
            self._showed_estimate = True
            self._warn_if_hopeless(progress.seconds_left, progress)
            text += f", about {duration(progress.seconds_left)} left"
        elif self._showed_estimate:
            text += ", longer than estimated"
        elif self._whole and progress.seconds >= _NO_ESTIMATE_AFTER_SECONDS:
            # Only a part of the search could be measured. The time for that is a lower bound.
            self._warn_if_hopeless(progress.min_seconds_left or 0, progress)
            text += ", cannot tell how much is left"
        self.show(text, progress.fraction if self._whole else None)

    def _estimate_backtracker(self) -> None:
        with suppress(KnobelError):
            self._backtrack_seconds = monkey.estimate_seconds(self._puzzle)

    def _advise_backtracker(self, seconds: float, progress: monkey.Progress) -> None:
        if math.isinf(seconds):
            self._note(f"{_BACKTRACK_ADVICE}, but Knobel cannot tell how long it will take.")
            return
        self._note(f"{_BACKTRACK_ADVICE}: about {duration(seconds)} for the whole search.")
        self._warn_if_hopeless(seconds, progress)

    def _warn_if_hopeless(self, seconds: float, progress: monkey.Progress) -> None:
        if seconds > _HOPELESS_SECONDS and not self._warned_hopeless:
            self._warned_hopeless = True
            self._note(
                f"finding all solutions looks hopeless here: {duration(seconds)} or more. "
                "The first may come much sooner; Ctrl-C stops and keeps what was found."
            )
            for alternative in self._alternatives(progress):
                terminal.note(f"  {alternative}")

    def _alternatives(self, progress: monkey.Progress) -> Iterator[str]:
        """Other commands to suggest in place of a hopeless search.

        The transfer-matrix method counts solutions by dynamic programming, without listing them.
        It refuses puzzles that are too large for it, and is then not suggested. `estimate` helps
        only where solutions are common, and `closest` where none was found.
        """
        with suppress(KnobelError):
            seconds = monkey.estimate_seconds(self._puzzle, solver="transfer", time_limit=2)
            yield (
                "`knobel monkey count --solver transfer` counts them exactly, "
                f"in about {duration(seconds)} on one core."
            )
        if progress.distinct:
            yield "`knobel monkey estimate` tells about how many there are."
        else:
            yield "`knobel monkey closest` finds a layout with few mismatches."

    def _note(self, text: str) -> None:
        self.hide()
        terminal.note(f"Note: {text}")


class TransferBar(Bar):
    """The bar for `count --solver transfer`, the transfer-matrix method.

    That finds no solutions along the way, so only the time left is shown. In the first report it
    is a prediction, and in the later ones it is measured on this machine.
    """

    def __init__(self) -> None:
        super().__init__()
        self._announced = False

    def report(self, progress: monkey.Progress) -> None:
        left = progress.seconds_left or 0
        # Wait a few seconds, so that the time is a measured one. Say nothing if the end is near.
        if min(progress.seconds, left) > _ADVICE_AFTER_SECONDS and not self._announced:
            self._announced = True
            self.hide()
            terminal.note(f"Note: this will take about {duration(left)} more.")
        self.show(f"about {duration(left)} left", progress.fraction)
