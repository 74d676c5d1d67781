"""The FILE that `backup` and `report` write."""

import os
import shutil
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from pharao_core.errors import BadInput, Failure
from pharao_core.log import log


def add_output_file(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file",
        nargs="?",
        metavar="FILE",
        help="a new file or a folder; - is standard output. By default, a dated file here",
    )


@contextmanager
def output_file(given: str | None, default_name: str) -> Iterator[IO[bytes]]:
    """Collects the content, and then writes it whole. It never replaces a file."""
    path = Path(given or default_name)
    if given == "-":
        if sys.stdout.isatty():
            raise BadInput("this is no text for a terminal; name a file, or add > FILE")
    elif os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises if the folder is not ours)
        path /= default_name
    elif os.path.lexists(path):
        raise BadInput(f"{path}: this file exists already; name another, or delete it")
    try:
        with TemporaryFile() as content:
            yield content
            content.seek(0)
            if given == "-":
                shutil.copyfileobj(content, sys.stdout.buffer)
            else:
                _write_new(path, content)
                log.info("Saved %s", path)
    except (KeyboardInterrupt, SystemExit):  # Status 0 would pass for a file that was saved.
        raise Failure("stopped; nothing was saved") from None


def _write_new(path: Path, content: IO[bytes]) -> None:
    """The file gets its name only once it is whole."""
    draft = Path(f"{path}.part")
    try:
        file = draft.open("wb")
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}; name a file that can be written") from None
    try:
        with file:
            shutil.copyfileobj(content, file)
            file.flush()
            os.fsync(file.fileno())
        draft.rename(path)
    except OSError as error:
        raise Failure(f"{path}: {error.strerror}; nothing was saved") from None
    finally:
        draft.unlink(missing_ok=True)
