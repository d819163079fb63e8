"""Picks a random position that is an exact number of moves from the goal.

For a tower on three pegs, the formula gives one directly. Otherwise a breadth-first search runs
backwards from the goal, and the position is drawn from the layer at that depth.
"""

from itertools import islice
from random import Random

from knobel.engine.deadline import Deadline
from knobel.engine.hanoi import formula
from knobel.engine.hanoi.limits import Limits
from knobel.engine.hanoi.solving import graph_is_quick, import_graph, import_search
from knobel.engine.hanoi.task import Places, Task
from knobel.models.errors import InputError
from knobel.models.hanoi.position import Position, Puzzle
from knobel.models.words import plural


def scramble(puzzle: Puzzle, distance: int, seed: int | None, limits: Limits) -> Puzzle:
    """The same goal, from a random position that is exactly `distance` moves away."""
    if distance < 0:
        raise InputError(f"cannot scramble by {distance} moves; give a number from 0 up.")
    random = Random(seed)
    task = Task.with_all_disks(puzzle)
    goal_is_tower = not puzzle.goal or puzzle.goal.is_tower

    places: Places | None = None
    if formula.applies(task) and task.pegs == 3 and goal_is_tower:
        # If any tower will do, the largest disk never has to move.
        moving_disks = task.disks if puzzle.goal else task.disks - 1
        if distance < 2**moving_disks:
            places = formula.places_at(distance, task.disks, task.goals[-1][0], random)
    elif graph_is_quick(task):
        places = _from_graph(distance, task, limits.deadline, random)
    else:
        import_search(limits.deadline)
        from knobel.engine.hanoi import bidirectional_bfs

        places = bidirectional_bfs.position_at(distance, task, limits, random)

    if places is None:
        raise InputError(
            f"with {plural(task.disks, 'disk')}, no position is {plural(distance, 'move')} from "
            "the goal; scramble less, or use more disks."
        )
    return Puzzle(Position(places, task.pegs), puzzle.goal, puzzle.rule)


def _from_graph(distance: int, task: Task, deadline: Deadline, random: Random) -> Places | None:
    import_graph(deadline)
    from knobel.engine.hanoi import graph

    layers = graph.layers_from_goal(task, deadline)
    skipped_layers = min(distance, task.states)  # `islice` refuses huge numbers.
    layer = next(islice(layers, skipped_layers, None), [])
    nodes = sorted(layer)
    if not nodes:
        return None
    # Unlike `choice`, `random` gives the same numbers for a seed in every version of Python.
    node = nodes[int(random.random() * len(nodes))]
    return graph.places_of(node, task.disks, task.pegs)
