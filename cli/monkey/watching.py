"""What is shown on stderr while a solver runs."""

import threading
from contextlib import suppress

from knobel import KnobelError, monkey
from knobel.cli import terminal
from knobel.cli.progress import Bar, duration

_ADVICE_AFTER_SECONDS = 3
_HOPELESS_SECONDS = 7 * 86_400


class SearchBar(Bar):
    def __init__(self, puzzle: monkey.Puzzle, solver: monkey.Solver | None) -> None:
        super().__init__()
        self._puzzle = puzzle
        self._wants_advice = solver is monkey.Solver.CP_SAT
        self._backtrack_seconds: float | None = None
        self._warned = self._estimated = False

    def report(self, progress: monkey.Progress) -> None:
        if self._wants_advice and progress.seconds >= _ADVICE_AFTER_SECONDS:
            self._wants_advice = False
            threading.Thread(target=self._estimate, name="knobel", daemon=True).start()
        if (seconds := self._backtrack_seconds) is not None:
            self._backtrack_seconds = None
            self._advise(seconds)

        text = f"{progress.distinct:,} found in {duration(progress.seconds)}"
        if progress.seconds_left is not None:
            self._estimated = True
            self._warn_if_hopeless(progress.seconds_left)
            text += f", about {duration(progress.seconds_left)} left"
        elif self._estimated:
            text += ", longer than estimated"
        self.show(text, progress.fraction)

    def _estimate(self) -> None:
        with suppress(KnobelError):
            self._backtrack_seconds = monkey.estimate_seconds(self._puzzle)

    def _advise(self, seconds: float) -> None:
        self._warn_if_hopeless(seconds)
        if not self._warned:  # At the sizes where CP-SAT needs seconds, it is always far behind.
            self.hide()
            terminal.note(
                f"Note: --solver backtrack is much quicker here: about {duration(seconds)} "
                "for the whole search."
            )

    def _warn_if_hopeless(self, seconds: float) -> None:
        if seconds > _HOPELESS_SECONDS and not self._warned:
            self._warned = True
            self.hide()
            terminal.note(
                f"Note: a complete search looks hopeless here: about {duration(seconds)}. "
                "Ctrl-C stops it and keeps what was found."
            )
