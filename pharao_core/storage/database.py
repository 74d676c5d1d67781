"""The SQLite file: its schema, and one method for each query or change."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, suppress
from datetime import datetime
from functools import partial
from pathlib import Path

from pharao_core.errors import NewerFormat, log
from pharao_core.records import Record, as_json
from pharao_core.referee.lines import Header, Line, Tick
from pharao_core.referee.table import SavedGame
from pharao_core.referee.trace import MAX_LINE_BYTES, format_header, format_line
from pharao_core.rules import Game, Move, SoloTally
from pharao_core.rules.board import Mask
from pharao_core.rules.events import GameOver
from pharao_core.session.players import Records
from pharao_core.storage import game_row
from pharao_core.storage.game_row import NONSENSE

FILE_NAME = "games.sqlite3"
FORMAT_VERSION = 1
MAX_TRACE_BYTES = 4 * 1024 * 1024  # of one game; a whole game takes about 60 KiB
MAX_ALL_TRACES_BYTES = 32 * 1024 * 1024  # beyond it the oldest traces go; their games stay

_MAX_VALUE_BYTES = 2 * MAX_TRACE_BYTES
_MAX_GAMES = 50_000
# Each query gives a size, which must not be above its limit.
_SIZES = {
    "SELECT count(*) FROM games": _MAX_GAMES,
    "SELECT max(length(CAST(moves AS BLOB))) FROM games": 1024 * 1024,
    "SELECT max(length(CAST(header AS BLOB))) FROM games": MAX_LINE_BYTES,
    "SELECT max(length(quote(number) || quote(key) || quote(began) || quote(bad_cells) || quote(t)"
    " || quote(state) || quote(result) || quote(trace_bytes) || quote(trace_whole)))"
    " FROM games": 8192,
    "SELECT total(length(quote(name) || quote(value))) FROM settings": 1024 * 1024,
    "SELECT max(size) FROM (SELECT total(length(CAST(lines AS BLOB))) AS size FROM trace_pieces"
    " GROUP BY game)": _MAX_VALUE_BYTES,
}
_TRACE_BYTES = "CAST(ifnull(trace_bytes, 0) AS INTEGER)"  # a number, even in a damaged row

# The service and `pharao history` may both come upon the file while it is still empty.
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS games (
    number INTEGER PRIMARY KEY,
    key TEXT NOT NULL UNIQUE,
    began TEXT NOT NULL,
    header TEXT NOT NULL,
    moves TEXT NOT NULL DEFAULT '[]',
    bad_cells INTEGER NOT NULL DEFAULT 0,
    t INTEGER NOT NULL DEFAULT 0,
    state TEXT NOT NULL DEFAULT 'playing',
    result TEXT,
    trace_bytes INTEGER NOT NULL DEFAULT 0,
    trace_whole INTEGER NOT NULL
);
CREATE TABLE IF NOT EXISTS trace_pieces (
    game INTEGER NOT NULL REFERENCES games, lines TEXT NOT NULL
);
CREATE INDEX IF NOT EXISTS trace_pieces_by_game ON trace_pieces (game);
CREATE TABLE IF NOT EXISTS settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""


class Damaged(Exception):
    """The file is no database of ours, or its structure is broken."""


class Oversized(Damaged):
    """It holds a value far larger than any that pharao stores."""


class GameUpdate(Record):
    """A game as it stands, and the lines of its trace since the update before."""

    key: str
    header: Header
    moves: tuple[Move, ...]
    bad_cells: Mask
    t: float
    state: game_row.GameState
    result: GameOver | None
    lines: tuple[Line, ...]
    first: bool  # the trace begins with these lines
    ended_at: float | None = None  # `t` runs on while a finished game stays on the table
    lines_lost: bool = False  # some before these could not be kept


def connect(path: Path | None, read_only: bool = False) -> sqlite3.Connection:
    """In WAL mode even reading writes to the disk. `read_only` avoids that, and takes no locks.

    Without a path it is a file that has no name, and so is gone however the process ends.
    """
    address = path.absolute().as_uri() if path else ""
    if read_only:
        journal = Path(f"{path}-wal")
        has_journal = journal.exists() and journal.stat().st_size
        address += "?mode=ro&vfs=unix-none" if has_journal else "?immutable=1"
    db = sqlite3.connect(address, timeout=2, check_same_thread=False, uri=True)
    db.text_factory = lambda raw: raw.decode(errors="replace")  # A bad byte must not end a query.
    db.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, _MAX_VALUE_BYTES)
    if read_only:
        db.execute("PRAGMA locking_mode = EXCLUSIVE")  # The WAL's index stays in memory.
    return db


class Database:
    """An open games.sqlite3. A record that makes no sense is passed over, and costs no other."""

    def __init__(self, path: Path | None, read_only: bool = False) -> None:
        self.db = connect(path, read_only)
        try:
            self._prepare(path or Path(FILE_NAME))
        except BaseException:
            self.db.close()
            raise

    def _prepare(self, path: Path) -> None:
        version, tables = self.db.execute(
            "SELECT user_version, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version"
        ).fetchone()
        if version > FORMAT_VERSION:
            raise NewerFormat(path, version)
        if version < 1 and tables:
            raise Damaged("it holds something else than games")
        self.db.execute("PRAGMA journal_mode = WAL")
        self.db.execute("PRAGMA synchronous = FULL")
        self.db.execute("PRAGMA cache_size = -128")
        if version < 1:
            self.db.executescript(_SCHEMA)

    def close(self) -> None:
        self.db.close()

    def check(self, with_indexes: bool = False) -> None:
        pragma = "integrity_check" if with_indexes else "quick_check"
        verdict = self.db.execute(f"PRAGMA {pragma}(1)").fetchone()[0]
        if verdict != "ok":
            raise Damaged(" ".join(verdict.split()))

    def check_sizes(self) -> None:
        """Before a file from elsewhere is read, as a small value may take much memory."""
        try:
            fits = all((self.db.execute(q).fetchone()[0] or 0) <= n for q, n in _SIZES.items())
        except sqlite3.DataError:
            fits = False
        if not fits:
            raise Oversized("it holds a value that is too long")

    def snapshot(self, keep_secrets: bool = False) -> tuple[bytes, int]:
        """One moment's state as a file's content, and its number of games."""
        with closing(Database(None)) as copy:
            self.db.backup(copy.db)
            if keep_secrets:
                game_row.drop_secrets(copy.db, copy.settings().get("memory"))
            copy.db.execute("VACUUM")  # What was deleted would linger in free pages.
            return copy.db.serialize(), copy.db.execute("SELECT count(*) FROM games").fetchone()[0]

    def copy_to(self, path: Path) -> None:
        """Writes one moment's state to a new file, even while another process is writing."""
        with closing(sqlite3.connect(path)) as copy:
            copy.execute("PRAGMA synchronous = OFF")
            self.db.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")

    def write(self, updates: Iterable[GameUpdate], settings: Mapping[str, object]) -> None:
        """One transaction, so that a game's moves and its trace always agree."""
        with self.db:
            for update in updates:
                self._write_game(update)
            rows = [(name, json.dumps(value)) for name, value in settings.items()]
            self.db.executemany("INSERT OR REPLACE INTO settings VALUES (?, ?)", rows)

    def _write_game(self, game: GameUpdate) -> None:
        db = self.db
        find = f"SELECT number, {_TRACE_BYTES}, trace_whole FROM games WHERE key = ?"
        if not db.execute(find, (game.key,)).fetchone():
            db.execute("UPDATE games SET state = 'abandoned' WHERE state = 'playing'")
            self._drop_old_traces()
            began = datetime.now().astimezone().isoformat(timespec="seconds")
            db.execute(
                "INSERT INTO games (key, began, header, trace_whole) VALUES (?, ?, ?, ?)",
                (game.key, began, format_header(game.header), game.first),
            )
        number, size, whole = db.execute(find, (game.key,)).fetchone()
        text = "".join(format_line(line) + "\n" for line in game.lines)
        whole = whole and not game.lines_lost and size + len(text) <= MAX_TRACE_BYTES
        if whole and text:
            db.execute("INSERT INTO trace_pieces VALUES (?, ?)", (number, text))
            size += len(text)
        result = game.result and json.dumps(as_json(game.result) | {"t": game.ended_at})
        moves = game_row.dump_moves(game.moves)
        db.execute(
            "UPDATE games SET moves = ?, bad_cells = ?, t = ?, state = ?, result = ?,"
            " trace_bytes = ?, trace_whole = ? WHERE number = ?",
            (moves, game.bad_cells, game.t, game.state, result, size, whole, number),
        )

    def _drop_old_traces(self) -> None:
        kept = 0
        sizes = f"SELECT number, {_TRACE_BYTES} FROM games WHERE trace_bytes ORDER BY number DESC"
        for number, size in self.db.execute(sizes).fetchall():
            kept += size
            if kept > MAX_ALL_TRACES_BYTES - MAX_TRACE_BYTES:
                self.db.execute("DELETE FROM trace_pieces WHERE game = ?", (number,))
                self.db.execute(
                    "UPDATE games SET trace_bytes = 0, trace_whole = 0 WHERE number = ?", (number,)
                )

    def unfinished(self) -> tuple[int, str, SavedGame] | None:
        """The number and the key of the game that was being played, and the game.

        Only the latest game can be unfinished. Raises NONSENSE if that can't be played again.
        """
        row = next(self._rows("ORDER BY number DESC LIMIT 1"), None)
        if row is None or row.state() != "playing":
            return None
        return row.number, str(row.key), row.saved_game(lambda: self._lines(row.number))

    def last_finished(self) -> Game | None:
        """The latest game, if it is finished and can be played again."""
        for row in self._rows("ORDER BY number DESC LIMIT 1"):
            with suppress(*game_row.NONSENSE):
                if row.state() == "finished":
                    return row.game()
        return None

    def played(self) -> Iterator[tuple[int, Game]]:
        """Each game that can be played again, with its number."""
        for row in list(self._rows("ORDER BY number")):
            try:
                saved = row.saved_game(partial(self._lines, row.number))
            except NONSENSE:
                log.warning("Game %d is left out: its deal or its moves were not kept", row.number)
            else:
                yield row.number, Game(saved.header.deal, saved.moves)

    def abandon_unfinished(self) -> None:
        with self.db:
            self.db.execute("UPDATE games SET state = 'abandoned' WHERE result IS NULL")

    def trace(self, number: int) -> tuple[str, bool] | None:
        """A game's trace as far as it was kept and is undamaged, and whether that is all."""
        row = next(self._rows("WHERE number = ?", number), None)
        if row is None:
            return None
        lines, whole = self._lines(number)
        if whole and lines and json.loads(lines[-1])["t"] > row.time():
            end = []  # The game's own time is damaged.
        else:
            end = [format_line(Tick(row.time()))] if whole else []
        return "".join(f"{line}\n" for line in (row.header, *lines, *end)), whole

    def _lines(self, number: int) -> tuple[list[str], bool]:
        find = f"SELECT header, {_TRACE_BYTES}, trace_whole FROM games WHERE number = ?"
        # One transaction, so that the size and the pieces are of the same moment.
        with self.db:
            self.db.execute("BEGIN")
            header, size, whole = self.db.execute(find, (number,)).fetchone()
            pieces = "SELECT lines FROM trace_pieces WHERE game = ? ORDER BY rowid"
            text = "".join(str(lines) for (lines,) in self.db.execute(pieces, (number,)))
        lines = game_row.sound_lines(text, str(header))
        is_sound = sum(len(line) + 1 for line in lines) == size
        if whole and not is_sound:
            log.warning("The trace of game %d is damaged after line %d", number, len(lines) + 1)
        return lines, bool(whole) and is_sound

    def games(self) -> list[game_row.GameSummary]:
        return [row.summary() for row in self._rows("ORDER BY number")]

    def finished(self) -> list[game_row.GameRow]:
        return list(self._rows("WHERE result IS NOT NULL ORDER BY number"))

    def records(self) -> Records:
        """A computer's solo run sets no best."""
        wins, bests = [], list[tuple[str, int]]()
        for row in self.finished():
            result = row.outcome()
            wins += [(name, 1) for name in result.winners]
            if isinstance(result.tally, SoloTally) and not row.has_computers():
                bests += result.scores.items()
        return Records(wins, bests)

    def settings(self) -> dict[str, object]:
        settings = {}
        for name, value in self.db.execute("SELECT name, value FROM settings"):
            try:
                settings[name] = json.loads(value)
            except game_row.NONSENSE:
                log.warning("The stored %r is damaged, and begins anew", name)
        return settings

    def _rows(self, clause: str, *values: object) -> Iterator[game_row.GameRow]:
        query = f"SELECT {game_row.COLUMNS} FROM games {clause}"
        return (game_row.GameRow(*row) for row in self.db.execute(query, values))


def check_schema(path: Path) -> None:
    """Raises unless the database has nothing in it that could run."""
    with closing(connect(path, read_only=True)) as db:
        version = db.execute("PRAGMA user_version").fetchone()[0]
        schema = db.execute("SELECT sql FROM sqlite_master WHERE sql NOT NULL").fetchall()
    plain = ("CREATE TABLE", "CREATE INDEX")
    if version <= FORMAT_VERSION and not (
        schema and all(str(s).startswith(plain) for (s,) in schema)
    ):
        raise Damaged("it holds something else than games")
