"""The time and memory limits of a Hanoi search, and its progress reports."""

from collections.abc import Callable
from dataclasses import dataclass

from knobel.engine.deadline import Deadline
from knobel.models.errors import InputError

DEFAULT_MEMORY_MB = 1700  # With Python and numba themselves, a process stays under 2 GB.


@dataclass(frozen=True)
class Progress:
    """How many moves are known to be needed so far, and the share of the memory limit in use."""

    lower_bound: int
    memory_fraction: float


OnProgress = Callable[[Progress], None]


@dataclass(frozen=True)
class Limits:
    deadline: Deadline
    memory_mb: float = DEFAULT_MEMORY_MB
    on_progress: OnProgress | None = None

    def __post_init__(self) -> None:
        if not self.memory_mb > 0:
            raise InputError(f"the memory limit is {self.memory_mb} MB; give a positive number.")

    @property
    def memory_bytes(self) -> float:
        return self.memory_mb * 1e6
