"""Turning the work done so far into progress reports."""

from knobel.engine.deadline import Deadline
from knobel.engine.monkey.results import OnProgress, Progress, Tally

REPORT_SECONDS = 0.2
# The speed is measured only after this much work, as workers may first have to compile.
_WARM_UP_WORK = 100_000
_MIN_MEASURING_SECONDS = 1


class Reporter:
    """Reports a few times a second, with the time left if the total work has been estimated."""

    def __init__(
        self,
        on_progress: OnProgress | None,
        deadline: Deadline,
        tally: Tally,
        expected_work: float | None = None,
        interval_seconds: float = REPORT_SECONDS,
        *,
        min_work: float = 0,
    ) -> None:
        self._on_progress = on_progress
        self._deadline = deadline
        self._tally = tally
        self._expected_work = expected_work
        self._min_work = min_work  # A lower bound, for when the total is unknown.
        self._interval_seconds = interval_seconds
        self._last_report = deadline.seconds
        self._initial_work = tally.work  # More than 0 if a checkpoint was resumed.
        self._warmed_up_at: tuple[float, int] | None = None  # The seconds and the work.

    def report(self) -> None:
        now, work = self._deadline.seconds, self._tally.work
        if not self._on_progress or now < self._last_report + self._interval_seconds:
            return
        self._last_report = now
        speed = self._work_per_second(now, work)
        fraction = seconds_left = min_seconds_left = None
        if speed and self._expected_work and work < self._expected_work:
            fraction = work / self._expected_work
            seconds_left = (self._expected_work - work) / speed
        elif speed and work < self._min_work:
            min_seconds_left = (self._min_work - work) / speed
        distinct = self._tally.distinct
        self._on_progress(Progress(distinct, now, fraction, seconds_left, min_seconds_left))

    def _work_per_second(self, now: float, work: int) -> float | None:
        if self._warmed_up_at is None:
            if work > self._initial_work + _WARM_UP_WORK:
                self._warmed_up_at = now, work
            return None
        start, work_at_start = self._warmed_up_at
        if now < start + _MIN_MEASURING_SECONDS:
            return None
        return (work - work_at_start) / (now - start)
