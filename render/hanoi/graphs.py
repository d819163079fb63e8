"""Writes the state graph with a shortest path marked, as GraphML, DOT or SVG.

In the SVG, the graph for three pegs is laid out as a Sierpinski triangle. Points are complex
numbers x + yj.
"""

import math
from itertools import pairwise

import networkx as nx

from knobel.engine.deadline import Deadline
from knobel.engine.hanoi import graph as model
from knobel.engine.hanoi.task import Places, Task
from knobel.models.errors import InputError
from knobel.models.hanoi.position import Position, Puzzle, Rule
from knobel.models.words import plural
from knobel.render.drawing import INK, WHITE, Polygon, Shape, Text, ellipse, svg_document

MAX_DRAWN_DISKS = 7
MAX_EXPORTED_STATES = 70_000

_PATH_COLOUR, _EDGE_COLOUR = "#d55e00", "#9aa0aa"
_SIDE = 900  # The length of the triangle's sides.
_MARGIN = 70
_TOP = 150  # The upper margin, which holds the title.
_HEIGHT = _SIDE * math.sqrt(3) / 2
_CORNERS = (complex(_SIDE / 2, 0), complex(0, _HEIGHT), complex(_SIDE, _HEIGHT))


class MarkedGraph:
    """The state graph, a shortest path in it, and the position of each node."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        task = Task.with_all_disks(puzzle)
        if task.states > MAX_EXPORTED_STATES:
            raise InputError(
                f"the graph has {task.pegs}^{task.disks} positions, past the limit of "
                f"{MAX_EXPORTED_STATES:,} for a file; use fewer disks."
            )
        self.graph = model.state_graph(task.disks, task.pegs, task.rule, Deadline())
        self.path = model.shortest_path(self.graph, task, Deadline())
        self.positions = {
            node: Position(model.places_of(node, task.disks, task.pegs), task.pegs)
            for node in sorted(self.graph)
        }

    def named(self) -> "nx.Graph[str]":
        """A copy whose nodes are the positions' letters, with `on_path` on nodes and edges."""
        graph: nx.Graph[str] = nx.DiGraph() if self.graph.is_directed() else nx.Graph()
        names = {node: str(position) for node, position in self.positions.items()}
        graph.add_nodes_from(names.values(), on_path=False)
        for a, b in self.graph.edges:
            disk = model.move_between(a, b, self.puzzle.start.pegs).disk
            graph.add_edge(names[a], names[b], disk=disk, on_path=False)
        path = [names[node] for node in self.path]
        graph.add_nodes_from(path, on_path=True)
        graph.add_edges_from(pairwise(path), on_path=True)
        return graph


def graphml(puzzle: Puzzle) -> str:
    return "\n".join(nx.generate_graphml(MarkedGraph(puzzle).named())) + "\n"


def dot(puzzle: Puzzle) -> str:
    graph = MarkedGraph(puzzle).named()
    kind, link = ("digraph", "->") if graph.is_directed() else ("graph", "--")
    style = {True: f' [color="{_PATH_COLOUR}", penwidth=3]', False: ""}
    lines = [f"  {node}{style[data['on_path']]};" for node, data in graph.nodes(data=True)]
    lines += [f"  {a} {link} {b}{style[data['on_path']]};" for a, b, data in graph.edges(data=True)]
    return "\n".join([f"{kind} hanoi {{", *lines, "}\n"])


def svg(puzzle: Puzzle) -> str:
    disks = puzzle.start.disks
    if puzzle.start.pegs != 3 or disks > MAX_DRAWN_DISKS:
        raise InputError(
            f"the triangle shows up to {MAX_DRAWN_DISKS} disks on three pegs; "
            "write a .graphml or .dot file instead."
        )
    marked = MarkedGraph(puzzle)
    points = {node: _point(position.places) for node, position in marked.positions.items()}
    edge_length = _SIDE / (2**disks - 1)
    labelled = disks <= 4
    radius = min(26, edge_length * (0.37 if labelled else 0.2))

    shapes: list[Shape] = [
        Polygon((points[a], points[b]), None, _EDGE_COLOUR, min(2, edge_length / 8), closed=False)
        for a, b in marked.graph.edges
    ]
    route = tuple(points[node] for node in marked.path)
    shapes.append(Polygon(route, None, _PATH_COLOUR, min(7, max(3, edge_length / 4)), closed=False))
    if puzzle.rule is Rule.CYCLIC and disks <= 5:
        shapes += [_arrowhead(points[a], points[b], edge_length) for a, b in marked.graph.edges]

    on_path = set(marked.path)
    for node, point in points.items():
        colour = _PATH_COLOUR if node in on_path else _EDGE_COLOUR
        if labelled:
            fill = "#ffe3cc" if node in on_path else WHITE
            shapes.append(Polygon(ellipse(point, radius, radius), fill, colour, 2))
            shapes.append(Text(str(marked.positions[node]), point, min(16, 2.4 * radius / disks)))
        elif disks < MAX_DRAWN_DISKS:
            shapes.append(Polygon(ellipse(point, radius, radius), colour, None))
    for word, point, offset in (("start", route[0], -1j), ("goal", route[-1], 1j)):
        ring = max(radius + 4, 9)
        at = point + offset * (ring + 13)
        shapes.append(Polygon(ellipse(point, ring, ring), None, INK, 2))
        shapes += [Polygon(ellipse(at, 26, 11), WHITE, None), Text(word, at, 17)]

    first, last = (marked.positions[marked.path[end]] for end in (0, -1))
    title = f"{first} to {last} in {plural(len(route) - 1, 'move')}, {puzzle.rule} rule"
    legend = "A circle is a position: each disk's peg, smallest first. A line is a move."
    shapes += [Text(title, 30 + 36j, 26, centred=False), Text(legend, 30 + 68j, 16, centred=False)]
    return svg_document(shapes, _SIDE + 2 * _MARGIN, round(_TOP + _HEIGHT + _MARGIN), "", title)


def _arrowhead(start: complex, end: complex, length: float) -> Polygon:
    """A small triangle in the middle of an edge of this length, pointing to its end."""
    middle = (start + end) / 2
    forwards = (end - start) / length * min(6, length / 7)
    corners = tuple(middle + forwards * corner for corner in (1, -1 + 1j, -1 - 1j))
    return Polygon(corners, INK, None)


def _point(places: Places) -> complex:
    """Where a position lies in the triangle.

    The largest disk's peg selects one of three sub-triangles, the next disk's peg one within that,
    and so on. Each sub-triangle is mirrored, so that its corners meet those of its neighbours.
    """
    corners = list(_CORNERS)
    point = 0j
    for disk, peg in reversed(list(enumerate(places))):
        point += 2**disk * corners[peg]
        # Swap the corners of the two other pegs. Negative indices wrap round to them.
        corners[peg - 1], corners[peg - 2] = corners[peg - 2], corners[peg - 1]
    return point / ((1 << len(places)) - 1) + complex(_MARGIN, _TOP)
