"""The graph against the rules, and each fast method against the graph."""

import threading
from itertools import islice, product

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knobel import InputError, StopReason, UndecidedError, hanoi
from knobel.engine.deadline import Deadline
from knobel.engine.hanoi import bidirectional_bfs, graph
from knobel.engine.hanoi.limits import Limits
from knobel.engine.hanoi.task import Task
from knobel.hanoi import Position, Puzzle, Rule
from support import outside_rows


def replayed_length(puzzle, method):
    solution = hanoi.solve(puzzle, method=method)
    moves = list(solution.moves())
    assert puzzle.after(moves).solved
    assert len(moves) == solution.distance
    return len(moves)


@pytest.mark.parametrize("rule", Rule)
@pytest.mark.parametrize(("disks", "pegs"), [(4, 3), (3, 4), (2, 6)])
def test_the_graphs_edges_are_the_legal_moves(disks, pegs, rule):
    built = graph.state_graph(disks, pegs, rule, Deadline())
    for places in product(range(pegs), repeat=disks):
        position = Position(places, pegs)
        reached = {position.after([move], rule).places for move in position.legal_moves(rule)}
        assert {
            graph.places_of(n, disks, pegs) for n in built[graph.node_of(places, pegs)]
        } == reached


def all_pairs(disks, pegs, rule):
    """Smaller puzzles are among them: those whose largest disks are in place."""
    for start, lengths in nx.all_pairs_shortest_path_length(
        graph.state_graph(disks, pegs, rule, Deadline())
    ):
        for goal, length in lengths.items():
            ends = (Position(graph.places_of(node, disks, pegs), pegs) for node in (start, goal))
            yield Puzzle(*ends, rule), length


@pytest.mark.parametrize("disks", [4, pytest.param(5, marks=pytest.mark.slow)])
def test_the_formula_on_all_pairs(disks):
    for puzzle, length in all_pairs(disks, 3, Rule.CLASSIC):
        assert replayed_length(puzzle, "formula") == length


@pytest.mark.parametrize("rule", Rule)
@pytest.mark.parametrize(
    ("disks", "pegs"),
    [(3, 3), (3, 4), *(pytest.param(disks, 3, marks=pytest.mark.slow) for disks in (4, 5))],
)
def test_the_search_on_all_pairs(disks, pegs, rule):
    for task, length in {(Task.of(puzzle), n) for puzzle, n in all_pairs(disks, pegs, rule)}:
        assert bidirectional_bfs.shortest_route(task, Limits(Deadline())).length == length


@st.composite
def hanoi_puzzles(draw, sizes=((8, 3), (6, 4), (5, 5), (4, 7), (3, 10), (1, 3))):
    random = draw(st.randoms(use_true_random=True))
    disks, pegs = random.choice(sizes)
    start, goal = (Position(tuple(random.choices(range(pegs), k=disks)), pegs) for _ in range(2))
    goal = random.choice([goal, goal, Position.tower(disks, random.randrange(pegs), pegs), None])
    return Puzzle(start, goal, random.choice(list(Rule)))


@settings(max_examples=150)
@given(hanoi_puzzles())
def test_samples_against_the_whole_graph(puzzle):
    start = puzzle.start
    whole = graph.state_graph(start.disks, start.pegs, puzzle.rule, Deadline())
    ends = [graph.node_of(one.places, start.pegs) for one in (start, *puzzle.goals)]
    length = min(nx.shortest_path_length(whole, ends[0], goal) for goal in ends[1:])
    result = hanoi.check(puzzle)
    assert (result.agree, len(result.methods) > 1) == (True, True)
    assert {replayed_length(puzzle, method) for method in result.methods} == {length}


@pytest.mark.parametrize(("pegs", "most"), [(4, 12), (5, 9), (7, 7), (10, 6)])
def test_frame_stewart_against_the_search(pegs, most):
    for disks in range(1, most + 1):
        puzzle = hanoi.puzzle(disks, pegs=pegs)
        assert replayed_length(puzzle, "formula") == replayed_length(puzzle, "search")
        assert hanoi.distance(puzzle, method="formula").proven == (pegs == 4)


