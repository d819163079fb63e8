"""Runs the app with uvicorn on one address, until Ctrl-C."""

import os
import secrets
import socket
from contextlib import suppress

import uvicorn

from knobel import InputError
from knobel.web.addresses import Address, PublicUrl, hosts
from knobel.web.guards import AccessGuard
from knobel.web.limits import Limits
from knobel.web.routes import build_app

# Browsers store typed cards and games separately for each port, so prefer the same one each time.
DEFAULT_PORT = 8642
_SHUTDOWN_SECONDS = 2


class Server(uvicorn.Server):
    """It listens as soon as it is constructed, so `url` can be handed out before it runs."""

    def __init__(
        self,
        address: Address,
        port: int | None = None,
        *,
        public: PublicUrl | None = None,
        limits: Limits | None = None,
    ) -> None:
        limits = limits or Limits()
        if public and port is None:
            port = DEFAULT_PORT  # The proxy would not find a port that was chosen at random.
        self._socket = _listen(address, port)
        token = secrets.token_hex(16)
        own_hosts = hosts(address, self._socket.getsockname()[1])
        self.origin = f"http://{own_hosts[0]}"
        base_url = public.origin + public.path if public else self.origin
        self.url = f"{base_url}/{token}/"
        config = uvicorn.Config(
            AccessGuard(build_app(f"/{token}", limits), token, own_hosts, public),
            http="h11",
            ws="none",
            lifespan="off",
            log_level="error",
            proxy_headers=False,
            limit_concurrency=limits.connections,
            h11_max_incomplete_event_size=limits.request_bytes,
            timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
        )
        super().__init__(config)

    def serve_forever(self) -> None:
        self.run([self._socket])

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # Requests end quietly when their connection closes. Otherwise uvicorn would wait for them,
        # cancel them, and print a traceback for each.
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        await super().shutdown(sockets)


def _listen(address: Address, port: int | None) -> socket.socket:
    family = socket.AF_INET6 if address.version == 6 else socket.AF_INET
    if port is None:
        with suppress(OSError):
            return socket.create_server((str(address), DEFAULT_PORT), family=family)
    try:
        return socket.create_server((str(address), port or 0), family=family)
    except OSError as error:
        place = f"{address}, port {port}" if port else address
        raise InputError(
            f"cannot listen on {place} ({os.strerror(error.errno or 0)}); "
            "choose another --port or --host."
        ) from None
