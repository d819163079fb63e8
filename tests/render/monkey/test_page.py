"""The page, played in a real browser."""

import shutil
from dataclasses import replace
from random import Random

import pytest

from knobel import monkey
from support import FROGS, planted

CHROMIUM = next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="no Chromium on the PATH")

PUZZLE = monkey.load(FROGS)


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-quic"])


@pytest.fixture
def open_page(browser, tmp_path):
    errors, requests = [], []

    def call(puzzle=PUZZLE, **options):
        monkey.save_page(puzzle, tmp_path / "page.html")
        page = browser.new_page(offline=True, **options)
        page.on("pageerror", lambda error: errors.append(error))
        page.on("request", lambda request: requests.append(request.url))
        page.goto((tmp_path / "page.html").as_uri())
        return page

    yield call
    assert (errors, len(requests)) == ([], 1)


def solution_steps(page):
    """For each card of a solution: its place in the tray, its turns, and its cell."""
    (solution,) = monkey.solve(PUZZLE, solver="backtrack", limit=1).solutions
    for cell, (card, turns) in enumerate(solution.placed.values()):
        home = page.locator(f'[data-home="{PUZZLE.cards.index(card)}"]')
        yield home, turns, page.locator(f'[data-cell="{cell}"]')


def status(page):
    return page.locator("#status").inner_text()


def test_by_mouse(open_page):
    page = open_page()
    for home, turns, cell in solution_steps(page):
        assert "Solved" not in status(page)
        home.drag_to(cell)
        for _ in range(turns):
            cell.click()
    assert "Solved" in status(page)


def test_by_touch_on_a_phone(open_page):
    page = open_page(has_touch=True, is_mobile=True, viewport={"width": 360, "height": 740})
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    for home, turns, cell in solution_steps(page):
        for _ in range(1 + turns):
            home.tap()
        cell.tap()
    assert "Solved" in status(page)


def test_by_keyboard(open_page):
    page = open_page()
    for number, (home, turns, _) in enumerate(solution_steps(page)):
        home.press("Enter")
        for _ in range(turns):
            page.keyboard.press("r")
        page.focus('[data-cell="0"]')
        for key in ["ArrowDown"] * (number // 3) + ["ArrowRight"] * (number % 3) + ["Enter"]:
            page.keyboard.press(key)
    assert "Solved" in status(page)


def test_mismatches_undo_and_hints(open_page):
    page = open_page()
    for cell, card in enumerate((0, 2)):
        page.drag_and_drop(f'[data-home="{card}"]', f'[data-cell="{cell}"]')
    assert page.locator(".mismatch").count() == 2
    page.click("#hint")
    assert "Take back" in status(page)
    page.click("#undo")
    assert page.locator(".mismatch").count() == 0
    page.press('[data-cell="0"]', "Delete")
    for _ in PUZZLE.cards:
        page.click("#hint")
    assert "Solved" in status(page)


def test_too_many_solutions_and_a_hostile_name(open_page):
    name = "</script><img src=x> $title"
    labels = [monkey.Label("<a>", "<a>"), monkey.Label("b", "b")]
    page = open_page(replace(planted(Random(1), 4, 4, labels), name=name))
    assert page.locator("h1").inner_text() == name
    assert "Not all solutions" in page.locator("#limits").inner_text()
