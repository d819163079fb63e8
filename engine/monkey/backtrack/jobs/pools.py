"""Where the jobs of a count run: on this machine's threads, or on a Dask cluster."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from typing import Any, NamedTuple

from knobel.engine.deadline import Deadline
from knobel.engine.monkey.backtrack.jobs.timing import Timing
from knobel.models.errors import InputError
from knobel.models.words import quoted

_CONNECT_SECONDS = 3


class CodeMismatchError(Exception):
    """A worker runs other code than this machine, and might count differently."""


class Pool(NamedTuple):
    executor: Executor
    jobs_at_once: int
    nodes_per_job: float  # Enough that handing a job over costs little beside it.
    is_remote: bool = False
    check_workers: Callable[[], None] = lambda: None  # Raises if the jobs would wait for ever.


def open_pool(
    workers: int, cluster: str | None, deadline: Deadline, timing: Timing
) -> AbstractContextManager[Pool]:
    return _threads(workers) if cluster is None else _cluster(cluster, deadline, timing)


@contextmanager
def _threads(workers: int) -> Iterator[Pool]:
    executor = ThreadPoolExecutor(workers)
    try:
        yield Pool(executor, jobs_at_once=2 * workers, nodes_per_job=5e6)
    finally:
        executor.shutdown(wait=False, cancel_futures=True)


@contextmanager
def _cluster(address: str, deadline: Deadline, timing: Timing) -> Iterator[Pool]:
    client = deadline.load(lambda: _connect(address))
    from distributed import KilledWorker

    try:
        threads = sum(client.nthreads().values())
        executor = client.get_executor(pure=False)
        yield Pool(
            executor,
            jobs_at_once=4 * threads,  # So that workers who join later get work too.
            nodes_per_job=2e7,
            is_remote=True,
            check_workers=_worker_check(client, address, timing.worker_restart_seconds),
        )
    except (CodeMismatchError, ImportError, AttributeError) as error:
        raise InputError(
            f"a worker of the cluster at {quoted(address)} runs other code than this machine; "
            "install this same Knobel on every worker and the scheduler, then count again."
        ) from error
    except Exception as error:
        if client.status == "running" and not isinstance(error, CancelledError | KilledWorker):
            raise
        raise InputError(
            f"the cluster at {quoted(address)} failed ({type(error).__name__}); check that its "
            "scheduler runs and that its workers have this Knobel, then count again."
        ) from error
    finally:
        client.close()


def _worker_check(client: Any, address: str, restart_seconds: float) -> Callable[[], None]:
    """A check that asks the scheduler once a second whether any worker is left."""
    last_asked = last_seen = time.monotonic()

    def check() -> None:
        nonlocal last_asked, last_seen
        if time.monotonic() < last_asked + 1:
            return
        last_asked = time.monotonic()
        if client.nthreads():
            last_seen = last_asked
        elif last_asked > last_seen + restart_seconds:
            raise InputError(
                f"the cluster at {quoted(address)} has no worker left; start some with "
                "`dask worker`, with this same Knobel, then count again."
            )

    return check


def _connect(address: str) -> Any:
    try:
        import distributed
    except ImportError:
        raise InputError(
            'a cluster needs Dask; in a clone of Knobel, install it with: pip install ".[cluster]"'
        ) from None
    try:
        if not address.strip():  # Dask would start a cluster of its own.
            raise ValueError(address)
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError):
        raise InputError(
            f"no Dask scheduler answers at {quoted(address)}; start `dask scheduler`, "
            "and give the address that it prints."
        ) from None
    try:
        client.wait_for_workers(1, timeout=_CONNECT_SECONDS)
    except TimeoutError:
        client.close()
        raise InputError(
            f"the scheduler at {quoted(address)} has no workers; start some with `dask worker`."
        ) from None
    return client
