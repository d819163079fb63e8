"""The options that describe a Hanoi puzzle, and those that limit a search.

Each group is a dataclass. If a command has a parameter of that type, the decorator
`cli.common.grouped` makes an option of each field (`first_peg` becomes `--first-peg`), and passes
their values to the command as one instance.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from threading import Event
from typing import Annotated, Any

import typer

from knobel import hanoi
from knobel.cli import terminal
from knobel.cli.common import TimeLimit
from knobel.cli.progress import Bar
from knobel.models.files import names_a_file

POSITION_HELP = "4 (a tower on A), ACBA (each disk's peg, smallest first) or 4,1/3/2 (the stacks)."
Position = Annotated[str, typer.Argument(metavar="POSITION", help=POSITION_HELP)]
Method = Annotated[hanoi.Method, typer.Option(help="How to find the moves. auto chooses for you.")]

# One word that ends in a suffix such as `.txt`, or that holds a slash.
_LOOKS_LIKE_A_PATH = re.compile(r"\S+\.[a-zA-Z]{3,4}|[^\s/]*+/\S*+")


@dataclass(frozen=True)
class PuzzleOptions:
    to: Annotated[
        str | None,
        typer.Option(metavar="GOAL", help="A peg, a position, or any. Default: the last peg."),
    ] = None
    pegs: Annotated[
        int | None, typer.Option(metavar="N", help="Default: 3, or the number of stacks given.")
    ] = None
    rule: Annotated[
        hanoi.Rule,
        typer.Option(
            help="classic: to any peg. adjacent: to a neighbour. cyclic: to the next peg."
        ),
    ] = hanoi.Rule.CLASSIC
    after: Annotated[
        str | None, typer.Option(metavar="MOVES", help="Make these moves first: text or a file.")
    ] = None
    first_peg: Annotated[
        int | None,
        typer.Option(
            metavar="0|1", help="The number that a move list uses for peg A. Default: work it out."
        ),
    ] = None
    strict: Annotated[
        bool, typer.Option("--strict", help="Refuse a move list that would get a warning.")
    ] = False

    def puzzle(self, position: str) -> hanoi.Puzzle:
        """The puzzle that starts at `position`, or where the moves of `--after` lead from there."""
        build = partial(hanoi.puzzle, position, to=self.to, pegs=self.pegs, rule=self.rule)
        if not self.after:
            return build()
        after = self.moves_in(self.after)
        with reporting_assumptions(after):
            return build(after=after)

    def moves_in(self, argument: str, *, extract: bool = False) -> hanoi.MoveList:
        """The moves in the file that `argument` names, or else in `argument` itself.

        With `extract`, the text may also hold prose, and its last list of moves is taken.
        """
        # `names_a_file` accepts an existing file, a pipe, and `-` for stdin. A mistyped path is
        # taken for a file too, so that the error is about the file and not about a move.
        is_file = names_a_file(argument) or _LOOKS_LIKE_A_PATH.fullmatch(argument)
        read = hanoi.read_moves if is_file else hanoi.parse_moves
        return read(argument, extract=extract, first_peg=self.first_peg, strict=self.strict)


def how_it_was_read(conventions: Iterable[str]) -> str:
    return f"How the list was read: {'; '.join(conventions)}."


@contextmanager
def reporting_assumptions(moves: hanoi.MoveList) -> Iterator[None]:
    """Afterwards, say how the moves were read. After an error too, as that may explain it."""
    try:
        yield
    finally:
        if moves.conventions:
            terminal.note(how_it_was_read(moves.conventions))
        if not moves.strict:  # Otherwise the error message holds the warnings.
            for warning in moves.warnings:
                terminal.note(f"Warning: {warning}")


@dataclass(frozen=True)
class SearchLimits:
    time_limit: TimeLimit = None
    memory_limit: Annotated[
        float, typer.Option(metavar="MB", help="How much memory a search may use.")
    ] = hanoi.DEFAULT_MEMORY_MB

    @contextmanager
    def searching(self, cancel: Event | None = None) -> Iterator[dict[str, Any]]:
        """Yields the keyword arguments for a search, and shows its progress meanwhile."""
        with Bar() as bar:

            def report(progress: hanoi.Progress) -> None:
                memory = f"{progress.memory_fraction:.0%} of {self.memory_limit:,.0f} MB"
                bar.show(
                    f"{memory}; at least {progress.lower_bound:,} moves", progress.memory_fraction
                )

            limits = {"time_limit": self.time_limit, "memory_limit": self.memory_limit}
            yield limits | {"cancel": cancel, "on_progress": report}
