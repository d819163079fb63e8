"""Streams that are left early, and the backtracker taking over from CP-SAT."""

import gc
import subprocess
import sys
import threading

import pytest

from knobel import monkey
from support import LADDER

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
