"""The commands for someone who is laying the real cards: `verify` and `hint`."""

from typing import Annotated

import typer

from knobel import monkey
from knobel.cli import terminal
from knobel.cli.common import (
    Json,
    TimeLimit,
    finish,
    grouped,
    incomplete,
    interruptible,
    undecided_json,
)
from knobel.cli.monkey.json_output import cell_json, mismatches_json, placement_json
from knobel.cli.monkey.layout_drawing import draw_layout
from knobel.cli.monkey.messages import say_if_doubtful, where
from knobel.cli.monkey.options import PuzzleFile, Reader, read_layout
from knobel.models.monkey.layout import with_clues
from knobel.models.monkey.puzzle import AnySide
from knobel.models.monkey.texts import EdgeTexts, on_one_line
from knobel.models.words import listed, quoted

_LAYOUT_HELP = "Rows of id:turns with . for an empty cell, or a board address; as text or a file."
_SQUARE_TURNS = (
    "as written",
    "after a quarter turn clockwise",
    "after a half turn",
    "after a quarter turn anticlockwise",
)


@grouped
def verify(
    reader: Reader,
    file: PuzzleFile,
    text: Annotated[str, typer.Argument(metavar="LAYOUT", help=_LAYOUT_HELP)],
    time_limit: TimeLimit = None,
    as_json: Json = False,
) -> None:
    """Check a whole or partial layout."""
    reading = reader.read(file)
    puzzle = reading.puzzle
    layout = with_clues(puzzle, read_layout(puzzle, file, text))
    with interruptible() as cancel:
        verdict = monkey.verify(puzzle, layout, time_limit=time_limit, cancel=cancel)
    if verdict.completable is False:
        reading = reader.recheck(file, reading)
    if as_json:
        terminal.say_json(
            {
                "valid": verdict.valid,
                "solved": verdict.solved,
                "completable": verdict.completable,
                "mismatches": mismatches_json(verdict.mismatches),
                "broken_clues": list(map(cell_json, verdict.broken_clues)),
                "stopped": verdict.stopped,
                "warnings": reading.warnings,
            }
        )
    else:
        draw_layout(layout, verdict.mismatches, texts=puzzle.texts)
        for cell, side in verdict.mismatches:
            terminal.say(f"Mismatch: {where(puzzle, cell)}, {side} edge")
        if verdict.mismatches and not puzzle.texts:
            terminal.say("Where the real cards do match, recheck how those two are typed.")
        for cell in verdict.broken_clues:
            terminal.say(
                f"Broken clue: {where(puzzle, cell)}; {_broken_clue(puzzle, layout, cell)}."
            )
        terminal.paragraph(_judgement(verdict))
        say_if_doubtful(reading.warnings)
    finish(verdict.stopped, yes=bool(verdict.completable))


def _broken_clue(puzzle: monkey.Puzzle, layout: monkey.Layout, cell: monkey.Cell) -> str:
    """Describe the clue that is broken in `cell`: the one for that cell, or for the card in it."""
    card = layout.placed[cell].card.id
    clue = next(one for one in puzzle.clues if one.cell == cell or one.placement.card.id == card)
    return f"the puzzle gives {clue.placement} in {where(puzzle, clue.cell)}"


def _judgement(verdict: monkey.Verdict) -> str:
    if verdict.solved:
        return "Solved: every edge matches."
    if verdict.stopped:
        consequence = "Knobel cannot tell whether it can be finished"
        return f"All edges match. {incomplete(verdict.stopped, consequence)}"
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
    reading = reader.read(file)
    puzzle = reading.puzzle
    layout = with_clues(puzzle, read_layout(puzzle, file, text))
    with (
        interruptible() as cancel,
        undecided_json(as_json, completable=None, place=None, remove=[], warnings=reading.warnings),
    ):
        advice = monkey.hint(puzzle, layout, time_limit=time_limit, cancel=cancel)
    if not advice.completable and not advice.remove:
        reading = reader.recheck(file, reading)
    changes: dict[monkey.Cell, monkey.Placement | None] = dict.fromkeys(advice.remove)
    place = None
    if advice.cell and advice.placement:
        changes[advice.cell] = advice.placement
        place = cell_json(advice.cell) | placement_json(advice.placement)
    following = with_clues(puzzle, layout.changed(changes))
    if as_json:
        remove = list(map(cell_json, advice.remove))
        terminal.say_json(
            {
                "completable": advice.completable,
                "place": place,
                "remove": remove,
                "layout": str(following),
                "warnings": reading.warnings,
            }
        )
    else:
        terminal.paragraph(_advice(puzzle, advice, layout))
        if changes:
            draw_layout(following, texts=puzzle.texts)
            terminal.say(f"Layout: {following}")
        say_if_doubtful(reading.warnings)
    finish(yes=advice.completable)


def _advice(puzzle: monkey.Puzzle, advice: monkey.Hint, layout: monkey.Layout) -> str:
    if advice.cell and advice.placement:
        sides = layout.board.sides(advice.cell)
        if puzzle.texts:
            how = _where_the_texts_go(puzzle.texts.shown(advice.placement), sides)
        else:
            how = _how_to_lay(advice.placement, str(sides[0]))
        return f"Lay card {advice.placement.card.id} in {where(puzzle, advice.cell)}, {how}."
    if advice.remove:
        placed = layout.placed
        cards = [f"card {placed[cell].card.id} ({where(puzzle, cell)})" for cell in advice.remove]
        return f"This is a dead end. Take back {listed(cards)}. Taking back fewer is not enough."
    if advice.completable:
        return "The puzzle is solved."
    return "This puzzle has no solution at all; `knobel monkey diagnose` says why."


def _where_the_texts_go(texts: EdgeTexts, sides: tuple[AnySide, ...]) -> str:
    shown = zip(texts, sides, strict=True)
    places = [f"{quoted(on_one_line(text))} at the {side}" for text, side in shown if text]
    return f"with {listed(places or ['its blank edges anywhere'])}"


def _how_to_lay(placement: monkey.Placement, first_side: str) -> str:
    edges = placement.edges
    if len(edges) == 4 and not placement.flipped:
        return f"{_SQUARE_TURNS[placement.turns]}, with {edges[0]} at the {first_side}"
    face = "face down, " if placement.flipped else ""
    return f"{face}with {edges[0]} at the {first_side}, then clockwise {listed(edges[1:])}"
