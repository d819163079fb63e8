"""Find the layout in the saved output of a command such as `closest`, as text or as JSON."""

import json
import re

from knobel.models.errors import InputError

_LAYOUT_LINE = re.compile(r"(?m)^Layout: (.*)")
_ADDRESS_PREFIX = re.compile(r"(?m)^Address: ")
_SCORE_LINE = re.compile(r"(?m)^\d[\d,]* of [\d,]+ seams? match")
_JSON_START = re.compile(r'(?m)^\{\s*"')
_STATED_MATCHES = re.compile(
    r'(?m)^(?:# )?(\d[\d,]{0,5}) of \S+ seams? match|"matched": ?(\d{1,6})'
)


def layout_in_output(text: str) -> str:
    """The layout text or board address in a command's output. Other text is returned as it is."""
    lines = [line.strip() for line in text.splitlines()]
    content = "\n".join(line for line in lines if line and not line.startswith("#"))

    if layouts := _LAYOUT_LINE.findall(content):
        # A layout that somebody typed may start with "Layout:" too, and go on for several lines.
        has_other_output = _ADDRESS_PREFIX.search(content) or _SCORE_LINE.search(content)
        if content.startswith("Layout: ") and not has_other_output:
            return text
        if len(layouts) > 1:
            raise InputError(f"there are {len(layouts)} layouts; keep the one that you mean.")
        return str(layouts[0])
    if document := _JSON_START.search(content):
        return _layout_in_json(content[document.start() :])
    if _ADDRESS_PREFIX.match(content):
        return _ADDRESS_PREFIX.sub("", content)
    return text


def stated_matches(text: str) -> int | None:
    """How many seams match according to the output of `closest`, or to the file that it saved."""
    found = _STATED_MATCHES.search(text)
    return int((found[1] or found[2]).replace(",", "")) if found else None


def _layout_in_json(text: str) -> str:
    """Notes from stderr may follow the document."""
    try:
        document, end = json.JSONDecoder().raw_decode(text)
    except (ValueError, RecursionError):
        raise InputError("this JSON is damaged or cut short; use the whole document.") from None
    if _JSON_START.search(text, end):
        raise InputError("there are several JSON documents; keep the one that you mean.")
    layout = document.get("layout")
    if not isinstance(layout, str):
        raise InputError('this JSON has no "layout"; use the output of `closest --json`.')
    return layout
