"""The `serve` command: starts the web app, and prints its address and a QR code."""

import io
import sys
import threading
from typing import Annotated

import typer

from knobel import InputError
from knobel.cli import terminal
from knobel.models.words import listed


def serve(
    port: Annotated[
        int | None,
        typer.Option(metavar="N", min=0, max=65535, help="Default: 8642, or else a free one."),
    ] = None,
    host: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Where to listen. Default: 127.0.0.1.")
    ] = None,
    phone: Annotated[
        bool, typer.Option("--phone", help="Listen in the local network, and print a QR code.")
    ] = False,
    public: Annotated[
        str | None,
        typer.Option(metavar="URL", help="The address of a reverse proxy in front of Knobel."),
    ] = None,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Only print the address.")
    ] = False,
) -> None:
    """Open Knobel in the browser, to solve a photo of your cards."""
    import webbrowser

    from knobel.web.addresses import LOOPBACK, local_addresses, parse_address, parse_public_url
    from knobel.web.server import Server

    if phone and host:
        raise InputError("--phone chooses the address itself; give it or --host, not both.")
    if phone and public is not None:
        raise InputError("--phone is for use without a proxy; give it or --public, not both.")
    public_url = None if public is None else parse_public_url(public)
    addresses = local_addresses() if phone else [parse_address(host or str(LOOPBACK))]
    address, *others = addresses
    server = Server(address, port, public=public_url)
    terminal.say(server.url)
    if public_url:
        _draw_qr_code(server.url)
        terminal.note(f"Give this address to the class. The proxy must forward to {server.origin}.")
    elif address.is_loopback:
        terminal.note("To use it on a phone, start it with --phone.")
    else:
        _draw_qr_code(server.url)
        terminal.note("Scan this with a phone that is in the same network.")
    if others:
        terminal.note(f"If the phone finds nothing, try --host {listed(others, 'or')}.")
    terminal.note("Knobel runs until you press Ctrl-C.")
    if not no_browser:
        # Some browsers do not return until they are closed.
        threading.Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
    server.serve_forever()


def _draw_qr_code(url: str) -> None:
    import segno

    code = segno.make_qr(url)
    drawing = io.StringIO()
    if sys.stdout.encoding.lower().startswith("utf"):
        code.terminal(drawing, border=2, compact=True)
        # The block characters are the light squares, so draw them white on black in any theme.
        lines = drawing.getvalue().splitlines()
        terminal.draw([terminal.Span(line, "bright_white on black")] for line in lines)
    else:
        code.terminal(drawing, border=2)
        terminal.write(drawing.getvalue())
