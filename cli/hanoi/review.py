"""The command `review`, which replays a move list and says how good it is."""

from collections.abc import Iterator
from typing import Annotated

import typer

from knobel import hanoi
from knobel.cli import terminal
from knobel.cli.common import Json, finish, grouped, incomplete
from knobel.cli.hanoi.answers import UNPROVEN
from knobel.cli.hanoi.display import describe_move, draw_puzzle, stacks_text
from knobel.cli.hanoi.options import Method, Position, PuzzleOptions, SearchLimits, how_it_was_read
from knobel.models.hanoi.position import PEG_NAMES
from knobel.models.words import plural


@grouped
def review(
    options: PuzzleOptions,
    limits: SearchLimits,
    position: Position,
    moves: Annotated[str, typer.Argument(metavar="MOVES", help="Text, a file, or - for stdin.")],
    extract: Annotated[
        bool, typer.Option("--extract", help="Find the last move list in a longer text.")
    ] = False,
    method: Method = hanoi.Method.AUTO,
    as_json: Json = False,
) -> None:
    """Check a list of moves, and find its first mistake."""
    puzzle = options.puzzle(position)
    typed = options.moves_in(moves, extract=extract)
    with limits.searching() as arguments:
        graded = hanoi.review(puzzle, typed, method=method, **arguments)
    if as_json:
        texts = {"position": str(graded.position), "better": graded.better and str(graded.better)}
        terminal.say_json({"legal": graded.legal} | vars(graded) | texts)
    else:
        draw_puzzle(puzzle)
        for sentence in _sentences(puzzle, graded):
            terminal.paragraph(sentence)
    finish(graded.stopped, yes=bool(graded.solved))


def _sentences(puzzle: hanoi.Puzzle, graded: hanoi.Review) -> Iterator[str]:
    count = plural(graded.move_count, "move")
    if graded.lines:
        first, last = graded.lines
        where = f"line {first:,}" if first == last else f"lines {first:,} to {last:,}"
        yield f"Took the list on {where}."
    if graded.solved is None:
        yield f"No illegal move among the first {count}."
    elif graded.solved:
        yield f"Solved in {count}."
    elif graded.legal:
        yield f"Legal but unfinished: after {count}, the pegs are {stacks_text(graded.position)}."
        if graded.position.is_tower and graded.position != puzzle.start:
            peg = PEG_NAMES[graded.position.places[0]]
            yield f"If the goal was a tower on {peg}, give --to {peg}."
    else:
        yield f"Move {graded.first_illegal:,} of the {count} is illegal: {graded.why_illegal}"
        yield f"Before it, the pegs are {stacks_text(graded.position)}."
    if graded.shortest is not None:
        yield f"The shortest way takes {plural(graded.shortest, 'move')}."
    if graded.excess:
        yield f"This way is {plural(graded.excess, 'move')} longer."
    elif graded.excess == 0:
        yield "No legal move was wasted."
    if graded.first_mistake:
        better = (
            f"{describe_move(graded.better)} was better"
            if graded.better
            else "the puzzle was already solved"
        )
        yield f"Move {graded.first_mistake:,} was the first mistake; {better}."
    if graded.conventions:
        yield how_it_was_read(graded.conventions)
    yield from (f"Warning: {warning}" for warning in graded.warnings)
    if not graded.proven:
        yield UNPROVEN
    if graded.stopped:
        yield incomplete(graded.stopped, "not everything was checked")
