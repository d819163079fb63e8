"""The commands `generate` and `same`."""

from typing import Annotated

import typer

from knobel import InputError, monkey
from knobel.cli import terminal
from knobel.cli.common import (
    Force,
    Json,
    Seed,
    TimeLimit,
    finish,
    grouped,
    interruptible,
    undecided_json,
)
from knobel.cli.monkey.messages import say_if_doubtful, warn
from knobel.cli.monkey.options import PuzzleFile, Reader
from knobel.models.files import check_writable, errors_in, source_name
from knobel.models.images import is_image_name
from knobel.models.words import quoted


def generate(
    size: Annotated[
        str | None, typer.Option(metavar="ROWSxCOLS", help="A rectangle of squares. Default: 3x3.")
    ] = None,
    board: Annotated[
        str | None,
        typer.Option(metavar="SHAPE", help='triangle, hexagon, or an outline such as "xxx / x.x".'),
    ] = None,
    pairs: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Your own questions and answers, in two columns."),
    ] = None,
    header: Annotated[
        bool | None,
        typer.Option("--header/--no-header", help="Whether the first row of --pairs is a header."),
    ] = None,
    separator: Annotated[
        str | None,
        typer.Option(metavar="comma|semicolon|tab", help="Of --pairs. Default: as the file shows."),
    ] = None,
    images: Annotated[
        str | None, typer.Option(metavar="DIR", help="The folder of the images that --pairs names.")
    ] = None,
    name: Annotated[str | None, typer.Option(metavar="TEXT", help="The puzzle's title.")] = None,
    cards: Annotated[
        int | None,
        typer.Option(
            metavar="N", help="Cards on a named board. Default: 9 triangles, or 7 hexagons."
        ),
    ] = None,
    frame: Annotated[bool, typer.Option("--frame", help="Give it a printed frame.")] = False,
    clues: Annotated[int, typer.Option(metavar="N", help="Show where this many cards belong.")] = 0,
    flip: Annotated[bool, typer.Option("--flip", help="Cards may lie face down.")] = False,
    pictures: Annotated[
        int | None,
        typer.Option(metavar="N", help="Default: as few as the size allows, at least 4."),
    ] = None,
    seed: Seed = None,
    difficulty: Annotated[
        monkey.Difficulty | None,
        typer.Option(help="Compared with other puzzles of this size."),
    ] = None,
    output: Annotated[
        str, typer.Option("--output", "-o", metavar="FILE", help="Where to save the puzzle.")
    ] = "-",
    force: Force = False,
    time_limit: TimeLimit = 60,
) -> None:
    """Make a puzzle with exactly one solution."""
    if output != "-":
        check_writable(output, force=force)
    if pairs is None and (header is not None or separator):
        raise InputError("--header and --separator say how to read a list; add --pairs FILE.")
    pair_list = None if pairs is None else _read_pairs(pairs, header, separator, images)
    try:
        with errors_in(source_name(pairs) if pairs else None):
            puzzle = monkey.generate(
                size,
                board=board,
                pairs=pair_list,
                images=images,
                name=name,
                cards=cards,
                frame=frame,
                clues=clues,
                flip=flip,
                pictures=pictures,
                seed=seed,
                difficulty=difficulty,
                time_limit=time_limit,
            )
    except monkey.NotUniqueError as error:
        _write(error.puzzle, output, force)  # The best puzzle found may still be of use.
        raise
    _write(puzzle, output, force)


def _read_pairs(
    path: str, header: bool | None, separator: str | None, images: str | None
) -> monkey.PairList:
    pair_list = monkey.read_pairs(path, header=header, separator=separator)
    if pair_list.inferred:
        terminal.note(f"Read {source_name(path)}: {'; '.join(pair_list.inferred)}.")
    warn(pair_list.warnings)
    image_names = [text for text in pair_list.row_of_text if is_image_name(text)]
    if image_names and images is None:
        terminal.note(f"Note: {quoted(image_names[0])} is text, as there is no --images DIR.")
    return pair_list


def _write(puzzle: monkey.Puzzle, output: str, force: bool) -> None:
    if output == "-":
        terminal.write(monkey.dumps(puzzle))
    else:
        monkey.save(puzzle, output, force=force)
        terminal.note(f"Saved {output}: {puzzle.name}.")


@grouped
def same(
    reader: Reader,
    first: PuzzleFile,
    second: PuzzleFile,
    time_limit: TimeLimit = None,
    as_json: Json = False,
) -> None:
    """Tell whether two puzzles differ only in their pictures."""
    if first == second == "-":
        raise InputError("only one puzzle can come from stdin; name a file.")
    readings = [reader.read(file) for file in (first, second)]
    with interruptible() as cancel, undecided_json(as_json, same=None, labels=None, cards=None):
        match = monkey.same(*(one.puzzle for one in readings), time_limit=time_limit, cancel=cancel)
    warnings = readings[0].warnings + readings[1].warnings
    if as_json:
        mappings = {"labels": match and match.labels, "cards": match and match.cards}
        doubts = {"warnings": warnings} if warnings else {}
        terminal.say_json({"same": bool(match)} | mappings | doubts)
    else:
        _report_match(match)
        say_if_doubtful(warnings)
    finish(yes=bool(match))


def _report_match(match: monkey.Correspondence | None) -> None:
    if not match:
        terminal.say("These are different puzzles.")
        return
    terminal.say("These are the same puzzle, with other pictures.")
    for title, mapping in (("Labels", match.labels), ("Cards", match.cards)):
        terminal.say(f"{title}:", *(f"  {one} = {other}" for one, other in mapping.items()))
