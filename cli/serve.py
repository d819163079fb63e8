"""`serve`: Knobel in the browser."""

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
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Only print the address.")
    ] = False,
) -> None:
    """Open Knobel in the browser, to solve a photo of your cards."""
    import webbrowser

    from knobel.web.addresses import LOOPBACK, local_addresses, parse_address
    from knobel.web.server import Server

    if phone and host:
        raise InputError("--phone chooses the address itself; give it or --host, not both.")
    address, *others = local_addresses() if phone else [parse_address(host or str(LOOPBACK))]
    server = Server(address, port)
    terminal.say(server.url)
    if address.is_loopback:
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

    code, drawing = segno.make_qr(url), io.StringIO()
    if sys.stdout.encoding.lower().startswith("utf"):
        code.terminal(drawing, border=2, compact=True)
        # Its blocks are the light parts, whatever the colours of the terminal.
        lines = drawing.getvalue().splitlines()
        terminal.draw([terminal.Span(line, "bright_white on black")] for line in lines)
    else:
        code.terminal(drawing, border=2)
        terminal.write(drawing.getvalue())
