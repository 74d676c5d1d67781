"""The routes of the companion page, the state, commands, pairing, backups and fault reports."""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from io import SEEK_END
from pathlib import Path
from string import Template
from tempfile import TemporaryFile
from typing import IO

from starlette.background import BackgroundTask
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response, StreamingResponse
from starlette.routing import BaseRoute, Route

from pharao_core.errors import Failure, log
from pharao_core.files import chunks_of, dated
from pharao_core.frontends.web import guard
from pharao_core.frontends.web.bridge import GameBridge, HttpError, Maintenance, field
from pharao_core.frontends.web.commands import obey
from pharao_core.frontends.web.pairing import Pairing
from pharao_core.frontends.web.recordings import LIMITS, RecordingRoutes
from pharao_core.frontends.web.state import StateJson
from pharao_core.frontends.web.stream import ALIVE, COMMENT, Stream, changes_of, events_after
from pharao_core.i18n.text import OWN_NAME, phrase
from pharao_core.i18n.translator import languages
from pharao_core.service.installation import RunOptions
from pharao_core.service.service_log import SECRET
from pharao_core.session.commands import ShowPairingCode
from pharao_core.settings.devices import SPEECH
from pharao_core.storage.backup import BACKUP_NAME, REPORT_NAME, stage_restore, write_backup
from pharao_core.storage.backup_file import MAX_BACKUP_BYTES, BadBackup

_STATIC = Path(__file__).with_name("static")
_MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_COOKIE = "pharao"
_COOKIE_LASTS_S = 365 * 24 * 3600


class SharedRoutes:
    """The handlers for the companion page, the state, commands and pairing."""

    def __init__(
        self, bridge: GameBridge, options: RunOptions, maintenance: Maintenance | None
    ) -> None:
        self.bridge, self._maintenance = bridge, maintenance
        self._pairing = Pairing(options.data_dir, self._show_code)
        bridge.on_code_asked = self._pairing.offer_at_the_board
        self._state = StateJson(options.config)
        self._languages = languages()
        self._usual_language = options.language or options.config.language
        self._open_streams: Counter[str] = Counter()
        self._recordings: list[BaseRoute] = []
        if options.data_dir and SPEECH.is_fitted(options.config):
            self._recordings = RecordingRoutes(options.config, options.data_dir, bridge).routes()

    def routes(self) -> list[BaseRoute]:
        jobs = self._maintenance
        return [
            Route("/", self._companion),
            Route("/{code:int}", self._companion),  # the QR code's link; the page sends the code
            Route("/companion", self._companion),
            Route("/api/state", self._state_now),
            Route("/api/stream", self.stream),
            Route("/api/events", self._event_stream),
            Route("/page/words", self._vocabulary),
            Route("/page/command", self._command, methods=["POST"]),
            Route(guard.PAIRING_PATH, self._pair, methods=["POST"]),
            *(MaintenanceRoutes(jobs, self.bridge).routes() if jobs else ()),
            *self._recordings,
            *static_routes("/page/static", _STATIC),
        ]

    def is_trusted(self, request: Request) -> bool:
        token = request.cookies.get(_COOKIE)
        return guard.is_from_this_machine(request) or self._pairing.knows(token)

    async def stream(self, request: Request, **more: Callable[[], object]) -> Response:
        language = self._language(request)
        paired = self.is_trusted(request)
        access = {
            "paired": paired,
            "backup_bytes": self._maintenance and MAX_BACKUP_BYTES,
            "take_limits": LIMITS if self._recordings else None,
        }
        sources = {
            "access": lambda: access,
            "state": lambda: self._state.of(self.bridge.latest, language),
            **more,
        }
        return Stream(self.bridge, changes_of(sources), ALIVE, self._open_streams)

    def _language(self, request: Request) -> str | None:
        language = request.query_params.get("lang") or None
        if language not in (None, *self._languages):
            raise HttpError(400, f"lang is one of {', '.join(self._languages)}")
        return language

    def _show_code(self, code: str | None) -> None:
        if code:
            log.info("A phone asks to be paired. The code is %s", code, extra=SECRET)
        self.bridge.send(ShowPairingCode(code))

    async def _companion(self, request: Request) -> Response:
        return framed(_STATIC / "companion.html")

    async def _state_now(self, request: Request) -> Response:
        return JSONResponse(self._state.of(self.bridge.latest, self._language(request)))

    async def _event_stream(self, request: Request) -> Response:
        kept = self.bridge.events
        news = events_after(kept, request.headers.get("last-event-id") or kept.last_id)
        return Stream(self.bridge, news, COMMENT, self._open_streams)

    async def _vocabulary(self, request: Request) -> Response:
        vocabulary = self._state.vocabulary(self._language(request) or self._usual_language)
        names = {each: self._state.translator(each)(OWN_NAME) for each in self._languages}
        # A catalogue that does not name its language yet shows its code.
        offered = {c: c if c != "en" and name == "English" else name for c, name in names.items()}
        return JSONResponse({**vocabulary, "languages": offered})

    async def _command(self, request: Request) -> Response:
        fields = await guard.read_fields(request)
        return JSONResponse({"prompt_id": await obey(self.bridge, fields)})

    async def _pair(self, request: Request) -> Response:
        """Checks a typed code. A request without one puts a code on the display."""
        fields, response = await guard.read_fields(request), JSONResponse({})
        if "code" in fields:
            token = self._pairing.guess(field(fields, "code", str))
            response.set_cookie(_COOKIE, token, _COOKIE_LASTS_S, httponly=True, samesite="strict")
        else:
            self._pairing.offer()
        return response


