"""Builds a `Puzzle` from a draft: its cards, labels, border, frame and clues on a board."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from knobel.models.errors import InputError
from knobel.models.monkey.board import SIDES, Board, Cell
from knobel.models.monkey.card import Card, Label, Placement, check_label
from knobel.models.monkey.label_statistics import outer_side_counts
from knobel.models.monkey.lost import ShortSet
from knobel.models.monkey.puzzle import Clue, Puzzle
from knobel.models.monkey.reading.boards import zero_count
from knobel.models.monkey.reading.draft import Draft, Topic, normalize, on_line
from knobel.models.monkey.reading.fields import split_words
from knobel.models.monkey.reading.notations import split_labels
from knobel.models.monkey.reading.pairing import pair_labels
from knobel.models.monkey.reading.settings import DraftClue, several_borders


def assemble(draft: Draft, board: Board) -> Puzzle:
    """Build the puzzle. If the board has one cell too many, a blank last card fills it.

    The rules are added one by one, so that an error can name the line of its rule.
    """
    settings = draft.settings
    frame = _frame(draft, board)
    is_short = len(draft.cards) < len(board.cells)
    if settings.border is None and not frame and _zeros_form_the_border(draft, board):
        settings.border = "0"
        draft.guess(Topic.BORDER, "0 is the border")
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


def _zeros_form_the_border(draft: Draft, board: Board) -> bool:
    """Whether each card can have a cell with as many outer sides as the card has zeros."""
    zeros_per_card = Counter(card.edges.count("0") for card in draft.cards)
    return zero_count(draft) > 0 and zeros_per_card <= Counter(outer_side_counts(board))


def _with_clues(puzzle: Puzzle, cards: list[Card], draft_clues: list[DraftClue]) -> Puzzle:
    clues = []
    for draft_clue in draft_clues:
        with on_line(draft_clue.line):
            clues.append(_clue(puzzle, cards, draft_clue))
    with suppress(InputError):
        return replace(puzzle, clues=tuple(clues))
    # A clue is invalid. Adding them one by one is slow, but finds its line.
    for clue, draft_clue in zip(clues, draft_clues, strict=True):
        with on_line(draft_clue.line):
            puzzle = replace(puzzle, clues=(*puzzle.clues, clue))
    return puzzle


def _check_border(draft: Draft, labels: dict[str, Label]) -> None:
    """Several words are one label only if a card shows it, or if they stand in quotes."""
    settings = draft.settings
    if settings.border and len(split_words(settings.border)) > 1:
        on_cards = any(labels[name] == labels[settings.border] for name in draft.edge_texts)
        if not (on_cards or settings.border_is_quoted):
            with on_line(settings.lines["border"]):
                raise several_borders()


def _cards(draft: Draft, labels: dict[str, Label]) -> list[Card]:
    """The cards with their edges in clockwise order, whatever order the file has."""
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
        for name in map(normalize, names):
            check_label(name)
    return list(map(normalize, names))


def _clue(puzzle: Puzzle, listed: list[Card], clue: DraftClue) -> Clue:
    # A clue names its card by id, or by its index in the list.
    cards = {key: card for index, card in enumerate(listed) for key in (index, card.id)}
    if clue.card not in cards:
        raise InputError(f"there is no card {clue.card} for a clue; check its id.")
    if isinstance(clue.cell, int) and clue.cell >= len(puzzle.cells):
        raise InputError(f"there is no cell {clue.cell} for a clue; count them from 0.")
    card = cards[clue.card].flipped() if clue.flipped else cards[clue.card]
    cell = puzzle.cells[clue.cell] if isinstance(clue.cell, int) else Cell(*clue.cell)
    return Clue(cell, Placement(card, clue.turns))
