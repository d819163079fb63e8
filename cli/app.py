"""Builds the typer application from the tables of commands in `cli/monkey` and `cli/hanoi`."""

from collections.abc import Callable, Sequence
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

import knobel
from knobel.cli import hanoi, monkey, terminal
from knobel.cli.command_table import Command
from knobel.models.words import listed

_GROUPS = {"monkey": monkey.GROUP, "hanoi": hanoi.GROUP}


def build_app(arguments: Sequence[str] = ()) -> typer.Typer:
    """The application, with only the command that the arguments name, if they name one.

    Importing and setting up all commands takes longer than most of them take to run.
    """
    group_name, command_name = [*arguments, "", ""][:2]
    app = _new_app(
        "Exact solvers for edge-matching card puzzles and the Towers of Hanoi.",
        examples=["serve", "monkey solve", "hanoi hint 4"],
        group_class=_TopLevel,
    )
    app.callback()(_global_options)
    if group_name in _GROUPS:
        app.add_typer(_group_app(group_name, command_name), name=group_name)
        return app

    from knobel.cli.serve import serve

    app.command(epilog=_examples_text(["serve --phone"]))(serve)
    for name in _GROUPS:
        app.add_typer(_group_app(name, ""), name=name)
    return app


def _group_app(group_name: str, command_name: str) -> typer.Typer:
    """The group with the named command alone, or with all commands if it has no such one."""
    group = _GROUPS[group_name]
    app = _new_app(group.summary, [f"{group_name} {group.example}"], _CommandsByTask)
    for task, commands in group.tasks.items():
        for command in commands:
            if command.name == command_name or command_name not in group.names:
                epilog = _examples_text([f"{group_name} {command.name} {command.example}"])
                register = app.command(command.name, epilog=epilog, rich_help_panel=task)
                register(_import_function(group_name, command))
    return app


def _import_function(group_name: str, command: Command) -> Callable[..., None]:
    module_name, function_name = command.function.split(".")
    module = import_module(f"knobel.cli.{group_name}.{module_name}")
    function: Callable[..., None] = getattr(module, function_name)
    return function


class _CommandsByTask(TyperGroup):
    """Lists the commands under a heading for each task, and wraps summaries instead of cutting."""

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        rows_by_task: dict[str, list[tuple[str, str]]] = {}
        width = max(map(len, self.commands))
        for name, command in self.commands.items():
            task = getattr(command, "rich_help_panel", None)
            heading = task if isinstance(task, str) else "Commands"
            summary = (command.help or "").split("\n\n")[0]
            rows_by_task.setdefault(heading, []).append((name.ljust(width), summary))
        for heading, rows in rows_by_task.items():
            with formatter.section(heading):
                formatter.write_dl(rows)


class _TopLevel(_CommandsByTask):
    """If the group is left out, as in `knobel solve`, suggests those that have such a command."""

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        name = args[0]
        meant = [f"'knobel {key} {name}'" for key, group in _GROUPS.items() if name in group.names]
        if meant and not ctx.resilient_parsing:
            ctx.fail(f"No such command '{name}'. Did you mean {listed(meant, 'or')}?")
        return super().resolve_command(ctx, args)


def _new_app(summary: str, examples: list[str], group_class: type[TyperGroup]) -> typer.Typer:
    return typer.Typer(
        cls=group_class,
        help=summary,
        epilog=_examples_text(examples),
        no_args_is_help=True,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )


def _examples_text(examples: list[str]) -> str:
    # \b keeps the lines from being wrapped.
    return "\b\nExample:\n" + "\n".join(f"  knobel {example}" for example in examples)


def _print_version(wanted: bool) -> None:
    if wanted:
        terminal.say(f"knobel {knobel.__version__}")
        raise typer.Exit


def _global_options(
    _version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    pass
