"""Wraps stdout and stderr, so that a closed pipe or a full disk ends a command without a traceback.

The streams themselves are replaced, because typer and rich write to them too.
"""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from typing import Any, TextIO, cast


class OutputError(Exception):
    """stdout cannot be written. It is no OSError, which typer would turn into exit 1."""

    def __init__(self, cause: OSError) -> None:
        super().__init__(cause.strerror)
        # A reader such as `head` closes the pipe early. Windows reports that as EINVAL.
        closed_pipe = (errno.EPIPE, errno.EINVAL) if sys.platform == "win32" else (errno.EPIPE,)
        self.reader_has_gone = cause.errno in closed_pipe


class _GuardedStream:
    """Forwards to a stream. A failed write raises OutputError if it is `essential`."""

    def __init__(self, stream: TextIO, *, essential: bool) -> None:
        self._stream = stream
        self._essential = essential

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        with self._guard():
            self._stream.write(text)
        return len(text)

    def flush(self) -> None:
        with self._guard():
            self._stream.flush()

    @contextmanager
    def _guard(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            # What is left in the buffer must not fail again in Python's last flush.
            with suppress(OSError), Path(os.devnull).open("w") as nowhere:
                os.dup2(nowhere.fileno(), self._stream.fileno())
            if self._essential:
                raise OutputError(error) from None


@contextmanager
def guarded() -> Iterator[None]:
    """A failure of stdout raises OutputError. One of stderr only loses the notes."""
    with (
        redirect_stdout(cast(TextIO, _GuardedStream(sys.stdout, essential=True))),
        redirect_stderr(cast(TextIO, _GuardedStream(sys.stderr, essential=False))),
    ):
        yield


def reopen_closed() -> None:
    """Replace each standard stream that was closed at the start (`2>&-`), and so is None."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # Opened for reading, so that writing still fails.
            setattr(sys, name, os.fdopen(os.open(os.devnull, os.O_RDONLY), mode))
