"""What the page can do with the data folder. The command that starts the server supplies it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import IO


@dataclass(frozen=True)
class Download:
    """A file that is made when it is asked for."""

    name: Callable[[], str]
    write: Callable[[IO[bytes], bool], object]  # with True, it keeps the secrets of a game


@dataclass(frozen=True)
class Maintenance:
    """Each is called on a worker thread."""

    backup: Download
    report: Download
    stage_restore: Callable[[IO[bytes]], object]  # raises BadBackup, and then changes nothing
    restart: Callable[[], None]  # puts a staged backup in place
