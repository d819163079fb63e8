"""The options that say how to read a puzzle, which every monkey command takes."""

from dataclasses import dataclass
from typing import Annotated

import typer

from knobel import InputError, monkey
from knobel.cli import terminal
from knobel.cli.common import Strict
from knobel.cli.monkey.messages import warn
from knobel.models.files import errors_in, names_a_file, read_text, source_name
from knobel.models.monkey.address import is_address

PuzzleFile = Annotated[str, typer.Argument(metavar="PUZZLE", help="A puzzle file, or - for stdin.")]
OptionalPuzzleFile = Annotated[
    str | None,
    typer.Argument(
        metavar="PUZZLE", help="A puzzle file, or - for stdin. Default: the built-in 4x4."
    ),
]
Workers = Annotated[
    int | None, typer.Option(metavar="N", help="Threads to work on. Default: all cores.")
]


@dataclass(frozen=True)
class Reader:
    """The options that override a file's settings. Its fields are arguments of `monkey.read`."""

    size: Annotated[str | None, typer.Option(metavar="ROWSxCOLS", help="The board's size.")] = None
    board: Annotated[
        str | None,
        typer.Option(metavar="SHAPE", help='triangle, hexagon, or an outline: "xxx / x.x / xxx".'),
    ] = None
    border: Annotated[
        str | None, typer.Option(metavar="LABEL", help="The label on every outer edge, or none.")
    ] = None
    rotate: Annotated[
        bool | None, typer.Option("--rotate/--no-rotate", help="Whether cards may be turned.")
    ] = None
    flip: Annotated[
        bool | None, typer.Option("--flip/--no-flip", help="Whether cards may lie face down.")
    ] = None
    order: Annotated[
        str | None, typer.Option(metavar="SIDES", help="The order of the sides, such as NSWE.")
    ] = None
    halves: Annotated[
        str | None,
        typer.Option(metavar="RULE", help="How labels pair: sign, case, none, or like head/tail."),
    ] = None
    strict: Strict = False

    def read(self, path: str | None) -> monkey.Reading:
        reading = monkey.read(path, **vars(self))
        report_reading(path, reading)
        return reading

    def recheck(self, path: str | None, reading: monkey.Reading) -> monkey.Reading:
        """Call this before saying "no solution", to warn of what was guessed about the file."""
        with errors_in(_source(path)):
            rechecked = monkey.recheck_reading(reading, strict=self.strict)
        warn(rechecked.warnings[len(reading.warnings) :])
        return rechecked


def read_layout(puzzle: monkey.Puzzle, file: str, argument: str) -> monkey.Layout:
    """Read the layout that `argument` is or names. `file` is where the puzzle came from."""
    if file == argument == "-":
        raise InputError("the puzzle and the layout cannot both come from stdin; name a file.")
    # An argument that cannot be a layout was meant as a file name, even if no such file exists.
    is_empty_layout = not argument.strip(" ./\n")
    is_text = ":" in argument or is_address(argument) or is_empty_layout
    if names_a_file(argument) or not is_text:
        with errors_in(source_name(argument)):
            return monkey.parse_layout(puzzle, read_text(argument))
    with errors_in("layout"):
        return monkey.parse_layout(puzzle, argument)


def report_reading(path: str | None, reading: monkey.Reading | monkey.CardMissingError) -> None:
    """Tell the user which settings were inferred from the file, and what was doubtful in it."""
    if reading.inferred:
        terminal.note(f"Read {_source(path)}: {'; '.join(reading.inferred)}.")
    warn(reading.warnings)


def _source(path: str | None) -> str:
    return "the argument" if is_address(path or "") else source_name(path or "the built-in puzzle")
