"""Who is let in, what is never touched, and the limits."""

import io
import sys
from base64 import b64encode
from contextlib import ExitStack, closing
from urllib.parse import quote

import pytest
from PIL import Image

from knobel import monkey
from knobel.web import limits
from knobel.web.documents import DOCUMENTS
from support import FROGS, ROOT, hopeless

PHOTO = ROOT / "examples" / "photo.jpg"
FROGS_SENT = {"content": b64encode(FROGS.read_bytes()).decode()}
PATHS = ["", "photos", "photos/1", "photos/1/card", "photos/1/read", "solve", "make", *DOCUMENTS]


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
    ("path", "limit"), [("photos", limits.PHOTO_BYTES), ("solve", limits.REQUEST_BYTES)]
)
def test_a_large_upload_is_refused(client, path, limit):
    assert client.ask(path, b"", {"Content-Length": str(limit + 1)}).status == 413  # At once.
    chunks = iter([bytes(limit), b"!"])  # With no length announced.
    assert client.ask(path, chunks).status == 413
    assert client.ask(path, bytes(limit)).status == 400


def test_uploads_at_once_are_limited(client):
    with ExitStack() as stack:
        for _ in range(limits.UPLOADS):
            stack.enter_context(closing(client.send("photos", b"", {"Content-Length": "9"})))
        assert client.ask("photos", small_picture()).last["error"]["kind"] == "busy"
    client.ask_until(200, "photos", small_picture())


def test_a_stalled_upload_is_ended(client, monkeypatch):
    monkeypatch.setattr(limits, "UPLOAD_SECONDS", 0)
    assert client.ask("photos", b"", {"Content-Length": "9"}).status == 408


def test_jobs_at_once_are_limited_and_hanging_up_ends_them(client, endless):
    with ExitStack() as stack:
        for _ in range(limits.JOBS):
            stack.enter_context(closing(client.send("solve", FROGS_SENT)))
            assert endless.started.acquire(timeout=60)
        assert client.ask("solve", FROGS_SENT).status == 429
        sheet = client.send("cards.svg")  # It waits for its turn.
        assert client.ask("").status == 200
    assert all(endless.ended.acquire(timeout=60) for _ in range(limits.JOBS))
    with closing(sheet):
        assert sheet.getresponse().status == 200


def test_stopping_the_server_ends_its_jobs_and_gives_no_answer(client, endless):
    with closing(client.send("solve", FROGS_SENT)) as connection:
        assert endless.started.acquire(timeout=60)
        client.server.should_exit = True
        assert b'"result"' not in connection.getresponse().read()
    assert endless.ended.acquire(timeout=60)


def test_search_time_is_limited(client, monkeypatch):
    monkeypatch.setattr(limits, "SEARCH_SECONDS", 0)
    text = monkey.dumps(hopeless())
    answer = client.result("solve", {"content": b64encode(text.encode()).decode()})
    assert (answer["verdict"], answer["layouts"]) == ("undecided", [])
    photo = client.result("photos", PHOTO.read_bytes())["id"]
    for request in [("make", {"seed": 1}), (f"photos/{photo}/read", {})]:
        assert client.ask(*request).last["error"]["kind"] == "undecided"
    assert "no solution was found" in client.ask(f"answer.pdf?text={quote(text)}").body.decode()


def test_the_photos_held_are_limited_and_the_longest_unused_goes(client):
    first, second, *others = (
        client.result("photos", small_picture())["id"] for _ in range(limits.PHOTOS)
    )
    client.ask(f"photos/{first}")
    last = client.result("photos", small_picture())["id"]
    assert client.ask(f"photos/{second}").last["error"]["kind"] == "gone"
    assert {client.ask(f"photos/{held}").status for held in [first, *others, last]} == {200}


def test_one_visitors_photos_replace_each_other_and_no_one_elses(client):
    theirs, mine = client.result("photos", small_picture())["id"], ""
    for _ in range(limits.PHOTOS + 1):
        before, mine = mine, client.result(f"photos?replaces={mine}", small_picture())["id"]
    statuses = [client.ask(f"photos/{photo}").status for photo in (theirs, before, mine)]
    assert statuses == [200, 404, 200]
