"""Reading users' text files, and writing files atomically."""

import io
import math
import os
import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from knobel.models.errors import InputError
from knobel.models.words import listed

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

PathLike = str | os.PathLike[str]

MAX_BYTES = 1_000_000
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_CUT_CHARACTER = rb"[\xc2-\xf4][\x80-\xbf]{0,2}\Z"  # A block of UTF-8 may end within one.
# The pauses before each further try to replace a file, in seconds.
_RETRY_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5)
_FORMATTED = {
    (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"): (
        "this is a workbook, a Word document or an archive; "
        "save the sheet as CSV, or the document as plain text."
    ),
    (b"{\\rtf",): "this is rich text (RTF); save it as plain text.",
    (b"%PDF",): "this is a PDF; copy its text into a plain text file.",
}


@contextmanager
def errors_in(source: str | None) -> Iterator[None]:
    """Name `source` in every input error that does not yet say where it lies."""
    try:
        yield
    except InputError as error:
        error.source = error.source or source
        raise


def source_name(path: PathLike) -> str:
    return "stdin" if os.fspath(path) == "-" else os.fspath(path)


@contextmanager
def opened(path: PathLike) -> Iterator[BinaryIO]:
    """Open a file, or stdin for `-`. Input errors raised meanwhile carry its name."""
    name = os.fspath(path)
    with errors_in(source_name(name)):
        if name == "-":
            yield sys.stdin.buffer
            return
        try:
            if Path(name).is_dir():
                raise InputError("this is a folder; name a file in it.")
            with Path(name).open("rb") as file:
                yield file
        except FileNotFoundError:
            raise InputError("there is no such file; check the name and the folder.") from None
        except OSError as error:
            raise InputError(f"cannot read this file ({error.strerror}); check it.") from None


def read_text(path: PathLike) -> str:
    with opened(path) as file:
        return decode(file.read(MAX_BYTES + 1))


def check_length(length: int) -> None:
    if length > MAX_BYTES:
        raise InputError("this is past the limit of 1 MB; check that it is the right file.")


def names_a_file(argument: str) -> bool:
    """Whether an argument that may be a file or the text itself is the file."""
    try:
        return argument == "-" or Path(argument).is_file() or Path(argument).is_fifo()
    except (OSError, ValueError):  # Text can be too long for a file name.
        return False


def text_stream(file: BinaryIO) -> io.TextIOWrapper:
    """Decode lazily, for files that may be too long to hold."""
    buffered = file if isinstance(file, io.BufferedReader) else io.BufferedReader(file)  # type: ignore[type-var]
    encoding = _decoded(re.sub(_CUT_CHARACTER, b"", buffered.peek())).encoding
    return io.TextIOWrapper(buffered, "utf_8_sig" if encoding == "utf_8" else encoding, "replace")


def decode(data: bytes) -> str:
    check_length(len(data))
    return str(_decoded(data))


def _decoded(data: bytes) -> "CharsetMatch":
    from charset_normalizer import from_bytes

    refuse_formatted(data)
    # Labels are no prose, and rating them as prose picks wrongly. So next to nothing is rated,
    # and the first encoding that holds is taken.
    match = from_bytes(
        data,
        cp_isolation=_ENCODINGS,
        preemptive_behaviour=False,
        steps=1,
        chunk_size=1,
        threshold=math.inf,
    ).best()
    if match is None or "\0" in str(match):
        raise InputError("this is not a text file; save it as UTF-8 text.")
    return match


def refuse_formatted(data: bytes) -> None:
    """Name the documents that people take for text files."""
    for signatures, problem in _FORMATTED.items():
        if data.startswith(signatures):
            raise InputError(problem)


def check_suffix(path: PathLike, *allowed: str) -> str:
    suffix = Path(path).suffix.lower()
    if suffix not in allowed:
        problem = f"the name does not tell the format; end it in {listed(allowed, 'or')}."
        raise InputError(problem, source=os.fspath(path))
    return suffix


def check_writable(path: PathLike, *, force: bool) -> None:
    """Refuse a target before the work that would fill it is done."""
    target = Path(path)
    with _writing(path):
        if target.is_dir():
            raise InputError("this is a folder; name a file in it.")
        if target.exists() and not target.is_file():
            raise InputError("this is not a regular file; choose another name.")
        if target.exists() and not force:
            raise InputError("this file exists; choose another name, or replace it with --force.")
        if not target.parent.is_dir():
            raise InputError("its folder does not exist; create the folder first.")


def write_file(path: PathLike, content: str | bytes, *, force: bool = False) -> None:
    """Write all of `content` or nothing, even if the process is killed."""
    check_writable(path, force=force)
    target = Path(path).resolve()
    draft = target.with_name(f".knobel-{os.urandom(6).hex()}.tmp")
    with _writing(path):
        try:
            with draft.open("xb") as file:
                file.write(content.encode() if isinstance(content, str) else content)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                draft.chmod(target.stat().st_mode)
            _replace(target, draft)
        finally:
            draft.unlink(missing_ok=True)


def _replace(target: Path, draft: Path) -> None:
    """Windows refuses for a moment while a virus scanner or an indexer has either file open."""
    for pause in _RETRY_PAUSES:
        try:
            draft.replace(target)
            return
        except PermissionError:
            time.sleep(pause)
    draft.replace(target)


@contextmanager
def _writing(path: PathLike) -> Iterator[None]:
    with errors_in(os.fspath(path)):
        try:
            yield
        except OSError as error:
            raise InputError(
                f"cannot write here ({error.strerror}); choose another place."
            ) from None
