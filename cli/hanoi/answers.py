"""The commands `hint`, `solve`, `distance`, `check` and `graph`."""

import json
import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from itertools import islice
from typing import Annotated, Any

import typer

from knobel import StopReason, hanoi
from knobel.cli import terminal
from knobel.cli.common import (
    Force,
    Json,
    finish,
    grouped,
    incomplete,
    interruptible,
    undecided_json,
)
from knobel.cli.hanoi.display import describe_move, describe_puzzle, draw_puzzle
from knobel.cli.hanoi.options import Method, Position, PuzzleOptions, SearchLimits
from knobel.models.words import plural

UNPROVEN = (
    "No shorter way is known, but nobody has proved that there is none (Frame-Stewart conjecture)."
)


@contextmanager
def _answering(
    limits: SearchLimits, method: hanoi.Method, as_json: bool, **unknown: object
) -> Iterator[dict[str, Any]]:
    """Yields the keyword arguments for a search, and handles Ctrl-C and the progress bar.

    If the search is stopped, --json still prints a document, with the keys and values of `unknown`.
    """
    with (
        undecided_json(as_json, **unknown, distance=None, method=method, proven=False),
        interruptible() as cancel,
        limits.searching(cancel) as arguments,
    ):
        yield arguments | {"method": method}


def _distance_json(found: hanoi.Distance) -> dict[str, object]:
    return {
        "distance": found.distance,
        "method": found.method,
        "proven": found.proven,
        "stats": vars(found.stats),
    }


def _moves_left(found: hanoi.Distance) -> str:
    sentence = f"{plural(found.distance, 'move')} left (method: {found.method})."
    return sentence if found.proven else f"{sentence} {UNPROVEN}"


@grouped
def hint(
    options: PuzzleOptions,
    limits: SearchLimits,
    position: Position,
    method: Method = hanoi.Method.AUTO,
    as_json: Json = False,
) -> None:
    """Show the best next move, and why it is best."""
    puzzle = options.puzzle(position)
    with _answering(limits, method, as_json, move=None, why=None) as arguments:
        advice = hanoi.hint(puzzle, **arguments)
    if as_json:
        move = advice.move and str(advice.move)
        terminal.say_json({"move": move, "why": advice.why} | _distance_json(advice))
    else:
        draw_puzzle(puzzle)
        say_hint(advice)


def say_hint(advice: hanoi.Hint) -> None:
    if advice.move:
        terminal.paragraph(f"Best move: {describe_move(advice.move)}, with {_moves_left(advice)}")
    terminal.paragraph(advice.why)


@grouped
def solve(
    options: PuzzleOptions,
    limits: SearchLimits,
    position: Position,
    skip: Annotated[int, typer.Option(metavar="K", help="Leave out the first K moves.")] = 0,
    limit: Annotated[int | None, typer.Option(metavar="N", help="Stop after N moves.")] = None,
    method: Method = hanoi.Method.AUTO,
    as_json: Json = False,
) -> None:
    """Print a shortest solution, one move on each line."""
    puzzle = options.puzzle(position)
    deadline = time.monotonic() + (math.inf if limits.time_limit is None else limits.time_limit)
    with _answering(limits, method, as_json, moves=[]) as arguments:
        solution = hanoi.solve(puzzle, **arguments)
    texts = map(cache(str), solution.moves(skip=skip, limit=limit))
    complete = skip == 0 and (limit is None or limit >= solution.distance)
    if as_json:  # The moves may not fit in memory, so the document is written in pieces.
        terminal.write(json.dumps(_distance_json(solution)).removesuffix("}") + ', "moves": [')
    else:  # On stderr, so that stdout is nothing but the moves.
        terminal.note(describe_puzzle(puzzle))
        terminal.note(_moves_left(solution))
    stopped = _stream(texts, as_json, deadline)
    if as_json:
        ending = json.dumps({"complete": complete and not stopped, "stopped": stopped})
        terminal.say(f"], {ending.removeprefix('{')}")
    elif stopped:
        terminal.note(incomplete(stopped, "these are only the first moves"))
    finish(stopped)


def _stream(moves: Iterator[str], as_json: bool, deadline: float) -> StopReason | None:
    """Print the moves in batches. Returns why it stopped early, if it did."""
    with interruptible() as cancel:
        is_first = True
        while batch := list(islice(moves, 8192)):
            if cancel.is_set():
                return StopReason.INTERRUPTED
            if not is_first and time.monotonic() >= deadline:
                return StopReason.TIME
            if as_json:
                comma = "" if is_first else ", "
                terminal.write(comma + '"' + '", "'.join(batch) + '"')
            else:
                terminal.write("\n".join(batch) + "\n")
            is_first = False
    return None


@grouped
def distance(
    options: PuzzleOptions,
    limits: SearchLimits,
    position: Position,
    method: Method = hanoi.Method.AUTO,
    as_json: Json = False,
) -> None:
    """Count the moves that are still needed."""
    puzzle = options.puzzle(position)
    with _answering(limits, method, as_json) as arguments:
        found = hanoi.distance(puzzle, **arguments)
    if as_json:
        terminal.say_json(_distance_json(found))
    else:
        draw_puzzle(puzzle)
        terminal.paragraph(_moves_left(found))


@grouped
def check(
    options: PuzzleOptions, limits: SearchLimits, position: Position, as_json: Json = False
) -> None:
    """Solve with every method, and compare the results."""
    puzzle = options.puzzle(position)
    with interruptible() as cancel, limits.searching(cancel) as arguments:
        result = hanoi.check(puzzle, **arguments)
    stopped = next(iter(result.stopped.values()), None) if result.agree is None else None
    if as_json:
        terminal.say_json(vars(result))
    else:
        draw_puzzle(puzzle)
        terminal.say(*(f"{name:<8} {plural(n, 'move')}" for name, n in result.methods.items()))
        terminal.say(*(f"{name:<8} did not finish" for name in result.stopped))
        if stopped:
            terminal.say(incomplete(stopped, "it is not known whether the methods agree"))
        elif len(result.methods) == 1:
            terminal.say(
                "Only one method can solve a puzzle this large, so there is nothing to compare."
            )
        else:
            terminal.say("The methods agree." if result.agree else "The methods DISAGREE.")
    finish(stopped, yes=result.agree is not False)


@grouped
def graph(
    options: PuzzleOptions,
    position: Position,
    output: Annotated[
        str, typer.Option("--output", "-o", metavar="FILE", help=".svg, .graphml or .dot")
    ],
    force: Force = False,
) -> None:
    """Save a map of all positions, with a shortest way marked."""
    puzzle = options.puzzle(position)
    hanoi.save_graph(puzzle, output, force=force)
    terminal.note(describe_puzzle(puzzle))
    terminal.note(f"Saved {output}.")
