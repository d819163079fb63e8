"""A puzzle cut down to the disks that have to move."""

from typing import NamedTuple

from knobel.models.hanoi.position import Puzzle, Rule

Places = tuple[int, ...]


class Task(NamedTuple):
    start: Places
    goals: tuple[Places, ...]
    pegs: int
    rule: Rule

    @classmethod
    def of(cls, puzzle: Puzzle) -> "Task":
        """Drop the largest disks that lie on their goal pegs: they are never in the way."""
        start, pegs = puzzle.start.places, puzzle.start.pegs
        goals = tuple(goal.places for goal in puzzle.goals)
        if not puzzle.goal and (puzzle.rule is Rule.CLASSIC or puzzle.solved):
            # If the largest disk moved, swapping two pegs from then on would save that move.
            goals = (goals[start[-1]],)
        disks = len(start)
        while disks and all(goal[disks - 1] == start[disks - 1] for goal in goals):
            disks -= 1
        return cls(start[:disks], tuple(goal[:disks] for goal in goals), pegs, puzzle.rule)

    @property
    def disks(self) -> int:
        return len(self.start)

    @property
    def states(self) -> int:
        return int(self.pegs**self.disks)
