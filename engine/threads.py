"""Running one task on several threads, with a shared deadline and regular progress reports."""

import threading
from collections.abc import Callable, Iterable
from concurrent.futures import FIRST_EXCEPTION, wait
from functools import partial
from typing import TypeVar

from knobel.engine.deadline import POLL_SECONDS, Deadline, in_background

Part = TypeVar("Part")
Result = TypeVar("Result")

_REPORT_SECONDS = 4 * POLL_SECONDS


def run_all(
    task: Callable[[Part, Deadline], Result],
    parts: Iterable[Part],
    deadline: Deadline,
    report: Callable[[], object],
) -> list[Result]:
    """Run `task` on each part in its own thread. If one of them or `report` fails, all stop."""
    failed = threading.Event()
    futures = [in_background(partial(task, part, deadline.until(failed))) for part in parts]
    try:
        while True:
            done, running = wait(futures, _REPORT_SECONDS, FIRST_EXCEPTION)
            for future in done:
                future.result()
            if not running:
                return [future.result() for future in futures]
            report()
    finally:
        failed.set()
        wait(futures)
