"""A real server on a loopback address, plain requests to it, and a browser."""

import json
import threading
import time
from contextlib import closing
from http.client import HTTPConnection
from typing import NamedTuple
from urllib.parse import urlsplit

import pytest

from knobel.web import limits
from knobel.web.addresses import LOOPBACK
from knobel.web.server import Server

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
PATIENCE = 90_000  # Milliseconds. The first search may have to be compiled.


class Reply(NamedTuple):
    status: int
    headers: object
    body: bytes

    @property
    def last(self):
        """The result or the error, after any lines of progress."""
        return json.loads(self.body.splitlines()[-1])


class Client:
    def __init__(self, server):
        self.server, self.url = server, server.url
        self.host, self.root = urlsplit(self.url)[1:3]

    def send(self, path, body=None, headers=None):
        """`path` is taken from the root, unless it begins with a slash. Leaves the request open."""
        connection = HTTPConnection(self.host, timeout=120)
        target = path if path.startswith("/") else self.root + path
        data = json.dumps(body) if isinstance(body, dict) else body
        connection.request("GET" if body is None else "POST", target, data, headers or {})
        return connection

    def ask(self, *request, **options):
        with closing(self.send(*request, **options)) as connection:
            response = connection.getresponse()
            return Reply(response.status, response.headers, response.read())

    def result(self, *request):
        return self.ask(*request).last["result"]

    def ask_until(self, status, *request):
        for _ in range(1200):
            if (reply := self.ask(*request)).status == status:
                return reply
            time.sleep(0.05)
        pytest.fail(f"the status stayed {reply.status}")


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    """No answer may depend on how fast the machine is."""
    for limit in ("SEARCH_SECONDS", "DIAGNOSIS_SECONDS", "EXTRA_SECONDS"):
        monkeypatch.setattr(limits, limit, 600)


@pytest.fixture
def client():
    server = Server(LOOPBACK, 0)
    thread = threading.Thread(target=server.serve_forever)
    thread.start()
    yield Client(server)
    server.should_exit = True
    thread.join()


class Endless:
    """Stands in for a search that ends only when it is cancelled."""

    def __init__(self):
        self.started, self.ended = threading.Semaphore(0), threading.Semaphore(0)

    def __call__(self, _entry, job):
        self.started.release()
        job.cancel.wait()
        self.ended.release()
        return {}


@pytest.fixture
def endless(monkeypatch):
    monkeypatch.setattr("knobel.web.routes.answer", search := Endless())
    return search


@pytest.fixture
def app(browser, client):
    """Open the app as a new visitor, by default on a phone. Any script error fails the test."""
    from playwright.sync_api import expect

    contexts, errors, requests = [], [], []
    expect.set_options(timeout=PATIENCE)

    def visit(screen="", *, phone=True, locale="en-GB"):
        options = PHONE if phone else {}
        contexts.append(browser.new_context(locale=locale, reduced_motion="reduce", **options))
        contexts[-1].set_default_timeout(PATIENCE)
        contexts[-1].on("weberror", lambda error: errors.append(error.error.stack))
        contexts[-1].on(
            "console", lambda said: "Security" in said.text and errors.append(said.text)
        )
        contexts[-1].on("request", lambda request: requests.append(request.url))
        page = contexts[-1].new_page()
        page.goto(f"{client.url}#{screen}")
        return page

    yield visit
    for context in contexts:
        context.close()
    assert errors == []
    assert all(url.startswith(("data:", client.url)) for url in requests)
