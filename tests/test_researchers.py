"""The models that are handed out, and the pictures in notebooks."""

from random import Random
from xml.etree import ElementTree

import networkx as nx
import pytest
from ortools.sat.python import cp_model

from knobel import InputError, hanoi, monkey
from support import FROGS, hopeless, random_puzzle, unsolvable_frogs


class Collector(cp_model.CpSolverSolutionCallback):
    """Keeps each layout, once it has held the public variables against it."""

    def __init__(self, built):
        super().__init__()
        self.built, self.layouts = built, []

    def on_solution_callback(self):
        built, layout = self.built, self.built.layout(self)
        if all(
            self.value(built.placement[cell, one.card.id])
            and self.value(built.rotation[one.card.id, one.turns])
            and self.value(built.flipped[one.card.id]) == one.flipped
            for cell, one in layout.placed.items()
        ):
            self.layouts.append(layout)


@pytest.mark.parametrize("seed", range(50))
def test_the_model_has_one_solution_for_each_of_the_total(seed):
    puzzle = random_puzzle(Random(seed), most_layouts=300)
    built = monkey.cp_model(puzzle)
    built.solver().solve(built.model, found := Collector(built))
    expected = monkey.solve(puzzle, solver="naive", every=True).solutions
    assert sorted(map(str, found.layouts)) == sorted(map(str, expected))
    names = [variable.name for variable in built.model.proto.variables]
    assert all(names)
    assert len(set(names)) == len(names)


def test_the_model_takes_an_objective_and_any_solver():
    frogs = monkey.load(FROGS)
    built = monkey.cp_model(frogs)
    built.model.maximize(sum(built.rotation[card.id, 0] for card in frogs.cards))
    layouts = monkey.solve(frogs, every=True).solutions
    most = max(str(layout).count(":0") for layout in layouts)
    for solver in (built.solver(), cp_model.CpSolver()):
        assert solver.solve(built.model) == cp_model.OPTIMAL
        assert str(built.layout(solver)).count(":0") == most


def test_no_layout_is_made_up_where_there_is_no_solution():
    built = monkey.cp_model(unsolvable_frogs())
    solver = built.solver()
    assert solver.solve(built.model) == cp_model.INFEASIBLE
    with pytest.raises(InputError, match="no solution"):
        built.layout(solver)


@pytest.mark.parametrize("rule", list(hanoi.Rule))
@pytest.mark.parametrize("pegs", [3, 4])
def test_the_graph_has_each_legal_move(pegs, rule):
    puzzle = hanoi.puzzle(3, pegs=pegs, rule=rule)
    graph = hanoi.graph(puzzle)
    assert (len(graph), graph.is_directed()) == (pegs**3, rule == "cyclic")
    for name in graph:
        position = hanoi.puzzle(name, pegs=pegs).start
        following = {str(position.after([move], rule)): move for move in position.legal_moves(rule)}
        assert set(graph[name]) == set(following)
        for _, other, move in graph.edges(name, data="move"):
            assert move == following[other] or (other < name and not graph.is_directed())
    distance = nx.shortest_path_length(graph, str(puzzle.start), str(puzzle.goal))
    assert distance == hanoi.distance(puzzle).distance


def test_the_graph_is_the_callers_own():
    hanoi.graph(hanoi.puzzle(3)).clear()
    assert len(hanoi.graph(hanoi.puzzle(3))) == 27
    assert hanoi.distance(hanoi.puzzle(3), method="graph").distance == 7


def test_a_huge_graph_is_refused():
    with pytest.raises(InputError, match="1,000,000 edges"):
        hanoi.graph(hanoi.puzzle(10_000))


def texts(value):
    svg = ElementTree.fromstring(value._repr_svg_())
    return [text.text for text in svg.iter("{http://www.w3.org/2000/svg}text")]


@pytest.mark.parametrize("seed", range(15))
def test_puzzles_and_layouts_draw_their_cards(seed):
    puzzle = random_puzzle(Random(seed), spoil=False)
    ids = {card.id for card in puzzle.cards}
    (solution,) = monkey.solve(puzzle, solver="backtrack", limit=1).solutions
    for drawn in (puzzle, solution):
        assert {text.removesuffix("f") for text in texts(drawn)} == ids
    assert len(texts(solution.changed(dict.fromkeys(puzzle.cells[1:])))) == 1
    assert texts(monkey.parse_layout(puzzle, "")) == []


def test_positions_draw_their_disks_if_they_can_be_seen():
    assert sorted(filter(None, texts(hanoi.puzzle("CCA").start))) == [*"123ABC"]
    assert texts(hanoi.puzzle(3)).count("3") == 2
    assert texts(hanoi.puzzle(3, to="any")).count("3") == 1
    assert hanoi.puzzle(65)._repr_svg_() is None


def test_reprs_are_one_short_line():
    assert repr(hanoi.puzzle(2, pegs=4, rule="cyclic")) == "<Puzzle cyclic, 4 pegs, AA to DD>"
    large = hopeless()
    for value in (
        large,
        monkey.parse_layout(large, ""),
        hanoi.puzzle(999),
        hanoi.puzzle(999).start,
    ):
        assert len(repr(value)) < 120
