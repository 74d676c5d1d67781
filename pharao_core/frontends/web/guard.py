"""What every request must pass, so that no other site can use a browser on the home network."""

import asyncio
import json
import re
from collections.abc import Callable
from contextlib import suppress
from html import escape
from io import BytesIO
from ipaddress import ip_address
from pathlib import Path
from string import Template
from typing import IO

from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from pharao_core.frontends.web.address import HostNames, parsed
from pharao_core.frontends.web.bridge import Fields, HttpError
from pharao_core.i18n.text import phrase, tr
from pharao_core.i18n.translator import Translator, browser_language
from pharao_core.settings.config import WebConfig

MAX_BODY = 4096
MAX_HEAD = 16_384
PAIRING_PATH = "/page/pair"
PAIR_FIRST = phrase("Pair this phone first.")
RESTORE_PATH, RECORDINGS_PATH = "/page/restore", "/page/recordings/"  # with limits of their own
_BODY_WITHIN_S = 5
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([\w.-]+?)\.?)(?::\d{1,5})?", re.ASCII)
_THIS_MACHINE = (ip_address("127.0.0.1"), ip_address("::1"))
_ON_EVERY_RESPONSE = [
    (
        b"content-security-policy",
        b"default-src 'self'; media-src blob:; "
        b"base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"x-content-type-options", b"nosniff"),
    (b"cache-control", b"no-cache"),
]


class _UnknownHost(HttpError):
    def __init__(self) -> None:
        super().__init__(403, "this Host is not ours; if it should be, add it to web.names")


class Guard:
    """ASGI middleware that checks a request's size, Host and Origin, and adds security headers.

    Only a trusted client may post, except to pair.
    """

    def __init__(
        self, app: ASGIApp, config: WebConfig, is_trusted: Callable[[Request], bool]
    ) -> None:
        self._app, self._is_trusted = app, is_trusted
        self._names = HostNames(config)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), *_ON_EVERY_RESPONSE]
            await send(message)

        app = self._app
        try:
            self._check(scope)
        except HttpError as error:
            app = error_response(error)
            headers = Headers(scope=scope)
            if isinstance(error, _UnknownHost) and "text/html" in headers.get("accept", ""):
                name = _name_in(headers.get("host", "").lower()) or "NAME"
                app = unknown_host_page(name, headers.get("accept-language", ""))
        await app(scope, receive, send_guarded)

    def _check(self, scope: Scope) -> None:
        head = sum(len(name) + len(value) for name, value in scope["headers"])
        if head + len(scope["path"]) + len(scope["query_string"]) > MAX_HEAD:
            raise HttpError(431, f"a request's address and headers may have {MAX_HEAD} bytes")
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        if not self._is_ours(host, scope):
            raise _UnknownHost
        own_origins = (f"http://{host}", f"https://{host}")
        foreign = any(origin.lower() not in own_origins for origin in headers.getlist("origin"))
        # Pictures and scripts are fetched without an Origin. A link from elsewhere may be followed.
        embedded = headers.get("sec-fetch-mode") != "navigate"
        if foreign or (embedded and headers.get("sec-fetch-site") in ("cross-site", "same-site")):
            raise HttpError(403, "requests from another Origin are refused")
        takes_files = scope["path"].startswith((RESTORE_PATH, RECORDINGS_PATH))
        if int(headers.get("content-length", 0)) > MAX_BODY and not takes_files:
            raise _too_long(MAX_BODY)
        is_open = scope["method"] != "POST" or scope["path"] == PAIRING_PATH
        if not (is_open or self._is_trusted(Request(scope))):
            raise HttpError(403, PAIR_FIRST)

    def _is_ours(self, host: str, scope: Scope) -> bool:
        if not (name := _name_in(host)):
            return False
        address = parsed(name)
        return name in self._names or (
            address is not None and address in (*_THIS_MACHINE, parsed(scope["server"][0]))
        )


def is_from_this_machine(request: Request) -> bool:
    """Whether the client is local. A request that a local proxy passes on is not."""
    says_so = {"forwarded", "via", "x-forwarded-for", "x-real-ip"} & set(request.headers)
    # A proxy that does not say so mostly keeps its visitor's Host, or else speaks HTTP/1.0.
    name = _name_in(request.headers.get("host", "").lower()) or ""
    is_asked_here = name == "localhost" or parsed(name) in _THIS_MACHINE
    if says_so or not is_asked_here or request.scope.get("http_version") == "1.0":
        return False
    return bool(request.client and parsed(request.client.host) in _THIS_MACHINE)


async def read_body(request: Request, kind: str, into: IO[bytes], limit: int, seconds: int) -> None:
    """`kind` must be a type that a form on another site can't send without asking first."""
    if request.headers.get("content-type", "").partition(";")[0] != kind:
        raise HttpError(415, f"send {kind}")
    if int(request.headers.get("content-length", 0)) > limit:
        raise _too_long(limit)
    try:
        async with asyncio.timeout(seconds):
            async for chunk in request.stream():
                if into.tell() + len(chunk) > limit:
                    raise _too_long(limit)
                into.write(chunk)
    except (TimeoutError, ClientDisconnect):
        raise HttpError(408, "the request's body did not arrive") from None
    into.seek(0)


async def read_fields(request: Request) -> Fields:
    body = BytesIO()
    await read_body(request, "application/json", body, MAX_BODY, _BODY_WITHIN_S)
    with suppress(ValueError, RecursionError):
        if isinstance(fields := json.loads(body.getvalue()), dict):
            return fields
    raise HttpError(400, "the request's body must be a JSON object")


def error_response(error: HttpError) -> Response:
    headers = {"connection": "close"} if error.status in (408, 413, 431) else {}
    if error.retry_after_s:
        headers["retry-after"] = str(error.retry_after_s)
    message = str(error).encode(errors="replace").decode()
    return JSONResponse({"error": message}, error.status, headers)


def _too_long(limit: int) -> HttpError:
    return HttpError(413, f"a request's body may have {limit} bytes")


def _name_in(host: str) -> str | None:
    match = _HOST.fullmatch(host)
    return match[1] or match[2] if match else None


def unknown_host_page(name: str, accept_language: str) -> Response:
    """It tells nothing about the Pi, since a foreign site may be able to read it."""
    translator = Translator(browser_language(accept_language))
    texts = {
        "headline": tr("Pharao does not answer to this name"),
        "instead": tr("Choose “Phone” in the display's menu, and use the address that it shows."),
        "setting": tr(
            "If this name is your Pi's, add it to web.names in the settings"
            " (/etc/pharao/config.toml), and restart:"
        ),
    }
    fields = {key: escape(translator(text)) for key, text in texts.items()}
    page = Template(Path(__file__).with_name("unknown_host.html").read_text("utf-8"))
    html = page.substitute(language=translator.language, name=escape(name), **fields)
    return HTMLResponse(html, status_code=403)
