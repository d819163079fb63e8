"""Putting the commands together."""

from collections.abc import Sequence
from importlib import import_module
from typing import Annotated

import typer

import knobel
from knobel.cli import terminal

_GROUPS = ("monkey", "hanoi")


def build_app(arguments: Sequence[str] = ()) -> typer.Typer:
    """With only the command that the arguments name, if they name one.

    Importing and setting up all commands takes longer than most of them take to run.
    """
    app = _new_app(
        "Exact solvers for edge-matching card puzzles and the Towers of Hanoi.",
        "serve",
        "monkey solve",
        "hanoi hint 4",
    )
    app.callback()(_options)
    if not set(arguments[:1]) & set(_GROUPS):
        from knobel.cli.serve import serve

        app.command(epilog=_example("serve --phone"))(serve)
    for group in [name for name in arguments[:1] if name in _GROUPS] or _GROUPS:
        module = import_module(f"knobel.cli.{group}")
        examples = {name: f"{group} {name} {rest}" for name, (_, rest) in module.COMMANDS.items()}
        commands = _new_app(module.SUMMARY, next(iter(examples.values())))
        for name in [name for name in arguments[1:2] if name in examples] or examples:
            path, _, function = f"{module.__name__}.{module.COMMANDS[name][0]}".rpartition(".")
            command = getattr(import_module(path), function)
            commands.command(name, epilog=_example(examples[name]))(command)
        app.add_typer(commands, name=group)
    return app


def _new_app(summary: str, *examples: str) -> typer.Typer:
    return typer.Typer(
        help=summary,
        epilog=_example(*examples),
        no_args_is_help=True,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )


def _example(*commands: str) -> str:
    # \b keeps the lines from being wrapped.
    return "\b\nExample:\n" + "\n".join(f"  knobel {command}" for command in commands)


def _print_version(wanted: bool) -> None:
    if wanted:
        terminal.say(f"knobel {knobel.__version__}")
        raise typer.Exit


def _options(
    _version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    pass
