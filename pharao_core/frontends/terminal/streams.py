"""Standard output and error, whose readers may be slow or gone, and the signals that end a run."""

import os
import select
import signal
import sys
from collections.abc import Callable

STDOUT, STDERR = 1, 2
LAST_CHANCE_S = 1  # how long a command that is ending waits for a slow reader


def open_missing() -> None:
    """Opens /dev/null for each closed standard stream, so no later file takes its number."""
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, os.fdopen(os.open(os.devnull, os.O_RDWR), "w+"))


def is_ready(stream: int, patience_s: float = 0) -> bool:
    """Whether a write of up to PIPE_BUF bytes would end at once, if only by failing."""
    return bool(select.select([], [stream], [], patience_s)[1])


def discard_output() -> None:
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, STDOUT)
    os.close(nowhere)


def unblock_output() -> None:
    """For signal handlers: drops unread output, or Python would retry the write for ever."""
    if not is_ready(STDOUT, LAST_CHANCE_S):
        discard_output()


class _Exit:
    """A signal handler that exits, and remembers that it was called."""

    was_asked_for = False

    def __call__(self, *_: object) -> None:
        self.was_asked_for = True
        unblock_output()
        sys.exit(0)


def exit_on_sigterm() -> None:
    signal.signal(signal.SIGTERM, _Exit())


def stop_on_signals(stop: Callable[[], None]) -> None:
    """From now on the signals ask for an orderly end."""

    def handle(*_: object) -> None:
        unblock_output()
        stop()

    signal.signal(signal.SIGINT, handle)
    earlier = signal.signal(signal.SIGTERM, handle)
    if isinstance(earlier, _Exit) and earlier.was_asked_for:
        stop()  # Python can swallow a SystemExit that is raised in the middle of an import.
