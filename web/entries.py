"""The two ways in which the page sends a puzzle: as a file's content, or as numbered halves."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

from pydantic import Base64Bytes, BaseModel, NonNegativeInt, model_validator

from knobel import monkey
from knobel.web.label_numbers import LabelNumbers


@dataclass(frozen=True)
class EnteredCards:
    """Cards to solve. `heads` are the pictures in the page's order, if it has one."""

    cards: monkey.Puzzle | monkey.ShortSet
    heads: tuple[monkey.Label, ...] = ()
    warnings: tuple[str, ...] = ()
    inferred: tuple[str, ...] = ()
    order: str = "NESW"
    lost_at: int | None = None

    @property
    def puzzle(self) -> monkey.Puzzle:
        """A blank card stands in for a lost one."""
        return self.cards.padded if isinstance(self.cards, monkey.ShortSet) else self.cards

    @cached_property
    def numbers(self) -> dict[monkey.Card, int]:
        """Each card's place in the page's list, where a lost one need not be the last."""
        cards = list(self.puzzle.cards)
        if self.lost_at is not None:
            cards.insert(self.lost_at, cards.pop())
        return {card: number for number, card in enumerate(cards)}

    @cached_property
    def halves(self) -> LabelNumbers:
        return LabelNumbers(self.puzzle, self.heads)


class TextRequest(BaseModel):
    """Pasted text or an opened file. As bytes, it cannot be taken for the name of a file."""

    content: Base64Bytes
    size: str | None = None
    order: str | None = None

    def entry(self) -> EnteredCards:
        try:
            reading = monkey.read(self.content, size=self.size, order=self.order)
        except monkey.CardMissingError as error:
            return EnteredCards(error.short_set, (), error.warnings, error.inferred)
        return EnteredCards(reading.puzzle, (), reading.warnings, reading.inferred, reading.order)


class NumberedCardsRequest(BaseModel):
    """Square cards from a photo or from taps, numbered from 1. A lost one is None."""

    size: tuple[int, int]
    pictures: list[str]
    cards: list[list[NonNegativeInt] | None]

    @model_validator(mode="after")
    def _check_halves(self) -> Self:
        if any(half >= 2 * len(self.pictures) for card in self.cards for half in card or ()):
            raise ValueError("a half is of no picture")
        return self

    def entry(self) -> EnteredCards:
        heads = tuple(monkey.Label(f"{name}+", f"{name}-") for name in self.pictures)
        labels = [label for head in heads for label in (head, head.partner)]
        cards = [
            monkey.Card(str(number), tuple(labels[half] for half in halves))
            for number, halves in enumerate(self.cards, 1)
            if halves
        ]
        board = monkey.Board.rectangle(*self.size)
        if None in self.cards:
            return EnteredCards(
                monkey.ShortSet.on(board, cards), heads, lost_at=self.cards.index(None)
            )
        return EnteredCards(monkey.Puzzle.on(board, cards), heads)
