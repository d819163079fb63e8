"""Writing results to stdout and notes to stderr. rich is loaded only for a terminal."""

import json
import os
import sys
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from knobel.models.words import printable

_ASCII = str.maketrans("─│┌┬┐├┼┤└┴┘█▔", "-|+++++++++=-")


class Span(NamedTuple):
    """A piece of a line, with a style in rich's notation such as "bold red"."""

    text: str
    style: str = ""


Line = Sequence[Span]


def write(text: str) -> None:
    sys.stdout.write(text)
    sys.stdout.flush()


def say(*lines: str) -> None:
    """Write lines of the result to stdout."""
    write("".join(f"{line}\n" for line in lines))


def say_json(document: object) -> None:
    say(json.dumps(document))


def note(*lines: str) -> None:
    """Write lines that are not part of the result to stderr."""
    print(*map(printable, lines), sep="\n", file=sys.stderr, flush=True)


def draw(lines: Iterable[Line]) -> None:
    """Write styled lines. rich gets them as `Text`, so that no label is taken for markup."""
    if not sys.stdout.encoding.lower().startswith("utf"):
        lines = [[Span(text.translate(_ASCII), style) for text, style in line] for line in lines]
    if not is_interactive() or os.environ.get("NO_COLOR"):
        say(*("".join(span.text for span in line).rstrip() for line in lines))
        return
    from rich.console import Console
    from rich.text import Text

    Console().print(Text("\n").join(Text.assemble(*line) for line in lines), soft_wrap=True)


def is_interactive() -> bool:
    """Whether stdout is a terminal, and not a pipe or a file."""
    return sys.stdout.isatty()


def columns() -> int:
    try:
        return os.get_terminal_size(sys.stdout.fileno()).columns or 80
    except (OSError, ValueError):
        return 80


def width(text: str) -> int:
    """How many columns a text takes; some characters take two."""
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def paragraph(text: str) -> None:
    """Say a text that is wrapped on a terminal, and stays one line in a pipe."""
    from textwrap import wrap

    if is_interactive():
        say(*wrap(text, columns() - 1, break_on_hyphens=False))
    else:
        say(text)
