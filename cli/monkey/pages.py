"""`print` and `play`: sheets and pages to hand out."""

from pathlib import Path
from typing import Annotated

import typer

from knobel import StopReason, UndecidedError, monkey
from knobel.cli import terminal
from knobel.cli.common import (
    Force,
    TimeLimit,
    finish,
    grouped,
)
from knobel.cli.monkey.options import OptionalPuzzleFile, Reader
from knobel.models.files import check_writable


@grouped
def print_sheet(
    reader: Reader,
    output: Annotated[str, typer.Option("--output", "-o", metavar="FILE", help=".svg or .pdf")],
    file: OptionalPuzzleFile = None,
    answer: Annotated[bool, typer.Option("--solution", help="Make the answer sheet.")] = False,
    paper: Annotated[str, typer.Option(metavar="a4|letter", help="The size of the sheet.")] = "a4",
    force: Force = False,
    time_limit: TimeLimit = None,
) -> None:
    """Make a sheet of cards to cut out."""
    puzzle = reader.read(file).puzzle
    check_writable(output, force=force)
    solution = None
    if answer:
        found = monkey.solve(puzzle, solver="backtrack", limit=1, time_limit=time_limit)
        if found.complete:
            terminal.note("There is no solution to print; `knobel monkey diagnose` says why.")
            finish(yes=False)
        if not found.solutions:
            raise UndecidedError(StopReason.TIME)
        (solution,) = found.solutions
    monkey.save_sheet(puzzle, output, solution=solution, paper=paper, force=force)
    terminal.note(f"Saved {output}.")


@grouped
def play(
    reader: Reader,
    file: OptionalPuzzleFile = None,
    output: Annotated[
        str | None, typer.Option("--output", "-o", metavar="FILE.html", help="Only save the page.")
    ] = None,
    force: Force = False,
    time_limit: TimeLimit = 20,
) -> None:
    """Open a page to play the puzzle in. It works offline."""
    import tempfile
    import webbrowser

    puzzle = reader.read(file).puzzle
    path = output or Path(tempfile.mkdtemp(prefix="knobel-"), "puzzle.html")
    embedded = monkey.save_page(puzzle, path, force=force, time_limit=time_limit)
    if embedded.stopped:
        why = (
            "too many to embed"
            if embedded.stopped is StopReason.LIMIT
            else "more than time allowed"
        )
        terminal.note(f"Note: hints use {embedded.distinct:,} solutions only; there may be {why}.")
    elif not embedded.solutions:
        terminal.note("Warning: this puzzle has no solution, and the page says so.")
    opened = not output and webbrowser.open(Path(path).as_uri())
    terminal.note(f"Opened {path}." if opened else f"Saved {path}; open it in a browser.")
