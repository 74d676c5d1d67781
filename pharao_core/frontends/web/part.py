"""The web server as a part: it fails alone, is tried again, and the game goes on."""

import errno
import socket
from concurrent.futures import Future
from ipaddress import ip_address
from math import inf
from threading import Thread
from typing import TYPE_CHECKING

from pharao_core.errors import log
from pharao_core.frontends.web.address import address_of
from pharao_core.frontends.web.bridge import GameBridge, Maintenance
from pharao_core.i18n.text import tr
from pharao_core.inspection.troubles import Trouble
from pharao_core.records import replace
from pharao_core.service.installation import RunOptions
from pharao_core.service.parts.part import PLAY_ON, Part, importing
from pharao_core.session.commands import SetWebAddress
from pharao_core.settings.config import WebConfig

if TYPE_CHECKING:
    from pharao_core.frontends.web.asgi import MoreRoutes

_FIRST_SCREEN_MS = 400  # the display goes first; a request that comes sooner waits in the socket
_SEND_BUFFER = 16_384  # small, so that the kernel queues few old states for a slow page
_SILENT_PEER_MS = 30_000
_NETWORK_MS = 5000  # it may come up after the service, or hand out another address


class PortInUse(OSError):
    pass


def listen(config: WebConfig) -> socket.socket:
    host, port = config.host, config.port
    if host == "::" and not socket.has_dualstack_ipv6():
        host = "0.0.0.0"  # IPv6 is switched off in the kernel
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
    except (OSError, TypeError) as error:  # The latter is for a name that no host can have.
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            advice = "stop the program that has it, or choose another as web.port or with --port"
            raise PortInUse(f"Web: port {port} is in use; {advice}") from None
        raise OSError(f"Web: {error.args[-1]}; check web.host and web.port") from None
    # Connections inherit these.
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _SILENT_PEER_MS)
    return listener


class WebPart(Part):
    """The part that opens the port, and runs the server on a further thread."""

    name = "Web"
    alert = Trouble(tr("No phone page"), PLAY_ON)
    remedy = Trouble(tr("No phone page"), tr("Another program may have its port."))

    def __init__(
        self,
        bridge: GameBridge,
        options: RunOptions,
        listener: socket.socket | None = None,
        more_routes: "MoreRoutes | None" = None,
        maintenance: Maintenance | None = None,
    ) -> None:
        """Without a `listener` it opens the configured port, and logs the address."""
        super().__init__(bridge.post)
        self._bridge, self._more_routes, self._maintenance = bridge, more_routes, maintenance
        self._options = replace(options, start=None)  # a start file holds a deal
        self._listener = listener
        self._logs_address = listener is None
        self._address: str | None = None
        self.config = options.config.web  # later with the port that was really opened
        self._serve_at: float | None = None
        self._thread: Thread | None = None
        self._ended: Future[None] = Future()
        self._error: BaseException | None = None

    def _tell_address(self, listener: socket.socket, now: float) -> float:
        """Gives the menu the address, if a phone can reach it. Returns when to look again."""
        address = address_of(listener, self.config)
        if address != self._address and self._logs_address:
            log.info("The companion page is at http://%s/", address)
        self._address = address
        if ip_address(listener.getsockname()[0]).is_loopback:
            return inf
        self._bridge.send(SetWebAddress(address))  # each time, as the app may be a new one
        return now + _NETWORK_MS

    def _work(self, now: float) -> float:
        error, self._error = self._error, None
        if isinstance(error, Exception) and not isinstance(error, OSError):
            raise error
        if error:
            raise OSError(f"Web: the server has stopped: {error!r}")
        if self._listener is None:
            self._listener = listen(self.config)
        look_at = self._tell_address(self._listener, now)
        if self._serve_at is None:
            self._serve_at = now + _FIRST_SCREEN_MS
        if now < self._serve_at:
            return self._serve_at
        if self._thread is None:
            import_web_server()
            # Open pages come back to the same port, should the server have to start again.
            self.config = replace(self.config, port=self._listener.getsockname()[1])
            self._ended = Future()
            self._thread = Thread(target=self._serve, args=[self._listener], daemon=True)
            self._thread.start()
        return look_at

    def _serve(self, listener: socket.socket) -> None:
        try:
            from pharao_core.frontends.web.asgi import build_asgi, serve

            app = build_asgi(self._bridge, self._options, self._more_routes, self._maintenance)
            serve(app, listener, self._ended)
        except BaseException as error:  # uvicorn gives up by SystemExit
            self._error = error
            self.wake.set()

    def _release(self) -> None:
        thread, listener = self._thread, self._listener
        self._thread = self._listener = None
        try:
            if thread and thread.is_alive():
                self._ended.set_result(None)
                thread.join(3)
        finally:
            if listener:
                listener.close()


def import_web_server() -> None:
    with importing("Web", "starlette uvicorn"):
        import pharao_core.frontends.web.asgi  # noqa: F401
