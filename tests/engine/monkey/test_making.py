"""Generating, grading and comparing puzzles."""

from collections import Counter
from dataclasses import replace
from itertools import product
from random import Random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from benchmarks.puzzles import macmahon
from knobel import InputError, monkey
from knobel.engine.deadline import Deadline
from knobel.engine.monkey.making import generator
from knobel.engine.monkey.making.difficulty import grade, reference_order
from knobel.engine.monkey.making.request import GenerateRequest
from knobel.models.monkey.layout import mismatches
from knobel.monkey import Board, Card, Label, Layout
from support import hopeless, puzzles, random_puzzle, unsolvable_frogs, with_edge

RANDOM = st.randoms(use_true_random=True)


@settings(max_examples=30)
@given(st.sampled_from([("2x2", 4), ("1x5", 6), ("3x3", 4), ("3x4", 5), ("4x4", 4)]), st.integers())
def test_the_other_solver_confirms_uniqueness(size_and_pictures, seed):
    size, pictures = size_and_pictures
    puzzle = monkey.generate(size, pictures=pictures, seed=seed)
    result = monkey.count(puzzle, solver="cp-sat")
    assert (result.distinct, result.total) == (1, 4 if puzzle.rows == puzzle.cols else 2)
    uses = Counter(label.name[:-1] for card in puzzle.cards for label in card.edges)
    assert len(uses) == pictures
    assert max(uses.values()) - min(uses.values()) <= 2


def test_a_seed_gives_the_same_puzzle_everywhere():
    assert monkey.dumps(monkey.generate("2x2", pictures=4, seed=1)).splitlines()[3:] == [
        "1: fish+ fish+ cat- owl-",
        "2: cat- monkey- cat+ fish-",
        "3: cat+ monkey+ fish- owl+",
        "4: owl- monkey+ monkey- owl+",
    ]
    assert monkey.generate(seed=1).cards != monkey.generate(seed=-1).cards


@pytest.mark.parametrize(
    ("options", "edges", "cards"),
    [
        ({"board": "triangle"}, 3, 9),
        ({"board": "triangle", "cards": 6}, 6, 6),
        ({"board": "triangle", "cards": 16, "frame": True, "flip": True}, 3, 16),
        ({"board": "Hexagon", "difficulty": "hard"}, 6, 7),
        ({"board": "hexagon", "cards": 6, "flip": True, "clues": 1}, 3, 6),
        ({"board": "xxx / x.x / xxx", "clues": 2}, 4, 8),
        ({"board": ".x.x. / x...x / .x.x."}, 6, 6),
        ({"board": "^v^ / v.v"}, 3, 5),
        ({"board": Board.rectangle(2, 3), "frame": True}, 4, 6),
    ],
    ids=str,
)
def test_a_puzzle_is_made_for_any_board_and_rule(options, edges, cards):
    puzzle = monkey.generate(**options, seed=1)
    assert (puzzle.board.edges, len(puzzle.cards)) == (edges, cards)
    rules = {"frame": bool(puzzle.frame), "flip": puzzle.flip, "clues": len(puzzle.clues)}
    assert rules == {rule: options.get(rule, False) for rule in rules}
    assert monkey.count(puzzle, solver="cp-sat").distinct == 1
    assert monkey.parse(monkey.dumps(puzzle)) == puzzle == monkey.generate(**options, seed=1)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"size": "3x3", "board": "triangle"}, "give one of them"),
        ({"board": "circle"}, "write triangle, hexagon, square or an outline"),
        ({"board": "hexagon", "cards": 8}, "try 1, 6 or 7"),
        ({"board": "xx / xx", "cards": 5}, "takes 4 cards, not 5"),
        ({"board": "xx. / ..x"}, "cut off"),
        ({"board": "triangle", "flip": True}, "either face up"),
        ({"board": "xxx / x.x / xxx", "frame": True}, "holes"),
        ({"clues": 9}, "0 to 8 clues"),
        ({"frame": True, "difficulty": "easy"}, "no difficulty"),
    ],
    ids=str,
)
def test_an_impossible_board_or_rule_gets_a_message(options, message):
    with pytest.raises(InputError, match=message):
        monkey.generate(**options, seed=1)


@pytest.mark.parametrize(("rows", "cols"), [(1, 24), (1, 30), (60, 1)])
def test_a_long_row_gets_enough_pictures_to_take_few_tries(rows, cols):
    request = GenerateRequest(Board.rectangle(rows, cols))
    puzzle = generator.generate(request, None, 1, Deadline(), max_tries=60)
    assert monkey.count(puzzle).distinct == 1


@pytest.mark.parametrize("seed", range(4))
def test_harder_puzzles_take_more_work(seed):
    made = [monkey.generate("3x3", seed=seed, difficulty=level) for level in monkey.Difficulty]
    grades = [monkey.describe(puzzle).grade for puzzle in made]
    assert [one.difficulty for one in grades] == list(monkey.Difficulty)
    assert grades[0].work < grades[1].work < grades[2].work


