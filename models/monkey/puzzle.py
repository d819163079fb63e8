"""The puzzle: a board, its cards, and the rules for placing them.

A `Puzzle` checks itself when it is created, so the solvers can rely on it being well-formed.
"""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import NamedTuple

from knobel.models.errors import InputError
from knobel.models.monkey.board import (
    MAX_CARDS,
    SIDES,
    AnySide,
    Board,
    Cell,
    CellSide,
    Motion,
    Side,
    check_size,
)
from knobel.models.monkey.card import (
    CARD_ID,
    MAX_LABEL_LENGTH,
    Card,
    Edges,
    Label,
    Placement,
    check_id,
    check_label,
    check_partners,
)
from knobel.models.monkey.texts import Texts
from knobel.models.notebook import Drawable, short_repr
from knobel.models.words import UNPRINTABLE, plural, quoted

__all__ = [
    "CARD_ID", "MAX_CARDS", "MAX_LABEL_LENGTH", "SIDES", "AnySide", "Board", "Card", "Cell",
    "CellSide", "Clue", "Edges", "Label", "Placement", "Puzzle", "Side", "check_id", "check_label",
    "check_size", "wrong_edge_count",
]  # fmt: skip


class Clue(NamedTuple):
    """A card whose cell and turn are given."""

    cell: Cell
    placement: Placement


