"""Backups of all that a box holds: games, wins, calibration, recordings, settings and house deck.

`write_backup` and `stage_restore` work while the service runs. A file is checked in full, outside
the data folder, before anything there changes.
"""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from pharao_core.errors import BadFile, Failure, NewerFormat, log
from pharao_core.records import Record
from pharao_core.settings import calibration
from pharao_core.storage import backup_file, pending_restore, settings_files
from pharao_core.storage.damage import is_damage, salvage
from pharao_core.storage.database import FILE_NAME, Damaged, Database, Oversized, check_schema
from pharao_core.storage.folder import lock, reading, settle

BACKUP_NAME = "pharao-{}.backup"  # not .zip, which some browsers unpack as it arrives
REPORT_NAME = "pharao-report-{}.zip"
_SETTINGS = {backup_file.CONFIG: "the settings", backup_file.DECK: "a house deck"}
_UNSOUND = (sqlite3.Error, Damaged, ValueError)


class Contents(Record):
    """What a backup holds."""

    games: int
    names: tuple[str, ...]  # of its members

    def __str__(self) -> str:
        parts = [f"{self.games} game{'s' * (self.games != 1)}"]
        if count := sum(name.startswith(f"{backup_file.RECORDINGS}/") for name in self.names):
            parts.append(f"{count} recording{'s' * (count != 1)}")
        parts += (words for name, words in _SETTINGS.items() if name in self.names)
        has_calibration = calibration.FILE_NAME in self.names
        return f"{', '.join(parts)} and {'a' if has_calibration else 'no'} calibration"


def write_backup(
    data_dir: Path, config_file: Path | None, output: IO[bytes], keep_secrets: bool = False
) -> Contents:
    """`output` must be seekable. With `keep_secrets`, nothing tells where the chips lie now."""
    settle(data_dir)
    database, games = _games(data_dir, keep_secrets)
    members: dict[str, bytes | Path] = {FILE_NAME: database}
    members.update(_calibration(data_dir))
    members.update(settings_files.members(config_file))
    members.update(_recordings(data_dir))
    if not backup_file.pack(members, output):
        raise Failure(f"{data_dir} holds too much for a backup; copy the folder itself")
    return Contents(games, tuple(members))


def stage_restore(source: IO[bytes], data_dir: Path, config_file: Path | None) -> Contents:
    """Checks a backup, and leaves it for the next start of the service to put in place.

    `source` must be seekable. Raises BadBackup, or Failure if the folder can't be written.
    """
    with _unpacked(source) as (folder, contents):
        if settings_files.names_another_program(folder, config_file):
            raise backup_file.BadBackup("program")
        settings_files.mark_as_restored(folder)
        pending_restore.stage(folder, data_dir)
    return contents


def restore(source: IO[bytes], data_dir: Path, config_file: Path | None = None) -> Contents:
    """Puts a backup in place at once. So it raises FolderInUse while the service runs."""
    with _unpacked(source) as (folder, contents), lock(data_dir):
        settings_files.mark_as_restored(folder)
        pending_restore.stage(folder, data_dir)
        pending_restore.finish_restore(data_dir)
        if pending_restore.is_pending(data_dir):
            raise Failure(f"{data_dir}: the restore is not finished. Check the card")
        settings_files.put_in_place(data_dir, config_file)
    return contents


def _games(data_dir: Path, keep_secrets: bool) -> tuple[bytes, int]:
    source = data_dir / FILE_NAME
    try:
        with reading(data_dir) as database:
            try:
                _count_games(database)
                return database.snapshot(keep_secrets)
            except _UNSOUND as error:
                log.warning("%s is damaged (%s). The backup has what can be read", source, error)
            with TemporaryDirectory(prefix="pharao-") as folder:
                database.copy_to(damaged := Path(folder, "damaged"))  # The service may be writing.
                with closing(salvage(damaged)) as salvaged:
                    return salvaged.snapshot(keep_secrets)
    except (OSError, *_UNSOUND) as error:
        advice = "Start the service, which saves what it can" if is_damage(error) else ""
        advice = advice or "Check its owner, and that the card has room"
        raise Failure(f"{source} cannot be copied ({error}). {advice}") from None


def _calibration(data_dir: Path) -> dict[str, bytes]:
    try:
        learnt = calibration.load_calibration(data_dir)
    except NewerFormat:
        raise
    except BadFile as error:
        log.warning("%s. The backup has no calibration", error)
        return {}
    name = calibration.FILE_NAME
    return {name: (data_dir / name).read_bytes()} if learnt.origin == "learnt" else {}


def _recordings(data_dir: Path) -> Iterator[tuple[str, Path]]:
    for path in sorted((data_dir / backup_file.RECORDINGS).glob("[!.]*")):
        is_readable = path.is_file() and os.access(path, os.R_OK)
        if is_readable and path.stat().st_size <= backup_file.MAX_RECORDING_BYTES:
            yield f"{backup_file.RECORDINGS}/{path.name}", path
        else:
            log.warning("%s is no recording that can be read, and the backup lacks it", path)


@contextmanager
def _unpacked(source: IO[bytes]) -> Iterator[tuple[Path, Contents]]:
    with TemporaryDirectory(prefix="pharao-") as name:
        folder = Path(name)
        backup_file.unpack(source, folder)
        try:
            calibration.load_calibration(folder)
            settings_files.check(folder)
            check_schema(folder / FILE_NAME)
            with closing(Database(folder / FILE_NAME)) as database:
                games = _count_games(database)
        except NewerFormat:
            raise backup_file.BadBackup("newer") from None
        except Oversized as error:
            raise backup_file.BadBackup("oversized", error) from None
        except (BadFile, *_UNSOUND) as error:
            raise backup_file.BadBackup("damaged", str(error).removeprefix(f"{folder}/")) from None
        names = (str(path.relative_to(folder)) for path in folder.rglob("*"))
        yield folder, Contents(games, tuple(names))


def _count_games(database: Database) -> int:
    """Raises unless it is sound."""
    database.check_sizes()
    database.check(with_indexes=True)
    database.settings()
    games = database.games()
    if games:
        database.trace(games[-1].number)
    return len(games)
