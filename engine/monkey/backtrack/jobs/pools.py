"""Where the jobs of a count run: on this machine's threads, or on a Dask cluster."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from typing import Any, NamedTuple

from knobel.engine.deadline import Deadline
from knobel.models.errors import InputError
from knobel.models.words import quoted

_PATIENCE_SECONDS = 3
_RESTART_SECONDS = 10  # Dask starts a worker that has died again.


class OtherCodeError(Exception):
    """A worker would not count as this machine does."""


class Pool(NamedTuple):
    executor: Executor
    jobs_at_once: int
    nodes_per_job: float  # Enough that handing a job over costs little beside it.
    is_remote: bool = False
    check: Callable[[], None] = lambda: None  # Raises if the jobs would wait for ever.


def open_pool(
    workers: int, cluster: str | None, deadline: Deadline
) -> AbstractContextManager[Pool]:
    return _threads(workers) if cluster is None else _cluster(cluster, deadline)


@contextmanager
def _threads(workers: int) -> Iterator[Pool]:
    executor = ThreadPoolExecutor(workers)
    try:
        yield Pool(executor, 2 * workers, 5e6)
    finally:
        executor.shutdown(wait=False, cancel_futures=True)


@contextmanager
def _cluster(address: str, deadline: Deadline) -> Iterator[Pool]:
    client = deadline.load(lambda: _connect(address))
    from distributed import KilledWorker

    try:
        threads = sum(client.nthreads().values())
        # Room for twice as many workers, so that those who join later get work too.
        executor = client.get_executor(pure=False)
        yield Pool(executor, 4 * threads, 2e7, is_remote=True, check=_roll_call(client, address))
    except (OtherCodeError, ImportError, AttributeError) as error:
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


def _roll_call(client: Any, address: str) -> Callable[[], None]:
    """A check that asks the scheduler once a second whether any worker is left."""
    asked = seen = time.monotonic()

    def check() -> None:
        nonlocal asked, seen
        if time.monotonic() < asked + 1:
            return
        asked = time.monotonic()
        if client.nthreads():
            seen = asked
        elif asked > seen + _RESTART_SECONDS:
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
        client = distributed.Client(address, timeout=_PATIENCE_SECONDS, set_as_default=False)
    except (OSError, ValueError):
        raise InputError(
            f"no Dask scheduler answers at {quoted(address)}; start `dask scheduler`, "
            "and give the address that it prints."
        ) from None
    try:
        client.wait_for_workers(1, timeout=_PATIENCE_SECONDS)
    except TimeoutError:
        client.close()
        raise InputError(
            f"the scheduler at {quoted(address)} has no workers; start some with `dask worker`."
        ) from None
    return client
