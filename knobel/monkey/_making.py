"""Making and examining puzzles."""

from dataclasses import dataclass
from random import randrange
from threading import Event

from knobel.engine.monkey.making import difficulty as grading
from knobel.engine.monkey.making import generator, sameness
from knobel.engine.monkey.making.difficulty import Difficulty, Grade
from knobel.engine.monkey.results import Correspondence
from knobel.engine.watch import Watch
from knobel.models.errors import choose
from knobel.models.monkey.census import Supply, label_warnings, supplies
from knobel.models.monkey.puzzle import Puzzle
from knobel.models.monkey.reading.settings import parse_size


@dataclass(frozen=True)
class Description:
    """How often each label occurs, what looks like a typo, and a small puzzle's grade."""

    supplies: tuple[Supply, ...]
    warnings: tuple[str, ...]
    grade: Grade | None


def describe(puzzle: Puzzle) -> Description:
    """Count the labels, and measure the work of the reference search.

    >>> from knobel import monkey
    >>> monkey.describe(monkey.parse("red+ red- red+ rde-")).warnings
    ('"rde-" on card 1 has no partner on any card; is it "red-"?',)
    """
    grade = grading.grade(puzzle, Watch())
    return Description(tuple(supplies(puzzle)), tuple(label_warnings(puzzle)), grade)


def generate(
    size: str = "3x3",
    *,
    pictures: int | None = None,
    seed: int | None = None,
    difficulty: str | None = None,
    time_limit: float | None = 60,
    cancel: Event | None = None,
) -> Puzzle:
    """A puzzle with exactly one distinct solution. Its name records the seed that repeats it.

    >>> from knobel import monkey
    >>> monkey.count(monkey.generate("3x3", pictures=4, seed=1)).distinct
    1
    """
    return generator.generate(
        *parse_size(size.strip()),
        pictures,
        randrange(1_000_000) if seed is None else seed,
        None if difficulty is None else choose(Difficulty, difficulty),
        Watch(time_limit, cancel),
    )


def same(
    first: Puzzle, second: Puzzle, *, time_limit: float | None = None, cancel: Event | None = None
) -> Correspondence | None:
    """How one puzzle is the other under other pictures, or None.

    The boards may lie turned. Mirror images differ, unless the cards may be flipped.

    >>> from knobel import monkey
    >>> monkey.same(monkey.parse("a+ a+ a+ b"), monkey.parse("x y- y- y-")).labels
    {'a+': 'y-', 'b': 'x'}
    """
    return sameness.correspondence(first, second, Watch(time_limit, cancel))
