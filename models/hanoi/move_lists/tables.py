"""Reads tables with a header: CSV, Markdown, and columns that are separated by spaces."""

import csv
import re
from dataclasses import dataclass

from knobel.models.hanoi.move_lists.grammar import NUMBER, PEG, column_named

_HEADING = re.compile(r"(?:[^\W\d]|#)[\w #.()/-]{0,30}|")  # A column's name, which may be empty.
_DIVIDING_LINE = re.compile(r"[-=+:|,;\s]*+")


@dataclass(frozen=True)
class Header:
    """`columns` has the index of each column that is read; `unread` names those that are not.

    The keys of `columns` are "source", "target", "disk", "move" (a whole move) and "number".
    """

    delimiter: str
    columns: dict[str, int]
    unread: tuple[str, ...]

    @classmethod
    def on(cls, line: str) -> "Header | None":
        """The header on this line, or None if it does not name the columns of a move."""
        delimiter = next((mark for mark in "|\t;," if mark in line), " ")
        names = _cells(line, delimiter) if len(line) < 500 else []
        if len(names) < 2 or not all(map(_HEADING.fullmatch, names)):
            return None
        kinds = list(map(column_named, names))
        columns = {kind: place for place, kind in enumerate(kinds) if kind}
        if "target" in columns and ("source" in columns or "disk" in columns):
            columns.pop("move", None)  # Then it is the move's number.
        elif "move" not in columns or len(columns) < 2:
            return None
        unread = tuple(name for name, kind in zip(names, kinds, strict=True) if not kind)
        is_unclear = kinds.count("source") > 1 or kinds.count("target") > 1
        if is_unclear or (unread and delimiter == " "):
            return None
        return cls(delimiter, columns, unread)

    def reworded(self, row: str) -> str | None:
        """The row as a plain move: empty for a dividing line, or None if it is not a move."""
        if _DIVIDING_LINE.fullmatch(row):
            return ""
        cells = _cells(row, self.delimiter)
        found = {kind: cells[at] if at < len(cells) else "" for kind, at in self.columns.items()}
        if "move" in found:
            move = found["move"]
        elif "source" not in found:
            move = f"to {found['target']}" if found["disk"] and found["target"] else ""
        elif PEG.fullmatch(found["source"]) and PEG.fullmatch(found["target"]):
            move = f"from {found['source']} to {found['target']}"
        else:
            return None
        if not found.get("disk"):
            return move or None
        disk = re.fullmatch(rf"[A-Za-z ]*+({NUMBER})", found["disk"])
        return f"disk {disk[1]} {move}" if disk else None


def _cells(line: str, delimiter: str) -> list[str]:
    try:
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
    except csv.Error:
        return []
    return [cell.strip().strip("*`") for cell in cells]
