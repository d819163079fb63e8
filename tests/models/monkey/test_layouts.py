import pytest

from knobel import InputError, monkey
from support import FROGS


def test_one_turn_brings_the_left_edge_to_the_top():
    (card,) = monkey.parse("t1 r b1 l").cards
    assert [label.name for label in card.turned(1)] == ["l", "t1", "r", "b1"]


def test_the_raw_space_of_3x3():
    assert monkey.load(FROGS).raw_space == 95_126_814_720


def test_layout_text_in_its_forms():
    puzzle = monkey.load(FROGS)
    layout = monkey.parse_layout(puzzle, "# mine\r\n5:2, 1:0, .\r\n. . . /\r\n\r\n. . 9:3\r\n")
    assert str(layout) == "5:2 1:0 . / . . . / . . 9:3"
    assert monkey.parse_layout(puzzle, f"Layout: {layout}") == layout
    assert str(layout.turned()) == ". . 5:3 / . . 1:1 / 9:0 . ."


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1:0 . .", "1 row"),
        ("1:0 . / . . . / . . .", "row 1 has 2 cells"),
        ("1:0 1:1 . / . . . / . . .", "twice"),
        ("1:4 . . / . . . / . . .", "0 to 3"),
        (". . .\n77:0 . .\n. . .", "line 2: there is no card 77"),
        ("1 . . / . . . / . . .", "id:turns"),
    ],
)
def test_bad_layouts(text, message):
    with pytest.raises(InputError, match=message):
        monkey.parse_layout(monkey.load(FROGS), text)
