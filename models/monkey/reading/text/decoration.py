"""Removes the decoration from the lines of a list, so that only ids and edges remain.

Decoration is what most lines have in the same place: a bullet, a running number, the names of the
sides, a closing full stop, or the source code around the cards. So each step looks at all lines.
"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from knobel.models.monkey.board import SIDES
from knobel.models.monkey.reading.fields import DELIMITERS, replace_unquoted
from knobel.models.monkey.reading.lines import CARD_WORD, Line
from knobel.models.monkey.side_names import find_sides

_BULLET = re.compile(
    r"""\s*(?: (?:[-*+>~]+ | -> | o(?=\t)) \s+ (?:\[[ xX]\]\s+)?    # Typed, perhaps with a box
             | [\u00b7\u2022\u2023\u2043\u2192\u21d2\u25a0-\u25ff\u2610-\u2714\u27a1-\u27a4]
               (?![,;+-]) \s*
             | [\uf000-\uf0ff] \s* )                                # Word's symbol font""",
    re.VERBOSE,
)
# The start of a line up to its id and the mark after that: `Card #1:`, `tiles[3] =` or `(a)`.
_LINE_PREFIX = re.compile(
    r"""(?P<before> [^\d,;|]{0,30}? )
        \b (?!n[or]\.) (?P<id> \w{1,64}+ )
        (?P<mark> ["']? (?:[\])}] | \.(?=\s))? (?:\ card)? \s*
                  (?: => | -> | [:=\u2192] | (?<=\s)-+\s )
                | [\])}] (?![+-][\s,;]) \.? | \.(?=\s) )""",
    re.VERBOSE | re.IGNORECASE,
)
_CARD_HEADING = re.compile(rf"(?i)[\W_]*{CARD_WORD}\s*#?(?:\d+|\b\w)[\W_]*")
# `N:`, `top=` or `"top":`; and without a mark, the `N` of `N red+` or `N red head`.
_SIDE_NAME = re.compile(r"""(?<![^\s,;|(\[{.>])(["']?)(?P<name>[^\W\d]{1,20}+)\1\s?[:=]\s*""")
_SPACED_SIDE_NAME = re.compile(r"(?<![^\s,;|])(?P<name>[^\W\d]{1,20}+) (?=[^\s,;|]+(?:[+-]| \w))")
_WORD_SEPARATORS = (" - ", " / ", " -> ", " & ")

# `// note` or `/* note */`; `**bold**`; the "and" before a last item; `cards =` before a list.
_COMMENT = r"(?<![^\s,;\])}])(?://.*|/\*.*?(?:\*/|$))"
_EMPHASIS = r"(?<![^\s,;|])(?P<mark>\*\*|`)(?P<text>[^*`]++)(?P=mark)"
_LAST_AND = r",? (?:and|und) (?=[^,;|]{1,70}$)"
_ASSIGNMENT = r"^[\w\s.:<>\[\]*&]{1,60}=\s*(?=[(\[{]|new |[\w.]+\()"
# A name before a bracket that holds a list or another bracket; `red(1)` is a label.
_CALL = r"(?:\bnew\s)?(?<![\w.])[\w.:<>]{1,60}+(?:\[\]\s?)?(?=[(\[{][^()\[\]{},]*+[(\[{,])"
# A picture and its half in brackets: `("red", "head")`.
_PAIR = r"""[(\[]\s?["']?(?P<a>[\w.+-]++)["']?,\s?["']?(?P<b>[\w.+-]++)["']?\s?[)\]]"""


def strip_decoration(lines: list[Line]) -> list[Line]:
    lines = [line._replace(body=_without_markup(line.body)) for line in lines]
    lines = _without_bullets(lines)
    lines = _join_multiline_cards(lines)
    lines = _separators_to_commas(lines)
    lines = _without_side_names(lines)
    for _ in range(3):  # Prefixes may nest, as in `id: 1, edges: ...` or `1. Card A: ...`
        lines = _without_line_prefix(lines)
    lines = _without_full_stops([line if line.id else line.with_id() for line in lines])
    lines = [line._replace(body=_without_code(line.body)) for line in lines]
    return [line for line in lines if line.id or line.body.strip(" ,;[](){}")]


def _is_majority(count: int, lines: Sequence[Line]) -> bool:
    return 2 * count > len(lines)


def _without_markup(body: str) -> str:
    """Remove code comments, Markdown emphasis, the "and" before a last item, and end marks."""
    body = re.sub(r'^\s*"([^"]*)"[\s,;]*$', r"\1", body)  # A spreadsheet's only column.
    for pattern, replacement in ((_COMMENT, ""), (_EMPHASIS, r"\g<text>"), (_LAST_AND, ", ")):
        body = replace_unquoted(pattern, replacement, body)
    return re.sub(r"(?<=[^\s,;!])!{1,3}$", "", body.rstrip(" ,;\\"))


