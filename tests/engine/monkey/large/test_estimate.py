"""Estimates, against exact counts."""

import math
import threading
from random import Random

import numpy as np
import pytest

from knobel import StopReason, monkey
from knobel.engine.deadline import Deadline
from knobel.engine.monkey.large.estimate import Run, sample, summarise
from knobel.engine.monkey.large.fill_schedule import FillSchedule
from knobel.models.monkey.equivalence import layouts_per_pattern
from knobel.monkey import Label
from support import ALPHABET, BOARDS, LARGER_BOARDS, hopeless, planted, random_puzzle

COLOURS = [Label(name, name) for name in "stu"]
MANY_SOLUTIONS = {
    "open": planted(Random(1), 3, 4, COLOURS),
    "framed": planted(Random(1), 4, 5, COLOURS, Label("0", "0")),
    "halves": planted(Random(1), 3, 4, [ALPHABET[0], ALPHABET[2]]),
}


def trials(puzzle, number, runs, width):
    """Estimates from a fixed amount of work, so that they do not depend on the clock."""
    schedule = FillSchedule(puzzle, {})
    random = np.random.default_rng(1)
    estimates = []
    for _ in range(number):
        samples = [sample(schedule, width, random, Deadline()) for _ in range(runs)]
        estimates.append(summarise(puzzle, samples, Deadline()))
    return estimates


@pytest.mark.parametrize("board", BOARDS + LARGER_BOARDS, ids=str)
def test_a_sample_that_holds_everything_gives_the_count(board):
    random = Random(f"estimate {board.edges} {board}")
    for _ in range(5):
        puzzle = random_puzzle(random, [board])
        found = monkey.estimate(puzzle, time_limit=600, workers=1)
        total = monkey.count(puzzle).total
        assert found.exact_total == total, monkey.dumps(puzzle)
        assert found.log10_total == (pytest.approx(math.log10(total)) if total else None)


@pytest.mark.parametrize(
    "kind", ["open", *(pytest.param(kind, marks=pytest.mark.slow) for kind in ("framed", "halves"))]
)
def test_the_interval_holds_the_count_about_19_times_in_20(kind):
    puzzle = MANY_SOLUTIONS[kind]
    total = monkey.count(puzzle).total
    found = trials(puzzle, number=100, runs=12, width=128)
    assert all(one.exact_total is None for one in found)
    assert 88 <= sum(one.log10_low <= math.log10(total) <= one.log10_high for one in found) <= 99
    assert np.mean([10**one.log10_total for one in found]) == pytest.approx(total, rel=0.03)


def test_the_interval_also_holds_where_few_runs_reach_a_solution():
    puzzle, random = MANY_SOLUTIONS["open"], np.random.default_rng(1)
    chance = 0.1  # That a run reaches a solution.
    typical = 20  # The mean logarithm of what it then reports.
    truth = math.log10(chance * math.exp(typical + 1 / 2) * layouts_per_pattern(puzzle))
    held = []
    for _ in range(500):
        logarithms = np.where(random.random(30) < chance, random.normal(typical, 1, 30), -np.inf)
        found = summarise(puzzle, [Run(256, one, False, 0) for one in logarithms], Deadline())
        if found.log10_total:
            held.append(found.log10_low <= truth <= found.log10_high)
    assert np.mean(held) > 0.93


def test_no_sample_reaching_a_solution_is_not_zero():
    found = monkey.estimate(hopeless(), time_limit=0.3, seed=1)
    assert (found.log10_total, found.log10_low, found.log10_high) == (None, None, None)
    assert (found.exact_total, found.stopped) == (None, None)


def test_an_interruption_keeps_the_runs_so_far():
    cancel = threading.Event()
    found = monkey.estimate(
        planted(Random(1), 6, 6, COLOURS),
        time_limit=600,
        cancel=cancel,
        on_progress=lambda now: now.log10_total and cancel.set(),
    )
    assert found.stopped is StopReason.INTERRUPTED
    assert found.log10_low < found.log10_total < found.log10_high
