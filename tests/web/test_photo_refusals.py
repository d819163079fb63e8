"""What the page says and offers when a photo cannot be read or kept."""

import pytest
from playwright.sync_api import expect

from knobel import monkey
from knobel.engine.vision.errors import PhotoFault
from photo_support import PHOTO, status, upload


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


def test_cards_that_are_not_square_lead_to_typing_them_or_to_marking_them(app, monkeypatch):
    def read_photo(*_, **__):
        raise monkey.PhotoError("", PhotoFault.NOT_SQUARE)

    monkeypatch.setattr(monkey, "read_photo", read_photo)
    page = upload(app())
    expect(status(page)).to_contain_text("Only square cards")
    page.tap("#do-typeThem")
    expect(page.locator("#text")).to_be_editable()
    page.go_back()
    page.tap("#do-areSquare")
    expect(status(page)).to_contain_text("Tap each card that has no outline")
