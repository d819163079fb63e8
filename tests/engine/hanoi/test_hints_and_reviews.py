"""Hints that teach, and graded move lists."""

import re
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knobel import hanoi


@pytest.mark.parametrize(
    ("position", "options", "move", "why"),
    [
        ("ACBA", {}, "2CB", "Disk 4 must go from A to C, so disks 1 to 3 first gather on B."),
        ("AAAB", {}, "4BC", "Disk 4 must go from B to C, and its way is free."),
        ("BBB", {}, "1BC", "Disk 3 must go from B to C, so disks 1 and 2 first gather on A."),
        ("BBBC", {}, "1BC", "Disk 4 already lies in place, so only disks 1 to 3 must follow."),
        (
            "3",
            {},
            "1AC",
            "3 disks are to move to C, an odd number, so disk 1 goes to that target, C.",
        ),
        ("4", {}, "1AB", "an even number, so disk 1 goes to the spare peg, B."),
        ("CCA", {"to": "AAC"}, "3AB", "from A to C, and the shortest way takes it over B."),
        ("2", {"rule": "adjacent"}, "1AB", "Clearing its way to B takes 2 moves"),
        ("CCC", {}, "None", "The goal is reached."),
    ],
)
def test_the_reason_for_a_move(position, options, move, why):
    advice = hanoi.hint(hanoi.puzzle(position, **options))
    assert str(advice.move) == move
    assert why in advice.why


def test_the_rule_of_thumb_always_agrees_with_the_move():
    given_for = 0
    for letters in product("ABC", repeat=6):
        advice = hanoi.hint(hanoi.puzzle("".join(letters)))
        if rule := re.search(r"(\d) disks are to move to (.), an (odd|even)", advice.why):
            given_for += 1
            assert len(set(letters[: int(rule[1])])) == 1
            assert (str(advice.move)[0], str(advice.move)[2] == rule[2]) == ("1", rule[3] == "odd")
    assert given_for > 50


def test_equally_short_moves_cost_nothing():
    puzzle = hanoi.puzzle(2, pegs=4)
    assert [hanoi.cost(puzzle, move) for move in puzzle.start.legal_moves()] == [0, 0, 1]


@settings(max_examples=40)
@given(st.sampled_from(list(hanoi.Rule)), st.sampled_from([3, 4]), st.randoms(use_true_random=True))
def test_a_review_agrees_with_grading_move_by_move(rule, pegs, random):
    start = now = hanoi.puzzle(4, rule=rule, pegs=pegs)
    moves, costs = [], []
    for _ in range(random.randrange(40)):
        strays = random.random() < 0.1 or now.solved
        move = random.choice(list(now.start.legal_moves(rule))) if strays else hanoi.hint(now).move
        moves.append(move)
        costs.append(hanoi.cost(now, move))
        now = now.after([move])
    graded = hanoi.review(start, moves)
    assert (graded.legal, graded.solved, graded.excess) == (True, now.solved, sum(costs))
    assert graded.first_mistake == next((n for n, cost in enumerate(costs, 1) if cost), None)


def test_a_review_stops_replaying_at_an_illegal_move():
    graded = hanoi.review(hanoi.puzzle(3), "AB AB AC CB")
    assert (graded.first_illegal, graded.why_illegal) == (2, "disk 2 cannot lie on disk 1.")
    assert (graded.move_count, graded.solved, graded.first_mistake) == (4, False, 1)
    assert str(graded.better) == "1AC"
