"""Reading and writing puzzles and layouts."""

from dataclasses import replace
from pathlib import Path
from threading import Event
from typing import TypedDict, Unpack

from knobel.engine.deadline import Deadline
from knobel.models import monkey as models
from knobel.models.errors import refuse_warnings
from knobel.models.files import (
    PathLike,
    decode,
    errors_in,
    names_a_file,
    read_text,
    source_name,
    write_file,
)
from knobel.models.monkey import address, layout_text
from knobel.models.monkey.command_output import layout_in_output
from knobel.models.monkey.layout import Layout
from knobel.models.monkey.puzzle import Puzzle
from knobel.models.monkey.reading import Reading, parse_options, read_puzzle
from knobel.models.monkey.writing import format_puzzle

_BUILTIN = Path(models.__file__).with_name("monkey-4x4.txt")


class Overrides(TypedDict, total=False):
    """Settings that override a file's, written as they would be in it."""

    size: str | None
    board: str | None
    border: str | None
    rotate: bool | None
    flip: bool | None
    order: str | None
    halves: str | None


def read(
    path: PathLike | bytes | None = None, *, strict: bool = False, **overrides: Unpack[Overrides]
) -> Reading:
    """Read a puzzle file in any notation, and say what was inferred and what is in doubt.

    `-` is stdin, bytes are a file's content, and no path is the built-in puzzle. A board address
    is read as it stands, and never opened. With `strict`, a warning raises InputError.

    >>> read(size="2x8").puzzle.size
    '2x8'
    >>> print(*read(b"red+ red- red+ rde-").warnings)  # doctest: +ELLIPSIS
    line 1: "rde-" on card 1 has no partner on any card; is it "red-"? ...
    """
    options = parse_options(overrides)
    if path is None:
        return read_puzzle(_BUILTIN.read_text(encoding="utf-8"), options, strict=strict)
    if isinstance(path, bytes):
        return read_puzzle(decode(path), options, strict=strict)
    if isinstance(path, str) and address.is_address(path) and not names_a_file(path):
        return read_puzzle(path, options, strict=strict)
    with errors_in(source_name(path)):
        return read_puzzle(read_text(path), options, strict=strict)


def recheck_reading(
    reading: Reading, *, strict: bool = False, time_limit: float = 1, cancel: Event | None = None
) -> Reading:
    """The reading with the further warnings that a negative answer calls for.

    They name what had to be guessed, and each usual alternative that gives a solution in time.

    >>> reading = read(b"1 1 1 1\\n2 2 2 2", size="1x2")
    >>> print(recheck_reading(reading).warnings[0])
    the cards have a solution if the halves pair in another way; try the lines `pair: 1 2`.
    """
    from knobel.engine.monkey.rereading import warnings_about_guesses

    further = warnings_about_guesses(reading, Deadline(time_limit, cancel))
    warnings = (*reading.warnings, *further)
    if strict:
        refuse_warnings(warnings)
    return replace(reading, warnings=warnings)


def load(path: PathLike, *, strict: bool = False, **overrides: Unpack[Overrides]) -> Puzzle:
    """The puzzle in a file. `read` also tells what was inferred, and what is in doubt."""
    return read(path, strict=strict, **overrides).puzzle


def parse(text: str, *, strict: bool = False, **overrides: Unpack[Overrides]) -> Puzzle:
    """The puzzle in a text.

    >>> parse("red head, blue tail, red tail, blue head").cards[0].edges[0]
    Label(name='red head', mate='red tail')
    """
    return read_puzzle(text, parse_options(overrides), strict=strict).puzzle


def builtin() -> Puzzle:
    """The monkey puzzle of ProgrammingWiki.

    >>> builtin().size
    '4x4'
    """
    return read().puzzle


def dumps(puzzle: Puzzle) -> str:
    """The text of a puzzle file that leaves nothing to be inferred.

    >>> print(dumps(parse("AbaB")), end="")
    size: 1x1
    halves: case
    1: A b a B
    """
    return format_puzzle(puzzle)


def save(puzzle: Puzzle, path: PathLike, *, force: bool = False) -> None:
    """Write a puzzle file atomically. An existing file is replaced only with `force`."""
    write_file(path, format_puzzle(puzzle), force=force)


def parse_layout(puzzle: Puzzle, text: str) -> Layout:
    """Read rows of `id:turns`, with `.` for an empty cell. `str(layout)` writes them.

    The whole output of `closest` is read too, as text or JSON, and so is a board address. A full
    address may letter the labels in any way.

    >>> layout = parse_layout(builtin(), "0:2 12:1 . . / . . . . / . . . . / . . . .")
    >>> layout.rows[0][1].card.id
    '12'
    """
    text = layout_in_output(text)
    if not address.is_address(text):
        return layout_text.parse_layout(puzzle, text)
    from knobel.engine.monkey.making.address_layout import layout_from_address

    return layout_from_address(puzzle, text)


def board_address(puzzle: Puzzle, layout: Layout) -> str | None:
    """The layout as Eternity II's viewers take it, after the `#` of their own address.

    None unless the board is a rectangle, with up to 25 labels that fit themselves and a border.

    >>> puzzle = parse("0 1 0 0\\n0 0 0 1", size="1x2", border="0")
    >>> board_address(puzzle, parse_layout(puzzle, "1:0 2:0"))
    'board_w=2&board_h=1&board_edges=abaaaaab'
    """
    return address.format_address(layout_text.puzzle_for_layout(puzzle, layout), layout)
