"""Opening a page in a real browser."""

import pytest

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}


@pytest.fixture
def visit(browser):
    """Open a file, offline and with empty storage. Any script error or request fails the test.

    `phone` gives a touch screen of 360x640. Other options are those of a Playwright context.
    """
    from playwright.sync_api import expect

    contexts, errors, requests = [], [], []
    expect.set_options(timeout=60_000)

    def call(path, *, phone=False, **options):
        usual = {"offline": True, "locale": "en-GB", "reduced_motion": "reduce"}
        contexts.append(browser.new_context(**usual | (PHONE if phone else {}) | options))
        contexts[-1].on("weberror", lambda event: errors.append(event.error.stack or event.error))
        contexts[-1].on("request", lambda request: requests.append(request.url))
        page = contexts[-1].new_page()
        page.goto(path.as_uri())
        return page

    yield call
    for context in contexts:
        context.close()
    assert errors == []
    assert all(url.startswith("data:") or url.endswith(".html") for url in requests)
