"""Decide whether two puzzles differ only in the names of their labels and cards.

Each puzzle is written as a set of facts about its labels, and the two sets are tested for
isomorphism, once for each way to lay one board on the other. The cards follow from the labels.
"""

from collections.abc import Iterator, Mapping

from knobel.engine.deadline import Deadline
from knobel.engine.isomorphism import Fact, find_isomorphism
from knobel.engine.monkey.results import Correspondence
from knobel.models.monkey.board import Motion
from knobel.models.monkey.equivalence import card_classes, placements_by_orientation
from knobel.models.monkey.puzzle import CellSide, Label, Puzzle


def correspondence(first: Puzzle, second: Puzzle, deadline: Deadline) -> Correspondence | None:
    """Which label and card of `second` each one of `first` is, or None if the puzzles differ."""
    if _rules(first) != _rules(second):
        return None
    first_numbers, second_numbers = _label_numbers(first), _label_numbers(second)
    identity = second.board.rotations[0]
    target = _card_facts(second, second_numbers) + _board_facts(second, second_numbers, identity)
    card_facts = _card_facts(first, first_numbers)
    tried = []
    for motion in _motions_onto(first, second):
        board_facts = _board_facts(first, first_numbers, motion)
        if set(board_facts) in tried:
            continue
        tried.append(set(board_facts))
        if images := find_isomorphism(card_facts + board_facts, target, deadline):
            second_labels = list(second_numbers)
            labels = {label: second_labels[images[n]] for label, n in first_numbers.items()}
            names = {label.name: labels[label].name for label in first.labels}
            return Correspondence(names, _match_cards(first, second, labels, motion))
    return None


def _rules(puzzle: Puzzle) -> tuple[object, ...]:
    return puzzle.board.edges, len(puzzle.cards), puzzle.rotate, puzzle.flip


def _motions_onto(first: Puzzle, second: Puzzle) -> Iterator[Motion]:
    """The rotations and reflections that the rules allow, and that map one board to the other."""
    for mirrored in (False, True) if first.flip else (False,):
        for turns in range(6):
            motion = first.board.motion(turns, mirrored)
            turns_cards = any(map(motion.turns, first.cells))
            if motion.outline == second.board.outline and (first.rotate or not turns_cards):
                yield motion


def _label_numbers(puzzle: Puzzle) -> dict[Label, int]:
    used = [*puzzle.labels, *puzzle.outer_labels.values()]
    labels = dict.fromkeys([*used, *(label.partner for label in used)])
    return {label: number for number, label in enumerate(labels)}


def _card_facts(puzzle: Puzzle, numbers: Mapping[Label, int]) -> list[Fact]:
    """Each label's partner, and each orientation with the number of placements that show it."""
    facts: list[Fact] = [("fits", numbers[label], numbers[label.partner]) for label in numbers]
    for edges, placements in placements_by_orientation(puzzle, puzzle.free_cards).items():
        facts.append((f"{len(placements)} placements", *(numbers[label] for label in edges)))
    return facts


def _board_facts(puzzle: Puzzle, numbers: Mapping[Label, int], motion: Motion) -> list[Fact]:
    """The labels that the border, the frame and the clues fix, after the board has been moved."""

    def fact(rule: str, place: CellSide, label: Label) -> Fact:
        (row, col), side = motion.side(*place)
        return f"{rule} at {row},{col}, side {int(side)}", numbers[label]

    facts = [fact("outer", place, label) for place, label in puzzle.outer_labels.items()]
    for cell, clue in puzzle.clues:
        for side, label in zip(puzzle.board.sides(cell), clue.edges, strict=True):
            facts.append(fact("clue", (cell, side), label))
    return facts


def _match_cards(
    first: Puzzle, second: Puzzle, labels: Mapping[Label, Label], motion: Motion
) -> dict[str, str]:
    """Clues correspond by their cells, and the other cards by their renamed edges."""
    second_clues = dict(second.clues)
    ids = {clue.card.id: second_clues[motion.cells[cell]].card.id for cell, clue in first.clues}
    showing = placements_by_orientation(second, second.free_cards)
    for edges, cards in card_classes(first, first.free_cards).items():
        renamed = tuple(labels[label] for label in edges)
        second_ids = dict.fromkeys(placement.card.id for placement in showing[renamed])
        ids.update(zip((card.id for card in cards), second_ids, strict=True))
    return {card.id: ids[card.id] for card in first.cards}
