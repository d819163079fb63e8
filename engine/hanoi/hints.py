"""Gives the best next move, which is the first of a shortest route, and explains it in words.

The explanation names the largest disk that has to move, and how this move clears its way.
"""

from dataclasses import dataclass

from knobel.engine.hanoi import formula
from knobel.engine.hanoi.limits import Limits
from knobel.engine.hanoi.route import Route
from knobel.engine.hanoi.solving import (
    Distance,
    Method,
    Stats,
    choose_method,
    find_route,
    import_graph,
    is_proven,
)
from knobel.engine.hanoi.task import Task
from knobel.models.hanoi.position import PEG_NAMES, Move, Puzzle, Rule
from knobel.models.words import listed, plural


@dataclass(frozen=True)
class Hint(Distance):
    """`move` is None at the goal. `distance` includes this move."""

    move: Move | None
    why: str


def hint(puzzle: Puzzle, method: Method, limits: Limits) -> Hint:
    task = Task.of(puzzle)
    method = choose_method(task, method, limits)
    move, route = _best_move(task, method, limits)
    if move is None:
        why = "The goal is reached."
    else:
        why = " ".join([*_disks_in_place(task, puzzle), *_explain(task, route, move)])
    stats = Stats(limits.deadline.seconds)
    return Hint(route.length, method, is_proven(task, method), stats, move, why)


def _best_move(task: Task, method: Method, limits: Limits) -> tuple[Move | None, Route]:
    if method is Method.GRAPH:
        import_graph(limits.deadline)
        from knobel.engine.hanoi import graph

        return graph.hint(task, limits.deadline)
    route = find_route(task, method, limits)
    return route.first_move, route


def _name_disks(smallest: int, largest: int) -> str:
    if smallest == largest:
        return f"disk {smallest}"
    return f"disks {smallest} {'and' if largest == smallest + 1 else 'to'} {largest}"


def _disks_in_place(task: Task, puzzle: Puzzle) -> list[str]:
    if task.disks == puzzle.start.disks:
        return []
    settled = _name_disks(task.disks + 1, puzzle.start.disks).capitalize()
    verb = "lies" if task.disks + 1 == puzzle.start.disks else "lie"
    return [f"{settled} already {verb} in place, so only {_name_disks(1, task.disks)} must follow."]


def _explain(task: Task, route: Route, move: Move) -> list[str]:
    """Sentences that say how `move`, the first of the route, helps the largest disk."""
    goal = task.goals[0]
    if task.pegs == 3 and task.rule is Rule.CLASSIC and len(set(goal)) == 1:
        return _explain_for_tower(formula.needed_moves(task.start, goal[0]))

    largest = next(disk for disk in range(task.disks, 0, -1) if any(route.moves_of(disk)))
    its_moves = list(route.moves_of(largest))
    moves_before, first = its_moves[0]
    stops = [PEG_NAMES[one.target] for _, one in its_moves]
    detour = f", and the shortest way takes it over {listed(stops[:-1])}" if stops[1:] else ""
    aim = f"Disk {largest} must go from {PEG_NAMES[first.source]} to {stops[-1]}{detour}."
    if move.disk == largest:
        return [aim, f"Its way to {stops[0]} is free now."]
    clearing = plural(moves_before, "move")
    return [aim, f"Clearing its way to {stops[0]} takes {clearing}, and starts with this one."]


def _explain_for_tower(needed: list[Move]) -> list[str]:
    """The explanation if the goal is a tower on three pegs, under the classic rule.

    `needed` has the next move of each disk that is out of place, largest first. Each has to wait
    for the next one, and the last can be made now.
    """
    first, now = needed[0], needed[-1]
    aim = f"Disk {first.disk} must go from {PEG_NAMES[first.source]} to {PEG_NAMES[first.target]}"
    if now == first:
        return [f"{aim}, and its way is free."]
    third = PEG_NAMES[formula.third_peg(first.source, first.target)]
    verb = "goes to" if first.disk == 2 else "gather on"
    sentences = [f"{aim}, so {_name_disks(1, first.disk - 1)} first {verb} {third}."]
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
    """The odd-or-even rule. It applies where disks 1 to n are a stack that moves as a whole."""
    stack: list[Move] = []
    for move in reversed(needed):
        if move.disk != len(stack) + 1 or move.source != needed[-1].source:
            break
        stack.append(move)
    size = len(stack)
    if size < 2:
        return []
    parity, where = ("odd", "that target") if size % 2 else ("even", "the spare peg")
    return [
        f"Rule of thumb: {size} disks are to move to {PEG_NAMES[stack[-1].target]}, an "
        f"{parity} number, so disk 1 goes to {where}, {PEG_NAMES[needed[-1].target]}."
    ]
