"""Access control, privacy and request sizes."""

import io
import sys
from base64 import b64encode
from urllib.parse import quote

import pytest
from PIL import Image

from knobel.web.documents import DOCUMENTS
from knobel.web.limits import Limits
from support import FROGS, ROOT

PHOTO = ROOT / "examples" / "photo.jpg"
FROGS_SENT = {"content": b64encode(FROGS.read_bytes()).decode()}
PATHS = ["", "photos", "photos/1", "photos/1/card", "photos/1/read", "text", "solve", "make"]
PATHS += DOCUMENTS


def small_picture():
    file = io.BytesIO()
    Image.new("RGB", (40, 30)).save(file, "PNG")
    return file.getvalue()


@pytest.mark.parametrize("body", [None, b"{}"])
def test_every_request_needs_the_token(client, body):
    token = client.root.strip("/")
    for root in ["/", f"/{token[:-1]}/", f"/{token}0/", f"/{'0' * len(token)}/", "/%C3%A4/"]:
        for path in PATHS:
            reply = client.ask(root + path, body)
            assert (reply.status, token.encode() in reply.body) == (403, False)
    assert client.ask("").status == 200


def test_a_foreign_host_is_refused(client):
    port = client.host.partition(":")[2]
    for host in [f"other.invalid:{port}", f"127.0.0.1.invalid:{port}", "127.0.0.1:1", ""]:
        assert client.ask("", headers={"Host": host}).status == 403
    assert client.ask("", headers={"Host": f"localhost:{port}"}).status == 200


def test_a_foreign_origin_is_refused(client):
    for origin in ["http://other.invalid", "null", "http://127.0.0.1:1", f"https://{client.host}"]:
        assert client.ask("solve", FROGS_SENT, {"Origin": origin}).status == 403
        assert client.ask("", headers={"Origin": origin}).status == 403
    assert client.ask("solve", FROGS_SENT, {"Origin": f"http://{client.host}"}).status == 200


def test_the_browser_is_told_to_keep_and_to_pass_on_nothing(client):
    photo = client.result("photos", small_picture())["id"]
    for path in ["", f"photos/{photo}", "watch.html"]:
        headers = client.ask(path).headers
        assert headers["Cache-Control"] == "no-store"
        assert headers["Referrer-Policy"] == "same-origin"
        assert "default-src 'none'" in headers["Content-Security-Policy"]


def test_no_request_names_a_file(client, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.txt").write_bytes(FROGS.read_bytes())
    (tmp_path / "mine.png").write_bytes(small_picture())
    for name in ["mine.txt", str(tmp_path / "mine.txt")]:
        replies = [
            client.ask("solve", {"content": b64encode(name.encode()).decode()}),
            client.ask("make", {"board": name, "seed": 1}),
        ]
        assert [reply.last["error"]["kind"] for reply in replies] == ["input"] * 2
        assert client.ask(f"play.html?text={quote(name)}").status == 400
    assert client.ask("photos", b"mine.png").last["error"]["kind"] == "unreadable"
    for path in ["mine.txt", "../mine.txt", "photos/mine.png", "photos/..%2Fmine.png", "main.js"]:
        assert client.ask(path).status == 404


def test_photos_are_not_written_to_disk(client):
    large = PHOTO.read_bytes() + bytes(5_000_000)  # Past the size from which parsers spool.

    def go_through():
        photo = client.result("photos", large)["id"]
        corners = client.result(f"photos/{photo}/read", {})["corners"][0]
        for path in [photo, f"{photo}/card?corners={quote(str(corners))}"]:
            assert client.ask(f"photos/{path}").body.startswith(b"\xff\xd8")

    go_through()  # Imports write files of their own.
    events, is_listening = [], True
    sys.addaudithook(
        lambda event, details: (
            is_listening and event.startswith(("open", "tempfile.")) and events.append(details)
        )
    )
    go_through()
    is_listening = False
    assert events == []


@pytest.mark.parametrize(
    ("path", "limit"), [("photos", Limits().photo_bytes), ("solve", Limits().request_bytes)]
)
def test_a_large_upload_is_refused(client, path, limit):
    assert client.ask(path, b"", {"Content-Length": str(limit + 1)}).status == 413  # At once.
    chunks = iter([bytes(limit), b"!"])  # With no length announced.
    assert client.ask(path, chunks).status == 413
    assert client.ask(path, bytes(limit)).status == 400
