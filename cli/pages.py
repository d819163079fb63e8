"""What the commands that make a page share."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from knobel.cli import terminal

PageFile = Annotated[
    str | None,
    typer.Option("--output", "-o", metavar="FILE.html", help="Save the page, and do not open it."),
]
Lang = Annotated[
    str | None, typer.Option(metavar="en|de", help="The page's language. Default: the browser's.")
]


@contextmanager
def page_path(output: str | None, name: str, *, browse: bool = False) -> Iterator[str | Path]:
    """Where to write a page: `output`, or else a file that is then opened in the browser.

    With `browse`, `output` is opened too.
    """
    import tempfile
    import webbrowser

    path = output or Path(tempfile.mkdtemp(prefix="knobel-"), f"{name}.html")
    yield path
    opened = (browse or not output) and webbrowser.open(Path(path).resolve().as_uri())
    terminal.note(f"Opened {path}." if opened else f"Saved {path}; open it in a browser.")
