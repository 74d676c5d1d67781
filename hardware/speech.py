"""Spoken announcements through espeak-ng."""

import io
import re
import shutil
import subprocess
from pathlib import Path
from threading import Lock, Thread

from hardware.errors import OnError, SpeechError, report
from hardware.sound_card import converting, player_environment
from hardware.wav import BadWav, read_wav

LONGEST_TEXT = 2000
MAX_SECONDS = 300  # of one rendered text
_WORDS_A_MINUTE = 175
_RENDER_S = 10
_INSTALL = "Run `sudo apt install espeak-ng`."
# espeak-ng takes [[...]] for phoneme codes, and control characters for commands.
_PLAIN = str.maketrans("[]", "()") | dict.fromkeys([*range(0x20), *range(0x7F, 0xA0)], ord(" "))


def plain_text(text: str) -> str:
    """On one line, and with nothing that espeak-ng or Piper would take for a command."""
    return text.translate(_PLAIN)


def render(text: str, language: str, speed: float = 1.0, program: str = "espeak-ng") -> bytes:
    """The spoken text, in the form of `hardware.audio`. It waits for espeak-ng."""
    _check(text, language)
    flags = ["--stdin", "--stdout", "-b", "1", "-s", str(round(_WORDS_A_MINUTE * speed))]
    try:
        done = subprocess.run(
            [program, *flags, "-v", _voice(language)],
            input=_input(text),
            capture_output=True,
            timeout=_RENDER_S,
            check=True,
        )
        return read_wav(io.BytesIO(done.stdout), MAX_SECONDS) if done.stdout else b""
    except OSError as error:
        raise SpeechError(f"Speech: {program} can't be started. {_INSTALL}") from error
    except subprocess.TimeoutExpired as error:
        raise SpeechError(f"Speech: {program} took over {_RENDER_S} s. Is the Pi busy?") from error
    except (subprocess.SubprocessError, BadWav) as error:
        raise SpeechError(
            f"Speech: {program} failed in the language {language!r}. "
            "`espeak-ng --voices` lists those that it speaks."
        ) from error


def _check(text: str, language: str) -> None:
    if len(text) > LONGEST_TEXT:
        raise ValueError(f"a spoken text has at most {LONGEST_TEXT} characters")
    if not re.fullmatch(r"[A-Za-z][\w+-]*", language, re.ASCII):
        raise ValueError(f"{language!r} is not the name of a voice, such as en or de")


def _voice(language: str) -> str:
    """A catalogue's pt_BR is espeak-ng's pt-br."""
    return language.replace("_", "-").lower()


def _input(text: str) -> bytes:
    # The last byte of the input is dropped, so the text ends in one to spare.
    return f"{plain_text(text)}\n".encode(errors="replace")


class Speech:
    """Says one text at a time and never waits for it. A failure goes to `on_error`."""

    def __init__(
        self,
        *,
        on_error: OnError,
        device: str | None = None,
        program: str = "espeak-ng",
        sysfs: Path = Path("/sys"),
    ) -> None:
        path = shutil.which(program)
        if path is None:
            raise SpeechError(f"Speech: {program} is not installed. {_INSTALL}")
        self._command = [
            path,
            "--stdin",
            "-b",
            "1",
            *(["-d", converting(device)] if device else []),
        ]
        self._part = f"Speech on the sound device {device or 'default'!r}"
        self._on_error = on_error
        self._sysfs = sysfs
        self._lock = Lock()
        self._process: subprocess.Popen[bytes] | None = None

    @property
    def busy(self) -> bool:
        return self._process is not None

    def say(self, text: str, language: str = "en", volume: float = 1.0) -> None:
        """Cuts short what is being said. `language` names a voice; `volume` runs from 0 to 1."""
        _check(text, language)
        if not 0 <= volume <= 1:
            raise ValueError(f"the volume lies between 0 and 1, not at {volume}")
        self.stop()
        with self._lock:
            try:
                self._process = subprocess.Popen(
                    [*self._command, "-v", _voice(language), "-a", str(round(volume * 100))],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.PIPE,
                    env=player_environment(self._sysfs),  # Anew, for a speaker plugged in later.
                )
            except OSError as error:
                raise SpeechError(f"{self._part}: {error}. {_INSTALL}") from error
            Thread(target=self._attend, args=(self._process, _input(text)), daemon=True).start()

    def stop(self) -> None:
        with self._lock:
            if self._process:
                self._process.kill()
            self._process = None

    def close(self) -> None:
        self.stop()

    def _attend(self, process: subprocess.Popen[bytes], words: bytes) -> None:
        complaints = process.communicate(words)[1].decode(errors="replace").splitlines()
        # Without a sound card espeak-ng prints an error, and exits with 0.
        errors = [line for line in complaints if line.lower().startswith("error")]
        if self._process is process and (process.returncode or errors):
            reason = errors[0] if errors else f"exit status {process.returncode}"
            error = SpeechError(
                f"{self._part}: espeak-ng failed ({reason}). `aplay -L` lists the devices and "
                "`espeak-ng --voices` the languages; the user must be in the group audio."
            )
            report(error, self._on_error)
        with self._lock:
            if self._process is process:
                self._process = None
