"""Letting in only those who were given the address, and no other site's scripts."""

from collections.abc import Collection
from http import HTTPStatus
from secrets import compare_digest

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_REFUSAL = (
    "Open the whole address that `knobel serve` printed. It is new at each start.\n"
    "Öffne die ganze Adresse, die `knobel serve` ausgegeben hat. Sie ist bei jedem Start neu.\n"
)
_HEADERS = {
    "Cache-Control": "no-store",  # Or the browser would write photos to disk.
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'unsafe-inline' data:; style-src 'unsafe-inline'; "
        "img-src 'self' data:; connect-src 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class AccessGuard:
    """Every path must begin with the token: a cookie would reach the host's other ports too.

    A foreign Host is the mark of a site that has pointed its own name at this machine.
    """

    def __init__(self, app: ASGIApp, token: str, hosts: Collection[str]) -> None:
        self._app = app
        self._token = token
        self._hosts = hosts

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        app = (
            self._app if self._admits(scope) else PlainTextResponse(_REFUSAL, HTTPStatus.FORBIDDEN)
        )
        await app(scope, receive, send_with_headers)

    def _admits(self, scope: Scope) -> bool:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        given = scope["path"].removeprefix("/").partition("/")[0]
        return (
            compare_digest(given.encode(), self._token.encode())
            and host in self._hosts
            and all(origin == f"http://{host}" for origin in headers.getlist("origin"))
        )
