"""Sentences that several monkey commands share."""

import re

from knobel import monkey
from knobel.cli import terminal
from knobel.models.words import listed


def heading(puzzle: monkey.Puzzle) -> str:
    return str(puzzle)


def legend(puzzle: monkey.Puzzle) -> list[str]:
    """How to read the captions of a drawn layout."""
    lines = []
    if puzzle.rotate and puzzle.board.edges == 4:
        lines.append("[5:1] is card 5, given 1 quarter turn clockwise.")
    elif puzzle.rotate:
        lines.append("[5:1] is card 5, turned clockwise by 1 side. Go by the edges shown.")
    if puzzle.flip:
        lines.append("An f marks a card that lies face down.")
    return lines


def where(puzzle: monkey.Puzzle, cell: monkey.Cell) -> str:
    return f"row {cell.row + 1}, {'cell' if puzzle.outline else 'column'} {cell.col + 1}"


def order_advice(orders: tuple[str, ...]) -> str:
    options = listed([f"--order {order}" for order in orders], "or")
    return f"The cards have a solution if their sides are listed in another order: try {options}."


def warn(warnings: tuple[str, ...]) -> None:
    for warning in warnings:
        terminal.note(f"Warning: {warning}")


def say_if_doubtful(warnings: tuple[str, ...]) -> None:
    """End an answer that rests on a doubtful reading, so that it never stands alone."""
    if not warnings:
        return
    matches = (re.match(r"line (\d+)", warning) for warning in warnings)
    line_numbers = list(dict.fromkeys(match[1] for match in matches if match))
    reference = "the warnings" if len(warnings) > 1 else "the warning"
    if line_numbers:
        noun = "lines" if len(line_numbers) > 1 else "line"
        reference += f" about {noun} {listed(line_numbers)}"
    terminal.paragraph(
        f"Doubtful: this holds only if the file was read as you meant it; see {reference}."
    )
