"""Turning the work done so far into progress reports."""

from knobel.engine.monkey.results import OnProgress, Progress, Tally
from knobel.engine.watch import Watch

_EVERY_SECONDS = 0.2


class Reporter:
    """Reports a few times a second, with the time left if the total work has been estimated."""

    def __init__(
        self, on_progress: OnProgress | None, watch: Watch, tally: Tally, expected_work: float = 0
    ) -> None:
        self._on_progress, self._watch, self._tally = on_progress, watch, tally
        self._expected = expected_work
        self._started = self._reported = watch.seconds
        self._earlier_work = tally.work

    def report(self) -> None:
        now = self._watch.seconds
        if not self._on_progress or now < self._reported + _EVERY_SECONDS:
            return
        self._reported = now
        work = self._tally.work
        fraction = seconds_left = None
        # Until a second has passed, the rate mostly shows the delay of the first results.
        if self._earlier_work < work < self._expected and now >= self._started + 1:
            fraction = work / self._expected
            seconds_left = (
                (self._expected - work) * (now - self._started) / (work - self._earlier_work)
            )
        self._on_progress(Progress(self._tally.distinct, now, fraction, seconds_left))
