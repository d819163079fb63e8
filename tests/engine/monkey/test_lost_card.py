"""The gaps that a set leaves where one card is lost."""

import pickle
from dataclasses import replace
from random import Random

import pytest

from knobel import InputError, StopReason, monkey
from knobel.engine.deadline import Deadline
from knobel.engine.monkey.cpsat.lost_card import find_gaps
from knobel.models.monkey.layout import broken_clues, is_solution, mismatches
from knobel.monkey import Board, CardMissingError, Layout, Placement, ShortSet
from support import FROGS, random_puzzle


def without(puzzle, lost):
    rules = {key: getattr(puzzle, key) for key in ("border", "rotate", "frame", "clues", "flip")}
    return ShortSet.on(puzzle.board, [card for card in puzzle.cards if card != lost], **rules)


def matching_layouts(puzzle, cards, cells, placed):
    """By brute force: every matching way to add these cards, in these cells, to `placed`."""
    if any(mismatches(puzzle, Layout.of(puzzle, placed))):
        return
    if not cells:
        yield placed
        return
    by_orientation = {one.edges: one for card in cards for one in puzzle.placements(card)}
    for one in by_orientation.values():
        others = [card for card in cards if card != one.card.front]
        yield from matching_layouts(puzzle, others, cells[1:], placed | {cells[0]: one})


def needs_at(puzzle, placed, cell):
    needs = [puzzle.outer_labels.get((cell, side)) for side in puzzle.board.sides(cell)]
    for side in puzzle.board.sides(cell):
        if beyond := puzzle.board.across(cell, side):
            needs[side] = placed[beyond[0]].edges[beyond[1]].partner
    return tuple(needs)


def up_to_symmetry(puzzle, cell, needs):
    return frozenset((one.cells[cell], one.edges(cell, needs)) for one in puzzle.symmetries)


@pytest.mark.parametrize("seed", range(80))
def test_each_different_gap_is_given_once(seed):
    random = Random(seed)
    while not (puzzle := random_puzzle(random, most_layouts=200)).free_cards:
        pass
    lost = random.choice(puzzle.free_cards)
    short_set = without(puzzle, lost)
    clues = dict(puzzle.clues)
    cards = [card for card in puzzle.free_cards if card != lost]
    free = [cell for cell in puzzle.cells if cell not in clues]
    expected = {
        up_to_symmetry(puzzle, cell, needs_at(puzzle, placed, cell))
        for cell in free
        for placed in matching_layouts(puzzle, cards, [c for c in free if c != cell], clues)
    }

    if seed % 2:
        found = monkey.diagnose(short_set).missing
    else:
        found = list(find_gaps(short_set, Deadline(), lambda: None, repeats_before_restart=0))
    assert {up_to_symmetry(puzzle, gap.cell, gap.needs) for gap in found} == expected
    assert len(found) == len(expected)
    for gap in found[:10]:
        assert gap.cell not in gap.layout.placed
        assert not broken_clues(puzzle, gap.layout)
        whole = short_set.completed(gap)
        assert is_solution(whole, gap.layout.changed({gap.cell: Placement(whole.cards[-1], 0)}))


def test_the_replacement_takes_the_lost_number_and_the_sets_own_halves():
    frogs = monkey.load(FROGS)
    short_set = without(frogs, frogs.cards[4])
    replacement = short_set.completed(monkey.diagnose(short_set).missing[0]).cards[-1]
    assert replacement.id == "5"
    assert set(replacement.edges) <= set(frogs.labels)


def test_a_question_mark_is_a_label_like_any_other():
    card = monkey.Card("1", (monkey.Label("?", "!"),) * 4)
    (gap,) = monkey.diagnose(ShortSet.on(Board.rectangle(1, 2), [card])).missing
    assert [str(label) for label in gap.needs if label] == ["!"]


def test_a_search_for_gaps_that_is_cut_short_says_so():
    frogs = monkey.load(FROGS)
    found = monkey.diagnose(without(frogs, frogs.cards[0]), time_limit=0)
    assert (found.solvable, found.missing, found.stopped) == (False, (), StopReason.TIME)


def test_only_one_card_may_be_lost():
    with pytest.raises(InputError, match="has 8 left, and there are 7"):
        ShortSet.on(Board.rectangle(3, 3), monkey.load(FROGS).cards[:7])


def test_the_error_crosses_to_another_process_with_its_cards():
    frogs = replace(monkey.load(FROGS), name="")
    error = CardMissingError("one is lost.", without(frogs, frogs.cards[0]), line=3)
    copy = pickle.loads(pickle.dumps(error))
    assert (str(copy), copy.short_set) == ("line 3: one is lost.", error.short_set)
