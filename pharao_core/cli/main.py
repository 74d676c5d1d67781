"""The `pharao` command. A subcommand's module is imported only when it is asked for."""

import argparse
import atexit
import io
import logging
import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module

from pharao_core import release
from pharao_core.errors import Failure
from pharao_core.frontends.terminal import streams

# Each command's module, which has NAME_command and add_NAME_arguments; and its summary.
_COMMANDS = {
    "run": ("run", "run the service on the real board"),
    "sim": ("sim", "run the service on simulated hardware"),
    "replay": ("replay", "run a recorded trace through referee and rules"),
    "history": ("history", "list the stored games, or export one as a trace"),
    "doctor": ("hardware", "check the settings and each part, and say what to fix"),
    "calibrate": ("hardware", "learn the sensors' wiring and the encoder's counts"),
    "voice": ("voice", "list the spoken lines, check your recordings, or render the natural voice"),
    "backup": ("archives", "save the games, calibration, recordings and settings in one file"),
    "restore": ("archives", "put a backup in place, and keep what it replaces"),
    "report": ("archives", "write a fault report: version, findings, log and the last game"),
}


def main(argv: Sequence[str] | None = None) -> int:
    streams.exit_on_sigterm()
    # Ignore SIGTERM during exit, when Python would restore its default action.
    atexit.register(signal.signal, signal.SIGTERM, signal.SIG_IGN)
    streams.open_missing()
    debug = bool(os.environ.get("PHARAO_DEBUG"))
    to_stderr = logging.StreamHandler()
    to_stderr.addFilter(lambda _: streams.is_ready(streams.STDERR))  # Drop lines; never block.
    logging.basicConfig(format="pharao: %(message)s", handlers=[to_stderr])
    logging.getLogger("pharao").setLevel(logging.DEBUG if debug else logging.INFO)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        arguments = _parse(list(sys.argv[1:] if argv is None else argv))
        status = arguments.main(arguments) or 0
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        return 0
    except BrokenPipeError:
        # Whoever read the output has had enough; keep Python from complaining at exit.
        streams.discard_output()
        return 0
    except Failure as failure:
        print(f"pharao: {failure}", file=sys.stderr)
        return failure.exit_status
    except Exception as error:
        if debug:
            raise
        try:
            sys.stdout.flush()
        except OSError:
            streams.discard_output()
        problem = str(error) if isinstance(error, OSError) else repr(error)
        print(f"pharao: {problem}. Run it with PHARAO_DEBUG=1 for details.", file=sys.stderr)
        return 1


def _parse(argv: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="pharao",
        description="An unofficial companion for the board game Der zerstreute Pharao.",
        allow_abbrev=False,
    )
    if not argv or argv[0] not in _COMMANDS:  # Looking it up is slow.
        parser.add_argument("--version", action="version", version=f"pharao {release()}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, (module_name, summary) in _COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        if argv[:1] == [name]:
            module = import_module(f"pharao_core.cli.{module_name}")
            getattr(module, f"add_{name}_arguments")(command)
            command.set_defaults(main=getattr(module, f"{name}_command"))
    return parser.parse_args(argv)
