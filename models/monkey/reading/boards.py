"""Chooses the board for the cards of a file: from a setting, or else from their number."""

import math
import re

from knobel.models.errors import InputError
from knobel.models.monkey.board import SHAPES, Board
from knobel.models.monkey.reading.draft import Draft, Topic, on_line
from knobel.models.monkey.reading.refusals import unknown_notation
from knobel.models.words import listed, plural


def choose_board(draft: Draft, count: int) -> Board:
    """The board for `count` cards: the one that is given, or else the one that they suggest."""
    settings = draft.settings
    if settings.board is not None:
        with on_line(settings.lines["board"]):
            board = Board.parse(settings.board, draft.edges, count)
            return _check_card_count(draft, board, count, "the board", "outline")
    if settings.size:
        with on_line(settings.lines["size"]):
            _check_squares(draft)
            size = f"{settings.size[0]}x{settings.size[1]}"
            return _check_card_count(draft, Board.rectangle(*settings.size), count, size, "size")
    return _rectangle(draft, count) if draft.edges == 4 else _named_board(draft, count)


def zero_count(draft: Draft) -> int:
    """How often 0 occurs in a list of integers, where it may stand for the border."""
    names = draft.edge_texts
    return names.count("0") if all(re.fullmatch(r"-?[0-9]+", name) for name in names) else 0


def _check_card_count(draft: Draft, board: Board, count: int, name: str, setting: str) -> Board:
    if len(board.cells) != count:
        raise InputError(
            f"{name} needs {plural(len(board.cells), 'card')}, and the file has "
            f"{count}{_inferences_so_far(draft)}; check the cards, or change the {setting}."
        )
    return board


def _check_squares(draft: Draft) -> None:
    if draft.edges != 4:
        raise InputError(
            f"a size is for cards of 4 edges, and these have {draft.edges}; check the cards, "
            "or write board: triangle, board: hexagon or an outline."
        )


def _rectangle(draft: Draft, count: int) -> Board:
    """A square if the cards fill one. Another rectangle needs evidence from the file."""
    sizes = [(rows, count // rows) for rows in range(math.isqrt(count), 0, -1) if count % rows == 0]
    settings = draft.settings
    may_be_framed = settings.border in (None, "0") and settings.rotate is not False
    # If 0 is the border, the number of zeros is the perimeter.
    framed = [size for size in sizes if may_be_framed and 2 * sum(size) == zero_count(draft)]
    is_square = sizes[0][0] == sizes[0][1]  # The first size is the nearest to a square.
    if is_square:
        suggested = [draft.titled_size, sizes[0]]
    else:
        suggested = [*framed, draft.typed_size, draft.titled_size]
    for rows, cols in filter(None, suggested):
        if rows * cols == count:
            if rows != cols:
                draft.guess(Topic.BOARD, f"the board is {rows}x{cols}")
            return Board.rectangle(rows, cols)
    examples = [f"{rows}x{cols}" for rows, cols in sizes if rows > 1][:3] or [f"1x{count}"]
    raise InputError(
        f"{count} cards make no square{_inferences_so_far(draft)}; check that none is missing, "
        f"or give a size: line or --size, such as {listed(examples, 'or')}."
    )


def _named_board(draft: Draft, count: int) -> Board:
    """The one triangle or hexagon that `count` triangular or hexagonal cards fill."""
    if count == 1 and not draft.settings.frame:  # Any three or six words would read as one card.
        raise unknown_notation()
    boards = Board.fitting(draft.edges, count)
    cards = plural(count, SHAPES[draft.edges][0].name)
    if len(boards) > 1:
        raise InputError(
            f"{cards} make a {listed(boards, 'or a')}; decide it with a board: line or --board."
        )
    if not boards:
        raise InputError(
            f"{cards}, of {draft.edges} edges each, make no triangle and no hexagon"
            f"{_inferences_so_far(draft)}; check that no card or edge is missing, "
            "or draw the outline in a board: line."
        )
    draft.guess(Topic.BOARD, f"the board is a {boards[0]} of {cards}")
    return boards[0]


def _inferences_so_far(draft: Draft) -> str:
    return f" (read so far: {'; '.join(draft.inferred)})" if draft.inferred else ""
