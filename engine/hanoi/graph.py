"""The model: positions are the nodes of a graph, legal moves its edges, and answers shortest paths.

A node is its position read as a number in base `pegs`, with disk 1 as the lowest digit.
"""

from collections.abc import Iterator
from itertools import islice, pairwise
from random import Random
from typing import TypeAlias

import networkx as nx

from knobel.engine.deadline import Deadline
from knobel.engine.hanoi.limits import Limits
from knobel.engine.hanoi.route import Route
from knobel.engine.hanoi.task import Places, Task
from knobel.models.hanoi.position import Move, Position, Rule

Graph: TypeAlias = "nx.Graph[int]"

_EDGES_PER_CHECK = 20_000
_MOST_KEPT = 20_000  # Nodes. A game asks about one small graph again and again.
_kept: dict[tuple[int, int, Rule], Graph] = {}


def node_of(places: Places, pegs: int) -> int:
    return sum(peg * pegs**disk for disk, peg in enumerate(places))


def places_of(node: int, disks: int, pegs: int) -> Places:
    return tuple(node // pegs**disk % pegs for disk in range(disks))


def state_graph(disks: int, pegs: int, rule: Rule, deadline: Deadline) -> Graph:
    """Directed under the cyclic rule, where a move cannot be taken back."""
    if (disks, pegs, rule) in _kept:
        return _kept[disks, pegs, rule]
    graph: Graph = nx.DiGraph() if rule is Rule.CYCLIC else nx.Graph()
    edges = _edges(disks, pegs, rule)
    graph.add_node(0)
    while batch := list(islice(edges, _EDGES_PER_CHECK)):
        deadline.check()
        graph.add_edges_from(batch)
    if len(graph) <= _MOST_KEPT:
        _kept[disks, pegs, rule] = nx.freeze(graph)
    return graph


def named_graph(disks: int, pegs: int, rule: Rule) -> "nx.Graph[str]":
    """A new graph of the positions' letters, in alphabetical order. Each edge has its `move`."""
    names = [str(Position(places_of(node, disks, pegs), pegs)) for node in range(pegs**disks)]
    graph: nx.Graph[str] = nx.DiGraph() if rule is Rule.CYCLIC else nx.Graph()
    graph.add_nodes_from(sorted(names))
    graph.add_edges_from(
        (names[a], names[b], {"move": move_between(a, b, pegs)})
        for a, b in _edges(disks, pegs, rule)
    )
    return graph


def _edges(disks: int, pegs: int, rule: Rule) -> Iterator[tuple[int, int]]:
    """A disk can move between two pegs if all smaller disks lie on the others."""
    for source, target in rule.ways(pegs):
        if rule is Rule.CYCLIC or source < target:
            others = [peg for peg in range(pegs) if peg not in (source, target)]
            smaller_disks = [0]
            for digit in (pegs**disk for disk in range(disks)):
                for larger in range(0, pegs**disks, digit * pegs):
                    for smaller in smaller_disks:
                        yield larger + source * digit + smaller, larger + target * digit + smaller
                smaller_disks = [low + peg * digit for low in smaller_disks for peg in others]


def shortest_path(graph: Graph, task: Task, deadline: Deadline) -> list[int]:
    paths = []
    for goal in task.goals:
        deadline.check()
        paths.append(
            nx.shortest_path(graph, node_of(task.start, task.pegs), node_of(goal, task.pegs))
        )
    return min(paths, key=len)


def shortest_route(task: Task, limits: Limits) -> Route:
    deadline = limits.deadline
    path = shortest_path(state_graph(task.disks, task.pegs, task.rule, deadline), task, deadline)
    return Route([move_between(a, b, task.pegs) for a, b in pairwise(path)])


def move_between(node: int, successor: int, pegs: int) -> Move:
    disk = 1
    while node % pegs == successor % pegs:
        node, successor, disk = node // pegs, successor // pegs, disk + 1
    return Move(disk, node % pegs, successor % pegs)


def _layers_from_goal(task: Task, deadline: Deadline) -> Iterator[list[int]]:
    graph = state_graph(task.disks, task.pegs, task.rule, deadline)
    backwards = nx.reverse_view(graph) if isinstance(graph, nx.DiGraph) else graph
    return nx.bfs_layers(backwards, [node_of(goal, task.pegs) for goal in task.goals])


def distances(task: Task, deadline: Deadline) -> list[int]:
    """How far each node is from the nearest goal."""
    table = [0] * task.states
    for distance, layer in enumerate(_layers_from_goal(task, deadline)):
        for node in layer:
            table[node] = distance
    return table


def position_at(distance: int, task: Task, limits: Limits, random: Random) -> Places | None:
    """A random position from which the nearest goal is exactly this far, if there is one."""
    layers = _layers_from_goal(task, limits.deadline)
    nodes = next(islice(layers, min(distance, task.states), None), [])
    if not nodes:
        return None
    return places_of(sorted(nodes)[int(random.random() * len(nodes))], task.disks, task.pegs)
