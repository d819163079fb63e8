"""The state graph as the library hands it out: its nodes are the positions' letters."""

import networkx as nx

from knobel.engine.hanoi.graph import edges, move_between, places_of
from knobel.engine.hanoi.task import Task
from knobel.models.errors import InputError
from knobel.models.hanoi.position import Position, Puzzle, Rule

MAX_EDGES = 1_000_000


def named_graph(puzzle: Puzzle) -> "nx.Graph[str]":
    """A new graph, with its nodes in alphabetical order. Each edge has its `move`."""
    task = Task.with_all_disks(puzzle)
    disks, pegs = task.disks, task.pegs
    if task.edge_count > MAX_EDGES:
        raise InputError(
            f"the graph of {disks:,} disks on {pegs} pegs is past the limit of "
            f"{MAX_EDGES:,} edges; use fewer disks."
        )
    names = [str(Position(places_of(node, disks, pegs), pegs)) for node in range(task.states)]
    graph: nx.Graph[str] = nx.DiGraph() if task.rule is Rule.CYCLIC else nx.Graph()
    graph.add_nodes_from(sorted(names))
    graph.add_edges_from(
        (names[node], names[successor], {"move": move_between(node, successor, pegs)})
        for node, successor in edges(disks, pegs, task.rule)
    )
    return graph
