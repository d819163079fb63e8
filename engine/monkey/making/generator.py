"""Making puzzles with exactly one solution: plant one, search for a second, and retry."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice
from random import Random
from typing import TypeVar

from knobel.engine.deadline import Deadline
from knobel.engine.monkey.backtrack import solver as backtrack
from knobel.engine.monkey.making.difficulty import Difficulty, grade
from knobel.engine.monkey.making.request import GenerateRequest
from knobel.engine.monkey.results import Tally
from knobel.models.errors import InputError
from knobel.models.monkey.equivalence import placements_by_orientation
from knobel.models.monkey.puzzle import Board, Card, CellSide, Label, Placement, Puzzle
from knobel.models.words import plural

T = TypeVar("T")

ANIMALS = ("monkey", "fish", "cat", "owl", "rabbit", "turtle", "bee", "frog")
_TRIES = 3000
_SMALL = backtrack.SMALL / 20  # Many searches together repay loading the compiled one.
# Seams take as many heads as tails. If the outer edges are mostly heads, fewer cards fit together.
_SHARE_OF_OUTER_HEADS = {
    Difficulty.EASY: 0.9,
    Difficulty.MEDIUM: 0.75,
    Difficulty.HARD: 0.7,
    None: 0.7,
}


def generate(
    request: GenerateRequest, pictures: int | None, seed: int, deadline: Deadline
) -> Puzzle:
    pictures, difficulty = request.choose_picture_count(pictures), request.difficulty
    heads = [Label(f"{name}+", f"{name}-") for name in map(_picture_name, range(pictures))]
    wishes = [request.title, plural(pictures, "picture"), difficulty, f"seed {seed}"]
    name = "Knobel " + ", ".join(filter(None, wishes))
    random = Random(str(seed))  # As an integer, a seed and its negative would be the same.
    for _ in range(_TRIES):
        deadline.check()
        shown = _label_solved_board(request.board, heads, _SHARE_OF_OUTER_HEADS[difficulty], random)
        puzzle = cut_into_cards(request, shown, name, random)
        # Identical or symmetric cards give too much away.
        if any(len(ways) > 1 for ways in placements_by_orientation(puzzle, puzzle.cards).values()):
            continue
        if len(list(islice(backtrack.search(puzzle, deadline, Tally(), small=_SMALL), 2))) > 1:
            continue
        if not difficulty or (
            (g := grade(puzzle, deadline, _SMALL)) and g.difficulty is difficulty
        ):
            return puzzle
    remedy = "another difficulty or number of pictures" if difficulty else "more pictures"
    raise InputError(f"none of {_TRIES:,} sets of cards met this request; try {remedy}.")


def _picture_name(index: int) -> str:
    lap, animal = divmod(index, len(ANIMALS))
    return ANIMALS[animal] + (str(lap + 1) if lap else "")


def _label_solved_board(
    board: Board, heads: list[Label], outer_heads: float, random: Random
) -> dict[CellSide, Label]:
    """The label on each side of a solved board, with all pictures about as common."""
    seams = [here for here, _ in board.seams]
    uses = Counter(dict.fromkeys(heads, 0))
    shown = {}
    for here in shuffled(seams, random) + shuffled(board.outer, random):
        head, there = min(uses, key=uses.__getitem__), board.across(*here)
        uses[head] += 2 if there else 1
        shown[here] = head if random.random() < (0.5 if there else outer_heads) else head.partner
        if there:
            shown[there] = shown[here].partner
    return shown


def cut_into_cards(
    request: GenerateRequest, shown: dict[CellSide, Label], name: str, random: Random
) -> Puzzle:
    """The puzzle whose cards are those of the painted board: shuffled, turned and flipped."""
    board = request.board
    solution = {}
    for number, cell in enumerate(shuffled(board.cells, random), 1):
        look = Card(str(number), tuple(shown[cell, side] for side in board.sides(cell)))
        turns = int(board.edges * random.random())
        face = Card(look.id, look.turned(turns))
        if request.flip and random.random() < 0.5:
            face = Card(face.id, face.edges[::-1]).flipped()
        solution[cell] = Placement(face, -turns % board.edges)
    return Puzzle.on(
        board,
        [placement.card.front for placement in solution.values()],
        name=name,
        frame=[shown[outer].partner for outer in board.rim] if request.frame else (),
        clues=islice(solution.items(), request.clues),
        flip=request.flip,
    )


def shuffled(items: Sequence[T], random: Random) -> list[T]:
    """Python keeps only `random()` the same from version to version, and not `shuffle`."""
    return sorted(items, key=lambda _: random.random())
