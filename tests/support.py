"""Puzzles and helpers that several test files need."""

import csv
import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import strategies as st

from knobel import monkey
from knobel.monkey import Card, Label, Puzzle, Side

ROOT = Path(__file__).parents[1]
DATA = ROOT / "tests" / "data"
LADDER = ROOT / "benchmarks" / "ladder"
FROGS = ROOT / "examples" / "frogs.txt"
SHARED = ROOT.parent / "shared"

SHAPES = [(1, 1), (1, 2), (1, 4), (3, 1), (2, 2), (2, 3), (3, 2)]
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


def outside_rows(name, keep=lambda row: True):
    """The rows of a table of other people's data, or one skipped case where it is absent."""
    if not (SHARED / name).exists():
        return [pytest.param(None, marks=pytest.mark.skip(reason=f"../shared/{name} is absent"))]
    return [
        pytest.param(row, id=next(iter(row.values()))) for row in table(SHARED / name) if keep(row)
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
    return Puzzle(puzzle.rows, puzzle.cols, tuple(cards), puzzle.border, puzzle.rotate)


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
