"""Putting a draft's cards, labels and rules together on a board."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace

from knobel.models.errors import InputError
from knobel.models.monkey.board import SIDES, Board, Cell
from knobel.models.monkey.card import Card, Label, Placement, check_label
from knobel.models.monkey.lost import ShortSet
from knobel.models.monkey.puzzle import Clue, Puzzle
from knobel.models.monkey.reading.boards import zeros
from knobel.models.monkey.reading.draft import Draft, on_line, tidy
from knobel.models.monkey.reading.fields import split_words
from knobel.models.monkey.reading.notations import split_labels
from knobel.models.monkey.reading.pairing import pair_labels
from knobel.models.monkey.reading.settings import DraftClue, several_borders

_MOST_OUTER_EDGES = 2  # That a lost card is likely to have had.


def assemble(draft: Draft, board: Board) -> Puzzle:
    """The rules are added one by one, so that a fault is told with its line.

    If the board has a cell to spare, a blank last card fills it.
    """
    settings = draft.settings
    frame = _frame(draft, board)
    is_short = len(draft.cards) < len(board.cells)
    lost_zeros = range(_MOST_OUTER_EDGES + 1 if is_short else 1)
    is_framed = zeros(draft) > 0 and len(board.outer) - zeros(draft) in lost_zeros
    if is_framed and settings.border is None and not frame:
        settings.border = "0"
        draft.inferred.append("0 is the border")
    labels = pair_labels(draft, frame)
    _check_border(draft, labels)
    cards = _cards(draft, labels)
    border = labels[settings.border] if settings.border else None
    if is_short:
        puzzle = ShortSet.on(board, cards, border=border).padded
    else:
        puzzle = Puzzle.on(board, cards, border=border)
    rotate, flip = settings.rotate is not False, bool(settings.flip)
    puzzle = replace(puzzle, rotate=rotate, flip=flip, name=settings.name or "")
    if frame:
        with on_line(settings.lines["frame"]):
            puzzle = replace(puzzle, frame=tuple(labels[name] for name in frame))
    return _with_clues(puzzle, cards, settings.clues) if settings.clues else puzzle


def _with_clues(puzzle: Puzzle, cards: list[Card], drafts: list[DraftClue]) -> Puzzle:
    def with_first(count: int) -> Puzzle:
        return replace(puzzle, clues=tuple(_clue(puzzle, cards, one) for one in drafts[:count]))

    def is_refused(count: int) -> bool:
        try:
            return not with_first(count)
        except InputError:
            return True

    # Of the clues up to the first one at fault, that one is the last.
    count = min(bisect_left(range(len(drafts) + 1), True, key=is_refused), len(drafts))
    with on_line(drafts[count - 1].line):
        return with_first(count)


def _check_border(draft: Draft, labels: dict[str, Label]) -> None:
    """Several words are one label only if a card shows it, or if they stand in quotes."""
    settings = draft.settings
    if settings.border and len(split_words(settings.border)) > 1:
        on_cards = labels[settings.border] in map(labels.__getitem__, draft.names)
        if not (on_cards or settings.border_is_quoted):
            with on_line(settings.lines["border"]):
                raise several_borders()


def _cards(draft: Draft, labels: dict[str, Label]) -> list[Card]:
    columns: Sequence[int] = range(draft.edges)
    if order := draft.settings.order:
        if draft.edges != len(order):
            raise InputError(
                f"this orders the 4 sides of a square, and the cards have {draft.edges} edges; "
                "check the cards, or remove it and write their edges clockwise.",
                line=draft.settings.lines["order"],
            )
        columns = [order.index(side) for side in SIDES]
    return [Card(card.id, tuple(labels[card.edges[n]] for n in columns)) for card in draft.cards]


def _frame(draft: Draft, board: Board) -> list[str]:
    frame = draft.settings.frame
    if frame is None:
        return []
    with on_line(draft.settings.lines["frame"]):
        names = split_labels(frame, len(board.rim)) if isinstance(frame, str) else frame
        if not names:
            raise InputError("the frame has no labels; list them clockwise, or remove the line.")
        for name in map(tidy, names):
            check_label(name)
    return list(map(tidy, names))


def _clue(puzzle: Puzzle, listed: list[Card], clue: DraftClue) -> Clue:
    cards = {key: card for index, card in enumerate(listed) for key in (index, card.id)}
    if clue.card not in cards:
        raise InputError(f"there is no card {clue.card} for a clue; check its id.")
    if isinstance(clue.cell, int) and clue.cell >= len(puzzle.cells):
        raise InputError(f"there is no cell {clue.cell} for a clue; count them from 0.")
    card = cards[clue.card].flipped() if clue.flipped else cards[clue.card]
    cell = puzzle.cells[clue.cell] if isinstance(clue.cell, int) else Cell(*clue.cell)
    return Clue(cell, Placement(card, clue.turns))
