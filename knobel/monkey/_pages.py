"""The public functions that write sheets to print and pages for the browser."""

from threading import Event

from knobel.engine.monkey.results import Solutions
from knobel.models.errors import InputError, StopReason, UndecidedError, choose
from knobel.models.files import PathLike, check_suffix, write_file
from knobel.models.monkey.layout import Layout, is_solution
from knobel.models.monkey.puzzle import Puzzle
from knobel.monkey._solving import solve

_MAX_SOLUTION_CELLS = 50_000  # Limits the solutions stored in a page, counted in cells.


def save_sheet(
    puzzle: Puzzle,
    path: PathLike,
    *,
    solution: Layout | None = None,
    only: str | None = None,
    paper: str = "a4",
    force: bool = False,
) -> None:
    """Write the cards to cut out, or the answer sheet of a `solution`, as `.svg` or `.pdf`.

    `only` is the id of one card to draw by itself, such as the replacement for a lost one.

    >>> from tempfile import TemporaryDirectory
    >>> from knobel import monkey
    >>> with TemporaryDirectory() as folder:
    ...     monkey.save_sheet(monkey.builtin(), f"{folder}/cards.pdf", paper="letter")
    """
    from knobel.render.monkey.sheet import Paper, Sheet

    draw = Sheet.svg if check_suffix(path, ".svg", ".pdf") == ".svg" else Sheet.pdf
    if solution and not is_solution(puzzle, solution):
        raise InputError("this layout does not solve the puzzle; take one from solve.")
    card = next((card for card in puzzle.cards if card.id == only), None)
    if only is not None and (solution or not card):
        raise InputError("only must name one of the puzzle's cards, and goes without a solution.")
    sheet = Sheet(puzzle, choose(Paper, paper.lower()), solution, card)
    write_file(path, draw(sheet), force=force)


def save_page(
    puzzle: Puzzle,
    path: PathLike,
    *,
    lang: str | None = None,
    force: bool = False,
    time_limit: float | None = 20,
    cancel: Event | None = None,
) -> Solutions:
    """Write an `.html` page to lay the cards in, which works offline.

    `lang` is "en" or "de"; without it, the page follows the browser. Returns the solutions that its
    hints start from. Unless those are complete, the page searches for more by itself.
    """
    from knobel.render.monkey.page import play_page
    from knobel.render.page import check_page

    language = check_page(path, lang, force=force)
    limit = _MAX_SOLUTION_CELLS // len(puzzle.cells)
    found = solve(puzzle, solver="backtrack", limit=limit, time_limit=time_limit, cancel=cancel)
    if found.stopped is StopReason.INTERRUPTED:
        raise UndecidedError(found.stopped)
    page = play_page(puzzle, found.solutions, language, complete=found.complete)
    write_file(path, page, force=force)
    return found


def save_search_page(
    puzzle: Puzzle, path: PathLike, *, lang: str | None = None, force: bool = False
) -> None:
    """Write an `.html` page that runs the classroom algorithm on the cards, step by step.

    It works offline. `lang` is "en" or "de"; without it, the page follows the browser.
    """
    from knobel.render.monkey.page import watch_page
    from knobel.render.page import check_page

    write_file(path, watch_page(puzzle, check_page(path, lang, force=force)), force=force)
