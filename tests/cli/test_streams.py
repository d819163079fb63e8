"""Exit codes when a standard stream fails."""

import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

from knobel.cli.streams import OutputError

pytestmark = pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no /dev/full")


def shell(command):
    environment = {key: value for key, value in os.environ.items() if key != "PYTHONUNBUFFERED"}
    line = f"'{sys.executable}' -m knobel {command}"
    return subprocess.run(line, shell=True, capture_output=True, text=True, env=environment)


@pytest.mark.parametrize(
    "command",
    [
        "hanoi solve 64 >/dev/full",
        "monkey count --json >/dev/full",
        "--help >/dev/full",
        "hanoi hint 30 >&-",
    ],
)
def test_a_stdout_that_cannot_be_written_is_exit_2(command):
    ended = shell(command)
    assert ended.returncode == 2
    assert ended.stderr.splitlines()[-1].startswith("Error: cannot write to stdout")


@pytest.mark.parametrize("redirection", ["2>&-", "2>/dev/full"])
@pytest.mark.parametrize(
    ("command", "code", "out"),
    [("hanoi solve 30 --limit 1", 0, "1AB\n"), ("hanoi hint 0", 2, ""), ("hanoi --what", 2, "")],
)
def test_a_failing_stderr_changes_nothing_else(command, code, out, redirection):
    ended = shell(f"{command} {redirection}")
    assert (ended.returncode, ended.stdout) == (code, out)


def test_a_stderr_whose_reader_has_gone():
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "knobel", "hanoi", "solve", "30", "--limit", "1"]
    with os.fdopen(writer) as gone:
        assert subprocess.check_output(command, stderr=gone, text=True) == "1AB\n"


@pytest.mark.parametrize(("platform", "is_closed_pipe"), [("win32", True), ("linux", False)])
def test_einval_is_a_closed_pipe_on_windows(monkeypatch, platform, is_closed_pipe):
    monkeypatch.setattr(sys, "platform", platform)
    assert OutputError(OSError(errno.EINVAL, "Invalid argument")).reader_has_gone is is_closed_pipe


def test_a_closed_stdin_is_empty():
    assert shell("hanoi review 30 - <&-").returncode == 1
