"""CP-SAT on every shape and rule, against the naive solver and the known counts."""

import threading
from dataclasses import replace
from random import Random

import pytest

from knobel import StopReason, UndecidedError, monkey
from knobel.engine.deadline import Deadline
from knobel.engine.monkey.cpsat import enumeration
from knobel.engine.monkey.cpsat.counting_model import CountingModel
from knobel.engine.monkey.results import Tally
from knobel.models.monkey.equivalence import canonical
from knobel.models.monkey.layout import is_solution
from knobel.monkey import Clue, Placement
from support import (
    BOARDS,
    FROGS,
    LADDER,
    LARGER_BOARDS,
    SHARED,
    counts,
    outside_rows,
    random_puzzle,
)


@pytest.mark.parametrize("board", BOARDS + LARGER_BOARDS, ids=lambda b: f"{b.edges}: {b}")
@pytest.mark.parametrize(
    "seeds", [range(6), pytest.param(range(6, 30), marks=pytest.mark.slow)], ids=["few", "many"]
)
def test_cp_sat_finds_what_the_naive_solver_finds(board, seeds):
    for seed in seeds:
        puzzle = random_puzzle(Random(f"{board} {seed}"), [board], most_layouts=1000)
        oracle, result = (monkey.solve(puzzle, solver=solver) for solver in ("naive", "cp-sat"))
        assert counts(result) == counts(oracle)
        assert all(is_solution(puzzle, layout) for layout in result.solutions)
        found, expected = (
            sorted(canonical(puzzle, layout) for layout in one.solutions)
            for one in (result, oracle)
        )
        assert found == expected


@pytest.mark.parametrize("seed", range(40))
def test_every_lists_each_layout_of_the_total_once(seed):
    puzzle = random_puzzle(Random(seed), most_layouts=300)
    layouts = monkey.solve(puzzle, solver="cp-sat", every=True).solutions
    assert len(set(layouts)) == len(layouts) == monkey.count(puzzle, solver="naive").total
    assert all(is_solution(puzzle, layout) for layout in layouts)


@pytest.mark.parametrize("solver", ["cp-sat", "naive"])
def test_clues_that_cannot_be_finished_give_no_solution(solver):
    frogs = monkey.load(FROGS)
    clues = [
        Clue(cell, Placement(card, 0)) for cell, card in zip(frogs.cells, frogs.cards, strict=True)
    ]
    for given in (clues[:2], clues):
        assert counts(monkey.count(replace(frogs, clues=given), solver=solver)) == (0, 0, True)


@pytest.mark.parametrize(
    "row",
    outside_rows(
        "boards/expected.tsv",
        keep=lambda row: int(row["total"]) <= 100_000,
        slow=lambda row: int(row["distinct"]) > 300,
    ),
)
def test_the_known_counts(row):
    result = monkey.count(monkey.load(SHARED / "boards" / row["file"]), solver="cp-sat")
    assert counts(result) == (int(row["total"]), int(row["distinct"]), True)


@pytest.fixture
def splits(monkeypatch):
    """The number of threads of each run that is split."""
    asked, split = [], enumeration.split
    monkeypatch.setattr(enumeration, "split", lambda *args: asked.append(args[1]) or split(*args))
    return asked


@pytest.mark.parametrize("seed", range(60))
def test_parts_find_each_solution_once(seed):
    puzzle = random_puzzle(Random(seed), BOARDS + LARGER_BOARDS, most_layouts=500)
    oracle = monkey.solve(puzzle, solver="naive")
    tally = Tally()
    solutions = enumeration.find_solutions(
        puzzle, Deadline(), tally, None, 2 + seed % 3, split_after=0
    )
    found = sorted(canonical(puzzle, layout) for layout in solutions)
    assert found == sorted(canonical(puzzle, layout) for layout in oracle.solutions)
    assert (tally.total, tally.distinct) == (oracle.total, oracle.distinct)


def test_what_was_found_before_a_run_is_split_is_not_found_again(splits):
    puzzle = monkey.load(LADDER / "open-5x5-6.txt")
    tally = Tally()
    solutions = enumeration.find_solutions(puzzle, Deadline(), tally, None, 2, split_after=0.3)
    splits_when_found = [list(splits) for _ in solutions]
    assert (splits_when_found[0], len(splits_when_found), splits) == ([], 2, [2])
    assert (tally.total, tally.distinct) == (8, 2)


def test_a_short_run_is_not_split(splits):
    alone, shared = (
        monkey.solve(monkey.builtin(), solver="cp-sat", workers=workers) for workers in (1, 8)
    )
    assert (shared.solutions, shared.stats.conflicts) == (alone.solutions, alone.stats.conflicts)
    assert splits == []


def test_cancelling_stops_every_part(splits):
    before = set(threading.enumerate())
    cancel = threading.Event()

    def cancel_once_split(_progress):
        if splits:
            cancel.set()

    puzzle = monkey.load(LADDER / "open-6x6-6.txt")
    deadline = Deadline(cancel=cancel)
    with pytest.raises(UndecidedError) as stopped:
        list(
            enumeration.find_solutions(
                puzzle, deadline, Tally(), cancel_once_split, 3, split_after=0
            )
        )
    assert (stopped.value.reason, splits) == (StopReason.INTERRUPTED, [3])
    for thread in set(threading.enumerate()) - before:
        thread.join(timeout=60)
        assert not thread.is_alive()


def test_the_counting_model_names_its_variables():
    built = CountingModel(monkey.builtin(), Deadline())
    built.match_edges()
    names = {variable.name.partition("[")[0] for variable in built.model.proto.variables}
    assert names >= {"placement", "rotation", "edge_match"}


def test_the_public_model_keeps_its_attributes():
    built = monkey.cp_model(monkey.load(FROGS))
    assert {name for name in dir(built) if not name.startswith("_")} == {
        "asked_of_gap", "count_mismatches", "deadline", "flipped", "layout", "match_edges", "model",
        "placement", "puzzle", "rotation", "seam", "solver", "watch",
    }  # fmt: skip
