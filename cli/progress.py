"""A progress bar on stderr that appears only on a terminal, and only for a search that lasts."""

import os
import sys
import time
from typing import TYPE_CHECKING, Self

if TYPE_CHECKING:
    from rich.progress import Progress

_DELAY_SECONDS = 0.5
_UNITS = (("years", 31_557_600), ("days", 86_400), ("hours", 3600), ("minutes", 60))


class Bar:
    def __init__(self) -> None:
        self._progress: Progress | None = None
        self.hide()

    def show(self, text: str, fraction: float | None) -> None:
        if time.monotonic() < self._not_before or not sys.stderr.isatty():
            return
        if self._progress is None:
            from rich.console import Console
            from rich.progress import BarColumn, Progress, TextColumn

            self._progress = Progress(
                BarColumn(20),
                TextColumn("{task.description}", markup=False),
                console=Console(stderr=True, no_color=bool(os.environ.get("NO_COLOR"))),
                transient=True,
                redirect_stdout=False,
            )
            self._progress.add_task(text, total=None)
            self._progress.start()
        (task,) = self._progress.tasks
        task.description, task.completed = text, fraction or 0
        task.total = None if fraction is None else 1

    def hide(self) -> None:
        """Make room for other output."""
        if self._progress:
            self._progress.stop()
        self._progress = None
        self._not_before = time.monotonic() + _DELAY_SECONDS

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.hide()


def duration(seconds: float) -> str:
    """No more exact than an estimate deserves."""
    unit, length = next(((u, n) for u, n in _UNITS if seconds >= 2 * n), ("s", 1))
    count = seconds / length
    return f"{count:.0e} {unit}" if count >= 1e6 else f"{max(float(f'{count:.2g}'), 1):,.0f} {unit}"
