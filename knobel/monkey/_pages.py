"""Handing out puzzles: sheets to print, and pages for the browser."""

from threading import Event

from knobel.engine.monkey.results import Solutions
from knobel.models.errors import InputError, StopReason, UndecidedError, choose
from knobel.models.files import PathLike, check_suffix, check_writable, write_file
from knobel.models.monkey.layout import Layout, is_solution
from knobel.models.monkey.puzzle import Puzzle
from knobel.monkey._solving import solve

_EMBEDDED_CELLS = 50_000  # Of the solutions in a page, which then stays under a megabyte.


def save_sheet(
    puzzle: Puzzle,
    path: PathLike,
    *,
    solution: Layout | None = None,
    paper: str = "a4",
    force: bool = False,
) -> None:
    """Write the cards to cut out, or the answer sheet of a `solution`, as `.svg` or `.pdf`."""
    from knobel.render.monkey.sheet import Paper, pdf_sheets, svg_sheet

    draw = svg_sheet if check_suffix(path, ".svg", ".pdf") == ".svg" else pdf_sheets
    if solution and not is_solution(puzzle, solution):
        raise InputError("this layout does not solve the puzzle; take one from solve.")
    write_file(path, draw(puzzle, solution, choose(Paper, paper.lower())), force=force)


def save_page(
    puzzle: Puzzle,
    path: PathLike,
    *,
    force: bool = False,
    time_limit: float | None = 20,
    cancel: Event | None = None,
) -> Solutions:
    """Write an `.html` page that plays offline. Returns the solutions that its hints come from."""
    from knobel.render.monkey.page import play_page

    check_suffix(path, ".html", ".htm")
    check_writable(path, force=force)
    limit = _EMBEDDED_CELLS // len(puzzle.cells)
    found = solve(puzzle, solver="backtrack", limit=limit, time_limit=time_limit, cancel=cancel)
    if found.stopped is StopReason.INTERRUPTED:
        raise UndecidedError(found.stopped)
    write_file(path, play_page(puzzle, found.solutions, complete=found.complete), force=force)
    return found
