"""The data folder: who holds it, and what is done with a database that can't be used."""

import fcntl
import os
import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path

from pharao_core.companion.preferences import Preferences
from pharao_core.errors import BadInput, Failure, NewerFormat
from pharao_core.log import log
from pharao_core.referee.table import SavedGame
from pharao_core.rules.game import Game
from pharao_core.storage.database import FILE_NAME, Damaged, Database, LostGame
from pharao_core.storage.files import move_with_journal, remove_with_journal, sync
from pharao_core.storage.pending_restore import finish_restore, is_pending
from pharao_core.storage.salvage import salvage

_UNREADABLE = (sqlite3.Error, OSError, Damaged, ValueError, LookupError, TypeError)


class FolderInUse(Failure):
    """Another process holds the lock."""


@dataclass(frozen=True)
class SavedState:
    """What the service needs from earlier runs."""

    game: SavedGame | None = None
    key: str | None = None
    trace: str | None = None  # of that game, if it is whole
    preferences: Preferences | None = None
    configured_language: object = None  # what the settings said when the preferences were stored
    wins: Counter[str] = field(default_factory=Counter)
    bests: dict[str, int] = field(default_factory=dict)  # of solo runs
    last_game: Game | None = field(default=None, compare=False)  # if the latest is finished
    was_damaged: bool = False  # the file was set aside, or the unfinished game is lost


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


def is_damage(error: Exception) -> bool:
    if isinstance(error, sqlite3.Error):
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
        return code in (
            sqlite3.SQLITE_CORRUPT,
            sqlite3.SQLITE_NOTADB,
            sqlite3.SQLITE_ERROR,
            sqlite3.SQLITE_TOOBIG,
        )
    return isinstance(error, Damaged | ValueError | LookupError | TypeError)


def set_aside(data_dir: Path, reason: Exception) -> Path:
    """Renames a damaged database, and returns where it is. What can be read goes into a new one."""
    path, draft = data_dir / FILE_NAME, data_dir / "salvaged.new"
    stamp, copy = f"{datetime.now():%Y%m%d-%H%M%S}", 1
    while (aside := data_dir / f"damaged-{stamp}-{copy}.sqlite3").exists():
        copy += 1
    try:
        remove_with_journal(draft)
        games = salvage(path, draft)
    except _UNREADABLE:
        remove_with_journal(draft)
        games = 0
    move_with_journal(path, aside)
    if draft.exists():
        draft.rename(path)
    sync(data_dir)
    log.warning(
        "%s is damaged (%s). It was kept as %s. Games saved from it: %d", path, reason, aside, games
    )
    return aside


@contextmanager
def reading(data_dir: Path) -> Iterator[Database]:
    """Opens the database, on a full or read-only disk too."""
    path = data_dir / FILE_NAME
    try:
        database = Database(path)
    except sqlite3.OperationalError as error:
        if is_damage(error):
            raise
        database = Database(path, read_only=True)
    with closing(database):
        yield database


def load_saved(data_dir: Path) -> SavedState:
    """Raises only NewerFormat."""
    try:
        return _read(data_dir)
    except _UNREADABLE as error:
        if not is_damage(error):
            log.warning("%s cannot be read (%s); earlier games are left alone", data_dir, error)
            return SavedState()
        try:
            aside = set_aside(data_dir, error)
        except OSError as refusal:
            log.warning("%s is damaged (%s) and can't be moved: %s", FILE_NAME, error, refusal)
            return _unfinished_in(data_dir / FILE_NAME)
    with suppress(*_UNREADABLE):
        if (data_dir / FILE_NAME).exists():
            return replace(_read(data_dir), was_damaged=True)
    # There was no room for a new file, or nothing could be read.
    return _unfinished_in(aside)


def forget_layout(data_dir: Path) -> None:
    """For a command that has the board cleared while the service stands aside."""
    if (data_dir / FILE_NAME).exists():
        with (
            suppress(*_UNREADABLE, NewerFormat),
            closing(Database(data_dir / FILE_NAME)) as database,
        ):
            if isinstance(memory := database.settings().get("memory"), dict):
                database.write((), {"memory": memory | {"layout": None}})


def _unfinished_in(damaged: Path) -> SavedState:
    """The damage may lie elsewhere, and a game whose moves all fit the rules is sound."""
    with suppress(*_UNREADABLE), closing(Database(damaged, read_only=True)) as database:
        if unfinished := database.unfinished():
            return SavedState(unfinished[2], unfinished[1], was_damaged=True)
    return SavedState(was_damaged=True)


def _read(data_dir: Path) -> SavedState:
    if not (data_dir / FILE_NAME).exists():
        return SavedState()
    with reading(data_dir) as database:
        database.check()
        settings = database.settings()
        saved = SavedState(
            preferences=_preferences(settings.get("memory")),
            configured_language=settings.get("configured_language"),
            wins=database.wins(),
            bests=database.bests(),
        )
        try:
            unfinished = database.unfinished()
        except LostGame as error:
            log.warning("%s: %s. The other games are unharmed", data_dir / FILE_NAME, error)
            with suppress(sqlite3.Error):
                database.abandon_unfinished()  # so that it is reported once
            return replace(saved, was_damaged=True)
        if unfinished is None:
            return replace(saved, last_game=database.last_finished())
        number, key, game = unfinished
        text, whole = database.trace(number) or ("", False)
        return replace(saved, game=game, key=key, trace=text if whole else None)


def _preferences(stored: object) -> Preferences | None:
    """A damaged key takes its default, and the others are kept."""
    if not isinstance(stored, dict):
        return None
    sound = {}
    for key, value in stored.items():
        try:
            Preferences.from_json({key: value})
            sound[key] = value
        except ValueError as error:
            log.warning("%s: %s", FILE_NAME, error)
    return Preferences.from_json(sound)
