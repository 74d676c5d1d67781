"""The game's store: `Autosave` decides what is kept, and parts write it and read it back."""

import os
import sqlite3
from collections.abc import Callable, Sequence
from functools import partial
from math import inf
from pathlib import Path
from threading import Lock
from uuid import uuid4

from pharao_core.i18n.text import tr
from pharao_core.inspection.troubles import Trouble
from pharao_core.records import replace
from pharao_core.referee.events import Event, Report, Restored, Undone
from pharao_core.referee.lines import Line
from pharao_core.referee.referee import Referee
from pharao_core.referee.table import Closed, Entry, Opened
from pharao_core.rules.events import GameEvent, GameOver, Slid
from pharao_core.service.messages import Call, Post, Stored
from pharao_core.service.parts.part import Part
from pharao_core.session.albums import PastGame
from pharao_core.session.memory import Memory
from pharao_core.storage.damage import is_damage, set_aside
from pharao_core.storage.database import FILE_NAME, Damaged, Database, GameUpdate
from pharao_core.storage.game_row import GameRow, GameState

GAMES_DAMAGED = Trouble(tr("Old games damaged"), tr("They were put aside."))

# Non-urgent writes are batched for this long; each time twice as long, until an urgent one.
_LAZY_MS = 2000
_MAX_LAZY_MS = 600_000
_MAX_LINES = 50_000  # kept in memory for one game while the disk refuses them
_MAX_GAMES = 20
_SIGNATURE = b"SQLite format 3\0"


class Writer(Part):
    """The part that owns the database. What the disk refuses is kept and written later."""

    name = "Saving"
    alert = Trouble(tr("Can't save"), tr("Play on, but don't switch off."))
    remedy = Trouble(tr("Can't save"), tr("The card is full or read-only."))

    def __init__(self, post: Post, data_dir: Path) -> None:
        super().__init__(post)
        self._data_dir = data_dir
        self._database: Database | None = None
        self._file: int | None = None  # open as long as the database: closing drops its locks
        self._lock = Lock()
        self._games: dict[str, GameUpdate] = {}
        self._settings: dict[str, object] = {}
        self._written_settings: dict[str, object] = {}
        self._serial = 0
        self._urgent = False
        self._lazy_ms = _LAZY_MS
        self._lazy_until = inf

    def add(self, game: GameUpdate | None, settings: dict[str, object], urgent: bool) -> int:
        """Returns the serial that `Stored` will carry, or 0 if there is no hope of storing soon."""
        with self._lock:
            first = not self._games
            if game:
                self._merge(game)
            self._settings |= settings
            self._serial += 1
            self._urgent |= urgent
            if urgent or first:
                self.wake.set()
            return 0 if self._problem else self._serial

    def _merge(self, game: GameUpdate) -> None:
        if earlier := self._games.get(game.key):
            lines, lost = earlier.lines + game.lines, earlier.lines_lost or game.lines_lost
            if lost or len(lines) > _MAX_LINES:
                lines, lost = (), True
            game = replace(game, lines=lines, first=earlier.first, lines_lost=lost)
        self._games[game.key] = game
        if len(self._games) > _MAX_GAMES:
            del self._games[next(iter(self._games))]

    def _work(self, now: float) -> float:
        if self._games and not self._urgent:
            self._lazy_until = min(self._lazy_until, now + self._lazy_ms)
        if self._database is None or self._urgent or now >= self._lazy_until:
            self._lazy_ms = _LAZY_MS if self._urgent else min(2 * self._lazy_ms, _MAX_LAZY_MS)
            self._lazy_until = inf
            self._commit()
        return self._lazy_until

    def _commit(self) -> None:
        with self._lock:
            games, settings, serial = self._games, self._settings, self._serial
            self._games, self._settings, self._urgent = {}, {}, False
        try:
            self._write(games, settings)
        except Exception as error:
            with self._lock:
                later, self._games = self._games, games
                for game in later.values():
                    self._merge(game)
                self._settings = settings | self._settings
            if isinstance(error, sqlite3.Error | OSError):
                advice = "make room on the disk, or make it writable"
                if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                    advice = f"close the program that has {FILE_NAME} open"
                raise OSError(
                    f"{self._data_dir}: games are not being saved ({error}). Play goes on; {advice}"
                ) from error
            raise
        finally:
            self._post(Stored(serial))

    def _write(self, games: dict[str, GameUpdate], settings: dict[str, object]) -> None:
        if not self._is_in_place():
            self._close_database()
        try:
            self._write_to_file(games, settings)
        except (sqlite3.Error, Damaged) as error:
            if not is_damage(error):
                raise
            self._close_database()
            set_aside(self._data_dir, error).close()
            self._post(GAMES_DAMAGED)
            self._write_to_file(games, settings)

    def _write_to_file(self, games: dict[str, GameUpdate], settings: dict[str, object]) -> None:
        if self._database is None:
            self._data_dir.mkdir(parents=True, exist_ok=True)
            self._database = Database(self._data_dir / FILE_NAME)
            self._file = os.open(self._data_dir / FILE_NAME, os.O_RDONLY)
            settings = self._written_settings | settings  # The file may be a new one.
        self._database.write(games.values(), settings)
        self._written_settings |= settings

    def _is_in_place(self) -> bool:
        """SQLite would go on writing to a file that was deleted or overwritten, and never say."""
        try:
            return (
                self._file is not None
                and os.path.samestat(os.fstat(self._file), (self._data_dir / FILE_NAME).stat())
                and os.pread(self._file, len(_SIGNATURE), 0) == _SIGNATURE
            )
        except OSError:
            return False

    def _close_database(self) -> None:
        database, self._database = self._database, None
        if database:
            database.close()
        file, self._file = self._file, None
        if file is not None:
            os.close(file)

    def _release(self) -> None:
        try:
            if self._games or self._settings:
                self._commit()
        except OSError as error:
            cause = error.__cause__
            raise OSError(f"{self._data_dir}: the last changes were not saved ({cause})") from cause
        finally:
            self._close_database()


