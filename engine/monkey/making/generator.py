"""Generates a puzzle with exactly one solution, by rejection sampling with a planted solution.

Each try labels a solved board at random and cuts it into cards. The backtracking solver then looks
for a second solution, and the try is rejected if there is one.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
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
MAX_TRIES = 3000
# The generator runs many searches, so loading the compiled solver pays off for smaller ones.
_MAX_PYTHON_NODES = backtrack.PYTHON_NODE_LIMIT / 20
# Seams use as many heads as tails. The more outer edges show heads, the fewer cards fit each
# other, and the easier the puzzle is.
_SHARE_OF_OUTER_HEADS = {
    Difficulty.EASY: 0.9,
    Difficulty.MEDIUM: 0.75,
    Difficulty.HARD: 0.7,
    None: 0.7,
}


def generate(
    request: GenerateRequest,
    pictures: int | None,
    seed: int,
    deadline: Deadline,
    max_tries: int = MAX_TRIES,
) -> Puzzle:
    """Return a puzzle with one distinct solution. The same arguments give the same puzzle."""
    pictures = request.choose_picture_count(pictures)
    difficulty = request.difficulty
    # A picture's two halves are called its head (+) and its tail (-).
    heads = [Label(f"{name}+", f"{name}-") for name in map(_picture_name, range(pictures))]
    details = [request.title, plural(pictures, "picture"), difficulty, f"seed {seed}"]
    name = "Knobel " + ", ".join(filter(None, details))
    random = seeded_random(seed)
    for _ in range(max_tries):
        deadline.check()
        labels = _label_solved_board(request.board, heads, difficulty, random)
        puzzle = cut_into_cards(request, labels, name, random)
        if _has_duplicate_orientations(puzzle) or _has_second_solution(puzzle, deadline):
            continue
        if difficulty is None or _difficulty_of(puzzle, deadline) is difficulty:
            return puzzle
    remedy = "another difficulty or number of pictures" if difficulty else "more pictures"
    raise InputError(f"none of {max_tries:,} sets of cards met this request; try {remedy}.")


def _picture_name(index: int) -> str:
    """After the last animal, the names go on with monkey2, fish2, and so on."""
    repetition, animal = divmod(index, len(ANIMALS))
    suffix = str(repetition + 1) if repetition else ""
    return ANIMALS[animal] + suffix


def _has_duplicate_orientations(puzzle: Puzzle) -> bool:
    """Whether two cards are identical or one is symmetric, which makes a puzzle too easy."""
    groups = placements_by_orientation(puzzle, puzzle.cards)
    return any(len(placements) > 1 for placements in groups.values())


def _has_second_solution(puzzle: Puzzle, deadline: Deadline) -> bool:
    solutions = backtrack.find_solutions(
        puzzle, deadline, Tally(), python_node_limit=_MAX_PYTHON_NODES
    )
    return len(list(islice(solutions, 2))) > 1


def _difficulty_of(puzzle: Puzzle, deadline: Deadline) -> Difficulty | None:
    result = grade(puzzle, deadline, _MAX_PYTHON_NODES)
    return result.difficulty if result else None


def _label_solved_board(
    board: Board, heads: list[Label], difficulty: Difficulty | None, random: Random
) -> dict[CellSide, Label]:
    """Choose a label for each side, so that all seams match and all pictures are equally common."""
    seam_sides = [side for side, _ in board.seams]
    uses = Counter(dict.fromkeys(heads, 0))
    labels = {}
    for side in shuffled(seam_sides, random) + shuffled(board.outer, random):
        head = min(uses, key=uses.__getitem__)  # The picture that is used least so far.
        opposite = board.across(*side)
        chance_of_head = 0.5 if opposite else _SHARE_OF_OUTER_HEADS[difficulty]
        labels[side] = head if random.random() < chance_of_head else head.partner
        uses[head] += 1
        if opposite:
            labels[opposite] = labels[side].partner
            uses[head] += 1
    return labels


def cut_into_cards(
    request: GenerateRequest, labels: Mapping[CellSide, Label], name: str, random: Random
) -> Puzzle:
    """Return the puzzle whose cards are the labelled board's cells: shuffled, turned, flipped."""
    board = request.board
    solution = {}
    for number, cell in enumerate(shuffled(board.cells, random), 1):
        in_place = Card(str(number), tuple(labels[cell, side] for side in board.sides(cell)))
        turns = int(board.edges * random.random())
        card = Card(in_place.id, in_place.turned(turns))
        if request.flip and random.random() < 0.5:
            # These edges become the back of a card, which lies face down in the solution.
            front = Card(card.id, card.edges[::-1])
            card = front.flipped()
        solution[cell] = Placement(card, -turns % board.edges)
    return Puzzle.on(
        board,
        [placement.card.front for placement in solution.values()],
        name=name,
        frame=[labels[side].partner for side in board.rim] if request.frame else (),
        clues=islice(solution.items(), request.clues),
        flip=request.flip,
    )


def seeded_random(seed: int) -> Random:
    return Random(str(seed))  # As an integer, a seed and its negative would give the same numbers.


def shuffled(items: Sequence[T], random: Random) -> list[T]:
    """Shuffle with `random()` alone: Python may change `shuffle` between versions, but not that."""
    return sorted(items, key=lambda _: random.random())
