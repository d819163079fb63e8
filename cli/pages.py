"""Options and file handling for the commands that write an HTML page."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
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
    """Yield the path to write a page to, and afterwards tell the user where the page is.

    Without `output`, the page gets a file of its own and is opened in the browser. With `browse`,
    `output` is opened too.
    """
    import tempfile
    import webbrowser

    if output:
        yield output
        path = Path(output)
    else:
        with tempfile.TemporaryDirectory(prefix="knobel-") as folder:
            draft = Path(folder, f"{name}.html")
            yield draft
            path = _keep_for_browser(draft)
    should_open = browse or not output
    if should_open and webbrowser.open(path.resolve().as_uri()):
        terminal.note(f"Opened {path}.")
    else:
        terminal.note(f"Saved {path}; open it in a browser.")


def _keep_for_browser(page: Path) -> Path:
    """Copy a page to where the browser can read it, and return the new path."""
    import hashlib
    import shutil
    import tempfile

    if sys.platform == "linux":
        # Ubuntu's Firefox and Chromium are snaps, which can read neither the temporary folder nor
        # hidden folders in the home folder. Naming the file by its content avoids duplicates.
        digest = hashlib.sha256(page.read_bytes()).hexdigest()[:8]
        with suppress(OSError, RuntimeError):  # There is no writable home folder.
            folder = Path.home() / "knobel-pages"
            folder.mkdir(exist_ok=True)
            return Path(shutil.copy(page, folder / f"{page.stem}-{digest}.html"))
    return Path(shutil.copy(page, tempfile.mkdtemp(prefix="knobel-")))