@dataclass(frozen=True)
class Puzzle(Drawable):
    """A board, as many cards as it has cells, and the rules for laying them.

    The board is `rows` by `cols` squares; `Puzzle.on` takes any other, and keeps it in `outline`.
    With a `border`, every outer edge must show that label. With a `frame`, the outer edges must
    fit its labels, which follow `board.rim`. Without `rotate`, no card is turned. With `flip`,
    cards may lie face down. With `texts`, the edges show those, and fit only if they are a pair.
    """

    rows: int
    cols: int
    cards: tuple[Card, ...]
    border: Label | None = None
    rotate: bool = True
    name: str = ""
    _: KW_ONLY
    outline: Board | None = None
    frame: tuple[Label, ...] = ()
    clues: tuple[Clue, ...] = ()
    flip: bool = False
    texts: Texts | None = None

    @classmethod
    def on(
        cls,
        board: Board,
        cards: Iterable[Card],
        *,
        border: Label | None = None,
        rotate: bool = True,
        name: str = "",
        frame: Iterable[Label] = (),
        clues: Iterable[tuple[Cell, Placement]] = (),
        flip: bool = False,
    ) -> "Puzzle":
        """A puzzle on any board. Its `cols` is the number of cells in the longest row."""
        return cls(
            *_rows_and_cols(board),
            tuple(cards),
            border,
            rotate,
            name,
            outline=board,
            frame=tuple(frame),
            clues=tuple(Clue(Cell(*cell), placement) for cell, placement in clues),
            flip=flip,
        )

    def __post_init__(self) -> None:
        if self.outline and _rows_and_cols(self.outline) != (self.rows, self.cols):
            raise InputError(f"the outline is not {self.rows}x{self.cols}; use Puzzle.on.")
        # Normalise the outline and the clues, so that equal puzzles compare equal.
        if self.outline and self.outline.is_rectangle:
            object.__setattr__(self, "outline", None)
        object.__setattr__(self, "clues", tuple(sorted(set(self.clues))))
        self._check_cards()
        if UNPRINTABLE.search(self.name):
            raise InputError(f"the name {quoted(self.name)} holds a control character; remove it.")
        check_partners([*self.labels, *filter(None, [self.border]), *self.frame])
        self._check_frame()
        self._check_clues()
        self._check_texts()

    def __str__(self) -> str:
        """One line with its name, size and rules."""
        board = self.board
        cards = "card" if board.edges == 4 else board.shape(board.cells[0]).name
        facts = [self.size, plural(len(self.cards), cards)]
        if self.border and not self.texts:
            facts.append(f"border {self.border}")
        if self.frame:
            facts.append("a frame")
        if self.clues:
            facts.append(plural(len(self.clues), "clue"))
        if not self.rotate:
            facts.append("no rotation")
        if self.flip:
            facts.append("cards may flip")
        summary = ", ".join(facts)
        return f"{self.name}: {summary}" if self.name else summary

    def __repr__(self) -> str:
        return short_repr(self, str(self))

    @cached_property
    def board(self) -> Board:
        return self.outline or Board.rectangle(self.rows, self.cols)

    @property
    def size(self) -> str:
        """`3x3` for a rectangle, and otherwise the board's name or outline."""
        return str(self.outline or f"{self.rows}x{self.cols}")

    @property
    def cells(self) -> tuple[Cell, ...]:
        """All cells, row by row."""
        return self.board.cells

    def is_outer(self, cell: Cell, side: int) -> bool:
        return self.board.across(cell, side) is None

    def seams(self) -> Iterator[CellSide]:
        """Each seam once, as a side of the earlier cell: for squares, the right or the bottom."""
        return (here for here, _ in self.board.seams)

    @cached_property
    def labels(self) -> tuple[Label, ...]:
        """The labels on the cards, in the order in which they first occur."""
        return tuple(dict.fromkeys(label for card in self.cards for label in card.edges))

    @cached_property
    def outer_labels(self) -> dict[CellSide, Label]:
        """The label that a card must show at each outer side, if there is a border or a frame."""
        if self.border:
            return dict.fromkeys(self.board.outer, self.border)
        if self.frame:
            return {at: half.partner for at, half in zip(self.board.rim, self.frame, strict=True)}
        return {}

    @property
    def turns(self) -> range:
        """The turns that a card may be given."""
        return range(self.board.edges if self.rotate else 1)

    def placements(self, card: Card) -> list[Placement]:
        """Every way in which the rules let a card lie, face up first."""
        faces = (card, card.flipped()) if self.flip else (card,)
        return [Placement(face, turns) for face in faces for turns in self.turns]

    @cached_property
    def free_cards(self) -> tuple[Card, ...]:
        """The cards that are not fixed by a clue."""
        given = {placement.card.id for _, placement in self.clues}
        return tuple(card for card in self.cards if card.id not in given)

    @property
    def raw_space(self) -> int:
        """The number of ways to lay out the cards, matching or not."""
        free = len(self.free_cards)
        return math.factorial(free) * int(len(self.placements(self.cards[0])) ** free)

    @cached_property
    def symmetries(self) -> tuple[Motion, ...]:
        """The symmetries of the board that also preserve the rules. The first is the identity.

        Solutions that one of them maps to each other count as one distinct solution.
        """
        motions = self.board.rotations + (self.board.mirrors if self.flip else ())
        return tuple(filter(self._preserves_rules, motions))

    def _preserves_rules(self, motion: Motion) -> bool:
        if not self.rotate and any(motion.turns(cell) for cell in self.cells):
            return False
        for side, label in self.outer_labels.items():
            if self.outer_labels[motion.side(*side)] != label:
                return False
        clue_edges = {cell: placement.edges for cell, placement in self.clues}
        return all(
            clue_edges.get(motion.cells[cell]) == motion.edges(cell, edges)
            for cell, edges in clue_edges.items()
        )

    def check_placement(self, placement: Placement) -> None:
        """Refuse a card of another puzzle, and a turn or a face that the rules forbid."""
        card, turns = placement
        if card.front not in self.cards:
            raise InputError(f"card {card.id} does not belong to this puzzle; remove it.")
        if turns not in self.turns:
            unturned = "0, as this puzzle's cards are not turned"
            allowed = f"0 to {self.turns[-1]}" if self.rotate else unturned
            raise InputError(f"card {card.id} has {plural(turns, 'turn')}; give it {allowed}.")
        if placement.flipped and not self.flip:
            raise InputError(f"card {card.id} lies face down; drop the f, or add flip: yes.")

    def _check_cards(self) -> None:
        if len(self.cards) != len(self.cells):
            board = "the board" if self.outline else self.size
            needed = plural(len(self.cells), "card")
            remedy = "; check the cards and the outline" if self.outline else ""
            raise InputError(f"{board} needs {needed}, and there are {len(self.cards)}{remedy}.")
        for card_id, count in Counter(card.id for card in self.cards).items():
            check_id(card_id)
            if count > 1:
                raise InputError(f"{count} cards are named {card_id}; give each its own id.")
        for card in self.cards:
            if len(card.edges) != self.board.edges:
                count = len(card.edges)
                raise InputError(wrong_edge_count(f"card {card.id}", count, self.board.edges))
            if card != card.front:
                raise InputError(f"card {card.id} is face down; list its front.")

    def _check_texts(self) -> None:
        if not self.texts:
            return
        for card in self.cards:
            if len(self.texts.cards.get(card.id, ())) != len(card.edges):
                raise InputError(f"card {card.id} needs one text for each edge; null is a blank.")

    def _check_frame(self) -> None:
        if not self.frame:
            return
        if self.border:
            raise InputError(
                "a frame and a border both say what the outer edges show; keep one of them."
            )
        if self.board.has_holes:
            raise InputError("a frame cannot go around a board with holes; use border: instead.")
        if len(self.frame) != len(self.board.rim):
            raise InputError(
                f"the frame has {plural(len(self.frame), 'label')}, and the board has "
                f"{len(self.board.rim)} outer sides; give one for each, clockwise from the "
                f"{self.board.rim[0][1]} side of the first cell."
            )

    def _check_clues(self) -> None:
        cells: dict[Cell, str] = {}
        for cell, placement in self.clues:
            card = placement.card.id
            place = f"{cell.row + 1},{cell.col + 1}"
            self.check_placement(placement)
            if cell not in self.cells:
                rows = self.board.rows
                bound = (
                    f"row {cell.row + 1} has {plural(len(rows[cell.row]), 'cell')}"
                    if 0 <= cell.row < len(rows)
                    else f"the board has {plural(len(rows), 'row')}"
                )
                raise InputError(f"there is no cell {place} for a clue, as {bound}; count from 1.")
            if cell in cells:
                raise InputError(f"two clues lie at {place}; move or remove one of them.")
            if card in cells.values():
                raise InputError(f"card {card} is given in two clues; remove one of them.")
            cells[cell] = card


def _rows_and_cols(board: Board) -> tuple[int, int]:
    return len(board.rows), max(map(len, board.rows))


def wrong_edge_count(card: str, count: int, needed: int = 4) -> str:
    order = "top, right, bottom, left" if needed == 4 else "clockwise"
    return f"{card} has {plural(count, 'edge')}, and a card needs {needed} ({order})."
