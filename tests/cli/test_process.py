"""What can only be seen from outside the process."""

import json
import signal
import time
from random import Random

import pytest
from typer.main import get_command

import knobel as package
from knobel import monkey
from knobel.cli.app import build_app
from knobel.cli.common import interruptible
from support import planted, spawn

COMMANDS = [[]] + [
    [group, *rest]
    for group, commands in get_command(build_app()).commands.items()
    for rest in [[], *([name] for name in getattr(commands, "commands", ()))]
]


@pytest.fixture
def endless(tmp_path):
    """A puzzle with more solutions than anyone can list."""
    labels = [monkey.Label("a", "a"), monkey.Label("b", "b")]
    monkey.save(planted(Random(1), 5, 5, labels), tmp_path / "endless.txt")
    return tmp_path / "endless.txt"


@pytest.mark.parametrize("command", COMMANDS, ids=" ".join)
def test_each_help_ends_with_an_example(knobel, command):
    last_line = knobel(*command, "--help").out.splitlines()[-1]
    assert last_line.split()[: len(command) + 1] == ["knobel", *command]


def test_version_and_completion():
    assert spawn("--version").communicate()[0] == f"knobel {package.__version__}\n"
    words = {
        "_KNOBEL_COMPLETE": "complete_bash",
        "COMP_WORDS": "knobel hanoi di",
        "COMP_CWORD": "2",
    }
    assert spawn(env=words).communicate()[0].split() == ["distance"]


def test_a_bug_exits_70(knobel, monkeypatch):
    monkeypatch.setattr(monkey, "count", None)
    assert knobel("monkey", "count").code == 70


@pytest.mark.parametrize(
    ("solver", "interrupt"),
    [
        ("cp-sat", signal.SIGINT),
        ("backtrack", signal.SIGINT),
        ("naive", signal.SIGINT),
        ("naive", signal.SIGTERM),
    ],
)
def test_an_interrupt_keeps_what_was_found(endless, solver, interrupt):
    with spawn("monkey", "solve", endless, "--solver", solver, "--json") as process:
        start = process.stdout.readline()
        process.send_signal(interrupt)
        found = json.loads(start + process.stdout.read())
    assert (process.returncode, found["complete"]) == (130, False)
    assert found["distinct"] == len(found["solutions"]) > 0


@pytest.mark.parametrize("interrupt", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_that_arrives_twice_counts_once_and_a_later_one_aborts(monkeypatch, interrupt):
    def aborts_at(seconds):
        monkeypatch.setattr(time, "monotonic", lambda: seconds)
        try:
            signal.raise_signal(interrupt)
        except KeyboardInterrupt:
            return True
        return False

    with interruptible() as cancel:
        assert [aborts_at(100), aborts_at(100.01), aborts_at(102)] == [False, False, True]
    assert cancel.is_set()


@pytest.mark.parametrize("solver", ["cp-sat", "backtrack", None])
def test_a_closed_pipe_ends_quietly(endless, solver):
    arguments = (
        ["monkey", "solve", endless, "--solver", solver] if solver else ["hanoi", "solve", 99]
    )
    with spawn(*arguments) as process:
        process.stdout.read(2000)
        process.stdout.close()
        errors = process.stderr.read()
    assert (process.returncode, "Error" in errors) == (0, False)


def test_sigterm_ends_a_command_without_a_search_as_ctrl_c_does():
    with spawn("hanoi", "solve", 99) as process:
        process.stdout.readline()
        process.terminate()
        process.communicate()
    assert process.returncode == 130


def test_an_ascii_terminal_gets_ascii():
    out, _ = spawn("monkey", "show", env={"PYTHONIOENCODING": "ascii"}).communicate()
    assert "+-----" in out


def test_the_help_groups_commands_by_task_and_cuts_no_summary(knobel):
    for arguments in ([], ["monkey"], ["hanoi"]):
        listing = knobel(*arguments, "--help").out.split("Options:")[1]
        assert "..." not in listing
    headings = [line for line in knobel("monkey", "-h").out.splitlines() if line.endswith(":")]
    assert headings[1:3] == ["Solve a puzzle:", "Lay the cards yourself:"]


@pytest.mark.parametrize(
    ("command", "advice"),
    [
        ("solve", "'knobel monkey solve' or 'knobel hanoi solve'?"),
        ("photo", "'knobel monkey photo'?"),
        ("sevre", "'serve'"),
    ],
)
def test_a_command_without_its_group_points_to_the_group(knobel, command, advice):
    outcome = knobel(command, "cards.txt")
    assert outcome.code == 2
    assert f"Did you mean {advice}" in outcome.err
