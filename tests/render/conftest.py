"""A real browser for the pages' tests."""

import shutil
import time

import pytest

CHROMIUM = next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("no Chromium on the PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-quic"])


@pytest.fixture
def visit(browser):
    """Open a file, offline and with empty storage. Any script error or request fails the test.

    `phone` gives a touch screen of 360x640. Other options are those of a Playwright context.
    """
    contexts, errors, requests = [], [], []

    def call(path, *, phone=False, **options):
        usual = {"offline": True, "locale": "en-GB", "reduced_motion": "reduce"}
        contexts.append(browser.new_context(**usual | (PHONE if phone else {}) | options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error.stack or error.message))
        page.on("request", lambda request: requests.append(request.url))
        page.goto(path.as_uri())
        return page

    yield call
    for context in contexts:
        context.close()
    assert errors == []
    assert all(url.startswith("data:") or url.endswith(".html") for url in requests)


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
