"""The buzzer and the speaker, which take turns as their `Playlist` says."""

from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import islice
from math import inf
from typing import TYPE_CHECKING

from hardware import audio
from hardware.errors import SpeechError
from hardware.speaker import FEED_MS, LATENCY_MS, Speaker
from pharao_core.errors import log
from pharao_core.i18n.text import tr
from pharao_core.inspection.troubles import NO_SOUND, Trouble
from pharao_core.service.messages import Post
from pharao_core.service.parts.part import PLAY_ON, DevicePart, Part, SharedPins
from pharao_core.service.sound.clips import Clip
from pharao_core.service.sound.playlist import Cue, Playlist, SpeechCue, TuneCue
from pharao_core.service.sound.voices import Voices
from pharao_core.settings.config import SoundConfig

if TYPE_CHECKING:
    from hardware.buzzer import Buzzer

_SILENT = Trouble(tr("No sound"), PLAY_ON)
_KEEP_AWAKE_MS = 300_000  # for so long after a sound the stream is fed silence
_LOOK_AGAIN_MS = 20_000  # for a speaker that nobody has asked for, and that was never there
_RESTART_MS = 60_000  # a player that fails oftener than this is a fault
_CLIPS_AHEAD = 3


class BuzzerPart(DevicePart[SoundConfig, "Buzzer"]):
    """Plays the tunes, note by note."""

    name, alert, remedy = "Buzzer", _SILENT, NO_SOUND

    def __init__(
        self, post: Post, config: SoundConfig, pins: SharedPins, playlist: Playlist
    ) -> None:
        super().__init__(post, config, pins)
        self._playlist = playlist
        self._cue: TuneCue | None = None
        self._notes: deque[tuple[float, float]] = deque()
        self._note_ends = inf
        playlist.attach([TuneCue], self.wake)

    def open(self) -> "Buzzer":
        self._playlist.attach([TuneCue], self.wake)
        with self._pins.borrow() as factory:
            from hardware.buzzer import Buzzer

            return Buzzer(factory, self._config.buzzer_pin)

    def _drive(self, driver: "Buzzer", now: float) -> float:
        is_over = now >= self._note_ends and not self._notes
        if self._cue and (is_over or self._cue not in self._playlist.pending()):
            driver.silence()
            self._playlist.finish(self._cue)
            self._cue, self._note_ends = None, inf
        if self._cue is None and isinstance(cue := self._playlist.take([TuneCue]), TuneCue):
            self._cue, self._notes, self._note_ends = cue, deque(cue.notes), now
        if self._cue and now >= self._note_ends:
            hz, length = self._notes.popleft()
            self._note_ends = now + length
            if hz:
                driver.tone(hz, self._cue.volume)
            else:
                driver.silence()
        return self._note_ends

    def _release(self) -> None:
        self._playlist.detach([TuneCue])
        self._cue, self._note_ends = None, inf
        super()._release()


class _Sounds:
    """The clips of one cue. Only the next few are loaded, as a long speech has megabytes."""

    def __init__(self, loading: Iterator[Future[bytes]]) -> None:
        self._loading = loading
        self.begun = deque(islice(loading, _CLIPS_AHEAD))

    def take(self) -> bytes:
        self.begun.extend(islice(self._loading, 1))
        return self.begun.popleft().result()


