import cmath
import doctest
import math

import pytest

from knobel import InputError
from knobel.models.monkey import board as board_module
from knobel.monkey import Board, Cell, Side
from support import BOARDS, LARGER_BOARDS

every_board = pytest.mark.parametrize("board", BOARDS + LARGER_BOARDS, ids=str)


def ends(board, cell, side):
    corners = [complex(*corner) for corner in board.corners(cell)]
    return corners[side], corners[(side + 1) % board.edges]


def test_the_docstring_example():
    assert doctest.testmod(board_module) == (0, 4)


def test_sides_have_their_names():
    def names(board, cell):
        return " ".join(map(str, board.sides(Cell(*cell))))

    triangles = Board.parse("^v", 3)
    assert names(triangles, (0, 0)) == "right bottom left"
    assert names(triangles, (0, 1)) == "top right left"
    hexagon = "top-right right bottom-right bottom-left left top-left"
    assert names(Board.parse("x", 6), (0, 0)) == hexagon
    assert Board.rectangle(1, 1).sides(Cell(0, 0))[1] is Side.RIGHT


@pytest.mark.parametrize(
    ("name", "edges", "cards", "outline"),
    [
        ("triangle", 3, 9, "..^.. / .^v^. / ^v^v^"),
        ("hexagon", 3, 24, ".^v^v^. / ^v^v^v^ / v^v^v^v / .v^v^v."),
        ("triangle", 6, 6, "..x.. / .x.x. / x.x.x"),
        ("hexagon", 6, 7, ".x.x. / x.x.x / .x.x."),
        ("square", 4, 4, "xx / xx"),
    ],
)
def test_named_boards(name, edges, cards, outline):
    board = Board.parse(name.title(), edges, cards)
    assert (board, str(board)) == (Board.parse(outline, edges), name)
    assert Board.fitting(edges, cards) == [board]


def test_some_numbers_of_cards_fit_no_named_board_or_two():
    assert Board.fitting(3, 8) == Board.fitting(5, 9) == []
    assert [board.name for board in Board.fitting(6, 91)] == ["triangle", "hexagon"]
    assert len(Board.fitting(6, 1)) == 1


def test_a_column_is_the_place_among_the_cells_of_a_row():
    ring = Board.parse(" ..... / .X x x. / .x.x. / .xxx.", 4)
    assert ring.outline == ("xxx", "x.x", "xxx")
    assert ring.across(Cell(0, 2), Side.BOTTOM) == (Cell(1, 1), Side.TOP)
    assert ring.across(Cell(1, 0), Side.RIGHT) is None


@every_board
def test_the_text_reads_back(board):
    assert Board.parse(str(board), board.edges, len(board.cells)) == board


@every_board
def test_seams_are_where_the_drawn_sides_coincide(board):
    sides = [(cell, side) for cell in board.cells for side in board.sides(cell)]
    for here in sides:
        start, end = ends(board, *here)
        meeting = [at for at in sides if ends(board, *at) == pytest.approx((end, start))]
        assert meeting == ([board.across(*here)] if here not in board.outer else [])
        assert abs(end - start) == pytest.approx(1)
    assert 2 * len(board.seams) + len(board.outer) == len(sides)


@every_board
def test_the_rim_runs_clockwise_without_a_break(board):
    rim = [ends(board, *at) for at in board.rim]
    assert [end for _, end in rim] == pytest.approx([start for start, _ in rim[1:] + rim[:1]])
    assert sum((start.conjugate() * end).imag for start, end in rim) > 0
    assert board.has_holes == (set(board.rim) != set(board.outer))


def test_a_gap_that_is_closed_at_a_corner_is_a_hole():
    assert Board.parse("xx. / x.x / xxx", 4).has_holes
    assert not Board.parse("x.x / xxx", 4).has_holes


@every_board
@pytest.mark.parametrize("mirrored", [False, True])
def test_a_motion_moves_the_drawing_rigidly(board, mirrored):
    full = 4 if board.edges == 4 else 6
    for turns in range(full):
        motion = board.motion(turns, mirrored)
        moved = Board(board.edges, motion.outline)
        shifts = []
        for cell in board.cells:
            for side in board.sides(cell):
                point = sum(ends(board, cell, side)) / 2
                point = -point.conjugate() if mirrored else point
                point *= cmath.rect(1, math.tau * turns / full)
                shifts.append(sum(ends(moved, *motion.side(cell, side))) / 2 - point)
        assert shifts == pytest.approx([shifts[0]] * len(shifts), abs=1e-9)


@pytest.mark.parametrize(
    ("board", "rotations", "mirrors"),
    [
        (Board.rectangle(3, 3), 4, 4),
        (Board.rectangle(2, 3), 2, 2),
        (Board.parse("xx. / .xx", 4), 2, 0),
        (Board.named("triangle", 3, 9), 3, 3),
        (Board.named("hexagon", 3, 6), 6, 6),
        (Board.named("hexagon", 6, 7), 6, 6),
        (Board.parse("x. / xx", 4), 1, 1),
    ],
)
def test_symmetries(board, rotations, mirrors):
    assert (len(board.rotations), len(board.mirrors)) == (rotations, mirrors)


def test_the_middle_of_a_rectangle_is_rounded_to_the_top_left():
    assert [Board.rectangle(*size).middle for size in [(3, 3), (4, 6)]] == [(1, 1), (1, 2)]


@pytest.mark.parametrize(
    ("text", "edges", "message"),
    [
        ("xxx / xx", 4, "row 2 of the board has 2 marks, and row 1 has 3; fill"),
        ("x. / .x", 4, "mark 2 in row 2 of the board is cut off"),
        ("xx / .. / xx", 4, "mark 1 in row 3 of the board is cut off"),
        ("v / ^", 3, "is cut off"),
        ("xox / xxx", 4, 'row 1 of the board holds "o"'),
        ("xxx", 3, r"write \^ or v for a cell"),
        ("^^", 3, "mark 2 in row 1 of the board is out of place"),
        ("xx", 6, "every other column"),
        ("...", 4, "no cells"),
        ("", 4, "no cells"),
        ("x" * 401, 4, "past the limit of 400"),
        ("x", 5, "no board takes cards of 5 edges"),
        ("circle", 3, "write triangle, hexagon or an outline"),
        ("triangle", 4, "write square or an outline"),
        ("triangle", 3, "takes 4 or 9 cards, not 8"),
        ("hexagon", 6, "takes 7 or 19 cards, not 8"),
    ],
)
def test_a_bad_board_is_refused_with_a_remedy(text, edges, message):
    with pytest.raises(InputError, match=message):
        Board.parse(text, edges, cards=8)
