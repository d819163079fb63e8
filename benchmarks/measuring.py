"""Running whole processes, and writing their figures as rows. Linux and macOS only."""

import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from resource import struct_rusage
from statistics import median
from typing import Any

_SCRATCH = tempfile.TemporaryDirectory(prefix="knobel-bench-")
SCRATCH = Path(_SCRATCH.name)
PYTHON = sys.executable
KNOBEL = Path(PYTHON).with_name("knobel")
_IGNORED_VARIABLES = ("PYTHONUNBUFFERED", "PYTHONDONTWRITEBYTECODE")  # Users have neither set.
IMPORT_TYPER = [PYTHON, "-c", "import typer"]


@dataclass(frozen=True)
class Run:
    """A finished process: its wall time in seconds, its peak memory, and the file of its stdout."""

    command: tuple[object, ...]
    wall: float
    megabytes: float
    output: Path

    @property
    def json(self) -> Any:
        return json.loads(self.output.read_bytes())

    @property
    def seconds(self) -> float:
        """The time that the program reports for its search."""
        return float(self.json.get("stats", self.json)["seconds"])


def run(*command: object, allowed: tuple[int, ...] = (0,)) -> Run:
    """Run a command to its end. Any exit code but the `allowed` ones is an error."""
    environment = {key: value for key, value in os.environ.items() if key not in _IGNORED_VARIABLES}
    with tempfile.NamedTemporaryFile(dir=SCRATCH, delete=False) as output:
        start = time.perf_counter()
        process = subprocess.Popen(
            list(map(str, command)), stdout=output, stderr=subprocess.DEVNULL, env=environment
        )
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in allowed:
        raise RuntimeError(f"{command} exited with {process.returncode}")
    return Run(command, wall, peak_megabytes(usage), Path(output.name))


def peak_megabytes(usage: struct_rusage) -> float:
    bytes_per_unit = 1 if sys.platform == "darwin" else 1024
    return usage.ru_maxrss * bytes_per_unit / 1e6


def median_walls(*commands: list[Any], rounds: int) -> list[float]:
    """Each command's median wall time. They alternate, so that noise affects them all alike."""
    walls = [[run(*command).wall for command in commands] for _ in range(rounds)]
    return [median(column) for column in zip(*walls, strict=True)]


def row(what: str, measured: str, figure: str = "") -> str:
    """A row of a Markdown table: the task, the raw measurements, and the figure to compare."""
    return f"| {what} | {measured} | {figure} |"


def against(ours: float, theirs: float) -> str:
    return f"{ours:.3g} s against {theirs:.3g} s"


def faster(what: str, measured: str, ratio: float) -> str:
    """A row whose figure is a speed-up."""
    decimals = 1 if ratio < 100 else 0
    return row(what, measured, f"{ratio:,.{decimals}f}x faster")


def as_long(what: str, ours: float, theirs: float) -> str:
    """A row whose figure is Knobel's time divided by a baseline's."""
    return row(what, against(ours, theirs), f"{ours / theirs:.2g}x as long")


def amount(what: str, measured: str, figure: float, unit: str) -> str:
    """A row whose figure is a quantity with a unit."""
    decimals = 1 if figure < 10 else 0
    return row(what, measured, f"{figure:,.{decimals}f} {unit}")
