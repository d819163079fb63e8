"""Finding each solution once, though turning or mirroring the board makes copies of it.

A *pin* is a card without a twin or a symmetry of its own. It lies differently in every copy, so
the search allows it only one of those ways. Without a pin, all copies are found, and the least
one is kept.
"""

from collections.abc import Sequence
from typing import Any

from knobel.engine.monkey.backtrack.orders import Order
from knobel.engine.monkey.backtrack.problem import Tray
from knobel.models.monkey.puzzle import Cell

# A copy of a solution. For each depth: the depth that its card comes from, and what each look
# becomes on the way.
Copy = list[tuple[int, Any]]


def pins(tray: Tray) -> list[int]:
    deck = tray.deck
    return [
        pile[0]
        for pile, looks in zip(deck.piles, deck.looks_of, strict=True)
        if len(pile) == 1 and len(looks) == deck.placements_per_card
    ]


def anchors(tray: Tray) -> list[Cell]:
    """One cell of each set that the symmetries carry into one another, near the top left."""
    board = tray.puzzle.board
    height, width = len(board.outline), len(board.outline[0])

    def in_top_left_quarter(cell: Cell) -> bool:
        line, column = board.spot(cell)
        return line < height // 2 and column < (width + 1) // 2

    chosen: set[Cell] = set()
    for cell in sorted(tray.cells, key=in_top_left_quarter, reverse=True):
        if not any(motion.cells[cell] in chosen for motion in tray.symmetries):
            chosen.add(cell)
    return sorted(chosen)


def pinned_looks(tray: Tray, pin: int, cell: Cell, *, anchored: bool) -> tuple[set[int], set[int]]:
    """The looks that the pin may show on this cell, and those that it may not.

    Of the ways in which it lies in the copies, it takes the least, by look and then by cell. An
    anchor stands for all the cells that it can move to, so only the copies that keep it compete.
    """
    deck = tray.deck
    looks = set(deck.looks_of[deck.piles.index([pin])])
    barred = {
        look
        for motion in tray.symmetries
        if not anchored or motion.cells[cell] == cell
        for look in looks
        if (deck.moved(motion, cell)[look], motion.cells[cell]) < (look, cell)
    }
    return looks - barred, barred


def copies(tray: Tray, order: Order) -> list[Copy]:
    depths = {cell: depth for depth, cell in enumerate(order)}
    return [
        [
            (depths[cell], tray.deck.moved(motion, cell))
            for cell in sorted(order, key=lambda cell: depths[motion.cells[cell]])
        ]
        for motion in tray.symmetries
    ]


def pictures_if_least(looks: Sequence[Any], copies: Sequence[Copy]) -> Any:
    """How many different pictures a solution and its copies are; 0 if a copy is less than it.

    They are compared depth by depth, so the least is also the first that the search finds. Each
    depth has a look, or an array of them to judge many solutions at once; hence the operators.
    """
    is_least, equal_copies = True, 1
    for copy in copies:
        tied = True
        for look, (source, moved) in zip(looks, copy, strict=True):
            other = moved[looks[source]]
            is_least &= (other >= look) | (tied ^ True)
            tied &= other == look
            if tied is False:
                break
        equal_copies += tied
    return is_least * (1 + len(copies)) // equal_copies
