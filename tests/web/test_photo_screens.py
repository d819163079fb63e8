"""From a photo to its solution, in a browser the size of a small phone."""

import json
import re
from dataclasses import replace
from functools import cache

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from knobel import monkey
from knobel.engine.vision.errors import PhotoFault
from knobel.engine.vision.results import DoubtKind
from support import DATA, ROOT, with_edge

PHOTO = ROOT / "examples" / "photo.jpg"
READ_PHOTO = monkey.read_photo


@cache
def truth():
    return READ_PHOTO(PHOTO)


def half_of(label):
    """As the server numbers them: by the order in which the pictures first occur."""
    return 2 * (ord(label.name[0]) - ord("a")) + (label.name[1] == "-")


def misread(monkeypatch, puzzle, kind, unsure=()):
    cards = tuple(
        seen._replace(edges=card.edges)
        for seen, card in zip(truth().cards, puzzle.cards, strict=True)
    )
    doubts = (monkey.PhotoDoubt(kind, ""),)
    solution = truth().solution if puzzle == truth().puzzle else None
    changes = {"cards": cards, "puzzle": puzzle, "solution": solution}
    reading = replace(truth(), doubts=doubts, unsure=unsure, **changes)
    monkeypatch.setattr(monkey, "read_photo", lambda *_, **__: reading)


@pytest.fixture
def read_at_once(monkeypatch):
    """Skips the reader, for tests of what the page does with a reading."""
    reading = truth()
    monkeypatch.setattr(monkey, "read_photo", lambda *_, **__: reading)


@pytest.fixture
def one_card_missed(monkeypatch):
    def read_photo(photo, *, corners, **options):
        if corners is None:
            found = tuple(card.corners for card in truth().cards[:8])
            raise monkey.PhotoError("", PhotoFault.CARD_COUNT, found)
        return READ_PHOTO(photo, corners=corners, **options)

    monkeypatch.setattr(monkey, "read_photo", read_photo)


def upload(page, file=PHOTO):
    with page.expect_file_chooser() as chooser:
        page.click("#do-choosePhoto")
    chooser.value.set_files(file)
    return page


def status(page):
    return page.locator(".status").first


def laid(page):
    """The layout text of what the page tells its user to do."""
    page.wait_for_selector("#board")
    sentences = [badge.get_attribute("aria-label") for badge in page.locator(".badge").all()]
    numbers = [[*map(int, re.findall(r"\d+", sentence)), 0] for sentence in sentences]
    placed = {(row, col): f"{card}:{angle // 90}" for card, row, col, angle, *_ in numbers}
    return " / ".join(" ".join(placed.get((r, c), ".") for c in (1, 2, 3)) for r in (1, 2, 3))


def is_solved(page):
    layout = laid(page)
    return "." not in layout and monkey.verify(truth().puzzle, layout).valid


def fits_the_window(page):
    return page.locator("html").evaluate("all => all.scrollWidth <= 360 && all.scrollHeight <= 640")


def test_from_an_upload_through_one_correction_to_the_solution(app, monkeypatch):
    right = truth().cards[8].edges[1]
    wrong = with_edge(truth().puzzle, 8, 1, right.partner)
    misread(monkeypatch, wrong, DoubtKind.EDGES, (monkey.PhotoEdge("9", monkey.Side.RIGHT),))
    page = upload(app())
    expect(page.locator(".found")).to_have_count(9)
    assert fits_the_window(page)
    page.tap("#do-next")
    expect(page.locator(".edge")).to_have_count(36)
    expect(page.locator(".edge.unsure")).to_have_accessible_name("Card 9, right, unsure")
    assert fits_the_window(page)
    page.tap(".edge.unsure")
    page.tap(f"#half-{half_of(right)}")
    expect(page.locator(".edge.unsure")).to_have_count(0)
    page.reload()
    page.tap("#do-solve")
    assert is_solved(page)
    assert fits_the_window(page)
    expect(status(page)).to_contain_text("if the cards were read correctly")
    expect(page.locator("#app")).not_to_contain_text("only solution")
    with page.expect_download() as saved:
        page.tap("#do-saveFile")
    assert monkey.load(saved.value.path()) == truth().puzzle
    assert saved.value.path().read_text().startswith("# Some edges may have been misread")


def test_the_unsure_edges_are_confirmed_one_after_the_other(app, monkeypatch):
    unsure = (monkey.PhotoEdge("7", monkey.Side.TOP), monkey.PhotoEdge("2", monkey.Side.LEFT))
    misread(monkeypatch, truth().puzzle, DoubtKind.EDGES, unsure)
    page = upload(app())
    page.tap("#step-edges[href]")
    page.get_by_role("button", name="Check 2 unsure edges").tap()
    for title in ("Card 7, top", "Card 2, left"):
        expect(page.locator("#sheet-title")).to_have_text(title)
        page.tap("#sheet [aria-pressed=true]")
    expect(page.locator(".unsure")).to_have_count(0)
    page.tap("#do-solve")
    assert is_solved(page)


