"""Reading boards, frames, clues and flips."""

from random import Random

import pytest

from knobel import InputError, monkey
from support import random_puzzle

TRIANGLES = "a+ b- c+\na- b+ c-\nb+ b- a+\nc+ c- a-\n"
HEXAGONS = "a b c d e f\nb c d e f a\nc a b f e d\n"
SQUARES = "a+ b- c+ a-\na- b+ c- b-\nb+ b- a+ c+\nc+ c- a- b+\n"


@pytest.mark.parametrize(
    ("text", "edges", "size"),
    [
        (TRIANGLES, 3, "triangle"),
        ("red head blue tail green head\nblue head red tail green tail\n" * 3, 3, "hexagon"),
        ("red head, blue tail, green head\nblue head, red tail, green tail\n" * 2, 3, "triangle"),
        ("aBc\nAbc\nabC\nABC", 3, "triangle"),
        ("[[1, -2, 3], [-1, 2, 3], [1, 2, -3], [1, 2, 3]]", 3, "triangle"),
        ("board: ^v^v\n" + TRIANGLES, 3, "^v^v"),
        (HEXAGONS, 6, "triangle"),
        ("board: x.x.x\n" + HEXAGONS, 6, "x.x.x"),
        ("board: xxx / x..\n" + SQUARES, 4, "xxx / x.."),
        ("board: 1x4\n" + SQUARES, 4, "1x4"),
    ],
)
def test_the_cards_and_their_board(text, edges, size):
    puzzle = monkey.parse(text)
    assert (puzzle.board.edges, puzzle.size) == (edges, size)


def test_options_override_the_board_and_the_flip():
    puzzle = monkey.parse("size: 2x2\nflip: no\n" + SQUARES, board="xxx / .x.", flip=True)
    assert (puzzle.size, puzzle.flip) == ("xxx / .x.", True)
    assert monkey.parse("board: xxx / .x.\n" + SQUARES, size="1x4").size == "1x4"


@pytest.mark.parametrize("gap", [" ", ", "])
def test_a_frame_is_written_like_the_cards(gap):
    halves = ["red head", "blue tail", "red tail"]
    puzzle = monkey.parse(f"frame: {gap.join(halves)}\n{gap.join(halves[::-1])}")
    assert [label.mate for label in puzzle.frame] == ["red tail", "blue head", "red head"]


def test_clues():
    puzzle = monkey.parse("flip: yes\nclue: 3:2f at 2,3\nclue: 1:0 at 1, 1\n" + TRIANGLES)
    assert [(cell, str(one)) for cell, one in puzzle.clues] == [((0, 0), "1:0"), ((1, 2), "3:2f")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("board: ^v^v^v\n" + TRIANGLES, "line 1: the board needs 6 cards, and the file has 4"),
        ("\nboard: hexagon\n" + TRIANGLES, "line 2: a hexagon of triangles takes 6 cards"),
        ("board: xxx / x\n" + SQUARES, "line 1: row 2 .* fill the rows with dots"),
        ("board: xx.xx\n" + SQUARES, "line 1: "),
        ("board: circle\n" + SQUARES, 'line 1: there is no board "circle"'),
        ("size: 2x2\n" + TRIANGLES, "line 1: a size is for cards of 4 edges.*board: triangle"),
        ("size: 2x2\nboard: xxxx\n" + SQUARES, "line 2: size and board"),
        ("order: NSWE\n" + TRIANGLES, "line 1: this orders the 4 sides of a square"),
        (TRIANGLES + "a+ b+ c+\n" * 3, "7 triangles.*board: line"),
        (TRIANGLES + "a+ b+\n", "line 5: card 5 has 2 edges, and a card needs 3"),
        ("frame: a+ b+\n" + TRIANGLES, "line 1: the frame has 2 labels, and the board has 6"),
        ("frame:\n" + TRIANGLES, "line 1: the frame has no labels"),
        ("border: a+\nframe: " + "a+ " * 6 + "\n" + TRIANGLES, "line 2: a frame and a border"),
        ("clue: 1:0 at 1,1\nclue: 2:0 at 1,1\n" + TRIANGLES, "line 2: two clues lie at 1,1"),
        ("clue: 1:0 at 1,1\nclue: 1:0 at 2,1\n" + TRIANGLES, "line 2: card 1 is given in two"),
        ("clue: 9:0 at 1,1\n" + TRIANGLES, "line 1: there is no card 9"),
        ("clue: 1:0 at 1,2\n" + TRIANGLES, "line 1: there is no cell 1,2"),
        ("clue: 1:3 at 1,1\n" + TRIANGLES, "line 1: card 1 has 3 turns; give it 0 to 2"),
        ("clue: 1:0f at 1,1\n" + TRIANGLES, "line 1: .*add flip: yes"),
        ("clue: 1 in the middle\n" + TRIANGLES, "line 1: .*5:2 at 2,3"),
    ],
)
def test_refusals_name_the_line_and_the_remedy(text, message):
    with pytest.raises(InputError, match=message):
        monkey.parse(text)


@pytest.mark.parametrize("seed", range(60))
def test_every_board_and_rule_is_written_and_read_back(seed):
    puzzle = random_puzzle(Random(seed))
    assert monkey.parse(monkey.dumps(puzzle)) == puzzle
    laid = {
        cell: puzzle.placements(card)[-1]
        for cell, card in zip(puzzle.cells[1:], puzzle.cards, strict=False)
    }
    layout = monkey.Layout.of(puzzle, laid)
    read = monkey.parse_layout(puzzle, str(layout))
    assert (read, read.board) == (layout, puzzle.board)


def test_a_layout_lists_just_the_cells_of_each_row():
    with pytest.raises(InputError, match="row 1 has 3 cells, and the board has rows of 1 and 3"):
        monkey.parse_layout(monkey.parse(TRIANGLES), ". 1:0 . / . . .")
