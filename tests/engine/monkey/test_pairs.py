"""Puzzles from lists of pairs, judged by a brute force that knows only the list and the texts."""

import pickle
from collections import Counter
from random import Random

import pytest

from knobel import InputError, monkey
from knobel.engine.monkey.making.pair_boards import compact_board
from support import DATA

LISTS = sorted((DATA / "pairs").iterdir())
CHAIN = [("Bank", "bench"), ("Bank", "bank"), ("Ufer", "bank")]


def brute_force(puzzle, pairs):
    """Count the solutions that look different, whichever way the board is turned."""
    board = puzzle.board
    fitting = {*pairs, *(pair[::-1] for pair in pairs)}
    paired = {text for text, _ in fitting}
    order = [board.middle]
    while len(order) < len(board.cells):
        empty = [cell for cell in board.cells if cell not in order]
        order.append(max(empty, key=lambda cell: len({*board.neighbours(cell)} & {*order})))

    def turns(texts):
        return {texts[turn:] + texts[:turn] for turn in range(len(texts))}

    def fits(cell, texts, laid):
        for side, text in enumerate(texts):
            beyond = board.across(cell, side)
            if beyond and beyond[0] in laid and (text, laid[beyond[0]][beyond[1]]) not in fitting:
                return False
            # The list has one pair for each seam, so the outer sides get all other edges.
            if bool(beyond) != (text in paired):
                return False
        return True

    def fill(laid, cards):
        if not cards:
            yield laid
            return
        cell = order[len(laid)]
        for card in cards:
            for texts in card:
                if fits(cell, texts, laid):
                    yield from fill(laid | {cell: texts}, cards - Counter([card]))

    def turned_boards(laid):
        return frozenset(
            frozenset((turn.cells[cell], turn.edges(cell, texts)) for cell, texts in laid.items())
            for turn in board.rotations
        )

    cards = Counter(frozenset(turns(texts)) for texts in puzzle.texts.cards.values())
    return len({turned_boards(laid) for laid in fill({}, cards)})


def texts_on(puzzle):
    return Counter(text for texts in puzzle.texts.cards.values() for text in texts if text)


@pytest.mark.parametrize("path", LISTS, ids=lambda path: path.name)
def test_each_sample_list_gives_a_puzzle_with_one_solution(path):
    pair_list = monkey.read_pairs(path)
    puzzle = monkey.generate(pairs=pair_list, seed=1)
    assert texts_on(puzzle) == Counter(text for row in pair_list.rows for text in row.texts)
    assert brute_force(puzzle, pair_list.pairs) == 1
    assert monkey.parse(monkey.dumps(puzzle), strict=True) == puzzle


@pytest.mark.parametrize("count", range(2, 61))
def test_any_number_of_pairs_with_repeated_answers(count):
    random = Random(count)
    pairs = [(f"q{number}", f"a{random.randrange(count)}") for number in range(count)]
    distractors = [(f"d{number}",) for number in range(random.randrange(4))]
    puzzle = monkey.generate(pairs=pairs + distractors, seed=count)
    assert (puzzle.board.edges, len(puzzle.board.seams)) == (3, count)
    assert len(puzzle.cards) <= 3 + 0.75 * count
    assert texts_on(puzzle) == Counter(text for row in pairs + distractors for text in row)
    assert brute_force(puzzle, pairs) == 1


@pytest.mark.parametrize("seed", range(12))
def test_counts_and_solutions_follow_the_texts_in_any_graph_of_pairs(seed):
    """Few different texts give chains, odd cycles, and cards that differ only in their texts."""
    random = Random(seed)
    words = "abcde"[: random.randint(2, 5)]
    pairs = [(random.choice(words), random.choice(words)) for _ in range(random.randint(2, 7))]
    try:
        puzzle = monkey.generate(pairs=pairs, seed=seed, time_limit=0)  # The first arrangement.
    except monkey.NotUniqueError as error:
        puzzle = error.puzzle
    expected = brute_force(puzzle, pairs)
    found = monkey.solve(puzzle, solver="backtrack")
    assert found.distinct == monkey.count(puzzle).distinct == expected
    assert all(monkey.verify(puzzle, solution).solved for solution in found.solutions)
    every = monkey.solve(puzzle, solver="backtrack", every=True).solutions
    assert len(set(every)) == len(every) == found.total


def test_one_long_chain_is_no_harder_than_separate_pairs():
    pairs = [(str(number), str(number + 1)) for number in range(30)]
    assert brute_force(monkey.generate(pairs=pairs, seed=1), pairs) == 1


