"""Reads cards from a table whose header names the sides: CSV, a spreadsheet, or Markdown."""

import csv
import re
from collections.abc import Iterator

from knobel.models.errors import InputError
from knobel.models.monkey.reading.draft import Draft
from knobel.models.monkey.reading.fields import DELIMITERS
from knobel.models.monkey.reading.ignored_content import ignore_column
from knobel.models.monkey.reading.lines import CARD_WORD, Line
from knobel.models.monkey.side_names import find_sides

_ID_COLUMN = re.compile(rf"(?i)({CARD_WORD}n?[ _-]?)?(id|nr|no|n[uü]m+b?er|name|#)?\.?")
# An id with decoration around it: `Card #1`, `**1.**`, or a spreadsheet's `1.0`.
_DECORATED_ID = re.compile(rf"(?i)[\s*]*(?:{CARD_WORD} )?#?(.*?)(?:\.0?)?[\s*]*")


def is_table(header: Line, lines: list[Line]) -> bool:
    """Whether it has more columns than the four sides. Otherwise it is read as a list."""
    (_, names), *rows = _rows([header, *lines])
    return len(names) > 4 and bool(find_sides(names)) and all(len(row) > 1 for _, row in rows)


def read_table(draft: Draft, header: Line, lines: list[Line]) -> Draft:
    (_, names), *rows = _rows([header, *lines])
    sides = find_sides(names) or {}
    other_columns = [
        column
        for column in range(len(names))
        if column not in sides and any(row[column:] and row[column] for _, row in rows)
    ]
    id_columns = (column for column in other_columns if _ID_COLUMN.fullmatch(names[column]))
    id_column = next(id_columns, None)
    for column in other_columns:
        if column != id_column:
            ignore_column(draft, names[column], header.number)
    for number, row in rows:
        if any(row[len(names) :]):
            raise InputError("this row has more columns than the header; correct it.", line=number)
        row += [""] * len(names)  # A short row ends in empty fields.
        if not any(row[column] for column in sides):
            draft.inferred.append(f"line {number} holds no edge")
            continue
        card_id = None if id_column is None else _DECORATED_ID.sub(r"\1", row[id_column][:99])
        draft.add_card(card_id, [_unmarked(row[column]) for column in sides], number)
    return draft


def _rows(lines: list[Line]) -> Iterator[tuple[int, list[str]]]:
    """Each row with the number of its first line, since a quoted field may hold line breaks."""
    delimiter = max(DELIMITERS, key=lines[0].text.count)
    texts = (f"{line.text}\n" for line in lines)
    reader = csv.reader(texts, delimiter=delimiter, skipinitialspace=True)
    start = 0
    try:
        for row in reader:
            yield lines[start].number, [field.strip() for field in row]
            start = reader.line_num
    except csv.Error:
        raise InputError("a quote is never closed; close it.", line=lines[start].number) from None


def _unmarked(field: str) -> str:
    """Without Markdown's marks or single quotes around it."""
    match = re.fullmatch(r"(\*\*|`|')([^*`']+)\1", field)
    return match[2] if match else field
