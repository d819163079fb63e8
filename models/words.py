"""Small helpers for messages."""

import re
from collections.abc import Iterable

# Control codes, line separators, lone surrogates, and marks that reverse the direction of text.
UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def listed(items: Iterable[object], last: str = "and") -> str:
    *others, final = map(str, items)
    return f"{', '.join(others)} {last} {final}" if others else final


def printable(text: str) -> str:
    """`text` with escapes in place of whatever could command a terminal."""
    return UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def quoted(text: str) -> str:
    """A user's text, short and safe enough to stand in a message."""
    return f'"{printable(text if len(text) <= 70 else text[:60] + "...")}"'