@pytest.mark.parametrize("pegs", range(4, 11))
def test_frame_stewart_against_its_closed_form(pegs):
    from math import comb

    steps = (2**t for t in range(200) for _ in range(comb(t + pegs - 3, pegs - 3)))
    assert hanoi.distance(hanoi.puzzle(10_000, pegs=pegs)).distance == sum(islice(steps, 10_000))


@pytest.mark.parametrize("disks", [1, 2, 9, 10, 64, 10_000])
def test_a_tower_takes_two_to_the_n_minus_one(disks):
    found = hanoi.distance(hanoi.puzzle(disks))
    assert (found.distance, found.method) == (2**disks - 1, "graph" if disks < 10 else "formula")


@pytest.mark.parametrize(
    "row", outside_rows("hanoi/cases.tsv", slow=lambda row: row["name"] == "korf-anomaly-witness")
)
def test_published_distances(row):
    puzzle = hanoi.puzzle(row["start"], to=row["goal"], pegs=int(row["pegs"]), rule=row["rule"])
    assert replayed_length(puzzle, "auto") == int(row["distance"])


@pytest.mark.parametrize(
    "puzzle", [hanoi.puzzle("BCA" * 4, to="CAB" * 4), hanoi.puzzle(60, pegs=4)]
)
def test_skipping_lands_on_the_same_moves(puzzle):
    solution = hanoi.solve(puzzle)
    moves = list(solution.moves())
    for skip in [*range(0, len(moves), 97), len(moves), len(moves) + 1]:
        assert list(solution.moves(skip=skip, limit=5)) == moves[skip : skip + 5]


def test_skipping_deep_into_the_largest_tower():
    moves = hanoi.solve(hanoi.puzzle(10_000)).moves(skip=2**9999 - 2, limit=3)
    assert list(map(str, moves)) == ["1AB", "10000AC", "1BC"]


def test_a_near_goal_is_found_among_many_disks():
    puzzle = hanoi.puzzle("D" * 200 + "AA", to="D" * 200 + "BB", pegs=4)
    assert (replayed_length(puzzle, "auto"), hanoi.distance(puzzle).method) == (3, "search")


def test_limits_give_a_lower_bound_and_no_guess():
    puzzle = hanoi.puzzle(14, pegs=4)
    with pytest.raises(UndecidedError) as error:
        hanoi.distance(puzzle, method="search", memory_limit=1)
    assert error.value.reason is StopReason.MEMORY
    assert 20 < error.value.lower_bound <= 113

    cancel = threading.Event()
    result = hanoi.check(puzzle, cancel=cancel, on_progress=lambda _: cancel.set())
    assert (result.agree, result.methods) == (None, {"formula": 113})


@pytest.mark.parametrize(
    ("puzzle", "method"),
    [
        (hanoi.puzzle(13), "graph"),
        (hanoi.puzzle(3, rule="cyclic"), "formula"),
        (hanoi.puzzle("ABC", pegs=4), "formula"),
    ],
)
def test_a_method_that_does_not_apply_is_refused(puzzle, method):
    with pytest.raises(InputError, match="use the method"):
        hanoi.distance(puzzle, method=method)


@pytest.mark.parametrize(
    "puzzle",
    [
        hanoi.puzzle(40),
        hanoi.puzzle(6, to="any"),
        hanoi.puzzle(5, rule="cyclic"),
        hanoi.puzzle(12, to="ABC" * 4),
        hanoi.puzzle(11, rule="cyclic", to="any"),
        hanoi.puzzle(50, pegs=4),
    ],
)
def test_a_scramble_is_exactly_so_far_away(puzzle):
    for moves in (0, 1, 7, 23):
        assert hanoi.distance(hanoi.scramble(puzzle, moves, seed=moves)).distance == moves
    assert hanoi.scramble(puzzle, 9, seed=1) == hanoi.scramble(puzzle, 9, seed=1)


@pytest.mark.parametrize(
    "puzzle", [hanoi.puzzle(3), hanoi.puzzle(3, pegs=4), hanoi.puzzle(8, pegs=4)]
)
def test_a_scramble_cannot_go_farther_than_the_graph(puzzle):
    with pytest.raises(InputError, match="no position"):
        hanoi.scramble(puzzle, 1000)
