from pathlib import Path

import pytest

from knobel import monkey
from knobel.cli import terminal
from knobel.cli.monkey import watching
from support import DATA, FROGS, LADDER, hopeless, unsolvable_frogs

UNSOLVABLE = monkey.dumps(unsolvable_frogs())


def test_solve_as_text(knobel):
    outcome = knobel("monkey", "solve", FROGS)
    assert outcome.code == 0
    assert outcome.out.count("Layout: ") == 7
    assert "7 distinct, 28 total" in outcome.out
    assert "95,126,814,720" in outcome.out
    assert outcome.err.count("\n") == 1
    assert '"yellow tail" fits "yellow head"' in outcome.err


def test_solve_as_json(knobel):
    found = knobel("monkey", "solve", "--json").json
    assert (found["solver"], found["complete"], found["total"], found["distinct"]) == (
        "cp-sat",
        True,
        4,
        1,
    )
    assert set(found["stats"]) == {"seconds", "conflicts"}
    (solution,) = found["solutions"]
    left, right = solution[0][:2]
    assert set(left) == {"card", "turns", "edges"}
    assert {left["edges"][1][-1], right["edges"][3][-1]} == {"+", "-"}


def test_a_limit_is_no_failure_but_a_time_limit_is_undecided(knobel):
    limited = knobel("monkey", "solve", FROGS, "--every", "--limit", 3, "--json")
    assert (limited.code, limited.json["complete"], len(limited.json["solutions"])) == (0, False, 3)
    for command in ("solve", "count", "check"):
        timed = knobel("monkey", command, LADDER / "open-6x6-6.txt", "--time-limit", 0.01)
        assert (timed.code, "Incomplete" in timed.out, "at least" in timed.out) == (3, True, True)


@pytest.mark.parametrize(
    ("command", "code"), [("solve", 1), ("count", 0), ("check", 0), ("diagnose", 1), ("hint", 1)]
)
def test_exit_codes_without_a_solution(knobel, command, code):
    outcome = knobel("monkey", command, "-", "--json", stdin=UNSOLVABLE)
    assert (outcome.code, type(outcome.json)) == (code, dict)
    assert ("knobel monkey diagnose" in outcome.err) == (command in ("solve", "count"))


def test_no_solution_points_to_the_order_of_the_sides(knobel):
    assert "--order NESW" in knobel("monkey", "count", "--order", "NSWE").err


def test_diagnose(knobel):
    found = knobel("monkey", "diagnose", "-", "--json", stdin=UNSOLVABLE).json
    assert {"card": "9", "side": "left", "label": "blue tail"} in found["repairs"]
    assert (found["solvable"], len(found["closest"])) == (False, 3)
    assert [set(seam) for seam in found["mismatches"]] == [{"row", "col", "side"}]
    text = knobel("monkey", "diagnose", "-", stdin=UNSOLVABLE).out
    assert "proven to be the fewest" in text
    assert "cannot know" in text


