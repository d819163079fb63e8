"""Watching the search, in a real browser."""

import re
from random import Random

import pytest
from playwright.sync_api import expect

from knobel import monkey
from knobel.monkey import Board, Label
from support import FROGS, LARGER_BOARDS, hopeless, planted_on, random_puzzle

PATIENCE = 120_000


@pytest.fixture
def watch(visit, tmp_path):
    def call(puzzle, **options):
        monkey.save_search_page(puzzle, tmp_path / "a.html", force=True)
        return visit(tmp_path / "a.html", **options)

    return call


def number(locator):
    return int(locator.inner_text().replace(",", ""))


def column(page, index):
    cells = page.locator(f"#chart td:nth-child({index})").all_inner_texts()
    return [int(text.replace(",", "")) for text in cells]


def wait_for(page, text):
    expect(page.locator("#status")).to_contain_text(text, timeout=PATIENCE)


def test_the_built_in_puzzle_by_touch_with_a_reload(watch):
    page = watch(monkey.builtin(), phone=True)
    assert page.locator("#size option").all_inner_texts() == ["4 cards", "9 cards", "All 16 cards"]
    assert page.locator("[data-cell]").count() == 4
    page.select_option("#size", label="All 16 cards")
    page.tap("#next")
    wait_for(page, "Solution 1, after")
    status = page.inner_text("#status")
    page.reload()
    assert page.inner_text("#status") == status
    page.tap("#end")
    wait_for(page, "Done: 15,960,660 tests and 4 solutions.")
    assert sum(column(page, 2)) == 15_960_660
    assert "100%" in page.inner_text("#settled-text")
    assert page.locator('[data-method="rows"]').last.inner_text() == "15,960,660"
    better = page.locator('[data-method="tight"]').last
    expect(better).to_have_text(re.compile(r"^[\d,]+$"), timeout=PATIENCE)
    assert number(better) < 15_960_660 / 2


def test_each_step_by_keyboard_with_a_reload(watch):
    page = watch(monkey.parse("a+ a+ a+ a+\nb+ b+ a- b+", size="1x2"))
    steps = []
    for _ in range(8):
        page.keyboard.press("ArrowRight")
        steps.append((page.inner_text("#status"), page.inner_text("#algorithm [aria-current]")))
        page.reload()
    assert steps == [
        ("Try card 1 on cell 1.", "for each unused card:"),
        ("Card 1 fits on cell 1.", "lay it, and fill(cell + 1)"),
        ("Try card 2 on cell 2.", "for each unused card:"),
        ("Card 2 does not fit. That rules out 1 whole layout.", "if it does not fit: skip it"),
        ("Turn card 2.", "for each turn of it:"),
        ("Card 2 fits on cell 2.", "lay it, and fill(cell + 1)"),
        ("Solution 1, after 3 tests!", "if no cell is left: a solution!"),
        ("Nothing is left to try after card 2, so take it back.", "take it back"),
    ]
    page.keyboard.press("e")
    wait_for(page, "Done: 40 tests and 8 solutions.")
    assert [column(page, index) for index in (2, 3, 4)] == [[8, 32], [8, 8], [4, 1]]
    assert number(page.locator('[data-method="everything"]')) == 8 + 8 * 4
    page.keyboard.press("r")
    assert number(page.locator("#tests")) == 0


def test_playing_at_full_speed_reaches_the_end(watch):
    puzzle = monkey.load(FROGS)
    page = watch(puzzle)
    page.select_option("#size", label="All 9 cards")
    page.press("#speed", "End")
    page.click("#play")
    wait_for(page, f"Done: {monkey.count(puzzle, solver='naive').stats.tests:,} tests and 28 ")


def test_an_endless_search_can_be_paused(watch):
    page = watch(hopeless())
    page.select_option("#size", label="All 256 cards")
    page.click("#end")
    wait_for(page, "Searching")
    page.get_by_role("button", name="Pause").click()
    tests = number(page.locator("#tests"))
    page.reload()
    assert number(page.locator("#tests")) == tests > 0
    assert page.locator('[data-method="rows"]').last.inner_text().startswith("at least")


@pytest.mark.parametrize("seed", range(4))
def test_any_board_begins_with_a_part_that_can_be_solved(watch, seed):
    puzzle = random_puzzle(Random(seed), [LARGER_BOARDS[-seed]], spoil=False, most_layouts=300)
    page, naive = watch(puzzle), monkey.count(puzzle, solver="naive")
    page.click("#next")
    wait_for(page, "Solution 1,")
    page.select_option("#size", label=f"All {len(puzzle.cards)} cards")
    page.click("#end")
    wait_for(page, f"Done: {naive.stats.tests:,} tests and {naive.total:,} solution")


@pytest.mark.parametrize("size", [(360, 640), (640, 360), (1024, 768), (1920, 1080)], ids=str)
def test_board_algorithm_and_controls_are_on_the_first_screen(watch, size):
    puzzle, _ = planted_on(Random(1), Board.rectangle(3, 3), [Label("a", "A")], flip=True)
    page = watch(puzzle, viewport={"width": size[0], "height": size[1]}, locale="de")
    for part in ("#board", "#algorithm li:last-child", "#status", "#play", "#end", "#speed"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth") <= size[0]
    if size[0] >= 1024:
        expect(page.locator("#chart")).to_be_in_viewport(ratio=1)


def test_keys_go_to_the_search_after_a_choice_and_a_restart_can_be_undone(watch):
    page = watch(monkey.load(FROGS))
    page.select_option("#size", label="All 9 cards")
    for _ in range(2):
        page.focus("#order")
        page.keyboard.press("ArrowRight")
    assert (number(page.locator("#tests")), page.input_value("#order")) == (1, "rows")
    page.select_option("#size", label="4 cards")
    page.reload()
    page.click("#undo")
    assert (number(page.locator("#tests")), page.locator("[data-cell]").count()) == (1, 9)
