"""A count split into jobs, for threads, clusters and checkpoints alike.

A job searches the subtrees below some consecutive prefixes. It works for a time slice and returns,
finished or not, so nothing ever has to be stopped from outside. Results enter the checkpoint in the
order of their prefixes, so the last finished prefix says how far the count has come.

A prefix is the first few choices of a branch. `levels` has the estimated nodes at each depth, and
so the number of prefixes of each length.
"""

import time
from collections import deque
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass, replace
from itertools import islice
from operator import methodcaller

from knobel.engine.deadline import POLL_SECONDS, Deadline
from knobel.engine.monkey.backtrack.compiled.kernel_search import KernelSearch
from knobel.engine.monkey.backtrack.compiled.program import KernelProgram
from knobel.engine.monkey.backtrack.depth_first_search import DepthFirstSearch
from knobel.engine.monkey.backtrack.jobs.checkpoint import Checkpoint, CheckpointFile
from knobel.engine.monkey.backtrack.jobs.pools import CodeMismatchError, Pool
from knobel.engine.monkey.backtrack.jobs.timing import Timing
from knobel.engine.monkey.backtrack.planning.planner import Plan
from knobel.engine.monkey.backtrack.prefixes import Prefix, prefixes
from knobel.engine.monkey.progress import Reporter
from knobel.engine.monkey.results import OnProgress, Tally

_MAX_JOBS = 1e7  # Beyond this, jobs grow instead: their prefixes would be too slow to find.
_MAX_PREFIXES_PER_JOB = 1000


@dataclass(frozen=True)
class Job:
    program: KernelProgram
    work: list[Prefix] | KernelSearch  # Not yet begun, or interrupted.
    digest: str | None  # For a cluster's worker, which builds the program anew.
    timing: Timing

    def run_slice(self) -> tuple[Tally, "Job | None"]:
        """What was found in one time slice, and the rest of the job."""
        if self.digest and self.digest != self.program.digest:
            raise CodeMismatchError
        slice_end = time.perf_counter() + self.timing.slice_seconds
        if isinstance(self.work, KernelSearch):
            search = self.work.copy()  # A cluster may run a job twice, so it must not change.
        else:
            search = KernelSearch(
                self.program, self.work, nodes_per_call=self.timing.nodes_per_call
            )
        tally = Tally()
        while not search.done:
            search.advance(tally)
            if time.perf_counter() > slice_end and not search.done:
                return tally, replace(self, work=search)
        return tally, None


@dataclass
class _JobResult:
    """What a job has found so far."""

    last_prefix: Prefix
    tally: Tally
    finished: bool = False


class JobScheduler:
    def __init__(
        self,
        plan: Plan,
        pool: Pool,
        file: CheckpointFile,
        resumed: Checkpoint | None,
        timing: Timing,
    ) -> None:
        self._plan = plan
        self._pool = pool
        self._file = file
        self._timing = timing
        self._jobs_wanted = min(max(plan.size.nodes / pool.nodes_per_job, 1), _MAX_JOBS)
        self._checkpoint = resumed or Checkpoint(plan.program.tree.strategy, (), Tally(), False)
        self._results: deque[_JobResult] = deque()  # Those not yet in the checkpoint, in order.
        self._running: dict[Future[tuple[Tally, Job | None]], _JobResult] = {}

    def run(self, deadline: Deadline, tally: Tally, on_progress: OnProgress | None) -> None:
        timing = self._timing
        size = self._plan.size
        reporter = Reporter(
            on_progress,
            deadline,
            tally,
            size.known_nodes,
            timing.report_seconds,
            min_work=size.at_least,
        )
        jobs = self._jobs(deadline, tally)
        next_save = 0.0
        try:
            self._fill_pool(jobs)
            while self._running:
                if time.monotonic() >= next_save:
                    self._file.save(self._checkpoint)
                    next_save = time.monotonic() + timing.save_seconds
                self._collect_results(tally)
                self._advance_checkpoint()
                reporter.report()
                self._pool.check_workers()
                deadline.check()
                self._fill_pool(jobs)
            self._checkpoint = replace(self._checkpoint, complete=True)
        finally:
            self._file.save(self._checkpoint)
            for future in self._running:
                future.cancel()

    def _jobs(self, deadline: Deadline, tally: Tally) -> Iterator[tuple[Job, _JobResult]]:
        program, levels = self._plan.program, self._plan.size.levels
        digest = program.digest if self._pool.is_remote else None
        if len(levels) == 1:  # A single cell leaves nothing to split.
            yield Job(program, [()], digest, self._timing), _JobResult((), Tally())
            return
        after = self._checkpoint.after
        length = len(after) or self._prefix_length()
        per_job = round(levels[length - 1] / self._jobs_wanted)
        per_job = max(1, min(per_job, _MAX_PREFIXES_PER_JOB))
        search = DepthFirstSearch(program.tree, deadline, Tally())
        remaining = prefixes(search, length, after)
        while batch := list(islice(remaining, per_job)):
            # The cards placed in finding a job's prefixes count as that job's work.
            result = _JobResult(batch[-1], Tally(work=search.tally.work))
            search.tally.work = 0
            tally.add(result.tally)
            yield Job(program, batch, digest, self._timing), result

    def _prefix_length(self) -> int:
        """The shortest that gives enough prefixes, or else the one that gives the most."""
        levels = self._plan.size.levels[:-1]
        enough = min(2 * self._jobs_wanted, max(levels))
        return next(length for length, level in enumerate(levels, 1) if level >= enough)

    def _fill_pool(self, jobs: Iterator[tuple[Job, _JobResult]]) -> None:
        for job, result in islice(jobs, self._pool.jobs_at_once - len(self._running)):
            self._results.append(result)
            self._submit(job, result)

    def _submit(self, job: Job, result: _JobResult) -> None:
        # By name, so that a worker with Knobel 0.1.0, which compares no digest, fails the job.
        future = self._pool.executor.submit(methodcaller("run_slice"), job)
        self._running[future] = result

    def _collect_results(self, tally: Tally) -> None:
        for future in wait(self._running, POLL_SECONDS, FIRST_COMPLETED).done:
            result = self._running.pop(future)
            found, rest = future.result()
            tally.add(found)
            result.tally.add(found)
            if rest:
                self._submit(rest, result)
            else:
                result.finished = True

    def _advance_checkpoint(self) -> None:
        """Take in the finished jobs, up to the first that is still running."""
        while self._results and self._results[0].finished:
            result = self._results.popleft()
            result.tally.add(self._checkpoint.tally)
            self._checkpoint = replace(
                self._checkpoint, after=result.last_prefix, tally=result.tally
            )
