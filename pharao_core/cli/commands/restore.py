"""`pharao restore`: puts a backup in the place of what the box holds."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from pharao_core.cli import flags
from pharao_core.errors import BadFile, Failure
from pharao_core.log import log
from pharao_core.storage.backup import restore
from pharao_core.storage.backup_file import MAX_BACKUP_BYTES, BadBackup
from pharao_core.storage.folder import default_data_dir


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="from `pharao backup`; - is standard input")
    flags.add_config(parser)
    flags.add_data_dir(parser)


def main(arguments: Namespace) -> None:
    name = "standard input" if arguments.file == "-" else arguments.file
    try:
        with _open(arguments.file) as source:
            contents = restore(source, arguments.data_dir or default_data_dir(), arguments.config)
    except BadBackup as error:
        raise BadFile(name, f"{error}. Nothing was changed") from None
    except (KeyboardInterrupt, SystemExit):  # Status 0 would pass for a restore.
        raise Failure("stopped; `pharao history` shows whether the backup is in place") from None
    log.info("It has %s", contents)


def _open(name: str) -> IO[bytes]:
    try:
        source = sys.stdin.buffer if name == "-" else Path(name).open("rb")  # noqa: SIM115
        if source.seekable():
            return source
        with source:
            copy = TemporaryFile()  # noqa: SIM115
            while copy.tell() <= MAX_BACKUP_BYTES and (chunk := source.read(1 << 16)):
                copy.write(chunk)
            return copy
    except OSError as error:
        raise BadFile(name, f"{error.strerror}; name a file that can be read") from None
