import shlex
from pathlib import Path

import pytest


def test_hint(knobel):
    arguments = ["hanoi", "hint", 4, "--after", "1AB 2AC 1BC 3AB 1CA"]
    found = knobel(*arguments, "--json").json
    assert (found["move"], found["distance"], found["method"], found["proven"]) == (
        "2CB",
        10,
        "graph",
        True,
    )
    text = knobel(*arguments).out
    assert "A[4 1] B[3] C[2]" in text
    assert "2CB" in text
    assert "10 moves left" in text


def test_solve_prints_only_moves_and_review_reads_them(knobel):
    moves = knobel("hanoi", "solve", "CCA", "--to", "AAC").out
    assert moves.split("\n") == ["3AB", "1CB", "2CA", "1BA", "3BC", ""]
    graded = knobel("hanoi", "review", "CCA", "-", "--to", "AAC", "--json", stdin=moves)
    keys = ["legal", "solved", "move_count", "shortest", "first_illegal", "first_mistake"]
    assert (graded.code, [graded.json[key] for key in keys]) == (0, [True, True, 5, 5, None, None])


def test_solve_with_skip_and_limit(knobel):
    found = knobel("hanoi", "solve", 100, "--skip", 2**99 - 1, "--limit", 1, "--json").json
    assert (found["moves"], found["distance"], found["complete"]) == (["100AC"], 2**100 - 1, False)
    assert len(knobel("hanoi", "solve", 14, "--json").json["moves"]) == 2**14 - 1


def test_a_conjecture_says_so(knobel):
    assert "conjecture" in knobel("hanoi", "distance", 30, "--pegs", 5).out


def test_past_the_memory_limit(knobel):
    outcome = knobel("hanoi", "hint", "AB" * 9, "--pegs", 4, "--memory-limit", 1, "--json")
    assert (outcome.code, outcome.json["distance"], outcome.json["move"]) == (3, None, None)
    assert f"at least {outcome.json['lower_bound']} moves" in outcome.err


def test_check(knobel):
    found = knobel("hanoi", "check", "CCA", "--to", "AAC", "--json").json
    assert (found["agree"], found["methods"]) == (True, {"formula": 5, "graph": 5, "search": 5})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_review_of_a_file(knobel, encoding):
    Path("moves.txt").write_text("1. A to C.\r\n2. A to C.\r\n", encoding=encoding)
    outcome = knobel("hanoi", "review", 2, "moves.txt")
    assert outcome.code == 1
    assert "Move 2 of the 2 moves is illegal: disk 2 cannot lie on disk 1." in outcome.out
    assert "Move 1 was the first mistake" in outcome.out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["hint", "2,3/1/"], "disk 3 cannot lie on disk 2"),
        (["solve", 3, "--skip", -1], "from 0 up"),
        (["review", 3, "AC\nAB\nhm"], 'line 3: cannot read "hm"'),
        (["review", 3, "moves.txt"], "no such file"),
    ],
)
def test_bad_input(knobel, arguments, message):
    outcome = knobel("hanoi", *arguments, "--json")
    assert (outcome.code, outcome.out) == (2, "")
    assert message in outcome.err


def test_a_perfect_game(knobel):
    outcome = knobel("hanoi", "play", 2, stdin="ab\n2AC\n2 3\n")
    assert "Solved in 3 moves; the minimum is 3." in outcome.out
    assert "Tip:" not in outcome.out


def test_tips_warn_and_go_on_from_the_new_position(knobel):
    out = knobel("hanoi", "play", 2, stdin="AC\nn\nAC\ny\nhint\nCB\nAC\nBC\n").out
    assert out.count("it costs 1 extra move") == 2
    assert "Best move: 1CB" in out
    assert "Solved in 4 moves; the minimum is 3." in out


def test_tips_off_undo_restart_and_mistakes(knobel):
    lines = "undo\ntips off\nAC\nAC\nwhat\nAB\nundo\nCB\nrestart\nAB\n"
    out = knobel("hanoi", "play", 2, stdin=lines).out
    assert "Tip:" not in out
    assert "Illegal: disk 2 cannot lie on disk 1." in out
    assert 'cannot read "what"' in out
    assert "Stopped after 1 move" in out


def test_the_command_to_resume_resumes(knobel):
    arguments = ["hanoi", "play", "--pegs", 4, "--rule", "cyclic", "--scramble", 9, "--seed", 1]
    first = knobel(*arguments, stdin="quit\n").out
    assert "the minimum is 9" in first
    assert knobel(*shlex.split(first.split("To resume: knobel ")[1]), stdin="quit\n").out == first


def test_resuming_keeps_the_count_the_minimum_and_undo(knobel):
    first = knobel("hanoi", "play", 2, stdin="AC\nj\nCB\nAC\nquit\n").out
    command = shlex.split(first.split("To resume: knobel ")[1])
    resumed = knobel(*command, stdin="undo\nAC\nBC\n").out
    assert "Move 4> undo" in resumed
    assert "Solved in 4 moves; the minimum is 3." in resumed
    assert knobel("hanoi", "play", 2, "--played", "AB AB").code == 2


def test_typed_pegs_count_from_one_throughout_a_game(knobel):
    assert "Illegal: there is no peg" in knobel("hanoi", "play", 2, stdin="0 1\n").out
    assert "Solved" in knobel("hanoi", "play", 2, "--first-peg", 0, stdin="0 1\n0 2\n1 2\n").out


def test_a_game_says_when_the_chosen_method_does_not_apply(knobel):
    out = knobel("hanoi", "play", 4, "--pegs", 4, "--method", "formula", stdin="AB\nhint\n").out
    assert "Tips are off for now, because the formula" in out
    assert "No hint: the formula" in out


def test_a_game_refuses_an_endless_line(knobel):
    assert knobel("hanoi", "play", stdin="\0" * 1_000_001).code == 2


def test_one_method_alone_does_not_agree(knobel):
    outcome = knobel("hanoi", "check", 30, "--pegs", 5, "--json")
    assert (outcome.code, outcome.json["agree"], len(outcome.json["methods"])) == (0, None, 1)


def test_the_time_limit_ends_a_stream_of_moves(knobel):
    outcome = knobel("hanoi", "solve", 64, "--time-limit", 0, "--json")
    found = outcome.json
    assert (outcome.code, found["complete"], found["stopped"]) == (3, False, "time-limit")
    assert found["moves"][:3] == ["1AB", "2AC", "1BC"]
    assert "Incomplete" in knobel("hanoi", "solve", 64, "--time-limit", 0).err
