"""The planner on boards with clues, the estimator, and the quick ways to a first solution."""

import math
from itertools import islice
from random import Random

import pytest

from benchmarks.planting import Recipe, clustered, scattered
from knobel import StopReason, UndecidedError, monkey
from knobel.cli.monkey.watching import SearchBar
from knobel.engine.deadline import Deadline
from knobel.engine.monkey.backtrack import solver as backtrack
from knobel.engine.monkey.backtrack.cost_model import CostModel
from knobel.engine.monkey.backtrack.depth_first_search import DepthFirstSearch
from knobel.engine.monkey.backtrack.early_solutions import EarlySolutions
from knobel.engine.monkey.backtrack.first_solution import search_by_beams
from knobel.engine.monkey.backtrack.planning.estimator import TreeSizeEstimator
from knobel.engine.monkey.backtrack.planning.order_annealing import OrderAnnealer
from knobel.engine.monkey.backtrack.planning.planner import choose_strategy
from knobel.engine.monkey.backtrack.problem import SearchProblem
from knobel.engine.monkey.backtrack.quick_guesses import guess_nodes
from knobel.engine.monkey.backtrack.step_tree import StepTree
from knobel.engine.monkey.backtrack.strategy import Strategy, candidate_strategies
from knobel.engine.monkey.results import Tally
from knobel.models.monkey.equivalence import canonical
from knobel.models.monkey.layout import is_solution
from knobel.monkey import Board, Label, Layout
from support import LADDER, LARGER_BOARDS, SHARED, counts, outside_rows, planted_on, random_puzzle

CLUED, _ = Recipe("12-s16", Board.rectangle(12, 12), 11, scattered(16)).plant()


def first_tree(puzzle):
    problem = SearchProblem(puzzle)
    return StepTree(problem, next(candidate_strategies(problem)))


def estimate(tree, sample_size):
    return TreeSizeEstimator(CostModel(tree.problem)).estimate(tree, sample_size, Deadline())


class ExpiresAfterPolls(Deadline):
    def __init__(self, polls, reason):
        super().__init__()
        self._polls_left = polls
        self._final_reason = reason

    @property
    def reason(self):
        self._polls_left -= 1
        return self._final_reason if self._polls_left < 0 else None


def test_a_clued_board_is_counted_in_far_fewer_cards_than_row_by_row():
    problem = SearchProblem(CLUED)
    row_by_row = estimate(StepTree(problem, Strategy((problem.cells,))), 1000)
    result = monkey.count(CLUED, workers=1)
    assert result.distinct >= 1
    assert result.stats.nodes < 5e6 < row_by_row.at_least / 100


@pytest.mark.slow
@pytest.mark.parametrize("row", outside_rows("clued/expected.tsv"))
def test_the_shared_boards_with_clues(row):
    result = monkey.count(monkey.load(SHARED / "clued" / row["file"]), workers=1)
    assert (result.total, result.complete) == (int(row["total"]), True)
    assert result.stats.nodes < int(row["cards laid in a known order"])


@pytest.mark.parametrize("board", LARGER_BOARDS, ids=str)
def test_annealed_orders_count_alike_and_a_whole_sample_is_exact(board):
    random = Random(str(board))
    for _ in range(8):
        puzzle = random_puzzle(random, [board])
        problem = SearchProblem(puzzle)
        order, _ = OrderAnnealer(CostModel(problem)).order(4000, Deadline())
        tree, tally = StepTree(problem, Strategy((order,))), Tally()
        DepthFirstSearch(tree, Deadline(), tally).run_to_end()
        assert (tally.total, tally.distinct, True) == counts(monkey.count(puzzle, solver="naive"))
        if puzzle.border is None and not problem.is_contradictory:  # No capacity constraints.
            assert estimate(tree, tally.work + 1).known_nodes == tally.work


def test_a_sample_estimates_a_tree_of_several_orders():
    tree, tally = first_tree(monkey.load(LADDER / "open-6x6-8.txt")), Tally()
    DepthFirstSearch(tree, Deadline(), tally).run_to_end()
    assert estimate(tree, 500).known_nodes == pytest.approx(tally.work, rel=0.3)


def test_a_sample_that_dies_out_before_the_largest_level_means_unknown():
    tree = first_tree(CLUED)
    size = estimate(tree, 4)
    assert size.known_nodes is None
    assert size.at_least < estimate(tree, 20_000).at_least / 100 < size.at_most


def test_a_long_estimate_can_be_interrupted_halfway():
    puzzle, _ = planted_on(Random(1), Board.rectangle(12, 12), [Label("a+", "a-")], clues=2)
    tree = first_tree(puzzle)
    estimator = TreeSizeEstimator(CostModel(tree.problem))
    with pytest.raises(UndecidedError):
        estimator.estimate(tree, 30_000, ExpiresAfterPolls(3, StopReason.INTERRUPTED))


@pytest.mark.parametrize("polls", range(0, 24, 2))
def test_planning_gives_a_measured_strategy_wherever_the_time_limit_ends_it(polls):
    problem = SearchProblem(CLUED)
    deadline = ExpiresAfterPolls(polls, StopReason.TIME)
    strategy, size = choose_strategy(first_tree(CLUED), candidate_strategies(problem), deadline)
    assert sorted(strategy.orders[0]) == sorted(problem.cells)
    assert size.at_least > 0


def test_the_bar_says_when_it_cannot_tell(monkeypatch):
    texts = []
    bar = SearchBar(CLUED, monkey.Solver.BACKTRACK)
    monkeypatch.setattr(bar, "show", lambda text, _: texts.append(text))
    bar.report(monkey.Progress(0, seconds=1))
    bar.report(monkey.Progress(0, seconds=4))
    assert texts == ["0 found in 1 s", "0 found in 4 s, cannot tell how much is left"]


