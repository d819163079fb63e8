"""A list's convention is chosen by what is legal, is named, and never hides an illegal move."""

import csv
from random import Random

import pytest

from knobel import InputError, hanoi
from support import SHARED

THREE = hanoi.puzzle(3)
SOLUTION = list(hanoi.solve(THREE).moves())
AMBIGUOUS = SHARED / "ambiguous"


def written(row, moves=SOLUTION, pegs="ABC", disks=(1, 2, 3), between="\n"):
    return between.join(
        row.format(n=n, d=disks[disk - 1], a=pegs[source], b=pegs[target])
        for n, (disk, source, target) in enumerate(moves, 1)
    )


@pytest.mark.parametrize(
    ("text", "convention"),
    [
        (written("Disk {d} to rod {b}", pegs="123"), "a disk and the peg that it goes to"),
        (written("{d}{b}", between=" "), "a disk and the peg that it goes to"),
        (written("{n}. {d} -> {b}"), "a disk and the peg that it goes to"),
        ("to,disk\n" + written("{b},{d}", pegs="012"), "a disk and the peg that it goes to"),
        (written("disk {d}: {a} -> {b}", disks=(0, 1, 2)), "disk 0 is the smallest"),
        (written("{a} -> {b}", pegs=("source", "spare", "target")), "Source, Spare and Target"),
        (written("{a},{b}", pegs=("source", "aux", "target")), "Source, Aux and Target"),
        (written("von {a} nach {b}", pegs=("Start", "Mitte", "Ziel")), "Start, Mitte and Ziel"),
        (written("{d} {a} {b}", pegs="SAD"), "the pegs S, A and D are A, B and C"),
        ("7 " + written("{a}->{b}", between=" "), "the number of moves"),
        ("7 " + written("{d}{a}{b}", between=" "), "the number of moves"),
        ("7 " + written("{a} {b}", pegs="123", between=" "), "the number of moves"),
        (written("{d} {a} {b}", pegs="123", between=" "), "each move has 3 numbers"),
        (written("{n},{d},{a},{b}", pegs="123", between=" "), "each move has 4 numbers"),
        (written("{n},{d},{a},{b}", between=" "), ""),
        (written("{n} {d} {a}->{b}", between=", "), ""),
        (written("{a} {b} {d}"), ""),
        (written("{n},{a},{d},{b}"), ""),
        (written("('{a}', '{b}', {d})"), ""),
        (written("{a} -> {b} (disk {d})"), ""),
        (written("Moving disc {d} from {a} to {b}"), ""),
        (written("Move a disk from post {a} to post {b}"), ""),
        (written("Move disk {d} from source {a} to destination {b}"), ""),
        (written("Scheibe {d} wird von {a} nach {b} bewegt."), ""),
        (written("transportiere eine Scheibe von {a} nach {b}"), ""),
        (written(r"Disk {d}: {a} \rightarrow {b}"), ""),
        (written("from **{a}** to **{b}**", pegs=("Source (A)", "Spare (B)", "Goal (C)")), ""),
        ("7 moves: " + written("{a}{b}", between=" "), ""),
    ],
)
def test_a_convention_that_the_list_shows_needs_no_warning(text, convention):
    graded = hanoi.review(THREE, text, strict=True)
    assert (graded.solved, graded.move_count) == (True, 7)
    assert convention in "; ".join(graded.conventions)


