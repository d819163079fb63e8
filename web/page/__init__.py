"""Builds the app's single HTML page. main.js chooses the screen, and state.js holds its data."""

from importlib.resources import files

from knobel.render.page import assemble, read_asset
from knobel.web.limits import Limits

_APP_PREFIX = "app/"  # Names with this prefix are files of this folder; others are in render/.


def app_page(limits: Limits) -> str:
    return assemble(
        body="app/body.html",
        styles=[
            "app/frame.css",
            "app/screens.css",
            "app/photo/corrections.css",
            "app/pairs/style.css",
            "monkey/solution/cards.css",
        ],
        script="app/main.js",
        title="Knobel",
        identity="serve",
        data={
            "photoBytes": limits.photo_bytes,
            "textBytes": limits.text_bytes,
            "searchSeconds": limits.search_seconds,
        },
        language=None,
        read=_read,
    )


def _read(name: str) -> str:
    if not name.startswith(_APP_PREFIX):
        return read_asset(name)
    return files(__name__).joinpath(name.removeprefix(_APP_PREFIX)).read_text(encoding="utf-8")
