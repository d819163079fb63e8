"""The closest layout: against brute force, and on boards that no search finishes."""

import threading
from dataclasses import replace
from itertools import permutations, product
from random import Random

import numpy as np
import pytest

from knobel import StopReason, monkey
from knobel.engine.deadline import Deadline
from knobel.engine.monkey.large.beam import Beam
from knobel.engine.monkey.large.closest import closest
from knobel.engine.monkey.large.fill_schedule import FillSchedule
from knobel.models.monkey.layout import mismatches
from knobel.monkey import Board, Label, Layout
from support import (
    ALPHABET,
    BOARDS,
    FROGS,
    hopeless,
    planted_on,
    random_puzzle,
    unsolvable_frogs,
    with_edge,
)

SMALL_BOARDS = [one for one in BOARDS if len(one.cells) * one.edges <= 18 and len(one.cells) <= 4]
COLOURS = [Label(str(n), str(n)) for n in range(1, 13)]


def keeps_the_rules(puzzle, placed):
    outer_sides = (
        placed[cell].edges[puzzle.board.sides(cell).index(side)] == label
        for (cell, side), label in puzzle.outer_labels.items()
    )
    cards = sorted(one.card.id for one in placed.values())
    return (
        cards == sorted(card.id for card in puzzle.cards)
        and all(placed[cell] == clue for cell, clue in puzzle.clues)
        and all(outer_sides)
    )


def fewest_mismatches(puzzle):
    cells = [cell for cell in puzzle.cells if cell not in dict(puzzle.clues)]
    layouts = (
        dict(puzzle.clues) | dict(zip(cells, placements, strict=True))
        for cards in permutations(puzzle.free_cards)
        for placements in product(*map(puzzle.placements, cards))
    )
    kept = (Layout.of(puzzle, placed) for placed in layouts if keeps_the_rules(puzzle, placed))
    return min((len(list(mismatches(puzzle, layout))) for layout in kept), default=None)


def with_typos(random, puzzle):
    for card in puzzle.free_cards:
        if random.random() < 0.6:
            side = random.randrange(puzzle.board.edges)
            puzzle = with_edge(puzzle, puzzle.cards.index(card), side, random.choice(ALPHABET))
    return puzzle


def assert_consistent(puzzle, found):
    assert keeps_the_rules(puzzle, found.layout.placed)
    assert found.mismatches == tuple(mismatches(puzzle, found.layout))
    assert found.matched == len(puzzle.board.seams) - len(found.mismatches)


@pytest.mark.parametrize("exact", [True, False], ids=["with search", "beam alone"])
@pytest.mark.parametrize("board", SMALL_BOARDS, ids=str)
def test_what_is_proven_is_the_least_of_all_layouts(board, exact):
    random = Random(f"closest {board.edges} {board}")
    for _ in range(6):
        puzzle = with_typos(random, random_puzzle(random, [board]))
        if puzzle.flip and len(board.cells) > 3:
            continue
        found = closest(puzzle, Deadline(60), threads=1, seed=1, exact=exact)
        least = len(found.mismatches) if found.layout else None
        assert (least, found.proven) == (fewest_mismatches(puzzle), True), monkey.dumps(puzzle)
        if found.layout:
            assert_consistent(puzzle, found)


def test_it_agrees_with_cp_sat_on_a_mistyped_set():
    puzzle = unsolvable_frogs()
    found = monkey.closest(puzzle)
    assert (len(found.mismatches), found.proven) == (len(monkey.diagnose(puzzle).mismatches), True)


@pytest.mark.parametrize(
    ("board", "rules"),
    [
        (Board.rectangle(9, 12), {"border": Label("0", "0"), "clues": 5}),
        (Board.rectangle(9, 9), {"border": COLOURS[0], "rotate": False}),
        (Board.named("hexagon", 3, 96), {"frame": True, "flip": True, "clues": 2}),
        (Board.named("hexagon", 6, 61), {}),
    ],
    ids=["clues", "border inside", "triangles", "hexagons"],
)
@pytest.mark.parametrize("time_limit", [0, 0.3])
def test_large_boards_keep_their_rules_however_short_the_time(board, rules, time_limit):
    puzzle, _ = planted_on(Random(1), board, COLOURS, **rules)
    found = monkey.closest(puzzle, time_limit=time_limit, workers=2, seed=1)
    assert_consistent(puzzle, found)
    assert (found.stopped, found.proven) == (None, not found.mismatches)


def one_beam(width, **options):
    """The layout that a single beam finds for a 16x16 puzzle, and its number of mismatches."""
    puzzle = hopeless()
    beam = Beam(FillSchedule(puzzle, {}), np.random.default_rng(1), max_mismatches=1000, **options)
    while not beam.done:
        beam.advance(width, Deadline())
    layout = Layout.of(puzzle, beam.best())
    assert len(list(mismatches(puzzle, layout))) == beam.population.mismatches.min()
    return layout, beam.population.mismatches.min()


def test_a_wider_beam_comes_closer():
    _, narrow = one_beam(width=8)
    _, wide = one_beam(width=5000)
    assert wide < narrow < 80


def test_pruning_the_history_changes_nothing():
    assert one_beam(width=200, history_size=0) == one_beam(width=200)


def test_a_start_is_never_made_worse():
    puzzle, solution = planted_on(Random(1), Board.rectangle(12, 12), COLOURS, clues=1)
    puzzle = with_edge(puzzle, puzzle.cards.index(puzzle.free_cards[0]), 0, ALPHABET[0])
    found = monkey.closest(puzzle, start=str(solution), time_limit=0)
    assert len(found.mismatches) <= 1
    assert_consistent(puzzle, found)


def test_a_start_may_be_partial_or_break_the_border():
    puzzle = hopeless()
    in_file_order = {
        cell: monkey.Placement(card, 0)
        for cell, card in zip(puzzle.cells, puzzle.cards, strict=True)
    }
    for placed in (in_file_order, dict(list(in_file_order.items())[:40])):
        assert_consistent(
            puzzle, monkey.closest(puzzle, start=Layout.of(puzzle, placed), time_limit=0)
        )


def test_no_layout_keeps_an_impossible_border():
    found = monkey.closest(replace(monkey.load(FROGS), border=Label("0", "0")))
    assert (found.layout, found.matched, found.proven) == (None, None, True)


def test_an_interruption_keeps_the_best_so_far():
    puzzle, cancel, seen = hopeless(), threading.Event(), []

    def stop(best):
        seen.append(best.matched)
        cancel.set()

    found = monkey.closest(puzzle, time_limit=30, cancel=cancel, on_progress=stop)
    assert (found.stopped, found.proven) == (StopReason.INTERRUPTED, False)
    assert found.matched >= seen[0]
    assert_consistent(puzzle, found)


def test_diagnose_shows_a_close_layout_where_it_cannot_decide():
    puzzle, cancel = hopeless(), threading.Event()
    monkey.closest(puzzle, time_limit=0.1)  # So that the kernel is compiled.
    found = monkey.diagnose(puzzle, time_limit=3, cancel=cancel, on_progress=lambda _: cancel.set())
    assert (found.solvable, found.closest_proven) == (None, False)
    assert keeps_the_rules(puzzle, found.closest.placed)
    assert 0 < len(found.mismatches) < 80
