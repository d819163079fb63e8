"""The commands `print`, `play` and `watch`, which write sheets and pages to hand out."""

from threading import Event, Timer
from typing import Annotated, NoReturn

import typer

from knobel import StopReason, UndecidedError, monkey
from knobel.cli import terminal
from knobel.cli.common import Force, TimeLimit, finish, grouped
from knobel.cli.monkey.messages import warn
from knobel.cli.monkey.options import OptionalPuzzleFile, Reader, report_reading
from knobel.cli.pages import Lang, PageFile, page_path
from knobel.models.files import check_writable
from knobel.models.words import listed

_SECONDS_FOR_ANOTHER_GAP = 5  # How long to look for a second card that could replace a lost one.

ImageFolder = Annotated[
    str | None,
    typer.Option(metavar="DIR", help="Your own pictures: cat.png is shown for cat+ and cat-."),
]


@grouped
def print_sheet(
    reader: Reader,
    output: Annotated[str, typer.Option("--output", "-o", metavar="FILE", help=".svg or .pdf")],
    file: OptionalPuzzleFile = None,
    answer: Annotated[bool, typer.Option("--solution", help="Make the answer sheet.")] = False,
    paper: Annotated[str, typer.Option(metavar="a4|letter", help="The size of the sheet.")] = "a4",
    lang: Annotated[str, typer.Option(metavar="en|de", help="The sheet's language.")] = "en",
    images: ImageFolder = None,
    card_size: Annotated[
        float | None, typer.Option(metavar="MM", help="The length of a card's edge.")
    ] = None,
    copies: Annotated[
        int, typer.Option(metavar="N", help="Print N sets, each with its letter on every card.")
    ] = 1,
    force: Force = False,
    time_limit: TimeLimit = None,
) -> None:
    """Make a sheet of cards to cut out, or replace a lost card."""
    check_writable(output, force=force)
    new_card = other_cards_fit = None
    try:
        puzzle = reader.read(file).puzzle
    except monkey.CardMissingError as error:
        report_reading(file, error)
        puzzle, other_cards_fit = _with_replacement(error.short_set, time_limit)
        new_card = puzzle.cards[-1].id
    warnings = monkey.save_sheet(
        puzzle,
        output,
        solution=_a_solution(puzzle, time_limit) if answer else None,
        only=None if answer else new_card,
        paper=paper,
        lang=lang,
        images=images,
        new_card=new_card,
        other_cards_fit=other_cards_fit,
        card_size=card_size,
        copies=copies,
        force=force,
    )
    warn(warnings)
    terminal.note(f"Saved {output}.")


def _a_solution(puzzle: monkey.Puzzle, time_limit: float | None) -> monkey.Layout:
    found = monkey.solve(puzzle, solver="backtrack", limit=1, time_limit=time_limit)
    if not found.solutions:
        _give_up(found.stopped, "There is no solution to print; `knobel monkey diagnose` says why.")
    return found.solutions[0]


def _with_replacement(
    short_set: monkey.ShortSet, time_limit: float | None
) -> tuple[monkey.Puzzle, bool | None]:
    """Return the puzzle with a new last card, and whether other cards would fit too, if known."""
    # The search for gaps ends at the second one, or a few seconds after the first.
    # `progress.distinct` is the number found so far.
    stop_search = Event()
    timer = Timer(_SECONDS_FOR_ANOTHER_GAP, stop_search.set)

    def on_progress(progress: monkey.Progress) -> None:
        if progress.distinct > 1:
            stop_search.set()
        elif progress.distinct == 1 and timer.ident is None:  # It has not been started yet.
            timer.start()

    try:
        found = monkey.diagnose(
            short_set, time_limit=time_limit, cancel=stop_search, on_progress=on_progress
        )
    finally:
        timer.cancel()
    if not found.missing:
        _give_up(
            found.stopped, "A card is missing, and none completes the others; look for a typo."
        )
    puzzle = short_set.completed(found.missing[0])
    card = puzzle.cards[-1]
    if short_set.has_several_replacements(found.missing):
        other_cards_fit, remark = True, "Several different cards would fit."
    elif found.stopped:
        other_cards_fit, remark = None, "The lost card may have been different."
    else:
        other_cards_fit, remark = False, "No other card would fit."
    terminal.note(
        f"One card is missing. With {listed(card.edges)} clockwise, card {card.id} makes the "
        f"puzzle solvable. {remark}"
    )
    return puzzle, other_cards_fit


def _give_up(stopped: StopReason | None, message_if_proven: str) -> NoReturn:
    """End a command that found nothing: as undecided if it was stopped, or else with a no."""
    if stopped:
        raise UndecidedError(stopped)
    terminal.note(message_if_proven)
    finish(yes=False)


@grouped
def play(
    reader: Reader,
    file: OptionalPuzzleFile = None,
    output: PageFile = None,
    lang: Lang = None,
    images: ImageFolder = None,
    force: Force = False,
    time_limit: TimeLimit = 20,
) -> None:
    """Open a page to lay the cards in. It works offline."""
    puzzle = reader.read(file).puzzle
    with page_path(output, "puzzle") as path:
        found = monkey.save_page(
            puzzle, path, lang=lang, images=images, force=force, time_limit=time_limit
        )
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
