"""Reading positions and moves, and writing graphs."""

from collections.abc import Iterable, Iterator

from knobel.models.errors import choose
from knobel.models.files import PathLike, check_suffix, opened, text_stream, write_file
from knobel.models.hanoi import move_text
from knobel.models.hanoi.position import IllegalMoveError, Move, Puzzle, Rule, Table, TypedMove
from knobel.models.hanoi.position_text import parse_goal, parse_position

Moves = str | Iterable[Move | TypedMove]


def puzzle(
    position: str | int,
    *,
    to: str | None = None,
    pegs: int | None = None,
    rule: str = "classic",
    after: Moves = (),
) -> Puzzle:
    """A puzzle from the notations of the command line.

    `position` is `4`, `"ACBA"`, `"4,1/3/2"` or `"[[4,1],[3],[2]]"`. The goal `to` is a peg's
    letter, a position or `"any"`, and by default the last peg. The moves `after` are made first.

    >>> str(puzzle("4,1/3/2").start), str(puzzle(3, after="AC").start)
    ('ACBA', 'CAA')
    """
    start, chosen_rule = parse_position(str(position), pegs), choose(Rule, rule)
    table = Table(start, chosen_rule)
    for number, move in enumerate(as_moves(after), 1):
        try:
            table.play(*move)
        except IllegalMoveError as error:
            raise IllegalMoveError(f"move {number} is illegal: {error.problem}") from None
    return Puzzle(table.position, parse_goal(to, start), chosen_rule)


def parse_moves(text: str) -> Iterator[TypedMove]:
    """The moves in a text, however they are written. Pegs count from 0.

    >>> [tuple(move) for move in parse_moves("1AB, A->C, Move disk 1 from Peg 2 to Peg 3.")]
    [(1, 0, 1), (None, 0, 2), (1, 1, 2)]
    """
    return move_text.parse_moves(text.splitlines(keepends=True))


def read_moves(path: PathLike) -> Iterator[TypedMove]:
    """The moves in a file, or on stdin for `-`, read as they are needed."""
    with opened(path) as file:
        yield from move_text.parse_moves(text_stream(file))


def as_moves(moves: Moves) -> Iterable[Move | TypedMove]:
    return parse_moves(moves) if isinstance(moves, str) else moves


def save_graph(puzzle: Puzzle, path: PathLike, *, force: bool = False) -> None:
    """Write the state graph with a shortest path marked, as `.svg`, `.graphml` or `.dot`."""
    from knobel.render.hanoi import graphs

    formats = {".svg": graphs.svg, ".graphml": graphs.graphml, ".dot": graphs.dot}
    write_file(path, formats[check_suffix(path, *formats)](puzzle), force=force)
