"""The public functions that write sheets to print and pages for the browser."""

from collections.abc import Mapping
from threading import Event

from knobel.engine.monkey.results import Solutions
from knobel.models.errors import InputError, StopReason, UndecidedError, choose
from knobel.models.files import PathLike, check_suffix, write_file
from knobel.models.images import Images, image_files
from knobel.models.monkey.layout import Layout, is_solution
from knobel.models.monkey.puzzle import Card, Puzzle
from knobel.models.words import quoted
from knobel.monkey._solving import solve

_MAX_SOLUTION_CELLS = 50_000  # Limits the solutions stored in a page, counted in cells.


def save_sheet(
    puzzle: Puzzle,
    path: PathLike,
    *,
    solution: Layout | None = None,
    only: str | None = None,
    paper: str = "a4",
    lang: str | None = None,
    images: Images | None = None,
    edge_images: Mapping[str, bytes] | None = None,
    new_card: str | None = None,
    other_cards_fit: bool | None = None,
    card_size: float | None = None,
    copies: int = 1,
    force: bool = False,
) -> tuple[str, ...]:
    """Write the cards to cut out, or the answer sheet of a `solution`, as `.svg` or `.pdf`.

    `lang` is "en", the default, or "de". `only` is the id of one card to print by itself.
    `card_size` is the length of a card's edge in millimetres. Each of several `copies` has its own
    letter on every card. Returns warnings, such as for a character that no installed font has.

    `images` is a folder, or the contents of PNG and JPEG files by file name: `cat.png` is the
    picture for `cat+` and `cat-`. `edge_images` gives, for a label's name, a photo of the upper
    half of a card that has this label on its top edge.

    `new_card` is the id of the replacement for a lost card, which is then marked. The sheet says
    whether `other_cards_fit` in its place; None means that this is unknown.

    >>> from tempfile import TemporaryDirectory
    >>> from knobel import monkey
    >>> with TemporaryDirectory() as folder:
    ...     monkey.save_sheet(monkey.builtin(), f"{folder}/cards.pdf", paper="letter", lang="de")
    ()
    """
    from knobel.render.monkey.sheet import Paper, Sheet, SheetOptions
    from knobel.render.page import Language

    suffix = check_suffix(path, ".svg", ".pdf")
    if solution and not is_solution(puzzle, solution):
        raise InputError("this layout does not solve the puzzle; take one from solve.")
    if solution and only is not None:
        raise InputError("an answer sheet shows all cards; leave out only, or the solution.")
    options = SheetOptions(
        paper=choose(Paper, paper.lower()),
        language=choose(Language, (lang or "en").lower()),
        solution=solution,
        only=_card_with_id(puzzle, only),
        new_card=_card_with_id(puzzle, new_card),
        other_cards_fit=other_cards_fit,
        images=None if images is None else image_files(images),
        edge_images=edge_images or {},
        card_size=card_size,
        copies=copies,
    )
    sheet = Sheet(puzzle, options)
    write_file(path, sheet.svg() if suffix == ".svg" else sheet.pdf(), force=force)
    return tuple(sheet.warnings)


def to_svg(puzzle: Puzzle, layout: Layout | None = None) -> str:
    """Draw the board as an SVG image: with a `layout`, or else with all cards in their order.

    >>> from knobel import monkey
    >>> monkey.to_svg(monkey.builtin())[:4]
    '<svg'
    """
    from knobel.render.monkey.board_svg import marked_svg, puzzle_svg

    return puzzle_svg(puzzle) if layout is None else marked_svg(puzzle, layout)


def _card_with_id(puzzle: Puzzle, card_id: str | None) -> Card | None:
    if card_id is None:
        return None
    for card in puzzle.cards:
        if card.id == card_id:
            return card
    raise InputError(f"there is no card {quoted(card_id)}; name one of the puzzle's cards.")


def save_page(
    puzzle: Puzzle,
    path: PathLike,
    *,
    lang: str | None = None,
    images: Images | None = None,
    force: bool = False,
    time_limit: float | None = 20,
    cancel: Event | None = None,
) -> Solutions:
    """Write an `.html` page to lay the cards in, which works offline.

    `lang` is "en" or "de"; without it, the page follows the browser. Returns the solutions that its
    hints start from. Unless those are complete, the page searches for more by itself. `images` are
    your own pictures, as for `save_sheet`.
    """
    from knobel.render.monkey.page import play_page
    from knobel.render.page import check_page

    language = check_page(path, lang, force=force)
    limit = _MAX_SOLUTION_CELLS // len(puzzle.cells)
    found = solve(puzzle, solver="backtrack", limit=limit, time_limit=time_limit, cancel=cancel)
    if found.stopped is StopReason.INTERRUPTED:
        raise UndecidedError(found.stopped)
    files = None if images is None else image_files(images)
    page = play_page(puzzle, found.solutions, language, complete=found.complete, images=files)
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
