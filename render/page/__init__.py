"""What all pages share: the shell, the style, the words, storage and some controls.

A page is one HTML file that works offline. Its scripts are plain ES modules, which name each other
by their path below `render/`. They go into the file unchanged, as the entries of an import map.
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
_PLAIN_IN_URL = " " + re.sub("[#%<]", "", punctuation)


class Language(StrEnum):
    ENGLISH = "en"
    GERMAN = "de"


def check_page(path: PathLike, lang: str | None, *, force: bool) -> Language | None:
    """Refuse a page's name or language before the work that would fill it is done."""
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
    """A page from the files `body`, `styles` and `script`, which finds `data` in page/data.js.

    The browser keeps a page's state under its `identity`, so that text must tell the puzzle from
    all others, and stay the same in later releases. Without a `language`, the browser's is used.
    `drawings` are SVG elements for the script to `<use>`. `read` gives a file's text.
    """
    key = sha256(identity.encode()).hexdigest()[:16]
    modules = {name: _as_url(name, source) for name, source in _modules(script, read, {}).items()}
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


def _modules(name: str, read: Callable[[str], str], found: dict[str, str]) -> dict[str, str]:
    """Add the source of a module, and of all that it imports."""
    if name not in found:
        found[name] = read(name)
        for imported in _IMPORT.findall(found[name]):
            _modules(imported, read, found)
    return found


def _as_url(name: str, source: str) -> str:
    named = f"{source}//# sourceURL={name}"  # For the browser's debugger.
    return "data:text/javascript;charset=utf-8," + quote(named, safe=_PLAIN_IN_URL)


def _as_json(value: object) -> str:
    """With no "<", so that a user's text cannot end the element that it stands in."""
    return json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")
