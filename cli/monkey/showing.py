"""`show`: the cards as they were read."""

from typing import Annotated

import typer

from knobel import InputError, monkey
from knobel.cli import terminal
from knobel.cli.common import Force, Json, grouped
from knobel.cli.monkey.json_output import Document, names
from knobel.cli.monkey.layout_drawing import draw_layout
from knobel.cli.monkey.messages import heading, say_if_doubtful
from knobel.cli.monkey.options import OptionalPuzzleFile, Reader
from knobel.models.monkey.writing import format_clue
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
    """It is a puzzle file too."""
    puzzle = reading.puzzle
    return {
        "name": puzzle.name,
        "rows": puzzle.rows,
        "cols": puzzle.cols,
        "board": puzzle.size if puzzle.outline else None,
        "border": puzzle.border and puzzle.border.name,
        "frame": names(puzzle.frame),
        "clues": list(map(format_clue, puzzle.clues)),
        "rotate": puzzle.rotate,
        "flip": puzzle.flip,
        "cards": [{"id": card.id, "edges": names(card.edges)} for card in puzzle.cards],
        "mates": dict([*puzzle.labels, *puzzle.frame]),
        "inferred": reading.inferred,
        "warnings": reading.warnings,
        "work": grade and grade.work,
        "difficulty": grade and grade.difficulty,
    }


def _report(reading: monkey.Reading, description: monkey.Description) -> None:
    puzzle = reading.puzzle
    terminal.say(heading(puzzle))
    as_read = zip(puzzle.cells, (monkey.Placement(card, 0) for card in puzzle.cards), strict=True)
    draw_layout(monkey.Layout.of(puzzle, dict(as_read)), turns=False)
    if puzzle.frame:
        start = f"the {puzzle.board.rim[0][1]} side of the first cell"
        terminal.paragraph(f"Frame, clockwise from {start}: {', '.join(map(str, puzzle.frame))}")
    terminal.say(*(f"Clue: {format_clue(clue)}" for clue in puzzle.clues))
    _list_labels(description.supplies)
    if grade := description.grade:
        terminal.say(
            f"Difficulty: {grade.difficulty} for its kind. The reference search lays "
            f"{plural(grade.work, 'card')}; par is {grade.par:,.0f}."
        )
    elif description.solvable is False:
        terminal.say("These cards have no solution; `knobel monkey diagnose` says why.")
    for remark in description.warnings:  # A real set may have such labels, so they are no doubts.
        if not any(remark in warning for warning in reading.warnings):
            terminal.note(f"Note: {remark}")
    say_if_doubtful(reading.warnings)


def _list_labels(supplies: tuple[monkey.Supply, ...]) -> None:
    rows = [("Label", "Edges", "fits", "Edges")] + [
        (
            label.name,
            str(edges),
            *(("itself", "") if label.fits(label) else (label.mate, str(mates))),
        )
        for label, edges, mates in supplies
    ]
    room = max(terminal.width(text) for row in rows for text in row[::2])
    for row in rows:
        cells = (
            f"{name}{' ' * (room - terminal.width(name))} {n:>5}" for name, n in (row[:2], row[2:])
        )
        terminal.say("   ".join(cells).rstrip())
