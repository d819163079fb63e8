import math
from xml.etree import ElementTree

import networkx as nx
import pytest

from knobel import InputError, hanoi


def test_every_move_is_one_short_step_in_the_triangle(tmp_path):
    hanoi.save_graph(hanoi.puzzle(4), tmp_path / "graph.svg")
    lines = ElementTree.parse(tmp_path / "graph.svg").findall("{*}polyline")
    points = [[tuple(map(float, at.split(","))) for at in x.get("points").split()] for x in lines]
    moves = [ends for ends in points if len(ends) == 2]
    assert len(moves) == 3 * (3**4 - 1) // 2
    assert len({round(math.dist(*ends)) for ends in moves}) == 1


def test_the_three_formats(tmp_path):
    puzzle = hanoi.puzzle("CCA", to="AAC")
    for suffix in ("svg", "graphml", "dot"):
        hanoi.save_graph(puzzle, tmp_path / f"graph.{suffix}")
    assert (
        "CCA to AAC in 5 moves" in ElementTree.parse(tmp_path / "graph.svg").find("{*}title").text
    )
    graph = nx.read_graphml(tmp_path / "graph.graphml")
    assert (len(graph), len(graph.edges)) == (27, 39)
    assert sum(marked for *_, marked in graph.edges(data="on_path")) == 5
    assert (tmp_path / "graph.dot").read_text().count(" -- ") == 39


@pytest.mark.parametrize(
    ("puzzle", "name"),
    [(hanoi.puzzle(8), "a.svg"), (hanoi.puzzle(2, pegs=4), "a.svg"), (hanoi.puzzle(99), "a.dot")],
)
def test_too_large_a_graph_is_refused(tmp_path, puzzle, name):
    with pytest.raises(InputError):
        hanoi.save_graph(puzzle, tmp_path / name)
    assert not list(tmp_path.iterdir())
