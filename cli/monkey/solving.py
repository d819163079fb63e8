"""The commands that search for all solutions: `solve`, `count` and `check`."""

import json
import logging
import math
import shlex
from contextlib import suppress
from typing import Annotated, Literal

import typer

from knobel import StopReason, UndecidedError, monkey
from knobel.cli import terminal
from knobel.cli.common import Json, TimeLimit, finish, grouped, incomplete, interruptible
from knobel.cli.monkey.json_output import Document, count_json, layout_json
from knobel.cli.monkey.layout_drawing import draw_layout
from knobel.cli.monkey.messages import heading, legend, order_advice, say_if_doubtful, warn
from knobel.cli.monkey.options import OptionalPuzzleFile, Reader, Workers
from knobel.cli.monkey.watching import SearchBar, TransferBar
from knobel.models.words import listed
from knobel.monkey import Solver

_RECHECK = "If a seam does not match on the real cards, recheck how its two cards are typed."


@grouped
def solve(
    reader: Reader,
    file: OptionalPuzzleFile = None,
    solver: Annotated[
        Solver | None,
        typer.Option(help="Default: cp-sat, or backtrack if that finds nothing in two seconds."),
    ] = None,
    every: Annotated[
        bool, typer.Option("--every", help="Also list solutions that are another one turned.")
    ] = False,
    limit: Annotated[int | None, typer.Option(metavar="N", help="Stop after N solutions.")] = None,
    list_all: Annotated[
        bool, typer.Option("--list", help="On a terminal, show all solutions, not only the first.")
    ] = False,
    workers: Annotated[
        int | None, typer.Option(metavar="N", help="Threads for CP-SAT. Default: all cores.")
    ] = None,
    time_limit: TimeLimit = None,
    as_json: Json = False,
) -> None:
    """Show a solution, and count how many there are.

    In a pipe or a file, and with --list, --every, --limit or --json, all are listed.
    """
    reading = reader.read(file)
    puzzle = reading.puzzle
    wants_list = list_all or every or limit is not None or as_json
    first_only = terminal.is_interactive() and not wants_list
    opening = '{"solutions": [' if as_json else f"{heading(puzzle)}\n\n"
    with (
        interruptible() as cancel,
        SearchBar(puzzle, solver, whole=limit is None) as bar,
        monkey.stream(
            puzzle,
            solver=solver,
            every=every,
            limit=limit,
            workers=workers,
            time_limit=time_limit,
            cancel=cancel,
            on_progress=bar.report,
            on_takeover=bar.announce_takeover,
        ) as solutions,
    ):
        bar.set_solver(solutions.count.solver)
        for number, solution in enumerate(solutions, 1):
            if first_only and number > 1:
                continue
            bar.hide()
            if number == 1:
                terminal.write(opening)
            _print_solution(number, solution, puzzle.texts, as_json)
    result = solutions.count
    if _is_unsolvable(result):
        reading = reader.recheck(file, reading)
    if not result.distinct:
        # The opening waits for `recheck`, so that a refusal under --strict leaves stdout empty.
        terminal.write(opening)
    if as_json:  # Closes the document that `opening` began.
        counts = count_json(result) | {"took_over": result.took_over, "warnings": reading.warnings}
        terminal.say("\n], " + json.dumps(counts).removeprefix("{"))
    else:
        if result.distinct:
            terminal.say(*legend(puzzle))
            if file and not puzzle.texts:
                terminal.say(_RECHECK)
            warn(reading.warnings)  # Again, as the solutions have pushed them out of sight.
        _summarise(puzzle, result)
        if first_only and result.distinct > 1:
            terminal.say("This is the first solution. Add --list to see them all.")
        say_if_doubtful(reading.warnings)
    _advise_if_unsolvable(reading, file, result)
    finish(result.stopped, yes=result.distinct > 0)


def _print_solution(
    number: int, solution: monkey.Layout, texts: monkey.Texts | None, as_json: bool
) -> None:
    if as_json:
        separator = ",\n" if number > 1 else "\n"
        terminal.write(separator + json.dumps(layout_json(solution, texts)))
    else:
        terminal.say(f"Solution {number}")
        draw_layout(solution, texts=texts)
        terminal.say(f"Layout: {solution}", "")


@grouped
def count(
    reader: Reader,
    file: OptionalPuzzleFile = None,
    solver: Annotated[
        Literal["cp-sat", "backtrack", "naive", "transfer"],
        typer.Option(help="naive is the classroom algorithm; transfer suits few kinds of card."),
    ] = "backtrack",
    workers: Workers = None,
    checkpoint: Annotated[
        str | None, typer.Option(metavar="FILE", help="Save progress here, and resume from it.")
    ] = None,
    cluster: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Count on this Dask scheduler's workers.")
    ] = None,
    time_limit: TimeLimit = None,
    as_json: Json = False,
) -> None:
    """Count the solutions without keeping them."""
    reading = reader.read(file)
    if cluster:
        logging.disable()  # Dask logs tracebacks for failures that get a message of their own.
    bar = TransferBar() if solver == "transfer" else SearchBar(reading.puzzle, solver)
    with interruptible() as cancel, bar:
        result = monkey.count(
            reading.puzzle,
            solver=solver,
            workers=workers,
            checkpoint=checkpoint,
            cluster=cluster,
            time_limit=time_limit,
            cancel=cancel,
            on_progress=bar.report,
        )
    if _is_unsolvable(result):
        reading = reader.recheck(file, reading)
    if as_json:
        terminal.say_json(count_json(result) | {"warnings": reading.warnings})
    else:
        terminal.say(heading(reading.puzzle))
        _summarise(reading.puzzle, result)
        say_if_doubtful(reading.warnings)
    if checkpoint and result.stopped:
        terminal.note("The same command goes on from the checkpoint.")
    _advise_if_unsolvable(reading, file, result)
    finish(result.stopped)


