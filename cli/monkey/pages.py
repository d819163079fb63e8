"""The commands `print`, `play` and `watch`, which write sheets and pages to hand out."""

from threading import Event
from typing import Annotated, NoReturn

import typer

from knobel import StopReason, UndecidedError, monkey
from knobel.cli import terminal
from knobel.cli.common import Force, TimeLimit, finish, grouped
from knobel.cli.monkey.options import OptionalPuzzleFile, Reader, tell_reading
from knobel.cli.pages import Lang, PageFile, page_path
from knobel.models.files import check_writable
from knobel.models.words import listed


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
    """Make a sheet of cards to cut out, or a replacement for one that is lost."""
    check_writable(output, force=force)
    try:
        puzzle, lost = reader.read(file).puzzle, None
    except monkey.CardMissingError as error:
        tell_reading(file, error)
        puzzle = _with_replacement(error.short_set, time_limit)
        lost = puzzle.cards[-1].id
    if answer:
        solution = _a_solution(puzzle, time_limit)
        monkey.save_sheet(puzzle, output, solution=solution, paper=paper, force=force)
    else:
        monkey.save_sheet(puzzle, output, only=lost, paper=paper, force=force)
    terminal.note(f"Saved {output}.")


def _a_solution(puzzle: monkey.Puzzle, time_limit: float | None) -> monkey.Layout:
    found = monkey.solve(puzzle, solver="backtrack", limit=1, time_limit=time_limit)
    if not found.solutions:
        _give_up(found.stopped, "There is no solution to print; `knobel monkey diagnose` says why.")
    return found.solutions[0]


def _with_replacement(short_set: monkey.ShortSet, time_limit: float | None) -> monkey.Puzzle:
    """The puzzle with a card that fills the first gap that is found."""
    enough = Event()
    found = monkey.diagnose(
        short_set,
        time_limit=time_limit,
        cancel=enough,
        on_progress=lambda progress: enough.set() if progress.distinct else None,
    )
    if not found.missing:
        _give_up(
            found.stopped, "A card is missing, and none completes the others; look for a typo."
        )
    puzzle = short_set.completed(found.missing[0])
    card = puzzle.cards[-1]
    terminal.note(
        f"One card is missing. With {listed(card.edges)} clockwise, card {card.id} makes the "
        "puzzle solvable, though the lost one may have been different."
    )
    return puzzle


def _give_up(stopped: StopReason | None, proven: str) -> NoReturn:
    if stopped:
        raise UndecidedError(stopped)
    terminal.note(proven)
    finish(yes=False)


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