def test_a_clear_photo_card_by_card_with_keys_alone(app):
    page = upload(app(phone=False))
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.press("#do-next", "Enter")
    page.press("#do-nudge", "Enter")
    assert laid(page).replace(".", "").split()[::2] == ["/", "/"]  # The middle card alone.
    page.focus("#do-nextCard")
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    page.reload()
    assert laid(page).count(":") == 3
    page.press("#do-showAll", "Enter")
    assert is_solved(page)
    assert not any(url.endswith("/solve") for url in requests)  # The reader has solved it.
    layout = laid(page)
    page.press("#do-findOthers", "Enter")
    expect(status(page)).to_contain_text("This is the only solution.")
    assert laid(page) == layout
    page.press("#seam-4-5", "Enter")
    expect(page.locator("#sheet")).to_be_visible()


@pytest.mark.usefixtures("read_at_once")
def test_a_seam_leads_to_its_two_edges(app):
    page = upload(app())
    page.tap("#step-solution[href]")
    layout = monkey.parse_layout(truth().puzzle, laid(page))
    (left, left_turns), (right, right_turns) = layout.rows[1][:2]
    sides = monkey.Side((1 - left_turns) % 4), monkey.Side((3 - right_turns) % 4)
    page.tap("#seam-3-4")
    names = [f"Card {left.id}, {sides[0]}", f"Card {right.id}, {sides[1]}"]
    expect(page.locator("#sheet b")).to_have_text(names)
    page.tap("#change-1")
    shown = half_of(right.edges[sides[1]])
    expect(page.locator("#sheet [aria-pressed=true]")).to_have_id(f"half-{shown}")
    page.tap("#do-newPicture")
    expect(status(page)).to_contain_text(re.compile("read correctly|misread"))
    page.tap("#do-correct")
    expect(page.locator(".picture")).to_have_count(5)
    page.tap("#do-undo")
    expect(page.locator(".picture")).to_have_count(4)


def test_two_halves_are_paired_anew(app, monkeypatch):
    a, b = monkey.Label("a-", "a+"), monkey.Label("b-", "b+")
    cards = [
        card._replace(edges=tuple({a: b, b: a}.get(label, label) for label in card.edges))
        for card in truth().puzzle.cards
    ]
    misread(monkeypatch, replace(truth().puzzle, cards=tuple(cards)), DoubtKind.PAIRING)
    page = upload(app())
    page.tap("#do-next")
    card, side = next((n, c.edges.index(b)) for n, c in enumerate(cards) if b in c.edges)
    group = page.locator(".group", has=page.locator(f"#edge-{card}-{side}"))
    partner = group.get_attribute("aria-label")
    page.tap("#pair-0")
    page.locator("#sheet").get_by_label(partner).tap()
    page.tap("#do-solve")
    assert is_solved(page)


def test_no_solution_is_no_fact_about_a_reading_in_doubt(app, monkeypatch):
    label = truth().cards[0].edges[0]
    cards = tuple(card._replace(edges=(label,) * 4) for card in truth().puzzle.cards)
    misread(monkeypatch, replace(truth().puzzle, cards=cards), DoubtKind.UNSOLVED)
    monkeypatch.setattr(monkey, "diagnose", lambda *_, **__: monkey.Diagnosis(False, "A proof."))
    page = upload(app())
    page.tap("#step-solution[href]")
    expect(status(page)).to_contain_text("No solution was found, but a card may have been misread.")
    expect(page.locator("#app")).not_to_contain_text("A proof.")


@pytest.mark.usefixtures("one_card_missed")
def test_a_missed_card_is_added_by_its_corners(app, swipe):
    def on_screen(drawing, point):
        script = "(svg, at) => new DOMPoint(...at).matrixTransform(svg.getScreenCTM()).toJSON()"
        place = page.locator(drawing).evaluate(script, list(point))
        return place["x"], place["y"]

    page, corners = upload(app()), truth().cards[8].corners
    expect(page.locator("#do-next")).to_have_attribute("aria-disabled", "true")
    page.wait_for_load_state("networkidle")
    page.touchscreen.tap(
        *on_screen("#photo", (sum(axis) / 4 for axis in zip(*corners, strict=True)))
    )
    for number, corner in enumerate(corners):
        ring = page.locator(f"#corner-{number}")
        start = [float(ring.get_attribute(name)) for name in ("cx", "cy")]
        # By way of a point further off, as a short slip would be a tap.
        swipe(page, on_screen(".corners", start), on_screen(".corners", (start[0] - 20, start[1])))
        start = [float(ring.get_attribute(name)) for name in ("cx", "cy")]
        swipe(page, on_screen(".corners", start), on_screen(".corners", corner))
    before = float(ring.get_attribute("cx"))
    ring.press("ArrowRight")
    assert float(ring.get_attribute("cx")) > before
    page.reload()
    page.click("#do-done")
    page.click("#step-solution[href]")
    assert is_solved(page)


