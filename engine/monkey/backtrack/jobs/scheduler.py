"""A count cut into jobs, for threads, clusters and checkpoints alike.

A job is a run of consecutive prefixes. It works for a moment and comes back, finished or not, so
nothing ever has to be stopped from outside. Results are booked in the order of the prefixes, so
one prefix says how far the count has come.
"""

import time
from collections import deque
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass, replace
from itertools import islice
from operator import methodcaller

from knobel.engine.deadline import POLL_SECONDS, Deadline
from knobel.engine.monkey.backtrack.compiled.kernel_search import Walk
from knobel.engine.monkey.backtrack.compiled.planner import Plan
from knobel.engine.monkey.backtrack.compiled.program import Program
from knobel.engine.monkey.backtrack.depth_first_search import PlainSearch, Prefix
from knobel.engine.monkey.backtrack.jobs.checkpoint import Checkpoint, CheckpointFile
from knobel.engine.monkey.backtrack.jobs.pools import OtherCodeError, Pool
from knobel.engine.monkey.progress import Reporter
from knobel.engine.monkey.results import OnProgress, Tally

_SLICE_SECONDS = 0.25
_SAVE_SECONDS = 2.0
_MOST_JOBS = 1e7  # Beyond this, jobs grow instead: their prefixes would be too slow to find.


@dataclass(frozen=True)
class Job:
    program: Program
    work: list[Prefix] | Walk
    digest: str | None  # For a cluster's worker, which builds the program anew.

    def run_slice(self) -> tuple[Tally, "Job | None"]:
        """What was found in one slice of time, and the job that is left."""
        if self.digest and self.digest != self.program.digest:
            raise OtherCodeError
        slice_end, tally = time.perf_counter() + _SLICE_SECONDS, Tally()
        # A cluster may run a job twice, so the job itself must stay as it is.
        work = self.work
        walk = work.copy() if isinstance(work, Walk) else Walk(self.program, work)
        while not walk.done:
            if time.perf_counter() > slice_end:
                return tally, replace(self, work=walk)
            walk.count(tally)
        return tally, None


@dataclass
class _Account:
    """What a job has found so far."""

    last_prefix: Prefix
    tally: Tally
    finished: bool = False


class SharedCount:
    def __init__(
        self, plan: Plan, pool: Pool, file: CheckpointFile, resumed: Checkpoint | None
    ) -> None:
        self._plan, self._pool, self._file = plan, pool, file
        self._jobs_wanted = min(max(plan.nodes / pool.nodes_per_job, 1), _MOST_JOBS)
        self._booked = resumed or Checkpoint(plan.program.tree.strategy, (), Tally(), False)
        self._accounts: deque[_Account] = deque()
        self._running: dict[Future[tuple[Tally, Job | None]], _Account] = {}

    def run(self, deadline: Deadline, tally: Tally, on_progress: OnProgress | None) -> None:
        reporter = Reporter(on_progress, deadline, tally, self._plan.nodes)
        jobs = self._jobs(deadline, tally)
        next_save = 0.0
        try:
            while self._submit(jobs):
                if time.monotonic() >= next_save:
                    self._file.save(self._booked)
                    next_save = time.monotonic() + _SAVE_SECONDS
                self._collect(tally)
                reporter.report()
                self._pool.check()
                deadline.check()
            self._booked = replace(self._booked, complete=True)
        finally:
            self._file.save(self._booked)
            for future in self._running:
                future.cancel()

    def _jobs(self, deadline: Deadline, tally: Tally) -> Iterator[tuple[Job, _Account]]:
        program, levels, after = self._plan.program, self._plan.levels, self._booked.after
        digest = program.digest if self._pool.is_remote else None
        if len(levels) == 1:  # A single cell leaves nothing to cut.
            yield Job(program, [()], digest), _Account((), Tally())
            return
        enough = min(2 * self._jobs_wanted, max(levels[:-1]))
        length = len(after) or next(n for n, level in enumerate(levels, 1) if level >= enough)
        per_job = max(1, min(round(levels[length - 1] / self._jobs_wanted), 1000))
        cutting = Tally()
        prefixes = PlainSearch(program.tree).prefixes(length, deadline, cutting, after)
        while batch := list(islice(prefixes, per_job)):
            account = _Account(batch[-1], Tally(work=cutting.work))
            tally.add(account.tally)
            cutting.work = 0
            yield Job(program, batch, digest), account

    def _submit(self, jobs: Iterator[tuple[Job, _Account]]) -> bool:
        """Keep the pool busy, and say whether any job is left."""
        for job, account in islice(jobs, self._pool.jobs_at_once - len(self._running)):
            self._accounts.append(account)
            self._start(job, account)
        return bool(self._running)

    def _start(self, job: Job, account: _Account) -> None:
        # By name, so that a worker with Knobel 0.1.0, which compares no digest, fails the job.
        self._running[self._pool.executor.submit(methodcaller("run_slice"), job)] = account

    def _collect(self, tally: Tally) -> None:
        for future in wait(self._running, POLL_SECONDS, FIRST_COMPLETED).done:
            account = self._running.pop(future)
            found, rest = future.result()
            tally.add(found)
            account.tally.add(found)
            account.finished = rest is None
            if rest:
                self._start(rest, account)
        while self._accounts and self._accounts[0].finished:
            account = self._accounts.popleft()
            account.tally.add(self._booked.tally)
            self._booked = replace(self._booked, after=account.last_prefix, tally=account.tally)
