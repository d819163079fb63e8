"""A progress bar on stderr. It appears only on a terminal, and only after half a second."""

import math
import os
import sys
import time
from typing import TYPE_CHECKING, Self

if TYPE_CHECKING:
    from rich.progress import Progress

_DELAY_SECONDS = 0.5
_UNITS = (("minutes", 60), ("hours", 3600), ("days", 86_400), ("years", 31_557_600))
_MAX_WRITTEN_OUT = 1e9


class Bar:
    """Use it in a `with` block, which removes the bar from the terminal at the end."""

    def __init__(self) -> None:
        self._progress: Progress | None = None
        self.hide()

    def show(self, text: str, fraction: float | None) -> None:
        """Show `text` beside the bar. Without a `fraction` that is done, the bar only pulses."""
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
        task.description = text
        task.completed = fraction or 0
        task.total = None if fraction is None else 1

    def hide(self) -> None:
        """Remove the bar, so that other text can be printed. It returns after the usual delay."""
        if self._progress:
            self._progress.stop()
        self._progress = None
        self._not_before = time.monotonic() + _DELAY_SECONDS

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.hide()


def duration(seconds: float) -> str:
    """An estimated time, rounded to two significant digits: "3 hours", "10^22 years"."""
    unit, count = "s", seconds
    for name, unit_seconds in _UNITS:
        if seconds >= 2 * unit_seconds:
            unit, count = name, seconds / unit_seconds
    if count >= _MAX_WRITTEN_OUT:
        return f"10^{math.floor(math.log10(count))} {unit}"
    rounded = float(f"{count:.2g}")
    return f"{max(rounded, 1):,.0f} {unit}"
