"""Replays a list of moves and grades it against a shortest solution.

A mistake is a legal move that does not bring the goal one move closer. The first one is found by
binary search, so a million moves need only about twenty distance queries.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from knobel.engine.deadline import Deadline
from knobel.engine.hanoi.limits import Limits
from knobel.engine.hanoi.solving import Method, Solution, solve
from knobel.models.errors import StopReason, UndecidedError
from knobel.models.hanoi.position import (
    IllegalMoveError,
    Move,
    PegStacks,
    Position,
    Puzzle,
    TypedMove,
)

_MOVES_PER_CHECK = 4096


@dataclass(frozen=True)
class Review:
    """Moves are numbered from 1. The replay ends before `first_illegal`, at `position`.

    `excess` is how many moves were wasted, compared with the `shortest` way. `first_mistake` is
    the first move that wasted any, and `better` is a best move in its place.
    What a `stopped` search left open is None.
    If the replay itself was stopped, `legal` and `solved` are None too, unless a move was illegal.

    `conventions` says how the list was understood, `warnings` what was doubtful in that, and
    `lines` where in a text the list was found.
    """

    move_count: int
    solved: bool | None
    position: Position
    first_illegal: int | None
    why_illegal: str | None
    shortest: int | None
    excess: int | None
    first_mistake: int | None
    better: Move | None
    proven: bool
    stopped: StopReason | None
    warnings: tuple[str, ...] = ()
    lines: tuple[int, int] | None = None
    conventions: tuple[str, ...] = field(default=(), compare=False)

    @property
    def legal(self) -> bool | None:
        return None if self.solved is None else self.first_illegal is None


class _Replay:
    """Moves are counted to the end of the list, and made up to the first illegal one."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.stacks = PegStacks(puzzle.start, puzzle.rule)
        self.played = bytearray()  # A byte for each move: the source in the high four bits.
        self.count = 0
        self.first_illegal: int | None = None
        self.why_illegal: str | None = None

    def run(self, moves: Iterable[Move | TypedMove], deadline: Deadline) -> None:
        play = self.stacks.play  # Local names are faster in a loop of millions.
        record = self.played.append
        count = 0
        next_check = _MOVES_PER_CHECK
        try:
            for count, (disk, source, target) in enumerate(moves, 1):
                if self.first_illegal is None:
                    try:
                        play(disk, source, target)
                        record(source << 4 | target)
                    except IllegalMoveError as error:
                        self.first_illegal = count
                        self.why_illegal = error.problem
                if count == next_check:
                    deadline.check()
                    next_check += _MOVES_PER_CHECK
        finally:
            self.count = count


def review(
    puzzle: Puzzle, moves: Iterable[Move | TypedMove], method: Method, limits: Limits
) -> Review:
    proven = True

    def solution(remaining: Puzzle) -> Solution:
        nonlocal proven
        found = solve(remaining, method, limits)
        proven &= found.proven
        return found

    replay = _Replay(puzzle)
    solved = shortest = excess = first_mistake = better = stopped = None
    try:
        replay.run(moves, limits.deadline)
        end = Puzzle(replay.stacks.position, puzzle.goal, puzzle.rule)
        solved = end.solved
        shortest = solution(puzzle).distance
        still_needed = 0 if solved else solution(end).distance
        excess = len(replay.played) + still_needed - shortest
        if excess > 0:
            first_mistake, before = _first_mistake(
                puzzle, replay.played, shortest, solution, limits.deadline
            )
            better = next(solution(before).moves(), None)
    except UndecidedError as error:
        stopped = error.reason
    return Review(
        move_count=replay.count,
        solved=False if replay.first_illegal else solved,
        position=replay.stacks.position,
        first_illegal=replay.first_illegal,
        why_illegal=replay.why_illegal,
        shortest=shortest,
        excess=excess,
        first_mistake=first_mistake,
        better=better,
        proven=proven,
        stopped=stopped,
    )


def _first_mistake(
    puzzle: Puzzle,
    played: bytearray,
    shortest: int,
    solution: Callable[[Puzzle], Solution],
    deadline: Deadline,
) -> tuple[int, Puzzle]:
    """The number of the first mistake, and the puzzle as it stood before that move.

    Wasted moves are never won back, so the list is optimal up to some move and not after it.
    """
    good = 0  # The first `good` moves have no mistake, and they lead to `puzzle`.
    bad = min(len(played), shortest + 1)  # The first `bad` moves have one.
    while bad - good > 1:
        middle = (good + bad) // 2
        stacks = PegStacks(puzzle.start, puzzle.rule)
        for number, code in enumerate(played[good:middle], 1):
            stacks.play(None, code >> 4, code & 15)
            if not number % _MOVES_PER_CHECK:
                deadline.check()
        reached = Puzzle(stacks.position, puzzle.goal, puzzle.rule)
        if middle + solution(reached).distance <= shortest:
            good, puzzle = middle, reached
        else:
            bad = middle
    return bad, puzzle
