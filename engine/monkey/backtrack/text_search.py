"""A depth-first search that matches the texts on the edges instead of their labels.

It runs for those puzzles with texts whose labels would allow more than the texts do, or would hide
a difference between two cards (see `models/monkey/text_labels.py`). They have at most about 60
cards, and most texts fit only one other, so plain Python is fast enough.
"""

from collections.abc import Iterator
from itertools import pairwise

from knobel.engine.deadline import Deadline
from knobel.engine.monkey.backtrack.orders import growing_patch, most_constrained_first
from knobel.engine.monkey.results import Tally
from knobel.models.errors import InputError
from knobel.models.monkey.equivalence import (
    EdgePattern,
    card_classes,
    equivalents,
    layouts_per_pattern,
    symmetric_copies,
)
from knobel.models.monkey.layout import Layout, broken_clues, mismatches
from knobel.models.monkey.puzzle import Cell, Placement, Puzzle
from knobel.models.monkey.text_labels import with_a_label_for_each_text, with_cards_of
from knobel.models.monkey.texts import EdgeTexts

_NODES_BETWEEN_POLLS = 256


def count_solutions(puzzle: Puzzle, deadline: Deadline, tally: Tally, *, in_jobs: bool) -> None:
    if in_jobs:
        raise InputError("this puzzle's texts are counted in one go; drop checkpoint and cluster.")
    for _ in find_solutions(puzzle, deadline, tally):
        pass


def every_layout(puzzle: Puzzle, solution: Layout) -> Iterator[Layout]:
    """Yield every way to lay the numbered cards that counts as this solution."""
    by_text = with_a_label_for_each_text(puzzle)
    for layout in equivalents(by_text, with_cards_of(by_text, solution)):
        yield with_cards_of(puzzle, layout)


def find_solutions(
    puzzle: Puzzle, deadline: Deadline, tally: Tally, fixed: Layout | None = None
) -> Iterator[Layout]:
    """Yield each distinct solution; with `fixed` cards, each different way to finish them."""
    given = dict(puzzle.clues) | (fixed.placed if fixed else {})
    start = Layout.of(puzzle, given)
    if any(mismatches(puzzle, start)) or broken_clues(puzzle, start):
        return
    by_text = with_a_label_for_each_text(puzzle)
    # In `by_text` each text has its own label, so it tells which cards and layouts are identical.
    layouts_per_copy = layouts_per_pattern(by_text)
    seen: set[EdgePattern] = set()
    for solution in _TextSearch(puzzle, by_text, given, deadline, tally).solutions():
        # The search breaks no symmetry, so skip the turned and mirrored copies of a solution.
        if not (fixed and fixed.placed):
            copies = symmetric_copies(by_text, with_cards_of(by_text, solution))
            if min(copies) in seen:
                continue
            seen.add(min(copies))
            tally.total += len(copies) * layouts_per_copy
        tally.distinct += 1
        yield solution
        deadline.check()


class _TextSearch:
    def __init__(
        self,
        puzzle: Puzzle,
        by_text: Puzzle,
        given: dict[Cell, Placement],
        deadline: Deadline,
        tally: Tally,
    ) -> None:
        assert puzzle.texts
        self.puzzle = puzzle
        self.texts = puzzle.texts
        self.deadline = deadline
        self.tally = tally
        self.placed = dict(given)
        self.shown = {cell: self.texts.shown(placement) for cell, placement in given.items()}
        patch = growing_patch(puzzle, puzzle.board.middle)
        self.order = most_constrained_first(puzzle, given, patch)

        # Identical cards are laid in one order only: each waits for the one before it.
        self.used = {placement.card.id for placement in given.values()}
        free_cards = [card for card in by_text.cards if card.id not in self.used]
        self.previous_identical: dict[str, str] = {}
        for cards in card_classes(by_text, free_cards).values():
            for previous, card in pairwise(cards):
                self.previous_identical[card.id] = previous.id
        self.candidates = {cell: self._candidates(cell) for cell in self.order[len(given) :]}

    def _candidates(self, cell: Cell) -> list[tuple[Placement, EdgeTexts]]:
        """The placements that suit the cell's outer sides. A symmetric card's turns count once."""
        candidates: dict[tuple[str, EdgeTexts], Placement] = {}
        for card in self.puzzle.cards:
            for placement in self.puzzle.placements(card):
                shown = self.texts.shown(placement)
                if self._suits_outer_sides(cell, placement, shown):
                    candidates.setdefault((card.id, shown), placement)
        return [(placement, shown) for (_, shown), placement in candidates.items()]

    def _suits_outer_sides(self, cell: Cell, placement: Placement, shown: EdgeTexts) -> bool:
        for side, label in zip(self.puzzle.board.sides(cell), placement.edges, strict=True):
            if self.puzzle.outer_labels.get((cell, side), label) != label:
                return False
            # A blank edge or a distractor fits nothing, so it cannot lie at a seam.
            if not self.puzzle.is_outer(cell, side) and shown[side] not in self.texts.partners:
                return False
        return True

    def solutions(self) -> Iterator[Layout]:
        """Fill the next cell in every way that fits, and go on from there."""
        if len(self.placed) == len(self.order):
            yield Layout.of(self.puzzle, self.placed)
            return
        cell = self.order[len(self.placed)]
        for placement, shown in self._fitting(cell):
            self.tally.work += 1
            if self.tally.work % _NODES_BETWEEN_POLLS == 0:
                self.deadline.check()
            self.placed[cell] = placement
            self.shown[cell] = shown
            self.used.add(placement.card.id)
            yield from self.solutions()
            self.used.remove(placement.card.id)
            del self.placed[cell], self.shown[cell]

    def _fitting(self, cell: Cell) -> list[tuple[Placement, EdgeTexts]]:
        fitting = self.candidates[cell]
        for side in range(self.puzzle.board.edges):
            beyond = self.puzzle.board.across(cell, side)
            if beyond and beyond[0] in self.shown:
                neighbour, facing = beyond
                partners = self.texts.partners.get(self.shown[neighbour][facing] or "", ())
                fitting = [(one, shown) for one, shown in fitting if shown[side] in partners]
        return [(one, shown) for one, shown in fitting if self._is_available(one.card.id)]

    def _is_available(self, card_id: str) -> bool:
        previous = self.previous_identical.get(card_id)
        return card_id not in self.used and (previous is None or previous in self.used)
