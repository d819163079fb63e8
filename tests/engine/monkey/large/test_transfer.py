"""Counting by transfer matrices, against the searches, with which it shares nothing."""

import math
import threading
from random import Random

import pytest

from knobel import InputError, StopReason, monkey
from knobel.engine.deadline import Deadline
from knobel.engine.monkey.large.transfer.counting import Plan, run_plan
from knobel.monkey import Label
from support import (
    ALPHABET,
    BOARDS,
    FROGS,
    LARGER_BOARDS,
    SHARED,
    counts,
    hopeless,
    planted,
    random_puzzle,
    unsolvable_frogs,
)

HALVES, WHOLE = [ALPHABET[0]], [ALPHABET[1], ALPHABET[3]]


def transfer_counts(puzzle, **options):
    return counts(monkey.count(puzzle, solver="transfer", **options))


@pytest.mark.parametrize("board", BOARDS + LARGER_BOARDS, ids=str)
def test_any_board_and_rule_gives_the_backtrackers_counts(board):
    random = Random(f"transfer {board.edges} {board}")
    for _ in range(5):
        puzzle = random_puzzle(random, [board])
        assert transfer_counts(puzzle) == counts(monkey.count(puzzle)), monkey.dumps(puzzle)


@pytest.mark.parametrize("rotate", [True, False], ids=["turning", "fixed"])
@pytest.mark.parametrize("border", [None, Label("0", "0")], ids=["open", "framed"])
@pytest.mark.parametrize("pictures", [HALVES, WHOLE], ids=["halves", "whole"])
@pytest.mark.parametrize(("rows", "cols"), [(1, 7), (2, 4), (3, 3)])
def test_rectangles_of_few_labels(rows, cols, pictures, border, rotate):
    puzzle = planted(Random(rows), rows, cols, pictures, border, rotate)
    assert transfer_counts(puzzle) == counts(monkey.count(puzzle))


def test_it_agrees_with_cp_sat_and_counts_none_where_there_is_none():
    frogs = monkey.load(FROGS)
    assert transfer_counts(frogs) == counts(monkey.count(frogs, solver="cp-sat")) == (28, 7, True)
    assert transfer_counts(unsolvable_frogs()) == (0, 0, True)


def test_a_count_that_needs_several_primes():
    """On a row, each card's left edge is given, and a card `a a b b` fits that in two turns."""
    puzzle = monkey.parse("a a b b\n" * 120, size="1x120", halves="none")
    total = math.factorial(120) * 4 * 2**119
    assert transfer_counts(puzzle)[0] == total


@pytest.mark.parametrize("workers", [1, 3])
def test_many_small_jobs_add_up(workers):
    plan = Plan(monkey.load(FROGS), Deadline())
    tally = run_plan(plan, Deadline(), workers, products_per_job=1)
    assert (tally.total, tally.distinct) == (28, 7)


def test_larger_orders_are_used_where_primes_are_scarce():
    """Too few primes are 1 modulo lcm(58, 59, 61), the least orders for these classes."""
    cards = "a a a a\n" * 57 + "b a a a\n" * 58 + "b a b a\n" * 60 + "c a a a\n"
    puzzle = monkey.parse(cards, size="1x176", halves="none", rotate=False)
    plan = Plan(puzzle, Deadline(), max_prime=4_000_000)
    assert plan.coefficients[0].orders == [1, 60, 60, 63]
    # Every card has `a` on its left and right, so every permutation is a solution.
    assert run_plan(plan, Deadline(), threads=1).total == math.factorial(176)


def test_too_many_card_classes_are_refused_before_any_work():
    with pytest.raises(InputError, match="each different card, and this puzzle has 25"):
        monkey.count(hopeless(), solver="transfer", time_limit=0)


def test_too_wide_a_board_is_refused():
    with pytest.raises(InputError, match="too wide"):
        Plan(monkey.load(FROGS), Deadline(), max_terms=100)


def test_it_predicts_its_time_and_claims_nothing_once_stopped():
    puzzle = planted(Random(1), 5, 5, [*WHOLE, Label("u", "u")])
    cancel, reports = threading.Event(), []

    def stop(progress):
        reports.append(progress)
        cancel.set()

    result = monkey.count(puzzle, solver="transfer", workers=1, cancel=cancel, on_progress=stop)
    assert (counts(result), result.stopped) == ((0, 0, False), StopReason.INTERRUPTED)
    assert reports[0].seconds_left == monkey.estimate_seconds(puzzle, solver="transfer") > 0


def test_it_lists_nothing_and_saves_no_checkpoint(tmp_path):
    with pytest.raises(InputError):
        monkey.solve(monkey.builtin(), solver="transfer")
    with pytest.raises(InputError, match="cannot resume"):
        monkey.count(monkey.builtin(), solver="transfer", checkpoint=tmp_path / "count")


@pytest.mark.slow
def test_ant_trails_lies_where_the_samples_say():
    if not (path := SHARED / "puzzles" / "hard" / "the-ant-trails-puzzle.txt").exists():
        pytest.skip("the cards of Ant Trails are absent")
    puzzle = monkey.load(path)
    exact = math.log10(monkey.count(puzzle, solver="transfer").total)
    assert monkey.estimate(puzzle, seed=1).log10_total == pytest.approx(exact, abs=0.05)
