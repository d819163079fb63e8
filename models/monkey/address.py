"""Read and write board addresses: the URLs in which people exchange Eternity II boards.

Knobel only parses them, and never opens one. `board_w` and `board_h` give the size.
`board_edges` has four letters for each cell, row by row, from the top clockwise. `a` is the
border, and `aaaa` an empty cell.
"""

import re
from string import ascii_lowercase
from typing import NamedTuple

from knobel.models.errors import InputError
from knobel.models.monkey.board import check_size
from knobel.models.monkey.equivalence import placements_by_orientation
from knobel.models.monkey.layout import Layout
from knobel.models.monkey.puzzle import Cell, Edges, Label, Placement, Puzzle
from knobel.models.words import plural

BORDER = "a"
EMPTY = "aaaa"
_DEFAULT_SIZE = "16"
_TRAILING_PUNCTUATION = ">).\"'"  # What may follow an address in an email.


class Address(NamedTuple):
    rows: int
    cols: int
    cells: tuple[str, ...]  # The four letters of each cell, row by row.


def is_address(text: str) -> bool:
    """Whether the text is an address. A puzzle file that only mentions one is not."""
    first_line, _, rest = _without_comments(text).partition("\n")
    is_one_word = " " not in first_line.strip()
    return is_one_word and "board_" in first_line and "board_edges=" in first_line + rest


def _without_comments(text: str) -> str:
    """Drop empty lines and comments. A `#` without a space after it may start an address."""
    text = text.lstrip("\ufeff").replace("\r", "\n")
    return re.sub(r"(?m)^[ \t]*+(#[ \t].*|#?$)\n?", "", text)


def parse_address(text: str) -> Address:
    """Line ends are ignored, as mail programs break long lines."""
    text = "".join(map(str.strip, _without_comments(text).splitlines()))
    if text.count("board_edges=") > 1:
        raise InputError("there are several board addresses; keep one.")
    fields = dict(re.findall(r"board_(w|h|edges)=([^&]*)", text))
    sizes = [fields.get(key, _DEFAULT_SIZE).rstrip(_TRAILING_PUNCTUATION) for key in "hw"]
    if not all(re.fullmatch("[0-9]{1,4}", size) for size in sizes):
        raise InputError("board_w and board_h must be numbers; copy the address again.")
    rows, cols = map(int, sizes)
    check_size(rows, cols)
    letters = fields.get("edges", "").rstrip(_TRAILING_PUNCTUATION)
    if not re.fullmatch("[a-z]*", letters) or len(letters) != 4 * rows * cols:
        raise InputError(
            f"board_edges has {plural(len(letters), 'character')}, and {rows}x{cols} takes "
            f"{4 * rows * cols:,} letters from a to z; copy the whole address, and nothing else."
        )
    return Address(rows, cols, tuple(re.findall("....", letters)))


def letters_of(puzzle: Puzzle) -> dict[Label, str] | None:
    """The letter that stands for each label, or None if the puzzle has no address.

    That needs a rectangle, and up to 25 labels besides the border, all of which fit themselves.
    Letters stay as they are, the numbers from 1 become `b` and so on, and other names are sorted.
    """
    labels = set(puzzle.labels) - {puzzle.border}
    border = {puzzle.border: BORDER} if puzzle.border else {}
    if puzzle.outline or len(labels) > 25 or not all(one.fits(one) for one in puzzle.labels):
        return None
    numbers = [str(number) for number in range(1, 26)]
    sorted_names = sorted(label.name for label in labels)
    # Take the first of these naming systems that has all the labels. The last always does.
    for names in (ascii_lowercase[1:], numbers, sorted_names):
        letters = dict(zip(names, ascii_lowercase[1:], strict=False))
        if all(label.name in letters for label in labels):
            break
    return {label: letters[label.name] for label in labels} | border


def format_address(puzzle: Puzzle, layout: Layout) -> str | None:
    if not (letters := letters_of(puzzle)):
        return None
    placements = (one for row in layout.rows for one in row)
    edges = "".join(_spell(one.edges, letters) if one else EMPTY for one in placements)
    return f"board_w={len(layout.rows[0])}&board_h={len(layout.rows)}&board_edges={edges}"


def layout_at(puzzle: Puzzle, address: Address, letters: dict[Label, str]) -> Layout:
    """The puzzle's cards, laid so that they show these letters."""
    if (address.rows, address.cols) != (puzzle.rows, puzzle.cols):
        size = f"{address.rows}x{address.cols}"
        raise InputError(f"the address is of a {size} board, and the puzzle is {puzzle.size}.")
    showing = {
        _spell(edges, letters): placements
        for edges, placements in placements_by_orientation(puzzle, puzzle.cards).items()
    }
    # `aaaa` also spells a card with the border on all sides, if the puzzle has enough of those.
    all_border_cards = {placement.card.id for placement in showing.get(EMPTY, [])}
    has_empty_cells = address.cells.count(EMPTY) > len(all_border_cards)

    clues = dict(puzzle.clues)
    unused = {card.id for card in puzzle.cards}
    placed: dict[Cell, Placement] = {}
    spellings = dict(zip(puzzle.cells, address.cells, strict=True))
    # Clues go first, so that another cell cannot take a clue's card instead of an identical one.
    for cell in sorted(puzzle.cells, key=lambda cell: cell not in clues):
        spelling = spellings[cell]
        if spelling == EMPTY and has_empty_cells:
            continue
        candidates = [one for one in showing.get(spelling, []) if one.card.id in unused]
        if not candidates:
            raise InputError(
                f'no card is left that shows "{spelling}" for row {cell.row + 1}, column '
                f"{cell.col + 1}; the address is for other cards, or uses other letters for them."
            )
        placed[cell] = clues[cell] if clues.get(cell) in candidates else candidates[0]
        unused.remove(placed[cell].card.id)
    return Layout.of(puzzle, placed)


def _spell(edges: Edges, letters: dict[Label, str]) -> str:
    return "".join(letters[label] for label in edges)
