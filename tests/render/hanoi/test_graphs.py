from itertools import product
from xml.etree import ElementTree

import networkx as nx
import pytest

from knobel import InputError, hanoi
from knobel.render.hanoi.graphs import _point


def test_every_move_is_one_short_step_in_the_triangle():
    positions = [hanoi.Position(places) for places in product(range(3), repeat=4)]
    steps = {
        round(abs(_point(one.places) - _point(one.after([move]).places)), 6)
        for one in positions
        for move in one.legal_moves()
    }
    assert len(steps) == 1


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
