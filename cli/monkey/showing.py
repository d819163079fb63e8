"""The command `show`, which draws the cards as they were read, and grades the puzzle."""

from typing import Annotated

import typer

from knobel import InputError, monkey
from knobel.cli import terminal
from knobel.cli.common import Force, Json, grouped
from knobel.cli.monkey.json_output import Document
from knobel.cli.monkey.layout_drawing import draw_layout
from knobel.cli.monkey.messages import heading, say_if_doubtful
from knobel.cli.monkey.options import OptionalPuzzleFile, Reader
from knobel.models.monkey.label_statistics import label_counts
from knobel.models.monkey.layout import from_sequence
from knobel.models.monkey.texts import on_one_line
from knobel.models.monkey.writing import format_clue, puzzle_json
from knobel.models.words import plural


@grouped
def show(
    reader: Reader,
    file: OptionalPuzzleFile = None,
    output: Annotated[
        str | None, typer.Option("--output", "-o", metavar="FILE", help="Save it as a puzzle file.")
    ] = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Draw the cards as they were read, with a table of labels."""
    reading = reader.read(file)
    if output == "-":
        if as_json:
            raise InputError("--json and -o - both want stdout; name a file for -o.")
        terminal.write(monkey.dumps(reading.puzzle))
        return
    description = monkey.describe(reading.puzzle)
    if description.solvable is False:
        reading = reader.recheck(file, reading)
    if output:
        monkey.save(reading.puzzle, output, force=force)
        terminal.note(f"Saved {output}.")
    if as_json:
        terminal.say_json(_document(reading, description.grade))
    else:
        _report(reading, description)


def _document(reading: monkey.Reading, grade: monkey.Grade | None) -> Document:
    """The document can be read again as a puzzle file."""
    puzzle = reading.puzzle
    document = puzzle_json(puzzle)
    if puzzle.border in puzzle.labels and _border_has_no_partner(puzzle):
        document["mates"][str(puzzle.border)] = str(puzzle.border)
    return document | {
        "inferred": reading.inferred,
        "warnings": reading.warnings,
        "work": grade.work if grade else None,
        "difficulty": grade.difficulty if grade else None,
    }


def _border_has_no_partner(puzzle: monkey.Puzzle) -> bool:
    """Where `a` fits `-a`, the reader gives the border `x` a partner `-x` that means nothing."""
    border = puzzle.border
    if not border or border.mate != f"-{border.name}":
        return False
    counts = label_counts(puzzle)
    return not counts[border.partner] and counts[border] <= len(puzzle.board.outer)


def _report(reading: monkey.Reading, description: monkey.Description) -> None:
    puzzle = reading.puzzle
    terminal.say(heading(puzzle))
    unturned = [monkey.Placement(card, 0) for card in puzzle.cards]
    draw_layout(from_sequence(puzzle, unturned), texts=puzzle.texts, turns=False)
    if puzzle.frame:
        _, first_side = puzzle.board.rim[0]
        labels = ", ".join(label.name for label in puzzle.frame)
        start = f"the {first_side} side of the first cell"
        terminal.paragraph(f"Frame, clockwise from {start}: {labels}")
    terminal.say(*(f"Clue: {format_clue(clue)}" for clue in puzzle.clues))
    if puzzle.texts:
        _list_texts(puzzle.texts)
    else:
        _list_labels(description.supplies, puzzle.border)
    if description.grade:
        terminal.paragraph(_difficulty(description.grade))
    elif description.solvable is False:
        terminal.say("These cards have no solution; `knobel monkey diagnose` says why.")
    # A real set may have such labels, so these are notes, and not warnings about the file.
    for remark in description.warnings:
        if not any(remark in warning for warning in reading.warnings):
            terminal.note(f"Note: {remark}")
    say_if_doubtful(reading.warnings)


def _difficulty(grade: monkey.Grade) -> str:
    if grade.forced:
        return f"Difficulty: {grade.difficulty}, as there is next to nothing to try out."
    return (
        f"Difficulty: {grade.difficulty} for its kind. Trying every layout that matches so far "
        f"means laying {plural(grade.work, 'card')}; with random cards, it would be about "
        f"{max(grade.par, 1):,.0f}."
    )


def _list_texts(texts: monkey.Texts) -> None:
    for first, second in texts.pairs:
        terminal.say(f"Pair: {on_one_line(first)}  <->  {on_one_line(second)}")
    for text in texts.on_cards:
        if text not in texts.partners:
            terminal.say(f"Fits nothing: {on_one_line(text)}")


def _list_labels(supplies: tuple[monkey.Supply, ...], border: monkey.Label | None) -> None:
    """Print each label beside its partner, with the number of edges that show each."""
    rows = [("Label", "Edges", "fits", "Edges")]
    for label, edges, partner_edges in supplies:
        if label == border and (label.fits(label) or not partner_edges):
            rows.append((label.name, str(edges), "(border)", ""))
        elif label.fits(label):
            rows.append((label.name, str(edges), "itself", ""))
        else:
            rows.append((label.name, str(edges), label.mate, str(partner_edges)))
    name_width = max(terminal.width(name) for row in rows for name in (row[0], row[2]))

    def columns(name: str, number: str) -> str:
        padding = " " * (name_width - terminal.width(name))
        return f"{name}{padding} {number:>5}"

    for name, edges_text, partner, partner_edges_text in rows:
        line = f"{columns(name, edges_text)}   {columns(partner, partner_edges_text)}"
        terminal.say(line.rstrip())
