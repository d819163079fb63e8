"""Recognising a puzzle of any shape and rule under other pictures."""

from collections import Counter
from dataclasses import replace
from itertools import permutations
from random import Random

import pytest

from knobel import UndecidedError, monkey
from knobel.monkey import Board, Card, Label, Placement, Puzzle
from support import planted, planted_on, random_puzzle, with_edge


def disguised(puzzle, random):
    """Other names and ids, and the board turned or mirrored as far as the rules allow."""
    names = {}
    for number, label in enumerate([*puzzle.labels, *puzzle.outer_labels.values()]):
        if label not in names:
            new = Label(f"x{number}", f"{'x' if label.fits(label) else 'y'}{number}")
            names |= {label: new, label.partner: new.partner}
    board = puzzle.board
    motions = [
        board.motion(turns, mirrored) for turns in range(6) for mirrored in (False, puzzle.flip)
    ]
    motion = random.choice(
        [m for m in motions if puzzle.rotate or not any(map(m.turns, board.cells))]
    )
    moved = Board(board.edges, motion.outline)

    def renamed(card, edges):
        return Card(f"c{card.id}", tuple(names[label] for label in edges))

    cards = [renamed(c, random.choice(puzzle.placements(c)).edges) for c in puzzle.free_cards]
    clues = [
        (motion.cells[cell], Placement(renamed(one.card, motion.edges(cell, one.edges)), 0))
        for cell, one in puzzle.clues
    ]
    cards += [placement.card for _, placement in clues]
    outer = {motion.side(*at): names[label] for at, label in puzzle.outer_labels.items()}
    return Puzzle.on(
        moved,
        random.sample(cards, len(cards)),
        border=names.get(puzzle.border),
        frame=[outer[at].partner for at in moved.rim] if puzzle.frame else (),
        clues=clues,
        rotate=puzzle.rotate,
        flip=puzzle.flip,
    )


@pytest.mark.parametrize("seed", range(150))
def test_a_disguised_puzzle_is_the_same(seed):
    random = Random(seed)
    puzzle = random_puzzle(random)
    other = disguised(puzzle, random)
    match = monkey.same(puzzle, other)
    twins = {card.id: card for card in other.cards}
    assert sorted(match.cards.values()) == sorted(twins)
    for card in puzzle.cards:
        orientations = [
            list(map(str, one.edges)) for one in other.placements(twins[match.cards[card.id]])
        ]
        assert [match.labels[label.name] for label in card.edges] in orientations


@pytest.mark.parametrize("seed", range(100))
def test_a_changed_puzzle_is_the_same_only_if_it_counts_the_same(seed):
    random = Random(seed)
    puzzle = random_puzzle(random, most_layouts=300)
    changes = [replace(puzzle, clues=puzzle.clues[1:]), replace(puzzle, border=None)]
    changes.append(replace(puzzle, frame=(*puzzle.frame[1:], *puzzle.frame[:1])))
    for card in puzzle.free_cards[:1]:
        changes.append(with_edge(puzzle, puzzle.cards.index(card), 0, random.choice(puzzle.labels)))
    total = monkey.count(puzzle, solver="naive").total
    for other in changes:
        if other != puzzle and monkey.same(puzzle, other):
            assert monkey.count(other, solver="cp-sat").total == total


def card_set(puzzle, names):
    """The cards under other names for the labels, each in its least orientation."""
    return sorted(
        min([names[label] for label in one.edges] for one in puzzle.placements(card))
        for card in puzzle.cards
    )


def is_same_by_brute_force(first, second, labels):
    wanted = card_set(second, {label: label for label in labels})
    for images in permutations(labels):
        names = dict(zip(labels, images, strict=True))
        keeps_partners = all(names[label.partner] == names[label].partner for label in labels)
        if keeps_partners and card_set(first, names) == wanted:
            return True
    return False


def test_small_sets_against_brute_force():
    answers = Counter()
    for seed in range(200):
        random = Random(seed)
        plain = [Label(name, name) for name in "stuv"]
        halves = [Label("a+", "a-"), Label("a-", "a+"), Label("b+", "b-"), Label("b-", "b+")]
        labels = random.choice([plain[:2], plain[:3], plain, halves[:2] + plain[:1], halves])
        rules = {"rotate": random.random() < 0.8, "flip": random.random() < 0.4}
        cards = [Card(str(n), tuple(random.choices(labels, k=4))) for n in range(2)]
        changed = Card("1", tuple(random.sample(cards[1].edges, 4)))
        first = Puzzle(1, 2, tuple(cards), **rules)
        second = Puzzle(1, 2, (changed, cards[0]), **rules)
        expected = is_same_by_brute_force(first, second, labels)
        assert bool(monkey.same(first, disguised(second, random))) == expected, seed
        answers[expected] += 1
    assert min(answers[True], answers[False]) > 40


def rings(*groups):
    """Cards that link labels into rings of these lengths. Each group of rings shares a label."""
    faces = []
    for group, lengths in enumerate(groups):
        for length in lengths:
            ring = [f"r{len(faces) + step}" for step in range(length)]
            faces += [(ring[step - 1], ring[step], f"g{group}", "x") for step in range(length)]
    cards = [Card(str(n), tuple(Label(x, x) for x in face)) for n, face in enumerate(faces)]
    return Puzzle(10, 10, tuple(cards))


def test_highly_symmetric_sets_are_decided():
    """Every ring label is used alike, and trying their matches one by one would never end."""
    short, long = [4, 4, 4, 8], [4, 8, 8]
    puzzle = rings(short, long, short, long, short)
    assert monkey.same(puzzle, disguised(puzzle, Random(1)), time_limit=60)
    assert not monkey.same(puzzle, rings(short, long, long, long, short), time_limit=60)
    assert not monkey.same(rings([4] * 25), rings([4] * 23 + [8]), time_limit=60)


def test_frames_clues_and_outlines_matter():
    labels = [Label(f"{n}+", f"{n}-") for n in range(6)]
    puzzle, _ = planted_on(Random(1), Board.named("triangle", 3, 9), labels, frame=True, clues=1)
    ((cell, (card, turns)),) = puzzle.clues
    for change in (
        {"frame": ()},
        {"frame": puzzle.frame[::-1]},
        {"clues": ()},
        {"clues": (monkey.Clue(cell, Placement(card, (turns + 1) % 3)),)},
        {"flip": True},
    ):
        assert monkey.same(puzzle, replace(puzzle, **change)) is None
    plain = replace(puzzle, frame=(), clues=())
    assert monkey.same(plain, Puzzle.on(Board.parse("^v^v^v^v^", 3), plain.cards)) is None


def test_a_mirror_image_is_the_same_if_cards_may_be_flipped():
    puzzle = replace(monkey.builtin(), flip=True)
    mirrored = tuple(Card(card.id, card.edges[::-1]) for card in puzzle.cards)
    assert monkey.same(puzzle, replace(puzzle, cards=mirrored))


def test_the_largest_puzzle_is_recognised_and_heeds_the_time_limit():
    puzzle = planted(Random(1), 20, 20, [Label(f"{n}+", f"{n}-") for n in range(17)])
    assert monkey.same(puzzle, puzzle).cards == {card.id: card.id for card in puzzle.cards}
    with pytest.raises(UndecidedError):
        monkey.same(puzzle, puzzle, time_limit=0)