@pytest.mark.usefixtures("one_card_missed")
def test_a_photo_of_eight_cards_leads_to_the_lost_one_and_its_sheet(app):
    page = upload(app())
    page.select_option("#choose-allThereAre", label="3 \N{MULTIPLICATION SIGN} 3, one is lost")
    page.tap("#step-solution[href]")
    expect(status(page)).to_contain_text("One card is missing.")
    assert laid(page).count(".") == 1
    expect(page.locator(".findings")).to_contain_text("Several different cards would fit")
    with page.expect_download() as download:
        page.tap("#do-printNewCard")
    (sheet,) = PdfReader(download.value.path()).pages
    assert "Several different cards would fit" in " ".join(sheet.extract_text().split())
    assert len(sheet.images) > 0  # The stock animals would be vector drawings.


def test_a_file_that_is_no_photo_is_refused_in_german(app):
    file = {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": b"text"}
    page = upload(app(locale="de-DE"), file)
    expect(status(page)).to_contain_text("Wähle ein Foto der Karten.")
    page.tap("#do-back")
    expect(page.locator("#do-takePhoto")).to_be_visible()


@pytest.mark.usefixtures("read_at_once")
@pytest.mark.parametrize(
    "limits", [{"stored_photo_bytes": PHOTO.stat().st_size, "photo_idle_seconds": 0}]
)
def test_a_photo_that_the_server_has_dropped_is_asked_for_again(app, client):
    page = upload(app())
    page.wait_for_selector(".found")
    client.ask("photos", PHOTO.read_bytes())
    page.reload()
    expect(status(page)).to_contain_text("no longer has your photo")


@pytest.mark.parametrize("limits", [{"photo_bytes": 1000}])
def test_a_photo_that_is_too_large_is_refused_on_the_first_screen(app, client):
    page = app()
    page.goto("about:blank")
    page.goto(client.url)  # As it is printed, without a "#".
    expect(status(upload(page))).to_contain_text("too large")


@pytest.mark.parametrize("limits", [{"stored_photo_bytes": 0}])
def test_a_newcomer_to_a_full_server_is_told_so(app):
    expect(status(upload(app()))).to_contain_text("no room for another photo")


def test_a_blurred_photo_leads_to_the_camera_and_not_to_marking_cards(app, monkeypatch):
    def read_photo(*_, **__):
        raise monkey.PhotoError("", PhotoFault.BLURRED)

    monkeypatch.setattr(monkey, "read_photo", read_photo)
    page = upload(app())
    expect(status(page)).to_contain_text("blurred")
    expect(page.locator("#do-addCard")).to_have_count(0)
    expect(page.locator("#file-newPhoto")).to_have_attribute("capture", "environment")


@pytest.mark.usefixtures("read_at_once")
def test_corrections_outlast_a_removed_card_a_new_photo_and_another_tab(app):
    page = upload(app())
    page.tap("#do-next")
    page.tap("#edge-0-0")
    page.tap("#do-newPicture")
    other_tab = page.context.new_page()
    other_tab.goto(page.url)
    expect(other_tab.locator(".picture")).to_have_count(5)
    page.tap("#step-cards")
    page.tap("#card-3")
    page.tap("#do-removeCard")
    expect(page.locator(".found")).to_have_count(8)
    page.set_input_files("#file-newPhoto", PHOTO)
    expect(page.locator(".found")).to_have_count(9)
    page.reload()
    for cards in (8, 9):
        page.tap("#do-undo")
        expect(page.locator(".found")).to_have_count(cards)
    other_tab.tap("#step-cards")
    other_tab.set_input_files("#file-newPhoto", PHOTO)
    other_tab.wait_for_selector("#do-undo:not([aria-disabled])")
    page.reload()
    page.tap("#do-next")
    expect(page.locator(".picture")).to_have_count(5)
    assert page.request.get(page.url.split("#")[0] + page.get_attribute("#images image", "href")).ok


@pytest.mark.usefixtures("read_at_once")
def test_card_by_card_shows_the_card_on_the_photo_without_scrolling(app):
    page = upload(app())
    page.tap("#do-next")
    page.tap("#do-nudge")
    card_id = re.match(r"Card (\d+)", status(page).text_content())[1]
    marked = page.locator(".card-to-take .marked")
    expect(marked).to_have_text(card_id)
    expect(marked).to_be_in_viewport(ratio=1)
    expect(page.locator("#board")).to_be_in_viewport(ratio=0.99)


def test_a_tab_of_storage_version_1_opens_with_its_undo(app, client):
    """The sample has a photo with one corrected edge, and an opened file."""
    photo_id = client.result("photos", PHOTO.read_bytes())["id"]
    entries = json.loads(
        (DATA / "serve-tab.v1.json").read_text("utf-8").replace("PHOTO_ID", photo_id)
    )
    page = app()
    page.evaluate("(entries) => Object.assign(sessionStorage, entries)", entries)
    page.reload()
    page.tap("#do-textOrFile")
    expect(page.locator("#text")).to_have_value("a a a a")
    page.go_back()
    page.tap("#do-lastPhoto")
    page.tap("#do-next")
    expect(page.locator(".picture")).to_have_count(5)
    page.tap("#do-undo")
    expect(page.locator(".picture")).to_have_count(4)
