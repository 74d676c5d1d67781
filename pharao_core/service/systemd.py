"""What the service says to systemd, and the watchdog that notices a part that hangs.

Readings are the game's clock, so a board part that hangs would stop the game with its link up.
After 2 s without a reading the link counts as down. After 10 s in one step any part is logged with
its stack; if it is the board, systemd's watchdog is no longer fed and restarts the service.

Time is counted in checks, so that a stall of the whole process is not blamed on one part.
"""

import os
import socket
import subprocess
import sys
import traceback
from collections.abc import Sequence
from contextlib import suppress
from math import inf

from pharao_core.errors import log
from pharao_core.service.messages import Input, Post, Reading, ReadingsStopped
from pharao_core.service.parts.part import Part, Worker


def notify(message: str) -> None:
    """Does nothing unless systemd has started the service."""
    if address := os.environ.get("NOTIFY_SOCKET"):
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
            channel.setblocking(False)
            channel.sendto(message.encode(), "\0" + address[1:] if address[0] == "@" else address)


def is_our_manager() -> bool:
    return "NOTIFY_SOCKET" in os.environ


def power_off() -> None:
    """systemd then ends the service in good order, as it does every other."""
    try:
        subprocess.run(["systemctl", "poweroff"], check=True, capture_output=True, timeout=20)
    except (OSError, subprocess.SubprocessError) as error:
        log.warning("The Pi could not be shut down (%s). Run the installer again", error)


CHECK_MS = 500
_SILENT_CHECKS = 4
_HUNG_CHECKS = 20


class Watchdog:
    """Runs on the game's thread, so a game loop that hangs starves systemd's watchdog too."""

    def __init__(self, workers: Sequence[Worker], board: Part, post: Post) -> None:
        self.wake_at = -inf
        self._board, self._post = board, post
        self._silent: int | None = None  # checks since the last reading; None with the link down
        # For each worker: the step that it was last seen in, and for how many checks.
        self._steps: dict[Worker, tuple[float | None, int]] = dict.fromkeys(workers, (None, 0))

    def note(self, item: Input | None) -> None:
        if isinstance(item, Reading):
            self._silent = 0
        elif isinstance(item, ReadingsStopped):
            self._silent = None

    def check(self, now: float) -> None:
        if now < self.wake_at:
            return
        self.wake_at = now + CHECK_MS
        if self._silent is not None:
            self._silent += 1
            if self._silent > _SILENT_CHECKS:
                self._silent = None
                log.warning("Board: the readings have stopped without an error")
                self._post(ReadingsStopped())
        if self._board not in [worker.part for worker in self._steps if self._hangs(worker)]:
            notify("WATCHDOG=1")

    def _hangs(self, worker: Worker) -> bool:
        (seen, checks), began = self._steps[worker], worker.step_began
        checks = checks + 1 if began is not None and began == seen else 0
        self._steps[worker] = began, checks
        if checks == _HUNG_CHECKS:
            frame = sys._current_frames().get(worker.ident or 0)
            stack = "".join(traceback.format_stack(frame)) if frame else ""
            log.warning("%s hangs in:\n%s", worker.name, stack.rstrip())
        return checks >= _HUNG_CHECKS
