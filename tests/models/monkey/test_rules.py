import pickle
from dataclasses import replace
from random import Random

import pytest

from knobel import InputError, monkey
from knobel.models.monkey import equivalence
from knobel.models.monkey.layout import broken_clues, is_solution, mismatches
from knobel.monkey import Board, Card, Cell, Clue, Label, Layout, Placement, Puzzle
from support import ALPHABET, BOARDS, planted_on

A, B, C = (Label(name, name) for name in "abc")
RING = Board.parse("xxx / x.x / xxx", 4)


def triangles(**rules):
    faces = [(A, B, C), (A, A, B), (A, A, A), (C, B, A)]
    cards = [Card(str(number), face) for number, face in enumerate(faces, 1)]
    return Puzzle.on(Board.named("triangle", 3, 4), cards, **rules)


def clue(row, col, card, turns=0, flipped=False):
    card = triangles().cards[card - 1]
    return Clue(Cell(row, col), Placement(card.flipped() if flipped else card, turns))


def test_a_rectangle_is_the_same_puzzle_however_it_is_made():
    cards = monkey.builtin().cards[:6]
    wide = Puzzle.on(Board.parse("xxx / xxx", 4), cards)
    assert wide == Puzzle(2, 3, cards) == pickle.loads(pickle.dumps(wide))
    assert replace(wide, rows=3, cols=2).board == Board.rectangle(3, 2)


def test_a_flipped_card_differs_from_its_front_even_if_it_looks_the_same():
    card = Card("5", (A, B, A))
    back = card.flipped()
    assert back.edges == card.edges
    assert (back != card, card != back, back == card, card == back) == (True, True, False, False)
    assert back.front == back.flipped() == card
    assert pickle.loads(pickle.dumps(back)) == back
    assert len({Placement(card, 2), Placement(back, 2), Placement(card.flipped(), 2)}) == 2


def test_a_card_is_flipped_and_then_turned():
    placement = Placement(Card("5", (A, B, C)).flipped(), 1)
    assert (str(placement), placement.edges, placement.flipped) == ("5:1f", (A, C, B), True)


def test_card_classes_hold_the_cards_that_the_rules_cannot_tell_apart():
    def ids(puzzle):
        return [
            [card.id for card in cards]
            for cards in equivalence.card_classes(puzzle, puzzle.cards).values()
        ]

    assert ids(triangles()) == [["1"], ["2"], ["3"], ["4"]]
    assert ids(triangles(flip=True)) == [["1", "4"], ["2"], ["3"]]
    assert equivalence.layouts_per_pattern(triangles()) == 3
    assert equivalence.layouts_per_pattern(triangles(flip=True)) == 2 * 2 * 6
    assert equivalence.layouts_per_pattern(triangles(flip=True, clues=[clue(0, 0, 1)])) == 2 * 6


@pytest.mark.parametrize(
    ("rules", "symmetries"),
    [
        ({}, 3),
        ({"flip": True}, 6),
        ({"rotate": False}, 1),
        ({"frame": (A, B) * 3, "flip": True}, 3),
        ({"frame": (A, A, B, B, B, A), "flip": True}, 1),
        ({"frame": (A, B, C, C, B, A), "flip": True}, 2),
        ({"clues": [clue(1, 1, 3)]}, 3),
        ({"clues": [clue(1, 1, 2)], "flip": True}, 2),
        ({"clues": [clue(0, 0, 3)]}, 1),
    ],
)
def test_symmetries_keep_the_frame_and_the_edges_of_the_clues(rules, symmetries):
    assert len(triangles(**rules).symmetries) == symmetries


@pytest.mark.parametrize("board", BOARDS, ids=str)
def test_whatever_counts_as_a_solution_is_one(board):
    random = Random(str(board))
    for _ in range(12):
        flip = random.random() < 0.5
        puzzle, solution = planted_on(
            random,
            board,
            ALPHABET,
            frame=not board.has_holes and random.random() < 0.5,
            clues=random.randrange(2),
            flip=flip,
            rotate=random.random() < 0.7,
            symmetry=random.choice(board.rotations + (board.mirrors if flip else ())),
        )
        copies = equivalence.symmetric_copies(puzzle, solution)
        assert all(is_solution(puzzle, layout) for layout in [solution, *copies.values()])
        total = len(copies) * equivalence.layouts_per_pattern(puzzle)
        if total < 200:
            layouts = set(equivalence.equivalents(puzzle, solution))
            assert len(layouts) == total
            assert solution in layouts
            assert all(is_solution(puzzle, layout) for layout in layouts)


@pytest.mark.parametrize("board", BOARDS, ids=str)
def test_a_turned_solution_solves_the_turned_board(board):
    puzzle, solution = planted_on(Random(1), board, ALPHABET)
    turned = solution.turned()
    assert is_solution(Puzzle.on(turned.board, puzzle.cards), turned)
    assert turned.turned(-1) == solution


def test_mismatches_name_the_frame_the_seams_and_the_clues():
    puzzle = triangles(frame=(A, B) * 3, clues=[clue(1, 0, 3), clue(1, 1, 2)])
    layout = Layout.of(puzzle, dict([clue(0, 0, 1), clue(1, 1, 3)]))
    faults = [(cell, str(side)) for cell, side in mismatches(puzzle, layout)]
    assert faults == [((0, 0), "bottom"), ((0, 0), "left")]
    assert broken_clues(puzzle, layout) == [(1, 1)]


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: triangles(frame=(A,) * 5), "5 labels, and the board has 6 outer sides"),
        (lambda: triangles(frame=(A,) * 6, border=A), "keep one"),
        (lambda: triangles(frame=(Label("a", "z"),) * 6), "would fit both"),
        (lambda: Puzzle.on(RING, monkey.builtin().cards[:8], frame=(A,) * 12), "holes"),
        (lambda: Puzzle.on(RING, monkey.builtin().cards), "needs 8 cards, and there are 16"),
        (lambda: Puzzle.on(triangles().board, monkey.builtin().cards[:4]), "needs 3"),
        (lambda: replace(triangles(), rows=4, cols=1), "use Puzzle.on"),
        (lambda: triangles(clues=[clue(0, 0, 1), clue(0, 0, 2)]), "two clues lie at 1,1"),
        (lambda: triangles(clues=[clue(0, 0, 1), clue(1, 0, 1)]), "card 1 is given in two"),
        (lambda: triangles(clues=[clue(0, 1, 1)]), "no cell 1,2 for a clue, as row 1 has 1 cell"),
        (lambda: triangles(clues=[clue(2, 0, 1)]), "the board has 2 rows"),
        (lambda: triangles(clues=[clue(0, 0, 1, 3)]), "give it 0 to 2"),
        (lambda: triangles(clues=[clue(0, 0, 1, 1)], rotate=False), "are not turned"),
        (lambda: triangles(clues=[clue(0, 0, 1, flipped=True)]), "add flip: yes"),
    ],
)
def test_rules_that_cannot_hold_are_refused(build, message):
    with pytest.raises(InputError, match=message):
        build()
