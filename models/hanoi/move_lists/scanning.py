"""Scans a text line by line, and collects everything in it that looks like a list of moves.

A list is a table, a pair of brackets, or a run of lines that are moves. A line that lies within
a run, or next to it and resembles its moves, is kept as a damaged move.
"""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from functools import cached_property

from knobel.models.errors import InputError
from knobel.models.hanoi.move_lists import grammar
from knobel.models.hanoi.move_lists.lines import Line, normalized, without_comment, without_comments
from knobel.models.hanoi.move_lists.peg_names import is_ordinary
from knobel.models.hanoi.move_lists.tables import Header
from knobel.models.hanoi.position_text import parse_position

_FENCE = re.compile(r"(?:```|~~~)[^`]*+")  # Starts or ends a block of code in Markdown.
# A square bracket before another bracket, before a quoted move, or at the end of the line.
_LIST_START = re.compile(r"""(?<!\\)\[\s*+(?:[\[({]|["']\w\w|["']\w[^"']|$)""")
_BRACKET = re.compile(r"[\[\]]")
_TAG = re.compile(r"</?[a-z_]++>|\$")  # Markup such as `<answer>`, and LaTeX's dollar sign.
# Words in parentheses at the end of a line, such as `(now C is free)`.
_REMARK = re.compile(r"\s\((?=[^()]*?(?:[a-z]{3}|:))[^()]*+\)[.*]*+$")
_ELLIPSIS = re.compile(r"\.\.\.|\u2026")


@dataclass
class FoundList:
    """The lines of one list. A table also has its `header`.

    `is_block` is true for a list in a code fence, a table or brackets, and false for prose.
    `last_number` is the number of the latest move, if the list numbers its moves.
    """

    is_block: bool
    lines: list[Line] = field(default_factory=list)
    header: Header | None = None
    last_number: int | None = None

    @cached_property
    def _written(self) -> list[grammar.WrittenMove]:
        found = []
        with suppress(InputError):
            lines = without_comments(self.lines, poll=lambda: None)
            for _, text in normalized(lines, warn=lambda _: None):
                found += _moves_at_start(text)
        return found

    def moves(self) -> list[str]:
        """A text for the source and target of each move that can be read, to compare lists."""
        return [f"<{move.source} {move.target}>" for move in self._written]

    def could_be_prose(self) -> bool:
        """Whether it could be a position (`Disk 1: C`) or a legend (`A - Source`), not moves."""
        return bool(self._written) and all(
            move.form is grammar.Form.DISK_AND_TARGET
            or not (is_ordinary(move.source) and is_ordinary(move.target))
            for move in self._written
        )

    def span(self) -> str:
        first, last = self.lines[0][0], self.lines[-1][0]
        return f"line {first}" if first == last else f"lines {first} to {last}"


