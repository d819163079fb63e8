"""Reads the cards on a visitor's photo, and describes the reading as JSON for the page."""

from pydantic import BaseModel, Field, FiniteFloat

from knobel import monkey
from knobel.web.answers import answer_from_solution
from knobel.web.entries import EnteredCards
from knobel.web.errors import JsonObject
from knobel.web.jobs import Job

Point = tuple[FiniteFloat, FiniteFloat]
Corners = tuple[Point, Point, Point, Point]


class ReadRequest(BaseModel):
    """What the visitor has stated about a photo. The reader finds out the rest."""

    size: str | None = None
    pictures: int | None = None
    corners: list[Corners] | None = Field(None, min_length=1)


def read(photo: monkey.Photo, request: ReadRequest, job: Job) -> JsonObject:
    reading = monkey.read_photo(
        photo,
        size=request.size,
        pictures=request.pictures,
        corners=request.corners,
        time_limit=job.limits.search_seconds,
        cancel=job.cancel,
        on_progress=job.report,
    )
    entered = EnteredCards(reading.puzzle)
    card_ids = [card.id for card in reading.cards]
    return {
        "size": [reading.puzzle.rows, reading.puzzle.cols],
        "corners": [card.corners for card in reading.cards],
        "cards": [entered.label_numbers.of(card.edges) for card in reading.cards],
        "doubts": [doubt.kind for doubt in reading.doubts],
        "unsure": [[card_ids.index(card_id), side] for card_id, side in reading.unsure],
        # The reader has solved the cards already, so the page need not ask again.
        "answer": reading.solution and answer_from_solution(entered, reading.solution),
    }
