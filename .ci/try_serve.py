"""Take a photo to its solution through an installed `knobel serve`: try_serve.py KNOBEL PHOTO."""

import json
import subprocess
import sys
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit


def ask(url: str, body: bytes | None = None) -> bytes:
    connection = HTTPConnection(urlsplit(url).netloc, timeout=120)
    connection.request("GET" if body is None else "POST", urlsplit(url).path, body)
    response = connection.getresponse()
    assert response.status == 200, (url, response.status)
    return response.read()


def result(url: str, body: bytes) -> dict:
    return json.loads(ask(url, body).splitlines()[-1])["result"]


knobel, photo = sys.argv[1:]
command = [knobel, "serve", "--port", "0", "--no-browser"]
with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
    try:
        root = server.stdout.readline().strip()
        for page in ("", "play.html", "watch.html", "hanoi.html"):
            assert b"importmap" in ask(root + page)
        held = result(f"{root}photos", Path(photo).read_bytes())
        reading = result(f"{root}photos/{held['id']}/read", b"{}")
        cards = {"size": reading["size"], "cards": reading["cards"], "pictures": list("abcd")}
        assert result(f"{root}solve", json.dumps(cards).encode())["verdict"] == "solved"
        print("knobel serve solved the photo.")
    finally:
        server.terminate()