@pytest.mark.parametrize(
    ("text", "assumption"),
    [
        (written("disk {d} from {a} to {b}", disks=(3, 2, 1)), "disk 1 is the largest"),
        (written("{d}{a}{b}", disks=(2, 1, 0)), "disk 0 is the largest"),
        (written("{a} {b} {d}", pegs="123"), 'the order of the columns is "from, to, disk"'),
        (written("[{a},{d},{b}]", pegs="012"), 'the order of the columns is "from, disk, to"'),
        (written("{d} {b}", pegs="123"), "each move gives a disk and the peg that it goes to"),
        (written("Move disk {a} -> {b}", pegs="123"), "each move gives the peg to take from"),
        (
            "1 left\n2 right\n1 left\n3 left\n1 left\n2 right\n1 left",
            "each move gives a disk and its direction",
        ),
        (written("{a} -> {b}", pegs="XZY"), "the pegs X, Z and Y are A, B and C"),
        (written("from {a} to {b}", pegs=("Rome", "Oslo", "Bern")), "the pegs Rome, Oslo and Bern"),
    ],
)
def test_a_convention_that_only_legality_shows_is_a_warning(text, assumption):
    graded = hanoi.review(THREE, text)
    assert (graded.solved, graded.move_count) == (True, 7)
    assert f"Knobel assumed that {assumption}" in graded.warnings[0]
    with pytest.raises(InputError, match=assumption):
        hanoi.review(THREE, text, strict=True)


def test_a_move_or_two_do_not_change_the_convention():
    graded = hanoi.review(THREE, "disk 3 from A to C")
    assert (graded.first_illegal, graded.why_illegal) == (1, "disk 3 lies under disk 1.")
    assert "If disk 1 is the largest, move 1 is legal." in graded.warnings[0]


def test_an_illegal_move_names_what_was_assumed():
    assert "disk 1 is the smallest" in hanoi.review(THREE, "1 A C\n2 A B\n2 C B").conventions
    assert "the order of the columns" in hanoi.review(THREE, "2 2 2\n3 3 3").warnings[0]


@pytest.mark.parametrize("text", ["1AC 2AB", "3AC", "1AC 2AC", "AC AC", "1AD"])
def test_knobels_own_notation_gets_no_warning(text):
    assert hanoi.review(THREE, text).warnings == ()


def test_roles_follow_the_puzzle():
    text = written("{a} to {b}", pegs=("source", "helper", "goal"))
    assert hanoi.review(hanoi.puzzle("CCC", to="B"), text, strict=True).solved


@pytest.mark.parametrize(
    "text", ["1AC\n2B", "disk 1 from A to C\ndisk 2 to B", "1C\nAB", "A->C\nA->B\nC->X"]
)
def test_a_move_with_a_missing_or_unknown_peg_is_not_mended(text):
    with pytest.raises(InputError) as error:
        hanoi.review(THREE, text)
    assert error.value.line == text.count("\n") + 1


def test_a_position_in_digits_is_doubted():
    assert "letters: AAC" in hanoi.review(hanoi.puzzle(113), "AB AC BC").warnings[0]
    assert hanoi.review(hanoi.puzzle(100), "AB AC BC").warnings == ()


def test_the_library_readers_are_strict_on_request(tmp_path):
    text = "AC\n2 moves"
    path = tmp_path / "moves.txt"
    path.write_text(text)
    for moves in (hanoi.parse_moves(text, strict=True), hanoi.read_moves(path, strict=True)):
        with pytest.raises(InputError, match="Line 2 says 2 moves"):
            list(moves)
    with pytest.raises(InputError, match="Line 2 says 2 moves"):
        hanoi.puzzle(3, after=text, strict=True)


@pytest.mark.parametrize("cuts", [(3, 4), (2, 6), (1, 5)])
def test_a_list_under_several_headings_is_read_as_one(cuts):
    parts = [SOLUTION[: cuts[0]], SOLUTION[cuts[0] : cuts[1]], SOLUTION[cuts[1] :]]
    text = "".join(f"**Next**\n{written('- {a} to {b}', part)}\n\n" for part in parts)
    graded = hanoi.review(THREE, text, extract=True)
    assert (graded.solved, graded.move_count) == (True, 7)
    assert "The 3 lists from line 2 on were read as one" in graded.warnings[0]


