"""The HTTP routes that the page calls. They are not a public interface, and may change."""

import json
from collections.abc import Callable
from functools import partial
from html import escape
from http import HTTPStatus
from pathlib import PurePath

from pydantic import TypeAdapter, ValidationError
from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, Response, StreamingResponse
from starlette.routing import Mount, Route

from knobel import KnobelError, monkey
from knobel.web import documents, generating, pairs, photos
from knobel.web.answers import answer
from knobel.web.entries import NumberedCardsRequest, TextRequest
from knobel.web.errors import JsonObject, error_response
from knobel.web.jobs import Job, JobQueue, while_connected
from knobel.web.limits import Limits
from knobel.web.page import app_page
from knobel.web.photo_store import STORED_PIXELS, PhotoStore

_MEDIA_TYPES = {".html": "text/html", ".svg": "image/svg+xml", ".pdf": "application/pdf"}
_CARD_PIXELS = 480
_MAX_HEADER_BYTES = 3000  # nginx refuses a response with more than 4 kB of headers.
_ERROR_PAGE = """<!doctype html><meta charset="utf-8"><title>Knobel</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<p>Knobel: {problem}</p><p><a href="./">Back to Knobel / Zurück zu Knobel</a></p>"""

_CORNERS = TypeAdapter(photos.Corners)
_CARDS: TypeAdapter[TextRequest | NumberedCardsRequest]
_CARDS = TypeAdapter(TextRequest | NumberedCardsRequest)


def build_app(prefix: str, limits: Limits) -> Starlette:
    endpoints = _Endpoints(limits)
    post = partial(Route, methods=["POST"], max_body_size=limits.request_bytes)
    routes = [
        Route("/", endpoints.home),
        post("/photos", endpoints.upload, max_body_size=limits.photo_bytes),
        Route("/photos/{id}", endpoints.photo_image),
        Route("/photos/{id}/card", endpoints.card_image),
        post("/photos/{id}/read", endpoints.read_photo),
        post("/text", endpoints.preview_file),
        post("/solve", endpoints.solve),
        post("/make", endpoints.generate),
        post("/pairs/read", endpoints.read_pairs),
        post("/pairs/preview", endpoints.preview_pairs),
        *(Route(f"/{name}", partial(endpoints.document, name)) for name in documents.DOCUMENTS),
    ]
    return Starlette(
        routes=[Mount(prefix, routes=routes)],
        exception_handlers={
            KnobelError: _json_error,
            ValidationError: _json_error,
            ClientDisconnect: lambda *_: Response(status_code=HTTPStatus.BAD_REQUEST),
        },
    )


def _json_error(_request: Request, error: Exception) -> Response:
    status, body = error_response(error)
    return JSONResponse(body, status)


def _warnings_header(warnings: documents.Warnings) -> str:
    """A JSON list of as many of the warnings as fit."""
    while len(json.dumps(warnings)) > _MAX_HEADER_BYTES:
        warnings = warnings[:-1]
    return json.dumps(warnings)


class _Endpoints:
    def __init__(self, limits: Limits) -> None:
        self._jobs = JobQueue(limits)
        self._photos = PhotoStore(limits)
        self._app_page = app_page(limits)

    async def home(self, _request: Request) -> Response:
        return HTMLResponse(self._app_page)

    async def upload(self, request: Request) -> Response:
        return JSONResponse({"result": await self._photos.upload(request)})

    async def photo_image(self, request: Request) -> Response:
        return await self._image(request, lambda photo: photo.jpeg(STORED_PIXELS))

    async def card_image(self, request: Request) -> Response:
        corners = _CORNERS.validate_json(request.query_params.get("corners", ""))
        return await self._image(request, lambda photo: photo.card_jpeg(corners, _CARD_PIXELS))

    async def read_photo(self, request: Request) -> Response:
        options = photos.ReadRequest.model_validate_json(await request.body())
        open_photo = self._photos.opener(request.path_params["id"])
        return self._stream_job(lambda job: photos.read(open_photo(), options, job))

    async def preview_file(self, request: Request) -> Response:
        file = TextRequest.model_validate_json(await request.body())
        return self._stream_job(lambda _job: file.preview())

    async def solve(self, request: Request) -> Response:
        cards = _CARDS.validate_json(await request.body())
        return self._stream_job(lambda job: answer(cards.entered_cards(), job))

    async def generate(self, request: Request) -> Response:
        options = generating.GenerateRequest.model_validate_json(await request.body())
        return self._stream_job(partial(generating.generate, options))

    async def read_pairs(self, request: Request) -> Response:
        options = pairs.ReadRequest.model_validate_json(await request.body())
        return self._stream_job(partial(pairs.read, options))

    async def preview_pairs(self, request: Request) -> Response:
        options = pairs.PreviewRequest.model_validate_json(await request.body())
        return self._stream_job(partial(pairs.preview, options))

    async def document(self, name: str, request: Request) -> Response:
        fields: dict[str, object] = dict(request.query_params)
        if "photo" in request.query_params:
            fields["open_photo"] = self._photos.opener(request.query_params["photo"])
        options = documents.DocumentRequest.model_validate(fields)
        making = self._jobs.result(partial(documents.make, name, options))
        try:
            document = await while_connected(request, making)
        except KnobelError as error:
            if "text/html" not in request.headers.get("accept", ""):
                raise
            # The browser has followed a link here, so no script is there to show the error.
            status, _ = error_response(error)
            return HTMLResponse(_ERROR_PAGE.format(problem=escape(str(error))), status)
        headers = {"Knobel-Warnings": _warnings_header(document.warnings)}
        media_type = _MEDIA_TYPES[PurePath(name).suffix]
        return Response(document.content, headers=headers, media_type=media_type)

    async def _image(self, request: Request, encode: Callable[[monkey.Photo], bytes]) -> Response:
        jpeg = await while_connected(request, self._photos.image(request.path_params["id"], encode))
        return Response(jpeg, media_type="image/jpeg")

    def _stream_job(self, work: Callable[[Job], JsonObject]) -> Response:
        return StreamingResponse(
            self._jobs.json_lines(work),
            media_type="application/x-ndjson",
            headers={"X-Accel-Buffering": "no"},  # Tells nginx to pass each line on at once.
        )
