"""CP-SAT on every shape and rule, against the classroom algorithm and the known counts."""

from dataclasses import replace
from random import Random

import pytest

from knobel import monkey
from knobel.models.monkey.equivalence import canonical
from knobel.models.monkey.layout import is_solution
from knobel.monkey import Clue, Placement
from support import BOARDS, FROGS, LARGER_BOARDS, SHARED, counts, outside_rows, random_puzzle


@pytest.mark.parametrize("board", BOARDS + LARGER_BOARDS, ids=lambda b: f"{b.edges}: {b}")
def test_cp_sat_finds_what_the_classroom_algorithm_finds(board):
    for seed in range(12):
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
    "row", outside_rows("boards/expected.tsv", lambda row: int(row["total"]) <= 100_000)
)
def test_the_known_counts(row):
    result = monkey.count(monkey.load(SHARED / "boards" / row["file"]), solver="cp-sat")
    assert counts(result) == (int(row["total"]), int(row["distinct"]), True)
