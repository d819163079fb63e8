"""The game in a browser. It carries each position's distance to the goal, from the state graph.

`main.js` is the way in to its scripts, and names the others.
"""

import struct
from base64 import b64encode
from dataclasses import replace

from knobel.engine.deadline import Deadline
from knobel.engine.hanoi import graph
from knobel.engine.hanoi.task import Task
from knobel.models.errors import InputError
from knobel.models.hanoi.position import Position, Puzzle
from knobel.render.page import Language, assemble

MOST_DISKS = 10
MOST_POSITIONS = 80_000  # With those for fewer disks, their distances take under 300 kB.


def page(puzzle: Puzzle, *, tips: bool, language: Language | None) -> str:
    start, goal = puzzle.start, puzzle.goal
    return assemble(
        body="hanoi/page/body.html",
        styles=[f"hanoi/page/{name}.css" for name in ("layout", "board", "lesson")],
        script="hanoi/page/main.js",
        title="The Towers of Hanoi",
        identity=f"hanoi {start} to {goal or 'any'} on {start.pegs} pegs, {puzzle.rule}",
        data={
            "pegs": start.pegs,
            "rule": puzzle.rule,
            "ways": puzzle.rule.ways(start.pegs),
            "disks": start.disks,
            "tips": tips,
            "sizes": {one.start.disks: _described(one) for one in _sizes(puzzle)},
        },
        language=language,
    )


def _sizes(puzzle: Puzzle) -> list[Puzzle]:
    """The puzzle, and its like with each other number of disks that the page can carry."""
    start, goal = puzzle.start, puzzle.goal
    most = max(n for n in range(1, MOST_DISKS + 1) if start.pegs**n <= MOST_POSITIONS)
    if start.disks > most:
        raise InputError(
            f"a page carries up to {most} disks on {start.pegs} pegs, and this puzzle has "
            f"{start.disks:,}; use fewer disks or --pegs, or play in the terminal."
        )
    if goal and not goal.is_tower:
        return [puzzle]
    fewest = 1 if goal else min(2, start.disks)  # One disk is a tower wherever it lies.
    return [puzzle if n == start.disks else _resized(puzzle, n) for n in range(fewest, most + 1)]


def _resized(puzzle: Puzzle, disks: int) -> Puzzle:
    """From tower to tower. Where any tower is the goal, the disks are dealt round the pegs."""
    pegs = puzzle.start.pegs
    if not puzzle.goal:
        return replace(puzzle, start=Position(tuple(n % pegs for n in range(disks)), pegs))
    target = puzzle.goal.places[0]
    source = next(peg for peg in (puzzle.start.places[-1], 0, pegs - 1) if peg != target)
    start, goal = (Position.tower(disks, peg, pegs) for peg in (source, target))
    return Puzzle(start, goal, puzzle.rule)


def _described(puzzle: Puzzle) -> dict[str, object]:
    start, goals = puzzle.start, tuple(goal.places for goal in puzzle.goals)
    distances = graph.distances(Task(start.places, goals, start.pegs, puzzle.rule), Deadline())
    return {
        "start": start.places,
        "goal": puzzle.goal and puzzle.goal.places,
        "distances": b64encode(struct.pack(f">{len(distances)}H", *distances)).decode(),
    }