@pytest.mark.skipif(not AMBIGUOUS.exists(), reason="../shared/ambiguous is absent")
def test_other_programs_lists_get_their_answer_or_a_warning(knobel):
    with (AMBIGUOUS / "cases.tsv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if "hanoi" in row["command"]]
    assert rows
    for row in rows:
        arguments = [word.format(AMBIGUOUS / row["file"]) for word in row["command"].split()]
        found = knobel(*arguments, "--json").json
        for key, value in (pair.split("=") for pair in row["right answer"].split()):
            assert str(found[key]).lower() == value, row["file"]
        assert row["right answer"] or found["warnings"], row["file"]


PEG_NAMES = [
    *("ABC", "abc", "123", "123", "012", "012", "LMR", "SAD", "XYZ", "ZXY"),
    ("left", "center", "right"),
    ("source", "auxiliary", "destination"),
    ("Start", "Hilf", "Ziel"),
]
ROWS = [
    *("{a} {b}", "{a}->{b}", "{d} {a} {b}", "{d},{a},{b}", "{a} {b} {d}", "{a};{d};{b}"),
    *("[{d}, {a}, {b}]", "({a}, {b}, {d})", "{d} {b}", "Disk {d} to peg {b}"),
    *("Moving disk {d} from {a} to {b}", "Move a disk from post {a} to post {b}"),
    *("disk {d}: {a} -> {b}", "Scheibe {d} von {a} nach {b}", "{a} to {b} (disk {d})"),
]


def random_moves(puzzle, random):
    """The solution or a random game. Half of the lists then get one random move."""
    if random.random() < 0.6:
        moves = list(hanoi.solve(puzzle).moves())
    else:
        moves = []
        for _ in range(random.randint(7, 20)):
            moves.append(random.choice(list(puzzle.after(moves).start.legal_moves())))
    if random.random() < 0.5:
        disk = random.randint(1, puzzle.start.disks)
        moves[random.randrange(len(moves))] = hanoi.Move(disk, *random.sample(range(3), 2))
    return moves


def random_list(puzzle, moves, random):
    """The moves in a random convention, and as much of each move as the text says."""
    count = puzzle.start.disks
    upwards = [range(1, count + 1)] * 3 + [range(count)]
    disks = random.choice([*upwards, range(count, 0, -1), range(count - 1, -1, -1)])
    pegs = random.choice(PEG_NAMES)
    if random.random() < 0.15:
        columns = {"from": "{a}", "to": "{b}", "disk": "{d}", "step": "{n}", "time": "0.{n}"}
        names = random.sample(list(columns), len(columns))
        row = ",".join(columns[name] for name in names)
        text = ",".join(names) + "\n" + written(row, moves, pegs, disks)
    else:
        row = random.choice(["", "", "{n}. ", "{n} ", "Step {n}: "]) + random.choice(ROWS)
        text = written(row, moves, pegs, disks, random.choice(["\n", "\n", "\n", " ", ", "]))
        text = random.choice(["", "", f"{len(moves)}\n", f"{len(moves)} "]) + text

    peg_of = dict(enumerate(puzzle.start.places, 1))
    meant = []
    for disk, source, target in moves:
        stated_source = source if "{a}" in row else peg_of[disk]
        meant.append(hanoi.TypedMove(disk if "{d}" in row else None, stated_source, target))
        peg_of[disk] = target
    return text, meant


def verdict(graded):
    return graded.solved, graded.move_count, graded.first_illegal, graded.position


def outcomes(seed, lists):
    random = Random(seed)
    for _ in range(lists):
        puzzle = hanoi.puzzle(random.choice([3, 3, 4, 5]))
        text, meant = random_list(puzzle, random_moves(puzzle, random), random)
        try:
            graded = hanoi.review(puzzle, text, method="formula")
        except InputError:
            yield "refused", text
            continue
        if verdict(graded) == verdict(hanoi.review(puzzle, meant, method="formula")):
            yield "right", text
        else:
            yield "warned" if graded.warnings else "wrong", text


@pytest.mark.parametrize("lists", [500, pytest.param(20_000, marks=pytest.mark.slow)])
def test_no_list_in_a_random_convention_is_graded_wrongly_without_a_warning(lists):
    results = list(outcomes(1, lists))
    assert [text for outcome, text in results if outcome == "wrong"] == []
    assert sum(outcome == "right" for outcome, _ in results) > 0.8 * lists
