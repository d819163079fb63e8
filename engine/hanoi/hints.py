"""The best next move, and the reason for it."""

from dataclasses import dataclass

from knobel.engine.hanoi import formula
from knobel.engine.hanoi.limits import Limits
from knobel.engine.hanoi.route import Route
from knobel.engine.hanoi.solving import Distance, Method, Stats, find_route, is_proven
from knobel.engine.hanoi.task import Task
from knobel.models.hanoi.position import PEG_NAMES, Move, Puzzle, Rule
from knobel.models.words import listed, plural


@dataclass(frozen=True)
class Hint(Distance):
    """`move` is None at the goal. `distance` counts it too."""

    move: Move | None
    why: str


def hint(puzzle: Puzzle, method: Method, limits: Limits) -> Hint:
    task = Task.of(puzzle)
    route, method = find_route(task, method, limits)
    move = next(route.moves(), None)
    if move is None:
        why = "The goal is reached."
    else:
        why = " ".join([*_disks_in_place(task, puzzle), *_purpose(task, route, move)])
    stats = Stats(limits.deadline.seconds)
    return Hint(route.length, method, is_proven(task, method), stats, move, why)


def _disks(smallest: int, largest: int) -> str:
    if smallest == largest:
        return f"disk {smallest}"
    return f"disks {smallest} {'and' if largest == smallest + 1 else 'to'} {largest}"


def _disks_in_place(task: Task, puzzle: Puzzle) -> list[str]:
    if task.disks == puzzle.start.disks:
        return []
    settled = _disks(task.disks + 1, puzzle.start.disks).capitalize()
    verb = "lies" if task.disks + 1 == puzzle.start.disks else "lie"
    return [f"{settled} already {verb} in place, so only {_disks(1, task.disks)} must follow."]


def _purpose(task: Task, route: Route, move: Move) -> list[str]:
    goal = task.goals[0]
    if task.pegs == 3 and task.rule is Rule.CLASSIC and len(set(goal)) == 1:
        return _towards_tower(formula.needed_moves(task.start, goal[0]))

    largest = next(disk for disk in range(task.disks, 0, -1) if any(route.moves_of(disk)))
    own = list(route.moves_of(largest))
    stops = [PEG_NAMES[step.target] for _, step in own]
    detour = f", and the shortest way takes it over {listed(stops[:-1])}" if stops[1:] else ""
    aim = f"Disk {largest} must go from {PEG_NAMES[own[0][1].source]} to {stops[-1]}{detour}."
    if move.disk == largest:
        return [aim, f"Its way to {stops[0]} is free now."]
    clearing = plural(own[0][0], "move")
    return [aim, f"Clearing its way to {stops[0]} takes {clearing}, and starts with this one."]


def _towards_tower(needed: list[Move]) -> list[str]:
    """Each of the `needed` moves waits for the next, and the last can be made now."""
    first, now = needed[0], needed[-1]
    aim = f"Disk {first.disk} must go from {PEG_NAMES[first.source]} to {PEG_NAMES[first.target]}"
    if now == first:
        return [f"{aim}, and its way is free."]
    third = PEG_NAMES[3 - first.source - first.target]
    verb = "goes to" if first.disk == 2 else "gather on"
    sentences = [f"{aim}, so {_disks(1, first.disk - 1)} first {verb} {third}."]
    if len(needed) > 2:
        waiting = needed[-2]
        sentences.append(
            f"On the way, disk {waiting.disk} must go to {PEG_NAMES[waiting.target]}, "
            f"and moving disk {now.disk} makes room for that."
        )
    elif first.disk > 2:
        sentences.append(
            f"Disk {now.disk} is the largest that is not there yet, and is free to go."
        )
    return sentences + _rule_of_thumb(needed)


def _rule_of_thumb(needed: list[Move]) -> list[str]:
    """It applies where disk 1 tops a stack of consecutive disks that must move as a whole."""
    stack = [
        move
        for size, move in enumerate(reversed(needed), 1)
        if move.disk == size and move.source == needed[-1].source
    ]
    size = next((n for n, move in enumerate(stack) if move.disk != n + 1), len(stack))
    if size < 2:
        return []
    parity, where = ("odd", "that target") if size % 2 else ("even", "the spare peg")
    return [
        f"Rule of thumb: {size} disks are to move to {PEG_NAMES[stack[size - 1].target]}, an "
        f"{parity} number, so disk 1 goes to {where}, {PEG_NAMES[needed[-1].target]}."
    ]