def test_a_list_without_a_unique_puzzle_gives_the_best_one_and_its_count():
    pairs = [(str(number), "yes") for number in range(5)]
    with pytest.raises(monkey.NotUniqueError, match='less often: "yes"') as raised:
        monkey.generate(pairs=pairs, size="1x6", seed=1)
    error = pickle.loads(pickle.dumps(raised.value))
    assert error.complete
    assert error.solutions == brute_force(error.puzzle, pairs) > 1


def test_the_ends_of_a_chain_do_not_fit_each_other():
    puzzle = monkey.generate(pairs=CHAIN, size="1x4", seed=1)
    placements = [one for card in puzzle.cards for one in puzzle.placements(card)]
    judged = set()
    for left in placements:
        for right in (one for one in placements if one.card != left.card):
            seam = (puzzle.texts.shown(left)[1], puzzle.texts.shown(right)[3])
            mismatches = monkey.verify(puzzle, f". {left} {right} .").mismatches
            is_pair = seam in CHAIN or seam[::-1] in CHAIN
            assert (((0, 1), 1) not in mismatches) == is_pair
            judged.add(frozenset(seam))
    assert {"Ufer", "bench"} in judged


@pytest.mark.parametrize("method", ["closest", "estimate", "check", "cp_model"])
def test_methods_that_see_only_labels_refuse_a_chain(method):
    with pytest.raises(InputError, match="use solve or count"):
        getattr(monkey, method)(monkey.generate(pairs=CHAIN, seed=1))


def test_a_puzzle_with_few_repeated_texts_is_easy():
    puzzle = monkey.generate(pairs=[*numbered(16), ("q", "a0")], seed=1)
    assert monkey.describe(puzzle).grade.difficulty == "easy"


def test_hints_lead_to_the_solution_of_a_chain():
    puzzle = monkey.generate(pairs=[*CHAIN, ("Hund", "dog"), ("Köter", "dog")], seed=2)
    layout = monkey.Layout.of(puzzle, {})
    for _ in puzzle.cells:
        hint = monkey.hint(puzzle, layout)
        layout = layout.changed({hint.cell: hint.placement})
    assert monkey.verify(puzzle, layout).solved


@pytest.mark.parametrize("seams", [2, 7, 18, 60])
def test_the_outline_makes_room_for_distractors(seams):
    for distractors in (seams // 2, seams, seams + 3):
        board = compact_board(seams, distractors)
        assert len(board.seams) == seams
        assert len(board.outer) >= distractors
        assert not board.has_holes


def numbered(count):
    return [(f"q{number}", f"a{number}") for number in range(count)]


@pytest.mark.parametrize(
    ("options", "cards", "edges"),
    [({"size": "3x3"}, 9, 4), ({"board": "hexagon"}, 7, 6), ({"board": "square"}, 9, 4)],
)
def test_other_boards(options, cards, edges):
    puzzle = monkey.generate(pairs=numbered(12), seed=1, **options)
    assert (len(puzzle.cards), puzzle.board.edges) == (cards, edges)
    assert brute_force(puzzle, numbered(12)) == 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"pairs": numbered(10), "size": "3x3"}, "takes 12 pairs.* has 10; use the size 2x4 or"),
        ({"pairs": numbered(10), "board": "triangle"}, "takes 3, 9, 18, 30 or 45 pairs"),
        ({"pairs": numbered(1)}, "has 1 pair, and a puzzle takes 2 to 60"),
        ({"pairs": numbered(61)}, "has 61 pairs"),
        ({"pairs": numbered(131)}, "limit of 60 pairs and 130 rows"),
        ({"pairs": [*numbered(2), *"uvwxyz"]}, "6 distractors.* only 5; remove 1"),
        ({"pairs": [*numbered(2), ["a1"]]}, 'row 3: "a1" stands alone.* row 2'),
        ({"pairs": [*numbered(2), ["a" * 301, "b"]]}, "row 3: .* limit of 300 characters"),
        ({"pairs": numbered(2), "flip": True}, "takes no frame"),
    ],
)
def test_what_does_not_fit_is_refused(options, message):
    with pytest.raises(InputError, match=message):
        monkey.generate(**options)


def test_a_seed_repeats_the_puzzle():
    first, again, other = (monkey.generate(pairs=numbered(9), seed=seed) for seed in (1, 1, 2))
    assert first == again
    assert first.cards != other.cards