def static_routes(prefix: str, folder: Path) -> list[Route]:
    """Starlette's StaticFiles would cost over 1 MiB, for a pool of threads and a table of types."""

    async def serve(path: Path, request: Request) -> Response:
        return Response(path.read_bytes(), media_type=_MEDIA_TYPES[path.suffix])

    files = (path for path in folder.iterdir() if path.suffix in _MEDIA_TYPES)
    return [Route(f"{prefix}/{path.name}", partial(serve, path)) for path in files]


def framed(body: Path) -> Response:
    """In the body, `$story` stands for panels/story.html, and so on."""
    panels = {path.stem: path.read_text("utf-8") for path in _STATIC.glob("panels/*.html")}
    return HTMLResponse(_filled(_STATIC / "frame.html", body=_filled(body, **panels)))


def _filled(template: Path, **parts: str) -> str:
    return Template(template.read_text("utf-8")).substitute(parts)


_UPLOAD_WITHIN_S = 600
_REFUSALS = {
    "damaged": phrase("This backup is damaged. Nothing was changed."),
    "foreign": phrase("This file is not a backup of Pharao. Nothing was changed."),
    "oversized": phrase("This file is larger than any backup. Nothing was changed."),
    "newer": phrase("This backup is from a newer Pharao. Upgrade first. Nothing was changed."),
    "program": phrase("This backup would change a program. Restore it on the Pi itself."),
}


class MaintenanceRoutes:
    """The handlers. They do one job at a time, as each may take much of a small Pi's memory."""

    def __init__(self, jobs: Maintenance, bridge: GameBridge) -> None:
        self._jobs, self._bridge = jobs, bridge
        self._busy = self._restarting = False

    def routes(self) -> list[BaseRoute]:
        backup = partial(write_backup, self._jobs.data_dir, self._jobs.config_file)
        report = self._jobs.write_report
        return [
            Route("/page/backup", partial(self._download, BACKUP_NAME, backup), methods=["POST"]),
            Route("/page/report", partial(self._download, REPORT_NAME, report), methods=["POST"]),
            Route(guard.RESTORE_PATH, self._restore, methods=["POST"]),
        ]

    async def _download(
        self, name: str, write: Callable[[IO[bytes], bool], object], request: Request
    ) -> Response:
        await guard.read_fields(request)
        with self._one_job(), ExitStack() as on_failure:
            file, keeps_secrets = on_failure.enter_context(TemporaryFile()), self._game_is_on()
            await asyncio.to_thread(write, file, keeps_secrets)
            if not keeps_secrets and self._game_is_on():  # It has begun meanwhile.
                file.truncate(file.seek(0))
                await asyncio.to_thread(write, file, keeps_secrets := True)
            on_failure.pop_all()
        headers = {
            "content-disposition": f'attachment; filename="{dated(name)}"',
            "content-length": str(file.seek(0, SEEK_END)),
            **({"pharao-left-out": "game"} if keeps_secrets else {}),
        }
        return StreamingResponse(chunks_of(file), 200, headers, "application/octet-stream")

    def _game_is_on(self) -> bool:
        snapshot = self._bridge.latest
        return snapshot is None or (snapshot.game is not None and not snapshot.game.is_over)

    async def _restore(self, request: Request) -> Response:
        with self._one_job(), TemporaryFile() as file:
            kind, jobs = "application/octet-stream", self._jobs
            await guard.read_body(request, kind, file, MAX_BACKUP_BYTES, _UPLOAD_WITHIN_S)
            await asyncio.to_thread(stage_restore, file, jobs.data_dir, jobs.config_file)
        self._restarting = True
        return JSONResponse({}, background=BackgroundTask(self._jobs.restart))

    @contextmanager
    def _one_job(self) -> Iterator[None]:
        if self._busy or self._restarting:
            raise HttpError(409, phrase("Another file is under way. Try again in a moment."))
        self._busy = True
        try:
            yield
        except BadBackup as error:
            log.warning("A phone's backup was refused: %s", error)
            raise HttpError(400, _REFUSALS[error.kind]) from None
        except (Failure, OSError) as error:
            log.warning("%s", error)
            message = phrase("The Pi could not read or write its card. The fault report says why.")
            raise HttpError(500, message) from None
        finally:
            self._busy = False
