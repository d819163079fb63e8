"""Sheets of cards to cut out, and answer sheets. Lengths are millimetres."""

import math
from collections.abc import Iterator
from enum import StrEnum

from knobel.models.monkey.layout import Layout
from knobel.models.monkey.puzzle import Edges, Puzzle
from knobel.models.words import plural
from knobel.render.drawing import INK, Polygon, Shape, Text, moved, svg_document
from knobel.render.monkey.artwork import CARD, Artwork

_MARGIN = 14
_TOP = 36
_FOOT = 44  # Room for the key to the pictures.
_SMALLEST_CARD, _LARGEST_CARD = 30, 60
_KEY_COLUMNS, _KEY_ROWS = 4, 2


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"

    @property
    def size(self) -> tuple[float, float]:
        return (210, 297) if self is Paper.A4 else (215.9, 279.4)


def svg_sheet(puzzle: Puzzle, solution: Layout | None, paper: Paper) -> str:
    """An SVG has one page, so many cards are shrunk to fit it."""
    (page,) = _pages(puzzle, solution, paper, smallest=0)
    return svg_document(page, *paper.size, "mm", _title(puzzle, solution))


def pdf_sheets(puzzle: Puzzle, solution: Layout | None, paper: Paper) -> bytes:
    from knobel.render.pdf import pdf_document

    pages = list(_pages(puzzle, solution, paper, _SMALLEST_CARD))
    return pdf_document(pages, *paper.size, _title(puzzle, solution))


def _title(puzzle: Puzzle, solution: Layout | None) -> str:
    return ("Answer: " if solution else "") + (puzzle.name or f"Monkey puzzle {puzzle.size}")


def _rules(puzzle: Puzzle) -> list[str]:
    rules = [
        f"Cut out the cards. Lay them in {plural(puzzle.rows, 'row')} of {puzzle.cols}, "
        "so that every two touching edges make one whole picture."
    ]
    extras = ["The border must run all around."] * bool(puzzle.border)
    extras += ["Do not turn the cards: keep their numbers upright."] * (not puzzle.rotate)
    return rules + [" ".join(extras)] * bool(extras)


def _pages(
    puzzle: Puzzle, solution: Layout | None, paper: Paper, smallest: float
) -> Iterator[list[Shape]]:
    artwork, (width, height) = Artwork(puzzle), paper.size
    across, down = width - 2 * _MARGIN, height - _TOP - _FOOT
    cards: list[tuple[Edges, str]] = [(card.edges, card.id) for card in puzzle.cards]

    def side_for(columns: int) -> float:
        return min(across / columns, down / math.ceil(len(cards) / columns), _LARGEST_CARD)

    if solution:
        cards = [(one.edges, one.card.id) for one in solution.placed.values()]
        columns, side = puzzle.cols, side_for(puzzle.cols)
    else:
        columns = max([puzzle.cols, *range(1, len(cards) + 1)], key=side_for)
        if (side := side_for(columns)) < smallest:
            columns, side = int(across / smallest), smallest
    per_page = columns * int(down / side + 1e-9)

    title = _title(puzzle, solution)
    lines = ["Each card's number is in its middle."] if solution else _rules(puzzle)
    corner = complex((width - columns * side) / 2, _TOP)
    for first in range(0, len(cards), per_page):
        page: list[Shape] = [Text(title, _MARGIN + 16j, min(6.5, 1.7 * across / len(title)), False)]
        page += [
            Text(line, complex(_MARGIN, 24 + 4.5 * n), 3.3, False) for n, line in enumerate(lines)
        ]
        shown = cards[first : first + per_page]
        for index, (edges, caption) in enumerate(shown):
            at = corner + side * complex(index % columns, index // columns)
            page += moved(artwork.card(edges, caption), at, side / CARD)
        rows = math.ceil(len(shown) / columns)
        if not solution:
            page += _cut_marks(corner, rows, columns, side)
        page += _key(artwork, complex(_MARGIN, _TOP + rows * side + 14), across)
        yield page


def _cut_marks(corner: complex, rows: int, columns: int, side: float) -> Iterator[Shape]:
    """The lines between the cards, drawn on a little to lay a ruler against."""
    for along, count, length in ((1, columns, rows * side * 1j), (1j, rows, columns * side)):
        overshoot = 3 * length / abs(length)
        for start in (corner + along * side * line for line in range(count + 1)):
            yield Polygon((start - overshoot, start + length + overshoot), None, INK, 0.15, False)


def _key(artwork: Artwork, corner: complex, width: float) -> Iterator[Shape]:
    """The whole pictures and their labels, where they are few enough to fit."""
    if len(artwork.pictures) > _KEY_COLUMNS * _KEY_ROWS:
        return
    for index, (head, figure, shapes) in enumerate(artwork.pictures):
        at = corner + complex(
            index % _KEY_COLUMNS * width / _KEY_COLUMNS + 6, index // _KEY_COLUMNS * 16
        )
        yield from moved(shapes, at, 0.11 if figure == "border" else 0.22)
        names = list(dict.fromkeys(head))
        for line, name in enumerate(names):
            offset = complex(8, 4.4 * line - 2.2 * (len(names) - 1))
            yield Text(name, at + offset, min(3, 52 / len(name)), centred=False)
