"""Replaying and grading a list of moves."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from knobel.engine.hanoi.limits import Limits
from knobel.engine.hanoi.solving import Method, Solution, solve
from knobel.models.errors import StopReason, UndecidedError
from knobel.models.hanoi.position import (
    IllegalMoveError,
    Move,
    Position,
    Puzzle,
    Table,
    TypedMove,
)


@dataclass(frozen=True)
class Review:
    """Moves are numbered from 1. The replay ends before `first_illegal`, at `position`.

    `excess` is what the replayed moves lost against the `shortest` way, and `first_mistake` the
    first that lost any; `better` would have lost none. What a `stopped` search left open is None.
    """

    move_count: int
    solved: bool
    position: Position
    first_illegal: int | None
    why_illegal: str | None
    shortest: int | None
    excess: int | None
    first_mistake: int | None
    better: Move | None
    proven: bool
    stopped: StopReason | None

    @property
    def legal(self) -> bool:
        return self.first_illegal is None


def review(
    puzzle: Puzzle, moves: Iterable[Move | TypedMove], method: Method, limits: Limits
) -> Review:
    table = Table(puzzle.start, puzzle.rule)
    played = bytearray()  # Source and target in one byte each move.
    count, first_illegal, why_illegal = 0, None, None
    for count, (disk, source, target) in enumerate(moves, 1):
        if first_illegal is None:
            try:
                table.play(disk, source, target)
                played.append(source << 4 | target)
            except IllegalMoveError as error:
                first_illegal, why_illegal = count, error.problem
    end = Puzzle(table.position, puzzle.goal, puzzle.rule)

    proven = True

    def solution(remaining: Puzzle) -> Solution:
        nonlocal proven
        found = solve(remaining, method, limits)
        proven &= found.proven
        return found

    shortest = excess = first_mistake = better = stopped = None
    try:
        shortest = solution(puzzle).distance
        excess = len(played) + (0 if end.solved else solution(end).distance) - shortest
        if excess > 0:
            first_mistake, before = _first_mistake(puzzle, played, shortest, solution)
            better = next(solution(before).moves(), None)
    except UndecidedError as error:
        stopped = error.reason
    return Review(
        move_count=count,
        solved=end.solved and first_illegal is None,
        position=end.start,
        first_illegal=first_illegal,
        why_illegal=why_illegal,
        shortest=shortest,
        excess=excess,
        first_mistake=first_mistake,
        better=better,
        proven=proven,
        stopped=stopped,
    )


def _first_mistake(
    puzzle: Puzzle, played: bytearray, shortest: int, solution: Callable[[Puzzle], Solution]
) -> tuple[int, Puzzle]:
    """Its number, and what was left to do before it. Lost time is never won back, so bisect."""
    good, bad = 0, min(len(played), shortest + 1)
    while bad - good > 1:
        middle = (good + bad) // 2
        table = Table(puzzle.start, puzzle.rule)
        for code in played[good:middle]:
            table.play(None, code >> 4, code & 15)
        there = Puzzle(table.position, puzzle.goal, puzzle.rule)
        if middle + solution(there).distance <= shortest:
            good, puzzle = middle, there
        else:
            bad = middle
    return bad, puzzle
