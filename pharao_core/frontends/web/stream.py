"""Server-sent events. Nothing is queued: when a reader can take more, it gets what is due."""

import asyncio
import json
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress

from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from pharao_core.frontends.web.bridge import EventLog, GameBridge, HttpError
from pharao_core.frontends.web.guard import error_response

MAX_STREAMS = 48
MAX_STREAMS_EACH = 16
_RETRY_S = 10
_ALIVE_S = 2  # so that a page can tell silence from a dead connection
_FRAME_S = 0.016
ALIVE = "event: alive\ndata: true\n\n"
COMMENT = ":\n\n"  # a sign of life that no program takes for an event
_encode = json.JSONEncoder(separators=(",", ":")).encode

Sources = Mapping[str, Callable[[], object]]  # by the event's name


def changes_of(sources: Sources) -> Iterator[str]:
    """Each source as an event, whenever its value has changed."""
    told: dict[str, object] = {}
    while True:
        latest = {name: source() for name, source in sources.items()}
        yield "".join(_event(name, data) for name, data in latest.items() if data != told.get(name))
        told = latest


def events_after(log: EventLog, last_id: str) -> Iterator[str]:
    """Every event once. The id goes first, for a reader who is cut off before any has come."""
    if not log.after(last_id):
        yield f"id: {last_id}\n\n"
    while True:
        fresh = log.after(last_id)
        yield "".join(f"id: {number}\ndata: {_encode(event)}\n\n" for number, event in fresh)
        last_id = fresh[-1][0] if fresh else last_id


class Stream(Response):
    """A response that asks `news` for more whenever something may have changed."""

    def __init__(
        self, bridge: GameBridge, news: Iterator[str], sign_of_life: str, open_streams: Counter[str]
    ) -> None:
        self._bridge, self._news, self._open = bridge, news, open_streams
        self._sign_of_life = sign_of_life

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        client, loop, changed = scope["client"][0], asyncio.get_running_loop(), asyncio.Event()
        if self._open.total() >= MAX_STREAMS or self._open[client] >= MAX_STREAMS_EACH:
            response = error_response(HttpError(503, "too many pages are open", _RETRY_S))
            return await response(scope, receive, send)

        def wake() -> None:
            if not changed.is_set():
                with suppress(RuntimeError):  # the loop has just ended
                    loop.call_soon_threadsafe(changed.set)

        self._open[client] += 1
        self._bridge.watchers.add(wake)
        try:
            async with asyncio.TaskGroup() as tasks:
                telling = tasks.create_task(self._tell(send, changed))
                while (await receive())["type"] != "http.disconnect":
                    pass
                telling.cancel()
        finally:
            self._bridge.watchers.discard(wake)
            self._open -= Counter([client])

    async def _tell(self, send: Send, changed: asyncio.Event) -> None:
        headers = [(b"content-type", b"text/event-stream"), (b"x-accel-buffering", b"no")]
        await send({"type": "http.response.start", "status": 200, "headers": headers})
        clock = asyncio.get_running_loop().time
        alive_at = clock() + _ALIVE_S
        while True:
            changed.clear()
            text = next(self._news)
            if clock() >= alive_at:
                text, alive_at = text + self._sign_of_life, clock() + _ALIVE_S
            if body := text.encode():
                await send({"type": "http.response.body", "body": body, "more_body": True})
            await asyncio.sleep(_FRAME_S)
            with suppress(TimeoutError):
                async with asyncio.timeout_at(alive_at):
                    await changed.wait()


def _event(name: str, data: object) -> str:
    return f"event: {name}\ndata: {_encode(data)}\n\n"
