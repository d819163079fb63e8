"""What the page asks of the server. These routes are no public interface."""

import asyncio
from collections.abc import Callable
from functools import partial
from http import HTTPStatus
from pathlib import PurePath

from pydantic import TypeAdapter, ValidationError
from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import (
    HTMLResponse,
    JSONResponse,
    PlainTextResponse,
    Response,
    StreamingResponse,
)
from starlette.routing import Mount, Route

from knobel import KnobelError, monkey
from knobel.web import documents, generating, limits, photos
from knobel.web.answers import answer
from knobel.web.entries import NumberedCardsRequest, TextRequest
from knobel.web.errors import JsonObject, error_response
from knobel.web.jobs import Job, Jobs
from knobel.web.page import app_page

_MEDIA_TYPES = {".html": "text/html", ".svg": "image/svg+xml", ".pdf": "application/pdf"}
_PHOTO_PIXELS, _CARD_PIXELS = 2000, 480


def build_app(prefix: str, jobs: Jobs) -> Starlette:
    routes = [
        Route("/", _home),
        Route("/photos", _upload, methods=["POST"], max_body_size=limits.PHOTO_BYTES),
        Route("/photos/{id}", _photo),
        Route("/photos/{id}/card", _card),
        _post("/photos/{id}/read", _read),
        _post("/solve", _solve),
        _post("/make", _make),
        *(Route(f"/{name}", partial(_document, name)) for name in documents.DOCUMENTS),
    ]
    app = Starlette(
        routes=[Mount(prefix, routes=routes)],
        exception_handlers={
            KnobelError: _refuse,
            ValidationError: _refuse,
            ClientDisconnect: lambda *_: Response(status_code=HTTPStatus.BAD_REQUEST),
        },
    )
    app.state.jobs, app.state.photo_store = jobs, photos.PhotoStore()
    return app


def _post(path: str, prepare: Callable[[Request, bytes], Callable[[Job], JsonObject]]) -> Route:
    """A route that runs a job, and answers with its progress and then its result."""

    async def run(request: Request) -> Response:
        running = request.app.state.jobs.start(prepare(request, await request.body()))
        return StreamingResponse(running.lines(), media_type="application/x-ndjson")

    return Route(path, run, methods=["POST"], max_body_size=limits.REQUEST_BYTES)


def _refuse(_request: Request, error: Exception) -> Response:
    status, document = error_response(error)
    return JSONResponse(document, status)


def _home(_request: Request) -> Response:
    return HTMLResponse(app_page())


async def _upload(request: Request) -> Response:
    return JSONResponse({"result": await request.app.state.photo_store.upload(request)})


def _held(request: Request) -> monkey.Photo:
    photo_store: photos.PhotoStore = request.app.state.photo_store
    return photo_store[request.path_params["id"]]


async def _photo(request: Request) -> Response:
    jpeg = await asyncio.to_thread(_held(request).jpeg, _PHOTO_PIXELS)
    return Response(jpeg, media_type="image/jpeg")


async def _card(request: Request) -> Response:
    corners = TypeAdapter(photos.Corners).validate_json(request.query_params.get("corners", ""))
    jpeg = await asyncio.to_thread(_held(request).card_jpeg, corners, _CARD_PIXELS)
    return Response(jpeg, media_type="image/jpeg")


def _read(request: Request, body: bytes) -> Callable[[Job], JsonObject]:
    return partial(photos.read, _held(request), photos.ReadRequest.model_validate_json(body))


def _solve(_request: Request, body: bytes) -> Callable[[Job], JsonObject]:
    sent: TextRequest | NumberedCardsRequest = TypeAdapter(
        TextRequest | NumberedCardsRequest
    ).validate_json(body)
    return lambda job: answer(sent.entry(), job)


def _make(_request: Request, body: bytes) -> Callable[[Job], JsonObject]:
    return partial(generating.make, generating.GenerateRequest.model_validate_json(body))


async def _document(name: str, request: Request) -> Response:
    """The browser opens these itself, so no script is there to try again or to word an error."""
    options = documents.DocumentRequest.model_validate(dict(request.query_params))
    jobs: Jobs = request.app.state.jobs
    await jobs.wait_for_room()
    try:
        content = await jobs.start(partial(documents.make, name, options)).result()
    except KnobelError as error:
        return PlainTextResponse(f"Knobel: {error}", error_response(error)[0])
    return Response(content, media_type=_MEDIA_TYPES[PurePath(name).suffix])
