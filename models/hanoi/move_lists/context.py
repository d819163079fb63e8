"""What the stages of reading share: what is known about the puzzle, and the messages so far."""

from collections.abc import Callable
from dataclasses import dataclass, field

from knobel.models.hanoi.position import Position


@dataclass
class Context:
    """`start` and `goal` are None where the caller has not given them.

    `first_peg` is the number of peg A, if the user has stated it. `poll` is called often, and
    raises to stop the reading. `warnings` collects doubts, and `conventions` collects phrases
    that say how the list was understood.
    """

    start: Position | None = None
    goal: Position | None = None
    first_peg: int | None = None
    poll: Callable[[], None] = lambda: None
    warnings: list[str] = field(default_factory=list)
    conventions: list[str] = field(default_factory=list)

    @property
    def pegs(self) -> int:
        return self.start.pegs if self.start else 3

    def warn(self, sentence: str) -> None:
        self.warnings.append(sentence)

    def for_trial(self) -> "Context":
        """A copy for trying out a reading, whose warnings are thrown away."""
        return Context(self.start, self.goal, self.first_peg, self.poll)
