"""The data folder: who holds it, and what earlier runs have left in it."""

import fcntl
import os
import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from dataclasses import dataclass, field
from pathlib import Path

from pharao_core.errors import BadInput, Failure, NewerFormat, log
from pharao_core.i18n.translator import languages
from pharao_core.records import replace
from pharao_core.referee.table import SavedGame
from pharao_core.rules.game import Game
from pharao_core.session.memory import Memory
from pharao_core.session.players import Records
from pharao_core.storage.damage import UNREADABLE, is_damage, set_aside
from pharao_core.storage.database import FILE_NAME, Database
from pharao_core.storage.game_row import NONSENSE, GameRow
from pharao_core.storage.pending_restore import finish_restore, is_pending


class FolderInUse(Failure):
    """Another process holds the lock."""


@dataclass(frozen=True)
class SavedState:
    """What the service needs from earlier runs."""

    game: SavedGame | None = None
    key: str | None = None
    trace: str | None = None  # of that game, if it is whole
    memory: Memory | None = None
    configured_language: object = None  # what the settings said when the memory was stored
    records: Records = field(default_factory=Records)
    last_game: Game | None = field(default=None, compare=False)  # if the latest is finished
    finished: list[GameRow] = field(default_factory=list, compare=False)  # not yet played again
    was_damaged: bool = False  # the file was set aside, or the unfinished game is lost

    def language(self, configured: str) -> str:
        """One that was chosen in the menu lasts until the settings name another."""
        chosen = self.memory.preferences.language if self.memory else configured
        is_in_force = chosen in languages() and self.configured_language == configured
        return chosen if is_in_force else configured


def default_data_dir() -> Path:
    from platformdirs import user_data_path

    return user_data_path("pharao")


@contextmanager
def lock(data_dir: Path) -> Iterator[None]:
    """Takes the folder for this process, and first finishes a restore that is pending.

    The lock is on the folder itself, so it works on a read-only disk and ends with the process.
    """
    try:
        data_dir.mkdir(parents=True, exist_ok=True)
        folder = os.open(data_dir, os.O_RDONLY | os.O_DIRECTORY)
    except (FileExistsError, NotADirectoryError):
        raise BadInput(f"{data_dir}: this is not a folder; give --data-dir one") from None
    except OSError:
        folder = None  # The writer will say so, and play goes on.
    try:
        if folder is not None:
            try:
                fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise FolderInUse(
                    f"{data_dir}: another pharao is using it. Stop that one"
                    " (`sudo systemctl stop pharao`), or give this one another --data-dir"
                ) from None
            finish_restore(data_dir)
        yield
    finally:
        if folder is not None:
            os.close(folder)


def lock_if_there(data_dir: Path) -> AbstractContextManager[None]:
    """Makes no folder: under sudo it would belong to the wrong user."""
    return lock(data_dir) if os.access(data_dir, os.F_OK) else nullcontext()


def settle(data_dir: Path) -> None:
    """For readers, who take no lock: finishes a restore that a power cut has interrupted."""
    if is_pending(data_dir):
        with suppress(FolderInUse), lock(data_dir):
            pass


@contextmanager
def reading(data_dir: Path) -> Iterator[Database]:
    """Opens the database, on a full or read-only disk too. One that is not there is empty."""
    path = data_dir / FILE_NAME
    try:
        database = Database(path if path.exists() else None)
    except sqlite3.OperationalError as error:
        if is_damage(error):
            raise
        database = Database(path, read_only=True)
    with closing(database):
        yield database


def load_saved(data_dir: Path) -> SavedState:
    """Raises only NewerFormat."""
    try:
        with reading(data_dir) as database:
            return _read(database)
    except UNREADABLE as error:
        if is_damage(error):
            with suppress(*UNREADABLE), closing(set_aside(data_dir, error)) as saved:
                return replace(_read(saved), was_damaged=True)
            return SavedState(was_damaged=True)
        log.warning("%s cannot be read (%s); earlier games are left alone", data_dir, error)
    return SavedState()


def forget_layout(data_dir: Path) -> None:
    """For a command that has the board cleared while the service stands aside."""
    with suppress(*UNREADABLE, NewerFormat), reading(data_dir) as database:
        if isinstance(memory := database.settings().get("memory"), dict):
            database.write((), {"memory": memory | {"layout": None}})


def remembered_in(database: Database) -> SavedState:
    settings = database.settings()
    memory = Memory.from_json(settings["memory"]) if "memory" in settings else None
    return SavedState(memory=memory, configured_language=settings.get("configured_language"))


def _read(database: Database) -> SavedState:
    database.check()
    saved = replace(
        remembered_in(database), records=database.records(), finished=database.finished()
    )
    try:
        unfinished = database.unfinished()
    except NONSENSE as error:
        log.warning("The last game cannot be played again: %s. The others are unharmed", error)
        with suppress(sqlite3.Error):
            database.abandon_unfinished()  # so that it is reported once
        return replace(saved, was_damaged=True)
    if unfinished is None:
        return replace(saved, last_game=database.last_finished())
    number, key, game = unfinished
    text, whole = database.trace(number) or ("", False)
    return replace(saved, game=game, key=key, trace=text if whole else None)
