"""`print`, `play` and `watch`: sheets and pages to hand out."""

from typing import Annotated

import typer

from knobel import StopReason, UndecidedError, monkey
from knobel.cli import terminal
from knobel.cli.common import Force, TimeLimit, finish, grouped
from knobel.cli.monkey.options import OptionalPuzzleFile, Reader
from knobel.cli.pages import Lang, PageFile, page_path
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
    output: PageFile = None,
    lang: Lang = None,
    force: Force = False,
    time_limit: TimeLimit = 20,
) -> None:
    """Open a page to lay the cards in. It works offline."""
    puzzle = reader.read(file).puzzle
    with page_path(output, "puzzle") as path:
        found = monkey.save_page(puzzle, path, lang=lang, force=force, time_limit=time_limit)
        if not found.solutions:
            terminal.note(
                "Warning: this puzzle has no solution, and the page says so."
                if found.complete
                else "Note: no solution was found in time, so the page may have no hints to give."
            )


@grouped
def watch(
    reader: Reader,
    file: OptionalPuzzleFile = None,
    output: PageFile = None,
    lang: Lang = None,
    force: Force = False,
) -> None:
    """Open a page that shows the backtracking search, step by step."""
    puzzle = reader.read(file).puzzle
    with page_path(output, "search") as path:
        monkey.save_search_page(puzzle, path, lang=lang, force=force)
