"""A puzzle with one card lost, and the gaps that the other cards can leave."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import NamedTuple

from knobel.models.errors import InputError
from knobel.models.monkey.layout import Layout
from knobel.models.monkey.puzzle import Board, Card, Cell, Label, Placement, Puzzle

# For each side of a cell, the label that a card must show there, or None if any will do.
RequiredLabels = tuple[Label | None, ...]


class Gap(NamedTuple):
    """The cell that a matching `layout` of all the other cards leaves empty.

    `needs` has the label that the lost card must show on each side, or None where any will do.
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
        cards = tuple(cards)
        frame = tuple(frame)
        if len(cards) != len(board.cells) - 1:
            raise InputError(
                f"with one card lost, this board has {len(board.cells) - 1} left, and there are "
                f"{len(cards)}; check the cards and the board."
            )
        labels = [*(label for card in cards for label in card.edges), *frame, border]
        blank = Card(_unused_id(cards), (_unused_label(labels),) * board.edges)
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

        Where any label will do, it shows the one that is scarcest compared with its partner.
        """
        supply = Counter(label for card in self.cards for label in card.edges)
        supply.update(label for label in gap.needs if label)

        def abundance(label: Label) -> tuple[int, int]:
            return supply[label] - supply[label.partner], supply[label]

        edges = []
        for label in gap.needs:
            if label is None:
                candidates = [one.partner for one in supply] or [self.blank.edges[0]]
                label = min(candidates, key=abundance)
                supply[label] += 1
            edges.append(label)
        return replace(self.padded, cards=(*self.cards, Card(self.blank.id, tuple(edges))))

    def has_several_replacements(self, gaps: Sequence[Gap]) -> bool:
        """Whether more than one different card fills these gaps, of which there is at least one."""
        completed = self.completed(gaps[0])
        orientations = {one.edges for one in completed.placements(completed.cards[-1])}
        return any(gap.needs not in orientations for gap in gaps)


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
        self.args = (problem, short_set)  # pickle and copy call the constructor with these.
        self.short_set = short_set


def _unused_label(labels: Iterable[Label | None]) -> Label:
    """A label of question marks that fits none of these."""
    taken = {name for label in labels if label for name in (label.name, label.mate)}
    name = "?"
    while name in taken:
        name += "?"
    return Label(name, name)


def _unused_id(cards: tuple[Card, ...]) -> str:
    """The first number that no card has: in a numbered set, that of the lost card."""
    taken = {card.id for card in cards}
    numbers = map(str, count(0 if "0" in taken else 1))
    return next(number for number in numbers if number not in taken)
