import threading
from types import SimpleNamespace

import pytest

from knobel import StopReason, UndecidedError
from knobel.engine import deadline as module
from knobel.engine.deadline import Deadline


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0)
    monkeypatch.setattr(module, "time", SimpleNamespace(perf_counter=lambda: clock.now))
    return clock


def test_loading_counts_against_no_limit(clock):
    whole = Deadline(5)
    part = whole.within(3)
    part.load(lambda: setattr(clock, "now", 100))
    assert (whole.seconds, whole.reason, part.reason) == (0, None, None)
    clock.now += 4
    assert (whole.reason, part.reason) == (None, StopReason.TIME)


def test_a_part_expires_with_the_whole(clock):
    part = Deadline(5).within(50)
    clock.now = 6
    assert part.reason is StopReason.TIME


def test_cancelling_abandons_a_compilation():
    cancel, compiled = threading.Event(), threading.Event()
    cancel.set()
    with pytest.raises(UndecidedError, match="interrupted"):
        Deadline(cancel=cancel).load(compiled.wait)
    with pytest.raises(UndecidedError, match="interrupted"):
        Deadline(cancel=cancel).until(threading.Event()).load(compiled.wait)
    compiled.set()
