"""Finding the last move list in a text that also holds prose.

A damaged line stays in its list, which is then refused: leaving it out would mend the list, and
taking an earlier list instead would grade a draft.
"""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from difflib import SequenceMatcher

from knobel.models.errors import InputError
from knobel.models.hanoi.move_lists import grammar
from knobel.models.hanoi.move_lists.lines import (
    LINES_PER_POLL,
    Line,
    content,
    plain,
    without_comment,
)
from knobel.models.hanoi.move_lists.tables import Header
from knobel.models.hanoi.position_text import parse_position

MAX_TEXT = 2_000_000  # Characters.

_FENCE = re.compile(r"(?:```|~~~)[^`]*+")
_OPENER = re.compile(r"""(?<!\\)\[\s*+(?:[\[({]|["']\w\w|["']\w[^"']|$)""")
_BRACKET = re.compile(r"[\[\]]")
_TAG = re.compile(r"</?[a-z_]++>|\$")
_REMARK = re.compile(r"\s\((?=[^()]*?(?:[a-z]{3}|:))[^()]*+\)[.*]*+$")
_ELLIPSIS = re.compile(r"\.\.\.|\u2026")


@dataclass
class _List:
    """`set_off` tells a list in a fence, a table or brackets from lines of prose."""

    set_off: bool
    lines: list[Line] = field(default_factory=list)
    header: Header | None = None
    last_number: int | None = None

    def pegs(self) -> list[str]:
        """Source and target of each move that can be made out."""
        found = []
        with suppress(InputError):
            for _, text in plain(content(self.lines, lambda: None), lambda _: None):
                found += [f"<{move.source} {move.target}>" for move in _moves_at_start(text)]
        return found

    def span(self) -> str:
        first, last = self.lines[0][0], self.lines[-1][0]
        return f"line {first}" if first == last else f"lines {first} to {last}"


def last_list(
    texts: Iterable[str], warn: Callable[[str], None], poll: Callable[[], None]
) -> list[Line]:
    finder = _Finder()
    for number, text in enumerate(_within_limit(texts), 1):
        if not number % LINES_PER_POLL:
            poll()
        finder.take(number, _TAG.sub("", text).strip())
    lists = _candidates(finder.finish())
    chosen, moves = lists.pop()
    while lists and _quotes(chosen, moves, *lists[-1]):
        warn(f"The moves on {chosen.span()} only quote a part of the list, and were passed over.")
        chosen, moves = lists.pop()
    text = "".join(moves)
    if rivals := [one for one, pegs in lists if "".join(pegs) not in text]:
        warn(f"Another list, on {rivals[-1].span()}, was passed over. Check which one is meant.")
    return chosen.lines


def _candidates(found: list[_List]) -> list[tuple[_List, list[str]]]:
    """A single move is a list only if there is no other: prose quotes moves all the time."""
    lists = [(one, one.pegs()) for one in found]
    if longer := [(one, pegs) for one, pegs in lists if len(pegs) > 1 or _is_damaged(one)]:
        return longer
    single = [(one, pegs) for one, pegs in lists if pegs]
    if not single:
        raise InputError("there is no move list in this text; write moves like 1AB or [1,0,2].")
    if any(pegs != single[0][1] for _, pegs in single):
        raise InputError(
            "the moves stand one by one between other text; number them, or put them together.",
            line=single[0][0].lines[0][0],
        )
    return single


def _within_limit(texts: Iterable[str]) -> list[str]:
    kept, length = [], 0
    for text in texts:
        kept.append(text)
        length += len(text) + 1
        if length > MAX_TEXT:
            raise InputError(
                f"this is past the limit of {MAX_TEXT:,} characters for --extract; "
                "give the list alone."
            )
    return kept


def _quotes(later: _List, part: list[str], earlier: _List, whole: list[str]) -> bool:
    is_part = 0 < len(part) < len(whole) and "".join(part) in "".join(whole)
    return earlier.set_off and not later.set_off and is_part


def _is_damaged(one: _List) -> bool:
    """Whether it is a list for certain, however little of it can be read."""
    if one.header:
        return any(one.header.reworded(text) for _, text in one.lines[1:])
    return len(grammar.BRACKETS.findall(" ".join(text for _, text in one.lines))) > 1


