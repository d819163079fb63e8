"""Open boards that have too many start cells for the kernel's tables."""

from random import Random

import pytest

from knobel import monkey
from knobel.engine.monkey.backtrack.compiled.kernel_search import KernelSearch
from knobel.engine.monkey.backtrack.compiled.program import KernelProgram
from knobel.engine.monkey.backtrack.problem import SearchProblem
from knobel.engine.monkey.backtrack.step_tree import StepTree
from knobel.engine.monkey.backtrack.strategy import candidate_strategies
from knobel.engine.monkey.results import Tally
from knobel.models.monkey.layout import is_solution
from knobel.monkey import Label
from support import FROGS, LADDER, counts, planted

LABELS = [Label(f"{n}+", f"{n}-") for n in range(24)]


@pytest.fixture(scope="module")
def large():
    return planted(Random(1), 14, 14, LABELS)


def first_tree(puzzle):
    problem = SearchProblem(puzzle)
    return StepTree(problem, next(candidate_strategies(problem)))


def test_a_large_open_board_keeps_an_order_for_each_start_cell(large):
    tree = first_tree(large)
    assert len(tree.strategy.orders) == 49
    assert KernelProgram(tree).compiled_tree.height < tree.height


def test_it_is_solved_and_counted_with_few_cards_placed(large, tmp_path):
    (solution,) = monkey.solve(large, solver="backtrack").solutions
    assert is_solution(large, solution)
    result = monkey.count(large, workers=2, checkpoint=tmp_path / "count")
    assert counts(result) == (4, 1, True)
    assert result.stats.nodes < 10**8


@pytest.mark.parametrize("python_steps", [1, 4, 7])
@pytest.mark.parametrize("path", [FROGS, LADDER / "open-5x5-6.txt"], ids=lambda path: path.stem)
def test_the_counts_do_not_depend_on_the_compiled_depth(path, python_steps):
    puzzle = monkey.load(path)
    expected = counts(monkey.count(puzzle))
    tree = first_tree(puzzle)
    program = KernelProgram(tree, depth=tree.height - python_steps)

    listed, layouts = Tally(), []
    search = KernelSearch.of_whole_tree(program, listed, keep_solutions=True)
    while not search.done:
        layouts += map(tree.problem.layout, search.next_solutions(listed))
    assert all(is_solution(puzzle, layout) for layout in layouts)
    assert (listed.total, len(layouts), True) == expected

    counted = Tally()
    search = KernelSearch.of_whole_tree(program, counted)
    while not search.done:
        search = search.copy()  # As a job does between its time slices.
        search.advance(counted)
    assert (counted.total, counted.distinct, True) == expected
