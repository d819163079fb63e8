"""Puzzles and helpers that several test files need."""

import csv
import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import strategies as st

from knobel import monkey
from knobel.monkey import Board, Card, Label, Layout, Placement, Puzzle, Side

ROOT = Path(__file__).parents[1]
DATA = ROOT / "tests" / "data"
LADDER = ROOT / "benchmarks" / "ladder"
FROGS = ROOT / "examples" / "frogs.txt"
SHARED = ROOT.parent / "shared"

SHAPES = [(1, 1), (1, 2), (1, 4), (3, 1), (2, 2), (2, 3), (3, 2)]
OUTLINES = {
    3: ["^", "v^", "^v^", ".^. / ^v^", "^v / v^", "^v^ / v^v", ".^v / ^v.", "^v^v^", "v^v / .v."],
    4: ["x", "xx", "x/x/x", "xx/xx", "xxx/xxx", "x./xx", "xxx/.x.", "xx./.xx", ".x./xxx/.x."],
    6: ["x", "x.x", ".x./x.x", "x.x.x", ".x.x/x.x.", ".x./x.x/.x.", ".x.x./x...x/.x.x."],
}
BOARDS = [Board.parse(text, edges) for edges, texts in OUTLINES.items() for text in texts]
LARGER_BOARDS = [
    Board.parse("xxx / x.x / xxx", 4),
    Board.rectangle(3, 3),
    Board.named("triangle", 3, 9),
    Board.named("triangle", 6, 6),
    Board.named("hexagon", 6, 7),
]
ALPHABET = [
    Label("a+", "a-"),
    Label("s", "s"),
    Label("b+", "b-"),
    Label("t", "t"),
    Label("c+", "c-"),
]


def table(path):
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def outside_rows(name, keep=lambda row: True, slow=lambda row: False):
    """The rows of a table of other people's data, or one skipped case where it is absent."""
    if not (SHARED / name).exists():
        return [pytest.param(None, marks=pytest.mark.skip(reason=f"../shared/{name} is absent"))]
    return [
        pytest.param(row, id=next(iter(row.values())), marks=[pytest.mark.slow] * slow(row))
        for row in table(SHARED / name)
        if keep(row)
    ]


def planted(random, rows, cols, pictures, border=None, rotate=True):
    """A solvable puzzle, shuffled and turned."""
    labels = [one for label in pictures for one in (label, label.partner)]
    blank = Puzzle(rows, cols, tuple(Card(str(n), (labels[0],) * 4) for n in range(rows * cols)))
    edges = {}
    for cell, side in blank.seams():
        edges[cell, side] = label = random.choice(labels)
        edges[cell.neighbour(side), side.opposite] = label.partner
    faces = [
        tuple(edges.get((cell, side)) or border or random.choice(labels) for side in Side)
        for cell in blank.cells
    ]
    random.shuffle(faces)
    cards = [Card(str(number), face) for number, face in enumerate(faces, 1)]
    cards = [Card(card.id, card.turned(random.randrange(4) * rotate)) for card in cards]
    return Puzzle(rows, cols, tuple(cards), border, rotate)


def with_edge(puzzle, index, side, label):
    cards = list(puzzle.cards)
    edges = list(cards[index].edges)
    edges[side] = label
    cards[index] = Card(cards[index].id, tuple(edges))
    return replace(puzzle, cards=tuple(cards))


@st.composite
def puzzles(draw, shapes=SHAPES, fewest_pictures=1, spoil=True):
    """Small puzzles of every kind. Few labels bring identical and symmetric cards."""
    random = draw(st.randoms(use_true_random=True))
    rows, cols = random.choice(shapes)
    pictures = random.sample(ALPHABET, random.randint(fewest_pictures, len(ALPHABET)))
    border = random.choice([None, None, None, Label("0", "0"), pictures[0]])
    puzzle = planted(random, rows, cols, pictures, border, rotate=random.random() < 0.8)
    if spoil and random.random() < 0.3:
        puzzle = with_edge(puzzle, 0, random.randrange(4), random.choice(ALPHABET))
    return puzzle


