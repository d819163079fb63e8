"""Builds the HTML page of the Hanoi game.

The page needs no solver: it stores every position's distance to the goal, computed here from the
state graph. The scripts start at main.js.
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

MAX_DISKS = 10
MAX_POSITIONS = 80_000  # This keeps all the distance tables of a page under 300 kB.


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
            "sizes": {one.start.disks: _puzzle_data(one) for one in _selectable_puzzles(puzzle)},
        },
        language=language,
    )


def _selectable_puzzles(puzzle: Puzzle) -> list[Puzzle]:
    """The puzzle itself, and a similar one for each other number of disks that the page offers."""
    start, goal = puzzle.start, puzzle.goal
    max_disks = max(n for n in range(1, MAX_DISKS + 1) if start.pegs**n <= MAX_POSITIONS)
    if start.disks > max_disks:
        raise InputError(
            f"a page can show up to {max_disks} disks on {start.pegs} pegs, and this puzzle has "
            f"{start.disks:,}; use fewer disks or --pegs, or play in the terminal."
        )
    if goal and not goal.is_tower:
        return [puzzle]
    min_disks = 1 if goal else min(2, start.disks)  # A single disk is already a tower.
    return [
        puzzle if disks == start.disks else _with_disks(puzzle, disks)
        for disks in range(min_disks, max_disks + 1)
    ]


def _with_disks(puzzle: Puzzle, disks: int) -> Puzzle:
    """The same goal with this many disks. They start as a tower, unless any tower is the goal."""
    pegs = puzzle.start.pegs
    if not puzzle.goal:
        spread_out = tuple(disk % pegs for disk in range(disks))
        return replace(puzzle, start=Position(spread_out, pegs))
    target = puzzle.goal.places[0]
    source = next(peg for peg in (puzzle.start.places[-1], 0, pegs - 1) if peg != target)
    start = Position.tower(disks, source, pegs)
    goal = Position.tower(disks, target, pegs)
    return Puzzle(start, goal, puzzle.rule)


def _puzzle_data(puzzle: Puzzle) -> dict[str, object]:
    start = puzzle.start
    goals = tuple(goal.places for goal in puzzle.goals)
    distances = graph.distances(Task(start.places, goals, start.pegs, puzzle.rule), Deadline())
    packed = struct.pack(f">{len(distances)}H", *distances)  # Big-endian, two bytes each.
    return {
        "start": start.places,
        "goal": puzzle.goal and puzzle.goal.places,
        "distances": b64encode(packed).decode(),
    }
