"""The backtracker on every shape and rule: in Python, compiled, and in jobs."""

from itertools import islice
from random import Random

import pytest
from hypothesis import example, given, settings

from knobel import monkey
from knobel.engine.deadline import Deadline
from knobel.engine.monkey.backtrack import solver as backtrack
from knobel.engine.monkey.backtrack.compiled.kernel_search import KernelSearch
from knobel.engine.monkey.backtrack.compiled.program import KernelProgram
from knobel.engine.monkey.backtrack.depth_first_search import DepthFirstSearch
from knobel.engine.monkey.backtrack.problem import SearchProblem
from knobel.engine.monkey.backtrack.step_tree import StepTree
from knobel.engine.monkey.backtrack.strategy import candidate_strategies
from knobel.engine.monkey.results import Tally
from knobel.models.monkey.equivalence import canonical, edge_pattern, equivalents
from knobel.models.monkey.layout import is_solution
from knobel.monkey import Board, Label, Layout
from support import (
    BOARDS,
    DATA,
    LARGER_BOARDS,
    SHARED,
    counts,
    outside_rows,
    planted_on,
    puzzles,
    random_puzzle,
    table,
)

every_board = pytest.mark.parametrize("board", BOARDS + LARGER_BOARDS, ids=str)


def some_puzzles(board, number):
    random = Random(f"{board.edges} {board}")
    return [random_puzzle(random, [board]) for _ in range(number)]


def listed(puzzle, **options):
    tally = Tally()
    layouts = list(backtrack.find_solutions(puzzle, Deadline(), tally, **options))
    assert all(is_solution(puzzle, layout) for layout in layouts)
    return layouts, (tally.total, tally.distinct)


def counted(puzzle, **options):
    tally = Tally()
    backtrack.count_solutions(puzzle, Deadline(), tally, **options)
    return tally.total, tally.distinct


@every_board
def test_every_path_finds_what_the_naive_solver_finds(board, tmp_path):
    for number, puzzle in enumerate(some_puzzles(board, 12)):
        oracle = monkey.solve(puzzle, solver="naive")
        expected = (oracle.total, oracle.distinct)
        patterns = sorted(canonical(puzzle, layout) for layout in oracle.solutions)
        for python_node_limit in (1e99, 0):
            layouts, numbers = listed(puzzle, python_node_limit=python_node_limit)
            assert sorted(canonical(puzzle, layout) for layout in layouts) == patterns
            assert numbers == expected
        for _ in ("count", "resume"):
            assert counted(puzzle, workers=2, checkpoint=tmp_path / str(number)) == expected


@settings(max_examples=60)
@given(puzzles(shapes=[(3, 3), (3, 4), (2, 5), (5, 1)], fewest_pictures=4))
@example(monkey.parse("a a a a\n" + "a b c d\n" * 4 + "b e f d\n" * 4))
def test_every_strategy_counts_alike_on_larger_rectangles(puzzle):
    problem, oracle = SearchProblem(puzzle), monkey.count(puzzle, solver="cp-sat")
    for strategy in list(candidate_strategies(problem))[::3]:
        assert_both_searches_count(StepTree(problem, strategy), oracle)


@every_board
def test_every_strategy_counts_alike(board):
    random = Random(0)
    for puzzle in some_puzzles(board, 12):
        problem, oracle = SearchProblem(puzzle), monkey.count(puzzle, solver="naive")
        strategies = list(candidate_strategies(problem)) if problem.cells else []
        for strategy in random.sample(strategies, min(6, len(strategies))):
            assert_both_searches_count(StepTree(problem, strategy), oracle)


def assert_both_searches_count(tree, oracle):
    plain, compiled = Tally(), Tally()
    DepthFirstSearch(tree, Deadline(), plain).run_to_end()
    search = KernelSearch.of_whole_tree(KernelProgram(tree), compiled)
    while not search.done:
        search.advance(compiled)
    assert (plain.total, plain.distinct) == (oracle.total, oracle.distinct)
    assert (compiled.total, compiled.distinct) == (oracle.total, oracle.distinct)


@every_board
def test_fixed_cards_and_clues_are_finished_in_every_way(board):
    random = Random(1)
    for puzzle in some_puzzles(board, 6):
        solutions = monkey.solve(puzzle, solver="naive").solutions
        layouts = [one for solution in solutions for one in equivalents(puzzle, solution)]
        if not layouts:
            continue
        placed = list(random.choice(layouts).placed.items())
        kept = dict(random.sample(placed, random.randint(1, len(placed))))
        expected = [one for one in layouts if kept.items() <= one.placed.items()]
        for python_node_limit in (1e99, 0):
            found, (total, _) = listed(
                puzzle, fixed=Layout.of(puzzle, kept), python_node_limit=python_node_limit
            )
            assert set(found) <= set(expected)
            assert sorted(map(edge_pattern, found)) == sorted(set(map(edge_pattern, expected)))
            assert total == len(expected)


@pytest.mark.parametrize(
    "clues",
    [
        ["1:0 at 1,1", "2:0 at 1,2"],  # They do not match each other.
        ["1:0 at 1,1", "2:0 at 1,2", "3:0 at 1,3"],
        ["1:1 at 1,2"],  # Nothing can follow.
    ],
)
def test_clues_that_cannot_be_finished_give_no_solution(clues, tmp_path):
    lines = ["size: 1x3", "halves: sign", *(f"clue: {clue}" for clue in clues)]
    puzzle = monkey.parse("\n".join([*lines, "c a d a", "b b b b", "b b b a"]))
    assert counted(puzzle) == counted(puzzle, checkpoint=tmp_path / "count") == (0, 0)


def test_a_fixed_card_that_defies_a_clue_cannot_be_finished():
    puzzle = monkey.parse("size: 1x2\nhalves: sign\nclue: 1:0 at 1,1\n" + "a a a a\n" * 2)
    for cells in [(puzzle.cells[1], 0), (puzzle.cells[0], 1)]:
        fixed = Layout.of(puzzle, {cells[0]: monkey.Placement(puzzle.cards[cells[1]], 0)})
        assert listed(puzzle, fixed=fixed) == ([], (0, 0))


def test_the_kernel_with_more_candidates_for_the_first_cell_than_it_has_room_for():
    labels = [Label(f"{n}+", f"{n}-") for n in range(60)]
    puzzle, solution = planted_on(Random(1), Board.named("hexagon", 6, 331), labels, flip=True)
    found = islice(backtrack.find_solutions(puzzle, Deadline(), Tally(), python_node_limit=0), 2)
    assert [canonical(puzzle, one) for one in found] == [canonical(puzzle, solution)]


@pytest.mark.parametrize("row", table(DATA / "boards" / "expected.tsv"), ids=lambda r: r["file"])
def test_known_counts(row):
    puzzle = monkey.load(DATA / "boards" / row["file"])
    expected = int(row["total"]), int(row["distinct"])
    assert counted(puzzle) == counted(puzzle, python_node_limit=0) == expected


@pytest.mark.parametrize(
    "row", outside_rows("boards/expected.tsv", lambda r: "mac" not in r["file"])
)
def test_the_shared_boards(row):
    result = monkey.count(monkey.load(SHARED / "boards" / row["file"]))
    assert counts(result) == (int(row["total"]), int(row["distinct"]), True)


def test_macmahons_triangles():
    from benchmarks.puzzles import macmahon_triangles

    assert counts(monkey.count(macmahon_triangles())) == (960_157_152, 11_853_792 // 6, True)
