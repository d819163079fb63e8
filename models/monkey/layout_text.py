"""Reading layouts: rows of `id:turns`, with `f` for a flipped card and `.` for an empty cell."""

import re
import unicodedata
from dataclasses import replace

from knobel.models.errors import InputError
from knobel.models.monkey.layout import Layout, Placement
from knobel.models.monkey.puzzle import CARD_ID, Card, Puzzle
from knobel.models.words import listed, plural, quoted


def parse_layout(puzzle: Puzzle, text: str) -> Layout:
    """Read a layout. Its rows end with a newline or `/`; no text at all is the empty board."""
    cards = {card.id: card for card in puzzle.cards}
    lines = text.splitlines()
    rows = []
    for number, line in enumerate(lines, 1):
        # Drop comments, and the `Layout:` that the commands print before a layout.
        content = re.sub(r"(?i)^\s*layout:\s|(^|\s)#.*", "", line)
        try:
            for row in content.split("/"):
                if words := re.findall(r"[^\s,;]+", row):
                    rows.append(tuple(_placement(word, cards) for word in words))
        except InputError as error:
            error.line = number if len(lines) > 1 else None
            raise
    layout = Layout(tuple(rows), outline=puzzle.outline) if rows else Layout.of(puzzle, {})
    puzzle_for_layout(puzzle, layout)
    return layout


def puzzle_for_layout(puzzle: Puzzle, layout: Layout) -> Puzzle:
    """Check that a layout belongs to the puzzle, and return the puzzle.

    Its rows and columns are swapped if the layout lies crosswise, such as 4x3 for a 3x4 board.
    """
    lengths = [len(row) for row in layout.rows]
    may_be_turned = puzzle.rotate and not (puzzle.outline or puzzle.frame or puzzle.clues)
    is_oblong = puzzle.rows != puzzle.cols
    lies_crosswise = is_oblong and len(lengths) == puzzle.cols and lengths[0] == puzzle.rows
    if may_be_turned and lies_crosswise:
        puzzle = replace(puzzle, rows=puzzle.cols, cols=puzzle.rows)
    _check_rows(puzzle, lengths)
    laid = set()
    for placement in layout.placed.values():
        puzzle.check_placement(placement)
        if placement.card.id in laid:
            raise InputError(f"card {placement.card.id} lies on the board twice; take it off.")
        laid.add(placement.card.id)
    return puzzle


def _check_rows(puzzle: Puzzle, lengths: list[int]) -> None:
    wanted = [len(row) for row in puzzle.board.rows]
    board = f"has rows of {listed(wanted)} cells" if puzzle.outline else f"is {puzzle.size}"
    remedy = f"the board {board}; write . for each empty cell."
    if len(lengths) != len(wanted):
        raise InputError(f"the layout has {plural(len(lengths), 'row')}, and {remedy}")
    for number, (length, cells) in enumerate(zip(lengths, wanted, strict=True), 1):
        if length != cells:
            raise InputError(f"row {number} has {plural(length, 'cell')}, and {remedy}")


def _placement(word: str, cards: dict[str, Card]) -> Placement | None:
    if word == ".":
        return None
    match = re.fullmatch(rf"({CARD_ID}):([0-9]{{1,3}})([fF]?)", unicodedata.normalize("NFC", word))
    if not match:
        raise InputError(f"cannot read {quoted(word)}; write id:turns, such as 5:2, or a dot.")
    if match[1] not in cards:
        raise InputError(f"there is no card {match[1]}; `knobel monkey show` lists the ids.")
    card = cards[match[1]]
    return Placement(card.flipped() if match[3] else card, int(match[2]))
