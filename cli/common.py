"""What all commands share: options, exit codes and Ctrl-C."""

import inspect
import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import fields, is_dataclass
from enum import IntEnum
from functools import wraps
from types import FrameType
from typing import Annotated, Any, NoReturn

import typer

from knobel import StopReason, UndecidedError
from knobel.cli import terminal
from knobel.models.errors import STOP_PHRASES

Json = Annotated[bool, typer.Option("--json", help="Print one JSON document.")]
Force = Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")]
Strict = Annotated[bool, typer.Option("--strict", help="Refuse a file that would get a warning.")]
TimeLimit = Annotated[
    float | None, typer.Option(metavar="SECONDS", help="Stop searching after this long.")
]
Seed = Annotated[int | None, typer.Option(metavar="N", help="The same seed gives the same result.")]

_INTERRUPTS = (signal.SIGINT, signal.SIGTERM)
# `timeout` signals both the process and its group, so one request to stop can arrive twice.
_DUPLICATE_SIGNAL_SECONDS = 0.5


class Exit(IntEnum):
    DONE = 0
    NO = 1  # The answer is negative, such as "there is no solution".
    BAD_INPUT = 2
    UNDECIDED = 3  # The time or memory limit ended the search.
    BUG = 70
    INTERRUPTED = 130


def grouped(command: Callable[..., None]) -> Callable[..., None]:
    """A decorator that lets a command take related options as one dataclass.

    typer makes one option of each parameter. So it is given a signature that has the dataclass's
    fields in place of that parameter, and the wrapper collects their values again.
    """
    parameters = inspect.signature(command).parameters.values()
    groups: dict[str, Any] = {
        p.name: p.annotation for p in parameters if is_dataclass(p.annotation)
    }
    shown = [parameter for parameter in parameters if parameter.name not in groups]
    for group in groups.values():
        shown += inspect.signature(group).parameters.values()

    @wraps(command)
    def regrouped(**arguments: Any) -> None:
        for name, group in groups.items():
            arguments[name] = group(*(arguments.pop(field.name) for field in fields(group)))
        command(**arguments)

    regrouped.__signature__ = inspect.Signature(shown)  # type: ignore[attr-defined]
    regrouped.__annotations__ = {parameter.name: parameter.annotation for parameter in shown}
    return regrouped


def exit_code(stopped: StopReason | None, *, yes: bool = True) -> Exit:
    if stopped is StopReason.INTERRUPTED:
        return Exit.INTERRUPTED
    if stopped in (StopReason.TIME, StopReason.MEMORY):
        return Exit.UNDECIDED
    return Exit.DONE if yes else Exit.NO


def finish(stopped: StopReason | None = None, *, yes: bool = True) -> NoReturn:
    """End the command. `stopped` is why its search ended early, and `yes` is its answer."""
    raise typer.Exit(exit_code(stopped, yes=yes))


def incomplete(stopped: StopReason, consequence: str) -> str:
    return f"Incomplete: {STOP_PHRASES[stopped]}, so {consequence}."


@contextmanager
def undecided_json(as_json: bool, **unknown: object) -> Iterator[None]:
    """With --json, print a document even if the search stops without an answer.

    `unknown` holds the document's keys, each with the value that stands for "not known".
    """
    try:
        yield
    except UndecidedError as error:
        if as_json:
            bound = {"lower_bound": error.lower_bound} if error.lower_bound else {}
            terminal.say_json(unknown | bound | {"stopped": error.reason})
        raise


@contextmanager
def interruptible() -> Iterator[threading.Event]:
    """Ctrl-C sets the event, so that a search can return what it has found. A second aborts."""
    cancel = threading.Event()
    first_signal_at: float | None = None

    def interrupt(*_: object) -> None:
        nonlocal first_signal_at
        now = time.monotonic()
        if first_signal_at is None:
            first_signal_at = now
            cancel.set()
        elif now - first_signal_at > _DUPLICATE_SIGNAL_SECONDS:
            raise KeyboardInterrupt

    with on_interrupt(interrupt):
        yield cancel


@contextmanager
def on_interrupt(handler: Callable[[int, FrameType | None], object]) -> Iterator[None]:
    """Handle Ctrl-C, and SIGTERM alike, which `kill`, `timeout` and a shutdown send."""
    previous = {number: signal.signal(number, handler) for number in _INTERRUPTS}
    try:
        yield
    finally:
        for number, earlier_handler in previous.items():
            signal.signal(number, earlier_handler)
