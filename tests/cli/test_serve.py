"""The command. Only loopback addresses are ever listened on."""

import re
import signal
import socket
import subprocess
import sys
import threading
from contextlib import ExitStack, suppress
from http.client import HTTPConnection
from ipaddress import ip_address
from urllib.parse import urlsplit

import ifaddr
import numpy as np
import pytest

from knobel.web import addresses, server
from support import spawn


@pytest.fixture
def servers(monkeypatch):
    """The addresses that the command would listen on. Nothing is bound."""
    asked = []

    class Pretended:
        def __init__(self, address, port, public):
            asked.append(str(address))
            self.origin = f"http://{address}:{port or 8642}"
            self.url = f"{public.origin if public else self.origin}/{'0123456789abcdef' * 2}/"

        def serve_forever(self):
            pass

    monkeypatch.setattr(server, "Server", Pretended)
    return asked


@pytest.fixture
def interfaces(monkeypatch):
    def mock(**ips):
        ipv6 = ifaddr.IP(("fe80::1", 0, 2), 64, "")
        adapters = [
            ifaddr.Adapter(name, name, [ipv6, ifaddr.IP(ip, 24, name)]) for name, ip in ips.items()
        ]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)

    return mock


def scanned(lines):
    import cv2

    light = [[mark in marks for mark in line] for line in lines for marks in ("█▀", "█▄")]
    image = np.pad(np.kron(light, np.full((8, 8), 255)), 32, constant_values=255)
    return cv2.QRCodeDetector().detectAndDecode(image.astype("u1"))[0]


def test_it_prints_its_address_first_and_ends_quietly_on_ctrl_c_during_an_upload():
    with spawn("serve", "--port", 0, "--no-browser") as process:
        try:
            url = process.stdout.readline().strip()
            assert re.fullmatch(r"http://127\.0\.0\.1:\d+/[0-9a-f]{32}/", url)
            connection = HTTPConnection(urlsplit(url).netloc)
            connection.request("GET", urlsplit(url).path)
            assert b"<title>Knobel</title>" in connection.getresponse().read()
            headers = {"Content-Length": "9999", "Expect": "100-continue"}
            connection.request("POST", f"{urlsplit(url).path}photos", b"", headers)
            assert b"100 Continue" in connection.sock.recv(100)  # It is waiting for the photo.
        finally:
            process.send_signal(signal.SIGINT)
        out, err = process.communicate()
    connection.close()
    assert (process.returncode, out) == (130, "")
    assert err.strip().endswith("Ctrl-C.")


def test_it_opens_the_browser(knobel, servers, monkeypatch):
    opened, done = [], threading.Event()
    monkeypatch.setattr("webbrowser.open", lambda url: (opened.append(url), done.set()))
    out = knobel("serve").out
    assert done.wait(60)
    assert (servers, opened) == (["127.0.0.1"], out.split())


def test_public_prints_the_proxys_address_and_listens_on_the_loopback(knobel, servers):
    outcome = knobel("serve", "--public", "https://puzzles.example.org/", "--no-browser")
    url, *code = outcome.out.splitlines()
    assert url.startswith("https://puzzles.example.org/")
    assert (servers, scanned(code)) == (["127.0.0.1"], url)


def test_phone_takes_the_local_network_and_prints_its_code(knobel, servers, interfaces):
    interfaces(lo="127.0.0.1", virbr0="192.168.122.1", eth0="203.0.113.5", wlan0="10.0.0.7")
    outcome = knobel("serve", "--phone", "--no-browser")
    url, *code = outcome.out.splitlines()
    assert (outcome.code, servers, scanned(code)) == (0, ["10.0.0.7"], url)
    assert "--host 192.168.122.1" in outcome.err


@pytest.mark.parametrize(
    ("adapter", "address"),
    [
        ("Microsoft Wi-Fi Direct Virtual Adapter #2", "192.168.137.1"),
        ("Microsoft Hosted Network Virtual Adapter", "192.168.173.1"),
        ("Hyper-V Virtual Ethernet Adapter", "192.168.80.1"),
        ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"),
        ("Cisco AnyConnect Virtual Miniport Adapter for Windows x64", "192.168.9.20"),
        ("Bluetooth Device (Personal Area Network)", "192.168.44.17"),
        ("wlp3s0", "10.42.0.1"),  # NetworkManager's hotspot, on an ordinary adapter.
    ],
)
def test_phone_prefers_the_wifi_to_a_hotspot_or_virtual_adapter(interfaces, adapter, address):
    interfaces(**{adapter: address, "Intel(R) Wi-Fi 6 AX201 160MHz": "172.20.3.44"})
    assert list(map(str, addresses.local_addresses())) == ["172.20.3.44", address]


def test_phone_never_takes_a_public_address(knobel, servers, interfaces):
    interfaces(lo="127.0.0.1", eth0="203.0.113.5")
    outcome = knobel("serve", "--phone", "--no-browser")
    assert (outcome.code, outcome.out, servers) == (2, "", [])
    assert "no local network" in outcome.err


@pytest.mark.parametrize(
    "options",
    [
        ["--host", "0.0.0.0"],
        ["--host", "::"],
        ["--host", "pc"],
        ["--host", "::1", "--phone"],
        ["--public", "school.example"],
        ["--public", "https://school.example", "--phone"],
    ],
)
def test_an_unclear_address_is_refused(knobel, servers, options):
    outcome = knobel("serve", "--no-browser", *options)
    assert (outcome.code, outcome.out, servers) == (2, "", [])


def test_a_taken_port_is_refused_only_if_it_is_needed(knobel, monkeypatch):
    monkeypatch.setattr(server.Server, "run", lambda _, sockets: sockets[0].close())
    with ExitStack() as stack:
        with suppress(OSError):  # If another program has taken the port, that does as well.
            stack.enter_context(socket.create_server(("127.0.0.1", server.DEFAULT_PORT)))
        for options in (["--port", server.DEFAULT_PORT], ["--public", "https://school.example"]):
            outcome = knobel("serve", "--no-browser", *options)
            assert (outcome.code, f"port {server.DEFAULT_PORT}" in outcome.err) == (2, True)
        first, second = (urlsplit(knobel("serve", "--no-browser").out.strip()) for _ in range(2))
    assert first.port != server.DEFAULT_PORT
    assert first.path != second.path


def test_the_hosts_are_written_as_browsers_send_them():
    assert addresses.hosts(ip_address("::1"), 81) == ["[::1]:81", "localhost:81"]
    assert addresses.hosts(ip_address("10.0.0.7"), 80) == ["10.0.0.7"]


def test_no_other_command_loads_the_server():
    script = "from knobel.cli.main import run; import sys; run(['--help']); print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert "knobel.cli.serve" in loaded
    assert not loaded & {"knobel.web", "starlette", "uvicorn", "pydantic", "segno", "ifaddr"}
