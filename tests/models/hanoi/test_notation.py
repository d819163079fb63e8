import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knobel import InputError, hanoi


@pytest.mark.parametrize("text", ["ACBA", "acba", "4,1/3/2", "4 1 / 3 / 2", "[[4, 1], [3], [2]]"])
def test_positions(text):
    assert hanoi.puzzle(text).start == hanoi.Position((0, 2, 1, 0))


def test_empty_pegs_and_goals():
    assert hanoi.puzzle("3,2,1//") == hanoi.puzzle(3) == hanoi.puzzle("[[3,2,1],[],[]]", to="c")
    assert str(hanoi.puzzle("2,1///").goal) == "DD"
    assert hanoi.puzzle(2, to="any").goal is None


@pytest.mark.parametrize(
    ("position", "options", "message"),
    [
        ("2,3/1/", {}, "disk 3 cannot lie on disk 2"),
        ("3/1/", {}, "disk 2 is missing"),
        ("1/1/", {}, "disk 1 is one too many"),
        ("AD", {}, "no peg D.*--pegs"),
        ("0", {}, "1 to 10,000"),
        ("10001", {}, "1 to 10,000"),
        ("9" * 5000, {}, "cannot read"),
        ("3", {"pegs": 11}, "3 to 10"),
        ("3", {"to": "2"}, "peg or a tower"),
        ("3", {"to": "AB"}, "the same"),
        ("3", {"after": "AB AC AB"}, "move 3 is illegal: disk 3 cannot lie on disk 1"),
        ("3", {"after": "2AB"}, "disk 2 lies under disk 1"),
        ("3", {"after": "BC"}, "peg B is empty"),
        ("3", {"after": "AC", "rule": "adjacent"}, "no move from A to C"),
    ],
)
def test_refusals(position, options, message):
    with pytest.raises(InputError, match=message):
        hanoi.puzzle(position, **options)


MOVES = list(hanoi.solve(hanoi.puzzle(4)).moves())
FORMS = [
    "{disk}{A}{B}",
    "{A}{B}",
    "{A}->{B}",
    "{A} \u2192 {B}",
    "{a} {b}",
    "{a}->{b}",
    "{A} to {B}",
    "Move disk {disk} from Peg {a} to Peg {b}",
    "Move disk {disk} from {A} to {B}",
    "Disk {disk}: {A} -> {B}",
]


@pytest.mark.parametrize("case", [str, str.lower, str.upper])
@pytest.mark.parametrize(
    "frame",
    [
        "{move}",
        "{move}.",
        "{n}. {move}",
        "{n}) {move}.",
        "Step {n}: {move}",
        "{n} {move}",
        "- {move}",
        "Move {n}: {move}",
        "{n}.{move}",
    ],
)
@pytest.mark.parametrize("form", FORMS)
def test_move_lists(form, frame, case):
    lines = [
        frame.format(n=n, move=form.format(disk=d, A="ABC"[s], B="ABC"[t], a=s + 1, b=t + 1))
        for n, (d, s, t) in enumerate(MOVES, 1)
    ]
    typed = list(hanoi.parse_moves(case("\r\n".join(lines))))
    assert [move[1:] for move in typed] == [move[1:] for move in MOVES]
    assert all(one.disk in (None, move.disk) for one, move in zip(typed, MOVES, strict=True))


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(MOVES),
        json.dumps(MOVES, indent=2),
        f"moves = {json.dumps(MOVES)}",
        json.dumps(list(map(str, MOVES))),
        json.dumps(list(map(str, MOVES)), indent=1),
        json.dumps({"moves": list(map(str, MOVES))}),
        " ".join(map(str, MOVES)),
        "\n".join(json.dumps(move) for move in MOVES),
    ],
)
def test_moves_on_one_line_and_in_json(text):
    assert list(hanoi.parse_moves(text)) == MOVES


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("AB\nthen I gave up\nAC", 2),
        ("AB\n\nAC ??", 3),
        ("ABC", 1),
        ("1.\n2. AB", 1),
        ("[[1,0,2],\n[2,0]]", 2),
        ("[[1,0,2],\n[2,0,1", 2),
    ],
)
def test_an_unreadable_line_is_named(text, line):
    with pytest.raises(InputError) as error:
        list(hanoi.parse_moves(text))
    assert error.value.line == line


@settings(max_examples=500)
@given(st.text('AaBC0123 ,./[]{}":->\n#²é', max_size=20))
def test_any_text_gives_a_legal_position_or_an_input_error(text):
    for arguments in (
        {"position": text},
        {"position": 3, "to": text},
        {"position": 3, "after": text},
    ):
        with suppress(InputError):
            start = hanoi.puzzle(**arguments).start
            assert sum(map(len, start.stacks)) == start.disks
