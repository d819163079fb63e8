"""`photo`: from a photo of the cards to their solution."""

from pathlib import Path
from typing import Annotated

import typer

from knobel import InputError, monkey
from knobel.cli import terminal
from knobel.cli.common import Exit, Force, Json, TimeLimit, undecided_json
from knobel.cli.monkey.json_output import Document, layout_json
from knobel.cli.monkey.layout_drawing import draw_layout
from knobel.cli.pages import Lang
from knobel.models.files import check_suffix, check_writable, write_file
from knobel.models.words import listed, plural

_TIMEOUT_JSON = {"cards": [], "confident": False, "doubts": [], "unsure": [], "solution": None}


def photo(
    image: Annotated[
        str, typer.Argument(metavar="IMAGE", help="A JPEG, PNG, WebP or HEIC, or - for stdin.")
    ],
    size: Annotated[
        str | None, typer.Option(metavar="ROWSxCOLS", help="Default: the square that fits.")
    ] = None,
    pictures: Annotated[
        int | None, typer.Option(metavar="N", help="How many whole pictures. Default: as seen.")
    ] = None,
    output: Annotated[
        str | None, typer.Option("--output", "-o", metavar="PUZZLE", help="Save a puzzle file.")
    ] = None,
    page: Annotated[
        str | None, typer.Option(metavar="FILE.html", help="Save the solution in your own cards.")
    ] = None,
    lang: Lang = None,
    force: Force = False,
    time_limit: TimeLimit = None,
    as_json: Json = False,
) -> None:
    """Solve the square cards on a photo."""
    _check_targets(image, output, page, force)
    with undecided_json(as_json, **_TIMEOUT_JSON):
        reading = monkey.read_photo(image, size=size, pictures=pictures, time_limit=time_limit)
    if page:
        monkey.save_photo_page(reading, page, lang=lang, force=force)
    if output:
        write_file(output, _puzzle_file(reading), force=force)
    if as_json:
        terminal.say_json(_document(reading))
    else:
        _show(reading)
    if saved := [name for name in (output, page) if name]:
        terminal.note(f"Saved {listed(saved)}.")
    if not page and not as_json:
        terminal.note("To see this in your own cards, add --page solution.html.")
    raise typer.Exit(Exit.DONE if reading.confident else Exit.UNDECIDED)


def _check_targets(image: str, output: str | None, page: str | None, force: bool) -> None:
    if output == "-":
        raise InputError("stdout is taken by the solution; name a file, or use --json.")
    if page:
        check_suffix(page, ".html", ".htm")
    taken = {Path(image).resolve()}
    for target in filter(None, (output, page)):
        if Path(target).resolve() in taken:
            raise InputError("this file is named twice; choose another name.", source=target)
        check_writable(target, force=force)
        taken.add(Path(target).resolve())


def _warnings(reading: monkey.PhotoReading) -> list[str]:
    lines = [doubt.text for doubt in reading.doubts]
    if reading.unsure:
        edges = (f"card {card} {side}" for card, side in reading.unsure)
        lines.append(f"Look first at: {', '.join(edges)}.")
    return lines


def _puzzle_file(reading: monkey.PhotoReading) -> str:
    """The doubts stay with the cards, as comments."""
    comments = ["Read from a photo, row by row.", *_warnings(reading)]
    return "".join(f"# {line}\n" for line in comments) + monkey.dumps(reading.puzzle)


def _show(reading: monkey.PhotoReading) -> None:
    puzzle = reading.puzzle
    picture_names = {min(label.name, label.mate) for label in puzzle.labels}  # One for both halves.
    pictures = plural(len(picture_names), "picture")
    terminal.paragraph(
        f"Found {len(puzzle.cards)} cards with {pictures}. "
        "They are numbered row by row, as they lie on the photo."
    )
    if reading.solution:
        terminal.say("", "Solution" if reading.confident else "A solution of the cards as read")
        draw_layout(reading.solution)
        terminal.say(
            f"Layout: {reading.solution}", "[5:1] is card 5, given 1 quarter turn clockwise."
        )
    if not reading.confident:
        terminal.say("", "Check this reading against your cards.")
        for line in _warnings(reading):
            terminal.paragraph(f"- {line}")


def _document(reading: monkey.PhotoReading) -> Document:
    return {
        "size": reading.puzzle.size,
        "cards": [
            {"id": card.id, "edges": [label.name for label in card.edges], "corners": card.corners}
            for card in reading.cards
        ],
        "confident": reading.confident,
        "doubts": [doubt.text for doubt in reading.doubts],
        "unsure": [{"card": card, "side": str(side)} for card, side in reading.unsure],
        "solution": reading.solution and layout_json(reading.solution),
    }
