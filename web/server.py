"""Listening on one address, until Ctrl-C."""

import os
import secrets
import socket
from contextlib import suppress

import uvicorn

from knobel import InputError
from knobel.web import limits
from knobel.web.addresses import Address, hosts
from knobel.web.guards import AccessGuard
from knobel.web.jobs import Jobs
from knobel.web.routes import build_app

# A browser keeps typed cards and games for each port, so the same one is tried at each start.
USUAL_PORT = 8642
_GOODBYE_SECONDS = 2


class Server(uvicorn.Server):
    """It listens from the moment it is made, so `url` can be handed out before it runs."""

    def __init__(self, address: Address, port: int | None = None) -> None:
        self._socket = _listen(address, port)
        self._jobs = Jobs()
        token = secrets.token_hex(16)
        names = hosts(address, self._socket.getsockname()[1])
        self.url = f"http://{names[0]}/{token}/"
        config = uvicorn.Config(
            AccessGuard(build_app(f"/{token}", self._jobs), token, names),
            http="h11",
            ws="none",
            lifespan="off",
            log_level="error",
            proxy_headers=False,
            limit_concurrency=limits.CONNECTIONS,
            h11_max_incomplete_event_size=limits.REQUEST_BYTES,
            timeout_graceful_shutdown=_GOODBYE_SECONDS,
        )
        super().__init__(config)

    def serve_forever(self) -> None:
        self.run([self._socket])

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._jobs.cancel_all()
        await super().shutdown(sockets)


def _listen(address: Address, port: int | None) -> socket.socket:
    family = socket.AF_INET6 if address.version == 6 else socket.AF_INET
    if port is None:
        with suppress(OSError):
            return socket.create_server((str(address), USUAL_PORT), family=family)
    try:
        return socket.create_server((str(address), port or 0), family=family)
    except OSError as error:
        place = f"{address}, port {port}" if port else address
        raise InputError(
            f"cannot listen on {place} ({os.strerror(error.errno or 0)}); "
            "choose another --port or --host."
        ) from None
