"""Sheets of cards to cut out, and answer sheets. Lengths are millimetres."""

import math
from collections.abc import Iterator
from enum import StrEnum
from textwrap import wrap

from knobel.models.monkey.layout import Layout
from knobel.models.monkey.puzzle import Card, Puzzle
from knobel.render.drawing import Polygon, Shape, Text, moved, svg_document
from knobel.render.monkey import blocks, captions
from knobel.render.monkey.artwork import BORDER, Artwork
from knobel.render.monkey.blocks import Block

_MARGIN = 14
_FOOT = 44  # Room for the key to the pictures.
_LINE, _LINE_LENGTH = 4.5, 100
_SMALLEST_CARD = 30  # Wide, in a PDF.
_LARGEST_SCALE = 0.6  # Millimetres for one unit of the figures.
_GAP = 30j  # Between the cards and the board, in those units.
_KEY_COLUMNS, _KEY_ROWS = 4, 2
_PLAN = 30 + 26j


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"

    @property
    def size(self) -> tuple[float, float]:
        return (210, 297) if self is Paper.A4 else (215.9, 279.4)


class Sheet:
    """The cards of a puzzle, or its `solution`, or `only` one card, as large as among them all."""

    def __init__(
        self, puzzle: Puzzle, paper: Paper, solution: Layout | None = None, only: Card | None = None
    ) -> None:
        self.puzzle, self.paper, self.solution, self.only = puzzle, paper, solution, only
        self.artwork = Artwork(puzzle)
        self.title = "Answer: " * bool(solution) + captions.title(puzzle)
        self.text = captions.legend(puzzle) if solution else captions.rules(puzzle)
        self.top = 27 + _LINE * max(2, len(wrap(self.text, _LINE_LENGTH)))
        self.room = complex(paper.size[0] - 2 * _MARGIN, paper.size[1] - self.top - _FOOT)
        self.faces = [card for one in puzzle.cards for card in _faces(puzzle, one)]
        self.board = blocks.board(
            puzzle, self.artwork, solution.placed if solution else dict(puzzle.clues)
        )

    def svg(self) -> str:
        """An SVG has one page, so all is shrunk to fit it."""
        block = self.board if self.solution else self._cards_above_board()
        scale = self._scale(block.size)
        page = self._one_card(self.only, scale) if self.only else self._page(block, scale)
        return svg_document(page, *self.paper.size, "mm", self.title)

    def pdf(self) -> bytes:
        from knobel.render.pdf import pdf_document

        if self.solution:
            pages = [self._page(self.board, self._scale(self.board.size))]
        elif self.only:
            pages = [self._one_card(self.only, self._scale_and_columns()[0])]
        else:
            pages = list(self._pages_to_cut())
        return pdf_document(pages, *self.paper.size, self.title)

    def _cards_above_board(self) -> Block:
        below = self.board.size + _GAP if blocks.needs_board(self.puzzle) else 0j
        cards = blocks.rows(self.puzzle, self.artwork, self.faces, self._best_columns(below))
        if not below:
            return cards
        size = _stacked(cards.size, below)
        shapes = [
            *moved(cards.shapes, (size - cards.size).real / 2),
            *moved(self.board.shapes, complex((size - below).real / 2, cards.size.imag) + _GAP),
        ]
        return Block(shapes, size)

    def _one_card(self, card: Card, scale: float) -> list[Shape]:
        faces = _faces(self.puzzle, card)
        block = blocks.rows(self.puzzle, self.artwork, faces, len(faces))
        return self._page(block, scale, captions.one_card(self.puzzle, card))

    def _pages_to_cut(self) -> Iterator[list[Shape]]:
        """As many pages as the cards need, and then the board, to their scale if it fits."""
        scale, columns = self._scale_and_columns()
        per_page = columns * int(
            self.room.imag / (self.artwork.geometry.card_size.imag * scale) + 1e-9
        )
        for first in range(0, len(self.faces), per_page):
            faces = self.faces[first : first + per_page]
            yield self._page(blocks.rows(self.puzzle, self.artwork, faces, columns), scale)
        if blocks.needs_board(self.puzzle):
            board_scale = min(scale, self._scale(self.board.size))
            yield self._page(self.board, board_scale, captions.board(to_scale=board_scale == scale))

    def _scale_and_columns(self) -> tuple[float, int]:
        """Of the cards in a PDF: as large as one page allows, for them and for the board."""
        geometry, columns = self.artwork.geometry, self._best_columns()
        sizes = [self._cards_size(columns)] + [self.board.size] * blocks.needs_board(self.puzzle)
        scale, smallest = min(map(self._scale, sizes)), _SMALLEST_CARD / geometry.card_size.real
        if scale >= smallest:
            return scale, columns
        columns = 1
        while blocks.row_size(geometry, columns + 1).real * smallest <= self.room.real:
            columns += 1
        return smallest, columns

    def _best_columns(self, below: complex = 0) -> int:
        def scale(columns: int) -> float:
            return self._scale(_stacked(self._cards_size(columns), below))

        return max([self.puzzle.cols, *range(1, len(self.faces) + 1)], key=scale)

    def _cards_size(self, columns: int) -> complex:
        row = blocks.row_size(self.artwork.geometry, columns)
        return complex(row.real, row.imag * math.ceil(len(self.faces) / columns))

    def _scale(self, size: complex) -> float:
        return min(_scale_to_fit(size, self.room), _LARGEST_SCALE)

    def _page(self, block: Block, scale: float, text: str = "") -> list[Shape]:
        size, across = block.size * scale, self.room.real
        lines = wrap(text or self.text, _LINE_LENGTH)
        top = max(self.top, 27 + _LINE * len(lines))
        return [
            Text(self.title, _MARGIN + 16j, min(6.5, 1.7 * across / len(self.title)), False),
            *(
                Text(line, complex(_MARGIN, 24 + _LINE * number), 3.3, centred=False)
                for number, line in enumerate(lines)
            ),
            *moved(block.shapes, complex(_MARGIN + (across - size.real) / 2, top), scale),
            *moved(self._foot(), complex(_MARGIN, top + size.imag + 14)),
        ]

    def _foot(self) -> Iterator[Shape]:
        """The key, and beside it the board's outline, if nothing else tells it."""
        across = self.room.real
        if self.puzzle.outline and not self.solution and not blocks.needs_board(self.puzzle):
            geometry = self.artwork.geometry
            scale = _scale_to_fit(geometry.extent, _PLAN)
            cells = (
                Polygon(geometry.polygon(c), None, width=0.2 / scale) for c in self.puzzle.cells
            )
            yield from moved(cells, across - _PLAN.real - 6j, scale)
            across -= _PLAN.real
        yield from _key(self.artwork, across)


def _faces(puzzle: Puzzle, card: Card) -> list[Card]:
    return [card, card.flipped()] if puzzle.flip else [card]


def _stacked(upper: complex, lower: complex) -> complex:
    return complex(max(upper.real, lower.real), upper.imag + lower.imag)


def _scale_to_fit(size: complex, room: complex) -> float:
    return min(room.real / size.real, room.imag / size.imag)


def _key(artwork: Artwork, width: float) -> Iterator[Shape]:
    """The whole pictures and their labels, where they are few enough to fit."""
    if len(artwork.motifs) > _KEY_COLUMNS * _KEY_ROWS:
        return
    pitch = width / _KEY_COLUMNS
    for index, motif in enumerate(artwork.motifs):
        row, column = divmod(index, _KEY_COLUMNS)
        at = complex(column * pitch + 6, row * 16)
        scale = 11 / artwork.geometry.side if motif.figure == BORDER else 0.2
        yield from moved(artwork.whole(motif), at, scale)
        names = list(dict.fromkeys(motif.head))
        for line, name in enumerate(names):
            offset = complex(8, 4.4 * line - 2.2 * (len(names) - 1))
            yield Text(name, at + offset, min(3, 1.7 * (pitch - 15) / len(name)), centred=False)
