"""Saying no in a way that the page can put in its own words."""

from http import HTTPStatus

from pydantic import ValidationError

from knobel import InputError, KnobelError, UndecidedError, monkey

JsonObject = dict[str, object]


class RefusedError(KnobelError):
    """The server's own refusal. `kind` names one of the page's sentences."""

    def __init__(self, status: HTTPStatus, kind: str, text: str) -> None:
        super().__init__(text)
        self.status = status
        self.kind = kind


def error_response(error: Exception) -> tuple[HTTPStatus, JsonObject]:
    """The status and the document for an error that is no bug. Any other is raised."""
    match error:
        case RefusedError():
            return error.status, _document(error.kind, error)
        case monkey.PhotoError():
            return HTTPStatus.BAD_REQUEST, _document(error.kind, error, corners=error.corners)
        case InputError():
            return HTTPStatus.BAD_REQUEST, _document("input", error.problem, line=error.line)
        case UndecidedError():
            return HTTPStatus.SERVICE_UNAVAILABLE, _document("undecided", error)
        case ValidationError():
            return HTTPStatus.BAD_REQUEST, _document("request", "the page sends no such request.")
    raise error


def _document(kind: str, text: object, **details: object) -> JsonObject:
    return {"error": {"kind": kind, "text": str(text), **details}}
