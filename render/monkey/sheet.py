"""Arranges cards to cut out, or a solution, on pages. Lengths on a page are millimetres.

A scale is the number of millimetres for one unit of geometry.py, where a square card is 100 wide.
Points are complex numbers x + yj with y downwards, and sizes are width + height * 1j. The room is
the size of the area between a page's margins, header and footer.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import lru_cache
from itertools import chain
from string import ascii_uppercase
from textwrap import wrap

from knobel.models.errors import InputError
from knobel.models.monkey.layout import Layout
from knobel.models.monkey.puzzle import Card, Puzzle
from knobel.models.words import listed, quoted
from knobel.render.drawing import Polygon, Shape, Text, moved, svg_document
from knobel.render.monkey import blocks
from knobel.render.monkey.artwork import BORDER, Artwork
from knobel.render.monkey.blocks import Block
from knobel.render.monkey.captions import Captions, title
from knobel.render.page import Language
from knobel.render.typesetting import missing_characters, pdf_document, text_widths

MAX_COPIES = 40

_ROUNDING = 1e-9  # Keeps a length that fits exactly from being rounded down.
_MIN_CARD_SIZE = 10  # The shortest edge that the user may ask for.
_MIN_READABLE_FONT_SIZE = 1.4  # About 4 points.
_MARGIN = 14
_HEADER_HEIGHT = 27  # Without the lines of instructions.
_FOOTER_HEIGHT = 44
_LINE_HEIGHT = 4.5
_CHARACTERS_PER_LINE = 100
_MIN_CARD_WIDTH = 30  # Smaller cards are spread over several pages instead.
_MAX_SCALE = 0.6
_GAP_ABOVE_BOARD = 30j  # In the units of the cards.
_KEY_COLUMNS = 4  # The key in the footer shows each whole picture with the names of its labels.
_KEY_ROWS = 2
_PLAN_SIZE = 30 + 26j  # The plan in the footer shows the outline of the board.

Page = list[Shape]


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"

    @property
    def size(self) -> tuple[float, float]:
        return (210, 297) if self is Paper.A4 else (215.9, 279.4)


@dataclass(frozen=True)
class SheetOptions:
    """What to print, and how. `knobel.monkey.save_sheet` explains each option."""

    paper: Paper = Paper.A4
    language: Language = Language.ENGLISH
    solution: Layout | None = None
    only: Card | None = None
    new_card: Card | None = None
    other_cards_fit: bool | None = None
    images: Mapping[str, bytes] | None = None
    edge_images: Mapping[str, bytes] = field(default_factory=dict)
    card_size: float | None = None
    copies: int = 1

    def __post_init__(self) -> None:
        if not 1 <= self.copies <= MAX_COPIES:
            raise InputError(
                f"{self.copies:,} copies cannot be printed; ask for 1 to {MAX_COPIES}."
            )


class Sheet:
    """The printable pages of one puzzle.

    `warnings` says what did not come out as asked, once `svg` or `pdf` has been called.
    """

    def __init__(self, puzzle: Puzzle, options: SheetOptions) -> None:
        self.puzzle = puzzle
        self.options = options
        self.warnings: list[str] = []
        self.captions = Captions(puzzle, options.language)
        self.artwork = Artwork(puzzle, options.images, options.edge_images)
        self.geometry = self.artwork.geometry
        if options.new_card:
            self.artwork.highlights[options.new_card.id] = self.captions.words["new"]
        self.title = title(puzzle, options.language)
        if options.solution:
            self.title = self.captions.words["answer"].format(title=self.title)
        self.faces = [face for card in puzzle.cards for face in _faces(puzzle, card)]
        placed = options.solution.placed if options.solution else dict(puzzle.clues)
        self.board = blocks.board(puzzle, self.artwork, placed)

        # The room does not depend on `only` or `new_card`, so that a replacement card comes out
        # as large as the cards that were printed before. Their extra lines push the footer down.
        usual = self.captions.legend() if options.solution else self.captions.rules()
        width, height = options.paper.size
        room_height = height - _top_of_cards(_lines(usual)) - _FOOTER_HEIGHT
        self.room = complex(width - 2 * _MARGIN, room_height)
        self.instructions = self.captions.one_card(options.only) if options.only else usual
        if options.new_card:
            self.instructions += self.captions.new_card(options.new_card, options.other_cards_fit)

    def svg(self) -> str:
        """Shrink everything onto one page; or, if the cards have a size, join the pages."""
        width, height = self.options.paper.size
        if self._fixed_scale() or self.options.copies > 1:
            pages = list(self._pages_of_all_copies())
            shapes = [moved(page, 1j * height * number) for number, page in enumerate(pages)]
            return svg_document(chain(*shapes), width, height * len(pages), "mm", self.title)
        block = self.board if self.options.solution else self._cards_above_board()
        scale = self._scale_for(block.size)
        if self.options.only:
            block = self._one_card(self.options.only)
        return svg_document(self._page(block, scale), width, height, "mm", self.title)

    def pdf(self) -> bytes:
        pages = map(self._without_missing_glyphs, self._pages_of_all_copies())
        return pdf_document(pages, *self.options.paper.size, self.title)

    def _without_missing_glyphs(self, page: Page) -> Page:
        """Remove the characters that no font has from the title and key. They print as boxes."""
        missing = missing_characters(shape.text for shape in page if isinstance(shape, Text))
        if not missing:
            return page
        names = listed(map(quoted, sorted(missing)))
        self._warn(f"no installed font has {names}, so the sheet leaves that out.")
        removal = dict.fromkeys(map(ord, missing))
        return [
            shape._replace(text=shape.text.translate(removal)) if isinstance(shape, Text) else shape
            for shape in page
        ]

    def _warn(self, warning: str) -> None:
        if warning not in self.warnings:
            self.warnings.append(warning)

    def _pages_of_all_copies(self) -> Iterator[Page]:
        for copy in range(self.options.copies):
            if self.options.copies > 1 and not self.options.solution:
                self.artwork.set_mark = _set_mark(copy)
            yield from self._pages()

    def _fixed_scale(self) -> float | None:
        """The scale that was asked for, or that texts need. None if the page decides it."""
        card_size = self.options.card_size
        if card_size is None:
            return self.geometry.scale_for_texts if self.puzzle.texts else None
        largest_scale = _scale_to_fit(self.geometry.card_size, self.room)
        largest = int(self.geometry.side * largest_scale + _ROUNDING)
        if not _MIN_CARD_SIZE <= card_size <= largest:
            raise InputError(
                f"a card's edge cannot be {card_size:g} mm long on this paper; "
                f"ask for {_MIN_CARD_SIZE} to {largest} mm."
            )
        return card_size / self.geometry.side

    def _pages(self) -> Iterator[Page]:
        """Yield as many pages as the cards need, and then the board if it must be printed."""
        if self.options.solution:
            largest = self._fixed_scale() or _MAX_SCALE
            yield self._page(self.board, min(largest, _scale_to_fit(self.board.size, self.room)))
            return
        scale, columns = self._scale_and_columns()
        if self.options.only:
            yield self._page(self._one_card(self.options.only), scale)
            return
        rows_per_page = int(self.room.imag / (self.geometry.card_size.imag * scale) + _ROUNDING)
        per_page = columns * rows_per_page
        for first in range(0, len(self.faces), per_page):
            faces = self.faces[first : first + per_page]
            yield self._page(blocks.rows(self.puzzle, self.artwork, faces, columns), scale)
        if blocks.needs_board(self.puzzle):
            board_scale = min(scale, _scale_to_fit(self.board.size, self.room))
            note = self.captions.words["board" if board_scale == scale else "small board"]
            yield self._page(self.board, board_scale, [note])

    def _cards_above_board(self) -> Block:
        if not blocks.needs_board(self.puzzle):
            return blocks.rows(self.puzzle, self.artwork, self.faces, self._best_columns())
        below = self.board.size + _GAP_ABOVE_BOARD
        cards = blocks.rows(self.puzzle, self.artwork, self.faces, self._best_columns(below))
        size = _stacked(cards.size, below)
        cards_corner = (size - cards.size).real / 2
        board_corner = complex((size - below).real / 2, cards.size.imag) + _GAP_ABOVE_BOARD
        shapes = [*moved(cards.shapes, cards_corner), *moved(self.board.shapes, board_corner)]
        return Block(shapes, size)

    def _one_card(self, card: Card) -> Block:
        faces = _faces(self.puzzle, card)
        return blocks.rows(self.puzzle, self.artwork, faces, len(faces))

    def _scale_and_columns(self) -> tuple[float, int]:
        """Make the cards as large as one page allows, or use more pages if that is too small."""
        if fixed := self._fixed_scale():
            return fixed, min(self._columns_at(fixed), len(self.faces))
        columns = self._best_columns()
        scale = self._scale_for(self._cards_size(columns))
        if blocks.needs_board(self.puzzle):
            scale = min(scale, self._scale_for(self.board.size))
        min_scale = _MIN_CARD_WIDTH / self.geometry.card_size.real
        if scale >= min_scale:
            return scale, columns
        return min_scale, self._columns_at(min_scale)

    def _columns_at(self, scale: float) -> int:
        columns = 1
        while (
            blocks.row_size(self.geometry, columns + 1).real * scale <= self.room.real + _ROUNDING
        ):
            columns += 1
        return columns

    def _best_columns(self, below: complex = 0) -> int:
        """Return the number of columns that allows the largest cards on one page."""

        def scale(columns: int) -> float:
            return self._scale_for(_stacked(self._cards_size(columns), below))

        # The board's own number of columns comes first, so that it wins a tie.
        return max([self.puzzle.cols, *range(1, len(self.faces) + 1)], key=scale)

    def _cards_size(self, columns: int) -> complex:
        row = blocks.row_size(self.geometry, columns)
        return complex(row.real, row.imag * math.ceil(len(self.faces) / columns))

    def _scale_for(self, size: complex) -> float:
        return min(_scale_to_fit(size, self.room), _MAX_SCALE)

    def _page(self, block: Block, scale: float, instructions: Sequence[str] = ()) -> Page:
        lines = _lines(instructions or self.instructions)
        if self.artwork.smallest_font_size * scale < _MIN_READABLE_FONT_SIZE:
            self._warn("some texts are too small to read well on this sheet.")
        top = _top_of_cards(lines)
        size = block.size * scale
        page: Page = [_fitted_text(self.title, _MARGIN + 16j, 6.5, self.room.real)]
        for number, line in enumerate(lines):
            at = complex(_MARGIN, 24 + _LINE_HEIGHT * number)
            page.append(_fitted_text(line, at, 3.3, self.room.real))
        if mark := self.artwork.set_mark:
            note = self.captions.words["set"].format(mark=mark)
            page.append(Text(note, _MARGIN + 9j, 3, centred=False))
        left = _MARGIN + (self.room.real - size.real) / 2
        page += moved(block.shapes, complex(left, top), scale)
        page += moved(self._footer(), complex(_MARGIN, top + size.imag + 14))
        return page

    def _footer(self) -> Iterator[Shape]:
        """Draw the key to the pictures, and a small plan if nothing else shows the outline."""
        width = self.room.real
        shows_board = self.options.solution or blocks.needs_board(self.puzzle)
        if self.puzzle.outline and not shows_board:
            scale = _scale_to_fit(self.geometry.extent, _PLAN_SIZE)
            polygons = map(self.geometry.polygon, self.puzzle.cells)
            cells = [Polygon(points, None, width=0.2 / scale) for points in polygons]
            width -= _PLAN_SIZE.real
            yield from moved(cells, width - 6j, scale)
        yield from _key(self.artwork, width)


def _faces(puzzle: Puzzle, card: Card) -> list[Card]:
    return [card, card.flipped()] if puzzle.flip else [card]


def _set_mark(copy: int) -> str:
    """A to Z, and then AA, BB and so on."""
    rounds, letter = divmod(copy, len(ascii_uppercase))
    return ascii_uppercase[letter] * (rounds + 1)


def _lines(sentences: Sequence[str]) -> list[str]:
    return wrap(" ".join(sentences), _CHARACTERS_PER_LINE)


def _top_of_cards(lines: Sequence[str]) -> float:
    return _HEADER_HEIGHT + _LINE_HEIGHT * max(2, len(lines))


def _stacked(upper: complex, lower: complex) -> complex:
    """Return the size of two boxes, one above the other."""
    return complex(max(upper.real, lower.real), upper.imag + lower.imag)


def _scale_to_fit(size: complex, room: complex) -> float:
    return min(room.real / size.real, room.imag / size.imag)


@lru_cache(maxsize=64)  # Every page repeats these texts, and measuring them is slow.
def _fitted_text(text: str, at: complex, size: float, max_width: float) -> Text:
    """Return left-aligned text, in a smaller size if it would be wider than `max_width`."""
    width = size * text_widths([text])[text]
    if width > max_width:
        size *= max_width / width
    return Text(text, at, size, centred=False)


def _key(artwork: Artwork, width: float) -> Iterator[Shape]:
    """Draw each whole picture with the names of its labels, unless there are too many."""
    if len(artwork.motifs) > _KEY_COLUMNS * _KEY_ROWS:
        return
    column_width = width / _KEY_COLUMNS
    for index, motif in enumerate(artwork.motifs):
        row, column = divmod(index, _KEY_COLUMNS)
        at = complex(column * column_width + 6, row * 16)
        is_edge_wide = motif.figure == BORDER or artwork.has_photos
        scale = min(0.2, 13 / artwork.geometry.side) if is_edge_wide else 0.2
        yield from moved(artwork.whole(motif), at, scale)
        # A label that fits itself has only one name.
        names = list(dict.fromkeys([motif.head.name, motif.head.mate]))
        for line, name in enumerate(names):
            offset = complex(8, 4.4 * line - 2.2 * (len(names) - 1))
            yield _fitted_text(name, at + offset, 3, column_width - 15)
