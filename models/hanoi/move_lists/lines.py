"""Turns a text into numbered lines that the grammar can read.

Comments are dropped, the rows of a table are reworded, and a move that JSON spreads over several
lines is joined. The form of the list is recognised from its opening: its first few thousand
characters.
"""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice, pairwise

from knobel.models.errors import InputError
from knobel.models.hanoi.move_lists import grammar
from knobel.models.hanoi.move_lists.tables import Header
from knobel.models.words import listed, quoted

Line = tuple[int, str]  # A line's number in the file, and its text.

_BLOCK_LENGTH = 65_536  # Characters.
OPENING_LENGTH = 8192  # Characters.
LINES_PER_POLL = 4096

# `#1` numbers a move, `#,` heads a column, and `#N/A` or `#REF!` is a spreadsheet's broken cell.
_COMMENT = re.compile(r"(?<![^\s,])(?:#(?![0-9,;]| \||N/A|[A-Z/0]{3,7}[!?])|//)|(?<=\])[\s,]*+#")
_HASH_NUMBER = re.compile(r"#[0-9]")
_POINT_ZERO = re.compile(r"(?<=[0-9])\.0++(?=[,;\t\]]|$)")  # Spreadsheets export 1 as `1.0`.
# `"moves": [...]`. Group 1 is the list, which may hold lists itself.
_MOVES_KEY = re.compile(r'"moves"\s*+:\s*+(\[(?:[^\[\]]++|\[[^\[\]]*+\])*+\])')
# A row such as `5,1,3,2`. Group 1 is the first number, and group 2 the other three.
_FOUR_NUMBERS = re.compile(r'"?([0-9]{1,9})[\s,;"]++([0-9]++([\s,;"]++)[0-9]++\3[0-9]++)[",;.]*+')


def split_lines(text: str) -> Iterator[str]:
    """Like `str.splitlines`, but a block at a time: millions of strings take much memory."""

    def blocks() -> Iterator[list[str]]:
        start = 0
        while start < len(text):
            newline = text.find("\n", start + _BLOCK_LENGTH)
            end = len(text) if newline < 0 else newline + 1
            yield text[start:end].splitlines()
            start = end

    return chain.from_iterable(blocks())


def without_comment(line: str) -> str:
    comment = _COMMENT.search(line)
    return (line[: comment.start()] if comment else line).strip()


def without_comments(lines: Iterable[Line], poll: Callable[[], None]) -> Iterator[Line]:
    """Drops comments and blank lines."""
    for number, line in lines:
        if not number % LINES_PER_POLL:
            poll()
        text = without_comment(line) if "#" in line or "/" in line else line.strip()
        if text:
            yield number, text


def peek(lines: Iterator[Line]) -> tuple[list[Line], Iterator[Line]]:
    """The opening lines, and an iterator over all lines, the opening included."""
    opening, length = [], 0
    for line in lines:
        opening.append(line)
        length += len(line[1])
        if length > OPENING_LENGTH:
            break
    return opening, chain(opening, lines)


def normalized(lines: Iterator[Line], warn: Callable[[str], None]) -> Iterator[Line]:
    """Recognises tables, JSON and spreadsheet exports, and gives their moves as plain lines."""
    opening, lines = peek(lines)
    if opening and opening[0][1].startswith("sep="):  # Excel's note of the delimiter.
        opening, lines = peek(islice(lines, 1, None))
    if any(_POINT_ZERO.search(text) for _, text in opening):
        opening, lines = peek((number, _POINT_ZERO.sub("", text)) for number, text in lines)
    if _has_hash_comments(opening):
        opening, lines = peek(line for line in lines if not _HASH_NUMBER.match(line[1]))
    texts = [text for _, text in opening if grammar.stated_count(text) is None]
    if not texts:
        return lines
    header = Header.on(texts[0])
    if header and not _is_move_between_roles(texts):
        if header.unread:
            warn(f"Only the moves were checked, and not {listed(map(quoted, header.unread))}.")
        return _table_rows(lines, header, texts[0])
    if texts[0].startswith("{") and not _starts_with_move(texts[0]):
        return _join_broken_moves(_moves_of_object(lines))
    if _are_numbered_rows(texts):
        return ((number, _with_number_marked(text)) for number, text in lines)
    return _join_broken_moves(lines) if any(map(_unclosed_ending, texts)) else lines


