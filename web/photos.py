"""Visitors' photos, which are held in memory only, and reading them."""

import asyncio
import secrets
from collections import OrderedDict
from http import HTTPStatus

from pydantic import BaseModel, Field, FiniteFloat
from starlette.requests import Request

from knobel import monkey
from knobel.web import limits
from knobel.web.errors import JsonObject, RefusedError
from knobel.web.jobs import Job, busy
from knobel.web.label_numbers import LabelNumbers

Point = tuple[FiniteFloat, FiniteFloat]
Corners = tuple[Point, Point, Point, Point]


class PhotoStore:
    """Each visitor's latest photo. Past the limit, the one longest unused is dropped."""

    def __init__(self) -> None:
        self._photos: OrderedDict[str, monkey.Photo] = OrderedDict()
        self._uploads = asyncio.Semaphore(limits.UPLOADS)
        self._decoder = asyncio.Lock()  # A large PNG takes hundreds of megabytes for a moment.

    async def upload(self, request: Request) -> JsonObject:
        """The body is the file itself, as a parser of forms would spool it to disk."""
        if self._uploads.locked():
            raise busy()
        async with self._uploads:
            data = await _body(request)
            async with self._decoder:
                photo = await asyncio.to_thread(monkey.open_photo, data)
        self._photos.pop(request.query_params.get("replaces", ""), None)
        name = secrets.token_hex(16)
        self._photos[name] = photo
        if len(self._photos) > limits.PHOTOS:
            self._photos.popitem(last=False)
        return {"id": name, "width": photo.width, "height": photo.height}

    def __getitem__(self, name: str) -> monkey.Photo:
        if name not in self._photos:
            raise RefusedError(HTTPStatus.NOT_FOUND, "gone", "this photo is no longer held.")
        self._photos.move_to_end(name)
        return self._photos[name]


async def _body(request: Request) -> bytes:
    try:
        return await asyncio.wait_for(request.body(), limits.UPLOAD_SECONDS)
    except TimeoutError:
        raise RefusedError(HTTPStatus.REQUEST_TIMEOUT, "slow", "the upload was too slow.") from None


class ReadRequest(BaseModel):
    """What the visitor has told about a photo."""

    size: str | None = None
    pictures: int | None = None
    corners: list[Corners] | None = Field(None, min_length=1)


def read(photo: monkey.Photo, request: ReadRequest, job: Job) -> JsonObject:
    reading = monkey.read_photo(
        photo,
        size=request.size,
        pictures=request.pictures,
        corners=request.corners,
        time_limit=limits.SEARCH_SECONDS,
        cancel=job.cancel,
        on_progress=job.report,
    )
    halves, ids = LabelNumbers(reading.puzzle), [card.id for card in reading.cards]
    return {
        "size": [reading.puzzle.rows, reading.puzzle.cols],
        "corners": [card.corners for card in reading.cards],
        "cards": [halves.of(card.edges) for card in reading.cards],
        "doubts": [doubt.kind for doubt in reading.doubts],
        "unsure": [[ids.index(card), side] for card, side in reading.unsure],
    }
