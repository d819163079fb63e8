"""The number of solutions, from random samples of the partial layouts.

A *run* extends all its states by a card, and thins the children at random. One that is kept with
chance p stands for 1 / p times as many, so the weights that reach the end add up to an unbiased
estimate. Promising children are likelier to be kept, which makes it less noisy (Fearnhead and
Clifford, 2003). The interval comes from the spread of independent runs.
"""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np
from scipy.special import logsumexp, stdtrit

from knobel.engine.deadline import Deadline
from knobel.engine.jit import Array
from knobel.engine.monkey.large.kernel import Children
from knobel.engine.monkey.large.population import Population, chosen, joined, load_kernel, widest
from knobel.engine.monkey.large.results import Estimate
from knobel.engine.monkey.large.routes import route
from knobel.engine.monkey.large.stock import Stock
from knobel.engine.monkey.large.sweep import Sweep
from knobel.engine.monkey.results import Stats
from knobel.engine.threads import run_all
from knobel.models.errors import UndecidedError
from knobel.models.monkey.equivalence import layouts_per_pattern
from knobel.models.monkey.layout import Layout, is_solution
from knobel.models.monkey.puzzle import Puzzle

_NARROWEST, _WIDEST = 256, 1 << 19
_RUNS = 24  # For each thread. Fewer and wider ones are less skewed, but tell their spread badly.
_TRUST = 0.6  # In the prospects. With more, the few that are kept against the odds weigh too much.
_UNTHINNED = 8  # Times the width. So many children are held before a first thinning.


class Run(NamedTuple):
    width: int
    log_pictures: float  # Minus infinity if no state reached the end.
    is_exact: bool
    nodes: int


def estimate(
    puzzle: Puzzle,
    deadline: Deadline,
    *,
    threads: int,
    seed: int | None = None,
    on_progress: Callable[[Estimate], None] | None = None,
) -> Estimate:
    runs: list[Run] = []

    def result() -> Estimate:
        return summary(puzzle, runs.copy(), deadline)

    def keep_sampling(random: np.random.Generator, deadline: Deadline) -> None:
        width, seconds_per_run = _NARROWEST, deadline.seconds_left / _RUNS
        while not any(run.is_exact for run in runs):
            before = deadline.seconds
            runs.append(sample(sweep, width, random, deadline))
            if deadline.seconds - before < seconds_per_run / 2:
                width = min(2 * width, _WIDEST, widest(sweep, _UNTHINNED * threads))

    if not puzzle.free_cards:
        solved = is_solution(puzzle, Layout.of(puzzle, dict(puzzle.clues)))
        return summary(puzzle, [Run(1, 0 if solved else -math.inf, True, 0)], deadline)
    sweep = Sweep(Stock(puzzle, dict(puzzle.clues)), route(puzzle, dict(puzzle.clues)))
    with suppress(UndecidedError):
        deadline.load(lambda: load_kernel(sweep))
        randoms = np.random.default_rng(None if seed is None else abs(seed)).spawn(threads)
        run_all(
            keep_sampling, randoms, deadline, report=lambda: on_progress and on_progress(result())
        )
    return result()


def sample(sweep: Sweep, width: int, random: np.random.Generator, deadline: Deadline) -> Run:
    population = Population(sweep, random, most_mismatches=0)
    log_weights, nodes = np.zeros(1), 0
    is_exact = True
    while len(population) and not population.is_full:
        held: list[tuple[Children, Array]] = []
        listed = 0
        for batch in population.children():
            deadline.check()
            held.append((batch, log_weights[batch.parents]))
            listed += len(batch.parents)
            if sum(len(weights) for _, weights in held) > _UNTHINNED * width:
                held = [_thinned(held, width, random)]
        children, log_weights = _thinned(held, width, random)
        population.replace_with(children)
        is_exact &= listed <= width
        nodes += len(population)
    return Run(
        width, float(logsumexp(log_weights)) if len(population) else -math.inf, is_exact, nodes
    )


def _thinned(
    held: Sequence[tuple[Children, Array]], width: int, random: np.random.Generator
) -> tuple[Children, Array]:
    """About `width` children, drawn at even steps, and their new weights."""
    children = joined([batch for batch, _ in held])
    log_weights = np.concatenate([weights for _, weights in held])
    if len(log_weights) <= width:
        return children, log_weights
    promise = log_weights + _TRUST * children.scores
    chances = np.exp(promise - promise.max())
    for _ in range(2):  # Capping the best at 1 leaves room for the others.
        chances = np.minimum(chances * (width / chances.sum()), 1)
    marks = np.floor(np.cumsum(chances) + random.random())
    kept = np.flatnonzero(np.diff(marks, prepend=0))
    return chosen(children, kept), log_weights[kept] - np.log(chances[kept])


def summary(puzzle: Puzzle, runs: Sequence[Run], deadline: Deadline) -> Estimate:
    stats = Stats(deadline.seconds, sum(run.nodes for run in runs))
    if exact := next((run for run in runs if run.is_exact), None):
        count = round(math.exp(exact.log_pictures)) * layouts_per_pattern(puzzle)
        log10 = math.log10(count) if count else None
        return Estimate(log10, log10, log10, count, len(runs), stats)
    if len(runs) < 2 or all(run.log_pictures == -math.inf for run in runs):
        return Estimate(None, None, None, None, len(runs), stats, deadline.interruption)
    # A run has seen a solution, so there is at least one picture.
    total, low, high = (
        max(log_pictures, 0) / math.log(10) + math.log10(layouts_per_pattern(puzzle))
        for log_pictures in _mean_and_interval(runs)
    )
    return Estimate(total, low, high, None, len(runs), stats, deadline.interruption)


def _mean_and_interval(runs: Sequence[Run]) -> tuple[float, float, float]:
    """Student's interval for the logarithm of the mean, in which each run counts by its width."""
    shares = np.array([run.width for run in runs]) / sum(run.width for run in runs)
    logarithms = np.array([run.log_pictures for run in runs])
    log_mean = float(logsumexp(logarithms, b=shares))
    deviations = shares * (np.exp(logarithms - log_mean) - 1)
    effective_runs = 1 / (shares @ shares)
    error = math.sqrt(deviations @ deviations * effective_runs / (effective_runs - 1))
    # Where a few runs carry the mean, their spread is itself unsure. The factor is from trials.
    reach = float(stdtrit(max(effective_runs - 1, 1), 0.975)) * error * (1 + error)
    return log_mean, log_mean - reach, log_mean + reach
