"""Hints, verdicts and diagnoses."""

from dataclasses import replace
from random import Random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from knobel import StopReason, UndecidedError, monkey
from knobel.engine.deadline import Deadline
from knobel.engine.monkey.coaching import hints, mistakes
from knobel.engine.monkey.coaching.counting_argument import counting_argument
from knobel.models.monkey.equivalence import symmetric_copies
from knobel.models.monkey.layout import is_solution, mismatches
from knobel.monkey import Label, Layout, Placement, Side
from support import FROGS, LADDER, planted, puzzles, unsolvable_frogs, with_edge

SOLVABLE = puzzles(shapes=[(1, 3), (2, 2), (2, 3), (3, 3)], fewest_pictures=4, spoil=False)
RANDOM = st.randoms(use_true_random=True)


def follow_hints(puzzle, layout):
    while (advice := monkey.hint(puzzle, layout)).placement:
        assert advice.cell not in layout.placed
        layout = layout.changed({advice.cell: advice.placement})
    return layout


@given(SOLVABLE, RANDOM)
def test_hints_finish_any_part_of_a_solution_in_any_orientation(puzzle, random):
    solution = random.choice(monkey.solve(puzzle, solver="backtrack", limit=20).solutions)
    solution = solution.turned(random.choice(puzzle.turns))
    part = solution.changed({cell: None for cell in solution.placed if random.random() < 0.6})
    assert monkey.verify(puzzle, str(part)).completable
    finished = follow_hints(puzzle, part)
    assert monkey.verify(puzzle, finished).solved
    assert part.placed.items() <= finished.placed.items()


@pytest.mark.parametrize("max_listed", [2000, 1], ids=["by listing", "by cp-sat"])
@settings(max_examples=60)
@given(SOLVABLE, RANDOM)
def test_a_dead_end_loses_the_fewest_cards(max_listed, puzzle, random):
    cards = random.sample(puzzle.cards, random.randint(1, len(puzzle.cards)))
    cells = random.sample(puzzle.cells, len(cards))
    placed = {
        cell: Placement(card, random.choice(puzzle.turns))
        for cell, card in zip(cells, cards, strict=True)
    }
    fewest = min(
        sum(placed[cell].edges != turned.placed[cell].edges for cell in placed)
        for solution in monkey.solve(puzzle, solver="backtrack").solutions
        for turned in symmetric_copies(puzzle, solution).values()
    )
    layout = Layout.of(puzzle, placed)
    advice = hints.hint(puzzle, layout, Deadline(), max_listed=max_listed)
    assert (advice.completable, len(advice.remove)) == (fewest == 0, fewest)
    assert is_solution(puzzle, follow_hints(puzzle, layout.changed(dict.fromkeys(advice.remove))))


def test_hints_on_the_compiled_path():
    puzzle = monkey.load(LADDER / "open-6x6-7.txt")
    assert is_solution(puzzle, follow_hints(puzzle, Layout.of(puzzle, {})))


def test_verify_names_each_mismatch_once():
    puzzle = monkey.parse("0 a b 0\n0 0 c x\nb d 0 0\nc 0 y d", border="0")
    verdict = monkey.verify(puzzle, "1:0 2:0 / 3:0 4:0")
    assert verdict.mismatches == (((0, 0), Side.RIGHT), ((1, 1), Side.BOTTOM))
    assert (verdict.valid, verdict.solved, verdict.completable) == (False, False, False)


def test_an_unsolvable_puzzle_has_no_hint():
    puzzle = monkey.parse("a+ a+ a+ a+\n" * 4)
    assert monkey.hint(puzzle, "1:0 2:0 / . .") == monkey.Hint(completable=False)


@settings(max_examples=25)
@given(puzzles(shapes=[(2, 2), (2, 3), (3, 3)], fewest_pictures=5, spoil=False), RANDOM)
def test_undoing_a_planted_typo_is_among_the_repairs(puzzle, random):
    index, side = random.randrange(len(puzzle.cards)), random.choice(list(Side))
    typo = with_edge(puzzle, index, side, random.choice([*puzzle.labels, Label("z", "z")]))
    assume(not monkey.count(typo).total)
    found = monkey.diagnose(typo)
    assert (typo.cards[index], side, puzzle.cards[index].edges[side]) in found.repairs
    assert (found.solvable, len(found.mismatches), found.closest_proven) == (False, 1, True)
    assert found.mismatches == tuple(mismatches(typo, found.closest))
    for card, side, label in found.repairs:
        assert monkey.count(with_edge(typo, typo.cards.index(card), side, label)).total


@pytest.mark.parametrize(
    "typo",
    [
        Label("yelow tail", "yelow head"),
        Label("Yellow tail", "Yellow head"),
        Label("yellow tial", "yellow tial"),
        Label("yellowtail", "yellowtail"),
    ],
    ids=str,
)
def test_a_misspelling_comes_first(typo):
    text = "yellow tail, red head, red head, red head\nyellow head, yellow head, red head, red head"
    rare = monkey.parse(text, size="1x2")
    found = monkey.diagnose(with_edge(rare, 0, Side.TOP, typo))
    assert found.repairs[0] == found.misspellings[0]
    card, side, label = found.repairs[0]
    assert (card.id, side, label.name) == ("1", Side.TOP, "yellow tail")


def test_a_misspelling_is_tried_before_the_time_is_up(monkeypatch):
    def too_late(*_):
        raise UndecidedError(StopReason.TIME)

    monkeypatch.setattr(mistakes, "solvable_orders", too_late)
    found = monkey.diagnose(with_edge(monkey.builtin(), 1, Side.TOP, Label("doted-", "doted+")))
    card, side, label = found.misspellings[0]
    assert (card.id, side, label.name, found.stopped) == ("1", Side.TOP, "dotted-", StopReason.TIME)


def test_too_few_tails_are_counted():
    found = monkey.diagnose(monkey.parse("a+ a+ a+ a+\n" * 3 + "a- a- a+ a+"))
    assert "4 seams" in found.argument
    assert '2 "a-" for 14 "a+"' in found.argument
    assert (len(found.mismatches), found.closest_proven, found.repairs) == (2, True, ())


@given(puzzles(spoil=False))
def test_no_counting_argument_speaks_against_a_solvable_puzzle(puzzle):
    assert counting_argument(puzzle) is None


@pytest.mark.parametrize("rotate", [True, False])
@pytest.mark.parametrize("wrong", ["NSWE", "ENSW", "WSEN"])
def test_the_right_order_of_the_sides_is_found(wrong, rotate):
    labels = [Label(f"{n}+", f"{n}-") for n in range(9)]
    text = monkey.dumps(replace(planted(Random(1), 3, 4, labels, rotate=rotate), name=""))
    misread = monkey.parse(text, order=wrong)
    orders = monkey.solvable_orders(misread, order=wrong)
    assert orders or monkey.count(misread).total
    assert all(monkey.count(monkey.parse(text, order=order)).total for order in orders)


def test_diagnose_knows_a_solvable_puzzle_and_its_own_limits():
    assert monkey.diagnose(monkey.load(FROGS)).solvable
    stopped = monkey.diagnose(unsolvable_frogs(), time_limit=0)
    assert (stopped.solvable, stopped.stopped) == (None, StopReason.TIME)
