"""Keeps visitors' photos in memory. They are never written to disk.

A decoded photo takes up to 16 MB, which is too much for a whole class. So photos are stored
compressed, and only the few that were used last are kept decoded.
"""

import asyncio
import secrets
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import lru_cache
from http import HTTPStatus

from starlette.requests import Request

from knobel import monkey
from knobel.web.errors import JsonObject, RefusedError
from knobel.web.jobs import while_connected
from knobel.web.limits import Limits

STORED_PIXELS = 2000  # Along the longer side. The photo reader looks at no more than this.
_MAX_UNCHANGED_BYTES = 2_000_000
_DECODED_PHOTOS = 4


@dataclass
class _StoredPhoto:
    data: bytes
    last_used: float


class PhotoStore:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._photos: dict[str, _StoredPhoto] = {}
        self._upload_slots = asyncio.Semaphore(limits.uploads)
        # One at a time, because decoding a large PNG briefly takes hundreds of megabytes.
        self._upload_decoder = ThreadPoolExecutor(max_workers=1)
        self._image_encoders = ThreadPoolExecutor(max_workers=2)
        self._decode = lru_cache(_DECODED_PHOTOS)(monkey.open_photo)

    async def upload(self, request: Request) -> JsonObject:
        """Store the request's body, which is the photo's file.

        It is not sent as a form, because the form parser would write large files to disk.
        """
        async with self._upload_slots:
            uploaded = await self._read_body(request)
            reducing = asyncio.wrap_future(self._upload_decoder.submit(_reduce, uploaded))
            data, width, height = await while_connected(request, reducing)
        self._make_room(len(data))
        photo_id = secrets.token_hex(16)
        self._photos[photo_id] = _StoredPhoto(data, time.monotonic())
        return {"id": photo_id, "width": width, "height": height}

    def opener(self, photo_id: str) -> Callable[[], monkey.Photo]:
        """A function that decodes the photo. Call it on a worker thread."""
        if photo_id not in self._photos:
            raise RefusedError(HTTPStatus.NOT_FOUND, "gone", "this photo is no longer stored.")
        stored = self._photos[photo_id]
        stored.last_used = time.monotonic()
        return lambda: self._decode(stored.data)

    async def image(self, photo_id: str, encode: Callable[[monkey.Photo], bytes]) -> bytes:
        """Make an image from a stored photo, on a worker thread."""
        open_photo = self.opener(photo_id)
        return await asyncio.wrap_future(self._image_encoders.submit(lambda: encode(open_photo())))

    async def _read_body(self, request: Request) -> bytes:
        try:
            return await asyncio.wait_for(request.body(), self._limits.upload_seconds)
        except TimeoutError:
            raise RefusedError(
                HTTPStatus.REQUEST_TIMEOUT, "slow", "the upload was too slow."
            ) from None

    def _make_room(self, needed: int) -> None:
        """Drop long-unused photos until the new one fits. Refuse it rather than drop any other."""
        used = sum(len(stored.data) for stored in self._photos.values())
        oldest_first = sorted(self._photos, key=lambda photo_id: self._photos[photo_id].last_used)
        for photo_id in oldest_first:
            idle_seconds = time.monotonic() - self._photos[photo_id].last_used
            is_in_use = idle_seconds < self._limits.photo_idle_seconds
            if is_in_use or used + needed <= self._limits.stored_photo_bytes:
                break
            used -= len(self._photos.pop(photo_id).data)
        if used + needed > self._limits.stored_photo_bytes:
            raise RefusedError(
                HTTPStatus.INSUFFICIENT_STORAGE, "full", "there is no room for another photo."
            )


def _reduce(uploaded: bytes) -> tuple[bytes, int, int]:
    """The data to store, with its width and height. A small upload is stored unchanged."""
    data = uploaded
    photo = monkey.open_photo(data)
    if len(data) > _MAX_UNCHANGED_BYTES or max(photo.width, photo.height) > STORED_PIXELS:
        data = photo.jpeg(STORED_PIXELS)
        photo = monkey.open_photo(data)
    return data, photo.width, photo.height
