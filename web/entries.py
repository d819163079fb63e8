"""The cards that a visitor has entered, and the two kinds of request that carry them.

Typed text and opened files arrive as bytes. Cards that were read from a photo, or entered by
tapping on pictures, arrive as label numbers. "The page" is the app in the visitor's browser.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

from pydantic import Base64Bytes, BaseModel, NonNegativeInt, model_validator

from knobel import InputError, monkey
from knobel.models.files import decode
from knobel.web.errors import JsonObject, error_response
from knobel.web.label_numbers import LabelNumbers


@dataclass(frozen=True)
class EnteredCards:
    cards: monkey.Puzzle | monkey.ShortSet
    reading: monkey.Reading | None = None  # If the cards were read from a text, and none is lost.
    warnings: tuple[str, ...] = ()  # Reasons why the text may have been misread.
    inferred: tuple[str, ...] = ()  # What the reader worked out, such as "line 1 is the size".
    # One label of each picture, in the page's order, if the page has numbered the pictures.
    picture_order: tuple[monkey.Label, ...] = ()
    lost_index: int | None = None  # The lost card's place in the page's list.

    @property
    def puzzle(self) -> monkey.Puzzle:
        """If a card is lost, a blank card at the end stands in for it."""
        return self.cards.padded if isinstance(self.cards, monkey.ShortSet) else self.cards

    @cached_property
    def card_indexes(self) -> dict[monkey.Card, int]:
        """Each card's place in the page's list, in that order."""
        cards = list(self.puzzle.cards)
        if self.lost_index is not None:
            blank = cards.pop()
            cards.insert(self.lost_index, blank)
        return {card: index for index, card in enumerate(cards)}

    @cached_property
    def label_numbers(self) -> LabelNumbers:
        return LabelNumbers(self.puzzle, self.picture_order)


class TextRequest(BaseModel):
    """Pasted text or an opened file.

    The content must stay bytes. `monkey.read` would treat a str as a path, which would let a
    visitor read the server's files.
    """

    content: Base64Bytes
    size: str | None = None  # The board's rows and columns, such as "3x3".
    order: str | None = None  # The order in which a card's sides are listed, such as "NESW".

    def entered_cards(self) -> EnteredCards:
        try:
            reading = monkey.read(self.content, size=self.size, order=self.order)
        except monkey.CardMissingError as error:
            return EnteredCards(error.short_set, warnings=error.warnings, inferred=error.inferred)
        return EnteredCards(reading.puzzle, reading, reading.warnings, reading.inferred)

    def preview(self) -> JsonObject:
        """An opened file's `text`, with the number of `cards` in it or the reader's `error`."""
        text = decode(self.content)
        try:
            return {"text": text, "cards": len(self.entered_cards().cards.cards)}
        except InputError as error:
            _, body = error_response(error)
            return {"text": text, **body}


class NumberedCardsRequest(BaseModel):
    """Square cards, each as four label numbers (see label_numbers.py). A lost card is None."""

    size: tuple[int, int]  # Rows and columns.
    pictures: list[str]  # Their names. Picture n has the label numbers 2n and 2n + 1.
    cards: list[list[NonNegativeInt] | None]

    @model_validator(mode="after")
    def _check_label_numbers(self) -> Self:
        for numbers in self.cards:
            if numbers and max(numbers) >= 2 * len(self.pictures):
                raise ValueError("a label number belongs to no picture")
        return self

    def entered_cards(self) -> EnteredCards:
        pictures = tuple(monkey.Label(f"{name}+", f"{name}-") for name in self.pictures)
        labels = [label for picture in pictures for label in (picture, picture.partner)]
        cards = [
            monkey.Card(str(card_id), tuple(labels[number] for number in numbers))
            for card_id, numbers in enumerate(self.cards, 1)
            if numbers
        ]
        board = monkey.Board.rectangle(*self.size)
        if None in self.cards:
            return EnteredCards(
                monkey.ShortSet.on(board, cards),
                picture_order=pictures,
                lost_index=self.cards.index(None),
            )
        return EnteredCards(monkey.Puzzle.on(board, cards), picture_order=pictures)
