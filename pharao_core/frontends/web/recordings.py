"""The routes by which a paired phone records, hears and deletes the family's recordings.

A take that is not kept yet lies only on its phone, which sends it back to keep it. So two phones
can't mix theirs up, and a restart loses none.
"""

import asyncio
import shutil
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from starlette.requests import Request
from starlette.responses import JSONResponse, Response, StreamingResponse
from starlette.routing import BaseRoute, Route

from hardware import converter, takes
from hardware.wav import BadWav, TooLong
from pharao_core.errors import log
from pharao_core.files import chunks_of
from pharao_core.frontends.web import guard
from pharao_core.frontends.web.bridge import GameBridge, HttpError, field
from pharao_core.i18n.text import phrase
from pharao_core.service.sound import recordings
from pharao_core.service.sound.clips import KEEP_FREE_BYTES
from pharao_core.service.sound.playlist import names_in, players_of
from pharao_core.service.sound.voices import RECORDINGS_FOLDER, Voices
from pharao_core.settings.config import Config

MAX_UPLOAD_BYTES = 50_000_000  # for a video
LIMITS = {"bytes": MAX_UPLOAD_BYTES, "seconds": takes.MAX_SECONDS}
_UPLOAD_WITHIN_S = 300
_REFUSALS = {
    BadWav: phrase("This file has no sound that Pharao can read."),
    TooLong: phrase("This recording is too long. Make a shorter one."),
    takes.Silent: phrase("No voice can be heard in it. Try again, closer to the phone."),
}
_Handler = Callable[[Request], Awaitable[Response]]


class RecordingRoutes:
    """The handlers. A recording is named by the text that it says, never by a file's name."""

    def __init__(self, config: Config, data_dir: Path, bridge: GameBridge) -> None:
        self._config, self._bridge = config, bridge
        self._voices, self._folder = Voices(config.sound, data_dir), data_dir / RECORDINGS_FOLDER
        self._one_at_a_time = asyncio.Lock()

    def routes(self) -> list[BaseRoute]:
        async def answer(handler: _Handler, request: Request) -> Response:
            try:
                return await handler(request)
            except BadWav as error:
                raise HttpError(400, _REFUSALS[type(error)]) from None
            except OSError as error:
                log.warning("Recordings: %s", error)
                problem = phrase("That did not work on the Pi. The fault report says why.")
                raise HttpError(500, problem) from None

        return [
            Route(guard.RECORDINGS_PATH + each.__name__, partial(answer, each), methods=["POST"])
            for each in (self.lines, self.trim, self.keep, self.hear, self.delete)
        ]

    async def lines(self, request: Request) -> Response:
        """Also says whether the given text is recorded, which may be none of the lines."""
        asked = recordings.stem_for(field(await guard.read_fields(request), "text", str, ""))
        if not (snapshot := self._bridge.latest):
            raise HttpError(503, phrase("The game cannot be reached."))
        language, names = snapshot.preferences.language, names_in(snapshot)
        texts = {recordings.stem_for(name): name for name in names}
        translator = self._config.translator(language)
        for text in self._voices.script(translator, players_of(snapshot), names):
            texts.setdefault(recordings.stem_for(text), text)
            await asyncio.sleep(0)  # lets the game's thread in
        recorded = recordings.by_stem(self._folder)
        texts |= {stem: stem.replace("-", " ") for stem in sorted(recorded.keys() - texts)}
        lines = [{"text": text, "recorded": stem in recorded} for stem, text in texts.items()]
        return JSONResponse({"language": language, "lines": lines, "recorded": asked in recorded})

    async def trim(self, request: Request) -> Response:
        if not converter.has_decoder():
            raise HttpError(501, phrase("The Pi lacks ffmpeg. Run the installer again with --web."))
        with TemporaryFile() as upload:
            await self._receive(request, upload, MAX_UPLOAD_BYTES)
            return await self._take_by(converter.convert, upload)

    async def keep(self, request: Request) -> Response:
        stem = _stem_for(request.query_params.get("text", ""))
        with TemporaryFile() as take:
            await self._receive(request, take, takes.MAX_FINISHED_BYTES)
            if not takes.is_finished(take):
                raise HttpError(400, "send a take just as trim has returned it")
            async with self._one_at_a_time:
                await asyncio.to_thread(recordings.keep, self._folder, stem, take)
        return JSONResponse({})

    async def hear(self, request: Request) -> Response:
        stem = _stem_for(field(await guard.read_fields(request), "text", str))
        if not (path := recordings.by_stem(self._folder).get(stem)):
            raise HttpError(404, phrase("This recording has been deleted."))
        with path.open("rb") as file:
            return await self._take_by(converter.finish, file)

    async def delete(self, request: Request) -> Response:
        stem = _stem_for(field(await guard.read_fields(request), "text", str))
        await asyncio.to_thread(recordings.delete, self._folder, stem)
        return JSONResponse({})

    async def _receive(self, request: Request, into: IO[bytes], limit: int) -> None:
        if shutil.disk_usage(self._folder.parent).free < KEEP_FREE_BYTES + limit:
            raise HttpError(507, phrase("The Pi's card is too full for recordings."))
        await guard.read_body(request, "application/octet-stream", into, limit, _UPLOAD_WITHIN_S)

    async def _take_by(
        self, work: Callable[[IO[bytes], IO[bytes]], Awaitable[None]], source: IO[bytes]
    ) -> Response:
        take = TemporaryFile()  # noqa: SIM115  # `chunks_of` closes it.
        try:
            async with self._one_at_a_time:
                await work(source, take)
        except BaseException:
            take.close()
            raise
        return StreamingResponse(chunks_of(take), media_type="audio/wav")


def _stem_for(text: str) -> str:
    if not text.strip():
        raise HttpError(400, "text is the name or line that the recording says")
    return recordings.stem_for(text)
