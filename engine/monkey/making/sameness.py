"""Whether two card sets are one puzzle under other pictures: a graph isomorphism."""

import warnings
from collections import Counter
from typing import Any, TypeAlias

import networkx as nx

from knobel.engine.monkey.results import Correspondence
from knobel.engine.watch import Watch
from knobel.models.monkey.puzzle import SIDES, Edges, Puzzle

Node = tuple[Any, ...]
Graph: TypeAlias = "nx.DiGraph[Node]"


def correspondence(first: Puzzle, second: Puzzle, watch: Watch) -> Correspondence | None:
    if _board(first) != _board(second):
        return None
    mapping = _match(_graph(first), _graph(second), watch)
    if mapping is None:
        return None
    piles, other_piles = _piles(first), _piles(second)
    cards = {
        card: twin
        for look, pile in piles.items()
        for card, twin in zip(pile, other_piles[mapping["pile", look][1]], strict=True)
    }
    return Correspondence(
        {label.name: mapping["label", label][1].name for label in first.labels},
        {card.id: cards[card.id] for card in first.cards},
    )


def _board(puzzle: Puzzle) -> tuple[object, ...]:
    shape = [puzzle.rows, puzzle.cols]
    return sorted(shape) if puzzle.rotate else shape, puzzle.rotate, puzzle.border is None


def _piles(puzzle: Puzzle) -> dict[Edges, list[str]]:
    """The ids of identical cards. Keeping them together spares the search their permutations."""
    piles: dict[Edges, list[str]] = {}
    for card in puzzle.cards:
        piles.setdefault(min(map(card.turned, puzzle.turns)), []).append(card.id)
    return piles


def _graph(puzzle: Puzzle) -> Graph:
    """A pile points to its four edges, each edge to the next one clockwise and to its label,
    and each label to its mate."""
    graph: Graph = nx.DiGraph()
    for label in puzzle.labels:
        for one in (label, label.partner):
            graph.add_node(("label", one), colour="border" if one == puzzle.border else "label")
            graph.add_edge(("label", one), ("label", one.partner))
    for look, pile in _piles(puzzle).items():
        graph.add_node(("pile", look), colour=f"pile of {len(pile)}")
        for side in SIDES:
            edge = ("edge", look, side)
            graph.add_node(edge, colour="edge" if puzzle.rotate else str(side))
            graph.add_edge(("pile", look), edge)
            graph.add_edge(edge, ("edge", look, SIDES[side - 3]))
            graph.add_edge(edge, ("label", look[side]))
    return graph


def _match(first: Graph, second: Graph, watch: Watch) -> dict[Node, Node] | None:
    """Tell the labels apart first, guessing where symmetry leaves a choice.

    VF2++ alone can take exponential time on regular card sets; once each label has a colour of
    its own, it has nothing left to try.
    """
    colours, other_colours = _refine(first, watch), _refine(second, watch)
    sizes = Counter(colours.values())
    if sizes != Counter(other_colours.values()):
        return None
    undecided = [node for node in first if node[0] == "label" and sizes[colours[node]] > 1]
    if not undecided:
        return nx.vf2pp_isomorphism(first, second, node_label="colour")
    for twin in second:
        if other_colours[twin] == colours[undecided[0]]:
            guessed, other_guessed = first.copy(), second.copy()
            guessed.nodes[undecided[0]]["colour"] = other_guessed.nodes[twin]["colour"] = "guess"
            if mapping := _match(guessed, other_guessed, watch):
                return mapping
    return None


def _refine(graph: Graph, watch: Watch) -> dict[Node, str]:
    """Recolour each node by its surroundings, until that tells no more nodes apart."""
    colours = nx.get_node_attributes(graph, "colour")
    while True:
        watch.check()
        with warnings.catch_warnings():  # networkx 3.5 warns that its hashes differ from 3.4's.
            warnings.simplefilter("ignore", UserWarning)
            hashes = nx.weisfeiler_lehman_subgraph_hashes(graph, node_attr="colour", iterations=2)
        before, colours = colours, {node: hashed[-1] for node, hashed in hashes.items()}
        nx.set_node_attributes(graph, colours, "colour")
        if len(set(colours.values())) == len(set(before.values())):
            return colours
