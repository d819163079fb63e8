"""What all pages share, tried on those of the monkey puzzle."""

import webbrowser
from dataclasses import replace
from pathlib import Path

import pytest
from playwright.sync_api import expect

from knobel import hanoi, monkey
from support import DATA, FROGS

PUZZLE = monkey.load(FROGS)
both_pages = pytest.mark.parametrize("save", [monkey.save_page, monkey.save_search_page])


def language(page):
    return page.get_attribute("html", "lang"), page.inner_text("#restart")


@pytest.mark.parametrize(
    ("lang", "locale", "wanted"),
    [(None, "de-AT", "de"), (None, "fr-FR", "en"), ("de", "en-US", "de"), ("en", "de-DE", "en")],
)
def test_the_language_and_its_switch(visit, tmp_path, lang, locale, wanted):
    monkey.save_page(PUZZLE, tmp_path / "a.html", lang=lang)
    assert f'<html lang="{lang or "en"}">' in (tmp_path / "a.html").read_text("utf-8")
    page, words = visit(tmp_path / "a.html", locale=locale), {"en": "Restart", "de": "Neustart"}
    assert language(page) == (wanted, words.pop(wanted))
    page.click("#language")
    page.reload()
    assert language(page) == words.popitem()


@both_pages
def test_users_text_stays_text(visit, tmp_path, save):
    name = "</script></title><img src=x> $title <!-- &amp; ß"
    save(replace(monkey.parse("<b>&+ <b>&- x y"), name=name), tmp_path / "a.html")
    page = visit(tmp_path / "a.html")
    assert page.title().startswith(name)
    assert page.inner_text("h1").startswith(name)
    assert page.locator("img").count() == 0


def test_each_puzzle_keeps_its_own_game(visit, tmp_path):
    monkey.save_page(PUZZLE, tmp_path / "a.html")
    monkey.save_page(replace(PUZZLE, flip=True), tmp_path / "b.html")
    page = visit(tmp_path / "a.html")
    page.click("#hint")
    for name, laid in (("b.html", 0), ("a.html", 1)):
        page.goto((tmp_path / name).as_uri())
        assert page.locator("#board .filled").count() == laid


@both_pages
def test_two_tabs_follow_each_other(visit, tmp_path, save):
    save(PUZZLE, tmp_path / "a.html")
    first = visit(tmp_path / "a.html")
    older = first.context.new_page()
    older.goto(first.url)
    for _ in range(4):
        first.locator("#hint, #step").click()
    laid = first.locator("[data-cell]").all_text_contents()
    expect(older.locator("[data-cell]")).to_have_text(laid)
    older.locator("#hint, #step").click()
    expect(first.locator("[data-cell]")).to_have_text(
        older.locator("[data-cell]").all_text_contents()
    )
    first.reload()
    assert first.locator("#board .filled").count() >= sum(map(bool, laid)) > 1


def test_games_stored_in_version_1_open_whole(visit, tmp_path):
    monkey.save_page(PUZZLE, tmp_path / "play.html")
    monkey.save_search_page(PUZZLE, tmp_path / "watch.html")
    hanoi.save_page(hanoi.puzzle(3), tmp_path / "hanoi.html")
    page = visit(tmp_path / "play.html")
    stored = (DATA / "pages.v1.json").read_text(encoding="utf-8")
    page.evaluate("all => Object.assign(localStorage, JSON.parse(all))", stored)
    cells = page.locator("[data-cell]")

    page.reload()
    assert cells.all_text_contents() == ["", "4", "", "8", "9", "", "", "", ""]
    page.click("#undo")
    assert page.locator("#board .filled").count() == 2

    page.goto((tmp_path / "watch.html").as_uri())
    assert cells.all_text_contents() == ["", "2", "", "3", "1", "", "", "", ""]
    assert (page.inner_text("#tests"), page.input_value("#order")) == ("6", "tight")

    page.goto((tmp_path / "hanoi.html").as_uri())
    assert (page.inner_text("#made"), page.is_checked("#tips")) == ("2 Züge", False)


def test_a_browser_that_is_too_old_is_told_what_it_needs(visit, tmp_path):
    monkey.save_search_page(PUZZLE, tmp_path / "a.html")
    page = visit(tmp_path / "a.html")
    assert "too old" not in page.inner_text("body")
    page.add_init_script("delete HTMLScriptElement.supports")
    page.reload()
    assert "Safari or iOS 16.4, Firefox 110, Chrome or Edge 108" in page.inner_text("body")
    assert not page.is_visible("main")


def test_a_game_of_format_1_opens(visit, tmp_path):
    """Neither this key nor this value may be made anew: browsers hold them."""
    game = '{"version":1,"value":[{"board":[4,null,null,null,null,null,null,null,null],\
"ways":[0,0,0,0,2,0,0,0,0]}]}'
    monkey.save_page(PUZZLE, tmp_path / "a.html")
    page = visit(tmp_path / "a.html")
    page.evaluate("(game) => localStorage.setItem('knobel:7beef52c1d4d7f6a:layouts', game)", game)
    page.reload()
    assert page.locator("[data-cell]").first.text_content() == "5"


@both_pages
def test_damaged_or_absent_storage_starts_afresh(visit, tmp_path, save):
    save(PUZZLE, tmp_path / "a.html")
    page = visit(tmp_path / "a.html")
    fresh = page.inner_text("#status")
    for damage in (
        "'{'",
        "'null'",
        "text.replace('\"version\":1', '\"version\":2')",
        "text.replaceAll('[', '[99,')",
        "text.replace(/\\d+]/g, '-1]')",
    ):
        page.locator("#hint, #step").click()
        page.evaluate(
            f"Object.entries(localStorage).forEach(([key, text]) => localStorage[key] = {damage})"
        )
        page.reload()
        assert page.inner_text("#status") == fresh
    page.add_init_script("Object.defineProperty(window, 'localStorage', { get() { throw 1; } })")
    page.reload()
    page.locator("#hint, #step").click()
    assert page.inner_text("#status") != fresh


@pytest.mark.parametrize(("motion", "moves"), [("reduce", False), ("no-preference", True)])
def test_reduced_motion(visit, tmp_path, motion, moves):
    monkey.save_page(PUZZLE, tmp_path / "a.html")
    durations = visit(tmp_path / "a.html", reduced_motion=motion).evaluate("""() => {
      for (let card = 0; card < 9; card++) document.getElementById("hint").click();
      return document.getAnimations().map(({ effect }) => effect.getTiming().duration);
    }""")
    assert any(durations) == moves


@pytest.mark.parametrize("command", ["play", "watch"])
def test_the_commands_save_or_open_a_page(knobel, monkeypatch, tmp_path, command):
    opened = []
    monkeypatch.setattr(webbrowser, "open", lambda address: opened.append(address) or True)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr("sys.platform", "linux")
    assert knobel("monkey", command, FROGS, "-o", "a.html", "--lang", "de").code == 0
    assert '<html lang="de">' in Path("a.html").read_text("utf-8")
    for refused in (["-o", "a.html"], ["-o", "b.txt"], ["-o", "b.html", "--lang", "fr"]):
        assert knobel("monkey", command, FROGS, *refused).code == 2
    assert opened == []
    assert "Opened" in knobel("monkey", command, FROGS).err
    knobel("monkey", command, FROGS)
    (page,) = tmp_path.glob("knobel-pages/*.html")  # Ubuntu's Firefox can read this folder.
    assert opened == [page.as_uri()] * 2
