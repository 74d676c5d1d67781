"""Where the game's thread and the web's meet: snapshots and events out, and commands in."""

import re
from collections import deque
from collections.abc import Callable, Container, Mapping
from concurrent.futures import Future
from pathlib import Path
from secrets import token_hex
from threading import Lock
from typing import IO, Any, Protocol, TypeVar

from pharao_core.frontends.public import Json, public_events
from pharao_core.records import BadRecord, Record, read_record
from pharao_core.service.messages import Inbox, Input, Update
from pharao_core.session.commands import CompanionCommand
from pharao_core.session.snapshot import Snapshot

_KEPT = 5000  # about ten games
_GAP: Json = {"event": "gap"}


class EventLog:
    """The latest public events, numbered so that a program can go on where it left off.

    Any thread may call it. An id is the run's own, so one from before a restart is known.
    """

    def __init__(self) -> None:
        self._lock = Lock()
        self._run = token_hex(4)
        self._count = 0
        self._events: deque[Json] = deque(maxlen=_KEPT)

    @property
    def last_id(self) -> str:
        return f"{self._run}-{self._count}"

    def add(self, happened: list[Json]) -> None:
        with self._lock:
            self._events += happened
            self._count += len(happened)

    def after(self, last_id: str) -> list[tuple[str, Json]]:
        """The later events with their ids. If some are gone: a gap, and all that is kept."""
        run, _, number = last_id.partition("-")
        with self._lock:
            oldest = self._count - len(self._events)
            seen = int(number) if run == self._run and re.fullmatch("[0-9]{1,18}", number) else -1
            if oldest <= seen <= self._count:
                rest = [self._events[n - self._count] for n in range(seen, self._count)]
            else:
                seen, rest = oldest - 1, [_GAP, *self._events]
        return [(f"{self._run}-{n}", event) for n, event in enumerate(rest, seen + 1)]


T = TypeVar("T")
Fields = Mapping[str, Any]


class HttpError(Exception):
    """A refused request. Mark a message for players with `phrase`, so that pages translate it."""

    def __init__(self, status: int, message: str, retry_after_s: int | None = None) -> None:
        super().__init__(message)
        self.status = status
        self.retry_after_s = retry_after_s


def field(fields: Fields, name: str, kind: type[T], default: T | None = None) -> T:
    try:
        return read_record(fields.get(name, default), kind)
    except BadRecord as error:
        raise HttpError(400, f"{name}: {error}") from None


def one_of(fields: Fields, name: str, choices: Container[str]) -> str:
    value = field(fields, name, str)
    if value not in choices:
        raise HttpError(400, f"{value!r:.40} is no known value of {name}")
    return value


class Service(Protocol):
    """What the pages need of the running app."""

    inbox: Inbox
    listeners: list[Callable[[Update], None]]

    def send(self, command: CompanionCommand, prompt_id: str | None = None) -> Future[str]: ...


class GameBridge:
    """The web's only access to the game: the latest snapshot, and a way to send commands.

    It outlasts an app, since the simulator's power can be cut while its page stays open.
    """

    def __init__(self) -> None:
        self.latest: Snapshot | None = None
        self.events = EventLog()
        self.watchers: set[Callable[[], None]] = set()  # quick, and callable from any thread
        self.on_code_asked: Callable[[], None] = lambda: None  # on the game's thread
        self._app: Service | None = None

    def attach(self, app: Service) -> None:
        """Call it before the app runs."""
        self._app = app
        app.listeners.append(self._on_update)

    def detach(self) -> None:
        self._app = self.latest = None
        self.announce()

    def send(self, command: CompanionCommand, prompt_id: str | None = None) -> Future[str] | None:
        """As `App.send`, or None while there is no app."""
        app = self._app
        return app.send(command, prompt_id) if app else None

    def post(self, item: Input) -> None:
        """For parts that outlast an app."""
        if app := self._app:
            app.inbox.put(item)

    def announce(self) -> None:
        """Tells the watchers that something a page shows may have changed."""
        for watcher in self.watchers.copy():
            watcher()

    def _on_update(self, update: Update) -> None:
        before, self.latest = self.latest, update.snapshot
        self.events.add(public_events(update.entries))
        if update.snapshot.codes_asked > (before.codes_asked if before else 0):
            self.on_code_asked()
        self.announce()


class Maintenance(Record):
    """What the page needs for backups and fault reports. The command that runs it supplies this."""

    data_dir: Path
    config_file: Path | None
    write_report: Callable[[IO[bytes], bool], object]  # with True, it keeps a game's secrets
    restart: Callable[[], None]  # puts a staged backup in place
