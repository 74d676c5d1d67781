"""Finds the sound of each clip: a family's recording, else Piper's, else the system's."""

from collections import deque
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from hardware import audio, speech
from hardware.errors import SpeechError
from hardware.piper import Piper, PiperVoice, find_voice
from pharao_core.errors import BadFile, log
from pharao_core.i18n.translator import Translator
from pharao_core.narration.script import every_line
from pharao_core.service.sound import recordings
from pharao_core.service.sound.clips import Clip, ClipCache, cut, name_clip
from pharao_core.settings.config import SoundConfig

CLIPS_FOLDER = "clips"
RECORDINGS_FOLDER = "recordings"
_MAX_MISSES = 200


class Voices:
    """The sources of speech. The speaker's thread plays from them while the renderer's adds clips.

    Without a data folder there is only the system's voice.
    """

    def __init__(self, config: SoundConfig, data_dir: Path | None) -> None:
        self._config = config
        self._speed = config.speed_percent / 100
        self.cache = ClipCache(data_dir / CLIPS_FOLDER) if data_dir else None
        self.recordings_folder = data_dir / RECORDINGS_FOLDER if data_dir else None
        self.misses: deque[tuple[str, str]] = deque(maxlen=_MAX_MISSES)  # language and text
        self._piper_voices: dict[str, PiperVoice | None] = {}
        self._recordings: dict[str, Path] = {}
        self._recordings_changed = 0
        self._logged: set[str] = set()

    def clips(self, text: str, names: Collection[str]) -> list[Clip]:
        self._look_for_recordings()
        return cut(text, names, [name for name in names if self._recording_of(name)])

    def script(
        self, translator: Translator, players: Iterable[str], names: Collection[str]
    ) -> Iterator[str]:
        """Each clip of a game of those players once: all `names` first, then the frequent lines."""
        self._look_for_recordings()
        recorded = [name for name in names if self._recording_of(name)]
        seen = dict.fromkeys(map(name_clip, names))
        yield from list(seen)
        for line in every_line(tuple(players)):
            for clip in cut(translator(line), names, recorded):
                if clip.text not in seen:
                    seen[clip.text] = None
                    yield clip.text

    def sound(self, text: str, language: str) -> bytes:
        """May wait for a synthesiser. A source that fails is logged once, and the next speaks."""
        if (path := self._recording_of(text)) and (pcm := self._converted(path)):
            return pcm
        if self.cache and (voice := self.piper_voice(language)):
            if pcm := self.cache.read(self._key(voice, text)):
                return pcm
            if (language, text) not in list(self.misses):
                self.misses.append((language, text))
        try:
            return audio.tidied(speech.render(text, language, self._speed))
        except SpeechError as error:
            self._log_once(error)
            return b""

    # Piper

    def piper_voice(self, language: str) -> PiperVoice | None:
        if language not in self._piper_voices:
            try:
                self._piper_voices[language] = find_voice(self._config.voices, language)
            except SpeechError as error:
                self._piper_voices[language] = None
                self._log_once(error)
        return self._piper_voices[language]

    def open_piper(self, voice: PiperVoice, background: bool) -> Piper:
        return Piper(self._config.piper, voice, self._speed, background=background)

    def rendered_size(self, voice: PiperVoice, text: str) -> int:
        """In bytes; 0 if Piper has yet to render it."""
        return self.cache.size_of(self._key(voice, text)) if self.cache else 0

    def needs_rendering(self, voice: PiperVoice, text: str) -> bool:
        """Piper fails on a text without a sound in it, such as the name "---"."""
        return any(map(str.isalnum, text)) and not self.rendered_size(voice, text)

    def keep(self, voice: PiperVoice, text: str, pcm: bytes) -> None:
        if self.cache:
            self.cache.write(self._key(voice, text), audio.tidied(pcm))

    def _key(self, voice: PiperVoice, text: str) -> str:
        return f"piper {voice.identity} {self._config.speed_percent} {text}"

    # Recordings

    def prepare_recordings(self) -> Iterator[None]:
        """Converts those that are new, one at each turn, so that none is late in a game."""
        self._look_for_recordings()
        for path in self._recordings.values():
            self._converted(path)
            yield

    def _recording_of(self, text: str) -> Path | None:
        return self._recordings.get(recordings.stem_for(text)) if self._recordings else None

    def _converted(self, path: Path) -> bytes | None:
        assert self.cache
        try:
            status = path.stat()
            key = f"take {path.name} {status.st_ino} {status.st_size} {status.st_mtime_ns}"
            if not (pcm := self.cache.read(key)):
                pcm = recordings.load_recording(path)
                with suppress(OSError):  # On a full card it is converted each time.
                    self.cache.write(key, pcm)
        except (BadFile, OSError) as error:
            self._log_once(error)
            return None
        return pcm

    def _look_for_recordings(self) -> None:
        folder = self.recordings_folder
        try:
            changed = folder.stat().st_mtime_ns if folder and folder.exists() else 0
            if folder and changed != self._recordings_changed:
                self._recordings = recordings.by_stem(folder)
                self._recordings_changed = changed
        except OSError as error:
            self._log_once(error)

    def _log_once(self, error: Exception) -> None:
        if str(error) not in self._logged:
            self._logged.add(str(error))
            log.warning("%s", error)
