"""Long work, on threads of its own. It lasts only as long as its request is kept open."""

import asyncio
import json
import threading
import time
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Future
from http import HTTPStatus
from typing import Generic, TypeVar

from knobel import KnobelError, monkey
from knobel.web import limits
from knobel.web.errors import JsonObject, RefusedError, error_response

T = TypeVar("T")

_REPORT_SECONDS = 0.25
_MOMENT_SECONDS = 2


def busy() -> RefusedError:
    return RefusedError(HTTPStatus.TOO_MANY_REQUESTS, "busy", "Knobel is busy; try again shortly.")


class Job:
    """What the work is given: its signal to stop, and a place to say how far it is."""

    def __init__(self) -> None:
        self.cancel = threading.Event()
        self.begin(None, limits.SEARCH_SECONDS)

    def begin(self, stage: str | None, time_limit: float) -> None:
        self._stage, self._time_limit = stage, time_limit
        self._begun, self._fraction = time.monotonic(), 0.0

    def report(self, progress: monkey.Progress) -> None:
        self._fraction = progress.fraction or 0

    @property
    def progress(self) -> JsonObject:
        """The work ends when it is done or its time is up, so the nearer of the two is shown."""
        seconds = time.monotonic() - self._begun
        used = seconds / max(self._time_limit, seconds) if seconds > _MOMENT_SECONDS else 0
        return {"stage": self._stage, "fraction": max(self._fraction, used)}


class RunningJob(Generic[T]):
    def __init__(self, job: Job, future: Future[T]) -> None:
        self._job = job
        self._future = asyncio.wrap_future(future)

    async def result(self) -> T:
        return await self._future

    async def lines(self) -> AsyncIterator[str]:
        """JSON lines of progress, then one of the result or the error. Hanging up cancels."""
        try:
            while not (await asyncio.wait([self._future], timeout=_REPORT_SECONDS))[0]:
                yield _line({"progress": self._job.progress})
            if self._job.cancel.is_set():  # What it found so far must not pass for its answer.
                raise RefusedError(HTTPStatus.SERVICE_UNAVAILABLE, "offline", "Knobel has stopped.")
            yield _line({"result": self._future.result()})
        except KnobelError as error:
            yield _line(error_response(error)[1])
        finally:
            self._job.cancel.set()
            self._future.cancel()


class Jobs:
    """A job keeps its place until its thread has ended, cancelled or not."""

    def __init__(self) -> None:
        self._jobs: set[Job] = set()

    def start(self, work: Callable[[Job], T]) -> RunningJob[T]:
        if len(self._jobs) >= limits.JOBS:
            raise busy()
        job, future = Job(), Future[T]()
        future.set_running_or_notify_cancel()

        def run() -> None:
            try:
                future.set_result(work(job))
            except Exception as error:
                future.set_exception(error)
            finally:
                self._jobs.remove(job)

        self._jobs.add(job)
        # Unlike an executor's, this thread does not hold up Ctrl-C while a kernel compiles.
        threading.Thread(target=run, name="knobel", daemon=True).start()
        return RunningJob(job, future)

    async def wait_for_room(self) -> None:
        while len(self._jobs) >= limits.JOBS:
            await asyncio.sleep(_REPORT_SECONDS)

    def cancel_all(self) -> None:
        for job in self._jobs.copy():
            job.cancel.set()


def _line(document: JsonObject) -> str:
    return json.dumps(document) + "\n"
