"""Reads a layout of a given puzzle from a board address.

A board address is the URL in which Eternity II viewers store a board, with one letter for each
edge. Different sources assign the letters to the labels differently, so if the usual assignment
does not fit the cards, the right one is inferred from the address.
"""

from contextlib import suppress
from dataclasses import replace

from knobel.engine.deadline import Deadline
from knobel.engine.monkey.making.sameness import correspondence
from knobel.models.errors import InputError, KnobelError
from knobel.models.monkey.address import layout_at, letters_of, parse_address
from knobel.models.monkey.layout import Layout
from knobel.models.monkey.puzzle import Label, Puzzle
from knobel.models.monkey.reading import read_puzzle
from knobel.models.monkey.reading.settings import Settings

_INFERENCE_SECONDS = 5


def layout_from_address(puzzle: Puzzle, text: str) -> Layout:
    address = parse_address(text)
    letters = letters_of(puzzle)  # The usual letter for each label.
    if not letters:  # No address can describe this puzzle, for one of the reasons below.
        raise InputError(
            "a board address needs a rectangle, and up to 25 labels that fit themselves; "
            "write this puzzle's layout as rows of id:turns."
        )
    try:
        return layout_at(puzzle, address, letters)
    except InputError:
        letters = _infer_letters(puzzle, text)
        if not letters:
            raise
    return layout_at(puzzle, address, letters)


def _infer_letters(puzzle: Puzzle, text: str) -> dict[Label, str] | None:
    """Return each label's letter, if the address shows a full board of this puzzle's cards.

    The address is read as a puzzle whose labels are letters. An isomorphism between the two
    puzzles then maps each label to its letter.
    """
    with suppress(KnobelError):  # The address has empty cells, or the time has run out.
        # Only puzzles with the same rules can be isomorphic. An address is read without clues or
        # a frame, and with turning allowed. It may show cards face down if the puzzle allows that.
        from_file = replace(puzzle, clues=(), frame=(), rotate=True)
        from_address = read_puzzle(text, Settings()).puzzle
        from_address = replace(from_address, flip=puzzle.flip)
        isomorphism = correspondence(from_file, from_address, Deadline(_INFERENCE_SECONDS))
        if isomorphism:
            return {label: isomorphism.labels[label.name] for label in puzzle.labels}
    return None
