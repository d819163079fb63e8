"""Turning the work done so far into progress reports."""

from knobel.engine.deadline import Deadline
from knobel.engine.monkey.results import OnProgress, Progress, Tally

_EVERY_SECONDS = 0.2
_WARM_WORK = 100_000


class Reporter:
    """Reports a few times a second, with the time left if the total work has been estimated."""

    def __init__(
        self,
        on_progress: OnProgress | None,
        deadline: Deadline,
        tally: Tally,
        expected_work: float = 0,
    ) -> None:
        self._on_progress, self._deadline, self._tally = on_progress, deadline, tally
        self._expected = expected_work
        self._reported = deadline.seconds
        self._resumed_work = tally.work
        # The rate is taken from when results begin to come: workers may first have to compile.
        self._warm: tuple[float, int] | None = None

    def report(self) -> None:
        now, work = self._deadline.seconds, self._tally.work
        if not self._on_progress or now < self._reported + _EVERY_SECONDS:
            return
        self._reported = now
        if self._warm is None and work > self._resumed_work + _WARM_WORK:
            self._warm = now, work
        since, earlier = self._warm or (now, work)
        fraction = seconds_left = None
        if earlier < work < self._expected and now >= since + 1:
            fraction = work / self._expected
            seconds_left = (self._expected - work) * (now - since) / (work - earlier)
        self._on_progress(Progress(self._tally.distinct, now, fraction, seconds_left))
