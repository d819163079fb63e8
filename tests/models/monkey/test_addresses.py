"""Board addresses, as a puzzle and as a layout."""

from random import Random

import pytest

from knobel import InputError, monkey
from knobel.models.monkey.layout import is_solution
from knobel.monkey import Board, Label
from support import FROGS, planted_on

EDGES = "abcaaadbcbaadaab"
FRAGMENT = f"board_w=2&board_h=2&board_edges={EDGES}"
URL = f"https://viewer.example/#puzzle=mine&{FRAGMENT}&motifs_order=jblackwood"
CARDS = "0 1 2 0\n0 0 3 1\n2 1 0 0\n3 0 0 1"


def numbered(random, rows, cols, colours, **rules):
    labels = [Label(str(n), str(n)) for n in range(1, colours + 1)]
    return planted_on(random, Board.rectangle(rows, cols), labels, **rules)


@pytest.mark.parametrize(
    "text",
    [
        FRAGMENT,
        URL,
        f"<{URL}>\r\n",
        f"\ufeff# My best board\n\n  {URL}  \n\n",
        f"https://viewer.example/?board_edges={EDGES}&board_h=2&board_w=2",
        f"https://viewer.example/#{FRAGMENT[:-5]}\n{FRAGMENT[-5:]}",
        f"#{FRAGMENT}",
    ],
)
def test_an_address_as_people_pass_it_on(text):
    puzzle = monkey.parse(text)
    assert "".join(label.name for card in puzzle.cards for label in card.edges) == EDGES
    assert (puzzle.size, puzzle.border.name) == ("2x2", "a")
    assert str(monkey.parse_layout(monkey.parse(CARDS), text)) == "1:0 2:0 / 3:0 4:0"


def test_an_address_stands_for_a_file_name():
    assert monkey.load(URL) == monkey.parse(URL)


def test_a_puzzle_file_may_name_the_address_that_it_came_from():
    assert monkey.parse(f"# {URL}\n{CARDS}") == monkey.parse(CARDS)


@pytest.mark.parametrize("seed", range(30))
def test_what_is_written_is_read_back(seed):
    random = Random(seed)
    rim = random.choice([{}, {"border": Label("0", "0")}, {"frame": True}])
    rules = rim | {"flip": random.random() < 0.3, "clues": random.randrange(3)}
    size = random.randint(1, 5), random.randint(2, 5)
    puzzle, solution = numbered(random, *size, random.choice([2, 25]), **rules)
    address = monkey.board_address(puzzle, solution)
    layout = monkey.parse_layout(puzzle, address)
    assert is_solution(puzzle, layout)
    assert monkey.board_address(puzzle, layout) == address


def test_empty_cells_make_a_layout_but_no_puzzle():
    partial = FRAGMENT.replace("daab", "aaaa")
    puzzle = monkey.parse(CARDS)
    layout = monkey.parse_layout(puzzle, partial)
    assert (str(layout), monkey.board_address(puzzle, layout)) == ("1:0 2:0 / 3:0 .", partial)
    with pytest.raises(InputError, match="empty cells"):
        monkey.parse(partial)


def test_a_full_board_may_letter_the_colours_otherwise():
    puzzle, solution = numbered(Random(1), 5, 5, 6, border=Label("0", "0"))
    head, edges = monkey.board_address(puzzle, solution).rsplit("=", 1)
    relettered = f"{head}={edges.translate(str.maketrans('bcdefg', 'xgbcwe'))}"
    assert is_solution(puzzle, monkey.parse_layout(puzzle, relettered))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (FRAGMENT[:-1], "15 characters, and 2x2 takes 16"),
        (FRAGMENT.replace("w=2", "w=two"), "must be numbers"),
        (FRAGMENT.replace("w=2", "w=999"), "400"),
        (FRAGMENT.replace("w=2&board_h=2", "w=4&board_h=1"), "a 1x4 board"),
        (FRAGMENT.replace("daab", "dddd"), 'shows "dddd" for row 2, column 2'),
        (f"{FRAGMENT}\n{FRAGMENT}", "several board addresses"),
    ],
)
def test_a_faulty_address_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        monkey.parse_layout(monkey.parse(CARDS), text)


def test_halves_have_no_address():
    frogs = monkey.load(FROGS)
    assert monkey.board_address(frogs, monkey.solve(frogs, solver="backtrack").solutions[0]) is None
    with pytest.raises(InputError, match="labels that fit themselves"):
        monkey.parse_layout(frogs, FRAGMENT)