def planted_on(
    random, board, pictures, *, border=None, frame=False, clues=0, flip=False, rotate=True,
    symmetry=None,
):  # fmt: skip
    """A puzzle on any board, and one solution, whose picture a `symmetry` leaves as it is."""
    labels = [one for label in pictures for one in (label, label.partner)]
    shown = _paint(random, board, labels, border, symmetry)
    numbers = random.sample(range(1, len(board.cells) + 1), len(board.cells))
    placed = {}
    for cell, number in zip(board.cells, numbers, strict=True):
        look = Card(str(number), tuple(shown[cell, side] for side in board.sides(cell)))
        turns = random.randrange(board.edges) * rotate
        face = Card(look.id, look.turned(-turns))
        if flip and random.random() < 0.5:
            face = Card(face.id, face.edges[::-1]).flipped()
        placed[cell] = Placement(face, turns)
    given = random.sample(board.cells, min(clues, len(board.cells)))
    if symmetry and given:
        given = _orbit(given[0], symmetry.cells.get)
    puzzle = Puzzle.on(
        board,
        sorted((one.card.front for one in placed.values()), key=lambda card: int(card.id)),
        border=border,
        rotate=rotate,
        frame=[shown[at].partner for at in board.rim] if frame else (),
        clues=[(cell, placed[cell]) for cell in given],
        flip=flip,
    )
    return puzzle, Layout.of(puzzle, placed)


def _orbit(start, step):
    orbit = [start]
    while (following := step(orbit[-1])) != start:
        orbit.append(following)
    return orbit


def _paint(random, board, labels, border, symmetry):
    """A label for each side of each cell, so that all seams match."""
    shown = dict.fromkeys(board.outer, border) if border else {}
    for start in [*(here for here, _ in board.seams), *board.outer]:
        if start not in shown:
            orbit = _orbit(start, lambda at: symmetry.side(*at)) if symmetry else [start]
            # Where a symmetry swaps the two sides of a seam, the label must fit itself.
            label = ALPHABET[1] if board.across(*start) in orbit else random.choice(labels)
            for at in orbit:
                shown[at] = label
                if beyond := board.across(*at):
                    shown[beyond] = label.partner
    return shown


def random_puzzle(random, boards=BOARDS, *, spoil=True, most_layouts=3000):
    """A puzzle of any shape and mix of rules, often with twins and symmetric solutions.

    `naive` can count it: chance would let at most `most_layouts` partial layouts match.
    """
    board = random.choice(boards)
    while True:
        flip, rotate = random.random() < 0.35, random.random() < 0.8
        pictures = random.sample(ALPHABET, random.choice([1, 1, 2, 2, 3, 5]))
        outside = random.choice(["open", "open", "border", "frame"])
        symmetries = board.rotations + (board.mirrors if flip else ())
        puzzle, _ = planted_on(
            random,
            board,
            pictures,
            border=random.choice([Label("0", "0"), pictures[0]]) if outside == "border" else None,
            frame=outside == "frame" and not board.has_holes,
            clues=random.choice([0, 0, 0, 1, 2]),
            flip=flip,
            rotate=rotate,
            symmetry=random.choice(symmetries) if random.random() < 0.5 else None,
        )
        if spoil and puzzle.free_cards and random.random() < 0.15:
            index = puzzle.cards.index(puzzle.free_cards[0])
            puzzle = with_edge(puzzle, index, 0, random.choice(ALPHABET))
        if _expected_layouts(puzzle) <= most_layouts:
            return puzzle


def _expected_layouts(puzzle):
    """The most partial layouts of any one length, row by row, if edges matched by chance."""
    edges = [label for card in puzzle.cards for label in card.edges]
    fits = sum(edges.count(label.partner) for label in edges) / len(edges) ** 2
    left, clues, layouts, most = len(puzzle.free_cards), dict(puzzle.clues), 1, 1
    for cell in puzzle.cells:
        if cell not in clues:
            layouts *= left * len(puzzle.placements(puzzle.cards[0]))
            left -= 1
        layouts *= fits ** sum(other < cell for other in puzzle.board.neighbours(cell))
        for side in puzzle.board.sides(cell):
            if (cell, side) in puzzle.outer_labels:
                layouts *= edges.count(puzzle.outer_labels[cell, side]) / len(edges)
        most = max(most, layouts)
    return most


def hopeless():
    """A 16x16 in the manner of Eternity II."""
    from random import Random

    colours = [Label(str(n), str(n)) for n in range(1, 18)]
    return planted(Random(2), 16, 16, colours, Label("0", "0"))


def counts(result):
    return result.total, result.distinct, result.complete


def unsolvable_frogs():
    return with_edge(monkey.load(FROGS), 8, Side.LEFT, Label("red tail", "red head"))


def spawn(*arguments, **options):
    """Start the command as a process of its own, with the buffering that users get."""
    environment = {key: value for key, value in os.environ.items() if key != "PYTHONUNBUFFERED"}
    return subprocess.Popen(
        [sys.executable, "-m", "knobel", *map(str, arguments)],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        env=environment | options.pop("env", {}),
        **options,
    )
