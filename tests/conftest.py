import io
import json
import shutil
import sys
import time
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from knobel.cli.main import run

# The headless shell opens a page in half the time.
_BROWSERS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
CHROMIUM = next(filter(None, map(shutil.which, _BROWSERS)), None)

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


class Outcome(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def knobel(capsys, monkeypatch, tmp_path):
    """Run the command in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def call(*arguments, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        code = run([str(argument) for argument in arguments])
        return Outcome(code, *capsys.readouterr())

    return call


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("no Chromium on the PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-quic"])


@pytest.fixture
def swipe():
    """Move a finger between two points, as the screen would report it, so that it can scroll."""

    def call(page, start, end, steps=8, seconds=0.8):
        screen, begun = page.context.new_cdp_session(page), time.time() - seconds

        def send(kind, step, points):
            event = {"type": kind, "touchPoints": points}
            when = begun + seconds * step / steps
            screen.send("Input.dispatchTouchEvent", event | {"timestamp": when})

        for step in range(steps + 1):
            x, y = (a + (b - a) * step / steps for a, b in zip(start, end, strict=True))
            send("touchMove" if step else "touchStart", step, [{"x": x, "y": y}])
        send("touchEnd", steps, [])

    return call
