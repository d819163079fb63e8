"""Running one task on several threads."""

import threading
from collections.abc import Callable, Iterable
from concurrent.futures import FIRST_EXCEPTION, wait
from functools import partial
from typing import TypeVar

from knobel.engine.watch import POLL_SECONDS, Watch, in_background

Part = TypeVar("Part")
Result = TypeVar("Result")

_REPORT_SECONDS = 4 * POLL_SECONDS


def run_all(
    task: Callable[[Part, Watch], Result],
    parts: Iterable[Part],
    watch: Watch,
    report: Callable[[], object],
) -> list[Result]:
    """Each part gets a thread, and a watch that also rings once another part or `report` fails."""
    failed = threading.Event()
    futures = [in_background(partial(task, part, watch.until(failed))) for part in parts]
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
