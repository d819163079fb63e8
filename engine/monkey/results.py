"""The values that the solvers return."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from knobel.models.errors import StopReason
from knobel.models.monkey.layout import Layout


class Solver(StrEnum):
    CP_SAT = "cp-sat"
    BACKTRACK = "backtrack"
    NAIVE = "naive"


class CountingSolver(StrEnum):
    """A solver that only counts. It is not in `Solver`, as programs pass all those to `solve`."""

    TRANSFER = "transfer"


@dataclass(frozen=True)
class Stats:
    """The work done. Each solver has its own unit, which is None if that solver did not run.

    The backtracker counts `nodes` (cards placed), the naive solver `tests` (placements tried), and
    CP-SAT `conflicts`.
    """

    seconds: float
    nodes: int | None = None
    tests: int | None = None
    conflicts: int | None = None


@dataclass(frozen=True)
class Count:
    """How many solutions there are. Unless `complete`, the numbers are lower bounds.

    `total` counts every way to lay the numbered cards. `distinct` counts solutions as one if they
    differ only by swapping identical cards, or by turning or mirroring the board.
    """

    solver: Solver | CountingSolver
    total: int
    distinct: int
    stats: Stats
    stopped: StopReason | None

    @property
    def complete(self) -> bool:
        return self.stopped is None

    @property
    def took_over(self) -> bool:
        """Whether the backtracker took over because CP-SAT had found nothing in time."""
        return self.solver is Solver.BACKTRACK and self.stats.conflicts is not None


@dataclass(frozen=True)
class Solutions(Count):
    """A count with the solutions themselves."""

    solutions: tuple[Layout, ...] = field(repr=False)


@dataclass(frozen=True)
class Progress:
    """How far a search has come.

    `distinct` counts the solutions so far. `fraction` and `seconds_left` are estimates. Both are
    None if the solver has none, or if the search has already taken longer than was estimated.
    If only a part of the search could be measured, `min_seconds_left` is the time for that part.
    """

    distinct: int
    seconds: float
    fraction: float | None = None
    seconds_left: float | None = None
    min_seconds_left: float | None = None


@dataclass(frozen=True)
class Correspondence:
    """For each label and card of the first puzzle, its counterpart in the second, by name."""

    labels: Mapping[str, str]
    cards: Mapping[str, str]


OnProgress = Callable[[Progress], None]


@dataclass
class Tally:
    """The running totals of a search. They are valid whenever the search is stopped."""

    total: int = 0
    distinct: int = 0
    work: int = 0  # In the solver's own unit: conflicts, nodes or tests.

    def add(self, other: "Tally") -> None:
        self.total += other.total
        self.distinct += other.distinct
        self.work += other.work

    def as_count(self, solver: Solver, seconds: float, stopped: StopReason | None) -> Count:
        unit = {Solver.CP_SAT: "conflicts", Solver.BACKTRACK: "nodes", Solver.NAIVE: "tests"}
        stats = Stats(seconds, **{unit[solver]: self.work})
        return Count(solver, self.total, self.distinct, stats, stopped)
