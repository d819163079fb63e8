"""Solves the Towers of Hanoi with networkx. This is the method `graph`, in four steps:

1. Each position is a node, and each legal move is an edge.
2. A shortest path in that graph is an optimal solution. networkx finds it by breadth-first search.
3. The hint is the first move on that path.
4. One search backwards from the goal gives the distance of every position. The page uses that.

The graph has `pegs ** disks` nodes, so larger puzzles use `formula` or `bidirectional_bfs`.
"""

from collections.abc import Iterator
from itertools import islice, pairwise
from typing import TypeAlias

import networkx as nx

from knobel.engine.deadline import Deadline
from knobel.engine.hanoi.route import Route
from knobel.engine.hanoi.task import Places, Task
from knobel.models.hanoi.position import Move, Rule

Graph: TypeAlias = "nx.Graph[int]"

_EDGES_PER_DEADLINE_CHECK = 20_000
_MAX_CACHED_NODES = 20_000
_cached_graphs: dict[tuple[int, int, Rule], Graph] = {}  # A game needs one graph again and again.


# Step 1: build the graph.


def node_of(places: Places, pegs: int) -> int:
    """A node is a number in base `pegs`. Each digit is a disk's peg, and disk 1 is the lowest."""
    return sum(peg * pegs**index for index, peg in enumerate(places))


def places_of(node: int, disks: int, pegs: int) -> Places:
    """The inverse of `node_of`."""
    return tuple(node // pegs**index % pegs for index in range(disks))


def edges(disks: int, pegs: int, rule: Rule) -> Iterator[tuple[int, int]]:
    """The node before and the node after each legal move.

    A disk can move between two pegs if all smaller disks lie on the other pegs. The larger disks
    can lie anywhere. So a node is the sum of three parts: larger disks, this disk, smaller disks.
    """
    for source, target in rule.ways(pegs):
        if rule is not Rule.CYCLIC and source > target:
            continue  # One undirected edge stands for a move and its reverse.
        other_pegs = [peg for peg in range(pegs) if peg not in (source, target)]
        smaller_parts = [0]
        for index in range(disks):
            weight = pegs**index  # The value of this disk's digit.
            larger_parts = range(0, pegs**disks, weight * pegs)
            for larger in larger_parts:
                for smaller in smaller_parts:
                    yield larger + source * weight + smaller, larger + target * weight + smaller
            # For the next disk, this one is among the smaller disks.
            smaller_parts = [part + peg * weight for part in smaller_parts for peg in other_pegs]


def state_graph(disks: int, pegs: int, rule: Rule, deadline: Deadline) -> Graph:
    """The graph of all positions. Under the cyclic rule it is directed: no move can be undone."""
    if (disks, pegs, rule) in _cached_graphs:
        return _cached_graphs[disks, pegs, rule]

    graph: Graph = nx.DiGraph() if rule is Rule.CYCLIC else nx.Graph()
    graph.add_node(0)  # With no disks to move, there is one node and no edge.
    all_edges = edges(disks, pegs, rule)
    while batch := list(islice(all_edges, _EDGES_PER_DEADLINE_CHECK)):
        deadline.check()
        graph.add_edges_from(batch)

    if len(graph) <= _MAX_CACHED_NODES:
        _cached_graphs[disks, pegs, rule] = nx.freeze(graph)
    return graph


# Step 2: find a shortest path, and read the moves off its edges.


def shortest_path(graph: Graph, task: Task, deadline: Deadline) -> list[int]:
    """The nodes on the way from the start to the nearest goal."""
    start = node_of(task.start, task.pegs)
    paths = []
    for goal in task.goals:
        deadline.check()
        paths.append(nx.shortest_path(graph, start, node_of(goal, task.pegs)))
    return min(paths, key=len)


def move_between(node: int, successor: int, pegs: int) -> Move:
    """Neighbouring nodes differ in one digit, which belongs to the disk that moves."""
    disk = 1
    while node % pegs == successor % pegs:
        node //= pegs
        successor //= pegs
        disk += 1
    return Move(disk, source=node % pegs, target=successor % pegs)


def shortest_route(task: Task, deadline: Deadline) -> Route:
    graph = state_graph(task.disks, task.pegs, task.rule, deadline)
    path = shortest_path(graph, task, deadline)
    return Route([move_between(node, successor, task.pegs) for node, successor in pairwise(path)])


# Step 3: take the hint.


def hint(task: Task, deadline: Deadline) -> tuple[Move | None, Route]:
    """The best next move, or None at the goal, and the whole route, which explains the move."""
    route = shortest_route(task, deadline)
    return route.first_move, route


# Step 4: the distances of all positions at once.


def layers_from_goal(task: Task, deadline: Deadline) -> Iterator[list[int]]:
    """The goals, then the nodes that are one move from a goal, then two moves, and so on."""
    graph = state_graph(task.disks, task.pegs, task.rule, deadline)
    backwards = nx.reverse_view(graph) if isinstance(graph, nx.DiGraph) else graph
    return nx.bfs_layers(backwards, [node_of(goal, task.pegs) for goal in task.goals])


def distances(task: Task, deadline: Deadline) -> list[int]:
    """How far each node is from the nearest goal. A best move is one that lowers this number."""
    table = [0] * task.states
    for distance, layer in enumerate(layers_from_goal(task, deadline)):
        for node in layer:
            table[node] = distance
    return table
