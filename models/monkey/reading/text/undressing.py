"""Taking the decoration off the lines of a list.

Decoration is what most lines have in the same place: a bullet, a running number, the names of the
sides, a closing full stop, or the source code around the cards. So each step looks at all lines.
"""

import re
from collections import Counter
from collections.abc import Sequence

from knobel.models.monkey.board import SIDES
from knobel.models.monkey.reading.fields import DELIMITERS, replace_unquoted
from knobel.models.monkey.reading.lines import Line
from knobel.models.monkey.side_names import find_sides

_BULLET = re.compile(
    r"\s*(?:(?:[-*+>~]+|->|o(?=\t))\s+(?:\[[ xX]\]\s+)?"
    r"|[\u00b7\u2022\u2023\u2043\u2192\u21d2\u25a0-\u25ff\u2610-\u2714\u27a1-\u27a4\uf000-\uf0ff]\s*)"
)
# An id, with whatever stands before it and the mark that ends it: `Card #1:`, `(a)`, `tile[0] =`.
_LEAD = re.compile(
    r"(?i)(?P<before>[^\d,;|]{0,30}?)\b(?!n[or]\.)(?P<id>\w{1,64}+)"
    r"""(?P<mark>["']?(?:[\])}]|\.(?=\s))?(?: card)?\s*(?:=>|->|[:=\u2192]|(?<=\s)-+\s)"""
    r"|[\])}]\.?|\.(?=\s))"
)
_SIDE_NAME = re.compile(r"""(?<![^\s,;|(\[{.>])(["']?)(?P<name>[^\W\d]{1,20}+)\1\s?[:=]\s*""")
_SPACED_SIDE_NAME = re.compile(r"(?<![^\s,;|])(?P<name>[^\W\d]{1,20}+) (?=[^\s,;|]+(?:[+-]| \w))")
_ASSIGNMENT = r"^[\w\s.:<>\[\]*&]{1,60}=\s*(?=[(\[{]|new |[\w.]+\()"
_CALL = r"(?:\bnew\s)?(?<![\w.])[\w.:<>]{1,60}+(?:\[\]\s?)?(?=[(\[{](?:[^()\[\]{}]*+[(\[{]|[^()\[\]{},]*+,))"  # noqa: E501
_PAIR = r"""[(\[]\s?["']?(?P<a>[\w.+-]++)["']?,\s?["']?(?P<b>[\w.+-]++)["']?\s?[)\]]"""


def undress(lines: list[Line]) -> list[Line]:
    lines = [line._replace(body=_without_markup(line.body)) for line in lines]
    lines = _without_side_names(_with_commas(_without_bullets(lines)))
    for _ in range(3):  # As in `id: 1, edges: ...` or `1. Card A: ...`
        lines = _without_lead(lines)
    lines = _without_full_stops([line if line.id else line.with_id() for line in lines])
    lines = [line._replace(body=_without_code(line.body)) for line in lines]
    return [line for line in lines if line.id or line.body.strip(" ,;[](){}")]


def _most(count: int, lines: Sequence[Line]) -> bool:
    return 2 * count > len(lines)


def _without_markup(body: str) -> str:
    body = replace_unquoted(r"(?<![^\s,;\])}])(?://.*|/\*.*?(?:\*/|$))", "", body)
    body = replace_unquoted(r"(?<![^\s,;|])(?P<m>\*\*|`)(?P<text>[^*`]++)(?P=m)", r"\g<text>", body)
    body = replace_unquoted(r",? (?:and|und|&) (?=[^,;|&]{1,70}$)", ", ", body)
    return body.rstrip(" ,;!\\")


def _without_bullets(lines: list[Line]) -> list[Line]:
    bullets = [_BULLET.match(line.body) for line in lines]
    if not _most(sum(map(bool, bullets)), lines):
        return lines
    return [
        line._replace(body=line.body[bullet.end() :]) if bullet else line
        for line, bullet in zip(lines, bullets, strict=True)
    ]