def _is_verdict(event: Event) -> bool:
    if isinstance(event, Restored):
        return event.accepted
    return isinstance(event, GameEvent | Undone) and not isinstance(event, Slid)


class Autosave:
    """Turns journal entries and a changed memory into updates for the `Writer`."""

    def __init__(self, writer: Writer | None, resumed_key: str | None, language: str) -> None:
        """Without a writer nothing is kept. `language` is the one that the settings name."""
        self._writer = writer
        self._key = resumed_key or ""
        self._language = language
        self._memory: object = None
        self._referee: Referee | None = None
        self._first = False
        self._ended_at: float | None = None
        self._stored: object = None

    def note(self, entries: Sequence[Entry], memory: Memory) -> int:
        """Returns the serial of the update to wait for, or 0 if there is none."""
        writer = self._writer
        if writer is None:
            return 0
        if (stored := memory.to_json()) != self._memory:
            self._memory = stored
            writer.add(None, {"memory": stored, "configured_language": self._language}, urgent=True)
        if not entries:
            return 0
        lines: list[Line] = []
        verdict = False
        for entry in entries:
            if isinstance(entry, Opened):
                self._referee, self._first = entry.referee, not entry.resumed
                self._key = self._key if entry.resumed else uuid4().hex
            elif isinstance(entry, Closed):
                self._hand_over(writer, lines, closed=True)
                self._referee, lines = None, []
            elif isinstance(entry, Report):
                verdict |= _is_verdict(entry.event)
                if isinstance(entry.event, GameOver):
                    self._ended_at = entry.t
            else:
                lines.append(entry)
        serial = self._hand_over(writer, lines, verdict=verdict)
        return serial if verdict else 0

    def _hand_over(
        self, writer: Writer, lines: list[Line], *, verdict: bool = False, closed: bool = False
    ) -> int:
        referee = self._referee
        if referee is None:
            return 0
        result = None
        state: GameState = "abandoned" if closed or referee.game.is_over else "playing"
        if referee.game.has_result:
            state, result = "finished", referee.game.position.result
        moves = tuple(referee.game.moves)
        standing = (self._key, len(moves), referee.bad_cells, state)
        update = GameUpdate(
            self._key,
            referee.header,
            moves,
            referee.bad_cells,
            referee.now,
            state,
            result,
            tuple(lines),
            self._first,
            self._ended_at,
        )
        urgent = verdict or standing != self._stored
        self._first, self._stored = False, standing
        return writer.add(update, {}, urgent)


_REST_MS = 5  # after each game, for the threads that scan and draw


class HistoryReader(Part):
    """Plays the stored games again for the albums, which takes too long to wait for at the start.

    It uses `rows` up, and then hands all the games to `recall` on the game's thread.
    """

    name = "Albums"

    def __init__(
        self, post: Post, rows: list[GameRow], recall: Callable[[Sequence[PastGame]], None]
    ) -> None:
        super().__init__(post)
        self._rows, self._recall = rows, recall
        self._latest_first: list[PastGame] = []

    def _work(self, now: float) -> float:
        if not self._rows:
            return inf
        if (game := self._rows.pop().past_game()) is not None:
            self._latest_first.append(game)
        if not self._rows:
            self._post(Call(partial(self._recall, self._latest_first[::-1])))
        return now + _REST_MS
