"""Finds the board that the user asked the generator for, by name or by outline.

When a puzzle file is read, its cards tell whether the cells are triangles, squares or hexagons.
The generator has no cards yet, so the shape must be inferred from the board's description.
"""

from contextlib import suppress

from knobel.models.errors import InputError
from knobel.models.monkey.board import MAX_CARDS, Board, outlines
from knobel.models.words import listed, quoted

_DEFAULT_CARD_COUNTS = {"triangle": 9, "hexagon": 7, "square": 9}


def guess_board(text: str, cards: int | None) -> Board:
    """Return the board for a name such as `triangle`, or an outline such as `xxx / x.x`."""
    text = text.strip().lower()
    if text in _DEFAULT_CARD_COUNTS:
        return _named_board(text, _DEFAULT_CARD_COUNTS[text] if cards is None else cards)
    if outlines.is_name(text):
        choices = listed([*_DEFAULT_CARD_COUNTS, "an outline"], "or")
        raise InputError(f"there is no board {quoted(text)}; write {choices}.")
    if "^" in text or "v" in text:
        return Board.parse(text, edges=3)
    # Both squares and hexagons are written as x. Hexagons stand in every other column, where
    # squares would not touch, so an outline of several cells is valid for only one of them.
    if text.count("x") > 1:
        with suppress(InputError):
            return Board.parse(text, edges=6)
    return Board.parse(text, edges=4)


def boards_named(name: str, max_cards: int = MAX_CARDS) -> list[Board]:
    """Return the boards of this name in every size, those of triangles first."""
    return [
        Board(edges, outline)
        for edges, names in outlines.NAMED.items()
        if name in names
        for cards, outline in outlines.named(name, edges).items()
        if cards <= max_cards
    ]


def _named_board(name: str, cards: int) -> Board:
    boards = boards_named(name)
    for board in boards:
        if len(board.cells) == cards:
            return board
    sizes = sorted({len(board.cells) for board in boards})
    nearest = sorted(sizes, key=lambda size: abs(size - cards))[:3]
    raise InputError(f"{cards:,} cards fill no {name}; try {listed(sorted(nearest), 'or')}.")
