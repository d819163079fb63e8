"""Splitting typed text and CSV into settings and cards."""

import re
from typing import NamedTuple

from knobel.models.errors import InputError
from knobel.models.monkey.puzzle import MAX_CARDS
from knobel.models.monkey.reading import settings as setting
from knobel.models.monkey.reading.draft import Draft, on_line, tidy
from knobel.models.monkey.reading.fields import (
    DELIMITERS,
    split_fields,
    split_words,
    without_comment,
)
from knobel.models.monkey.reading.notations import Notation, choose_notation
from knobel.models.monkey.reading.settings import Settings
from knobel.models.monkey.side_names import find_sides, format_order
from knobel.models.words import quoted

_OLD = ("name", "size", "border", "rotate", "order", "halves", "pair")
_MAX_LINE_LENGTH = 20_000
# Without comments and settings. Both leave room for a long preamble and labels of many words.
_MAX_LINES, _MAX_WORDS = 3 * MAX_CARDS, 150 * MAX_CARDS
# An empty row, a lone bracket, a rule as in `|---|---|`, or Excel's hint at the delimiter.
_SAYS_NOTHING = re.compile(r'(?:[\s,;|\[\]]|"")*+|(?=.*[-=]{3})[\s|+=:-]*+|sep=.')
_KEY = re.compile(r"\s*([^\W\d][\w-]*)\s*[:=](.*)")
_CARD_WORD = r"(?:card|karte|tile|piece|teil)\s+"
_ID = re.compile(rf"(?i)\s*(?:{_CARD_WORD})?([\w-]+)\s*(?::|(?<=\d)(?:\.(?!\d)|\)))(.*)")
_SIZE_LINE = re.compile(rf"{setting.SIZE}|([0-9]{{1,3}})(?:[\s,;]+([0-9]{{1,3}}))?")
_ID_COLUMN = re.compile(r"(?i)((card|karten?|tile|piece)[ _-]?)?(id|nr|no|n[uü]m+b?er|name|#)?\.?")


class _Line(NamedTuple):
    number: int
    id: str | None
    body: str  # Without the id.
    text: str


def read_text(text: str, options: Settings) -> Draft:
    draft = Draft(Settings())
    lines = _take_settings(draft, text)
    header = _find_header(lines)
    if header is None:
        _read_list(draft, lines, options)
    else:
        _skip_preamble(draft, lines[:header])
        _read_table(draft, lines[header], lines[header + 1 :], options)
    return draft


def _take_settings(draft: Draft, text: str) -> list[_Line]:
    """Apply the settings, and return the other lines that say something."""
    lines: list[_Line] = []
    words = 0
    for number, raw in enumerate(text.split("\n"), 1):
        if not raw.strip(f" {DELIMITERS}"):
            continue
        with on_line(number):
            if len(raw) > _MAX_LINE_LENGTH and not raw.lstrip().startswith("#"):
                raise InputError("this line is too long; put each card on a line of its own.")
            line = raw if _is_numbered_header(raw) else without_comment(raw)
            if _SAYS_NOTHING.fullmatch(line):
                continue
            keyed = _KEY.match(line)
            if keyed and keyed[1].lower() in setting.NAMES:
                draft.settings.read(
                    keyed[1].lower(), tidy(keyed[2].strip(f" {DELIMITERS}")), number
                )
                continue
            if keyed and keyed[1].isalpha() and setting.nearest_setting(keyed[1], _OLD):
                raise setting.unknown_setting(keyed[1])
            words += len(re.findall(rf"[^ {DELIMITERS}]+", line))
            if len(lines) == _MAX_LINES or words > _MAX_WORDS:
                raise InputError(f"this is past the limit of {MAX_CARDS} cards; use fewer.")
        named = _ID.match(line)
        card_id, body = named.groups() if named else (None, line)
        lines.append(_Line(number, card_id, body, line))
    return lines


def _is_numbered_header(line: str) -> bool:
    """`#,top,right,bottom,left` is a header and no comment."""
    return bool(re.match(rf"#[{DELIMITERS}]", line) and find_sides(split_fields(line)))


def _find_header(lines: list[_Line]) -> int | None:
    """The first line that names the four sides, unless those names are the cards' labels."""
    for index, line in enumerate(lines):
        for names in (split_fields(line.text), split_words(line.text)):
            if line.id is None and (sides := find_sides(names)):
                others = [one for one in lines if one is not line]
                labels = {label for one in others for label in split_fields(one.body, " \t;|,")}
                found = {names[column] for column in sides}
                lone_letters = not others and all(len(name) == 1 for name in found)
                return None if found <= labels or lone_letters else index
    return None