def _without_bullets(lines: list[Line]) -> list[Line]:
    bullets = [_BULLET.match(line.body) for line in lines]
    kinds = Counter(bullet[0].split()[0] for bullet in bullets if bullet)
    if not _is_majority(max(kinds.values(), default=0), lines):
        return lines
    return [
        line._replace(body=line.body[bullet.end() :]) if bullet else line
        for line, bullet in zip(lines, bullets, strict=True)
    ]


def _join_multiline_cards(lines: list[Line]) -> list[Line]:
    """Below a heading such as `Card 1:`, the edges may have lines of their own."""
    headings = [_CARD_HEADING.fullmatch(line.body[:99]) for line in lines]
    starts = [index for index, heading in enumerate(headings) if heading]
    if len(starts) < 2:
        return lines
    joined = lines[: starts[0]]
    for start, end in pairwise([*starts, len(lines)]):
        edges = ", ".join(line.body.strip() for line in lines[start + 1 : end])
        joined.append(lines[start]._replace(body=f"{lines[start].body.strip(' :#')}: {edges}"))
    return joined


def _separators_to_commas(lines: list[Line]) -> list[Line]:
    """`a - b - c - d` and `a / b / c / d`, where nothing else separates the edges."""
    plain = [line for line in lines if len(re.findall(f"[{DELIMITERS}]|  ", line.body)) < 2]
    for separator in _WORD_SEPARATORS:
        if _is_majority(sum(line.body.count(separator) >= 2 for line in plain), lines):
            bodies = (replace_unquoted(separator, ", ", line.body) for line in lines)
            return [line._replace(body=body) for line, body in zip(lines, bodies, strict=True)]
    return lines


def _without_side_names(lines: list[Line]) -> list[Line]:
    """`N:a E:b S:c W:d`, in any order, becomes `a, b, c, d`."""
    for pattern in (_SIDE_NAME, _SPACED_SIDE_NAME):
        bodies = [_in_order_of_sides(line.body, pattern) for line in lines]
        if _is_majority(sum(map(bool, bodies)), lines):
            return [
                line._replace(body=body, sides_are_named=True) if body else line
                for line, body in zip(lines, bodies, strict=True)
            ]
    return lines


def _in_order_of_sides(body: str, pattern: re.Pattern[str]) -> str | None:
    """The line with its edges clockwise and without side names, if it names all four sides."""
    names = list(pattern.finditer(body))[-len(SIDES) :]
    sides = find_sides([name["name"] for name in names])
    if not sides:
        return None
    ends = [name.start() for name in names[1:]] + [len(body.rstrip(" ,;.)]}"))]
    edges = [body[name.end() : end] for name, end in zip(names, ends, strict=True)]
    ordered = (edges[index] for index in sorted(sides, key=sides.__getitem__))
    # What precedes the sides may hold an id, but drop the brackets that it leaves open.
    prefix = re.sub(r"[\w.]+\(|[({]|\[(?!\d+\])", "", body[: names[0].start()][:99]).rstrip(".")
    return prefix + ", ".join(edge.strip(f" .{DELIMITERS}") for edge in ordered)


def _without_line_prefix(lines: list[Line]) -> list[Line]:
    """Remove a prefix that most lines have. If it differs from line to line, it gives the ids."""
    prefixes = [_line_prefix(line.body) for line in lines]
    befores = Counter(_without_spaces(prefix["before"]) for prefix in prefixes if prefix)
    before, count = max(befores.items(), key=lambda item: item[1], default=("", 0))
    if not _is_majority(count, lines):
        return lines
    prefixes = [
        prefix if prefix and _without_spaces(prefix["before"]) == before else None
        for prefix in prefixes
    ]
    ids = Counter(prefix["id"] for prefix in prefixes if prefix)
    # A single prefix is an id, unless it names a whole list, as in `cards = [[...], [...]]`.
    are_ids = len(ids) > 1 or (count == 1 and not re.search(r"[\])],\s*[\[(]", lines[-1].body))
    if are_ids and 2 * len(ids) <= ids.total():  # They recur, so they are labels.
        return lines
    stripped = []
    for line, prefix in zip(lines, prefixes, strict=True):
        if prefix:
            card_id = line.id or (_id(line, prefix) if are_ids else None)
            line = line._replace(body=line.body[prefix.end() :], id=card_id)
        stripped.append(line)
    return stripped


def _id(line: Line, prefix: re.Match[str]) -> str:
    """The last word of a prefix, or all of an id such as `my-1`."""
    own = line.with_id()
    return own.id if own.id and own.body == line.body[prefix.end() :] else prefix["id"]


def _line_prefix(body: str) -> re.Match[str] | None:
    prefix = _LINE_PREFIX.match(body)
    if not prefix or prefix[0].count('"') % 2:
        return None
    # In `[a] [b] [c] [d]` the mark belongs to the labels.
    mark_recurs = body.count(prefix["mark"], prefix.end()) >= 2
    return None if mark_recurs and not prefix["id"].isdigit() else prefix


def _without_spaces(text: str) -> str:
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
