"""Chooses one of the three methods and runs it, or runs them all to check each other."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from importlib import import_module
from itertools import islice
from sys import maxsize

from knobel.engine.deadline import Deadline
from knobel.engine.hanoi import formula
from knobel.engine.hanoi.limits import Limits
from knobel.engine.hanoi.route import Route
from knobel.engine.hanoi.task import Task
from knobel.models.errors import InputError, StopReason, UndecidedError
from knobel.models.hanoi.position import Move, Puzzle

MAX_GRAPH_STATES = 600_000
# networkx builds and searches a graph of this size in under half a second.
_QUICK_STATES = 20_000
_QUICK_EDGES = 150_000
# The memory that networkx takes.
_BYTES_PER_STATE = 350
_BYTES_PER_EDGE = 200
# Past these, a search takes too long to run it only to confirm the formula.
_SEARCHABLE_STATES = 300_000_000
_SEARCHABLE_DISTANCE = 20_000


class Method(StrEnum):
    AUTO = "auto"
    GRAPH = "graph"
    FORMULA = "formula"
    SEARCH = "search"


@dataclass(frozen=True)
class Stats:
    seconds: float


@dataclass(frozen=True)
class Distance:
    """The fewest moves to the goal. `proven` is false where that rests on a conjecture."""

    distance: int
    method: Method
    proven: bool
    stats: Stats


@dataclass(frozen=True)
class Solution(Distance):
    """A shortest sequence of moves. They are generated as they are read."""

    _route: Route = field(repr=False, compare=False)

    def moves(self, *, skip: int = 0, limit: int | None = None) -> Iterator[Move]:
        """At most `limit` moves, after the first `skip`. Skipping takes no time."""
        if skip < 0 or (limit or 0) < 0:
            raise InputError("skip and limit count moves; give numbers from 0 up.")
        return islice(self._route.moves(skip), None if limit is None else min(limit, maxsize))


@dataclass(frozen=True)
class Comparison:
    """The distance by each method that applies.

    `agree` is None if one of them was `stopped`, or if there is only one.
    """

    agree: bool | None
    methods: Mapping[Method, int]
    stopped: Mapping[Method, StopReason]


def graph_is_quick(task: Task) -> bool:
    return task.states <= _QUICK_STATES and task.edge_count <= _QUICK_EDGES


def _graph_fits_in_memory(task: Task, limits: Limits) -> bool:
    needed = _BYTES_PER_STATE * task.states + _BYTES_PER_EDGE * task.edge_count
    return needed <= limits.memory_bytes


def import_graph(deadline: Deadline) -> None:
    """networkx is slow to import, so that is done only on demand, and with the clock paused."""
    deadline.load(lambda: import_module("knobel.engine.hanoi.graph"))


def import_search(deadline: Deadline) -> None:
    """Import numba and compile the search, with the clock paused."""
    deadline.load(lambda: import_module("knobel.engine.hanoi.bidirectional_bfs").compile_kernels())


def choose_method(task: Task, method: Method, limits: Limits) -> Method:
    """Resolves `auto`, and refuses a method that cannot solve the task."""
    if method is Method.AUTO:
        if graph_is_quick(task) and _graph_fits_in_memory(task, limits):
            return Method.GRAPH
        return Method.FORMULA if formula.applies(task) else Method.SEARCH
    if method is Method.FORMULA and not formula.applies(task):
        raise InputError(
            "the formula needs the classic rule, and on more than three pegs a tower at both "
            "ends; use the method search."
        )
    if method is Method.GRAPH and task.states > MAX_GRAPH_STATES:
        raise InputError(
            f"the graph would have {task.pegs}^{task.disks} positions, past the limit of "
            f"{MAX_GRAPH_STATES:,}; use the method auto."
        )
    if method is Method.GRAPH and not _graph_fits_in_memory(task, limits):
        raise UndecidedError(StopReason.MEMORY)
    return method


def find_route(task: Task, method: Method, limits: Limits) -> Route:
    """`method` is one that `choose_method` has returned."""
    if method is Method.FORMULA:
        return formula.shortest_route(task)
    if method is Method.GRAPH:
        import_graph(limits.deadline)
        from knobel.engine.hanoi import graph

        return graph.shortest_route(task, limits.deadline)
    import_search(limits.deadline)
    from knobel.engine.hanoi import bidirectional_bfs

    return bidirectional_bfs.shortest_route(task, limits)


def is_proven(task: Task, method: Method) -> bool:
    return method is not Method.FORMULA or formula.is_proven(task)


def solve(puzzle: Puzzle, method: Method, limits: Limits) -> Solution:
    task = Task.of(puzzle)
    method = choose_method(task, method, limits)
    route = find_route(task, method, limits)
    proven = is_proven(task, method)
    return Solution(route.length, method, proven, Stats(limits.deadline.seconds), route)


def compare(puzzle: Puzzle, limits: Limits) -> Comparison:
    task = Task.of(puzzle)
    distances = {}
    if formula.applies(task):
        distances[Method.FORMULA] = formula.shortest_route(task).length

    other_methods = []
    if task.states <= MAX_GRAPH_STATES and _graph_fits_in_memory(task, limits):
        other_methods.append(Method.GRAPH)
    is_near = task.pegs == 3 and distances.get(Method.FORMULA, 0) <= _SEARCHABLE_DISTANCE
    if not distances or is_near or task.states <= _SEARCHABLE_STATES:
        other_methods.append(Method.SEARCH)

    stopped = {}
    for method in other_methods:
        try:
            distances[method] = find_route(task, method, limits).length
        except UndecidedError as error:
            stopped[method] = error.reason
    agree = len(set(distances.values())) <= 1
    is_undecided = agree and (bool(stopped) or len(distances) < 2)
    return Comparison(None if is_undecided else agree, distances, stopped)