class Scanner:
    """Sorts lines into lists. `_between` has the lines since the last one of the current list."""

    def __init__(self) -> None:
        self._lists: list[FoundList] = []
        self._current: FoundList | None = None
        self._between: list[Line] = []
        self._in_code_fence = False
        self._open_brackets = 0  # Only square ones count.

    def take(self, number: int, line: str) -> None:
        """Process the next line. `number` is its number in the text."""
        line = _TAG.sub("", line).strip()
        text = without_comment(line)
        if _FENCE.fullmatch(line):
            self._end_list()
            self._in_code_fence = not self._in_code_fence
            self._between = []
        elif self._open_brackets:
            self._take_bracketed(number, text)
        elif self._current and (header := self._current.header) and self._is_row(header, text):
            self._extend(self._current, number, text)
        elif header := Header.on(text):
            self._start_list(FoundList(True, [(number, text)], header))
        elif _LIST_START.search(text):
            self._take_bracketed(number, text)
        elif moves := _part_with_moves(text):
            self._take_moves(number, self._numbered_by_heading(moves))
        elif text or not line or not self._in_code_fence:  # Outside a fence, `#` starts a heading.
            self._between.append((number, text or line.lstrip("#").strip()))

    def finish(self) -> list[FoundList]:
        self._end_list()
        return self._lists

    def _take_bracketed(self, number: int, text: str) -> None:
        """Collects the lists in brackets that start or continue on this line."""
        at = 0
        while self._open_brackets or (opener := _LIST_START.search(text, at)):
            if not self._open_brackets and opener:
                at = opener.start()
                self._start_list(FoundList(True))
            end = self._end_of_brackets(text, at)
            self._lists[-1].lines.append((number, text[at:end]))
            if self._open_brackets:
                return
            self._end_list()
            at = end

    def _end_of_brackets(self, text: str, start: int) -> int:
        for bracket in _BRACKET.finditer(text, start):
            self._open_brackets += 1 if bracket[0] == "[" else -1
            if not self._open_brackets:
                return bracket.end()
        return len(text)

    def _is_row(self, header: Header, text: str) -> bool:
        if text and header.reworded(text) is not None:
            return True
        is_adjacent = self._in_code_fence or not self._between
        starts_like_row = text.startswith(tuple("|0123456789"))
        return is_adjacent and starts_like_row and header.delimiter in text

    def _numbered_by_heading(self, text: str) -> str:
        """A move may have its number on a line of its own, such as `Step 3:`."""
        above = next((line for _, line in reversed(self._between) if line), "").strip("*: ")
        is_number = grammar.MARKED_NUMBER.fullmatch(f"{above}:")
        if not is_number or grammar.MARKED_NUMBER.match(text):
            return text
        self._between = [line for line in self._between if line[1].strip("*: ") != above]
        return f"{above}: {text}"

    def _take_moves(self, number: int, text: str) -> None:
        """Adds a line of moves to the current list, or starts a new list with it."""
        first = _moves_at_start(text)[0]
        current = self._current
        if current and current.last_number is not None and first.number == current.last_number + 1:
            self._between = []  # The numbers show that nothing is missing.
        elif not current or current.header or not self._continues(current, first.number):
            before = self._between[-1:]
            current = FoundList(is_block=self._in_code_fence)
            self._start_list(current)
            current.lines += [line for line in before if _resembles(line[1], text)]
        self._extend(current, number, text)
        current.last_number = _moves_at_start(text)[-1].number

    def _continues(self, current: FoundList, number: int | None) -> bool:
        """Whether a move with this number continues the list, despite the lines between."""
        if number is not None and current.last_number is not None and number != current.last_number:
            return number > current.last_number
        texts = [text for _, text in self._between]
        is_one_paragraph = all(texts) and not (texts and texts[-1].endswith(":"))
        is_shortened = any(map(_ELLIPSIS.match, texts))
        return self._in_code_fence or not any(texts) or is_one_paragraph or is_shortened

    def _extend(self, current: FoundList, number: int, text: str) -> None:
        current.lines += [*self._between, (number, text)]
        self._between = []

    def _start_list(self, one: FoundList) -> None:
        self._end_list()
        self._lists.append(one)
        self._current = one
        self._between = []

    def _end_list(self) -> None:
        current = self._current
        self._current = None
        self._open_brackets = 0
        if current and _is_position(current):
            self._lists.pop()
        elif current:
            last = current.lines[-1][1]
            current.lines += [line for line in self._between[:1] if _resembles(line[1], last)]


def _moves_at_start(text: str) -> list[grammar.WrittenMove]:
    moves = []
    with suppress(InputError):
        for move in grammar.moves_on(text):
            moves.append(move)
    return moves


def _count_moves(text: str) -> int:
    """How many moves there are on a line that holds nothing else."""
    with suppress(InputError):
        return sum(1 for _ in grammar.moves_on(text))
    return 0


def _part_with_moves(text: str) -> str:
    """The line without any words before its moves or remark after them. Empty if it is prose."""
    if grammar.stated_count(text) is not None:
        return ""
    for part in (text, _REMARK.sub("", text)):
        if _count_moves(part):
            return part
    announced = text.partition(":")[2].strip()
    return next((part for part in (text, announced) if len(_moves_at_start(part)) > 1), "")


def _resembles(text: str, move: str) -> bool:
    """Whether a line next to a list is one of its moves, damaged."""
    # Numbers and peg letters differ from move to move, so all are replaced by 0.
    one, other = (re.sub(r"[0-9]+|\b[A-Z]\b", "0", line[:100]) for line in (text, move))
    is_cut_short = bool(one) and other.startswith(one)
    return is_cut_short or SequenceMatcher(None, one, other).ratio() > 0.7


def _is_position(one: FoundList) -> bool:
    """Whether the brackets hold stacks of disks, such as `[[],[],[2,1]]`, and not moves."""
    text = "".join(text for _, text in one.lines).replace(" ", "")
    with suppress(InputError):
        return text.startswith("[[") and bool(parse_position(text))
    # Even if it is no valid position, a few brackets with an empty pair are stacks.
    return "[]" in text and text.count("[") <= 5