def _read_table(draft: Draft, header: _Line, lines: list[_Line], options: Settings) -> None:
    """Cards below a header. With delimiters it is a table, whose other columns are passed over."""
    delimiter = max(DELIMITERS, key=header.text.count)
    names = split_fields(header.text, delimiter)
    columns = find_sides(names)
    order = tuple((columns or find_sides(split_words(header.text)) or {}).values())
    with on_line(header.number):
        draft.settings.set("order", order)
    if not options.order:
        draft.inferred.append(f"the header orders the sides {format_order(order)}")
    if not columns or len(names) == 4 or not all(delimiter in line.text for line in lines):
        _read_list(draft, lines, options, titled=False)
        return

    rows = {line.number: split_fields(line.text, delimiter) for line in lines}
    others = [
        column
        for column in range(len(names))
        if column not in columns and any(row[column:] and row[column] for row in rows.values())
    ]
    id_column = next((column for column in others if _ID_COLUMN.fullmatch(names[column])), None)
    for column in others:
        if column != id_column:
            draft.inferred.append(f"the column {quoted(names[column])} is passed over")
    for number, row in rows.items():
        if any(row[len(names) :]):
            raise InputError("this row has more columns than the header; mend it.", line=number)
        row += [""] * len(names)
        card_id = None if id_column is None else re.sub(r"(?i)^(card|karte) ", "", row[id_column])
        draft.add_card(card_id, [row[column] for column in columns], number)


def _read_list(draft: Draft, lines: list[_Line], options: Settings, *, titled: bool = True) -> None:
    numbered = 2 * sum(line.id is not None for line in lines) >= len(lines)
    notation = choose_notation(
        [line.body for line in lines if line.id or not numbered],
        numbered,
        options.size or draft.settings.size,
    )
    draft.edges = notation.edges
    start = _first_card(lines, notation, numbered) if titled else 0
    rows = []
    for line in lines[start:]:
        cards = notation.cards(line.body)
        if not notation.reads(line.body):
            _refuse_setting(line)
        if line.id and len(cards) > 1 and notation.reads(line.body):
            raise InputError("one id names several cards; give each its own.", line=line.number)
        for card_id, edges in cards:
            draft.add_card(line.id or card_id, edges, line.number)
        rows.append(len(cards))
    if notation.remark and draft.cards:
        draft.inferred.append(notation.remark)
    _skip_preamble(draft, [line for line in lines[:start] if not _read_size(draft, line, options)])
    if len(rows) > 1 and rows[0] > 1 and len(set(rows)) == 1:
        draft.typed_size = (len(rows), rows[0])


def _first_card(lines: list[_Line], notation: Notation, numbered: bool) -> int:
    """What precedes the first card is a preamble.

    A card is known by its labels, which other cards show too. So a title of four words is not
    taken for a card, nor a first card with three edges for a title.
    """
    labels = [
        {label.lower().strip("+-") for _, edges in notation.cards(line.body) for label in edges}
        for line in lines
    ]
    reads = [notation.reads(line.body) for line in lines]
    for index, line in enumerate(lines):
        later = [labels[other] for other in range(index + 1, len(lines)) if reads[other]]
        shared = labels[index] & set().union(*later)
        if numbered and line.id and re.match(rf"(?i)\s*({_CARD_WORD}|[\w-]*\d)", line.text):
            return index
        if _SIZE_LINE.fullmatch(line.text.strip(f" {DELIMITERS}")) and not reads[index]:
            continue
        if reads[index] and numbered:
            is_card = line.id is not None and (len(line.id) <= 2 or bool(shared) or not later)
        elif reads[index]:
            is_card = bool(shared) or not re.fullmatch(r"[^\W\d]\w.* \w+", line.text.strip())
        else:
            is_card = 2 * len(shared) > len(labels[index]) and (line.id is not None) == numbered
        if is_card:
            return index
    return 0  # Nothing is clearly a card, so the first line explains what is wrong.


def _read_size(draft: Draft, line: _Line, options: Settings) -> bool:
    """Take a line such as `4`, `4 3` or `4x3` as the size. One number may also count the cards."""
    match = _SIZE_LINE.fullmatch(line.text.strip(f" {DELIMITERS}"))
    if not match:
        return False
    numbers = [number for number in match.groups() if number]
    if not options.size and numbers != [str(len(draft.cards))]:
        with on_line(line.number):
            draft.settings.read("size", "x".join(numbers))
        draft.inferred.append(f"line {line.number} is the size")
    return True


def _skip_preamble(draft: Draft, lines: list[_Line]) -> None:
    for line in lines:
        _refuse_setting(line)
    if lines:
        first, last = lines[0].number, lines[-1].number
        where = f"line {first} is" if first == last else f"lines {first} to {last} are"
        draft.inferred.append(f"{where} a title")
        if draft.settings.name is None:
            draft.settings.name = tidy(" ".join(split_fields(lines[0].text, "\t;|"))).strip(",")


def _refuse_setting(line: _Line) -> None:
    """A word, a colon and one value is meant as a setting, and must not be passed over."""
    keyed = _KEY.match(line.text)
    if keyed and len(keyed[1]) > 2 and keyed[1].isalpha() and len(split_words(keyed[2])) == 1:
        with on_line(line.number):
            raise setting.unknown_setting(keyed[1])
