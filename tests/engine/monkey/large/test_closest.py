"""The closest layout: against trying every layout, and on boards that no search finishes."""

import threading
from dataclasses import replace
from itertools import permutations, product
from random import Random

import numpy as np
import pytest

from knobel import StopReason, monkey
from knobel.engine.deadline import Deadline
from knobel.engine.monkey.large import beam
from knobel.engine.monkey.large.closest import closest
from knobel.engine.monkey.large.routes import route
from knobel.engine.monkey.large.stock import Stock
from knobel.engine.monkey.large.sweep import Sweep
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
    rim = (
        placed[cell].edges[puzzle.board.sides(cell).index(side)] == label
        for (cell, side), label in puzzle.outer_labels.items()
    )
    cards = sorted(one.card.id for one in placed.values())
    return (
        cards == sorted(card.id for card in puzzle.cards)
        and all(placed[cell] == clue for cell, clue in puzzle.clues)
        and all(rim)
    )


def fewest_mismatches(puzzle):
    cells = [cell for cell in puzzle.cells if cell not in dict(puzzle.clues)]
    layouts = (
        dict(puzzle.clues) | dict(zip(cells, ways, strict=True))
        for cards in permutations(puzzle.free_cards)
        for ways in product(*map(puzzle.placements, cards))
    )
    kept = (Layout.of(puzzle, placed) for placed in layouts if keeps_the_rules(puzzle, placed))
    return min((len(list(mismatches(puzzle, layout))) for layout in kept), default=None)


def spoiled(random, puzzle):
    for card in puzzle.free_cards:
        if random.random() < 0.6:
            side = random.randrange(puzzle.board.edges)
            puzzle = with_edge(puzzle, puzzle.cards.index(card), side, random.choice(ALPHABET))
    return puzzle


def assert_sound(puzzle, found):
    assert keeps_the_rules(puzzle, found.layout.placed)
    assert found.mismatches == tuple(mismatches(puzzle, found.layout))
    assert found.matched == len(puzzle.board.seams) - len(found.mismatches)


@pytest.mark.parametrize("exact", [True, False], ids=["with search", "beam alone"])
@pytest.mark.parametrize("board", SMALL_BOARDS, ids=str)
def test_what_is_proven_is_the_least_of_all_layouts(board, exact):
    random = Random(f"closest {board.edges} {board}")
    for _ in range(6):
        puzzle = spoiled(random, random_puzzle(random, [board]))
        if puzzle.flip and len(board.cells) > 3:
            continue
        found = closest(puzzle, Deadline(60), threads=1, seed=1, exact=exact)
        least = len(found.mismatches) if found.layout else None
        assert (least, found.proven) == (fewest_mismatches(puzzle), True), monkey.dumps(puzzle)
        if found.layout:
            assert_sound(puzzle, found)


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
    assert_sound(puzzle, found)
    assert (found.stopped, found.proven) == (None, not found.mismatches)


def faults_of_one_beam(puzzle, width):
    sweep = Sweep(Stock(puzzle, {}), route(puzzle, {}))
    run = beam.Beam(sweep, np.random.default_rng(1), most_mismatches=1000)
    while not run.done:
        run.advance(width, Deadline())
    faults = len(list(mismatches(puzzle, Layout.of(puzzle, run.best()))))
    assert faults == run.population.mismatches.min()
    return faults


def test_a_wider_beam_comes_closer():
    narrow, wide = (faults_of_one_beam(hopeless(), width) for width in (8, 5000))
    assert wide < narrow < 80


def test_forgetting_the_childless_changes_nothing(monkeypatch):
    remembering = faults_of_one_beam(hopeless(), 200)
    monkeypatch.setattr(beam, "_SHORT_HISTORY", 0)
    assert faults_of_one_beam(hopeless(), 200) == remembering


def test_a_start_is_never_made_worse():
    puzzle, solution = planted_on(Random(1), Board.rectangle(12, 12), COLOURS, clues=1)
    puzzle = with_edge(puzzle, puzzle.cards.index(puzzle.free_cards[0]), 0, ALPHABET[0])
    found = monkey.closest(puzzle, start=str(solution), time_limit=0)
    assert len(found.mismatches) <= 1
    assert_sound(puzzle, found)


def test_a_start_may_be_partial_or_break_the_border():
    puzzle = hopeless()
    in_file_order = {
        c: monkey.Placement(x, 0) for c, x in zip(puzzle.cells, puzzle.cards, strict=True)
    }
    for placed in (in_file_order, dict(list(in_file_order.items())[:40])):
        assert_sound(puzzle, monkey.closest(puzzle, start=Layout.of(puzzle, placed), time_limit=0))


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
    assert_sound(puzzle, found)


def test_diagnose_shows_a_close_layout_where_it_cannot_decide():
    puzzle, cancel = hopeless(), threading.Event()
    monkey.closest(puzzle, time_limit=0.1)  # So that the kernel is compiled.
    found = monkey.diagnose(puzzle, time_limit=3, cancel=cancel, on_progress=lambda _: cancel.set())
    assert (found.solvable, found.closest_proven) == (None, False)
    assert keeps_the_rules(puzzle, found.closest.placed)
    assert 0 < len(found.mismatches) < 80
