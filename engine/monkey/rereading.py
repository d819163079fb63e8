"""Checks whether the answer "no solution" is due to a wrong guess about the puzzle file.

A real set of cards has a solution, so that answer is evidence against what was guessed: the border,
which labels are partners (the halves), or the order of the sides. This module searches for a
solution under the usual alternatives to each guess, and words the outcome as warnings.

The order of the sides is that in which a file lists each card's edges, such as top, right, bottom,
left. `reading.guesses` has a phrase for each topic that the file left open.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from knobel.engine.deadline import Deadline
from knobel.engine.monkey.coaching.mistakes import any_solution, solvable_orders
from knobel.models.errors import UndecidedError
from knobel.models.monkey.puzzle import Card, Label, Puzzle
from knobel.models.monkey.reading import Reading
from knobel.models.monkey.reading.draft import Topic
from knobel.models.words import listed, printable

_REMEDIES = {
    Topic.CARDS: "`knobel monkey show` draws the cards as they were read",
    Topic.BOARD: "change it with --size or --board",
    Topic.BORDER: "change it with --border none",
    Topic.HALVES: "change it with --halves or with pair: lines",
    Topic.ORDER: "for squares, change it with --order",
}


def warnings_about_guesses(reading: Reading, deadline: Deadline) -> list[str]:
    """The alternatives that give a solution, and the guesses on which the answer still rests.

    There are none if the cards turn out to have a solution as they were read.
    """
    puzzle, guesses = reading.puzzle, dict(reading.guesses)
    seconds_each = deadline.seconds_left / 4  # One hard search must not use up all the time.
    # The caller hands over no proof that there is no solution, so search once more.
    if not guesses or _finds_solution_in_time(puzzle, deadline.within(seconds_each)):
        return []

    alternatives = []
    if Topic.BORDER in guesses:
        without_border = replace(puzzle, border=None)
        if _finds_solution_in_time(without_border, deadline.within(seconds_each)):
            alternatives.append("without a border; try --border none")
    if Topic.HALVES in guesses:
        alternatives += _solving_pairings(puzzle, deadline.within(seconds_each))
    if Topic.ORDER in guesses and puzzle.board.edges == 4:
        with suppress(UndecidedError):
            if order := next(solvable_orders(puzzle, deadline, reading.order), None):
                alternatives.append(f"in another order of the sides; try --order {order}")
            elif len(guesses) == 1:
                # No order helps and nothing else was guessed, so the answer is certain. With a
                # second guess, changing both at once might help, and that has not been tried.
                del guesses[Topic.ORDER]

    warnings = [f"the cards have a solution {alternative}." for alternative in alternatives]
    if guesses:
        assumptions = [f"that {guess} ({_REMEDIES[topic]})" for topic, guess in guesses.items()]
        warnings.append(f"this answer assumes {listed(assumptions)}. The file does not say so.")
    return warnings


def _finds_solution_in_time(puzzle: Puzzle, deadline: Deadline) -> bool:
    """Whether a solution is found in time."""
    try:
        return any_solution(puzzle, deadline) is not None
    except UndecidedError:
        return False


def _solving_pairings(puzzle: Puzzle, deadline: Deadline) -> Iterator[str]:
    for pairs in _usual_pairings(puzzle):
        if _finds_solution_in_time(_with_pairs(puzzle, pairs), deadline):
            lines = [printable(f"`pair: {one} {other}`") for one, other in pairs]
            yield f"if the halves pair in another way; try the lines {listed(lines)}"


def _usual_pairings(puzzle: Puzzle) -> list[list[tuple[str, str]]]:
    """The usual ways to pair up numbered labels, if they were all read as fitting themselves.

    Of the labels 1 to 8, these pair 1-8, 2-7, ...; or 1-2, 3-4, ...; or 1-5, 2-6, and so on.
    """
    labels = [label for label in puzzle.labels if label != puzzle.border]
    # `_with_pairs` changes only the cards. A frame or a clue would keep the old labels.
    if puzzle.frame or puzzle.clues or len(labels) % 2 or not all(x.fits(x) for x in labels):
        return []
    names = sorted((label.name for label in labels), key=lambda name: (len(name), name))
    lower, upper = names[: len(names) // 2], names[len(names) // 2 :]
    partners = [(lower, upper[::-1]), (names[0::2], names[1::2]), (lower, upper)]
    pairings = [tuple(zip(ones, others, strict=True)) for ones, others in partners]
    return [list(pairs) for pairs in dict.fromkeys(pairings)]


def _with_pairs(puzzle: Puzzle, pairs: list[tuple[str, str]]) -> Puzzle:
    mates = dict(pairs) | {other: one for one, other in pairs}

    def paired(label: Label) -> Label:
        return Label(label.name, mates.get(label.name, label.name))

    cards = tuple(Card(card.id, tuple(map(paired, card.edges))) for card in puzzle.cards)
    return replace(puzzle, cards=cards)
