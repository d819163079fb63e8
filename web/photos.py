"""Reads the cards on a visitor's photo, and describes the reading as JSON for the page.

The server keeps no reading. The page sends all of its corrections with each request.
"""

from string import ascii_lowercase
from typing import Annotated

from pydantic import BaseModel, Field, FiniteFloat, NonNegativeInt

from knobel import monkey
from knobel.web.answers import answer_from_solution
from knobel.web.entries import EnteredCards
from knobel.web.errors import JsonObject
from knobel.web.jobs import Job

# The reader's labels, in the order of their numbers on the page (see label_numbers.py).
_LABEL_NAMES = [letter + sign for letter in ascii_lowercase for sign in "+-"]

Point = tuple[FiniteFloat, FiniteFloat]
Corners = tuple[Point, Point, Point, Point]
_Edge = tuple[NonNegativeInt, monkey.Side]  # The card's index, and its side.
_LabelNumber = Annotated[int, Field(ge=0, lt=len(_LABEL_NAMES))]


class _Correction(BaseModel):
    """A `monkey.PhotoCorrection` in the page's numbers. The reader checks the action."""

    action: str
    subject: _Edge | _LabelNumber
    target: _Edge | _LabelNumber | None = None

    def for_reader(self) -> monkey.PhotoCorrection:
        target = None if self.target is None else _edge_or_label(self.target)
        return monkey.PhotoCorrection._make([self.action, _edge_or_label(self.subject), target])


class ReadRequest(BaseModel):
    """What the visitor has stated about a photo. The reader finds out the rest."""

    size: str | None = None
    pictures: int | None = None
    corners: list[Corners] | None = Field(None, min_length=1)
    corrections: list[_Correction] = []


def read(photo: monkey.Photo, request: ReadRequest, job: Job) -> JsonObject:
    reading = monkey.read_photo(
        photo,
        size=request.size,
        pictures=request.pictures,
        corners=request.corners,
        corrections=[correction.for_reader() for correction in request.corrections],
        time_limit=job.limits.search_seconds,
        cancel=job.cancel,
        on_progress=job.report,
    )
    entered = EnteredCards(reading.puzzle, picture_order=_pictures_by_letter(reading.puzzle))
    numbers = entered.label_numbers
    card_ids = [card.id for card in reading.cards]
    return {
        "size": [reading.puzzle.rows, reading.puzzle.cols],
        "corners": [card.corners for card in reading.cards],
        "cards": [numbers.of(card.edges) for card in reading.cards],
        "doubts": [doubt.kind for doubt in reading.doubts],
        "unsure": [[card_ids.index(card_id), side] for card_id, side in reading.unsure],
        "likely": [
            [
                numbers.of(reading.likely_labels[monkey.PhotoEdge(card, side)])
                for side in monkey.Side
            ]
            for card in card_ids
        ],
        # The reader has solved the cards already, so the page need not ask again.
        "answer": reading.solution and answer_from_solution(entered, reading.solution),
    }


def _edge_or_label(numbered: _Edge | int) -> monkey.PhotoEdge | str:
    if isinstance(numbered, int):
        return _LABEL_NAMES[numbered]
    card_index, side = numbered
    return monkey.PhotoEdge(str(card_index + 1), side)


def _pictures_by_letter(puzzle: monkey.Puzzle) -> tuple[monkey.Label, ...]:
    """The labels a+, b+ and so on, up to the last letter that the puzzle uses.

    Letters that corrections have left unused are included, so that no label changes its number.
    """
    last = max(_LABEL_NAMES.index(label.name) for label in puzzle.labels)
    return tuple(
        monkey.Label(*_LABEL_NAMES[number : number + 2]) for number in range(0, last + 1, 2)
    )
