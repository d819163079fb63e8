"""Reading layouts: rows of `id:turns`, with `.` for an empty cell."""

import re
import unicodedata
from dataclasses import replace

from knobel.models.errors import InputError
from knobel.models.monkey.layout import Layout, Placement
from knobel.models.monkey.puzzle import CARD_ID, Card, Puzzle
from knobel.models.words import plural, quoted


def parse_layout(puzzle: Puzzle, text: str) -> Layout:
    """Read a layout. Its rows end with a newline or `/`; no text at all is the empty board."""
    cards = {card.id: card for card in puzzle.cards}
    lines = text.splitlines()
    rows = []
    for number, line in enumerate(lines, 1):
        content = re.sub(r"(?i)^\s*layout:\s|(^|\s)#.*", "", line)
        try:
            for row in content.split("/"):
                if words := re.findall(r"[^\s,;]+", row):
                    rows.append(tuple(_placement(word, cards) for word in words))
        except InputError as error:
            error.line = number if len(lines) > 1 else None
            raise
    layout = Layout(tuple(rows)) if rows else Layout.of(puzzle, {})
    as_held(puzzle, layout)
    return layout


def as_held(puzzle: Puzzle, layout: Layout) -> Puzzle:
    """Check that a layout belongs to the puzzle, and give the board the layout's orientation."""
    shape = (len(layout.rows), len(layout.rows[0]) if layout.rows else 0)
    if puzzle.rotate and shape == (puzzle.cols, puzzle.rows):
        puzzle = replace(puzzle, rows=puzzle.cols, cols=puzzle.rows)
    remedy = f"the board is {puzzle.size}; write . for each empty cell."
    if len(layout.rows) != puzzle.rows:
        raise InputError(f"the layout has {plural(len(layout.rows), 'row')}, and {remedy}")
    for number, row in enumerate(layout.rows, 1):
        if len(row) != puzzle.cols:
            raise InputError(f"row {number} has {plural(len(row), 'cell')}, and {remedy}")
    unused = set(puzzle.cards)
    for card, turns in layout.placed.values():
        if card not in unused:
            cause = "lies on the board twice" if card in puzzle.cards else "is not of this puzzle"
            raise InputError(f"card {card.id} {cause}; take it off.")
        if turns not in puzzle.turns:
            allowed = "0 to 3" if puzzle.rotate else "0, as this puzzle's cards are not turned"
            raise InputError(f"card {card.id} has {plural(turns, 'turn')}; give it {allowed}.")
        unused.remove(card)
    return puzzle


def _placement(word: str, cards: dict[str, Card]) -> Placement | None:
    if word == ".":
        return None
    match = re.fullmatch(rf"({CARD_ID}):([0-9]{{1,3}})", unicodedata.normalize("NFC", word))
    if not match:
        raise InputError(f"cannot read {quoted(word)}; write id:turns, such as 5:2, or a dot.")
    if match[1] not in cards:
        raise InputError(f"there is no card {match[1]}; `knobel monkey show` lists the ids.")
    return Placement(cards[match[1]], int(match[2]))
