"""Draws a position in the terminal, and describes positions and moves in words."""

from collections.abc import Iterator
from itertools import groupby

from knobel.cli import terminal
from knobel.cli.terminal import Line, Span
from knobel.hanoi import Move, Position, Puzzle, Rule
from knobel.models.hanoi.position import PEG_NAMES
from knobel.models.words import plural

_COLOURS = ("red", "yellow", "green", "cyan", "blue", "magenta")
_MAX_DRAWN_DISKS = 14  # Together with the game's messages, that fills 24 lines.
_MAX_RUNS = 12


def draw_puzzle(puzzle: Puzzle) -> None:
    draw_pegs(puzzle.start)
    terminal.paragraph(describe_puzzle(puzzle))


def draw_pegs(position: Position) -> None:
    if position.disks <= _MAX_DRAWN_DISKS:
        terminal.draw(_drawing(position))


def _drawing(position: Position) -> Iterator[Line]:
    """Disks are bars around their number; where those are too wide, only the numbers."""
    as_bars = position.pegs * (2 * position.disks + 4) <= terminal.columns()
    width = 2 * position.disks + 3 if as_bars else 5
    stacks = position.stacks
    for level in range(position.disks, -1, -1):
        line = []
        for stack in stacks:
            if level < len(stack):
                disk = stack[level]
                bar = f"{disk:█^{2 * disk + 1}}" if as_bars else f"({disk})"
                line.append(Span(f"{bar:^{width}} ", _COLOURS[(disk - 1) % len(_COLOURS)]))
            else:
                line.append(Span(f"{'│':^{width}} ", "dim"))
        yield line
    yield [Span(f"{f' {name} ':─^{width}} ", "bold") for name in PEG_NAMES[: position.pegs]]


def describe_puzzle(puzzle: Puzzle) -> str:
    goal = puzzle.goal
    if goal is None or goal.is_tower:
        wanted = f"a tower on {PEG_NAMES[goal.places[0]] if goal else 'any peg'}"
    else:
        wanted = stacks_text(goal)
    rule = "" if puzzle.rule is Rule.CLASSIC else f" Rule: {puzzle.rule}."
    return f"Position, bottom to top: {stacks_text(puzzle.start)}. Goal: {wanted}.{rule}"


def stacks_text(position: Position) -> str:
    return " ".join(
        f"{name}[{_runs(stack)}]" for name, stack in zip(PEG_NAMES, position.stacks, strict=False)
    )


def _runs(stack: list[int]) -> str:
    """A stack with runs of consecutive disks shortened: `9..5 2 1`. A long one shows its ends."""
    runs = []
    # Within a run, the level rises as the disk's number falls, so their sum stays the same.
    for _, group in groupby(enumerate(stack), key=sum):
        disks = [str(disk) for _, disk in group]
        runs += disks if len(disks) < 5 else [f"{disks[0]}..{disks[-1]}"]
    if len(runs) > _MAX_RUNS:
        runs[3:-6] = [f"(and so on: {plural(len(stack), 'disk')} in all)"]
    return " ".join(runs)


def describe_move(move: Move) -> str:
    return f"{move} (disk {move.disk} from {PEG_NAMES[move.source]} to {PEG_NAMES[move.target]})"
