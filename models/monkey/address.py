"""The board addresses that people who work on Eternity II exchange. They are never opened.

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
from knobel.models.monkey.puzzle import Cell, Label, Placement, Puzzle
from knobel.models.words import plural

BORDER, EMPTY = "a", "aaaa"
_USUAL_SIDE = "16"
_CLOSING = ">).\"'"


class Address(NamedTuple):
    rows: int
    cols: int
    cells: tuple[str, ...]


def is_address(text: str) -> bool:
    """Whether that is all there is. A puzzle file may well name its source's address."""
    lines = _uncommented(text).split("\n", 1)
    return "board_" in lines[0] and " " not in lines[0].strip() and "board_edges=" in "".join(lines)


def _uncommented(text: str) -> str:
    return re.sub(r"(?m)^[ \t]*+(#[ \t].*|#?$)\n?", "", text.lstrip("\ufeff").replace("\r", "\n"))


def parse_address(text: str) -> Address:
    """Mail programs break long lines, so line ends are passed over."""
    text = "".join(map(str.strip, _uncommented(text).splitlines()))
    if text.count("board_edges=") > 1:
        raise InputError("there are several board addresses; keep one.")
    fields = dict(re.findall(r"board_(w|h|edges)=([^&]*)", text))
    sides = [fields.get(key, _USUAL_SIDE).rstrip(_CLOSING) for key in "hw"]
    if not all(re.fullmatch("[0-9]{1,4}", side) for side in sides):
        raise InputError("board_w and board_h must be numbers; copy the address again.")
    rows, cols = map(int, sides)
    check_size(rows, cols)
    letters = fields.get("edges", "").rstrip(_CLOSING)
    if not re.fullmatch("[a-z]*", letters) or len(letters) != 4 * rows * cols:
        raise InputError(
            f"board_edges has {plural(len(letters), 'character')}, and {rows}x{cols} takes "
            f"{4 * rows * cols:,} letters from a to z; copy the whole address, and nothing else."
        )
    return Address(rows, cols, tuple(re.findall("....", letters)))


def letters_of(puzzle: Puzzle) -> dict[Label, str] | None:
    """None unless it is a rectangle of up to 25 labels that fit themselves, and a border.

    Labels that are letters stay as they are, and the number 1 is `b`.
    """
    labels = set(puzzle.labels) - {puzzle.border}
    border = {puzzle.border: BORDER} if puzzle.border else {}
    if puzzle.outline or len(labels) > 25 or not all(x.fits(x) for x in puzzle.labels):
        return None
    for names in (ascii_lowercase[1:], map(str, range(1, 26)), sorted(x.name for x in labels)):
        letters = dict(zip(names, ascii_lowercase[1:], strict=False))
        if all(label.name in letters for label in labels):
            break
    return {label: letters[label.name] for label in labels} | border


def format_address(puzzle: Puzzle, layout: Layout) -> str | None:
    if not (letters := letters_of(puzzle)):
        return None
    cells = (one for row in layout.rows for one in row)
    edges = "".join("".join(map(letters.__getitem__, x.edges)) if x else EMPTY for x in cells)
    return f"board_w={len(layout.rows[0])}&board_h={len(layout.rows)}&board_edges={edges}"


def layout_at(puzzle: Puzzle, address: Address, letters: dict[Label, str]) -> Layout:
    """The puzzle's cards, laid so that they show these letters."""
    if (address.rows, address.cols) != (puzzle.rows, puzzle.cols):
        size = f"{address.rows}x{address.cols}"
        raise InputError(f"the address is of a {size} board, and the puzzle is {puzzle.size}.")
    showing = {
        "".join(map(letters.__getitem__, look)): placements
        for look, placements in placements_by_orientation(puzzle, puzzle.cards).items()
    }
    clues, free = dict(puzzle.clues), {card.id for card in puzzle.cards}
    placed: dict[Cell, Placement] = {}
    cells = zip(puzzle.cells, address.cells, strict=True)
    has_gaps = address.cells.count(EMPTY) > len({one.card.id for one in showing.get(EMPTY, [])})
    # Clues choose first, as their twins would do anywhere else.
    for cell, look in sorted(cells, key=lambda pair: pair[0] not in clues):
        ways = [one for one in showing.get(look, []) if one.card.id in free]
        if look == EMPTY and has_gaps:
            continue
        if not ways:
            raise InputError(
                f'no card is left that shows "{look}" for row {cell.row + 1}, column '
                f"{cell.col + 1}; the address is of other cards, or letters them otherwise."
            )
        placed[cell] = clues[cell] if clues.get(cell) in ways else ways[0]
        free.remove(placed[cell].card.id)
    return Layout.of(puzzle, placed)
