"""Public functions that read positions and move lists, and write graphs and pages."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from typing import TYPE_CHECKING

from knobel.models.errors import choose
from knobel.models.files import (
    PathLike,
    check_suffix,
    errors_in,
    read_text,
    source_name,
    write_file,
)
from knobel.models.hanoi.move_lists import MAX_FILE_BYTES, MoveList
from knobel.models.hanoi.position import IllegalMoveError, Move, PegStacks, Puzzle, Rule, TypedMove
from knobel.models.hanoi.position_text import parse_goal, parse_position

if TYPE_CHECKING:
    import networkx

Moves = str | Iterable[Move | TypedMove]


def puzzle(
    position: str | int,
    *,
    to: str | None = None,
    pegs: int | None = None,
    rule: str = "classic",
    after: Moves = (),
    strict: bool = False,
) -> Puzzle:
    """A puzzle from the notations of the command line.

    `position` is `4`, `"ACBA"`, `"4,1/3/2"` or `"[[4,1],[3],[2]]"`. The goal `to` is a peg's
    letter, a position or `"any"`, and by default the last peg. The moves `after` are made first;
    with `strict`, they are refused if their reading is doubtful.

    >>> str(puzzle("4,1/3/2").start), str(puzzle(3, after="AC").start)
    ('ACBA', 'CAA')
    """
    start = parse_position(str(position), pegs)
    chosen_rule = choose(Rule, rule)
    goal = parse_goal(to, start)
    stacks = PegStacks(start, chosen_rule)
    moves = parse_moves(after) if isinstance(after, str) else after
    if isinstance(moves, MoveList):
        moves.strict |= strict
        moves.prepare(start, goal=goal)
    for number, move in enumerate(moves, 1):
        try:
            stacks.play(*move)
        except IllegalMoveError as error:
            raise IllegalMoveError(f"move {number} is illegal: {error.problem}") from None
    return Puzzle(stacks.position, goal, chosen_rule)


def parse_moves(
    text: str, *, extract: bool = False, first_peg: int | None = None, strict: bool = False
) -> MoveList:
    """The moves in a text, however they are written. Their pegs count from 0.

    With `extract`, the last list in a text that also holds prose. `first_peg` says whether the
    text calls peg A 0 or 1, where the list itself does not show it. With `strict`, a list
    that would get a warning raises InputError as it is read.

    >>> [tuple(move) for move in parse_moves("1AB, A->C, Move disk 1 from Peg 2 to Peg 3.")]
    [(1, 0, 1), (None, 0, 2), (1, 1, 2)]
    >>> moves = parse_moves("Easy!\\nmoves = [[1, 0, 1], [2, 0, 2]]", extract=True)
    >>> len(list(moves)), moves.lines
    (2, (2, 2))
    """
    return MoveList(lambda: nullcontext(text), extract=extract, first_peg=first_peg, strict=strict)


def read_moves(
    path: PathLike, *, extract: bool = False, first_peg: int | None = None, strict: bool = False
) -> MoveList:
    """As `parse_moves`, from a file of up to 200 MB, or from stdin for `-`."""

    @contextmanager
    def source() -> Iterator[str]:
        with errors_in(source_name(path)):
            yield read_text(path, MAX_FILE_BYTES)

    return MoveList(source, extract=extract, first_peg=first_peg, strict=strict)


def graph(puzzle: Puzzle) -> "networkx.Graph[str]":
    """A new networkx graph of all positions under the puzzle's rule. You may change it.

    Nodes are the positions' letters. Each edge has the `move` that leads from the alphabetically
    earlier one to the other; under the cyclic rule, the graph is directed instead.

    >>> positions = graph(puzzle(3))
    >>> len(positions), str(positions.edges["AAC", "BAC"]["move"])
    (27, '1AB')
    """
    from knobel.engine.hanoi.named_graph import named_graph

    return named_graph(puzzle)


def save_graph(puzzle: Puzzle, path: PathLike, *, force: bool = False) -> None:
    """Write the state graph with a shortest path marked, as `.svg`, `.graphml` or `.dot`."""
    from knobel.render.hanoi import graphs

    formats = {".svg": graphs.svg, ".graphml": graphs.graphml, ".dot": graphs.dot}
    write_file(path, formats[check_suffix(path, *formats)](puzzle), force=force)


def save_page(
    puzzle: Puzzle,
    path: PathLike,
    *,
    lang: str | None = None,
    tips: bool = True,
    force: bool = False,
) -> None:
    """Write the game as one HTML file that works offline.

    It holds up to 10 disks and 80,000 positions. `lang` is `en` or `de`, and by default the
    browser's. `tips` says whether they are on at the start.
    """
    from knobel.render.hanoi.page import page
    from knobel.render.page import check_page

    language = check_page(path, lang, force=force)
    write_file(path, page(puzzle, tips=tips, language=language), force=force)
