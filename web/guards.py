"""ASGI middleware that admits only requests with the access token and a known Host and Origin."""

from collections.abc import Collection
from http import HTTPStatus
from secrets import compare_digest
from urllib.parse import unquote

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse, RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from knobel.web.addresses import PublicUrl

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
    """Checks each request, and adds the security headers to each response.

    The token is the first part of the path, because a cookie would also be sent to the host's
    other ports. Checking Host stops DNS rebinding, and checking Origin stops other sites' scripts.
    """

    def __init__(
        self, app: ASGIApp, token: str, hosts: Collection[str], public: PublicUrl | None = None
    ) -> None:
        self._app = app
        self._token = token
        self._public_path = unquote(public.path) if public else ""
        self._origins_by_host = {host: {f"http://{host}"} for host in hosts}
        if public:
            # A proxy either passes the browser's Host on, or replaces it with this server's.
            for host in (*hosts, public.host):
                self._origins_by_host.setdefault(host, set()).add(public.origin)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        # A proxy may or may not remove the public URL's path.
        if scope["path"].startswith(f"{self._public_path}/"):
            scope = {**scope, "path": scope["path"].removeprefix(self._public_path)}

        app = self._app
        if not self._admits(scope):
            app = PlainTextResponse(_REFUSAL, HTTPStatus.FORBIDDEN)
        elif scope["path"] == f"/{self._token}":
            app = RedirectResponse(f"{self._token}/")  # Relative, so it is right behind a proxy.
        await app(scope, receive, send_with_headers)

    def _admits(self, scope: Scope) -> bool:
        headers = Headers(scope=scope)
        allowed_origins = self._origins_by_host.get(headers.get("host", "").lower())
        given_token, _, _ = scope["path"].removeprefix("/").partition("/")
        return (
            compare_digest(given_token.encode(), self._token.encode())
            and allowed_origins is not None
            and allowed_origins.issuperset(headers.getlist("origin"))
        )
