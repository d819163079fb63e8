"""Open boards whose sliding block is too large for the kernel's tables."""

from random import Random

import pytest

from knobel import monkey
from knobel.engine.deadline import Deadline
from knobel.engine.monkey.backtrack import solver as backtrack
from knobel.engine.monkey.backtrack import step_tree
from knobel.engine.monkey.backtrack.problem import Tray
from knobel.engine.monkey.backtrack.strategy import candidates
from knobel.engine.monkey.results import Tally
from knobel.models.monkey.layout import is_solution
from knobel.monkey import Label
from support import FROGS, LADDER, counts, planted

PICTURES = [Label(f"{n}+", f"{n}-") for n in range(24)]


@pytest.fixture(scope="module")
def large():
    return planted(Random(1), 14, 14, PICTURES)


def test_a_large_open_board_keeps_its_sliding_block(large):
    tray = Tray(large)
    first = step_tree.Tree(tray, next(candidates(tray)))
    assert len(first.strategy.orders) == 49
    assert first.trunk.height < first.height


def test_it_is_solved_and_counted_with_few_cards_placed(large, tmp_path):
    (solution,) = monkey.solve(large, solver="backtrack").solutions
    assert is_solution(large, solution)
    result = monkey.count(large, workers=2, checkpoint=tmp_path / "count")
    assert counts(result) == (4, 1, True)
    assert result.stats.nodes < 10**8


@pytest.mark.parametrize("height", [2, 5, 8])
@pytest.mark.parametrize("path", [FROGS, LADDER / "open-5x5-6.txt"], ids=lambda path: path.stem)
def test_the_counts_do_not_depend_on_where_the_trunk_ends(monkeypatch, tmp_path, path, height):
    puzzle = monkey.load(path)
    expected = counts(monkey.count(puzzle))
    monkeypatch.setattr(
        step_tree,
        "trunk_height",
        lambda tray, strategy: len(tray.cells) - (9 - height if len(strategy.orders) > 1 else 0),
    )
    tally = Tally()
    layouts = list(backtrack.search(puzzle, Deadline(), tally, small=0))
    assert all(is_solution(puzzle, layout) for layout in layouts)
    assert (tally.total, len(layouts), True) == expected
    assert counts(monkey.count(puzzle, workers=2, checkpoint=tmp_path / "count")) == expected
