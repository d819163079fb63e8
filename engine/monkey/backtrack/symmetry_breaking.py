"""Finding each solution once, although turning or mirroring the board makes copies of it.

A symmetry-breaking card is one that has no identical twin and looks different in each turn. It lies
differently in every copy of a solution, so the search allows it only one of those positions. If no
card qualifies, the search finds all copies and keeps the lexicographically least (the lex-leader).
"""

from collections.abc import Sequence
from typing import Any

from knobel.engine.monkey.backtrack.orders import Order
from knobel.engine.monkey.backtrack.problem import SearchProblem
from knobel.models.monkey.puzzle import Cell

# How to make one copy of a solution. For each depth of the copy: the depth that its card comes
# from, and a table of what each orientation becomes on the way.
Symmetry = list[tuple[int, Any]]


def symmetry_breaking_cards(problem: SearchProblem) -> list[int]:
    """The cards that qualify, as indexes into the puzzle's cards."""
    cards = problem.cards
    return [
        members[0]
        for members, orientations in zip(cards.classes, cards.class_orientations, strict=True)
        if len(members) == 1 and len(orientations) == cards.placements_per_card
    ]


def orbit_representatives(problem: SearchProblem) -> list[Cell]:
    """One cell of each set that the symmetries map onto one another, near the top left."""
    board = problem.puzzle.board
    height, width = len(board.outline), len(board.outline[0])

    def in_top_left_quarter(cell: Cell) -> bool:
        line, column = board.spot(cell)  # In `outline`, the board drawn as lines of text.
        return line < height // 2 and column < (width + 1) // 2

    chosen: set[Cell] = set()
    for cell in sorted(problem.cells, key=in_top_left_quarter, reverse=True):
        if not any(motion.cells[cell] in chosen for motion in problem.symmetries):
            chosen.add(cell)
    return sorted(chosen)


def split_orientations(
    problem: SearchProblem, card: int, cell: Cell, *, card_is_first: bool
) -> tuple[set[int], set[int]]:
    """The orientations that the symmetry-breaking card may have in this cell, and the others.

    Of its positions in the copies it must take the least, by orientation and then by cell. A card
    that is placed first goes only on orbit representatives. Then just the symmetries that leave
    its cell in place remain to be broken.
    """
    cards = problem.cards
    orientations = set(cards.class_orientations[cards.classes.index([card])])
    forbidden = set()
    for motion in problem.symmetries:
        if card_is_first and motion.cells[cell] != cell:
            continue
        moved = cards.after_motion(motion, cell)
        for orientation in orientations:
            if (moved[orientation], motion.cells[cell]) < (orientation, cell):
                forbidden.add(orientation)
    return orientations - forbidden, forbidden


def symmetries_by_depth(problem: SearchProblem, order: Order) -> list[Symmetry]:
    """The problem's symmetries, for solutions whose cards are listed in this order."""
    depths = {cell: depth for depth, cell in enumerate(order)}
    symmetries = []
    for motion in problem.symmetries:
        source_of = {motion.cells[cell]: cell for cell in order}
        sources = [source_of[cell] for cell in order]
        symmetries.append(
            [(depths[source], problem.cards.after_motion(motion, source)) for source in sources]
        )
    return symmetries


def orbit_size_if_leader(solution: Sequence[Any], symmetries: Sequence[Symmetry]) -> Any:
    """How many different edge patterns a solution and its copies have; 0 if a copy is less.

    They are compared depth by depth, so the least is also the first that the search finds.
    `solution` has an orientation for each depth, or an array of them to judge many solutions at
    once. That is why the code uses `&`, `|` and `^`, which work on both.
    """
    is_leader = True
    equal_copies = 1
    for symmetry in symmetries:
        equal_so_far = True
        for orientation, (source, moved) in zip(solution, symmetry, strict=True):
            in_copy = moved[solution[source]]
            already_decided = equal_so_far ^ True
            is_leader &= already_decided | (in_copy >= orientation)
            equal_so_far &= in_copy == orientation
            if equal_so_far is False:
                break
        equal_copies += equal_so_far
    # The orbit-stabiliser theorem: all symmetries, divided by those that change nothing.
    return is_leader * (1 + len(symmetries)) // equal_copies
