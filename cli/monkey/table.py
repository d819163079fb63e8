"""`show`, `verify` and `hint`: for someone with the cards in front of them."""

from typing import Annotated

import typer

from knobel import InputError, monkey
from knobel.cli import terminal
from knobel.cli.common import (
    Force,
    Json,
    TimeLimit,
    finish,
    grouped,
    incomplete,
    interruptible,
    undecided_json,
)
from knobel.cli.monkey.documents import cell_json, mismatches_json
from knobel.cli.monkey.grid import draw_layout
from knobel.cli.monkey.options import OptionalPuzzleFile, PuzzleFile, Reader
from knobel.cli.monkey.solving import heading
from knobel.models.files import errors_in, names_a_file, read_text, source_name
from knobel.models.words import listed, plural

_LAYOUT_HELP = "Rows of id:turns with . for an empty cell, as text or a file."
_TURNS = ("as written", "a quarter turn clockwise", "a half turn", "a quarter turn anticlockwise")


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
    puzzle = reading.puzzle
    if output == "-":
        if as_json:
            raise InputError("--json and -o - both want stdout; name a file for -o.")
        terminal.write(monkey.dumps(puzzle))
        return
    if output:
        monkey.save(puzzle, output, force=force)
        terminal.note(f"Saved {output}.")
    description = monkey.describe(puzzle)
    grade = description.grade
    if as_json:
        terminal.say_json(
            {
                "name": puzzle.name,
                "rows": puzzle.rows,
                "cols": puzzle.cols,
                "border": puzzle.border and puzzle.border.name,
                "rotate": puzzle.rotate,
                "cards": [{"id": c.id, "edges": list(map(str, c.edges))} for c in puzzle.cards],
                "mates": dict(puzzle.labels),
                "inferred": reading.inferred,
                "warnings": description.warnings,
                "work": grade and grade.work,
                "difficulty": grade and grade.difficulty,
            }
        )
        return
    terminal.say(heading(puzzle))
    as_read = zip(puzzle.cells, (monkey.Placement(card, 0) for card in puzzle.cards), strict=True)
    draw_layout(monkey.Layout.of(puzzle, dict(as_read)), turns=False)
    _list_labels(description.supplies)
    if grade:
        terminal.say(
            f"Difficulty: {grade.difficulty} for its kind. The reference search lays "
            f"{plural(grade.work, 'card')}; par is {grade.par:,.0f}."
        )
    for warning in description.warnings:
        terminal.note(f"Warning: {warning}")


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


def _read_layout(puzzle: monkey.Puzzle, file: str, argument: str) -> monkey.Layout:
    if file == argument == "-":
        raise InputError("the puzzle and the layout cannot both come from stdin; name a file.")
    # Whatever has a letter but no `id:turns` was meant as a file, even if there is none.
    if names_a_file(argument) or (":" not in argument and argument.strip(" ./\n")):
        with errors_in(source_name(argument)):
            return monkey.parse_layout(puzzle, read_text(argument))
    with errors_in("layout"):
        return monkey.parse_layout(puzzle, argument)


@grouped
def verify(
    reader: Reader,
    file: PuzzleFile,
    text: Annotated[str, typer.Argument(metavar="LAYOUT", help=_LAYOUT_HELP)],
    time_limit: TimeLimit = None,
    as_json: Json = False,
) -> None:
    """Check a whole or partial layout."""
    puzzle = reader.read(file).puzzle
    layout = _read_layout(puzzle, file, text)
    with interruptible() as cancel:
        verdict = monkey.verify(puzzle, layout, time_limit=time_limit, cancel=cancel)
    if as_json:
        terminal.say_json(
            {
                "valid": verdict.valid,
                "solved": verdict.solved,
                "completable": verdict.completable,
                "mismatches": mismatches_json(verdict.mismatches),
                "stopped": verdict.stopped,
            }
        )
    else:
        draw_layout(layout, verdict.mismatches)
        terminal.say(
            *(f"Mismatch: {_where(cell)}, {side} edge" for cell, side in verdict.mismatches)
        )
        terminal.paragraph(_judgement(verdict))
    finish(verdict.stopped, yes=bool(verdict.completable))


def _judgement(verdict: monkey.Verdict) -> str:
    if verdict.solved:
        return "Solved: every edge matches."
    if verdict.stopped:
        return "All edges match. " + incomplete(
            verdict.stopped, "it is open whether it can be finished"
        )
    if verdict.completable:
        return "All edges match so far, and the layout can be finished."
    start = "All edges match so far, but" if verdict.valid else "As it lies,"
    return f"{start} the layout cannot be finished; `knobel monkey hint` says what to take back."


@grouped
def hint(
    reader: Reader,
    file: PuzzleFile,
    text: Annotated[str, typer.Argument(metavar="LAYOUT", help=_LAYOUT_HELP)] = "",
    time_limit: TimeLimit = None,
    as_json: Json = False,
) -> None:
    """Name one next card, or what to take back."""
    puzzle = reader.read(file).puzzle
    layout = _read_layout(puzzle, file, text)
    with (
        interruptible() as cancel,
        undecided_json(as_json, completable=None, place=None, remove=[]),
    ):
        advice = monkey.hint(puzzle, layout, time_limit=time_limit, cancel=cancel)
    changes: dict[monkey.Cell, monkey.Placement | None] = dict.fromkeys(advice.remove)
    place = None
    if advice.cell and advice.placement:
        changes[advice.cell] = card, turns = advice.placement
        place = cell_json(advice.cell) | {"card": card.id, "turns": turns}
    following = layout.changed(changes)
    if as_json:
        remove = list(map(cell_json, advice.remove))
        terminal.say_json(
            {
                "completable": advice.completable,
                "place": place,
                "remove": remove,
                "layout": str(following),
            }
        )
    else:
        terminal.paragraph(_advice(advice, layout))
        if changes:
            draw_layout(following)
            terminal.say(f"Layout: {following}")
    finish(yes=advice.completable)


def _advice(advice: monkey.Hint, layout: monkey.Layout) -> str:
    if advice.cell and advice.placement:
        card, turns = advice.placement
        how = (
            f"{'after ' * bool(turns)}{_TURNS[turns]}, with {advice.placement.edges[0]} at the top"
        )
        return f"Lay card {card.id} in {_where(advice.cell)}, {how}."
    if advice.remove:
        cards = [f"card {layout.placed[cell].card.id} ({_where(cell)})" for cell in advice.remove]
        return f"This is a dead end. Take back {listed(cards)}; no fewer will do."
    if advice.completable:
        return "The puzzle is solved."
    return "This puzzle has no solution at all; `knobel monkey diagnose` says why."


def _where(cell: monkey.Cell) -> str:
    return f"row {cell.row + 1}, column {cell.col + 1}"
