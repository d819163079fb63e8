"""Fixtures: a real server on the loopback address, an HTTP client for it, and a browser."""

import json
import threading
from contextlib import closing
from http.client import HTTPConnection
from typing import NamedTuple
from urllib.parse import urlsplit

import pytest

from knobel.web.addresses import LOOPBACK
from knobel.web.limits import Limits
from knobel.web.server import Server
from photo_support import misread

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
TIMEOUT = 90_000  # Milliseconds. The first search may have to be compiled.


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
        self.host = urlsplit(server.origin).netloc
        self.root = urlsplit(server.url).path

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


@pytest.fixture
def limits():
    """Changes to the server's limits. A test sets them by parametrizing this name."""
    return {}


@pytest.fixture
def serve(limits):
    """Start a server. Its time limits are long, so no answer depends on the machine's speed."""
    names = ["search_seconds", "diagnosis_seconds", "more_solutions_seconds", "preview_seconds"]
    times = dict.fromkeys(names, 600)
    running = []

    def start(**options):
        server = Server(LOOPBACK, 0, limits=Limits(**times | limits), **options)
        thread = threading.Thread(target=server.serve_forever)
        thread.start()
        running.append((server, thread))
        return Client(server)

    yield start
    for server, thread in running:
        server.should_exit = True
        thread.join()


@pytest.fixture
def client(serve):
    return serve()


class EndlessSearch:
    """Stands in for a search that ends only when it is cancelled."""

    def __init__(self):
        self.started, self.ended = threading.Semaphore(0), threading.Semaphore(0)

    def __call__(self, _entered, job):
        self.started.release()
        job.cancel.wait()
        self.ended.release()
        return {}


@pytest.fixture
def endless(monkeypatch):
    monkeypatch.setattr("knobel.web.routes.answer", search := EndlessSearch())
    return search


@pytest.fixture
def app(browser, client):
    """Open the app as a new visitor, by default on a phone. Any script error fails the test."""
    from playwright.sync_api import expect

    contexts, errors, requests = [], [], []
    expect.set_options(timeout=TIMEOUT)

    def visit(screen="", *, phone=True, locale="en-GB"):
        options = PHONE if phone else {}
        contexts.append(browser.new_context(locale=locale, reduced_motion="reduce", **options))
        contexts[-1].set_default_timeout(TIMEOUT)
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
    assert all(url.startswith(("data:", "blob:", client.url)) for url in requests)


@pytest.fixture
def read_at_once(monkeypatch):
    """Skips the search for the cards, for tests of what the page does with a reading."""
    misread(monkeypatch)