def test_a_search_of_unknown_size_is_hopeless_if_its_measured_part_is(capsys):
    bar = SearchBar(CLUED, monkey.Solver.BACKTRACK)
    bar.report(monkey.Progress(0, seconds=4, min_seconds_left=1e3))
    assert not capsys.readouterr().err
    bar.report(monkey.Progress(0, seconds=5, min_seconds_left=1e9))
    assert "hopeless here: 32 years or more" in capsys.readouterr().err


def test_the_predicted_time_of_a_hopeless_board_with_clues_is_known():
    puzzle, _ = Recipe("few clues", Board.rectangle(12, 12), 10, scattered(3)).plant()
    assert 1e9 < monkey.estimate_seconds(puzzle) < math.inf


def test_a_hint_on_a_large_board_with_a_laid_patch_and_scattered_cards():
    board = Board.rectangle(16, 16)
    puzzle, solution = Recipe("hint", board, 17, scattered(0), rim_colours=5).plant()
    random = Random(0)
    laid = clustered(20, 20)(board, random) + scattered(36)(board, random)
    layout = Layout.of(puzzle, {cell: solution.placed[cell] for cell in laid})
    tally = Tally()
    found = next(backtrack.find_solutions(puzzle, Deadline(), tally, fixed=layout))
    assert is_solution(puzzle, found)
    assert layout.placed.items() <= found.placed.items()
    assert tally.work < backtrack.PYTHON_NODE_LIMIT


@pytest.mark.parametrize(
    ("board", "rules"),
    [
        (Board.rectangle(20, 20), {}),
        (Board.rectangle(12, 12), {"frame": True, "clues": 3}),
        (Board.named("hexagon", 6, 91), {"border": Label("0", "0"), "flip": True}),
        (Board.named("hexagon", 3, 96), {"frame": True}),
    ],
    ids=["open", "frame", "hexagons", "triangles"],
)
def test_one_picture_gives_its_first_solution_at_once(board, rules):
    puzzle, _ = planted_on(Random(1), board, [Label("a+", "a-")], **rules)
    result = monkey.solve(puzzle, solver="backtrack", limit=1)
    assert is_solution(puzzle, result.solutions[0])
    assert result.distinct == 1
    assert result.stats.nodes < backtrack.PYTHON_NODE_LIMIT


def test_a_large_board_with_four_pictures_gives_its_first_solution_without_the_kernel():
    pictures = [Label(f"{name}+", f"{name}-") for name in "abcd"]
    puzzle, _ = planted_on(Random(1), Board.rectangle(14, 14), pictures)
    result = monkey.solve(puzzle, solver="backtrack", limit=1)
    assert is_solution(puzzle, result.solutions[0])
    assert result.stats.nodes < backtrack.PYTHON_NODE_LIMIT


@pytest.mark.parametrize("board", LARGER_BOARDS, ids=str)
def test_a_wide_beam_finishes_a_layout_exactly_if_the_backtracker_can(board):
    random = Random(str(board))
    for _ in range(8):
        puzzle = random_puzzle(random, [board])
        laid = {}
        if puzzle.free_cards and not puzzle.clues:
            laid[random.choice(puzzle.cells)] = random.choice(puzzle.placements(puzzle.cards[0]))
        layout = Layout.of(puzzle, laid)
        problem = SearchProblem(puzzle, layout)
        if problem.is_contradictory or not problem.cells:
            continue
        expected = next(backtrack.find_solutions(puzzle, Deadline(), Tally(), fixed=layout), None)
        found = search_by_beams(problem, (100_000,), Deadline())
        assert (found is None) == (expected is None)
        assert found is None or is_solution(puzzle, problem.layout(found))


def test_a_search_that_only_looked_small_goes_on_in_the_kernel_without_repeats():
    puzzle, _ = Recipe("overrun", Board.rectangle(8, 8), 6, scattered(12)).plant(28)
    tree = first_tree(puzzle)
    limit = guess_nodes(tree)
    in_python, listed, counted = Tally(), Tally(), Tally()
    DepthFirstSearch(tree, Deadline(), in_python).run_to_end()
    layouts = list(backtrack.find_solutions(puzzle, Deadline(), listed, python_node_limit=limit))
    backtrack.count_solutions(puzzle, Deadline(), counted, python_node_limit=limit)
    assert in_python.work > 5 * limit
    assert len(set(layouts)) == len(layouts) == in_python.distinct == 3
    for tally in (listed, counted):
        assert (tally.total, tally.distinct) == (in_python.total, in_python.distinct)


@pytest.mark.parametrize("board", LARGER_BOARDS, ids=str)
def test_early_solutions_are_skipped_in_any_turn_and_counted_once(board):
    random = Random(str(board))
    for _ in range(8):
        puzzle = random_puzzle(random, [board])
        tree, tally, early = first_tree(puzzle), Tally(), EarlySolutions(SearchProblem(puzzle))
        backwards = StepTree(tree.problem, Strategy((tree.problem.cells[::-1],)))
        found = list(islice(DepthFirstSearch(backwards, Deadline(), Tally()).solutions(), 3))
        for solution in found:
            early.add(solution)
            tally.add(early.counts_of(solution))
        found += early.skip_in(DepthFirstSearch(tree, Deadline(), tally).solutions(), tally)
        expected = monkey.count(puzzle, solver="naive")
        assert (tally.total, tally.distinct) == (expected.total, expected.distinct)
        patterns = {canonical(puzzle, tree.problem.layout(solution)) for solution in found}
        assert len(patterns) == len(found) == expected.distinct
