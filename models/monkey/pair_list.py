"""A list of pairs and distractors, from which a puzzle with texts is made, and its limits."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

from knobel.models.errors import InputError
from knobel.models.monkey.texts import RowError, RowFault, check_text
from knobel.models.words import plural, quoted

MIN_PAIRS = 2
MAX_PAIRS = 60
MAX_ROWS = 130  # Enough for the most pairs, and a distractor on every outer edge.

# Invisible marks that come along when text is copied: zero-width spaces and direction overrides.
_INVISIBLE = re.compile("[\u200b\ufeff\u202a-\u202e\u2066-\u2069]")


@contextmanager
def in_row(number: int, kind: RowFault | None = None) -> Iterator[None]:
    """Give a RowError its row. With a `kind`, any other InputError becomes a RowError too."""
    try:
        yield
    except InputError as error:
        kind = error.kind if isinstance(error, RowError) else kind
        if kind is None:
            raise
        raise RowError(error.problem, kind, line=number) from None


class Row(NamedTuple):
    """A row's number, counted from 1, and its two texts, or the one text of a distractor."""

    number: int
    texts: tuple[str, ...]


@dataclass(frozen=True)
class PairList:
    """The rows of a list that are not empty.

    `header` is the row that was left out as one. `inferred` says how the file was read, and
    `warnings` are the doubts about that.
    """

    rows: tuple[Row, ...]
    header: Row | None = None
    inferred: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()

    def check(self) -> None:
        """Raise InputError if no puzzle can be made from these rows."""
        for number, texts in self.rows:
            with in_row(number):
                _check_row(texts)
        if not MIN_PAIRS <= len(self.pairs) <= MAX_PAIRS:
            raise InputError(
                f"this list has {plural(len(self.pairs), 'pair')}, and a puzzle takes {MIN_PAIRS} "
                f"to {MAX_PAIRS}; give each pair a row of two cells, such as 7 x 8,56."
            )
        pairs = [row for row in self.rows if len(row.texts) == 2]
        pair_rows = {text: row.number for row in pairs for text in row.texts}
        for number, (text, *partner) in self.rows:
            if not partner and text in pair_rows:
                raise RowError(
                    f"{quoted(text)} stands alone, so it must fit nothing, but it is in the pair "
                    f"in row {pair_rows[text]}; give it a partner, or remove it.",
                    "alone",
                    line=number,
                )

    @property
    def pairs(self) -> tuple[tuple[str, str], ...]:
        return tuple((texts[0], texts[1]) for _, texts in self.rows if len(texts) == 2)

    @property
    def distractors(self) -> tuple[str, ...]:
        return tuple(texts[0] for _, texts in self.rows if len(texts) == 1)

    @property
    def row_of_text(self) -> dict[str, int]:
        """The first row in which each text occurs."""
        rows: dict[str, int] = {}
        for number, texts in self.rows:
            for text in texts:
                rows.setdefault(text, number)
        return rows


def _check_row(texts: tuple[str, ...]) -> None:
    if len(texts) > 2:
        raise RowError(
            f"there are {len(texts)} cells, and a pair has two; remove {quoted(texts[2])}, or put "
            "double quotes around a text that holds a comma or semicolon.",
            "cells",
        )
    for text in texts:
        check_text(text)


def filled_rows(table: Iterable[Sequence[object] | str]) -> tuple[Row, ...]:
    """Number the rows, and leave out empty cells and rows.

    Texts that differ only in their spaces look the same, so they all get the first one's spelling.
    """
    rows: list[Row] = []
    spellings: dict[str, str] = {}
    for number, cells in enumerate(table, 1):
        texts = []
        for cell in [cells] if isinstance(cells, str) else cells:
            text = "" if cell is None else _cleaned(str(cell))
            if text:
                texts.append(spellings.setdefault(" ".join(text.split()), text))
        if texts:
            rows.append(Row(number, tuple(texts)))
        if len(rows) > MAX_ROWS:
            raise too_many_rows()
    return tuple(rows)


def too_many_rows() -> InputError:
    return InputError(
        f"this list is past the limit of {MAX_PAIRS} pairs and {MAX_ROWS} rows; "
        "split it into several puzzles."
    )


def _cleaned(cell: str) -> str:
    text = _INVISIBLE.sub("", unicodedata.normalize("NFC", cell)).replace("\t", " ")
    lines = (line.strip() for line in text.splitlines())
    return "\n".join(filter(None, lines))
