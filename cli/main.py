"""The `knobel` command, and the one place where errors become exit codes."""

import gc
import io
import os
import signal
import sys
import threading
from collections.abc import Sequence

import knobel
from knobel.cli import streams, terminal
from knobel.cli.app import build_app
from knobel.cli.common import Exit, exit_code, on_interrupt


def run(arguments: Sequence[str]) -> int:
    with streams.guarded():
        return _run(arguments)


def _run(arguments: Sequence[str]) -> int:
    try:
        build_app(arguments)(arguments, prog_name="knobel")
    except SystemExit as finished:
        return int(finished.code or 0)
    except streams.OutputError as error:
        if not error.reader_has_gone:
            terminal.note(f"Error: cannot write to stdout ({error}); send the output elsewhere.")
            return Exit.BAD_INPUT
    except knobel.UndecidedError as error:
        terminal.note(f"Undecided: {error}")
        return exit_code(error.reason)
    except knobel.InputError as error:
        terminal.note(*f"Error: {error}".split("\n"))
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
    streams.reopen_closed()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    gc.set_threshold(100_000)  # Imports make many objects and no garbage, so collect rarely.
    with on_interrupt(signal.default_int_handler):
        code = run(sys.argv[1:])
    if any(thread.name == "knobel" for thread in threading.enumerate()):
        # Abandoned work is still inside LLVM or CP-SAT, which can crash while Python shuts down.
        sys.stdout.flush()
        os._exit(code)
    gc.freeze()  # Skips the garbage collection at exit, which is slow.
    sys.exit(code)
