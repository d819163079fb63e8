"""Taps, text, files and made puzzles, in a browser."""

import re
from contextlib import closing
from importlib.resources import files

import pytest
from playwright.sync_api import expect

from knobel import InputError, monkey
from knobel.engine.vision.errors import PhotoFault
from knobel.engine.vision.results import DoubtKind
from knobel.web.limits import Limits
from knobel.web.page import app_page
from support import DATA, FROGS, unsolvable_frogs

COLOURS = ["red", "blue", "green", "yellow"]
IN_DOUBT = re.compile("if the cards were read correctly|may have been misread")


def status(page):
    return page.locator(".status").first


def paste(page, text):
    page.fill("#text", text)
    page.click("#do-solve")
    return page


def halves(puzzle):
    names = (label.name.split() for card in puzzle.cards for label in card.edges)
    return [2 * COLOURS.index(colour) + (part == "tail") for colour, part in names]


def type_in(page, numbers):
    """Sends all keys in one call, which is much quicker than pressing each."""
    keys = [
        {"key": "abcd"[half // 2], "shiftKey": half % 2 == 1, "bubbles": True} for half in numbers
    ]
    press = "(key) => document.body.dispatchEvent(new KeyboardEvent('keydown', key))"
    page.evaluate(f"(keys) => keys.forEach({press})", keys)


def saved(page):
    with page.expect_download() as download:
        page.click("#do-saveFile")
    return monkey.load(download.value.path())


def test_cards_are_tapped_in_and_a_mistake_is_corrected(app):
    page, right, wrong = app("taps"), halves(monkey.load(FROGS)), halves(unsolvable_frogs())
    for half in wrong[:5]:
        page.tap(f"#put-{half}")
    page.tap("#do-erase")
    page.reload()
    expect(status(page)).to_contain_text("Card 2, top")
    page.keyboard.press(f"{'Shift+' * (wrong[4] % 2)}{'abcd'[wrong[4] // 2]}")
    type_in(page, wrong[5:])
    page.tap("#do-solve")
    expect(status(page)).to_contain_text("As entered, these cards have no solution.")
    page.locator("#suspect-8-3").dispatch_event("click")
    page.tap(f"#half-{right[-1]}")
    expect(status(page)).to_contain_text("There are 7 different solutions.")
    assert monkey.same(saved(page), monkey.load(FROGS))


def test_a_blank_card_is_the_lost_one(app):
    page, frogs = app("taps"), halves(monkey.load(FROGS))
    page.tap("#edge-1-0")
    type_in(page, frogs[4:])
    page.tap("#do-solve")
    expect(status(page)).to_contain_text("One card is missing.")
    assert monkey.count(saved(page)).total > 0


def test_a_tapped_half_without_a_partner_is_doubted(app):
    page = app("taps")
    type_in(page, [0, 0, 1, 1] * 8 + [0, 0, 1, 2])
    page.tap("#do-solve")
    expect(page.locator(".findings")).to_contain_text("but no “blue tail” on any card")
    expect(status(page)).to_contain_text(IN_DOUBT)


def test_two_pictures_of_one_name_stay_apart(app):
    page = app("taps")
    type_in(page, halves(monkey.load(FROGS)))
    page.tap("#do-settings")
    page.fill("#name-0", "blue")
    page.fill("#name-2", '<b>"#')
    page.tap("#do-done")
    expect(page.locator("#put-4")).to_contain_text('<b>"# head')
    page.tap("#do-solve")
    assert monkey.same(saved(page), monkey.load(FROGS))


def test_a_text_in_doubt_gets_its_doubts_and_no_count(app):
    page = paste(app("text"), FROGS.read_text().replace("red head", "rde head", 1))
    expect(page.locator(".findings")).to_contain_text('is it "red head"?')
    expect(status(page)).to_contain_text(IN_DOUBT)
    expect(page.locator("#app")).not_to_contain_text(
        re.compile("only solution|different solutions")
    )


def test_a_guess_about_a_text_is_named_with_the_line_that_changes_it(app):
    page = app("text")
    page.fill("#size", "1x2")
    paste(page, "1 1 1 1\n2 2 2 2")
    expect(status(page)).to_contain_text(IN_DOUBT)
    expect(page.locator(".findings")).to_contain_text("pair: 1 2")
    expect(page.locator(".findings")).to_contain_text("write an option as a line")
    page.tap("#do-correct")
    paste(page, "pair: 1 2\n1 1 1 1\n2 2 2 2")
    expect(status(page)).to_contain_text("Solved.")


def test_a_refused_text_is_kept_with_its_line_marked(app):
    text = (DATA / "refused" / "three-edges.txt").read_text()
    page = paste(app("text"), text)
    expect(status(page)).to_contain_text("3 edges")
    line = int(re.match(r"Line (\d+)", status(page).text_content())[1])
    expect(page.locator("#text")).to_be_focused()
    marked = page.locator("#text").evaluate("t => t.value.slice(t.selectionStart, t.selectionEnd)")
    assert (page.input_value("#text"), marked) == (text, text.splitlines()[line - 1])


def test_sides_in_another_order_are_read_anew(app):
    puzzle = monkey.generate("2x3", pictures=6, seed=1)
    mixed_up = monkey.read(monkey.dumps(puzzle).encode(), order="NSWE").puzzle
    page = paste(app("text"), monkey.dumps(mixed_up))
    page.click("#do-readSo")
    expect(status(page)).to_contain_text("Solved.")


def test_a_file_is_opened_and_outlasts_a_reload(app):
    page, path = app("text"), DATA / "typed" / "german-windows.txt"
    page.set_input_files("#file-openFile", path)
    expect(status(page)).to_contain_text(f"{path.name}: {len(monkey.load(path).cards)} cards.")
    page.reload()
    assert monkey.parse(page.input_value("#text")) == monkey.load(path)
    page.click("#do-solve")
    assert saved(page) == monkey.load(path)


def test_a_file_that_is_no_puzzle_is_refused_at_once(app):
    page = app("text")
    page.fill("#text", "mine")
    for content, message, text in [
        (b"%PDF-1.4 \0", "PDF", "mine"),
        ((DATA / "refused" / "three-edges.txt").read_bytes(), "3 edges", re.compile("\n")),
    ]:
        file = {"name": "a.txt", "mimeType": "text/plain", "buffer": content}
        page.set_input_files("#file-openFile", file)
        expect(page.locator(".status[data-tone=bad]")).to_contain_text(message)
        expect(page.locator("#text")).to_have_value(text)
    page.tap("#do-undo")
    expect(page.locator("#text")).to_have_value("mine")


def test_a_frame_is_drawn_and_card_by_card_ends_with_the_last_instruction(app):
    puzzle = monkey.generate(board="triangle", cards=4, frame=True, seed=1)
    page = paste(app("text"), monkey.dumps(puzzle))
    expect(page.locator("#board .frame-half text")).to_have_text(
        [half.name for half in puzzle.frame]
    )
    page.tap("#do-nudge")
    for _ in range(3):
        page.tap("#do-nextCard")
    expect(status(page)).to_contain_text(re.compile("goes in row .* This is the last card"))
    card_id = re.match(r"Card (\d+)", status(page).text_content())[1]
    expect(page.locator(".card-to-take .number")).to_have_text(card_id)
    page.tap("#do-done")
    expect(status(page)).to_contain_text("Solved.")


def test_a_sheet_is_downloaded_with_its_warnings_or_its_failure_is_shown(app, monkeypatch):
    def refuse(*_, **__):
        raise InputError("this sheet is impossible.")

    page = paste(app("text"), "name: No font has \U00010d40\na a a a")
    with monkeypatch.context() as patch:
        patch.setattr(monkey, "save_sheet", refuse)
        page.tap("#do-printCards")
        expect(page.locator("#sheet")).to_contain_text("This sheet is impossible.")
    with page.expect_download() as download:
        page.tap("#do-retry")
    assert download.value.path().read_bytes().startswith(b"%PDF")
    expect(page.locator("#sheet .status[data-tone=warn]")).to_contain_text("font")


def test_users_text_stays_text(app):
    markup = "</script><img id=x src=y>"
    puzzle = monkey.Puzzle(1, 1, (monkey.Card("1", (monkey.Label(markup, markup),) * 4),))
    page = app("text")
    file = {"name": "<img id=x>", "mimeType": "text/plain", "buffer": monkey.dumps(puzzle).encode()}
    page.set_input_files("#file-openFile", file)
    expect(status(page)).to_contain_text(file["name"])
    page.click("#do-solve")
    expect(page.locator(".tag").first).to_have_text(markup)
    assert page.locator("#x").count() == 0


def test_long_work_is_cancelled_by_its_button_or_by_leaving(app, endless):
    page = paste(app("text"), FROGS.read_text())
    expect(page.locator("progress")).to_be_visible()
    assert endless.started.acquire(timeout=60)
    page.click("#do-cancel")
    assert endless.ended.acquire(timeout=60)
    page.click("#do-retry")
    assert endless.started.acquire(timeout=60)
    page.go_back()
    assert endless.ended.acquire(timeout=60)
    assert page.input_value("#text") == FROGS.read_text()


@pytest.mark.parametrize("limits", [{"jobs": 1}])
def test_a_visitor_waits_while_the_server_is_busy(app, client, endless):
    with closing(client.send("solve", {"size": [1, 1], "pictures": ["a"], "cards": [[0] * 4]})):
        assert endless.started.acquire(timeout=60)
        page = paste(app("text"), FROGS.read_text())
        expect(page.locator(".waiting")).to_contain_text("busy")
    expect(page.locator(".waiting")).to_contain_text("Searching")


def test_an_older_tab_does_not_overwrite_tapped_cards(app, client):
    first = app("taps")
    older = first.context.new_page()
    older.goto(first.url)
    type_in(first, [0] * 20)
    expect(older.locator(".stage .fish")).to_have_count(20)
    type_in(older, [2] * 4)
    first.reload()
    expect(first.locator(".stage .fish")).to_have_count(20)
    later = first.context.new_page()
    later.goto(first.url)
    expect(later.locator(".stage .fish")).to_have_count(24)


def test_a_stray_tap_changes_no_card_and_clearing_can_be_undone(app):
    page = app("taps")
    type_in(page, [0] * 36)
    page.tap("#put-3")
    expect(page.locator("#edge-8-3")).to_have_accessible_name("Card 9, left: red head")
    page.tap("#edge-8-3")
    page.tap("#put-3")
    page.tap("#do-settings")
    page.tap("#do-clearAll")
    page.reload()
    for half in ("blue tail", "red head"):
        page.tap("#do-undo")
        expect(page.locator("#edge-8-3")).to_have_accessible_name(f"Card 9, left: {half}")


def test_another_puzzle_can_be_undone(app):
    page = app("make")
    first = saved(page)
    page.tap("#do-another")
    assert saved(page) != first
    page.tap("#do-undo")
    assert saved(page) == first


def test_two_visitors_and_two_tabs_do_not_disturb_each_other(app, client):
    first = paste(app("text"), FROGS.read_text())
    second = app("text")
    assert second.input_value("#text") == ""
    paste(second, monkey.dumps(monkey.builtin()))
    tab = first.context.new_page()
    tab.goto(f"{client.url}#text")
    assert tab.input_value("#text") == FROGS.read_text()
    paste(tab, "a a a a")
    for page, cards in [(first, 9), (second, 16), (tab, 1)]:
        page.reload()
        expect(page.locator(".badge")).to_have_count(cards)


def test_what_the_first_format_stored_still_opens(app):
    page = app()
    stored = (DATA / "serve.v1.json").read_text(encoding="utf-8")
    page.evaluate("all => Object.assign(localStorage, JSON.parse(all))", stored)
    page.reload()
    page.click("#do-tapIn")
    expect(page.locator("#edge-0-1")).to_have_accessible_name("Card 1, right: owl tail")
    page.go_back()
    page.click("#do-textOrFile")
    expect(page.locator("#text")).to_have_value("a a a a")


def test_a_puzzle_is_made_and_played(app):
    page = app("make", locale="de-DE")
    page.select_option("#choose-board", label="9 Dreiecke")
    puzzle = saved(page)
    assert (puzzle.size, monkey.count(puzzle).distinct) == ("triangle", 1)
    page.reload()
    page.click("#do-playIt")
    expect(page).to_have_title(re.compile("9 Karten"))
    page.click("#language")
    expect(page).to_have_title(puzzle.name)
    page.click("#language")
    page.get_by_role("link", name="Zurück zu Knobel").click()
    assert saved(page) == puzzle


@pytest.mark.parametrize("name", ["watch", "hanoi"])
def test_the_other_pages_open_and_run(app, name):
    page = app()
    page.tap(f"#do-{name}")
    page.wait_for_url(f"**/{name}.html*")
    expect(page.locator("#language")).to_have_text("Deutsch")
    page.tap("#way-back")
    expect(page.locator("#do-tapIn")).to_be_visible()


def test_each_fault_of_a_photo_has_its_sentence_and_each_script_is_used():
    page, folder = app_page(Limits()), files("knobel.web.page")
    assert [fault for fault in PhotoFault if f"error-{fault}" not in page] == []
    assert [kind for kind in DoubtKind if f"doubt-{kind}" not in page] == []
    scripts = [path.relative_to(folder).as_posix() for path in folder.rglob("*.js")]
    assert [name for name in scripts if f'"app/{name}":' not in page] == []
