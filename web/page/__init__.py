"""The app's one page. main.js chooses among its screens, and state.js holds what they show."""

from importlib.resources import files

from knobel.render.page import assemble, read_asset
from knobel.web import limits

_OWN = "app/"  # How the page's own files are named, beside those of the shell.


def app_page() -> str:
    return assemble(
        body="app/body.html",
        styles=["app/frame.css", "app/screens.css", "monkey/solution/cards.css"],
        script="app/main.js",
        title="Knobel",
        identity="serve",
        data={
            "photoBytes": limits.PHOTO_BYTES,
            "textBytes": limits.TEXT_BYTES,
            "searchSeconds": limits.SEARCH_SECONDS,
        },
        language=None,
        read=_read,
    )


def _read(name: str) -> str:
    if not name.startswith(_OWN):
        return read_asset(name)
    return files(__name__).joinpath(name.removeprefix(_OWN)).read_text(encoding="utf-8")
