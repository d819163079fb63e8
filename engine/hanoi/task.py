"""A puzzle in the form that the solving methods take: plain tuples, and a list of goals."""

from typing import NamedTuple

from knobel.models.hanoi.position import Puzzle, Rule

Places = tuple[int, ...]  # The peg of each disk, smallest disk first.


class Task(NamedTuple):
    """Reach any one of `goals`. There are several if a tower on any peg will do."""

    start: Places
    goals: tuple[Places, ...]
    pegs: int
    rule: Rule

    @classmethod
    def with_all_disks(cls, puzzle: Puzzle) -> "Task":
        goals = tuple(goal.places for goal in puzzle.goals)
        return cls(puzzle.start.places, goals, puzzle.start.pegs, puzzle.rule)

    @classmethod
    def of(cls, puzzle: Puzzle) -> "Task":
        """Without the largest disks that already lie on their goal pegs: they block no move."""
        start, goals, pegs, rule = cls.with_all_disks(puzzle)
        if not puzzle.goal and (rule is Rule.CLASSIC or puzzle.solved):
            # The nearest tower is on the peg of the largest disk. If that disk moved, swapping
            # its two pegs in all later moves would give a solution that is one move shorter.
            goals = (goals[start[-1]],)
        disks = len(start)
        while disks and all(goal[disks - 1] == start[disks - 1] for goal in goals):
            disks -= 1
        return cls(start[:disks], tuple(goal[:disks] for goal in goals), pegs, rule)

    @property
    def disks(self) -> int:
        return len(self.start)

    @property
    def states(self) -> int:
        """The number of positions, which are the nodes of the state graph."""
        return int(self.pegs**self.disks)

    @property
    def edge_count(self) -> int:
        """The number of edges of the state graph."""
        # Between two pegs, one move is legal unless both are empty. It goes each way equally often.
        both_empty = int((self.pegs - 2) ** self.disks)
        moves_each_way = (self.states - both_empty) // 2
        moves = len(self.rule.ways(self.pegs)) * moves_each_way
        return moves if self.rule is Rule.CYCLIC else moves // 2
