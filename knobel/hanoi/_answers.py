"""Public functions that solve a puzzle, give hints and review move lists."""

from dataclasses import replace
from threading import Event
from typing import TypedDict, Unpack

from knobel.engine.deadline import Deadline
from knobel.engine.hanoi import hints, scrambling, solving
from knobel.engine.hanoi import review as reviewing
from knobel.engine.hanoi.hints import Hint
from knobel.engine.hanoi.limits import DEFAULT_MEMORY_MB, Limits, OnProgress
from knobel.engine.hanoi.review import Review
from knobel.engine.hanoi.solving import Comparison, Distance, Method, Solution
from knobel.hanoi._puzzles import Moves, parse_moves
from knobel.models.errors import InputError, choose
from knobel.models.hanoi.move_lists import MoveList
from knobel.models.hanoi.position import Move, Puzzle, TypedMove
from knobel.models.hanoi.position_text import doubt_about_tower


class LimitArguments(TypedDict, total=False):
    time_limit: float | None
    memory_limit: float
    cancel: Event | None
    on_progress: OnProgress | None


def _limits(
    time_limit: float | None = None,
    memory_limit: float = DEFAULT_MEMORY_MB,
    cancel: Event | None = None,
    on_progress: OnProgress | None = None,
) -> Limits:
    return Limits(Deadline(time_limit, cancel), memory_limit, on_progress)


def solve(
    puzzle: Puzzle, *, method: str = "auto", **limit_arguments: Unpack[LimitArguments]
) -> Solution:
    """A shortest way to the goal. `method` is `auto`, `graph`, `formula` or `search`.

    >>> from knobel import hanoi
    >>> print(*hanoi.solve(hanoi.puzzle(2)).moves())
    1AB 2AC 1BC
    >>> print(*hanoi.solve(hanoi.puzzle(64)).moves(skip=2**63 - 1, limit=1))
    64AC
    """
    return solving.solve(puzzle, choose(Method, method), _limits(**limit_arguments))


def distance(
    puzzle: Puzzle, *, method: str = "auto", **limit_arguments: Unpack[LimitArguments]
) -> Distance:
    """The number of moves left.

    >>> from knobel import hanoi
    >>> hanoi.distance(hanoi.puzzle(10, pegs=4)).distance
    49
    """
    found = solve(puzzle, method=method, **limit_arguments)
    return Distance(found.distance, found.method, found.proven, found.stats)


def hint(
    puzzle: Puzzle, *, method: str = "auto", **limit_arguments: Unpack[LimitArguments]
) -> Hint:
    """The best next move, and the reason for it.

    >>> from knobel import hanoi
    >>> hanoi.hint(hanoi.puzzle("BBA")).why
    'Disk 3 must go from A to C, and its way is free.'
    """
    return hints.hint(puzzle, choose(Method, method), _limits(**limit_arguments))


def cost(
    puzzle: Puzzle,
    move: Move | TypedMove,
    *,
    method: str = "auto",
    **limit_arguments: Unpack[LimitArguments],
) -> int:
    """How many moves longer this move makes the way: 0 if it lies on any shortest path.

    >>> from knobel import hanoi
    >>> hanoi.cost(hanoi.puzzle(3), hanoi.Move(1, 0, 1))
    1
    """
    chosen = choose(Method, method)
    limits = _limits(**limit_arguments)
    after = solving.solve(puzzle.after([move]), chosen, limits)
    before = solving.solve(puzzle, chosen, limits)
    return 1 + after.distance - before.distance


def check(puzzle: Puzzle, **limit_arguments: Unpack[LimitArguments]) -> Comparison:
    """Run every method that applies, and compare their distances.

    >>> from knobel import hanoi
    >>> hanoi.check(hanoi.puzzle("CCA", to="AAC")).agree
    True
    """
    return solving.compare(puzzle, _limits(**limit_arguments))


def review(
    puzzle: Puzzle,
    moves: Moves,
    *,
    extract: bool = False,
    strict: bool = False,
    method: str = "auto",
    **limit_arguments: Unpack[LimitArguments],
) -> Review:
    """Replay moves, and find the first illegal one and the first that was a mistake.

    With `extract`, `moves` is a text that also holds prose, and its last list is graded.
    With `strict`, a list that would get a warning raises InputError.

    >>> from knobel import hanoi
    >>> graded = hanoi.review(hanoi.puzzle(2), "AC CB AC BC")
    >>> graded.solved, graded.first_mistake, graded.excess
    (True, 1, 1)
    """
    chosen = choose(Method, method)
    limits = _limits(**limit_arguments)
    if isinstance(moves, str):
        moves = parse_moves(moves, extract=extract)
    elif extract:
        raise InputError("extract needs a text; for a file, use read_moves(path, extract=True).")
    if not isinstance(moves, MoveList):
        return reviewing.review(puzzle, moves, chosen, limits)
    moves.strict |= strict
    moves.prepare(puzzle.start, limits.deadline.check, goal=puzzle.goal)
    if doubt := doubt_about_tower(puzzle.start):
        moves.warnings.append(doubt)
    try:
        graded = reviewing.review(puzzle, moves, chosen, limits)
    except InputError as error:
        if error.line and not moves.extract:
            error.problem += " To take the list out of other text, give --extract."
        raise
    return replace(
        graded,
        warnings=tuple(moves.warnings),
        lines=moves.lines,
        conventions=tuple(moves.conventions),
    )


def scramble(
    puzzle: Puzzle,
    moves: int,
    *,
    seed: int | None = None,
    **limit_arguments: Unpack[LimitArguments],
) -> Puzzle:
    """The same goal and rule, from a random position that is exactly `moves` moves away.

    >>> from knobel import hanoi
    >>> hanoi.distance(hanoi.scramble(hanoi.puzzle(5), 12, seed=1)).distance
    12
    """
    return scrambling.scramble(puzzle, moves, seed, _limits(**limit_arguments))
