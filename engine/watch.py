"""Timing a search, and telling it when to stop."""

import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager, nullcontext
from typing import TypeVar

from knobel.models.errors import InputError, StopReason, UndecidedError

T = TypeVar("T")

POLL_SECONDS = 0.05


class Watch:
    """A stopwatch with an alarm. Searches call `check` often, and end when it raises.

    It stands still while code is imported or compiled. Otherwise a time limit shorter than that
    would end every run before it had begun, and before numba had cached anything for the next.
    """

    def __init__(
        self, time_limit: float | None = None, cancel: threading.Event | None = None
    ) -> None:
        if time_limit is not None and not time_limit >= 0:
            raise InputError(f"the time limit is {time_limit}; give a number of seconds from 0 up.")
        self._started = time.perf_counter()
        self._limit = float("inf") if time_limit is None else time_limit
        self._cancel = cancel
        self._whole: Watch | None = None

    @property
    def seconds(self) -> float:
        """The time spent so far, without imports and compilation."""
        return time.perf_counter() - self._started

    @property
    def seconds_left(self) -> float:
        """Until it rings for the time. Without a limit, that is infinite."""
        own = max(self._limit - self.seconds, 0)
        return min(own, self._whole.seconds_left) if self._whole else own

    @property
    def interruption(self) -> StopReason | None:
        """The `reason`, for work to which the time limit is a budget that is meant to be used."""
        return StopReason.INTERRUPTED if self.reason is StopReason.INTERRUPTED else None

    @property
    def reason(self) -> StopReason | None:
        if self._cancel and self._cancel.is_set():
            return StopReason.INTERRUPTED
        if self.seconds >= self._limit:
            return StopReason.TIME
        return self._whole.reason if self._whole else None

    def check(self, lower_bound: int | None = None) -> None:
        if reason := self.reason:
            raise UndecidedError(reason, lower_bound)

    def within(self, seconds: float | None = None) -> "Watch":
        """A fresh stopwatch for a part of the work. It rings with this one, or sooner."""
        part = Watch(seconds, self._cancel)
        part._whole = self
        return part

    def until(self, event: threading.Event) -> "Watch":
        """Likewise, but it is an event that may make it ring sooner."""
        part = Watch(cancel=event)
        part._whole = self
        return part

    def lift_limit(self) -> None:
        """From now on, a part rings only with the whole."""
        self._limit = float("inf")

    @contextmanager
    def untimed(self) -> Iterator[None]:
        """Stand still, as for an import."""
        before = time.perf_counter()
        try:
            with self._whole.untimed() if self._whole else nullcontext():
                yield
        finally:
            self._started += time.perf_counter() - before

    def wait_for(self, work: Callable[[], T]) -> T:
        """Do work that cannot poll the watch, and abandon it if the watch rings first."""
        future = in_background(work)
        while not wait([future], POLL_SECONDS).done:
            self.check()
        return future.result()

    def load(self, work: Callable[[], T]) -> T:
        """Compile or connect, off the clock. Only cancelling abandons it."""
        with self.untimed():
            return Watch(cancel=self._cancel).wait_for(work)


def in_background(work: Callable[[], T]) -> "Future[T]":
    """Run on a thread that, unlike an executor's, does not hold up the program's exit."""
    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=run, name="knobel", daemon=True).start()
    return future
