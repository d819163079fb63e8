"""What `review` says about its reading."""

import resource
import subprocess

import pytest

from support import spawn

ANSWER = "Gladly!\n```\n[[1,0,1],\n[2,0,2],\n[1,1,2]]\n```\n"


def test_extract_says_which_lines_it_took(knobel):
    arguments = ["hanoi", "review", 2, "-", "--extract"]
    assert "Took the list on lines 3 to 5.\nSolved in 3" in knobel(*arguments, stdin=ANSWER).out
    found = knobel(*arguments, "--json", stdin=ANSWER).json
    assert (found["solved"], found["lines"], found["warnings"]) == (True, [3, 5], [])
    refused = knobel("hanoi", "review", 2, "-", stdin=ANSWER)
    assert (refused.code, "--extract" in refused.err) == (2, True)


def test_a_doubt_is_said_and_its_remedy_works(knobel):
    assert "give --first-peg 1" in knobel("hanoi", "review", 3, "[[1,1,2]]").out
    assert "give --first-peg 1" in knobel("hanoi", "hint", 3, "--after", "[[1,1,2]]").err
    found = knobel("hanoi", "review", 3, "[[1,1,2]]", "--first-peg", 1, "--json").json
    assert (found["position"], found["warnings"]) == ("BAA", [])


def test_the_convention_is_named(knobel):
    moves = "disk 0: A->B, disk 1: A->C, disk 0: B->C"
    phrase = "disk 0 is the smallest"
    assert f"How the list was read: {phrase}." in knobel("hanoi", "review", 2, moves).out
    assert phrase in knobel("hanoi", "hint", 3, "--after", moves).err
    found = knobel("hanoi", "review", 2, moves, "--json", "--strict").json
    assert (found["solved"], found["conventions"], found["warnings"]) == (True, [phrase], [])


def test_a_tower_on_another_peg_points_to_the_option(knobel):
    assert "If the goal was a tower on B, give --to B." in knobel("hanoi", "review", 1, "AB").out


@pytest.mark.parametrize(
    "command",
    [
        ["review", 3],
        ["play", 3, "--played"],
        ["graph", 3, "-o", "graph.dot", "--force", "--after"],
        *([name, 3, "--after"] for name in ("hint", "solve", "distance", "check", "play")),
    ],
    ids=str,
)
def test_strict_refuses_a_doubtful_list_and_takes_a_clean_one(knobel, command):
    refused = knobel("hanoi", *command, "1. AC\n3. AB\n9 moves", "--strict")
    assert (refused.code, refused.out) == (2, "")
    assert refused.err.count("is numbered 3") == refused.err.count("says 9 moves") == 1
    assert knobel("hanoi", *command, "1AC 2AB", "--strict").code in (0, 1)


def test_a_replay_that_is_cut_short_says_so(knobel):
    outcome = knobel("hanoi", "review", 3, "-", "--time-limit", 0, stdin="AB BA " * 5000)
    assert outcome.code == 3
    assert "No illegal move among the first 4,096 moves.\nIncomplete" in outcome.out


@pytest.mark.parametrize("command", [["review", 3, "-"], ["review", 3, "-", "--extract"]])
@pytest.mark.parametrize("source", ["cat /dev/zero", "tr '\\0' A </dev/zero"])
def test_endless_input_is_refused_in_little_memory(source, command):
    def limit_memory():
        resource.setrlimit(resource.RLIMIT_AS, (600_000_000, 600_000_000))

    with subprocess.Popen(source, shell=True, stdout=subprocess.PIPE) as endless:
        process = spawn("hanoi", *command, stdin=endless.stdout, preexec_fn=limit_memory)
        _, errors = process.communicate()
    assert (process.returncode, errors.startswith("Error: stdin")) == (2, True)
