"""Columns and numbering are decided once for a list, and what stays doubtful is said."""

import json
from itertools import count, islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from knobel import InputError, hanoi
from support import DATA

THREE = hanoi.puzzle(3)
FILES = sorted(path for path in (DATA / "moves").iterdir() if path.stem != "wrong-disk")
PEGS = [
    "ABC",
    "abc",
    "123",
    "012",
    ("left", "middle", "right"),
    ("links", "Mitte", "rechts"),
    "LMR",
]
# The opening, a move, what stands between moves, and the end.
FORMS = [
    ("", "{a} {b}", "\n", ""),
    ("", "{a},{b}", "\n", ""),
    ("", "{disk} {a} {b}", "\n", ""),
    ("", "{disk},{a},{b}", "\n", ""),
    ("", "{disk},{a},{b}", " ", ""),
    ("", "{disk} {a} {b}", ", ", ""),
    ("", '"{disk}";"{a}";"{b}";;', "\r\n", ""),
    ("", "{disk} {a}->{b}", "\n", ""),
    ("", "{n},{a},{b}", "\n", ""),
    ("", "{n} {a} -> {b}", ", ", ""),
    ("", "{n},{disk},{a},{b}", "\n", ""),
    ("", "{n}\t{disk}\t{a}\t{b}", "\n", ""),
    ("", "{n}\t{disk} {a} {b}", "\n", ""),
    ("", "{n}. {a} {b}", " ", ""),
    ("[", "- {a} {b}", "\n", "]"),
    ("", "#{n} {a}->{b}", "\n", ""),
    ("", "{n}. [{disk}, {a}, {b}]  // good", "\n", ""),
    ("", "{n}. **Move disk {disk} from {a} to {b}**", "\n\n", ""),
    ("", "Zug {n}: Scheibe {disk} von {a} nach {b}", "\n", "\nInsgesamt {total} Züge."),
    ("", "Lege die oberste Scheibe von Stab {a} auf Stab {b}.", "\n", ""),
    ("", "{n}. Zug: Lege Scheibe {disk} von Stab {a} auf Stab {b}.", "\n", ""),
    ("{total}\n", "{a} {b}", "\n", ""),
    ("#3 pegs\n", "{a} {b}", "\n", "\nTotal moves: {total}"),
    ("moves = [", '("{a}", "{b}")', ", ", "]"),
    ("[\n", " [\n  {disk},\n  '{a}',\n  '{b}'\n ]", ",\n", "\n]"),
    ("[", '{{\n"to": "{b}",\n"from": "{a}", "disk": {disk}}}', ",\n", "]"),
    ('{{"by": {{"moves": []}},\n"moves": [', '["{a}", "{b}"]', ",\n", "]}}"),
    ("sep=;\n#;disk;from;to\n", "{n}.0;{disk}.0;{a};{b}", "\n", ""),
    ("disk,from,to\n", "{disk},{a},{b}", "\n", ""),
    ("to_peg;from_peg;move_id\n", "{b};{a};{n}", "\n", "\n;;\n{total} moves"),
    ("Zug  Scheibe  von  nach\n", "{n}    {disk}   {a}   {b}", "\n", ""),
    ("| Step | Disk | Move |\n|---|:-:|---|\n", "| {n} | {disk} | {a} \u2192 {b} |", "\n", ""),
]


def written(moves, form, pegs):
    opening, row, between, end = form
    rows = [
        row.format(n=n, disk=disk, a=pegs[source], b=pegs[target])
        for n, (disk, source, target) in enumerate(moves, 1)
    ]
    return opening.format(total=len(rows)) + between.join(rows) + end.format(total=len(rows))


@pytest.mark.parametrize("form", FORMS, ids=lambda form: form[1])
@pytest.mark.parametrize("pegs", PEGS, ids="".join)
def test_every_form_with_every_name_for_the_pegs(form, pegs):
    moves = list(hanoi.solve(hanoi.puzzle(4)).moves())
    typed = hanoi.parse_moves(written(moves, form, pegs))
    named = "{disk}" in form[1]
    assert list(typed) == [(move.disk if named else None, *move[1:]) for move in moves]
    assert typed.warnings == []


@given(st.sampled_from(FORMS), st.sampled_from(PEGS), st.randoms(use_true_random=True))
def test_any_game_is_read_rightly_or_doubted(form, pegs, random):
    now = start = hanoi.puzzle("".join(random.choices("ABC", k=4)))
    moves = []
    for _ in range(random.randint(2, 12)):
        moves.append(random.choice(list(now.start.legal_moves())))
        now = now.after(moves[-1:])
    graded = hanoi.review(start, written(moves, form, pegs))
    assert graded.warnings or graded == hanoi.review(start, moves)


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_files_as_people_write_them(path):
    graded = hanoi.review(THREE, hanoi.read_moves(path))
    assert (graded.solved, graded.move_count, graded.warnings) == (True, 7, ())


def test_a_wrong_disk_is_not_taken_for_the_number_of_its_line():
    graded = hanoi.review(THREE, hanoi.read_moves(DATA / "moves" / "wrong-disk.txt"))
    assert (graded.first_illegal, graded.why_illegal) == (3, "disk 3 is not on C.")


