"""Reads a list of pairs as a spreadsheet saves it: finds the separator and the header row."""

import csv
import re
from collections.abc import Iterator
from io import StringIO

from knobel.models.errors import InputError
from knobel.models.files import check_length
from knobel.models.monkey.pair_list import PairList, Row, filled_rows, too_many_rows
from knobel.models.words import listed, quoted

# In order of preference: texts often hold commas, seldom semicolons, and never tabs.
SEPARATORS = {"tab": "\t", "semicolon": ";", "comma": ","}

_MAX_LINES = 1000  # With empty rows, and line breaks within cells.
_HEADER_WORD = re.compile(
    r"(?:question|answer|problem|solution|result|term|definition|meaning|word|translation|prompt"
    r"|response|clue|match|front|back|text|image|picture|expression|value|sum|task"
    r"|country|capital|english|german|french|spanish|italian|latin|russian|turkish|arabic|polish"
    r"|frage|antwort|aufgabe|lösung|ergebnis|begriff|bedeutung|erklärung|wort|vokabel|übersetzung"
    r"|vorderseite|rückseite|bild|wert|land|hauptstadt|deutsch|englisch|französisch"
    r"|spanisch|italienisch|latein|russisch|türkisch|arabisch|polnisch|français|español|réponse"
    r"|pregunta|respuesta)(?:s|e?n)?|(?:column|spalte|side|seite) ?[12ab]"
)
_TOTAL_WORD = re.compile(r"(?:grand )?total|sum|summe|gesamt\w*")


def parse_pair_list(text: str, header: bool | None, separator: str | None) -> PairList:
    """`header` says whether the first row is one, and None leaves that to be inferred."""
    check_length(len(text))
    text = text.removeprefix("\ufeff")
    text = re.sub(r"(?m)^```\w*(?=\r?$)", "", text)  # As pasted from a chat.
    if declared := re.match(r'"?sep=([\t;,])"?[\t;,]*\r?\n', text):  # Excel's own declaration.
        text = text[declared.end() :]
        separator = separator or declared[1]
    text = _without_empty_end(text)
    inferred: list[str] = []
    warnings: list[str] = []
    if separator is None:
        separator = _choose_separator(text)
        warnings += _separator_doubts(text, separator)
    table = _split(text, _separator_named(separator))
    if header is not False:
        table = _without_other_columns(table, inferred)
    rows = filled_rows(table)

    header_row = None
    first_pair = next((row for row in rows if len(row.texts) > 1), None)
    if first_pair and header is not False:
        if _looks_like_header(first_pair, rows):
            header_row = first_pair
        elif header:
            header_row = rows[0]
        if header is None:
            cells = listed(map(quoted, first_pair.texts))
            verdict = "a header" if header_row else "a pair, not a header"
            inferred.append(f"row {first_pair.number} ({cells}) is {verdict}")
    if header_row:
        start = rows.index(header_row)
        inferred += [f"row {title.number} is a title" for title in rows[:start]]
        rows = rows[start + 1 :]
    for number, (first, *partner) in rows:
        if not partner:
            inferred.append(f"row {number} ({quoted(first)}) is a distractor")
    if rows and header is not False:
        warnings += _row_doubts(rows, has_header=header_row is not None)
    return PairList(rows, header_row, tuple(inferred), tuple(warnings))


def _without_empty_end(text: str) -> str:
    """Drop the empty rows that spreadsheets append, and refuse a far too long file unparsed."""
    filled_length = len(text.rstrip(" \t\r\n;,"))
    last_line_end = re.compile(r"[\r\n]|$").search(text, filled_length)
    assert last_line_end
    text = text[: last_line_end.start()]
    if len(text.splitlines()) > _MAX_LINES:
        raise too_many_rows()
    return text


def _separator_named(name: str) -> str:
    if name not in (*SEPARATORS, *SEPARATORS.values()):
        raise InputError(f"there is no separator {quoted(name)}; write {listed(SEPARATORS, 'or')}.")
    return SEPARATORS.get(name, name)


