"""Reading users' text files, and writing files atomically."""

import math
import os
import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from knobel.models.errors import InputError
from knobel.models.words import listed

PathLike = str | os.PathLike[str]

MAX_BYTES = 1_000_000
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
# The pauses before each further try to replace a file, in seconds.
_RETRY_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5)
# What to say of a file that starts with one of these signatures.
_FORMATTED = {
    rb"PK\x03\x04|\xd0\xcf\x11\xe0": (
        "this is a workbook, a Word document or an archive; "
        "save the sheet as CSV, or the document as plain text."
    ),
    rb"\{\\rtf": "this is rich text (RTF); save it as plain text.",
    rb"%PDF": "this is a PDF; copy its text into a plain text file.",
    rb"\xff\xd8\xff|\x89PNG|RIFF.{4}WEBP|II\*\0|MM\0\*|\0\0\0.ftyp(hei|mif|avi)": (
        "this is an image, not a text file. To solve a photo of cards, use `knobel monkey photo`."
    ),
}


@contextmanager
def errors_in(source: str | None) -> Iterator[None]:
    """Name `source` in every input error that does not name its file yet."""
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


def read_text(path: PathLike, max_bytes: int = MAX_BYTES) -> str:
    with opened(path) as file:
        return decode(file.read(max_bytes + 1), max_bytes)


def check_length(length: int, max_bytes: int = MAX_BYTES) -> None:
    if length > max_bytes:
        raise InputError(
            f"this is past the limit of {max_bytes / 1e6:g} MB; check that it is the right file."
        )


def names_a_file(argument: str) -> bool:
    """Whether an argument is the name of a file, as opposed to the text itself."""
    try:
        return argument == "-" or Path(argument).is_file() or Path(argument).is_fifo()
    except (OSError, ValueError):  # Text can be too long for a file name.
        return False


def decode(data: bytes, max_bytes: int = MAX_BYTES) -> str:
    """The text of a whole file in UTF-8, UTF-16 or Windows-1252."""
    from charset_normalizer import from_bytes

    refuse_formatted(data)
    check_length(len(data), max_bytes)
    # The library rates how much each decoding looks like prose, which misleads it on labels and
    # moves. These settings turn the rating off, so it takes the first encoding that is valid.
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
    return str(match)


def refuse_formatted(data: bytes) -> None:
    """Refuse documents that people mistake for text files, and say what they are."""
    for signature, problem in _FORMATTED.items():
        if re.match(signature, data, re.DOTALL):
            raise InputError(problem)


def check_suffix(path: PathLike, *allowed: str) -> str:
    suffix = Path(path).suffix.lower()
    if suffix not in allowed:
        problem = f"the name does not tell the format; end it in {listed(allowed, 'or')}."
        raise InputError(problem, source=os.fspath(path))
    return suffix


def check_writable(path: PathLike, *, force: bool) -> None:
    """Refuse an output path early, before time is spent on computing its content."""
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
    temporary = target.with_name(f".knobel-{os.urandom(6).hex()}.tmp")
    with _writing(path):
        try:
            with temporary.open("xb") as file:
                file.write(content.encode() if isinstance(content, str) else content)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                temporary.chmod(target.stat().st_mode)
            _replace(target, temporary)
        finally:
            temporary.unlink(missing_ok=True)


def _replace(target: Path, temporary: Path) -> None:
    """Windows refuses for a moment while a virus scanner or an indexer has either file open."""
    for pause in _RETRY_PAUSES:
        try:
            temporary.replace(target)
            return
        except PermissionError:
            time.sleep(pause)
    temporary.replace(target)


@contextmanager
def _writing(path: PathLike) -> Iterator[None]:
    with errors_in(os.fspath(path)):
        try:
            yield
        except OSError as error:
            raise InputError(
                f"cannot write here ({error.strerror}); choose another place."
            ) from None
