"""Assembles a page as one HTML file that works offline.

This folder also holds the shell that all pages share: the HTML template, styles, translations,
browser storage and common controls. Scripts are plain ES modules that import each other by their
path below `render/`. They are embedded unchanged, as data URLs in an import map.
"""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum
from hashlib import sha256
from html import escape
from importlib.resources import files
from string import Template, punctuation
from urllib.parse import quote

from knobel.models.errors import choose
from knobel.models.files import PathLike, check_suffix, check_writable

_IMPORT = re.compile(r'^import\s[^;"]*"(.+)";$', re.MULTILINE)
_UNESCAPED_IN_URL = " " + re.sub("[#%<]", "", punctuation)


class Language(StrEnum):
    ENGLISH = "en"
    GERMAN = "de"


def check_page(path: PathLike, lang: str | None, *, force: bool) -> Language | None:
    """Check a page's file name and language, so that a mistake is reported before any search."""
    check_suffix(path, ".html", ".htm")
    check_writable(path, force=force)
    return None if lang is None else choose(Language, lang.lower())


def read_asset(name: str) -> str:
    return files("knobel.render").joinpath(name).read_text(encoding="utf-8")


def assemble(
    *,
    body: str,
    styles: Sequence[str],
    script: str,
    title: str,
    identity: str,
    data: Mapping[str, object],
    language: Language | None,
    drawings: str = "",
    read: Callable[[str], str] = read_asset,
) -> str:
    """Return the HTML of a page made from the files named by `body`, `styles` and `script`.

    The script imports `data` from page/data.js. The browser stores the page's state under a hash
    of `identity`, so that text must be unique to the puzzle and must not change between releases.
    Without a `language`, the browser's is used. `drawings` are SVG elements for the script to
    `<use>`. `read` returns the text of a named file.
    """
    key = sha256(identity.encode()).hexdigest()[:16]
    sources = _module_sources(script, read)
    modules = {name: _as_url(name, source) for name, source in sources.items()}
    return Template(read("page/shell.html")).substitute(
        lang=language or Language.ENGLISH,
        title=escape(title),
        style="\n".join(map(read, ["page/shell.css", "page/controls.css", *styles])),
        drawings=drawings,
        body=read(body),
        data=_as_json({"key": key, "language": language, "data": data}),
        modules=_as_json({"imports": modules}),
        script=script,
    )


def _module_sources(script: str, read: Callable[[str], str]) -> dict[str, str]:
    """The source of `script` and of every module that it imports, directly or indirectly."""
    sources: dict[str, str] = {}
    pending = [script]
    while pending:
        name = pending.pop()
        if name not in sources:
            sources[name] = read(name)
            pending.extend(_IMPORT.findall(sources[name]))
    return sources


def _as_url(name: str, source: str) -> str:
    named = f"{source}//# sourceURL={name}"  # For the browser's debugger.
    return "data:text/javascript;charset=utf-8," + quote(named, safe=_UNESCAPED_IN_URL)


def _as_json(value: object) -> str:
    """JSON with "<" escaped, so that a user's text cannot close the surrounding script element."""
    return json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")
