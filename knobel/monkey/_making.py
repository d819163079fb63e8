"""The public functions that generate, describe and compare puzzles."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from random import randrange
from threading import Event

from knobel.engine.deadline import Deadline
from knobel.engine.monkey.coaching.hints import completion
from knobel.engine.monkey.making import difficulty as grading
from knobel.engine.monkey.making import generator, sameness
from knobel.engine.monkey.making.boards import guess_board
from knobel.engine.monkey.making.difficulty import Difficulty, Grade
from knobel.engine.monkey.making.request import GenerateRequest
from knobel.engine.monkey.results import Correspondence
from knobel.models.errors import InputError, choose
from knobel.models.images import Images
from knobel.models.monkey.label_statistics import Supply, label_warnings, supplies
from knobel.models.monkey.pair_list import PairList
from knobel.models.monkey.puzzle import Board, Puzzle
from knobel.models.monkey.reading.settings import parse_size
from knobel.models.monkey.text_labels import require_exact_labels
from knobel.models.words import plural
from knobel.monkey._pairs import generate_from_pairs


@dataclass(frozen=True)
class Description:
    """How often each label occurs, what looks like a typo, and how hard the puzzle is.

    The `grade` says easy, medium or hard. It compares the work of a search on these cards with the
    work expected for random ones. There is no grade if the puzzle has a frame or clues, or if that
    search would place more than about 200 million cards. `solvable` is then None, as no solution is
    searched for. A puzzle without a solution has no grade either.
    """

    supplies: tuple[Supply, ...]
    warnings: tuple[str, ...]
    grade: Grade | None
    solvable: bool | None = None


def describe(puzzle: Puzzle) -> Description:
    """Count the labels, and grade the puzzle.

    The grade comes from the reference search: plain backtracking in a fixed order of the cells.
    It never changes, so a faster solver does not alter any grade.

    >>> from knobel import monkey
    >>> monkey.describe(monkey.parse("red+ red- red+ rde-")).warnings
    ('"rde-" on card 1 has no partner on any card; is it "red-"?',)
    """
    grade = grading.grade(puzzle, Deadline())
    solvable = None
    if grade:  # The grading has shown that the search is short.
        solution = completion(puzzle, Deadline())
        solvable = solution is not None
    labels = tuple(supplies(puzzle))
    warnings = tuple(label_warnings(puzzle))
    return Description(labels, warnings, grade if solvable else None, solvable)


def generate(
    size: str | None = None,
    *,
    board: Board | str | None = None,
    pairs: PairList | Iterable[Sequence[object] | str] | None = None,
    images: Images | None = None,
    name: str | None = None,
    cards: int | None = None,
    frame: bool = False,
    clues: int = 0,
    flip: bool = False,
    pictures: int | None = None,
    seed: int | None = None,
    difficulty: str | None = None,
    time_limit: float | None = 60,
    cancel: Event | None = None,
) -> Puzzle:
    """A puzzle with exactly one distinct solution. Its default name records the seed.

    Give a `size`, by default 3x3, or a `board`: an outline, or a name. A `triangle` has 9
    triangles and a `hexagon` 7 hexagons, unless `cards` asks for another number that fills one.
    `pictures` is the number of different pictures, by default one that suits the board. They are
    named after animals, and each gives two labels, such as `monkey+` and `monkey-`.

    >>> from knobel import monkey
    >>> monkey.count(monkey.generate("3x3", pictures=4, seed=1)).distinct
    1
    >>> monkey.generate(board="triangle", cards=16, frame=True, seed=1).name
    'Knobel triangle of 16 triangles with a frame, 4 pictures, seed 1'

    With `pairs`, the edges show those texts, and the board fits their number. A row with one text
    is a distractor. `images` is a folder, or the contents of files by name, for texts such as
    `cat.png`. If no puzzle with one solution is found, `NotUniqueError` holds the best one.

    >>> puzzle = monkey.generate(pairs=[("7 * 8", "56"), ("4 * 14", "56"), ("54",)], seed=1)
    >>> len(puzzle.cards), puzzle.texts.fit("56", "4 * 14")
    (3, True)
    """
    seed = randrange(1_000_000) if seed is None else seed
    deadline = Deadline(time_limit, cancel)
    if pairs is not None:
        if frame or clues or flip or pictures is not None or difficulty is not None:
            raise InputError(
                "a puzzle from pairs takes no frame, clues, flips, pictures or difficulty; "
                "leave them out."
            )
        wanted = board if size is None and cards is None else _choose_board(size, board, cards)
        return generate_from_pairs(pairs, wanted, images, name, seed, deadline)
    if images is not None:
        # The pictures are drawn as animals, unless `knobel monkey print` is given images for them.
        raise InputError("images go with pairs here; to replace the animals, give them to print.")
    level = None if difficulty is None else choose(Difficulty, difficulty)
    request = GenerateRequest(_choose_board(size, board, cards), level, frame, clues, flip)
    puzzle = generator.generate(request, pictures, seed, deadline)
    return puzzle if name is None else replace(puzzle, name=name)


def _choose_board(size: str | None, board: Board | str | None, cards: int | None) -> Board:
    if size is not None and board is not None:
        raise InputError("a size and a board both say where the cards lie; give one of them.")
    if board is None:
        board = Board.rectangle(*parse_size("3x3" if size is None else size.strip()))
    elif isinstance(board, str):
        board = guess_board(board, cards)
    if cards not in (None, len(board.cells)):
        raise InputError(
            f"this board takes {plural(len(board.cells), 'card')}, not {cards:,}; "
            "give a number of cards only with a board's name, such as triangle."
        )
    return board


def same(
    first: Puzzle, second: Puzzle, *, time_limit: float | None = None, cancel: Event | None = None
) -> Correspondence | None:
    """Return how the labels and cards correspond if only their names differ, or else None.

    One board may be a rotation of the other. Mirror images differ, unless the cards may be flipped.

    >>> from knobel import monkey
    >>> monkey.same(monkey.parse("a+ a+ a+ b"), monkey.parse("x y- y- y-")).labels
    {'a+': 'y-', 'b': 'x'}
    """
    # Only labels are compared. Refuse a puzzle with texts whose labels cannot say which texts fit,
    # or which cards differ.
    require_exact_labels(first)
    require_exact_labels(second)
    return sameness.correspondence(first, second, Deadline(time_limit, cancel))
