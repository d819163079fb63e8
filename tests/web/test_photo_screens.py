"""From a photo to its solution, in a browser the size of a small phone."""

import json
import re
from collections import defaultdict
from dataclasses import replace

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from knobel import monkey
from knobel.engine.vision.errors import PhotoFault
from knobel.engine.vision.results import DoubtKind
from photo_support import PHOTO, READ_PHOTO, misread, read_example, status, truth, upload
from support import DATA


@pytest.fixture
def one_card_missed(monkeypatch):
    def read_photo(photo, *, corners, **options):
        if corners is None:
            found = tuple(card.corners for card in truth().cards[:8])
            raise monkey.PhotoError("", PhotoFault.CARD_COUNT, found)
        return READ_PHOTO(photo, corners=corners, **options)

    monkeypatch.setattr(monkey, "read_photo", read_photo)


def label_at(edge):
    return truth().cards[int(edge.card) - 1].edges[edge.side]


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


def groups(page):
    """The sets of edges that are shown together, once any correction has been made."""
    page.wait_for_selector(".scroll:not([inert]) .picture")
    script = "all => all.map(one => [...one.querySelectorAll('[id^=edge]')].map(edge => edge.id))"
    return {frozenset(ids) for ids in page.locator(".group").evaluate_all(script) if ids}


def true_groups():
    by_label = defaultdict(set)
    for index, card in enumerate(truth().cards):
        for side, label in enumerate(card.edges):
            by_label[label].add(f"edge-{index}-{side}")
    return {frozenset(ids) for ids in by_label.values()}


def group_with(page, label_name):
    """The group that holds the first edge which truly has this label."""
    names = [label.name for card in truth().cards for label in card.edges]
    card, side = divmod(names.index(label_name), 4)
    return page.locator(".group", has=page.locator(f"#edge-{card}-{side}"))


def edge_name(edge):
    return f"Card {edge.card}, {edge.side}"


def questions(page, within="#app"):
    found = page.locator(f"{within} .question")
    return found.evaluate_all("all => all.map(one => one.getAttribute('aria-label'))")


def test_from_an_upload_through_one_tap_to_the_solution(app, monkeypatch):
    # The reader has one edge in a wrong group, and has been told to doubt it.
    edge, right = monkey.PhotoEdge("9", monkey.Side.RIGHT), truth().cards[8].edges[1]
    fitting = next(e for e in truth().likely_labels if label_at(e) == right)
    mistakes = [("assign", edge, right.partner.name), ("mismatch", edge, fitting)]
    misread(monkeypatch, *mistakes)
    page = upload(app())
    expect(page.locator(".found")).to_have_count(9)
    assert fits_the_window(page)
    page.tap("#do-next")
    assert groups(page) != true_groups()
    unsure = read_example(tuple(monkey.PhotoCorrection(*one) for one in mistakes)).unsure
    assert questions(page) == [edge_name(one) for one in unsure]
    expect(page.locator("#edge-8-1")).to_have_accessible_name("Card 9, right, unsure")
    expect(page.locator(".question").first).to_be_in_viewport(ratio=0.99)
    assert fits_the_window(page)
    right_group = group_with(page, right.name).get_attribute("aria-label")
    page.get_by_role("group", name="Card 9, right").get_by_label(right_group).tap()
    assert groups(page) == true_groups()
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


def test_enter_keeps_one_unsure_edge_after_the_other(app, monkeypatch):
    misread(monkeypatch, ("no-partner", "a+"))
    page = upload(app(phone=False))
    page.press("#do-next", "Enter")
    before, kept = groups(page), []
    page.focus(".question .current")
    for _ in range(2):
        expect(page.locator(".scroll:not([inert]) .question .current").first).to_be_focused()
        kept.append(questions(page)[0])
        page.keyboard.press("Enter")
    assert groups(page) == before
    assert not set(kept) & set(questions(page))
    page.press("#do-undo", "Enter")
    assert questions(page)[0] == kept[1]


def test_a_group_is_merged_split_and_left_without_a_partner_each_with_undo(app, monkeypatch):
    misread(monkeypatch)
    page = upload(app(locale="de-DE"))
    page.tap("#do-next")
    page.tap("#group-2")
    page.tap("#half-0")
    merged = groups(page)
    assert len(merged) == 7
    group_with(page, "a+").get_by_text("Ganze Gruppe").tap()
    page.tap("#do-splitGroup")
    assert groups(page) == true_groups()
    group_with(page, "a+").get_by_text("Ganze Gruppe").tap()
    page.tap("#do-noPartner")
    picture = page.locator(".picture", has=page.locator("#edge-0-0"))
    expect(picture).to_contain_text("Keine Kante zeigt diese Hälfte.")
    for earlier in (true_groups(), merged, true_groups()):
        page.tap("#do-undo")
        assert groups(page) == earlier
    expect(status(page)).to_contain_text("Alle Kanten waren eindeutig.")


