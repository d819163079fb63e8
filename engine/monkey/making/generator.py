"""Making puzzles with exactly one solution: plant one, search for a second, and retry."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice
from random import Random
from typing import TypeVar

from knobel.engine.monkey.backtrack import solver as backtrack
from knobel.engine.monkey.making.difficulty import MOST_WORK, Difficulty, expected_layouts, grade
from knobel.engine.monkey.results import Tally
from knobel.engine.watch import Watch
from knobel.models.errors import InputError
from knobel.models.monkey.puzzle import SIDES, Card, Cell, Label, Puzzle, check_size
from knobel.models.words import plural

T = TypeVar("T")

ANIMALS = ("monkey", "fish", "cat", "owl", "rabbit", "turtle", "bee", "frog")
_TRIES = 3000
_SMALL = backtrack.SMALL / 20  # Many searches together repay loading the compiled one.
_MOST_CHANCE_SOLUTIONS = 200  # Expected of random cards; with more, a unique one is out of reach.
_MOST_PROOF_WORK = 1e11
# Seams take as many heads as tails. If the outer edges are mostly heads, fewer cards fit together.
_OUTER_HEADS = {Difficulty.EASY: 0.9, Difficulty.MEDIUM: 0.75, Difficulty.HARD: 0.7, None: 0.7}


def generate(
    rows: int,
    cols: int,
    pictures: int | None,
    seed: int,
    difficulty: Difficulty | None,
    watch: Watch,
) -> Puzzle:
    check_size(rows, cols)
    pictures = _settle_pictures(rows, cols, pictures, graded=difficulty is not None)
    heads = [Label(f"{name}+", f"{name}-") for name in map(_picture_name, range(pictures))]
    wishes = [f"{rows}x{cols}", plural(pictures, "picture"), difficulty, f"seed {seed}"]
    name = "Knobel " + ", ".join(filter(None, wishes))
    random = Random(str(seed))  # As an integer, a seed and its negative would be the same.
    for _ in range(_TRIES):
        watch.check()
        puzzle = Puzzle(
            rows, cols, _plant(rows, cols, heads, _OUTER_HEADS[difficulty], random), name=name
        )
        looks = {card.turned(turns) for card in puzzle.cards for turns in puzzle.turns}
        if len(looks) < 4 * len(puzzle.cards):  # Identical or symmetric cards give too much away.
            continue
        if len(list(islice(backtrack.search(puzzle, watch, Tally(), small=_SMALL), 2))) > 1:
            continue
        if not difficulty or ((g := grade(puzzle, watch, _SMALL)) and g.difficulty is difficulty):
            return puzzle
    remedy = "another difficulty or number of pictures" if difficulty else "more pictures"
    raise InputError(f"none of {_TRIES:,} sets of cards met this request; try {remedy}.")


def _picture_name(index: int) -> str:
    lap, animal = divmod(index, len(ANIMALS))
    return ANIMALS[animal] + (str(lap + 1) if lap else "")


def _settle_pictures(rows: int, cols: int, pictures: int | None, *, graded: bool) -> int:
    def feasible(count: int, chance_solutions: float, work: float) -> bool:
        layouts = expected_layouts(rows, cols, 2 * count)
        return layouts[-1] / 4 <= chance_solutions and sum(layouts) <= work

    most = 2 * rows * cols + rows + cols  # One for each seam and outer edge.
    usual = next((n for n in range(4, most) if feasible(n, 5, MOST_WORK / 4)), most)
    if pictures is None:
        return usual
    if not 1 <= pictures <= most:
        raise InputError(f"{rows}x{cols} has room for 1 to {most} pictures; try {usual}.")
    request = f"{rows}x{cols} with {plural(pictures, 'picture')}"
    if not feasible(pictures, _MOST_CHANCE_SOLUTIONS, float("inf")):
        raise InputError(f"{request} has many solutions whatever the cards; try {usual} pictures.")
    if not feasible(pictures, _MOST_CHANCE_SOLUTIONS, MOST_WORK if graded else _MOST_PROOF_WORK):
        task = "grade" if graded else "prove unique"
        raise InputError(f"{request} would take too long to {task}; try {usual} pictures.")
    return pictures


def _plant(
    rows: int, cols: int, heads: list[Label], outer_heads: float, random: Random
) -> tuple[Card, ...]:
    """The cards of a solved board with all pictures about as common, shuffled and turned."""
    cells = [Cell(row, col) for row in range(rows) for col in range(cols)]
    board = set(cells)
    seams = [(c, side) for c in cells for side in SIDES[1:3] if c.neighbour(side) in board]
    outer = [(c, side) for c in cells for side in SIDES if c.neighbour(side) not in board]
    uses = Counter(dict.fromkeys(heads, 0))
    edges = {}
    for cell, side in _shuffled(seams, random) + _shuffled(outer, random):
        head = min(uses, key=uses.__getitem__)
        is_seam = cell.neighbour(side) in board
        uses[head] += 1 + is_seam
        label = head if random.random() < (0.5 if is_seam else outer_heads) else head.partner
        edges[cell, side], edges[cell.neighbour(side), side.opposite] = label, label.partner
    cards = []
    for number, cell in enumerate(_shuffled(cells, random), 1):
        card = Card(str(number), tuple(edges[cell, side] for side in SIDES))
        cards.append(Card(card.id, card.turned(int(4 * random.random()))))
    return tuple(cards)


def _shuffled(items: Sequence[T], random: Random) -> list[T]:
    """Python keeps only `random()` the same from version to version, and not `shuffle`."""
    return sorted(items, key=lambda _: random.random())
