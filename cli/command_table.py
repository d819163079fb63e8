"""Describes commands without importing them, so that only the one that runs has to be loaded."""

from typing import NamedTuple


class Command(NamedTuple):
    name: str
    function: str  # As "module.function", within the group's package.
    example: str  # The arguments of the example in its help.


class CommandGroup(NamedTuple):
    summary: str
    example: str
    tasks: dict[str, list[Command]]  # The commands under each heading of the help.

    @property
    def names(self) -> list[str]:
        return [command.name for commands in self.tasks.values() for command in commands]
