"""The Towers of Hanoi: optimal moves from any position to any other.

>>> from knobel import hanoi
>>> advice = hanoi.hint(hanoi.puzzle(4, after="1AB 2AC 1BC 3AB 1CA"))
>>> str(advice.move), advice.distance
('2CB', 10)

Every function that searches takes `time_limit` in seconds, `memory_limit` in MB, `on_progress`,
and `cancel`, a `threading.Event` that another thread may set. Past a limit it raises
`knobel.UndecidedError` with the lower bound reached; `check` and `review` return what they have.
Bad input raises `knobel.InputError`.
"""

from knobel.engine.hanoi.hints import Hint
from knobel.engine.hanoi.limits import DEFAULT_MEMORY_MB, Progress
from knobel.engine.hanoi.review import Review
from knobel.engine.hanoi.solving import Comparison, Distance, Method, Solution, Stats
from knobel.hanoi import _notebook  # noqa: F401 - it registers the drawings
from knobel.hanoi._answers import check, cost, distance, hint, review, scramble, solve
from knobel.hanoi._puzzles import graph, parse_moves, puzzle, read_moves, save_graph, save_page
from knobel.models.hanoi.move_lists import MoveList
from knobel.models.hanoi.position import IllegalMoveError, Move, Position, Puzzle, Rule, TypedMove

__all__ = [
    "DEFAULT_MEMORY_MB",
    "Comparison",
    "Distance",
    "Hint",
    "IllegalMoveError",
    "Method",
    "Move",
    "MoveList",
    "Position",
    "Progress",
    "Puzzle",
    "Review",
    "Rule",
    "Solution",
    "Stats",
    "TypedMove",
    "check",
    "cost",
    "distance",
    "graph",
    "hint",
    "parse_moves",
    "puzzle",
    "read_moves",
    "review",
    "save_graph",
    "save_page",
    "scramble",
    "solve",
]  # fmt: skip
