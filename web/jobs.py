"""Runs searches and other long work on threads, a few at a time and in order of arrival.

A job lasts only as long as its request: when the visitor disconnects, the job is cancelled.
"""

import asyncio
import json
import threading
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import TypeVar

from starlette.requests import ClientDisconnect, Request

from knobel import KnobelError, monkey
from knobel.web.errors import JsonObject, error_response
from knobel.web.limits import Limits

T = TypeVar("T")

_REPORT_INTERVAL_SECONDS = 0.25
_QUICK_JOB_SECONDS = 2  # Until then, the time used says nothing about a job's progress.


class Job:
    """Passed to the work: the limits, an event that cancels it, and a way to report progress."""

    def __init__(self, limits: Limits, clock: Callable[[], float] = time.monotonic) -> None:
        self.limits = limits
        self.cancel = threading.Event()
        self._clock = clock
        self.begin_stage("busy", time_limit=float("inf"))  # The job waits for a free slot.

    def begin_stage(self, stage: str | None, time_limit: float) -> None:
        """Start the progress from 0 again.

        The page shows its translation with the key `stage-<stage>`, or the job's title for None.
        """
        self._stage = stage
        self._time_limit = time_limit
        self._stage_start = self._clock()
        self._fraction_done = 0.0

    def report(self, progress: monkey.Progress) -> None:
        self._fraction_done = progress.fraction or 0

    @property
    def progress(self) -> JsonObject:
        """A stage ends when its work is done or its time is up, so report the larger fraction."""
        seconds = self._clock() - self._stage_start
        fraction = self._fraction_done
        if seconds > _QUICK_JOB_SECONDS:
            fraction = max(fraction, seconds / max(self._time_limit, seconds))
        return {"stage": self._stage, "fraction": fraction}


class JobQueue:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._slots = asyncio.Semaphore(limits.jobs)

    async def result(self, work: Callable[[Job], T]) -> T:
        """Wait for a free slot, and run the work. Cancelling this coroutine cancels the job."""
        return await self._run(work, Job(self._limits))

    async def json_lines(self, work: Callable[[Job], JsonObject]) -> AsyncIterator[str]:
        """Run the work, and yield lines of progress and then one with the result or the error."""
        job = Job(self._limits)
        task = asyncio.create_task(self._run(work, job))
        try:
            while True:
                await asyncio.wait([task], timeout=_REPORT_INTERVAL_SECONDS)
                if task.done():
                    break
                yield _json_line({"progress": job.progress})
            yield _json_line({"result": task.result()})
        except KnobelError as error:
            _, body = error_response(error)
            yield _json_line(body)
        finally:
            task.cancel()

    async def _run(self, work: Callable[[Job], T], job: Job) -> T:
        loop = asyncio.get_running_loop()
        future = Future[T]()
        future.set_running_or_notify_cancel()

        def run_in_thread() -> None:
            try:
                future.set_result(work(job))
            except Exception as error:
                future.set_exception(error)
            finally:
                # A cancelled job keeps its slot until now, because it still uses CPU and memory.
                with suppress(RuntimeError):  # The server has stopped, and its loop is closed.
                    loop.call_soon_threadsafe(self._slots.release)

        await self._slots.acquire()
        job.begin_stage(None, self._limits.search_seconds)
        # Unlike an executor's threads, a daemon does not delay Ctrl-C while numba compiles.
        threading.Thread(target=run_in_thread, name="knobel", daemon=True).start()
        try:
            return await asyncio.wrap_future(future)
        finally:
            job.cancel.set()


async def while_connected(request: Request, work: Awaitable[T]) -> T:
    """Await the work, but cancel it if the visitor disconnects. Read the request's body first."""
    working = asyncio.ensure_future(work)
    listening = asyncio.create_task(_wait_for_disconnect(request))
    try:
        await asyncio.wait([working, listening], return_when=asyncio.FIRST_COMPLETED)
        if not working.done():
            raise ClientDisconnect
        return working.result()
    finally:
        working.cancel()
        listening.cancel()


async def _wait_for_disconnect(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass


def _json_line(body: JsonObject) -> str:
    return json.dumps(body) + "\n"
