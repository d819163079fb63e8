"""The solvers against the naive one, and against published counts."""

import threading
from itertools import islice
from random import Random

import pytest
from hypothesis import assume, example, given, settings

from knobel import StopReason, monkey
from knobel.engine.deadline import Deadline
from knobel.engine.monkey import solving
from knobel.engine.monkey.backtrack import solver as backtrack
from knobel.engine.monkey.backtrack.jobs.scheduler import Job
from knobel.engine.monkey.results import Tally
from knobel.models.monkey.equivalence import canonical, layouts_per_pattern
from knobel.models.monkey.layout import is_solution
from knobel.monkey import Label
from support import (
    FROGS,
    LADDER,
    SHARED,
    counts,
    hopeless,
    outside_rows,
    planted,
    puzzles,
    table,
)

SOLVERS = ["cp-sat", "backtrack", "naive"]


def patterns(puzzle, layouts):
    assert all(is_solution(puzzle, layout) for layout in layouts)
    return sorted(canonical(puzzle, layout) for layout in layouts)


@pytest.mark.parametrize("solver", SOLVERS)
def test_the_builtin_puzzle(solver):
    result = monkey.solve(monkey.builtin(), solver=solver)
    assert counts(result) == (4, 1, True)
    assert result.stats.tests == (15_960_660 if solver == "naive" else None)


def is_small(puzzle):
    """Judged by the cards alone, so that no solver decides which cases test it."""
    return layouts_per_pattern(puzzle) * len(puzzle.cards) ** 2 <= 100_000 and (
        len(puzzle.cards) <= 4 or len(puzzle.labels) >= 4
    )


@settings(max_examples=100)
@given(puzzles().filter(is_small))
@example(monkey.parse("a a a a\n" * 4))
@example(monkey.parse("a a b b\n" * 4))
@example(monkey.parse("a b c d\n" * 2 + "e f c b\n" * 2))
@example(monkey.parse("a+ a- a+ a-\n" * 3, size="1x3"))
def test_all_solvers_find_what_the_naive_solver_finds(puzzle):
    assert_all_solvers_agree(puzzle)


@pytest.mark.slow
@settings(max_examples=500)
@given(puzzles().filter(is_small))
def test_all_solvers_find_what_the_naive_solver_finds_on_many_puzzles(puzzle):
    assert_all_solvers_agree(puzzle)


def assert_all_solvers_agree(puzzle):
    oracle = monkey.solve(puzzle, solver="naive")
    expected = patterns(puzzle, oracle.solutions)
    for solver in ("cp-sat", "backtrack"):
        result = monkey.solve(puzzle, solver=solver)
        assert counts(result) == counts(oracle)
        assert patterns(puzzle, result.solutions) == expected
    tally = Tally()
    assert (
        patterns(
            puzzle, list(backtrack.find_solutions(puzzle, Deadline(), tally, python_node_limit=0))
        )
        == expected
    )
    assert (tally.total, tally.distinct) == (oracle.total, oracle.distinct)


@pytest.mark.parametrize(("size", "border"), [(9, None), (12, Label("0", "0"))])
def test_the_kernel_with_more_cards_and_labels_than_fit_a_word(size, border):
    labels = [Label(f"{n}+", f"{n}-") for n in range(50)]
    puzzle = planted(Random(1), size, size, labels, border)
    plain, compiled = (
        list(
            backtrack.find_solutions(
                puzzle, Deadline(), Tally(), python_node_limit=python_node_limit
            )
        )
        for python_node_limit in (1e99, 0)
    )
    assert patterns(puzzle, compiled) == patterns(puzzle, plain) != []


@given(puzzles())
def test_every_lists_exactly_the_total(puzzle):
    oracle = monkey.solve(puzzle, solver="naive", every=True, limit=501)
    assume(oracle.complete)
    result = monkey.solve(puzzle, solver="backtrack", every=True)
    assert len(set(result.solutions)) == len(result.solutions) == result.total == oracle.total
    assert all(is_solution(puzzle, layout) for layout in result.solutions)


@pytest.mark.parametrize("shape", [(1, 400), (10, 10), (5, 12)])
def test_without_a_symmetry_breaking_card_the_first_solution_comes_at_once(shape):
    puzzle = planted(Random(0), *shape, [Label("a", "a"), Label("b", "b")])
    result = monkey.solve(puzzle, solver="backtrack", limit=1)
    assert is_solution(puzzle, result.solutions[0])
    assert result.stats.nodes < 5_000_000


def test_counts_past_64_bits_stay_exact():
    puzzle = monkey.parse("a a a a\n" * 36)
    for solver in ("cp-sat", "backtrack"):
        assert counts(monkey.count(puzzle, solver=solver)) == (puzzle.raw_space, 1, True)


@pytest.mark.parametrize("solver", SOLVERS)
def test_a_limit_gives_lower_bounds(solver):
    result = monkey.solve(monkey.load(FROGS), solver=solver, limit=2)
    assert (len(result.solutions), result.distinct, result.stopped) == (2, 2, StopReason.LIMIT)
    assert result.total <= 28


