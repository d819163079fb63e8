"""Hints, verdicts and diagnoses on every shape and rule."""

from dataclasses import replace
from random import Random

import pytest

from knobel import monkey
from knobel.engine.deadline import Deadline
from knobel.engine.monkey.coaching import hints
from knobel.engine.monkey.coaching.counting_argument import counting_argument
from knobel.models.monkey.layout import is_solution, mismatches, with_clues
from knobel.monkey import Board, Card, Cell, Clue, Label, Layout, Placement
from support import FROGS, planted_on, random_puzzle, with_edge

HALVES = [Label(f"{name}+", f"{name}-") for name in "abcdefghi"]


def follow_hints(puzzle, layout):
    while (advice := monkey.hint(puzzle, layout)).placement:
        assert advice.cell not in {*layout.placed, *dict(puzzle.clues)}
        layout = layout.changed({advice.cell: advice.placement})
    return layout


@pytest.mark.parametrize("max_listed", [2000, 1], ids=["by listing", "by cp-sat"])
@pytest.mark.parametrize("seed", range(60))
def test_hints_lead_from_any_layout_to_a_solution(max_listed, seed):
    random = Random(seed)
    puzzle = random_puzzle(random, spoil=False, most_layouts=300)
    cards = random.sample(puzzle.cards, random.randint(0, len(puzzle.cards)))
    cells = random.sample(puzzle.cells, len(cards))
    placed = {
        cell: random.choice(puzzle.placements(card))
        for cell, card in zip(cells, cards, strict=True)
    }
    solutions = monkey.solve(puzzle, solver="naive", every=True).solutions
    fewest = min(len(placed.items() - solution.placed.items()) for solution in solutions)

    layout = Layout.of(puzzle, placed)
    advice = hints.hint(puzzle, layout, Deadline(), max_listed=max_listed)
    assert (advice.completable, len(advice.remove)) == (fewest == 0, fewest)
    assert monkey.verify(puzzle, layout).completable == (fewest == 0)
    assert all((cell, placed[cell]) not in puzzle.clues for cell in advice.remove)
    finished = follow_hints(puzzle, layout.changed(dict.fromkeys(advice.remove)))
    assert monkey.verify(puzzle, str(finished)).solved
    assert is_solution(puzzle, with_clues(puzzle, finished))


def frogs_with_clue(turns):
    frogs = monkey.load(FROGS)
    return replace(frogs, clues=(Clue(Cell(1, 1), Placement(frogs.cards[4], turns)),))


@pytest.mark.parametrize(
    ("layout", "cell"),
    [
        (". . . / . 5:1 . / . . .", (1, 1)),
        (". . . / . 4:0 . / . . .", (1, 1)),
        ("5:2 . . / . . . / . . .", (0, 0)),
    ],
)
def test_a_broken_clue_is_named_and_taken_back(layout, cell):
    verdict = monkey.verify(frogs_with_clue(2), layout)
    assert (verdict.valid, verdict.completable, verdict.broken_clues) == (False, False, (cell,))
    assert monkey.hint(frogs_with_clue(2), layout).remove == (cell,)


def test_clues_that_cannot_be_finished_are_blamed_but_never_taken_back():
    puzzle, _ = planted_on(Random(1), Board.named("hexagon", 6, 7), HALVES, frame=True, clues=1)
    ((cell, (card, turns)),) = puzzle.clues
    stuck = replace(puzzle, clues=(Clue(cell, Placement(card, (turns + 1) % 6)),))
    assert monkey.hint(stuck, Layout.of(stuck, dict(stuck.clues))) == monkey.Hint(False)
    found = monkey.diagnose(stuck)
    assert "none that keeps the clues" in found.argument
    assert found.closest.placed[cell] == stuck.clues[0].placement


@pytest.mark.parametrize("seed", range(60))
def test_undoing_a_planted_typo_is_among_the_repairs(seed):
    random = Random(seed)
    while True:
        puzzle = random_puzzle(random, spoil=False, most_layouts=100)
        assert counting_argument(puzzle) is None
        card, side = random.choice(puzzle.cards), random.randrange(puzzle.board.edges)
        if card in puzzle.free_cards:
            typo = with_edge(puzzle, puzzle.cards.index(card), side, Label("z", "z"))
            if not monkey.count(typo, solver="naive").total:
                break
    found = monkey.diagnose(typo)
    undone = [(one.card.id, one.side, one.label) for one in found.repairs]
    assert (card.id, side, card.edges[side]) in undone
    assert (found.solvable, len(found.mismatches), found.closest_proven) == (False, 1, True)
    assert found.mismatches == tuple(mismatches(typo, found.closest))
    assert {one.card.front for one in found.closest.placed.values()} == set(typo.cards)


def test_a_typo_on_a_flipped_clue_is_repaired():
    left, right = Card("1", (HALVES[0],) * 3), Card("2", (HALVES[1], HALVES[2], HALVES[3]))
    clue = (Cell(0, 1), Placement(right.flipped(), 0))
    puzzle = monkey.Puzzle.on(Board.parse("^v", 3), [left, right], clues=[clue], flip=True)
    on_clue = [one for one in monkey.diagnose(puzzle).repairs if one.card == right]
    assert [(str(one.side), str(one.label)) for one in on_clue] == [("right", "a-")]


@pytest.mark.parametrize("rules", [{"frame": True}, {"clues": 2}, {"flip": True}, {}], ids=str)
@pytest.mark.parametrize("wrong", ["NSWE", "NWSE", "ESWN"])
def test_the_right_order_of_the_sides_is_found_on_an_outline(wrong, rules):
    puzzle, _ = planted_on(Random(1), Board.parse("xx.. / xxxx / xxx.", 4), HALVES, **rules)
    text = monkey.dumps(puzzle)
    misread = monkey.parse(text, order=wrong)
    orders = monkey.solvable_orders(misread, order=wrong)
    assert orders or monkey.count(misread).total
    assert all(monkey.count(monkey.parse(text, order=order)).total for order in orders)