@pytest.mark.parametrize(
    ("size", "pictures", "message"),
    [
        ("5x5", 2, "many solutions"),
        ("2x2", 99, "room for"),
        ("3x3", 0, "room for"),
        ("16x16", 12, "too long"),
        ("21x20", None, "400 cards"),
        ("1x2", 1, "none of"),
        ("1x30", 25, "many solutions"),
    ],
)
def test_an_impossible_request_gets_a_message(size, pictures, message):
    with pytest.raises(InputError, match=message):
        monkey.generate(size, pictures=pictures, seed=1)


@pytest.mark.parametrize(
    "seed", [*range(30), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(30, 60))]
)
def test_the_reference_work_is_what_its_definition_says(seed):
    puzzle = replace(random_puzzle(Random(seed), most_layouts=100), frame=(), clues=())
    layouts, work = [{}], 0
    for cell in reference_order(puzzle.board):
        extended = (
            placed | {cell: placement}
            for placed in layouts
            for card in set(puzzle.cards) - {one.card.front for one in placed.values()}
            for placement in puzzle.placements(card)
        )
        patterns = {tuple(one.edges for one in placed.values()): placed for placed in extended}
        layouts = [
            p for p in patterns.values() if not any(mismatches(puzzle, Layout.of(puzzle, p)))
        ]
        work += len(layouts)
    assert grade(puzzle, Deadline()).work == work
    assert grade(puzzle, Deadline(), python_node_limit=0).work == work


def test_the_reference_search_is_fixed():
    square = ((0, 0), (0, 1), (1, 0), (1, 1), (0, 2), (1, 2), (2, 0))
    assert reference_order(Board.rectangle(3, 3))[:7] == square
    for rows, cols in product(range(1, 9), repeat=2):
        order = reference_order(Board.rectangle(rows, cols))
        assert list(order) == sorted(order, key=lambda c: (max(c), c.row >= c.col, min(c)))
    assert monkey.describe(monkey.builtin()).grade.work == 169_071
    assert monkey.describe(hopeless()).grade is None


def test_a_puzzle_without_a_solution_has_no_grade():
    description = monkey.describe(unsolvable_frogs())
    assert (description.grade, description.solvable) == (None, False)
    assert monkey.describe(monkey.builtin()).solvable
    assert monkey.describe(hopeless()).solvable is None


def disguised(puzzle, random):
    """Other names, halves swapped, cards shuffled and turned."""
    renamed = {}
    for number, label in enumerate(random.sample(puzzle.labels, len(puzzle.labels))):
        if label not in renamed:
            new = Label(f"x{number}", f"{'x' if label.fits(label) else 'y'}{number}")
            renamed |= {label: new, label.partner: new.partner}
    cards = [
        Card(f"c{n}", tuple(renamed[label] for label in card.turned(random.choice(puzzle.turns))))
        for n, card in enumerate(random.sample(puzzle.cards, len(puzzle.cards)))
    ]
    return replace(puzzle, cards=tuple(cards), border=renamed.get(puzzle.border))


def assert_same(puzzle, other):
    match = monkey.same(puzzle, other)
    other_cards = {card.id: card for card in other.cards}
    assert sorted(match.cards.values()) == sorted(other_cards)
    for card in puzzle.cards:
        orientations = [
            list(map(str, other_cards[match.cards[card.id]].turned(t))) for t in puzzle.turns
        ]
        assert [match.labels[label.name] for label in card.edges] in orientations


@given(puzzles(shapes=[(1, 1), (2, 2), (2, 3), (4, 4)], spoil=False), RANDOM)
def test_a_disguised_puzzle_is_the_same(puzzle, random):
    assert_same(puzzle, disguised(puzzle, random))


@settings(max_examples=5)
@given(RANDOM)
def test_a_very_regular_puzzle_is_recognised(random):
    puzzle = replace(macmahon("4x6"), border=None)
    assert_same(puzzle, disguised(puzzle, random))


@given(puzzles(shapes=[(2, 2), (2, 3)], fewest_pictures=3, spoil=False), RANDOM)
def test_puzzles_with_different_counts_differ(puzzle, random):
    other = with_edge(puzzle, 0, random.randrange(4), random.choice(puzzle.labels))
    assume(monkey.count(puzzle).total != monkey.count(other).total)
    assert monkey.same(puzzle, other) is None


def test_boards_rules_and_mirror_images_matter():
    puzzle = monkey.builtin()
    mirrored = tuple(Card(card.id, card.edges[::-1]) for card in puzzle.cards)
    for change in ({"rows": 2, "cols": 8}, {"rotate": False}, {"cards": mirrored}):
        assert monkey.same(puzzle, replace(puzzle, **change)) is None
    assert monkey.same(replace(puzzle, rows=2, cols=8), replace(puzzle, rows=8, cols=2))