@pytest.mark.parametrize("command", ["solve", "count", "check", "show", "diagnose", "hint"])
@pytest.mark.parametrize(
    ("file", "cause"),
    [
        ("missing.txt", "no such file"),
        (".", "folder"),
        (DATA / "refused/three-edges.txt", "line 5"),
    ],
)
def test_bad_input_gets_one_message_and_no_output(knobel, command, file, cause):
    outcome = knobel("monkey", command, file, "--json")
    assert (outcome.code, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert str(file) in outcome.err
    assert cause in outcome.err


def test_show_keeps_labels_as_text_and_warns_of_typos(knobel):
    outcome = knobel("monkey", "show", "-", stdin="[red]+ [red]- [rde]+ :monkey:[/x]")
    assert ":monkey:[/x]" in outcome.out
    assert '"[rde]+" on card 1 has no partner on any card; is it "[red]+"?' in outcome.err


def test_show_saves_without_overwriting(knobel):
    assert knobel("monkey", "show", FROGS, "-o", "saved.txt").code == 0
    assert knobel("monkey", "show", "-o", "saved.txt")[:2] == (2, "")
    assert monkey.load("saved.txt") == monkey.load(FROGS)


def test_verify_accepts_what_solve_prints(knobel):
    text = knobel("monkey", "solve", FROGS, "--limit", 1).out.split("Layout: ")[1].splitlines()[0]
    Path("layout.txt").write_text(text.replace("/", "\n"))
    for layout in (text, "layout.txt"):
        outcome = knobel("monkey", "verify", FROGS, layout, "--json")
        assert (outcome.code, outcome.json["solved"]) == (0, True)
    assert "no such file" in knobel("monkey", "verify", FROGS, "other.txt").err


def test_verify_marks_a_mismatch(knobel):
    layout = "1:0 3:0 . / 4:0 . . / . . ."
    outcome = knobel("monkey", "verify", FROGS, layout)
    assert (outcome.code, "XXXX" in outcome.out, " X " in outcome.out) == (1, True, True)
    assert knobel("monkey", "verify", FROGS, layout, "--json").json["mismatches"] == [
        {"row": 1, "col": 1, "side": "right"},
        {"row": 1, "col": 1, "side": "bottom"},
    ]


def test_following_hints_out_of_a_dead_end(knobel):
    first = knobel("monkey", "hint", FROGS, "1:0 3:0 . / 4:0 . . / . . .", "--json")
    assert (first.code, first.json["place"], set(first.json["remove"][0])) == (
        1,
        None,
        {"row", "col"},
    )
    layout = first.json["layout"]
    while (advice := knobel("monkey", "hint", FROGS, layout, "--json").json)["place"]:
        assert set(advice["place"]) == {"row", "col", "card", "turns"}
        layout = advice["layout"]
    assert "solved" in knobel("monkey", "hint", FROGS, layout).out


def test_generate_print_and_play(knobel):
    text = knobel("monkey", "generate", "--seed", 3, "--difficulty", "hard").out
    assert knobel("monkey", "show", "-", "--json", stdin=text).json["difficulty"] == "hard"
    for arguments in (
        ["print", "-o", "a.svg"],
        ["print", "--solution", "-o", "a.pdf"],
        ["play", "-o", "a.html"],
    ):
        assert knobel("monkey", *arguments, "-", stdin=text).code == 0
        assert Path(arguments[-1]).stat().st_size > 5000
    assert knobel("monkey", "print", "-o", "a.png").code == 2
    assert knobel("monkey", "print", "-", "--solution", "-o", "b.svg", stdin=UNSOLVABLE).code == 1


def test_same(knobel):
    alike = knobel("monkey", "same", FROGS, DATA / "typed/lists.json", "--json")
    assert (alike.code, alike.json["labels"]["red head"], alike.json["cards"]["9"]) == (0, "1", "9")
    unlike = knobel("monkey", "same", FROGS, "-", "--json", stdin=UNSOLVABLE)
    assert (unlike.code, unlike.json) == (1, {"same": False, "labels": None, "cards": None})


@pytest.mark.parametrize(
    ("puzzle", "note"),
    [(monkey.load(LADDER / "open-6x6-6.txt"), "--solver backtrack"), (hopeless(), "hopeless")],
    ids=["quicker", "hopeless"],
)
def test_a_long_run_of_cp_sat_gets_advice(capsys, puzzle, note):
    bar = watching.SearchBar(puzzle, monkey.Solver.CP_SAT)
    bar.report(monkey.Progress(0, seconds=1))
    while not (err := capsys.readouterr().err):
        bar.report(monkey.Progress(0, seconds=4))
    assert note in err


@pytest.mark.parametrize("suffix", ["jpg", "png", "webp", "tiff", "heic"])
def test_an_image_points_to_the_photo_command(knobel, suffix):
    from PIL import Image
    from pillow_heif import register_heif_opener

    register_heif_opener()
    Image.new("RGB", (64, 64)).save(f"cards.{suffix}")
    outcome = knobel("monkey", "solve", f"cards.{suffix}")
    assert outcome.code == 2
    assert "knobel monkey photo" in outcome.err


@pytest.mark.parametrize(
    ("options", "shown"), [([], 1), (["--list"], 7), (["--limit", 3], 3), (["--every"], 28)]
)
def test_a_terminal_gets_the_first_solution_and_the_count(knobel, monkeypatch, options, shown):
    monkeypatch.setattr(terminal, "is_interactive", lambda: True)
    out = knobel("monkey", "solve", FROGS, "--solver", "backtrack", *options).out
    assert out.count("Layout: ") == shown
    assert ("Add --list" in out) == (not options)
    assert ("7 distinct, 28 total" in out) == ("--limit" not in options)
