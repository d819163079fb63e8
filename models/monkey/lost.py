"""A set of cards that has lost one, and the gaps that the others can leave."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import count
from typing import NamedTuple

from knobel.models.errors import InputError
from knobel.models.monkey.layout import Layout
from knobel.models.monkey.puzzle import Board, Card, Cell, Label, Placement, Puzzle

RequiredLabels = tuple[Label | None, ...]


class Gap(NamedTuple):
    """The cell that a matching `layout` of all the other cards leaves empty.

    `needs` has, for each side of that cell, the label that the lost card must show there, or None
    if any will do.
    """

    cell: Cell
    layout: Layout
    needs: RequiredLabels


@dataclass(frozen=True)
class ShortSet:
    """A puzzle with one card too few. In `padded`, a blank last card stands in for it."""

    padded: Puzzle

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
    ) -> "ShortSet":
        """Like `Puzzle.on`, with the cards that are left."""
        cards, frame = tuple(cards), tuple(frame)
        if len(cards) != len(board.cells) - 1:
            raise InputError(
                f"with one card lost, this board has {len(board.cells) - 1} left, and there are "
                f"{len(cards)}; check the cards and the board."
            )
        labels = [*(label for card in cards for label in card.edges), *frame, border]
        names = {name for label in labels if label for name in label}
        mark = next("?" * length for length in count(1) if "?" * length not in names)
        blank = Card(_free_id(cards), (Label(mark, mark),) * board.edges)
        return cls(
            Puzzle.on(
                board,
                (*cards, blank),
                border=border,
                rotate=rotate,
                name=name,
                frame=frame,
                clues=clues,
                flip=flip,
            )
        )

    @property
    def cards(self) -> tuple[Card, ...]:
        """The cards that are left."""
        return self.padded.cards[:-1]

    @property
    def blank(self) -> Card:
        return self.padded.cards[-1]

    def completed(self, gap: Gap) -> Puzzle:
        """The puzzle with a replacement as its last card, which fills the gap as it is written.

        Where any label will do, it shows the half that the set is shortest of.
        """
        supply = Counter(label for card in self.cards for label in card.edges)
        supply.update(label for label in gap.needs if label)
        edges = []
        for label in gap.needs:
            if label is None:
                halves = [one.partner for one in supply] or [self.blank.edges[0]]
                label = min(halves, key=lambda x: (supply[x] - supply[x.partner], supply[x]))
                supply[label] += 1
            edges.append(label)
        return replace(self.padded, cards=(*self.cards, Card(self.blank.id, tuple(edges))))


class CardMissingError(InputError):
    """A puzzle file has one card too few. `diagnose` takes the `short_set`.

    `inferred` and `warnings` are those of a reading.
    """

    inferred: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()

    def __init__(
        self,
        problem: str,
        short_set: ShortSet,
        *,
        line: int | None = None,
        source: str | None = None,
    ) -> None:
        super().__init__(problem, line=line, source=source)
        self.args = (problem, short_set)  # From which pickle and copy make it anew.
        self.short_set = short_set


def _free_id(cards: tuple[Card, ...]) -> str:
    """The first number that no card has: in a numbered set, that of the lost card."""
    taken = {card.id for card in cards}
    numbers = map(str, count(0 if "0" in taken else 1))
    return next(number for number in numbers if number not in taken)