@pytest.mark.parametrize("solver", SOLVERS)
def test_cancelling_keeps_what_was_found(solver):
    puzzle = planted(Random(1), 5, 5, [Label("a", "a"), Label("b", "b")])
    cancel = threading.Event()
    with monkey.stream(puzzle, solver=solver, cancel=cancel) as stream:
        first = next(stream)
        cancel.set()
        assert list(islice(stream, 5)) == []
    assert is_solution(puzzle, first)
    assert (stream.count.distinct, stream.count.stopped) == (1, StopReason.INTERRUPTED)


@pytest.mark.parametrize("solver", SOLVERS)
def test_a_time_limit_ends_a_hopeless_search(solver):
    assert monkey.count(hopeless(), solver=solver, time_limit=0.3).stopped is StopReason.TIME


def tamper(monkeypatch, change):
    search = solving.find_solutions

    def tampered(puzzle, solver, *rest):
        found = list(search(puzzle, solver, *rest))
        yield from change(found) if solver == "cp-sat" else found

    monkeypatch.setattr(solving, "find_solutions", tampered)


def test_check_fails_when_a_solver_drops_a_solution(monkeypatch, knobel):
    tamper(monkeypatch, lambda found: found[1:])
    outcome = knobel("monkey", "check", FROGS, "--json")
    assert (outcome.code, outcome.json["agree"]) == (1, False)
    assert {name: len(only) for name, only in outcome.json["only_in"].items()} == {
        "backtrack": 1,
        "cp-sat": 0,
    }
    assert "Found only by backtrack" in knobel("monkey", "check", FROGS).out


@pytest.mark.parametrize(
    "change",
    [
        lambda found: [*found, found[0].turned()],
        lambda found: [*found, monkey.Layout(found[0].rows[::-1])],
    ],
    ids=["repeated", "mismatched"],
)
def test_check_fails_on_a_faulty_solution(monkeypatch, change):
    tamper(monkeypatch, change)
    result = monkey.check(monkey.load(FROGS))
    assert (result.agree, len(result.faulty["cp-sat"])) == (False, 1)


def test_check_fails_when_the_jobs_of_count_double_their_results(monkeypatch, knobel):
    run_slice = Job.run_slice

    def doubled(job):
        found, rest = run_slice(job)
        found.add(found)
        return found, rest

    monkeypatch.setattr(Job, "run_slice", doubled)
    outcome = knobel("monkey", "check", FROGS, "--json")
    assert (outcome.code, outcome.json["agree"], outcome.json["counted"]["total"]) == (1, False, 56)


def test_a_search_cut_short_is_no_agreement():
    result = monkey.check(monkey.load(LADDER / "open-6x6-6.txt"), time_limit=0.2)
    assert result.agree is None
    assert not any(result.only_in.values())


def ladder_rows():
    for row in table(LADDER / "totals.tsv"):
        name = row["file"].removesuffix(".txt")
        is_long = name in ("framed-7x7-7", "framed-8x8-10a", "open-5x5-4", "open-6x6-6")
        yield pytest.param(row, id=row["file"], marks=[pytest.mark.slow] * is_long)


@pytest.mark.parametrize("row", list(ladder_rows()))
def test_the_ladder_on_the_compiled_path(row):
    tally = Tally()
    backtrack.count_solutions(
        monkey.load(LADDER / row["file"]), Deadline(), tally, workers=2, python_node_limit=0
    )
    assert tally.total == int(row["total"])


@pytest.mark.parametrize(
    ("size", "total", "distinct"),
    [("3x8", 0, 0), pytest.param("4x6", 54_591_488, 53_312, marks=pytest.mark.slow)],
)
def test_macmahons_squares(size, total, distinct):
    from benchmarks.puzzles import macmahon

    assert counts(monkey.count(macmahon(size))) == (total, distinct, True)


SLOW_FOR_CP_SAT = ("real/owen-set1-06x06.txt", "real/monkey-ilp-4x4.txt")


def assert_published(row, solver):
    result = monkey.count(monkey.load(SHARED / "puzzles" / row["file"]), solver=solver)
    assert (result.total, result.complete) == (int(row["total"]), True)
    if row["distinct"]:
        assert result.distinct == int(row["distinct"])
    return result


@pytest.mark.parametrize(
    "row", outside_rows("puzzles/expected.tsv", lambda r: "real/" in r["file"])
)
def test_real_puzzles(row):
    result = assert_published(row, "backtrack")
    if row["file"] not in SLOW_FOR_CP_SAT:
        assert counts(assert_published(row, "cp-sat")) == counts(result)


@pytest.mark.slow
@pytest.mark.parametrize(
    "row", outside_rows("puzzles/expected.tsv", lambda r: r["file"] in SLOW_FOR_CP_SAT)
)
def test_real_puzzles_that_take_cp_sat_long(row):
    assert counts(assert_published(row, "cp-sat")) == counts(assert_published(row, "backtrack"))


@pytest.mark.slow
@pytest.mark.parametrize("row", outside_rows("puzzles/expected.tsv", lambda r: "e2-" in r["file"]))
def test_the_first_clue_puzzle_of_eternity_ii(row):
    assert_published(row, "backtrack")
