"""The server's route for reading and correcting a photo, without a browser."""

import json

import pytest

from photo_support import PHOTO, misread
from support import DATA


def test_the_read_route_corrects_by_number_and_keeps_the_other_numbers(client, monkeypatch):
    misread(monkeypatch)
    path = f"photos/{client.result('photos', PHOTO.read_bytes())['id']}/read"
    before = client.result(path, {})
    sample = json.loads(json.loads((DATA / "serve-tab.v1.json").read_bytes()).popitem()[1])
    released = sample["value"]["past"][0]["reading"]
    assert {key: before[key] for key in released} == released
    correction = {"action": "assign", "subject": [0, 0], "target": 5}
    after = client.result(path, {"corrections": [correction]})
    assert after["cards"] == [[5, *before["cards"][0][1:]], *before["cards"][1:]]
    assert after["likely"][0][0][0] == 5


@pytest.mark.usefixtures("read_at_once")
def test_a_bad_correction_is_refused(client):
    path = f"photos/{client.result('photos', PHOTO.read_bytes())['id']}/read"
    for action, subject, kind in [
        ("split", 52, "request"),
        ("split", [0, 4], "request"),
        ("split", [9, 0], "input"),
        ("swap", 0, "input"),
    ]:
        body = {"corrections": [{"action": action, "subject": subject}]}
        assert client.ask(path, body).last["error"]["kind"] == kind
