"""Streams that are left early, and the backtracker taking over from CP-SAT."""

import gc
import subprocess
import sys
import threading
import time
from random import Random

import pytest

from knobel import StopReason, monkey
from knobel.cli.monkey.watching import SearchBar
from knobel.engine.deadline import Deadline
from knobel.monkey import Board, Label, SolutionStream, Solver
from support import FROGS, LADDER, counts, hopeless, planted_on

MANY = LADDER / "open-5x5-4.txt"


@pytest.mark.parametrize(
    ("leaving", "code"),
    [
        ("for solution in stream(): break", 0),
        ("kept = stream(); next(kept)", 0),
        ("cycle = [stream()]; cycle.append(cycle); next(cycle[0]); del cycle", 0),
        ("for solution in (kept := stream()): sys.exit(7)", 7),
        ("for solution in stream(): raise ValueError", 1),
        (
            "next(it := stream()); threading.Thread(target=list, args=[it], daemon=True).start()",
            0,
        ),
        ("atexit.register(lambda: list(kept)); next(kept := stream())", 0),
    ],
)
def test_python_exits_cleanly_after_an_abandoned_stream(leaving, code):
    script = f"""
import atexit, sys, threading
from knobel import monkey
stream = lambda: monkey.stream(monkey.load({str(MANY)!r}), solver="cp-sat")
{leaving}
"""
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (ended.returncode, "Exception ignored" in ended.stderr) == (code, False)


def test_dropping_a_stream_ends_its_search():
    before = set(threading.enumerate())
    gc.disable()
    try:
        for _ in monkey.stream(monkey.load(MANY), solver="cp-sat"):
            (search,) = set(threading.enumerate()) - before
            break
        search.join(timeout=60)
    finally:
        gc.enable()
    assert not search.is_alive()


def test_the_backtracker_takes_over_from_a_slow_cp_sat():
    solutions = SolutionStream(monkey.load(FROGS), None, Deadline(), takeover_seconds=0)
    assert len(list(solutions)) == 7
    assert (counts(solutions.count), solutions.count.took_over) == ((28, 7, True), True)


def test_the_command_says_that_the_backtracker_took_over(knobel, monkeypatch):
    def stream_with_quick_takeover(puzzle, *, solver, time_limit, cancel, **options):
        deadline = Deadline(time_limit, cancel)
        return SolutionStream(puzzle, solver, deadline, takeover_seconds=0, **options)

    monkeypatch.setattr(monkey, "stream", stream_with_quick_takeover)
    outcome = knobel("monkey", "solve", FROGS, "--json")
    assert (outcome.json["solver"], outcome.json["took_over"]) == ("backtrack", True)
    assert set(outcome.json["stats"]) == {"seconds", "conflicts", "nodes"}
    assert outcome.err.count("the backtracker takes over") == 1


def test_a_named_solver_is_never_replaced():
    solutions = SolutionStream(monkey.load(FROGS), Solver.CP_SAT, Deadline(), takeover_seconds=0)
    assert len(list(solutions)) == 7
    assert (solutions.count.solver, solutions.count.took_over) == ("cp-sat", False)


@pytest.mark.parametrize(
    ("side", "pictures", "named", "expected"),
    [
        (11, 1, None, "backtrack"),
        (11, 1, "cp-sat", "cp-sat"),
        (10, 1, None, "cp-sat"),
        (11, 20, None, "cp-sat"),
    ],
)
def test_the_backtracker_starts_on_a_large_board_with_very_many_solutions(
    side, pictures, named, expected
):
    labels = [Label(f"p{number}+", f"p{number}-") for number in range(pictures)]
    puzzle, _ = planted_on(Random(1), Board.rectangle(side, side), labels)
    with monkey.stream(puzzle, solver=named) as solutions:
        assert (solutions.count.solver, solutions.count.took_over) == (expected, False)


@pytest.mark.parametrize(("solver", "is_advised"), [("cp-sat", True), ("backtrack", False)])
def test_the_backtracker_is_advised_only_while_cp_sat_runs(capsys, solver, is_advised):
    bar = SearchBar(hopeless(), None, whole=False)
    bar.set_solver(solver)
    bar.report(monkey.Progress(0, seconds=4))
    assert ("--solver backtrack" in capsys.readouterr().err) == is_advised


def test_cp_sat_stays_once_it_has_found_a_solution(monkeypatch):
    with SolutionStream(monkey.load(FROGS), None, Deadline(), takeover_seconds=1000) as solutions:
        next(solutions)
        now = time.perf_counter
        monkeypatch.setattr(time, "perf_counter", lambda: now() + 2000)
        assert len(list(solutions)) == 6
    assert (solutions.count.solver, solutions.count.complete) == ("cp-sat", True)


def test_the_time_limit_is_no_takeover():
    result = monkey.solve(hopeless(), time_limit=0)
    assert (result.stopped, result.took_over) == (StopReason.TIME, False)


@pytest.mark.parametrize("whole", [True, False])
def test_only_a_whole_search_is_called_hopeless(capsys, whole):
    bar = SearchBar(hopeless(), monkey.Solver.BACKTRACK, whole=whole)
    bar.report(monkey.Progress(0, seconds=4, fraction=1e-20, seconds_left=1e20))
    assert ("hopeless" in capsys.readouterr().err) == whole


def test_a_solution_asked_for_reads_as_success(knobel):
    outcome = knobel("monkey", "solve", FROGS, "--limit", 1)
    assert (outcome.code, "Solved." in outcome.out, "Incomplete" in outcome.out) == (0, True, False)
    found = knobel("monkey", "solve", FROGS, "--limit", 1, "--json").json
    assert (found["complete"], found["stopped"]) == (False, "limit")