def _is_move_between_roles(texts: list[str]) -> bool:
    """`source,target` is a move and not a header, if the rows below name their pegs like that."""
    words = re.findall(r"\w+", texts[0])
    other_words = re.findall(r"\w+", " ".join(text for text in texts if text != texts[0]))
    return len(words) == 2 and not set(words).isdisjoint(other_words)


def _starts_with_move(text: str) -> bool:
    """Whether a move is the first thing on this line."""
    with suppress(InputError):
        return any(grammar.moves_on(text))
    return False


def _has_hash_comments(opening: list[Line]) -> bool:
    """`#3 disks` is a comment, unless the list numbers its moves like that."""
    starting_with_hash = [text for _, text in opening if _HASH_NUMBER.match(text)]
    return bool(starting_with_hash) and not any(map(_starts_with_move, starting_with_hash))


def _table_rows(lines: Iterator[Line], header: Header, heading: str) -> Iterator[Line]:
    """Each row as a plain move. `heading` is the text of the header's line, which is skipped."""
    for number, row in lines:
        if row == heading:
            continue
        text = header.reworded(row)
        if text is None and grammar.stated_count(row) is None:
            problem = f"cannot read {quoted(row)}; a row needs the columns {quoted(heading)}."
            raise InputError(problem, line=number)
        if text != "":
            yield number, text or row


def _are_numbered_rows(texts: list[str]) -> bool:
    """Four numbers on a line are two moves, unless the first column counts the lines."""
    rows = [_FOUR_NUMBERS.fullmatch(text) for text in texts]
    numbers = [int(row[1]) for row in rows if row]
    steps = [later - earlier for earlier, later in pairwise(numbers)]
    return all(rows) and steps.count(1) > 0.7 * len(steps)


def _with_number_marked(text: str) -> str:
    """`5 1 3 2` becomes `5. 1 3 2`, in which the grammar takes 5 as the move's number."""
    row = _FOUR_NUMBERS.fullmatch(text)
    return f"{row[1]}. {row[2]}" if row else text


def _moves_of_object(lines: Iterator[Line]) -> Iterator[Line]:
    """The lines of the "moves" in a JSON object, such as `solve --json` prints.

    The list is replaced by a marker before the object is parsed: that shows whether the key is at
    the top level, and avoids 90 bytes of Python objects for each move.
    """
    first, first_text = next(lines)
    text = "\n".join(chain([first_text], (more for _, more in lines)))
    with suppress(ValueError, KeyError, RecursionError):
        for key in _MOVES_KEY.finditer(text):
            start, end = key.span(1)
            if json.loads(f'{text[:start]}"here"{text[end:]}')["moves"] == "here":
                return enumerate(key[1].split("\n"), first + text.count("\n", 0, start))
    raise InputError('this is no JSON object with a list of "moves"; give the list alone.')


def _unclosed_ending(text: str) -> str:
    """The end of a line that stops inside the brackets of a move."""
    start = max(text.rfind("["), text.rfind("("), text.rfind("{"))
    return text[start:] if start >= 0 and grammar.UNCLOSED.fullmatch(text, start) else ""


def _join_broken_moves(lines: Iterator[Line]) -> Iterator[Line]:
    """Joins the lines of a move that is spread over several, as in indented JSON."""
    number, pending = 0, ""
    for number, line in lines:
        text = f"{pending} {line}" if pending else line
        pending = _unclosed_ending(text)
        if whole := text.removesuffix(pending):
            yield number, whole
    if pending.strip("[( "):
        raise InputError(f"the list breaks off at {quoted(pending)}; finish it.", line=number)