class _Finder:
    """Sorts lines into lists. `_between` has the lines since the last one of the current list."""

    def __init__(self) -> None:
        self._lists: list[_List] = []
        self._current: _List | None = None
        self._between: list[Line] = []
        self._fenced = False
        self._depth = 0

    def take(self, number: int, line: str) -> None:
        text = without_comment(line)
        if _FENCE.fullmatch(line):
            self._close()
            self._fenced, self._between = not self._fenced, []
        elif self._depth:
            self._take_bracketed(number, text)
        elif self._current and (header := self._current.header) and self._is_row(header, text):
            self._extend(self._current, number, text)
        elif header := Header.on(text):
            self._open(_List(True, [(number, text)], header))
        elif _OPENER.search(text):
            self._take_bracketed(number, text)
        elif moves := _moves_in(text):
            self._take_moves(number, self._numbered_by_heading(moves))
        elif text or not line or not self._fenced:  # Outside a fence, `#` starts a heading.
            self._between.append((number, text or line.lstrip("#").strip()))

    def finish(self) -> list[_List]:
        self._close()
        return self._lists

    def _take_bracketed(self, number: int, text: str) -> None:
        """The lists in brackets that start or go on in this line."""
        at = 0
        while self._depth or (opener := _OPENER.search(text, at)):
            if not self._depth and opener:
                at = opener.start()
                self._open(_List(True))
            end = self._end_of_brackets(text, at)
            self._lists[-1].lines.append((number, text[at:end]))
            if self._depth:
                return
            self._close()
            at = end

    def _end_of_brackets(self, text: str, start: int) -> int:
        for bracket in _BRACKET.finditer(text, start):
            self._depth += 1 if bracket[0] == "[" else -1
            if not self._depth:
                return bracket.end()
        return len(text)

    def _is_row(self, header: Header, text: str) -> bool:
        if text and header.reworded(text) is not None:
            return True
        is_adjacent = self._fenced or not self._between
        return is_adjacent and text[:1] in tuple("|0123456789") and header.delimiter in text

    def _numbered_by_heading(self, text: str) -> str:
        """A move may have its number on a line of its own, such as `Step 3:`."""
        above = next((line for _, line in reversed(self._between) if line), "").strip("*: ")
        is_number = grammar.MARKED_NUMBER.fullmatch(f"{above}:")
        if not is_number or grammar.MARKED_NUMBER.match(text):
            return text
        self._between = [line for line in self._between if line[1].strip("*: ") != above]
        return f"{above}: {text}"

    def _take_moves(self, number: int, text: str) -> None:
        first = _moves_at_start(text)[0]
        current = self._current
        if current and current.last_number is not None and first.number == current.last_number + 1:
            self._between = []  # The numbers show that nothing is missing.
        elif not current or current.header or not self._continues(current, first.number):
            before = self._between[-1:]
            self._open(current := _List(self._fenced))
            current.lines += [line for line in before if _resembles(line[1], text)]
        self._extend(current, number, text)
        current.last_number = _moves_at_start(text)[-1].number

    def _continues(self, current: _List, number: int | None) -> bool:
        if number is not None and current.last_number is not None and number != current.last_number:
            return number > current.last_number
        texts = [text for _, text in self._between]
        is_one_paragraph = all(texts) and not (texts and texts[-1].endswith(":"))
        is_shortened = any(map(_ELLIPSIS.match, texts))
        return self._fenced or not any(texts) or is_one_paragraph or is_shortened

    def _extend(self, current: _List, number: int, text: str) -> None:
        current.lines += [*self._between, (number, text)]
        self._between = []

    def _open(self, one: _List) -> None:
        self._close()
        self._lists.append(one)
        self._current, self._between = one, []

    def _close(self) -> None:
        current, self._current, self._depth = self._current, None, 0
        if current and _is_position(current):
            self._lists.pop()
        elif current:
            last = current.lines[-1][1]
            current.lines += [line for line in self._between[:1] if _resembles(line[1], last)]


def _moves_at_start(text: str) -> list[grammar.Written]:
    moves = []
    with suppress(InputError):
        for move in grammar.moves_on(text):
            moves.append(move)
    return moves


def _count(text: str) -> int:
    """How many moves there are on a line that holds nothing else."""
    with suppress(InputError):
        return sum(1 for _ in grammar.moves_on(text))
    return 0


def _moves_in(text: str) -> str:
    """The line without a remark after its moves, or the words that announce them."""
    if grammar.stated_count(text) is not None:
        return ""
    for part in (text, _REMARK.sub("", text)):
        if _count(part):
            return part
    announced = text.partition(":")[2].strip()
    return next((part for part in (text, announced) if len(_moves_at_start(part)) > 1), "")


def _resembles(text: str, move: str) -> bool:
    """Whether a line next to a list is one of its moves, damaged."""
    one, other = (re.sub(r"[0-9]+|\b[A-Z]\b", "0", line[:100]) for line in (text, move))
    is_cut_short = bool(one) and other.startswith(one)
    return is_cut_short or SequenceMatcher(None, one, other).ratio() > 0.7


def _is_position(one: _List) -> bool:
    text = "".join(text for _, text in one.lines).replace(" ", "")
    with suppress(InputError):
        return text.startswith("[[") and bool(parse_position(text))
    return "[]" in text and text.count("[") <= 5
