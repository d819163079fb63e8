"""The editor for lists of pairs, and puzzles with texts on the app's other screens."""

import json
from base64 import b64encode
from io import BytesIO

from PIL import Image
from playwright.sync_api import expect
from pypdf import PdfReader

from knobel import monkey
from support import DATA

ROWS = [["Hund", "dog"], ["<b>", "=SUM(A1:A3)"], ["0,5", "$\\frac{1}{2}$"]]
PASTE = """(field, parts) => {
  const clipboardData = new DataTransfer();
  for (const [type, text] of Object.entries(parts)) clipboardData.setData(type, text);
  field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""


def png(colour):
    file = BytesIO()
    Image.new("RGB", (900, 600), colour).save(file, "png")
    return file.getvalue()


def upload(name, content, media_type="image/png"):
    return {"name": name, "mimeType": media_type, "buffer": content}


def preview(client, rows):
    return client.result("pairs/preview", {"title": "", "rows": rows, "images": {}, "seed": 1})


def read(client, content):
    return client.result("pairs/read", {"content": b64encode(content).decode()})


def paste(page, cell, text, html=""):
    page.locator(cell).evaluate(PASTE, {"text/plain": text, "text/html": html})


def cells(page):
    values = page.locator(".cell textarea").evaluate_all("all => all.map((one) => one.value)")
    return [value for value in values if value]


def edge(page, text):
    return page.locator("#board").get_by_role("img", name=text, exact=True)


def downloaded(page, button):
    with page.expect_download() as download:
        page.click(button)
    return download.value.path().read_bytes()


def test_every_faulty_row_is_named_and_the_others_make_cards(client, tmp_path):
    on_disk = tmp_path / "cat.png"
    on_disk.write_bytes(png("red"))
    faulty = {
        "formula": ["$\\frac{1}$", "a"],
        "glyph": ["\U0010fffd", "b"],
        "too-long": ["m" * 80, "c"],
        "no-image": [str(on_disk), "d"],
        "alone": ["", "dog"],
        "cells": ["e", "f", "g"],
    }
    result = preview(client, [*ROWS, [], *faulty.values()])
    found = {fault["row"]: fault["kind"] for fault in result["faults"]}
    assert found == dict(enumerate(faulty, 4))
    assert monkey.parse(result["answer"]["file"]).texts.pairs == tuple(map(tuple, ROWS))


def test_unfinished_lists_and_puzzle_files_are_read(client):
    assert read(client, b"{1};set\n\nset\n")["rows"] == [["{1}", "set"], [], ["set"]]
    puzzle = monkey.generate(pairs=[*ROWS, ["cat"]])
    assert read(client, monkey.dumps(puzzle).encode())["rows"] == [*ROWS, ["cat"]]


def test_a_list_is_typed_corrected_printed_and_played(app):
    page = app("make", phone=False)
    page.click("#do-withPairs")
    page.focus("#cell-0-0")
    for text in [*ROWS[0], *ROWS[1], "$\\frac{1}$", "one"]:
        page.keyboard.insert_text(text)
        page.keyboard.press("Enter")
    expect(page.locator("#remark-2")).to_contain_text("formula")
    expect(page.locator("#cell-3-0")).to_be_focused()
    expect(edge(page, "<b>")).to_be_visible()
    expect(page.locator("#do-printCards")).to_be_disabled()

    page.fill("#cell-2-0", "$1$")
    page.fill("#list-title", "<i>Week 3")
    expect(page.locator(".verdict")).to_have_text("3 pairs on 4 cards, with exactly one solution.")
    for button in ("#do-printCards", "#do-printAnswer"):
        printed = PdfReader(BytesIO(downloaded(page, button))).pages[0].extract_text()
        assert "=SUM(A1:A3)" in printed
        assert "<i>Week 3" in printed
        page.keyboard.press("Escape")
    page.click("#do-playIt")
    expect(page.locator("#status")).to_contain_text("belong together")
    page.click("#way-back")
    expect(page.locator("#cell-2-0")).to_have_value("$1$")


def test_pasted_cells_outlast_a_reload_reach_another_tab_and_can_be_undone(app):
    page = app("make/pairs")
    other = page.context.new_page()
    other.goto(page.url)
    paste(page, "#cell-0-0", "0,5\r\n0,25\r\n", "<table>")
    expect(page.locator("#cell-1-0")).to_have_value("0,25")
    expect(page.locator(".notice")).to_be_hidden()
    paste(page, "#cell-0-1", "1/2\n1/4")
    expect(page.locator("#cell-1-1")).to_have_value("1/4")
    paste(page, "#cell-2-0", 'Word\tMeaning\n"two\nlines"\t-3\n')
    page.tap("#do-keepHeader")
    whole = ["0,5", "1/2", "0,25", "1/4", "Word", "Meaning", "two\nlines", "-3"]
    expect(other.locator("#cell-3-1")).to_have_value("-3")
    assert cells(other) == whole

    page.tap("#remove-0")
    page.tap("#do-clearList")
    page.reload()
    assert cells(page) == []
    page.tap("#do-undo")
    assert cells(page) == whole[2:]
    page.tap("#do-undo")
    assert cells(page) == whole
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_images_are_added_saved_and_opened_on_another_device(app):
    page = app("make/pairs", locale="de-DE")
    page.set_input_files("#file-openList", upload("a.csv", b"Rot.png;rot\n;blau\na;b", "text/csv"))
    expect(page.locator("#remark-0")).to_contain_text("Dieses Bild fehlt")
    page.fill("#cell-1-0", "")
    page.fill("#cell-1-1", "blau")
    page.focus("#cell-1-0")
    files = [upload("rot.png", png("red")), upload("rot.png", png("blue")), upload("x.png", b"x")]
    page.set_input_files("#file-addImages", files)
    expect(page.locator(".notice")).to_contain_text("x.png lässt sich nicht als Bild lesen")
    saved = downloaded(page, "#do-saveList")

    page = app("make/pairs")
    newer = json.dumps(json.loads(saved) | {"version": 2}).encode()
    page.set_input_files("#file-openList", upload("a.json", newer, "application/json"))
    expect(page.locator(".notice")).to_contain_text("A newer Knobel")
    page.set_input_files("#file-openList", upload("a.json", saved, "application/json"))
    expect(page.locator(".verdict")).to_contain_text("exactly one solution")
    assert cells(page) == ["Rot.png", "rot", "rot (2).png", "blau", "a", "b"]
    file = page.evaluate("new URL(document.querySelector('#do-playIt')).searchParams.get('text')")
    images = monkey.parse(file).texts.images
    red, blue = (Image.open(BytesIO(images[name])) for name in ("Rot.png", "rot (2).png"))
    assert red.getpixel((9, 9))[0] > 240 < blue.getpixel((9, 9))[2]

    # Another list does not inherit these images, and Undo brings them back.
    page.set_input_files("#file-openList", upload("b.csv", b"Rot.png;rot", "text/csv"))
    expect(page.locator(".cell img:visible")).to_have_count(0)
    page.tap("#do-undo")
    expect(page.locator(".cell img:visible")).to_have_count(2)


def test_a_list_without_a_unique_puzzle_says_so_and_can_still_be_printed(app):
    page = app("make/pairs")
    paste(page, "#cell-0-0", "1,odd\n" * 4)
    expect(page.locator("#remark-0")).to_have_text("“1” is repeated.")
    expect(page.locator(".verdict .status")).to_have_attribute("data-tone", "warn")
    expect(page.locator("#do-printCards")).to_be_enabled()


def test_an_opened_puzzle_file_shows_its_texts_in_the_solution(app):
    page = app("text")
    page.set_input_files("#file-openFile", DATA / "texts.v1.json")
    page.tap("#do-solve")
    expect(edge(page, "der Köter")).to_be_visible()
    page.locator(".seam").first.dispatch_event("click")
    first, second = page.locator(".seam-edges .note").all_text_contents()
    assert monkey.load(DATA / "texts.v1.json").texts.fit(first, second)
