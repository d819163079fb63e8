"""The results of `closest` and `estimate`. Importing them from here does not load numba."""

from dataclasses import dataclass

from knobel.engine.monkey.results import Stats
from knobel.models.errors import StopReason
from knobel.models.monkey.layout import Layout, Mismatch


@dataclass(frozen=True)
class Closest:
    """The full `layout` with the fewest `mismatches` that was found.

    It keeps the border or frame and the clues, and is None if no layout does. `proven` says that
    no layout has fewer mismatches. Using up the time is normal, so `stopped` is set only by an
    interruption. `save_error` says why this layout could not be written to the file to save to.
    """

    layout: Layout | None
    mismatches: tuple[Mismatch, ...]
    seams: int
    proven: bool
    stats: Stats
    stopped: StopReason | None = None
    save_error: str | None = None

    @property
    def matched(self) -> int | None:
        """The number of seams that match."""
        return self.seams - len(self.mismatches) if self.layout else None


@dataclass(frozen=True)
class Estimate:
    """The decimal logarithms of a puzzle's `total`, and of the ends of its 95% interval.

    They are None if no sample reached a solution, which does not mean that there is none. If the
    samples held every partial layout, `exact_total` is the count itself, and may be 0.
    """

    log10_total: float | None
    log10_low: float | None
    log10_high: float | None
    exact_total: int | None
    runs: int
    stats: Stats
    stopped: StopReason | None = None