def _without_other_columns(table: list[list[str]], inferred: list[str]) -> list[list[str]]:
    """Keep two columns if the header names just those two, as in `No.;Question;Answer;Notes`."""
    header = next((cells for cells in table if sum(map(bool, cells)) > 1), [])
    kept = [column for column, cell in enumerate(header) if _is_header_word(cell)]
    others = [cell for cell in header if cell.strip() and not _is_header_word(cell)]
    if len(kept) != 2 or not others:
        return table
    inferred += [f"the column {quoted(name)} is left out" for name in others]
    return [[cells[column] for column in kept if column < len(cells)] for cells in table]


def _row_doubts(rows: tuple[Row, ...], *, has_header: bool) -> Iterator[str]:
    """Doubt rows that may be a title, a second header or a total."""
    first, last = rows[0], rows[-1]
    if len(first.texts) == 1 and not has_header:
        yield _doubt(first, "a title")
    for row in rows[:3]:  # A header stands at the top, perhaps below a title.
        if len(row.texts) == 2 and all(map(_is_header_word, row.texts)):
            yield _doubt(row, "a header")
    if _TOTAL_WORD.fullmatch(last.texts[0].casefold().strip(":")) and _has_digit(last.texts[-1]):
        yield _doubt(last, "a total")


def _doubt(row: Row, kind: str) -> str:
    cells = listed(map(quoted, row.texts))
    return f"row {row.number} ({cells}) is printed on the cards; if it is {kind}, remove it."


def _split(text: str, separator: str) -> list[list[str]]:
    """Split CSV. In a line that breaks CSV's rules for quotes, the quotes are part of the text."""
    lines = StringIO(text, newline="").readlines()
    table = []
    start = 0
    while start < len(lines):
        remaining = (lines[index] for index in range(start, len(lines)))
        reader = csv.reader(remaining, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            table.append(next(reader))
            start += reader.line_num
        except csv.Error:
            table.append(lines[start].split(separator))
            start += 1
    return table


def _rows_split_by(text: str, separator: str) -> int:
    return sum(len(cells) > 1 for cells in _split(text, separator))


def _choose_separator(text: str) -> str:
    """Take the first separator that splits more than half as many rows as any other does."""
    rows_split = {separator: _rows_split_by(text, separator) for separator in SEPARATORS.values()}
    most = max(rows_split.values())
    return next((separator for separator, rows in rows_split.items() if 2 * rows > most), ",")


def _separator_doubts(text: str, chosen: str) -> list[str]:
    """Doubt the choice if it leaves rows whole that another separator splits into two cells."""
    names = {separator: name for name, separator in SEPARATORS.items()}
    for number, cells in enumerate(_split(text, chosen), 1):
        for other in names:
            if other != chosen and len(cells) == 1 and cells[0].count(other) == 1:
                return [
                    f"row {number} has a {names[other]}, but the list is split at each "
                    f"{names[chosen]}, so this row is a distractor; if it is a pair, use the same "
                    "separator in all rows."
                ]
    return []


def _looks_like_header(row: Row, rows: tuple[Row, ...]) -> bool:
    """Whether both cells are usual column names, or words above a table of calculations."""
    if all(map(_is_header_word, row.texts)):
        return True
    pairs = [texts for number, texts in rows if len(texts) == 2 and number > row.number]
    calculations = [pair for pair in pairs if all(map(_has_digit, pair))]
    only_calculations = len(calculations) == len(pairs) and len(pairs) >= 3  # Fewer prove little.
    return only_calculations and not any(map(_has_digit, row.texts))


def _is_header_word(text: str) -> bool:
    return bool(_HEADER_WORD.fullmatch(text.casefold().strip(": ")))


def _has_digit(text: str) -> bool:
    return any(character.isdigit() for character in text)
