"""`serve --public`. Every connection goes to the loopback address; the public name is a header."""

import os
import re
import shutil
import socket
import subprocess
import time
from base64 import b64encode

import pytest
from playwright.sync_api import expect

from knobel import InputError
from knobel.web.addresses import parse_public_url
from support import FROGS, ROOT

FROGS_SENT = {"content": b64encode(FROGS.read_bytes()).decode()}
NGINX = shutil.which("nginx", path=os.pathsep.join([os.environ["PATH"], "/usr/sbin"]))


@pytest.mark.parametrize(
    ("typed", "origin", "path"),
    [
        ("https://puzzles.example.org/", "https://puzzles.example.org", ""),
        ("HTTPS://Puzzles.Example.org:443", "https://puzzles.example.org", ""),
        ("http://school.example:8080/knobel/", "http://school.example:8080", "/knobel"),
        ("https://rätsel.example/a/b", "https://xn--rtsel-gra.example", "/a/b"),
    ],
)
def test_the_public_url_is_written_as_browsers_send_it(typed, origin, path):
    url = parse_public_url(typed)
    assert (url.origin, url.path) == (origin, path)


@pytest.mark.parametrize(
    "typed",
    ["", "school.example", "ftp://a.example", "https://me@a.example", "http://a.example/?x"],
)
def test_an_unusable_public_url_is_refused(typed):
    with pytest.raises(InputError, match="write it like"):
        parse_public_url(typed)


def test_the_public_host_and_origin_are_admitted_with_the_token_only(serve):
    client = serve(public=parse_public_url("https://school.example/knobel/"))
    assert re.fullmatch(r"https://school\.example/knobel/[0-9a-f]{32}/", client.url)
    stripped_root = client.root.removeprefix("/knobel")
    origin = {"Origin": "https://school.example"}
    for host in ("school.example", client.host):
        for root in (client.root, stripped_root):
            assert client.ask(f"{root}solve", FROGS_SENT, {"Host": host} | origin).status == 200
    public = {"Host": "school.example"}
    assert client.ask("/knobel/solve", FROGS_SENT, public | origin).status == 403
    assert client.ask("", headers={"Host": "other.example"}).status == 403
    assert client.ask("", headers=public | {"Origin": "http://school.example"}).status == 403
    redirect = client.ask(client.root.rstrip("/"), headers=public)
    assert redirect.headers["Location"] == stripped_root.removeprefix("/")


def wait_for_port(port):
    deadline = time.monotonic() + 60
    while True:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        assert time.monotonic() < deadline, "nginx did not start"
        time.sleep(0.05)


@pytest.fixture
def proxied_url(serve, tmp_path):
    """A server behind nginx, which has the configuration that the manual gives."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    client = serve(public=parse_public_url(f"http://127.0.0.1:{port}/knobel/"))
    manual = (ROOT / "docs" / "serve.md").read_text(encoding="utf-8")
    lines = re.search(r"```nginx\n(.*?)```", manual, re.DOTALL)[1]
    lines = lines.replace("http://127.0.0.1:8642", client.server.origin)
    folders = "".join(
        f"{kind}_temp_path {tmp_path};"
        for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (tmp_path / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {tmp_path}/pid; events {{}}\n"
        f"http {{ {folders} server {{ listen 127.0.0.1:{port};\n{lines}}} }}"
    )
    with subprocess.Popen([NGINX, "-e", "stderr", "-c", tmp_path / "nginx.conf"]) as nginx:
        try:
            wait_for_port(port)
            yield client.url
        finally:
            nginx.terminate()


@pytest.mark.slow
@pytest.mark.skipif(not NGINX, reason="nginx is not installed")
def test_a_photo_is_solved_behind_nginx(browser, proxied_url):
    # Larger than nginx allows by default.
    photo = (ROOT / "examples" / "photo.jpg").read_bytes() + bytes(5_000_000)
    with browser.new_context(locale="en-GB") as context:
        context.set_default_timeout(90_000)
        page = context.new_page()
        page.goto(proxied_url.rstrip("/"))
        file = {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": photo}
        page.set_input_files("#file-choosePhoto", file)
        page.click("#step-solution[href]")
        expect(page.locator(".status")).to_contain_text("Solved.")
        with page.expect_download():
            page.click("#do-printCards")
        page.click("#do-close")
        page.click("#do-playIt")
        page.click("#way-back")
        page.wait_for_selector("#board .badge")
        assert page.url == f"{proxied_url}#photo/solution"
        assert context.request.get(f"{proxied_url}watch.html?x={'x' * 50_000}").ok