class SpeakerPart(Part):
    """Feeds the speaker's stream with speech, with the tunes if there is no buzzer, or silence.

    Speech is on by default, also in builds with no speaker. So a failure is shown to the players
    only if the settings name a speaker, or it has worked before; otherwise it is just logged.
    """

    name = "Speaker"
    remedy = Trouble(tr("No speaker"), tr("If one is fitted, check its plug."), needs_fixing=False)

    def __init__(self, post: Post, config: SoundConfig, playlist: Playlist, voices: Voices) -> None:
        super().__init__(post)
        if config.driver == "speaker" or config.device:
            self.alert = _SILENT
        self._config, self._playlist, self._voices = config, playlist, voices
        self._kinds: list[type[Cue]] = [SpeechCue] if config.speech else []
        if config.driver == "speaker":
            self._kinds.append(TuneCue)
        self._speaker: Speaker | None = None
        self._opened_at = -inf
        self._restarted_at = -inf
        # Sounds are loaded beside the feeding, and while the cue before theirs is playing.
        self._loader: ThreadPoolExecutor | None = None
        self._sounds: dict[Cue, _Sounds] = {}
        self._cue: Cue | None = None
        self._unsent = memoryview(b"")
        self._sent_at = -inf  # when the last sound went into the stream
        playlist.attach(self._kinds, self.wake)

    def _work(self, now: float) -> float:
        if self._speaker is None:
            if not self.alert and now < self._opened_at + _LOOK_AGAIN_MS:
                return self._opened_at + _LOOK_AGAIN_MS
            self._opened_at = now
            self._speaker = Speaker(self._config.device)
            self._playlist.attach(self._kinds, self.wake)
        if self._load_pending() and self._speaker.is_on_wrong_card():
            self._replace(self._speaker)
        try:
            room = self._speaker.room(now)
            self._speaker.write(self._next_sound(room, now).ljust(room, b"\0"))
        except SpeechError as error:
            if not self._speaker.has_played or now < self._restarted_at + _RESTART_MS:
                raise
            # At once, since a player that ended in a quiet time is noticed by the next speech.
            log.warning("%s It is started again.", error)
            self._restarted_at = now
            self._replace(self._speaker)
            return now
        if self._is_proven():
            self.alert = _SILENT
        is_awake = now < max(self._sent_at, self._opened_at) + _KEEP_AWAKE_MS
        return now + FEED_MS if self._sounds or self._cue or is_awake else inf

    def _replace(self, speaker: Speaker) -> None:
        self._speaker = None
        speaker.close()
        self._speaker = Speaker(self._config.device)

    def _load_pending(self) -> bool:
        """Follows the playlist. Returns whether a cue has come."""
        pending = [cue for cue in self._playlist.pending() if type(cue) in self._kinds]
        for cue in self._sounds.keys() - pending:
            for sound in self._sounds.pop(cue).begun:
                sound.cancel()
            if cue is self._cue:
                self._unsent = memoryview(audio.faded_out(self._unsent.tobytes()))
        new = [cue for cue in pending if cue not in self._sounds]
        for cue in new:
            self._sounds[cue] = _Sounds(self._load(cue))
        return bool(new)

    def _load(self, cue: Cue) -> Iterator[Future[bytes]]:
        self._loader = self._loader or ThreadPoolExecutor(1, "ClipLoader")
        if isinstance(cue, TuneCue):
            yield self._loader.submit(b"".join, (audio.tone(*note) for note in cue.notes))
            return
        clips = self._voices.clips(cue.text, cue.names)
        for number, clip in enumerate(clips, 1):
            last = clip._replace(pause_ms=0)
            yield self._loader.submit(self._spoken, last if number == len(clips) else clip, cue)

    def _spoken(self, clip: Clip, cue: SpeechCue) -> bytes:
        return self._voices.sound(clip.text, cue.language) + audio.silence(clip.pause_ms)

    def _next_sound(self, size: int, now: float) -> bytes:
        """At most `size` bytes: fewer if there is nothing to play, or it is still loading."""
        pcm = b""
        while len(pcm) < size:
            if self._cue is None:
                self._cue = self._playlist.take(self._kinds)
                if self._cue is None:
                    break
                if self._cue not in self._sounds:  # It has come this very moment.
                    self._sounds[self._cue] = _Sounds(self._load(self._cue))
            if self._unsent:
                count = size - len(pcm)
                pcm += audio.scaled(self._unsent[:count].tobytes(), self._cue.volume)
                self._unsent, self._sent_at = self._unsent[count:], now
            elif (sounds := self._sounds.get(self._cue)) and sounds.begun:
                if not sounds.begun[0].done():
                    break
                self._unsent = memoryview(sounds.take())
            elif TuneCue in self._kinds or now >= self._sent_at + LATENCY_MS:
                self._playlist.finish(self._cue)
                self._sounds.pop(self._cue, None)
                self._cue = None
            else:  # The buzzer must wait until the last word has left the stream.
                break
        return pcm

    def _is_proven(self) -> bool:
        return self._speaker is not None and self._speaker.has_played

    def _release(self) -> None:
        # What is announced while the speaker is out would be stale when it is back.
        self._playlist.detach(self._kinds)
        self._sounds, self._cue, self._unsent = {}, None, memoryview(b"")
        loader, speaker, self._loader, self._speaker = self._loader, self._speaker, None, None
        if loader:
            loader.shutdown(wait=False, cancel_futures=True)
        if speaker:
            speaker.close()
