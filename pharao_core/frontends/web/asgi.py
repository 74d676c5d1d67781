"""Starlette and uvicorn, put together."""

import asyncio
import logging
import socket
from collections.abc import Callable
from concurrent.futures import Future

import uvicorn
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute
from starlette.types import ASGIApp
from uvicorn.protocols.http.h11_impl import H11Protocol

from pharao_core.frontends.web.address import is_nearby
from pharao_core.frontends.web.bridge import GameBridge, HttpError, Maintenance
from pharao_core.frontends.web.guard import MAX_HEAD, Guard, error_response
from pharao_core.frontends.web.routes import SharedRoutes
from pharao_core.rules.errors import BadDeal
from pharao_core.service.installation import RunOptions

MoreRoutes = Callable[[SharedRoutes], list[BaseRoute]]

_MAX_CONNECTIONS = 256
_MAX_IDLE = 128
_FIRST_REQUEST_S = 20


def build_asgi(
    bridge: GameBridge,
    options: RunOptions,
    more: MoreRoutes | None = None,
    maintenance: Maintenance | None = None,
) -> ASGIApp:
    shared = SharedRoutes(bridge, options, maintenance)
    routes = [*(more(shared) if more else ()), *shared.routes()]
    app = Starlette(routes=routes, exception_handlers={HttpError: _refuse, BadDeal: _refuse})
    return Guard(app, options.config.web, shared.is_trusted)


async def _refuse(request: Request, error: Exception) -> Response:
    return error_response(error if isinstance(error, HttpError) else HttpError(400, str(error)))


class _Protocol(H11Protocol):
    """uvicorn's HTTP protocol, for the home network only, with no write buffer and few idlers."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._opened_at = self.loop.time()
        if not (self.client and is_nearby(self.client[0])):
            transport.abort()
            return
        self._make_room()
        # With no buffer, a stream waits for a slow page instead of queueing old states.
        transport.set_write_buffer_limits(0)
        self.loop.call_later(_FIRST_REQUEST_S, self._close_if_silent)

    def _make_room(self) -> None:
        """Connections that ask for nothing must not use up those that phones need."""
        idle = [
            each
            for each in self.connections
            if isinstance(each, _Protocol) and (each.cycle is None or each.cycle.response_complete)
        ]
        for each in sorted(idle, key=lambda each: each._opened_at)[:-_MAX_IDLE]:
            self.connections.discard(each)
            each.transport.abort()

    def _close_if_silent(self) -> None:
        """uvicorn would keep a connection that never asks for anything."""
        if self.cycle is None:
            self.transport.close()


def serve(app: ASGIApp, listener: socket.socket, ended: Future[None]) -> None:
    """Serves on this thread until another one completes `ended`."""

    class Server(uvicorn.Server):
        async def main_loop(self) -> None:
            # uvicorn's own loop would poll ten times a second.
            await asyncio.wrap_future(ended)
            # Streams never finish, and a page that has stopped reading would not even close.
            for connection in list(self.server_state.connections):
                connection.transport.abort()

    config = uvicorn.Config(
        app,
        loop="asyncio",
        http=_Protocol,
        ws="none",
        lifespan="off",
        log_config=None,
        access_log=False,
        proxy_headers=False,
        server_header=False,
        date_header=False,
        limit_concurrency=_MAX_CONNECTIONS,
        timeout_graceful_shutdown=2,
        h11_max_incomplete_event_size=MAX_HEAD,
    )
    # A malformed request has had its answer, and is nothing for the log.
    logging.getLogger("uvicorn.error").setLevel(logging.ERROR)
    Server(config).run([listener])
