"""Turns expected errors into JSON. The page picks its own translated sentence by the `kind`."""

from http import HTTPStatus

from pydantic import ValidationError

from knobel import InputError, KnobelError, UndecidedError, monkey

JsonObject = dict[str, object]


class RefusedError(KnobelError):
    """A request that the server refuses. The page translates it by the key `error-<kind>`."""

    def __init__(self, status: HTTPStatus, kind: str, text: str) -> None:
        super().__init__(text)
        self.status = status
        self.kind = kind


def error_response(error: Exception) -> tuple[HTTPStatus, JsonObject]:
    """The HTTP status and the body for an expected error. Any other is a bug, and is raised."""
    match error:
        case RefusedError():
            return error.status, _body(error.kind, error)
        case monkey.PhotoError():
            return HTTPStatus.BAD_REQUEST, _body(error.kind, error, corners=error.corners)
        case InputError():
            return HTTPStatus.BAD_REQUEST, _body("input", error.problem, line=error.line)
        case UndecidedError():
            return HTTPStatus.SERVICE_UNAVAILABLE, _body("undecided", error)
        case ValidationError():
            return HTTPStatus.BAD_REQUEST, _body("request", "this request is malformed.")
    raise error


def _body(kind: str, text: object, **details: object) -> JsonObject:
    return {"error": {"kind": kind, "text": str(text), **details}}
