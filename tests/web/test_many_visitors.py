"""Sharing one server: waiting in line, cancelling, time limits and the room for photos."""

import io
import json
import threading
from base64 import b64encode
from contextlib import ExitStack, closing
from http.client import HTTPException
from urllib.parse import quote

import pytest
from PIL import Image

from knobel import monkey
from support import FROGS, ROOT, hopeless

FROGS_SENT = {"content": b64encode(FROGS.read_bytes()).decode()}


def plain_image(grey=0, size=(40, 30)):
    file = io.BytesIO()
    Image.new("L", size, grey).save(file, "PNG", compress_level=0)
    return file.getvalue()


TWO_PHOTOS = 2 * len(plain_image())


def stored_grey(client, photo_id):
    return Image.open(io.BytesIO(client.ask(f"photos/{photo_id}").body)).getpixel((0, 0))[0]


def test_forty_visitors_upload_at_once_and_each_keeps_their_photo(client):
    greys = range(0, 200, 5)
    with ExitStack() as stack:
        uploads = [
            stack.enter_context(closing(client.send("photos", plain_image(g)))) for g in greys
        ]
        ids = [json.load(upload.getresponse())["result"]["id"] for upload in uploads]
    assert [stored_grey(client, photo_id) for photo_id in ids] == pytest.approx(list(greys), abs=1)


@pytest.mark.parametrize("limits", [{"stored_photo_bytes": 1_000_000}])
def test_a_large_photo_is_stored_reduced(client):
    stored = client.result("photos", plain_image(size=(2400, 1200)))
    assert (stored["width"], stored["height"]) == (2000, 1000)


@pytest.mark.parametrize("limits", [{"stored_photo_bytes": TWO_PHOTOS}])
def test_a_full_server_refuses_the_newcomer(client):
    ids = [client.result("photos", plain_image(grey))["id"] for grey in (0, 255)]
    assert client.ask("photos", plain_image()).last["error"]["kind"] == "full"
    assert [stored_grey(client, photo_id) for photo_id in ids] == [0, 255]


@pytest.mark.parametrize("limits", [{"stored_photo_bytes": TWO_PHOTOS, "photo_idle_seconds": 0}])
def test_only_as_many_idle_photos_are_dropped_as_needed(client):
    first, second = (client.result("photos", plain_image())["id"] for _ in range(2))
    client.ask(f"photos/{first}")
    third = client.result("photos", plain_image())["id"]
    statuses = [client.ask(f"photos/{photo_id}").status for photo_id in (first, second, third)]
    assert statuses == [200, 404, 200]


@pytest.mark.parametrize("limits", [{"uploads": 1, "upload_seconds": 1}])
def test_a_stalled_upload_is_ended_and_the_next_gets_its_turn(client):
    with closing(client.send("photos", b"", {"Content-Length": "9"})) as stalled:
        assert client.ask("photos", plain_image()).status == 200
        assert stalled.getresponse().status == 408


@pytest.mark.parametrize("limits", [{"jobs": 1}])
def test_jobs_wait_in_line_and_hanging_up_ends_them(client, endless):
    running = client.send("solve", FROGS_SENT)
    assert endless.started.acquire(timeout=60)
    with closing(client.send("solve", FROGS_SENT)) as waiting:
        response = waiting.getresponse()
        assert json.loads(response.readline())["progress"]["stage"] == "busy"
        assert not endless.started.acquire(blocking=False)
        assert client.ask("").status == 200
        running.close()
        assert endless.ended.acquire(timeout=60)
        assert endless.started.acquire(timeout=60)
    assert endless.ended.acquire(timeout=60)


@pytest.mark.parametrize("limits", [{"jobs": 1}])
@pytest.mark.parametrize(
    ("document", "function"), [("answer.pdf", "solve"), ("play.html", "save_page")]
)
def test_the_search_for_a_document_ends_when_the_visitor_leaves(
    client, monkeypatch, document, function
):
    started = threading.Event()
    search = getattr(monkey, function)

    def observed_search(*arguments, **options):
        started.set()
        return search(*arguments, **options)

    monkeypatch.setattr(monkey, function, observed_search)
    with closing(client.send(f"{document}?text={quote(monkey.dumps(hopeless()))}")):
        assert started.wait(60)
    assert client.ask("watch.html").status == 200  # This needs the only slot.


def test_stopping_the_server_ends_its_jobs_and_gives_no_answer(client, endless):
    with closing(client.send("solve", FROGS_SENT)) as connection:
        assert endless.started.acquire(timeout=60)
        client.server.should_exit = True
        with pytest.raises((HTTPException, ConnectionError)):
            connection.getresponse().read()
    assert endless.ended.acquire(timeout=60)


@pytest.mark.parametrize("limits", [{"search_seconds": 0}])
def test_search_time_is_limited(client):
    text = monkey.dumps(hopeless())
    answer = client.result("solve", {"content": b64encode(text.encode()).decode()})
    assert (answer["verdict"], answer["layouts"]) == ("undecided", [])
    photo = client.result("photos", (ROOT / "examples" / "photo.jpg").read_bytes())["id"]
    for request in [("make", {"seed": 1}), (f"photos/{photo}/read", {})]:
        assert client.ask(*request).last["error"]["kind"] == "undecided"