def _with_commas(lines: list[Line]) -> list[Line]:
    """`a - b - c - d` and `a / b / c / d`, where nothing else parts the edges."""
    plain = [line for line in lines if len(re.findall(f"[{DELIMITERS}]|  ", line.body)) < 2]
    for gap in (" - ", " / "):
        if _most(sum(line.body.count(gap) >= 2 for line in plain), lines):
            return [line._replace(body=replace_unquoted(gap, ", ", line.body)) for line in lines]
    return lines


def _without_side_names(lines: list[Line]) -> list[Line]:
    """`N:a E:b S:c W:d`, in any order, becomes `a, b, c, d`."""
    for pattern in (_SIDE_NAME, _SPACED_SIDE_NAME):
        bodies = [_in_order_of_sides(line.body, pattern) for line in lines]
        if _most(sum(map(bool, bodies)), lines):
            return [
                line._replace(body=body, names_sides=True) if body else line
                for line, body in zip(lines, bodies, strict=True)
            ]
    return lines


def _in_order_of_sides(body: str, pattern: re.Pattern[str]) -> str | None:
    names = list(pattern.finditer(body))[-len(SIDES) :]
    sides = find_sides([name["name"] for name in names])
    if not sides:
        return None
    ends = [name.start() for name in names[1:]] + [len(body.rstrip(" ,;.)]}"))]
    edges = [
        body[n.end() : end].strip(f" .{DELIMITERS}") for n, end in zip(names, ends, strict=True)
    ]
    lead = re.sub(r"[\w.]+\(|[({]|\[(?!\d+\])", "", body[: names[0].start()][:99]).rstrip(".")
    return lead + ", ".join(edges[index] for index in sorted(sides, key=sides.__getitem__))


def _without_lead(lines: list[Line]) -> list[Line]:
    """A lead that differs from line to line gives the ids; one that does not is dropped."""
    leads = [_lead(line.body) for line in lines]
    befores = Counter(_squeezed(lead["before"]) for lead in leads if lead)
    before, count = max(befores.items(), key=lambda item: item[1], default=("", 0))
    if not _most(count, lines):
        return lines
    leads = [lead if lead and _squeezed(lead["before"]) == before else None for lead in leads]
    ids = Counter(lead["id"] for lead in leads if lead)
    are_ids = 2 * len(ids) > ids.total()
    if not are_ids and len(ids) > 1:
        return lines
    return [
        line._replace(
            body=line.body[lead.end() :], id=line.id or (_id(line, lead) if are_ids else None)
        )
        if lead
        else line
        for line, lead in zip(lines, leads, strict=True)
    ]


def _id(line: Line, lead: re.Match[str]) -> str:
    own = line.with_id()
    return own.id if own.id and own.body == line.body[lead.end() :] else lead["id"]


def _lead(body: str) -> re.Match[str] | None:
    lead = _LEAD.match(body)
    if not lead or lead[0].count('"') % 2:
        return None
    # In `[a] [b] [c] [d]` the mark belongs to the labels.
    return lead if body.count(lead["mark"], lead.end()) < 2 or lead["id"].isdigit() else None


def _squeezed(text: str) -> str:
    return "".join(text.lower().split())


def _without_full_stops(lines: list[Line]) -> list[Line]:
    """A full stop ends a sentence, unless the other edges end in one too."""
    at_end = sum(line.body.endswith(".") for line in lines)
    within = sum(bool(re.search(r"\S\.[\s,;|]+\S", line.body)) for line in lines)
    if within >= at_end:
        return lines
    return [line._replace(body=re.sub(r"(?<=[^\s.])\.{1,3}$", "", line.body)) for line in lines]


def _without_code(body: str) -> str:
    """`cards = [Card(("red", "head"), ...` keeps its brackets only, and `"red head"`."""
    body = replace_unquoted(_CALL, "", re.sub(_ASSIGNMENT, "", body))
    return replace_unquoted(_PAIR, r'"\g<a> \g<b>"', body)
