"""Knobel's exceptions, and the reasons why a search may stop early."""

from collections.abc import Sequence
from enum import StrEnum
from typing import TypeVar

Choice = TypeVar("Choice", bound=StrEnum)


class StopReason(StrEnum):
    """Why a search ended before it was complete."""

    LIMIT = "limit"
    TIME = "time-limit"
    MEMORY = "memory-limit"
    INTERRUPTED = "interrupted"


class KnobelError(Exception):
    """The base of all of Knobel's errors."""


class InputError(KnobelError, ValueError):
    """Input that cannot be used. The message says where, why, and what to do."""

    def __init__(self, problem: str, *, line: int | None = None, source: str | None = None) -> None:
        super().__init__(problem)
        self.problem = problem
        self.line = line
        self.source = source

    def __str__(self) -> str:
        line = f"line {self.line}" if self.line else None
        place = ", ".join(part for part in (self.source, line) if part)
        return f"{place}: {self.problem}" if place else self.problem


def refuse_warnings(warnings: Sequence[str]) -> None:
    """What `strict` does: turn the warnings about a file into an error."""
    if warnings:
        lines = "".join(f"\n  {warning}" for warning in warnings)
        raise InputError(f"this file is in doubt, and strict reading refuses it:{lines}")


class UndecidedError(KnobelError):
    """A search stopped before it had an answer.

    `lower_bound` is the number of moves that a Hanoi search proved to be needed.
    """

    def __init__(self, reason: StopReason, lower_bound: int | None = None) -> None:
        super().__init__(reason, lower_bound)
        self.reason = reason
        self.lower_bound = lower_bound

    def __str__(self) -> str:
        bound = f"; at least {self.lower_bound:,} moves are needed" if self.lower_bound else ""
        return f"{STOP_PHRASES[self.reason]} before it had an answer{bound}."


STOP_PHRASES = {
    StopReason.LIMIT: "the list ends at its limit",
    StopReason.TIME: "the time limit ended the search",
    StopReason.MEMORY: "the memory limit ended the search",
    StopReason.INTERRUPTED: "the search was interrupted",
}


def choose(choices: type[Choice], value: str) -> Choice:
    """The member of an enumeration that `value` names."""
    try:
        return choices(value)
    except ValueError:
        raise InputError(
            f'there is no {choices.__name__.lower()} "{value}"; use one of {", ".join(choices)}.'
        ) from None
