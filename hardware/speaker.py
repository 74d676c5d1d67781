"""One stream to the speaker, through aplay. It stays open, as an amplifier pops when one opens."""

import fcntl
import os
import re
import subprocess
import sys
import termios
from contextlib import suppress
from pathlib import Path

from hardware import audio
from hardware.errors import SpeechError
from hardware.sound_card import converting, player_environment, usb_speaker

FEED_MS = 20  # how often `room` should be asked
_CARD_MS = 80
_PIPE_MS = 60
LATENCY_MS = _PIPE_MS + FEED_MS + _CARD_MS  # the most from `write` to the ear
_STUCK_MS = 5000
_PROOF_MS = 500
_PREAMBLE = re.compile(r"^.*(error|:\d+): ")  # aplay names a line of its source first
_FASTEST_CARD = 1.01  # against the host's clock


class Speaker:
    """Takes sound a little at a time, so that it can be cut off soon. Nothing here waits.

    `device` is an ALSA name. Without one, a USB speaker is preferred to ALSA's default.
    """

    def __init__(
        self, device: str | None = None, *, program: str = "aplay", sysfs: Path = Path("/sys")
    ) -> None:
        self._part = f"Speaker on the sound device {device or 'default'!r}"
        self._sysfs = sysfs
        self._card = usb_speaker(sysfs)
        self._follows_usb = device is None
        command = [program, "-q", "-t", "raw", "-f", "S16_LE", "-c", "1", "-r", str(audio.RATE)]
        command += [f"--buffer-time={_CARD_MS * 1000}", f"--period-time={FEED_MS * 1000}"]
        try:
            self._process = subprocess.Popen(
                [*command, *([f"--device={converting(device)}"] if device else [])],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                env=player_environment(sysfs),
                start_new_session=True,  # Ctrl-C is for the service, which then ends the player.
            )
        except OSError as error:
            raise SpeechError(
                f"Speaker: {program} can't be started ({error.strerror}). "
                "Run `sudo apt install alsa-utils`."
            ) from error
        assert self._process.stdin
        assert self._process.stderr
        self._input, self._errors = self._process.stdin.fileno(), self._process.stderr.fileno()
        os.set_blocking(self._errors, False)
        self._complaints = b""
        self._written = 0
        self._fed_until = 0.0  # bounds the pace for a device that has no clock, such as `null`
        self._full_since: float | None = None

    @property
    def has_played(self) -> bool:
        """Whether the device has taken more than its buffers hold."""
        return audio.duration_ms(self._written) > _PROOF_MS

    def is_on_wrong_card(self) -> bool:
        """Whether a USB speaker has come or gone, so that a new stream would go elsewhere."""
        return self._follows_usb and usb_speaker(self._sysfs) != self._card

    def room(self, now: float) -> int:
        """How many bytes to `write` now. Raises `SpeechError` if the player has failed."""
        with suppress(BlockingIOError):
            self._complaints = (self._complaints + os.read(self._errors, 65536))[-500:]
        if self._process.poll() is not None:
            raise self._failure()
        waiting = fcntl.ioctl(self._input, termios.FIONREAD, bytes(4))
        free_ms = _PIPE_MS - audio.duration_ms(int.from_bytes(waiting, sys.byteorder))
        if free_ms >= 1:
            self._full_since = None
        elif self._full_since is None:
            self._full_since = now
        elif now - self._full_since > _STUCK_MS:
            raise self._failure("it takes no more sound")
        if not self._written or self._fed_until < now:
            self._fed_until = now
        return audio.byte_count(max(0, min(free_ms, now + LATENCY_MS - self._fed_until)))

    def write(self, pcm: bytes) -> None:
        try:
            os.write(self._input, pcm)
        except BrokenPipeError:
            raise self._failure() from None
        self._written += len(pcm)
        self._fed_until += audio.duration_ms(len(pcm)) / _FASTEST_CARD

    def close(self) -> None:
        with self._process:
            self._process.kill()

    def _failure(self, reason: str = "") -> SpeechError:
        with suppress(BlockingIOError):
            self._complaints += os.read(self._errors, 65536)
        lines = self._complaints.decode(errors="replace").splitlines()
        reason = reason or next((line for line in reversed(lines) if ": " in line), "it ended")
        return SpeechError(
            f"{self._part}: aplay failed ({_PREAMBLE.sub('', reason)}). `aplay -L` lists "
            "the devices; the user must be in the group audio."
        )