def test_four_numbers_that_do_not_count_the_lines_are_two_moves():
    assert hanoi.review(THREE, "1 3 1 2\n3 2 1 3\n2 1 2 3\n1 3").solved


def test_the_opening_decides_for_a_long_list():
    puzzle = hanoi.puzzle(14)
    text = written(hanoi.solve(puzzle).moves(), ("", "{n},{a},{b}", "\n", ""), "012")
    assert hanoi.review(puzzle, text).solved


@pytest.mark.parametrize(
    ("position", "text", "warning"),
    [
        ("3", "8\n1 3", "Line 1 says 8 moves, but the list has 1."),
        ("3", "1. AC\n2. AB\n4. CB", "Move 3 is numbered 4, after 2."),
        ("3", "1 AC\n2 AB\n3 CB\n5 AC\n6 BA", "Move 4 is numbered 5, after 3."),
        ("3", "1 A C\n2 C B", "read as the moves' numbers"),
        ("3", "[[1,1,2]]", "Peg 0 was read as A; if that is wrong, give --first-peg 1."),
        ("AB", "1 2", "Peg 1 was read as A; if that is wrong, give --first-peg 0."),
        ("3", "0 2\n0 1\n3 1", "names both peg 0 and peg 3"),
        ("3", "A to C\n3 to B", "Move 2 was read as from peg 3 to peg B."),
        ("3", "from,to,state\n1,3,3 2//1", 'Only the moves were checked, and not "state".'),
    ],
)
def test_doubts(position, text, warning):
    (given,) = hanoi.review(hanoi.puzzle(position), text).warnings
    assert warning in given


def test_the_puzzle_or_the_caller_settles_the_first_peg():
    text = "[[1,1,3],[2,1,2]]"
    assert str(hanoi.puzzle("AA", after=text).start) == "CB"
    assert str(hanoi.puzzle("BB", pegs=4, after=text).start) == "DC"
    assert list(hanoi.parse_moves("1 2", first_peg=0)) == [(None, 1, 2)]
    assert hanoi.review(THREE, "1 2").warnings == ()


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("AC\n7\nAB", 2),
        ("7", 1),
        ("A to \u0130", 1),
        ("disk,from,to\n#N/A,0,2", 2),
        ("1,A,C\n#REF!,A,B", 2),
        ("#1 A->C\n#2 A->X", 2),
        ("disk,from,to\n1,0,2\n2,0", 3),
        ("disk,from,to\nbig,0,2", 2),
        ("[[1,0,2],\n[2,0", 2),
        ("[[3,2,1],[],[]]", 1),
        ('[{"from": "A"}]', 1),
        ('{"by": "me",\n"moves": [\n"1AC",\n"2AX"]}', 4),
    ],
)
def test_what_cannot_be_read_is_refused(text, line):
    with pytest.raises(InputError) as error:
        list(hanoi.parse_moves(text))
    assert error.value.line == line


def test_left_and_right_need_three_pegs():
    with pytest.raises(InputError, match="unclear among 4 pegs"):
        hanoi.puzzle(3, pegs=4, after="left to right")


@pytest.mark.parametrize("extract", [False, True])
@pytest.mark.parametrize("run", [" ", "-", "[", "(", "1", ",", "*", "=", "1 ", "{", ") "])
@pytest.mark.parametrize("frame", ["A{}x", "1{}x", "[[1,0,2],{}x", "move{}x", "AB (a{}x"])
def test_long_runs_are_refused(frame, run, extract):
    """Quadratic reading would take hours here."""
    try:
        moves = list(hanoi.parse_moves(frame.format(run * 50_000), extract=extract))
    except InputError as error:
        moves = [error]
    assert isinstance(moves[0], InputError)


@pytest.mark.parametrize("run", " ,-")
def test_long_runs_in_a_position_are_refused(run):
    with pytest.raises(InputError, match="cannot read"):
        hanoi.puzzle(f"2{run * 900_000}x/1/")
    with pytest.raises(InputError, match="limit of 1,000,000"):
        hanoi.puzzle(f"2{run * 1_000_000}/1/")


def test_windows_1252_whose_first_umlaut_comes_late(tmp_path):
    puzzle = hanoi.puzzle(12)
    form = ("", "Scheibe {disk} von {a} nach {b}", "\r\n", "\r\nInsgesamt {total} Züge.")
    path = tmp_path / "moves.txt"
    path.write_bytes(written(hanoi.solve(puzzle).moves(), form, "ABC").encode("cp1252"))
    graded = hanoi.review(puzzle, hanoi.read_moves(path))
    assert (graded.solved, graded.warnings) == (True, ())


@pytest.mark.parametrize("text", ["AB\nBA\n" * 5000, "\n" * 5000, json.dumps(["AB", "BA"] * 5000)])
def test_the_time_limit_ends_a_replay(text):
    graded = hanoi.review(THREE, text, time_limit=0)
    assert (graded.stopped, graded.solved, graded.legal) == ("time-limit", None, None)


def test_the_time_limit_ends_an_endless_list_that_is_illegal():
    endless = (hanoi.Move(1, 0, 1) for _ in count())
    graded = hanoi.review(THREE, islice(endless, 10**7), time_limit=0)
    assert (graded.stopped, graded.solved, graded.first_illegal) == ("time-limit", False, 2)
