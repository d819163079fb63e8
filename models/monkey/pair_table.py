"""Reads a list of pairs as a spreadsheet saves it: finds the separator and the header row."""

import csv
import re
from io import StringIO

from knobel.models.errors import InputError
from knobel.models.files import check_length
from knobel.models.monkey.pair_list import PairList, Row, filled_rows
from knobel.models.words import listed, quoted

# In order of preference: texts often hold commas, seldom semicolons, and never tabs.
SEPARATORS = {"tab": "\t", "semicolon": ";", "comma": ","}

_HEADER_WORD = re.compile(
    r"(?:question|answer|problem|solution|result|term|definition|meaning|word|translation|prompt"
    r"|response|clue|match|front|back|text|image|picture|expression|value|sum|task"
    r"|country|capital|english|german|french|spanish|italian|latin|russian|turkish|arabic|polish"
    r"|frage|antwort|aufgabe|lösung|ergebnis|begriff|bedeutung|erklärung|wort|vokabel|übersetzung"
    r"|vorderseite|rückseite|bild|wert|land|hauptstadt|deutsch|englisch|französisch"
    r"|spanisch|italienisch|latein|russisch|türkisch|arabisch|polnisch|français|español|réponse"
    r"|pregunta|respuesta)(?:s|e?n)?|(?:column|spalte|side|seite) ?[12ab]"
)


def parse_pair_list(text: str, header: bool | None, separator: str | None) -> PairList:
    """`header` says whether the first row is one, and None leaves that to be inferred."""
    check_length(len(text))
    text = text.removeprefix("\ufeff")
    if declared := re.match(r'"?sep=([\t;,])"?[\t;,]*\r?\n', text):  # Excel's own declaration.
        text = text[declared.end() :]
        separator = separator or declared[1]
    warnings: list[str] = []
    if separator is None:
        separator = _choose_separator(text)
        warnings += _separator_doubts(text, separator)
    elif separator not in SEPARATORS.values():
        if separator not in SEPARATORS:
            choices = listed(SEPARATORS, "or")
            raise InputError(f"there is no separator {quoted(separator)}; write {choices}.")
        separator = SEPARATORS[separator]
    rows = filled_rows(_split(text, separator))

    # Rows of one cell above a header are a title. Anywhere else, they are distractors.
    first = next((index for index, row in enumerate(rows) if len(row.texts) > 1), None)
    header_row = None
    inferred = []
    if first is not None:
        row = rows[first]
        if header is None:
            header = _looks_like_header(row, rows[first + 1 :])
            verdict = "a header" if header else "a pair, not a header"
            inferred.append(f"row {row.number} ({listed(map(quoted, row.texts))}) is {verdict}")
        if header:
            inferred += [f"row {title.number} is a title" for title in rows[:first]]
            header_row, rows = row, rows[first + 1 :]
    inferred += [
        f"row {number} ({quoted(texts[0])}) is a distractor"
        for number, texts in rows
        if len(texts) == 1
    ]
    return PairList(rows, header_row, tuple(inferred), tuple(warnings))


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
        for other in names.keys() - {chosen}:
            if len(cells) == 1 and cells[0].count(other) == 1:
                return [
                    f"row {number} has a {names[other]}, but the list is split at each "
                    f"{names[chosen]}, so this row is a distractor; if it is a pair, use the same "
                    "separator in all rows."
                ]
    return []


def _looks_like_header(row: Row, rows_below: tuple[Row, ...]) -> bool:
    """Whether both cells are usual column names, or words above a table of calculations."""
    if all(_HEADER_WORD.fullmatch(text.casefold().strip(": ")) for text in row.texts):
        return True
    pairs = [texts for _, texts in rows_below if len(texts) == 2]
    calculations = [pair for pair in pairs if all(map(_has_digit, pair))]
    return len(pairs) == len(calculations) > 2 and not any(map(_has_digit, row.texts))


def _has_digit(text: str) -> bool:
    return any(character.isdigit() for character in text)
