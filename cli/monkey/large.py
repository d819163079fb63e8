"""The commands `closest` and `estimate`, for puzzles that are too large to search completely."""

import math
import os
from decimal import Decimal
from typing import Annotated

import typer

from knobel import InputError, monkey
from knobel.cli import terminal
from knobel.cli.common import Force, Json, finish, grouped, incomplete, interruptible
from knobel.cli.monkey.json_output import Document, layout_json, mismatches_json, stats_json
from knobel.cli.monkey.layout_drawing import draw_layout
from knobel.cli.monkey.messages import heading, legend, say_if_doubtful
from knobel.cli.monkey.options import PuzzleFile, Reader, Workers, read_layout
from knobel.cli.progress import Bar
from knobel.models.files import check_suffix, check_writable
from knobel.models.words import plural

Budget = Annotated[float, typer.Option(metavar="SECONDS", help="The time to spend.")]
Seed = Annotated[int | None, typer.Option(metavar="N", help="Fix the random choices.")]


@grouped
def closest(
    reader: Reader,
    file: PuzzleFile,
    time_limit: Budget = 10,
    workers: Workers = None,
    seed: Seed = None,
    start: Annotated[
        str | None,
        typer.Option(
            "--from", metavar="LAYOUT", help="A layout, address or earlier output to improve."
        ),
    ] = None,
    save: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Keep the best layout here, and resume from it."),
    ] = None,
    output: Annotated[
        str | None, typer.Option("--output", "-o", metavar="FILE.svg", help="Save a picture of it.")
    ] = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Find the layout with the fewest mismatches that the time allows."""
    if output:
        check_suffix(output, ".svg")
        check_writable(output, force=force)
    if save:
        _check_save_is_another_file(save, puzzle_file=file, image_file=output)
    reading = reader.read(file)
    if reader.strict:  # Before the search, so that a refusal does not waste a long run.
        reading = reader.recheck(file, reading)
    puzzle = reading.puzzle
    with interruptible() as cancel, Bar() as bar:
        found = monkey.closest(
            puzzle,
            start=None if start is None else read_layout(puzzle, file, start),
            save=save,
            workers=workers,
            seed=seed,
            time_limit=time_limit,
            cancel=cancel,
            on_progress=_ClosestProgress(bar, time_limit).report,
        )
    is_solved = found.layout is not None and not found.mismatches
    if not is_solved and not reader.strict:
        reading = reader.recheck(file, reading)
    if as_json:
        terminal.say_json(_closest_json(puzzle, found) | {"warnings": reading.warnings})
    else:
        _report_closest(puzzle, found)
        say_if_doubtful(reading.warnings)
    if output and found.layout:
        monkey.save_layout(puzzle, found.layout, output, force=force)
        terminal.note(f"Saved {output}.")
    if found.save_error:
        raise InputError(f"the layout above was not saved. {found.save_error}")
    if save and found.layout:
        advice = "" if found.proven else " The same command continues from it."
        terminal.note(f"The best layout is in {save}.{advice}")
    finish(found.stopped, yes=bool(found.layout))


def _check_save_is_another_file(save: str, puzzle_file: str, image_file: str | None) -> None:
    """Refuse to save over the puzzle or the image.

    A puzzle file that holds a board address (an Eternity II URL) is also a valid layout, so it
    would be resumed from and then overwritten.
    """
    for other, role in ((puzzle_file, "the puzzle"), (image_file, "the picture")):
        if other and os.path.realpath(other) == os.path.realpath(save):
            raise InputError(f"this file is for {role}; give --save another name.", source=save)


class _ClosestProgress:
    """Shows the best score so far, and warns as soon as saving starts to fail."""

    def __init__(self, bar: Bar, time_limit: float) -> None:
        self._bar = bar
        self._time_limit = time_limit
        self._save_error: str | None = None

    def report(self, best: monkey.Closest) -> None:
        if best.save_error and best.save_error != self._save_error:
            self._bar.hide()
            terminal.note(f"Warning: {best.save_error} The search goes on, and will try again.")
        self._save_error = best.save_error
        self._bar.show(_describe_score(best), _share_spent(best.stats, self._time_limit))


def _share_spent(stats: monkey.Stats, budget: float) -> float | None:
    """The share of the time that is used up, or None if there is no such share."""
    if not 0 < budget < math.inf:
        return None
    return min(stats.seconds / budget, 1)


def _describe_score(found: monkey.Closest) -> str:
    return f"{found.matched:,} of {plural(found.seams, 'seam')} match"


def _closest_json(puzzle: monkey.Puzzle, found: monkey.Closest) -> Document:
    return {
        "closest": found.layout and layout_json(found.layout),
        "layout": found.layout and str(found.layout),
        "address": found.layout and monkey.board_address(puzzle, found.layout),
        "mismatches": mismatches_json(found.mismatches),
        "matched": found.matched,
        "seams": found.seams,
        "proven": found.proven,
        "stopped": found.stopped,
        "stats": stats_json(found.stats),
    }


def _report_closest(puzzle: monkey.Puzzle, found: monkey.Closest) -> None:
    terminal.say(heading(puzzle), "")
    if not found.layout:
        rules = "the border" if puzzle.border else "the frame"
        if puzzle.clues:
            rules += " and the clues"
        terminal.paragraph(f"No layout keeps {rules}; `knobel monkey diagnose` looks for a typo.")
        return
    draw_layout(found.layout, found.mismatches, texts=puzzle.texts)
    terminal.say(*legend(puzzle), "", f"Layout: {found.layout}")
    if address := monkey.board_address(puzzle, found.layout):
        terminal.say(f"Address: {address}")
    if not found.mismatches:
        verdict = "This is a solution."
    elif found.proven:
        verdict = "The others are marked X. It is proven that no layout is closer."
    else:
        verdict = "The others are marked X. A closer layout may exist, and more time may find it."
    terminal.say("")
    terminal.paragraph(f"{_describe_score(found)}, after {found.stats.seconds:.1f} s. {verdict}")
    if found.stopped:
        terminal.say(incomplete(found.stopped, "this is the closest so far"))


@grouped
def estimate(
    reader: Reader,
    file: PuzzleFile,
    time_limit: Budget = 10,
    workers: Workers = None,
    seed: Seed = None,
    as_json: Json = False,
) -> None:
    """Estimate the number of solutions, with a 95% interval."""
    reading = reader.read(file)
    with interruptible() as cancel, Bar() as bar:
        found = monkey.estimate(
            reading.puzzle,
            workers=workers,
            seed=seed,
            time_limit=time_limit,
            cancel=cancel,
            on_progress=lambda now: bar.show(
                _describe_estimate(now), _share_spent(now.stats, time_limit)
            ),
        )
    if found.log10_total is None:  # No sample reached a solution, or there is exactly none.
        reading = reader.recheck(file, reading)
    if as_json:
        stats = stats_json(found.stats)
        terminal.say_json(vars(found) | {"stats": stats, "warnings": reading.warnings})
    else:
        terminal.say(heading(reading.puzzle))
        _report_estimate(found)
        say_if_doubtful(reading.warnings)
    finish(found.stopped)


def _report_estimate(found: monkey.Estimate) -> None:
    work = f"{plural(found.runs, 'run')} in {found.stats.seconds:.1f} s"
    if found.exact_total is not None:
        terminal.say(f"Solutions: exactly {found.exact_total:,} total (few enough to count).")
    elif found.log10_total is None:
        terminal.paragraph(
            f"No sample reached a solution ({work}). That does not mean that there is none: "
            "they may just be rare. Try a longer --time-limit, or `knobel monkey closest`."
        )
    else:
        terminal.say(f"Solutions: {_describe_estimate(found)}", f"Work:      {work}")
    if found.stopped:
        terminal.say(incomplete(found.stopped, "the estimate uses only the runs that had finished"))


def _describe_estimate(found: monkey.Estimate) -> str:
    if found.log10_total is None or found.log10_low is None or found.log10_high is None:
        return "no sample has reached a solution"
    total = _format_power_of_ten(found.log10_total)
    low = _format_power_of_ten(found.log10_low)
    high = _format_power_of_ten(found.log10_high)
    return f"about {total} total (95% interval: {low} to {high})"


def _format_power_of_ten(log10: float) -> str:
    """Three digits of a number that may be too large for a float."""
    number = Decimal(10) ** Decimal(log10)
    if log10 >= 9:
        return f"{number:.2e}".replace("+", "")
    three_digits = Decimal(f"{number:.3g}")
    return f"{three_digits:,.0f}"
