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
