"""Recognising a puzzle of any shape and rule under other pictures."""

from dataclasses import replace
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
        looks = [list(map(str, one.edges)) for one in other.placements(twins[match.cards[card.id]])]
        assert [match.labels[label.name] for label in card.edges] in looks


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
