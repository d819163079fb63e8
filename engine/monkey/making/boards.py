"""The board that a name or an outline means, where no cards tell their shape."""

from contextlib import suppress

from knobel.models.errors import InputError
from knobel.models.monkey.board import Board, outlines
from knobel.models.words import listed, quoted

_DEFAULT_CARD_COUNTS = {"triangle": 9, "hexagon": 7, "square": 9}


def guess_board(text: str, cards: int | None) -> Board:
    text = text.strip().lower()
    if text in _DEFAULT_CARD_COUNTS:
        return _named_board(text, _DEFAULT_CARD_COUNTS[text] if cards is None else cards)
    if text.isalpha() and text.strip("xv"):
        choices = listed([*_DEFAULT_CARD_COUNTS, "an outline"], "or")
        raise InputError(f"there is no board {quoted(text)}; write {choices}.")
    if "^" in text or "v" in text:
        return Board.parse(text, 3)
    if text.count("x") > 1:  # Hexagons stand in every other column, so squares would not touch.
        with suppress(InputError):
            return Board.parse(text, 6)
    return Board.parse(text, 4)


def _named_board(name: str, cards: int) -> Board:
    """Where triangles and hexagons would both fill it, triangles do."""
    edges_for: dict[int, int] = {}
    for edges, names in sorted(outlines.NAMED.items(), reverse=True):
        if name in names:
            edges_for |= dict.fromkeys(outlines.named(name, edges), edges)
    if cards not in edges_for:
        nearest = sorted(edges_for, key=lambda number: abs(number - cards))[:3]
        raise InputError(f"{cards:,} cards fill no {name}; try {listed(sorted(nearest), 'or')}.")
    return Board.named(name, edges_for[cards], cards)