@grouped
def check(
    reader: Reader,
    file: OptionalPuzzleFile = None,
    time_limit: TimeLimit = None,
    as_json: Json = False,
) -> None:
    """Compare the solutions of CP-SAT and the backtracker."""
    reading = reader.read(file)
    puzzle = reading.puzzle
    with interruptible() as cancel, SearchBar(puzzle, None) as bar:
        result = monkey.check(puzzle, time_limit=time_limit, cancel=cancel, on_progress=bar.report)
    stopped = next((one.stopped for one in _searches(result).values() if one.stopped), None)
    if any(map(_is_unsolvable, result.solvers.values())):
        reading = reader.recheck(file, reading)
    if as_json:
        terminal.say_json(_comparison_json(result) | {"warnings": reading.warnings})
    else:
        terminal.say(heading(puzzle))
        _report_comparison(result, stopped)
        say_if_doubtful(reading.warnings)
    finish(stopped if result.agree is None else None, yes=bool(result.agree))


def _comparison_json(result: monkey.Comparison) -> Document:
    return {
        "agree": result.agree,
        "solvers": {solver: count_json(one) for solver, one in result.solvers.items()},
        "counted": count_json(result.counted) if result.counted else None,
        "only_in": {name: list(map(layout_json, found)) for name, found in result.only_in.items()},
        "faulty": {name: list(map(layout_json, found)) for name, found in result.faulty.items()},
    }


def _searches(result: monkey.Comparison) -> dict[str, monkey.Count]:
    """Each solver's enumeration, and the separate count that checks their totals."""
    listings = {str(solver): one for solver, one in result.solvers.items()}
    return listings | ({"count": result.counted} if result.counted else {})


def _report_comparison(result: monkey.Comparison, stopped: StopReason | None) -> None:
    for name, one in _searches(result).items():
        terminal.say(f"{name:<10} {_counts(one)} ({_work(one)})")
    for title, by_solver in (
        ("Found only by", result.only_in),
        ("Wrong or repeated in", result.faulty),
    ):
        for solver, layouts in by_solver.items():
            for layout in layouts:
                terminal.say("", f"{title} {solver}: {layout}")
                draw_layout(layout)
    if result.agree is None and stopped:
        terminal.say(incomplete(stopped, "whether the solvers agree is undecided"))
    elif result.agree:
        terminal.say("The solvers agree: the same solutions, each checked edge by edge.")
    else:
        terminal.say("The solvers DISAGREE. This is a bug in Knobel; please report it.")


def _counts(result: monkey.Count) -> str:
    bound = "" if result.complete else "at least "
    return f"{bound}{result.distinct:,} distinct, {bound}{result.total:,} total"


def _work(result: monkey.Count) -> str:
    stats = result.stats
    units = {"cards placed": stats.nodes, "tests": stats.tests, "conflicts": stats.conflicts}
    done = [f"{amount:,} {unit}" for unit, amount in units.items() if amount is not None]
    seconds = f"{stats.seconds:.2f} s"
    return f"{listed(done)} in {seconds}" if done else seconds


def _summarise(puzzle: monkey.Puzzle, result: monkey.Count) -> None:
    space = puzzle.raw_space
    size = f"{space:,}" if space < 10**40 else f"about 10^{math.log10(space):.0f}"
    solvers = "cp-sat, then backtrack" if result.took_over else result.solver
    terminal.say(
        f"Solutions: {_counts(result)}",
        f"Out of:    {size} ways to lay the cards",
        f"Work:      {_work(result)} ({solvers})",
    )
    if result.stopped is StopReason.LIMIT:
        terminal.say(
            "Solved. The search stopped at --limit, as asked; there may be more solutions."
        )
    elif result.stopped and result.solver == "transfer":
        terminal.say(
            incomplete(result.stopped, "there is no count; transfer has one only at its end")
        )
    elif result.stopped:
        terminal.say(incomplete(result.stopped, "there may be more solutions"))


def _is_unsolvable(result: monkey.Count) -> bool:
    return result.complete and not result.distinct


def _advise_if_unsolvable(reading: monkey.Reading, file: str | None, result: monkey.Count) -> None:
    """After "no solution", suggest another order of the sides, and `diagnose`."""
    if not _is_unsolvable(result):
        return
    if not any("--order" in warning for warning in reading.warnings):
        with suppress(UndecidedError):  # Even an order that the file states may be wrong.
            orders = monkey.solvable_orders(reading.puzzle, order=reading.order, time_limit=0.8)
            if orders:
                terminal.note(order_advice(orders))
    name = shlex.quote(file) if file else "PUZZLE"
    doubt = " as the file was read, but see the warnings" if reading.warnings else ""
    terminal.note(
        f"There is no solution{doubt}. To look for a typo, run: knobel monkey diagnose {name}"
    )
