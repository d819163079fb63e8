"""Choosing a method, and letting the methods check each other."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import islice
from random import Random
from sys import maxsize
from typing import NamedTuple

from knobel.engine.hanoi import formula
from knobel.engine.hanoi.limits import Limits
from knobel.engine.hanoi.route import Route
from knobel.engine.hanoi.task import Places, Task
from knobel.models.errors import InputError, StopReason, UndecidedError
from knobel.models.hanoi.position import Move, Position, Puzzle, Rule
from knobel.models.words import plural

MAX_GRAPH_STATES = 600_000
_MAX_NAMED_EDGES = 1_000_000
_QUICK_EDGES = 150_000  # networkx builds and searches this many in under half a second.
_QUICK_STATES = 20_000
# Past these, a search is too long to run only to confirm the formula.
_SEARCHABLE_STATES, _SEARCHABLE_DISTANCE = 300_000_000, 20_000
_BYTES_PER_STATE, _BYTES_PER_EDGE = 350, 200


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
    """A shortest sequence of moves, made only as it is read."""

    _route: Route = field(repr=False, compare=False)

    def moves(self, *, skip: int = 0, limit: int | None = None) -> Iterator[Move]:
        """The moves after the first `skip`, which cost no time; at most `limit` of them."""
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


def _edge_count(task: Task) -> int:
    ways = len(task.rule.ways(task.pegs)) // (1 if task.rule is Rule.CYCLIC else 2)
    return ways * (task.states - int((task.pegs - 2) ** task.disks)) // 2


def _graph_is_quick(task: Task) -> bool:
    return task.states <= _QUICK_STATES and _edge_count(task) <= _QUICK_EDGES


def _graph_fits(task: Task, limits: Limits) -> bool:
    return (
        _BYTES_PER_STATE * task.states + _BYTES_PER_EDGE * _edge_count(task) <= limits.memory_bytes
    )


def check_named_graph(puzzle: Puzzle) -> None:
    """Refuse a graph that is too large to hand out."""
    task = Task(puzzle.start.places, (), puzzle.start.pegs, puzzle.rule)
    if _edge_count(task) > _MAX_NAMED_EDGES:
        raise InputError(
            f"the graph of {task.disks:,} disks on {task.pegs} pegs is past the limit of "
            f"{_MAX_NAMED_EDGES:,} edges; use fewer disks."
        )


class _Backend(NamedTuple):
    """A method whose libraries are heavy. It is loaded on use, and off the clock."""

    shortest_route: Callable[[Task, Limits], Route]
    position_at: Callable[[int, Task, Limits, Random], Places | None]


def _graph() -> _Backend:
    from knobel.engine.hanoi import graph

    return _Backend(graph.shortest_route, graph.position_at)


def _search() -> _Backend:
    from knobel.engine.hanoi import bidirectional_bfs

    bidirectional_bfs.compile_kernels()
    return _Backend(bidirectional_bfs.shortest_route, bidirectional_bfs.position_at)


def find_route(task: Task, method: Method, limits: Limits) -> tuple[Route, Method]:
    if method is Method.AUTO:
        if _graph_is_quick(task) and _graph_fits(task, limits):
            method = Method.GRAPH
        else:
            method = Method.FORMULA if formula.applies(task) else Method.SEARCH
    if method is Method.SEARCH:
        return limits.deadline.load(_search).shortest_route(task, limits), method
    if method is Method.FORMULA:
        if not formula.applies(task):
            raise InputError(
                "the formula needs the classic rule, and on more than three pegs a tower at both "
                "ends; use the method search."
            )
        return formula.shortest_route(task), method
    if task.states > MAX_GRAPH_STATES:
        raise InputError(
            f"the graph would have {task.pegs}^{task.disks} positions, past the limit of "
            f"{MAX_GRAPH_STATES:,}; use the method auto."
        )
    if not _graph_fits(task, limits):
        raise UndecidedError(StopReason.MEMORY)
    return limits.deadline.load(_graph).shortest_route(task, limits), method


def is_proven(task: Task, method: Method) -> bool:
    return method is not Method.FORMULA or formula.is_proven(task)


def solve(puzzle: Puzzle, method: Method, limits: Limits) -> Solution:
    task = Task.of(puzzle)
    route, method = find_route(task, method, limits)
    proven = is_proven(task, method)
    return Solution(route.length, method, proven, Stats(limits.deadline.seconds), route)


def compare(puzzle: Puzzle, limits: Limits) -> Comparison:
    task = Task.of(puzzle)
    distances, stopped = {}, {}
    if formula.applies(task):
        distances[Method.FORMULA] = formula.shortest_route(task).length
    is_near = task.pegs == 3 and distances.get(Method.FORMULA, 0) <= _SEARCHABLE_DISTANCE
    applies = {
        Method.GRAPH: task.states <= MAX_GRAPH_STATES and _graph_fits(task, limits),
        Method.SEARCH: not distances or is_near or task.states <= _SEARCHABLE_STATES,
    }
    for method in filter(applies.get, applies):
        try:
            distances[method] = find_route(task, method, limits)[0].length
        except UndecidedError as error:
            stopped[method] = error.reason
    agree = len(set(distances.values())) <= 1
    is_undecided = agree and (bool(stopped) or len(distances) < 2)
    return Comparison(None if is_undecided else agree, distances, stopped)


def scramble(puzzle: Puzzle, distance: int, seed: int | None, limits: Limits) -> Puzzle:
    """The same goal, from a random position that is exactly `distance` moves away."""
    if distance < 0:
        raise InputError(f"cannot scramble by {distance} moves; give a number from 0 up.")
    random, start = Random(seed), puzzle.start
    task = Task(start.places, tuple(goal.places for goal in puzzle.goals), start.pegs, puzzle.rule)
    places: Places | None = None
    if formula.applies(task) and task.pegs == 3 and (not puzzle.goal or puzzle.goal.is_tower):
        # On the way to the nearest tower, the largest disk never moves.
        if distance < 1 << task.disks - (not puzzle.goal):
            places = formula.places_at(distance, task.disks, task.goals[-1][0], random)
    else:
        backend = limits.deadline.load(_graph if _graph_is_quick(task) else _search)
        places = backend.position_at(distance, task, limits, random)
    if places is None:
        raise InputError(
            f"with {plural(task.disks, 'disk')}, no position is {plural(distance, 'move')} from "
            "the goal; scramble less, or use more disks."
        )
    return Puzzle(Position(places, start.pegs), puzzle.goal, puzzle.rule)
