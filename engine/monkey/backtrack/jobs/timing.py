"""How often the parts of a long count return, report and save."""

from typing import NamedTuple

from knobel.engine.monkey.progress import REPORT_SECONDS


class Timing(NamedTuple):
    nodes_per_call: int = 2_000_000  # The kernel returns after placing so many cards.
    slice_seconds: float = 0.25  # A job returns after so long, finished or not.
    report_seconds: float = REPORT_SECONDS
    save_seconds: float = 2.0
    worker_restart_seconds: float = 10  # How long Dask may take to replace its last worker.


DEFAULT_TIMING = Timing()
