"""Cooperative cancellation: a search polls a `Deadline`, and stops once it has expired."""

import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager, nullcontext
from typing import TypeVar

from knobel.models.errors import InputError, StopReason, UndecidedError

T = TypeVar("T")

POLL_SECONDS = 0.05


class Deadline:
    """Expires when its time limit is up or its `cancel` event is set.

    Searches call `check` often, and end when it raises. The clock is paused while code is imported
    or compiled. Otherwise a short time limit would end every run before it had begun, and before
    numba had cached anything for the next run.
    """

    def __init__(
        self, time_limit: float | None = None, cancel: threading.Event | None = None
    ) -> None:
        if time_limit is not None and not time_limit >= 0:
            raise InputError(f"the time limit is {time_limit}; give a number of seconds from 0 up.")
        self._started = time.perf_counter()
        self._limit = float("inf") if time_limit is None else time_limit
        self._cancel = cancel
        self._parent: Deadline | None = None

    @property
    def seconds(self) -> float:
        """The time spent so far, without imports and compilation."""
        return time.perf_counter() - self._started

    @property
    def seconds_left(self) -> float:
        """The time until it expires, which is infinite without a limit."""
        own = max(self._limit - self.seconds, 0)
        return min(own, self._parent.seconds_left) if self._parent else own

    @property
    def interruption(self) -> StopReason | None:
        """Like `reason`, but None at the time limit: for work that is meant to use all its time."""
        return StopReason.INTERRUPTED if self.reason is StopReason.INTERRUPTED else None

    @property
    def reason(self) -> StopReason | None:
        """Why it has expired, or None if it has not."""
        if self._cancel and self._cancel.is_set():
            return StopReason.INTERRUPTED
        if self.seconds >= self._limit:
            return StopReason.TIME
        return self._parent.reason if self._parent else None

    def check(self, lower_bound: int | None = None) -> None:
        """Raise UndecidedError if it has expired. A Hanoi search passes the bound it proved."""
        if reason := self.reason:
            raise UndecidedError(reason, lower_bound)

    def within(self, seconds: float | None = None) -> "Deadline":
        """A deadline for a part of the work. It expires after `seconds`, or with this one."""
        child = Deadline(seconds, self._cancel)
        child._parent = self
        return child

    def until(self, event: threading.Event) -> "Deadline":
        """A deadline for a part of the work. It expires when `event` is set, or with this one."""
        child = Deadline(cancel=event)
        child._parent = self
        return child

    def lift_limit(self) -> None:
        """Drop the time limit. That of a parent deadline still holds."""
        self._limit = float("inf")

    @contextmanager
    def untimed(self) -> Iterator[None]:
        """Pause the clock, as for an import."""
        before = time.perf_counter()
        try:
            with self._parent.untimed() if self._parent else nullcontext():
                yield
        finally:
            self._started += time.perf_counter() - before

    def wait_for(self, work: Callable[[], T]) -> T:
        """Run work that cannot poll the deadline, and abandon it if the deadline expires."""
        future = in_background(work)
        while not wait([future], POLL_SECONDS).done:
            self.check()
        return future.result()

    def load(self, work: Callable[[], T]) -> T:
        """Compile or connect with the clock paused. Only a `cancel` event abandons that."""
        with self.untimed():
            return self.without_time_limits().wait_for(work)

    def without_time_limits(self) -> "Deadline":
        """A deadline that expires only when this one is cancelled."""
        copy = Deadline(cancel=self._cancel)
        copy._parent = self._parent.without_time_limits() if self._parent else None
        return copy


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
