"""The `knobel` command, and the one place where errors become exit codes."""

import io
import os
import sys
import threading
from collections.abc import Sequence
from typing import Annotated

import typer

import knobel
from knobel.cli import hanoi, monkey, terminal
from knobel.cli.common import Exit, exit_code, new_app

app = new_app(
    "Exact solvers for edge-matching card puzzles and the Towers of Hanoi.",
    "monkey solve",
    "hanoi hint 4",
)
app.add_typer(monkey.app, name="monkey")
app.add_typer(hanoi.app, name="hanoi")


def _print_version(wanted: bool) -> None:
    if wanted:
        terminal.say(f"knobel {knobel.__version__}")
        raise typer.Exit


@app.callback()
def _options(
    _version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    pass


def run(arguments: Sequence[str] | None = None) -> int:
    try:
        app(arguments, prog_name="knobel")
    except SystemExit as finished:
        return int(finished.code or 0)
    except terminal.OutputClosedError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # For Python's last flush.
    except knobel.UndecidedError as error:
        terminal.note(f"Undecided: {error}")
        return exit_code(error.reason)
    except knobel.InputError as error:
        terminal.note(f"Error: {error}")
        return Exit.BAD_INPUT
    except KeyboardInterrupt:
        return Exit.INTERRUPTED
    except Exception:
        import traceback

        traceback.print_exc()
        terminal.note("This is a bug in Knobel. Please report it, with the command and its input.")
        return Exit.BUG
    return Exit.DONE


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    code = run()
    if any(thread.name == "knobel" for thread in threading.enumerate()):
        # Abandoned work is still inside LLVM or CP-SAT, which can crash while Python shuts down.
        sys.stdout.flush()
        os._exit(code)
    sys.exit(code)