@pytest.mark.usefixtures("read_at_once")
def test_a_correction_that_fails_is_kept_through_a_reload_and_can_be_dropped(app):
    page = upload(app())
    page.tap("#do-next")
    page.route("**/read", lambda route: route.abort())
    page.tap("#group-2")
    page.tap("#half-0")
    page.tap("#do-dropCorrection")
    assert groups(page) == true_groups()
    page.tap("#group-2")
    page.tap("#half-0")
    expect(status(page)).to_contain_text("does not answer")
    page.unroute("**/read")
    page.reload()
    assert len(groups(page)) == 7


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
def test_a_bad_seam_leads_to_its_two_edges_and_then_to_another_pairing(app):
    first, second = truth().edges_at_seam((1, 0), monkey.Side.RIGHT)
    page = upload(app())
    page.tap("#step-solution[href]")
    page.tap("#seam-3-4")
    page.tap("#do-close")
    expect(status(page)).to_contain_text("Solved.")  # A stray tap has changed nothing.
    page.tap("#seam-3-4")
    assert questions(page, "#sheet") == [edge_name(first), edge_name(second)]
    expect(page.locator("#sheet .question").last).to_be_in_viewport(ratio=0.99)
    page.tap("#sheet .current")
    assert groups(page) == true_groups()
    assert questions(page)[0] == edge_name(second)
    page.tap("#app .current")
    assert groups(page) == true_groups()
    picture = page.locator(".picture")
    for card, side in (first, second):
        picture = picture.filter(has=page.locator(f"#edge-{int(card) - 1}-{side.value}"))
    expect(picture).to_have_count(0)


@pytest.mark.usefixtures("read_at_once")
def test_an_edge_is_corrected_at_its_seam_and_undone_on_the_solution_screen(app):
    page = upload(app())
    page.tap("#step-solution[href]")
    layout = laid(page)
    page.tap("#seam-3-4")
    page.tap("#sheet .other")
    page.tap("#do-newLoneGroup")
    page.wait_for_selector("#app:has(#board) #do-undo")
    assert laid(page) != layout or page.locator(".mismatch").count()
    page.tap("#do-undo")
    expect(status(page)).to_contain_text("Solved.")
    assert laid(page) == layout


def test_two_halves_are_paired_anew(app, monkeypatch):
    misread(monkeypatch, ("pair", "a+", "b-"))
    page = upload(app())
    page.tap("#do-next")
    partner = group_with(page, "a-").get_attribute("aria-label")
    page.tap("#pair-0")
    page.locator("#sheet").get_by_label(partner).tap()
    page.tap("#do-solve")
    assert is_solved(page)


def test_a_doubted_pairing_is_shown_as_joined_halves_and_accepted_with_one_tap(app, monkeypatch):
    doubted = replace(truth(), doubts=(monkey.PhotoDoubt(DoubtKind.PAIRING, ""),))
    sent = []

    def read_photo(*_, corrections, **__):
        sent[:] = corrections
        return doubted

    monkeypatch.setattr(monkey, "read_photo", read_photo)
    page = upload(app())
    page.tap("#do-next")
    page.tap("#check-pair-2")
    expect(page.locator("#sheet [aria-pressed=true]")).to_have_id("partner-3")
    page.tap("#do-close")
    page.tap("#do-allWhole")
    expect(page.locator(".questions")).to_have_count(0)
    assert sent == [("pair", f"{letter}+", f"{letter}-") for letter in "abcd"]


def test_without_a_solution_the_readers_unsure_edges_are_asked_about(app, monkeypatch):
    misread(monkeypatch, ("no-partner", "a+"))
    monkeypatch.setattr(monkey, "diagnose", lambda *_, **__: monkey.Diagnosis(False, "A proof."))
    page = upload(app())
    page.tap("#step-solution[href]")
    expect(status(page)).to_contain_text("No solution was found, but a card may have been misread.")
    expect(page.locator("#app")).not_to_contain_text("A proof.")
    unsure = read_example((monkey.PhotoCorrection("no-partner", "a+"),)).unsure
    assert questions(page) == [edge_name(edge) for edge in unsure]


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


@pytest.mark.usefixtures("read_at_once")
def test_corrections_outlast_a_removed_card_a_new_photo_and_another_tab(app):
    page = upload(app())
    page.tap("#do-next")
    page.tap("#edge-0-0")
    page.tap("#do-newLoneGroup")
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
    marked = page.locator(".card-to-take .marked")
    card_id = marked.text_content()
    expect(status(page)).to_have_text(re.compile(rf"^Card {card_id}\b"))
    expect(marked).to_be_in_viewport(ratio=1)
    expect(page.locator("#board")).to_be_in_viewport(ratio=0.99)


@pytest.mark.usefixtures("read_at_once")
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
    corrected = {group - {"edge-0-0"} for group in true_groups()} | {frozenset({"edge-0-0"})}
    assert groups(page) == corrected
    group_with(page, "a+").get_by_text("Whole group").tap()  # It can be corrected further.
    page.tap("#do-noPartner")
    assert groups(page) == corrected
    page.reload()
    page.tap("#do-undo")
    expect(page.locator(".picture")).to_have_count(5)
    page.tap("#do-undo")
    assert groups(page) == true_groups()
