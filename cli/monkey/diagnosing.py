"""The command `diagnose`: why a puzzle has no solution, or what a lost card must have shown.

A gap is the cell that stays empty when all the remaining cards are laid.
"""

from typing import NoReturn

from knobel import monkey
from knobel.cli import terminal
from knobel.cli.common import Json, TimeLimit, finish, grouped, incomplete, interruptible
from knobel.cli.monkey.json_output import Document, cell_json, layout_json, mismatches_json, names
from knobel.cli.monkey.layout_drawing import draw_layout
from knobel.cli.monkey.messages import heading, order_advice, say_if_doubtful, where
from knobel.cli.monkey.options import PuzzleFile, Reader, report_reading
from knobel.cli.progress import Bar, duration
from knobel.models.monkey.puzzle import AnySide
from knobel.models.words import listed, plural, quoted

_GAPS_DRAWN = 3


@grouped
def diagnose(
    reader: Reader, file: PuzzleFile, time_limit: TimeLimit = None, as_json: Json = False
) -> None:
    """Explain why a puzzle has no solution, or what a lost card must have shown."""
    try:
        reading = reader.read(file)
    except monkey.CardMissingError as error:
        report_reading(file, error)
        _diagnose_lost_card(error, time_limit, as_json)
    with interruptible() as cancel:
        found = monkey.diagnose(
            reading.puzzle,
            order=reading.order,
            time_limit=time_limit,
            cancel=cancel,
            on_progress=None if time_limit else _announce_long_search,
        )
    if found.solvable is False or found.mismatches:
        reading = reader.recheck(file, reading)
    if as_json:
        terminal.say_json(_document(found, reading.warnings))
    else:
        _report(found)
        say_if_doubtful(reading.warnings)
    finish(found.stopped, yes=bool(found.solvable))


def _announce_long_search(progress: monkey.Progress) -> None:
    if progress.seconds_left is None:
        prediction = "Knobel cannot tell how long a whole search takes"
    else:
        prediction = f"a whole search takes about {duration(progress.seconds_left)}"
    terminal.note(f"Note: {prediction}. Ctrl-C stops, and shows the closest layout so far.")


def _diagnose_lost_card(
    error: monkey.CardMissingError, time_limit: float | None, as_json: bool
) -> NoReturn:
    with interruptible() as cancel, Bar() as bar:
        found = monkey.diagnose(
            error.short_set,
            time_limit=time_limit,
            cancel=cancel,
            on_progress=lambda progress: bar.show(f"{progress.distinct:,} gaps found", None),
        )
    if as_json:
        terminal.say_json(_document(found, error.warnings))
    else:
        _report_gaps(error.short_set, found)
        say_if_doubtful(error.warnings)
    finish(found.stopped, yes=False)


def _document(found: monkey.Diagnosis, warnings: tuple[str, ...]) -> Document:
    return {
        "solvable": found.solvable,
        "argument": found.argument,
        "mismatches": mismatches_json(found.mismatches),
        "closest": found.closest and layout_json(found.closest),
        "proven": found.closest_proven,
        "orders": found.orders,
        "repairs": [
            {"card": card.id, "side": str(side), "label": label.name}
            for card, side, label in found.repairs
        ],
        "missing": [
            cell_json(cell) | {"layout": str(layout), "needs": names(needs)}
            for cell, layout, needs in found.missing
        ],
        "complete": found.stopped is None,
        "stopped": found.stopped,
        "warnings": warnings,
    }


def _report_gaps(short_set: monkey.ShortSet, found: monkey.Diagnosis) -> None:
    puzzle = short_set.padded
    terminal.say(f"{heading(puzzle)}, of which one is missing.")
    if found.missing:
        terminal.paragraph(
            f"Laying the other cards can leave {plural(len(found.missing), 'different gap')}. "
            "A card that fills any one of them makes the puzzle solvable."
        )
    elif not found.stopped:
        terminal.say("No new card would solve it, so one of the remaining cards is mistyped.")
    for cell, layout, needs in found.missing[:_GAPS_DRAWN]:
        sides = zip(layout.board.sides(cell), needs, strict=True)
        wanted = [f"{quoted(label.name)} at the {side}" for side, label in sides if label]
        terminal.say("")
        draw_layout(layout)
        terminal.say(f"Layout: {layout}")
        terminal.paragraph(
            f"The card for {where(puzzle, cell)} must show {listed(wanted or ['nothing special'])}."
        )
    if found.missing:
        terminal.say("", "`knobel monkey print` draws a replacement card.")
    if len(found.missing) > _GAPS_DRAWN:
        terminal.say("Add --json to list all gaps.")
    if found.stopped:
        terminal.say(incomplete(found.stopped, "there may be more gaps"))


def _report(found: monkey.Diagnosis) -> None:
    if found.solvable:
        terminal.say("This puzzle has a solution; `knobel monkey solve` shows it.")
        return
    if found.solvable is None and found.stopped:
        _report_closest(found)
        terminal.say(incomplete(found.stopped, "whether there is a solution is undecided"))
        return
    terminal.say("This puzzle has no solution.")
    for card, side, label in found.misspellings:
        terminal.paragraph(
            f"Most likely a misspelling: with {quoted(label.name)} for "
            f"{quoted(card.edges[side].name)} on card {card.id}, there is a solution."
        )
    if found.argument:
        terminal.paragraph(found.argument)
    if found.orders:
        terminal.paragraph(order_advice(found.orders))
    elif not found.stopped and found.closest and found.closest.board.edges == 4:
        terminal.say("No other order of the sides would solve it.")
    _report_closest(found)
    _report_repairs(found)
    if found.stopped:
        terminal.say(incomplete(found.stopped, "there may be more to find"))


def _report_closest(found: monkey.Diagnosis) -> None:
    if found.closest:
        proof = "proven to be the fewest" if found.closest_proven else "not proven to be the fewest"
        edges = plural(len(found.mismatches), "mismatched seam")
        terminal.say("", f"The closest layout has {edges}, marked X ({proof}):")
        draw_layout(found.closest, found.mismatches)
        terminal.say(f"Layout: {found.closest}", "")


def _report_repairs(found: monkey.Diagnosis) -> None:
    if not found.repairs:
        if not found.stopped:
            terminal.say("No change of a single edge would solve it.")
        return
    terminal.paragraph(
        f"{plural(len(found.repairs), 'change')} of one edge would solve it. Knobel cannot know "
        "whether one of these edges was mistyped, so compare them with the real cards. "
        "The likeliest comes first."
    )
    by_card: dict[monkey.Card, dict[AnySide, list[monkey.Label]]] = {}
    for card, side, label in found.repairs:
        by_card.setdefault(card, {}).setdefault(side, []).append(label)
    for card, by_side in by_card.items():
        terminal.say(f"  card {card.id}")
        for side, labels in by_side.items():
            terminal.say(f"    {side!s:<6} {card.edges[side]} -> {listed(labels, 'or')}")
