"""Finding, counting and cross-checking solutions."""

from collections.abc import Callable
from threading import Event
from typing import TYPE_CHECKING, Literal

from knobel.engine.deadline import Deadline
from knobel.engine.monkey import comparison, solving
from knobel.engine.monkey.backtrack import solver as backtrack
from knobel.engine.monkey.comparison import Comparison
from knobel.engine.monkey.results import Count, OnProgress, Solutions, Solver
from knobel.engine.monkey.stream import SolutionStream
from knobel.models.errors import InputError, choose
from knobel.models.files import PathLike
from knobel.models.monkey.puzzle import Puzzle
from knobel.models.monkey.text_labels import require_exact_labels

if TYPE_CHECKING:
    from knobel.engine.monkey.cpsat.model import CardModel


def stream(
    puzzle: Puzzle,
    *,
    solver: str | None = None,
    every: bool = False,
    limit: int | None = None,
    workers: int | None = None,
    time_limit: float | None = None,
    cancel: Event | None = None,
    on_progress: OnProgress | None = None,
    on_takeover: Callable[[], None] | None = None,
) -> SolutionStream:
    """The distinct solutions as they are found; with `every`, all that `total` counts.

    Unless a `solver` is named, CP-SAT searches. If it has found nothing after two seconds, the
    backtracker takes over: `on_takeover` is called, and the count's `took_over` says so. On a
    board of over 100 cells with very many solutions, the backtracker searches from the start.

    A long run of CP-SAT uses all cores, or `workers` threads. With more than one, the order of its
    solutions can change from run to run.

    >>> from knobel import monkey
    >>> with monkey.stream(monkey.builtin(), solver="backtrack", every=True) as solutions:
    ...     len(list(solutions)), solutions.count.complete
    (4, True)
    """
    return SolutionStream(
        puzzle,
        None if solver is None else choose(Solver, solver),
        Deadline(time_limit, cancel),
        every=every,
        limit=limit,
        workers=workers,
        on_progress=on_progress,
        on_takeover=on_takeover,
    )


def solve(
    puzzle: Puzzle,
    *,
    solver: str | None = None,
    every: bool = False,
    limit: int | None = None,
    workers: int | None = None,
    time_limit: float | None = None,
    cancel: Event | None = None,
) -> Solutions:
    """Like `stream`, but keeps the solutions.

    >>> from knobel import monkey
    >>> puzzle = monkey.parse("a+ b+ c+ d+\\ne+ f+ g+ b-", size="1x2", rotate=False)
    >>> print(*monkey.solve(puzzle).solutions)
    1:0 2:0
    """
    with stream(
        puzzle,
        solver=solver,
        every=every,
        limit=limit,
        workers=workers,
        time_limit=time_limit,
        cancel=cancel,
    ) as found:
        solutions = tuple(found)
    return Solutions(**vars(found.count), solutions=solutions)


def count(
    puzzle: Puzzle,
    *,
    solver: str = "backtrack",
    workers: int | None = None,
    checkpoint: PathLike | None = None,
    cluster: str | None = None,
    time_limit: float | None = None,
    cancel: Event | None = None,
    on_progress: OnProgress | None = None,
) -> Count:
    """Count the solutions without keeping them, by default on all cores.

    `checkpoint` is a file to resume from and save to, and `cluster` a Dask scheduler's address.
    The solver "transfer" counts without a search, if the puzzle has few labels and card classes.
    It refuses other puzzles with an InputError. If it is stopped, its lower bounds are 0.

    >>> from knobel import monkey
    >>> result = monkey.count(monkey.parse("a a a a\\n" * 4))
    >>> result.total, result.distinct
    (6144, 1)
    """
    return solving.count_solutions(
        puzzle,
        solving.counting_solver_named(solver),
        Deadline(time_limit, cancel),
        workers=workers,
        checkpoint=checkpoint,
        cluster=cluster,
        on_progress=on_progress,
    )


def check(
    puzzle: Puzzle,
    *,
    time_limit: float | None = None,
    cancel: Event | None = None,
    on_progress: OnProgress | None = None,
) -> Comparison:
    """Compare the sets of solutions of CP-SAT and the backtracker, and check each edge by edge.

    The parallel code of a long `count` is run as well, and must give the same numbers.

    >>> from knobel import monkey
    >>> monkey.check(monkey.builtin()).agree
    True
    """
    return comparison.compare(puzzle, Deadline(time_limit, cancel), on_progress)


def estimate_seconds(
    puzzle: Puzzle,
    *,
    solver: Literal["backtrack", "transfer"] = "backtrack",
    time_limit: float | None = None,
    cancel: Event | None = None,
) -> float:
    """Roughly how long a whole `count` takes on one core. "transfer" may refuse the puzzle.

    It is `math.inf` if the size of the search cannot be told.

    >>> from knobel import monkey
    >>> monkey.estimate_seconds(monkey.builtin()) < 1
    True
    """
    deadline = Deadline(time_limit, cancel)
    if solver == "backtrack":
        return backtrack.estimate_seconds(puzzle, deadline)
    if solver != "transfer":
        raise InputError(f'there is no estimate for "{solver}"; use backtrack or transfer.')
    from knobel.engine.monkey.large.transfer.counting import Plan

    return Plan(puzzle, deadline).seconds


def cp_model(puzzle: Puzzle) -> "CardModel":
    """The puzzle as a CP-SAT model, to add constraints to, export, or solve in your own way.

    Its `model` has one solution for each layout that `total` counts, in the variables
    `placement[cell, card_id]`, `rotation[card_id, turns]` and `flipped[card_id]`. `solver()` makes
    a solver that enumerates them, and `layout(solver)` reads one, from a callback too.

    >>> from knobel import monkey
    >>> built = monkey.cp_model(monkey.parse("a+ b+ c+ d+\\ne+ f+ g+ b-", size="1x2"))
    >>> _ = built.model.add(built.rotation["1", 2] == 1)
    >>> solver = built.solver()
    >>> solver.status_name(solver.solve(built.model)), built.layout(solver)
    ('OPTIMAL', <Layout 2:2 1:2>)
    """
    from knobel.engine.monkey.cpsat.model import build_model

    require_exact_labels(puzzle)
    return build_model(puzzle)
