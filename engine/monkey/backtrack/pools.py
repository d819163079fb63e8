"""Where the jobs of a count run: on this machine's threads, or on a Dask cluster."""

from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from importlib import import_module
from typing import Any, NamedTuple

from knobel.engine.watch import Watch
from knobel.models.errors import InputError
from knobel.models.words import quoted

_PATIENCE_SECONDS = 3


class Pool(NamedTuple):
    executor: Executor
    jobs_at_once: int
    nodes_per_job: float  # Enough that handing a job over costs little beside it.


def open_pool(workers: int, cluster: str | None, watch: Watch) -> AbstractContextManager[Pool]:
    return _threads(workers) if cluster is None else _cluster(cluster, watch)


@contextmanager
def _threads(workers: int) -> Iterator[Pool]:
    executor = ThreadPoolExecutor(workers)
    try:
        yield Pool(executor, 2 * workers, 5e6)
    finally:
        executor.shutdown(wait=False, cancel_futures=True)


@contextmanager
def _cluster(address: str, watch: Watch) -> Iterator[Pool]:
    client = watch.load(lambda: _connect(address))
    try:
        threads = sum(client.nthreads().values())
        # Room for twice as many workers, so that those who join later get work too.
        yield Pool(client.get_executor(pure=False), 4 * threads, 2e7)
    except Exception as error:
        if client.status == "running" and not isinstance(error, CancelledError | ImportError):
            raise
        raise InputError(
            f"the cluster at {quoted(address)} failed ({type(error).__name__}); check that its "
            "scheduler runs and that its workers have this Knobel, then count again."
        ) from error
    finally:
        client.close()


def _connect(address: str) -> Any:
    try:
        distributed = import_module("distributed")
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
