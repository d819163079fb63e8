"""The options that say how to read a puzzle, which every monkey command takes."""

from dataclasses import dataclass
from typing import Annotated

import typer

from knobel import monkey
from knobel.cli import terminal
from knobel.cli.monkey.phrases import warn
from knobel.models.files import source_name

PuzzleFile = Annotated[str, typer.Argument(metavar="PUZZLE", help="A puzzle file, or - for stdin.")]
OptionalPuzzleFile = Annotated[
    str | None,
    typer.Argument(
        metavar="PUZZLE", help="A puzzle file, or - for stdin. Default: the built-in 4x4."
    ),
]


@dataclass(frozen=True)
class Reader:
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

    def read(self, path: str | None) -> monkey.Reading:
        reading = monkey.read(path, **vars(self))
        tell_reading(path, reading)
        return reading


def tell_reading(path: str | None, reading: monkey.Reading | monkey.CardMissingError) -> None:
    if reading.inferred:
        terminal.note(f"Read {source_name(path or '')}: {'; '.join(reading.inferred)}.")
    warn(reading.warnings)
