"""Estimate the number of solutions by sequential importance sampling (a particle filter).

A run extends a sample of partial layouts by one card at a time, and resamples their children. A
child that is kept with probability p has its weight divided by p, so the weights that reach the
last cell add up to an unbiased estimate. Children with a good score are more likely to be kept,
which lowers the variance (Fearnhead and Clifford, 2003). The confidence interval comes from the
spread of independent runs.
"""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np
from scipy.special import logsumexp, stdtrit

from knobel.engine.deadline import Deadline
from knobel.engine.jit import Array
from knobel.engine.monkey.large.fill_schedule import FillSchedule
from knobel.engine.monkey.large.kernel import Children
from knobel.engine.monkey.large.population import (
    Population,
    concatenate,
    load_kernel,
    max_population_size,
    random_generators,
    select,
)
from knobel.engine.monkey.large.results import Estimate
from knobel.engine.monkey.results import Stats
from knobel.engine.threads import run_all
from knobel.models.errors import UndecidedError
from knobel.models.monkey.equivalence import layouts_per_pattern
from knobel.models.monkey.layout import Layout, is_solution
from knobel.models.monkey.puzzle import Puzzle

_MIN_WIDTH = 256
_MAX_WIDTH = 1 << 19
# Fewer and wider runs would be less skewed, but their spread would be known less well.
_RUNS_PER_THREAD = 24
# With more weight on the score, the few poor children that survive would dominate the estimate.
_SCORE_WEIGHT = 0.6
_PENDING_PER_WIDTH = 8  # To bound the memory, resample early once so many children are waiting.


class Run(NamedTuple):
    """The result of one run. It is exact if it never had to drop a child."""

    width: int  # About how many partial layouts it kept at each depth.
    log_patterns: float  # The log of the number of edge patterns; -inf if it found no solution.
    is_exact: bool
    nodes: int


class _WeightedChildren(NamedTuple):
    children: Children
    log_weights: Array


def estimate(
    puzzle: Puzzle,
    deadline: Deadline,
    *,
    threads: int,
    seed: int | None = None,
    on_progress: Callable[[Estimate], None] | None = None,
) -> Estimate:
    """Make runs on all threads until the deadline, or until one of them is exact."""
    clues = dict(puzzle.clues)
    if not puzzle.free_cards:
        log_patterns = 0 if is_solution(puzzle, Layout.of(puzzle, clues)) else -math.inf
        return summarise(puzzle, [Run(1, log_patterns, is_exact=True, nodes=0)], deadline)

    schedule = FillSchedule(puzzle, clues)
    max_width = min(_MAX_WIDTH, max_population_size(schedule, _PENDING_PER_WIDTH * threads))
    runs: list[Run] = []

    def keep_sampling(random: np.random.Generator, deadline: Deadline) -> None:
        width = _MIN_WIDTH
        seconds_per_run = deadline.seconds_left / _RUNS_PER_THREAD
        while not any(run.is_exact for run in runs):
            started = deadline.seconds
            runs.append(sample(schedule, width, random, deadline))
            if deadline.seconds - started < seconds_per_run / 2:
                width = min(2 * width, max_width)

    def report() -> None:
        if on_progress:
            on_progress(summarise(puzzle, runs.copy(), deadline))

    with suppress(UndecidedError):
        deadline.load(lambda: load_kernel(schedule))
        run_all(keep_sampling, random_generators(seed, threads), deadline, report)
    return summarise(puzzle, runs, deadline)


def sample(
    schedule: FillSchedule, width: int, random: np.random.Generator, deadline: Deadline
) -> Run:
    """One run, which keeps about `width` partial layouts at each depth."""
    population = Population(schedule, random, max_mismatches=0)
    log_weights = np.zeros(1)
    nodes = 0
    is_exact = True
    while len(population) and not population.is_full:
        pending: list[_WeightedChildren] = []
        generated = 0
        for batch in population.children():
            deadline.check()
            pending.append(_WeightedChildren(batch, log_weights[batch.parents]))
            generated += len(batch.parents)
            if sum(len(one.log_weights) for one in pending) > _PENDING_PER_WIDTH * width:
                pending = [_resample(pending, width, random)]
        children, log_weights = _resample(pending, width, random)
        population.replace_with(children)
        nodes += len(population)
        if generated > width:
            is_exact = False
    log_patterns = float(logsumexp(log_weights)) if len(population) else -math.inf
    return Run(width, log_patterns, is_exact, nodes)


def _resample(
    batches: Sequence[_WeightedChildren], width: int, random: np.random.Generator
) -> _WeightedChildren:
    """Keep about `width` children, by systematic resampling, and correct their weights."""
    children = concatenate([batch.children for batch in batches])
    log_weights = np.concatenate([batch.log_weights for batch in batches])
    if len(log_weights) <= width:
        return _WeightedChildren(children, log_weights)
    log_priorities = log_weights + _SCORE_WEIGHT * children.scores
    probabilities = np.exp(log_priorities - log_priorities.max())
    for _ in range(2):  # Capping the best at 1 lowers the sum, so scale a second time.
        probabilities = np.minimum(probabilities * (width / probabilities.sum()), 1)
    # A child is kept where the running sum passes a whole number.
    kept_so_far = np.floor(np.cumsum(probabilities) + random.random())
    kept = np.flatnonzero(np.diff(kept_so_far, prepend=0))
    corrected = log_weights[kept] - np.log(probabilities[kept])
    return _WeightedChildren(select(children, kept), corrected)


def summarise(puzzle: Puzzle, runs: Sequence[Run], deadline: Deadline) -> Estimate:
    """Combine the runs into an estimate of `total`."""
    stats = Stats(deadline.seconds, sum(run.nodes for run in runs))
    if exact := next((run for run in runs if run.is_exact), None):
        exact_total = round(math.exp(exact.log_patterns)) * layouts_per_pattern(puzzle)
        log10 = math.log10(exact_total) if exact_total else None
        return Estimate(log10, log10, log10, exact_total, len(runs), stats)
    if len(runs) < 2 or all(run.log_patterns == -math.inf for run in runs):
        return Estimate(None, None, None, None, len(runs), stats, deadline.interruption)

    def log10_total(log_patterns: float) -> float:
        # A run has found a solution, so there is at least one edge pattern.
        return max(log_patterns, 0) / math.log(10) + math.log10(layouts_per_pattern(puzzle))

    total, low, high = map(log10_total, _mean_and_interval(runs))
    return Estimate(total, low, high, None, len(runs), stats, deadline.interruption)


def _mean_and_interval(runs: Sequence[Run]) -> tuple[float, float, float]:
    """The logarithm of the runs' mean, weighted by width, and Student's 95% interval for it."""
    shares = np.array([run.width for run in runs]) / sum(run.width for run in runs)
    logarithms = np.array([run.log_patterns for run in runs])
    log_mean = float(logsumexp(logarithms, b=shares))
    deviations = shares * (np.exp(logarithms - log_mean) - 1)  # As fractions of the mean.
    effective_runs = 1 / (shares @ shares)  # Kish's effective sample size.
    relative_error = math.sqrt(deviations @ deviations * effective_runs / (effective_runs - 1))
    t_quantile = float(stdtrit(max(effective_runs - 1, 1), 0.975))
    # Where a few runs dominate the mean, the error is itself uncertain. Seeded trials showed that
    # the last factor makes up for that.
    margin = t_quantile * relative_error * (1 + relative_error)
    return log_mean, log_mean - margin, log_mean + margin
