"""`pharao backup`: all that a box holds, in one file."""

import os
from argparse import ArgumentParser, Namespace

from pharao_core.cli import flags
from pharao_core.cli.output_file import add_output_file, output_file
from pharao_core.errors import BadInput
from pharao_core.log import log
from pharao_core.storage.backup import backup_name, write_backup
from pharao_core.storage.folder import default_data_dir


def add_arguments(parser: ArgumentParser) -> None:
    add_output_file(parser)
    flags.add_config(parser)
    flags.add_data_dir(parser)


def main(arguments: Namespace) -> None:
    data_dir = arguments.data_dir or default_data_dir()
    if not os.access(data_dir, os.F_OK):
        raise BadInput(f"{data_dir}: there is no such folder; give --data-dir")
    with output_file(arguments.file, backup_name()) as output:
        contents = write_backup(data_dir, arguments.config, output)
    log.info("The backup has %s", contents)
