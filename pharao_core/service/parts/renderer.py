"""Has Piper render clips ahead of their use, and only while nobody plays."""

from collections import Counter
from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from hardware.errors import SpeechError
from hardware.piper import Piper, PiperVoice
from pharao_core.i18n.text import tr
from pharao_core.i18n.translator import Translator
from pharao_core.inspection.troubles import Trouble
from pharao_core.service.messages import Post, Update
from pharao_core.service.parts.part import SEE_REPORT, Part
from pharao_core.service.sound.playlist import names_in, players_of
from pharao_core.service.sound.voices import Voices

LEFT_STANDING_MS = 600_000  # an open game in which nothing has happened for so long is not in play
_POLL_MS = 100
_GIVE_UP_MS = 600_000  # on one clip
_AFTER_FAILURE_MS = 600_000
_MAX_TRIES = 2  # of one text, which must not hold up all the others
_SCRIPT_SHARE = 0.8  # of the cache; beyond it, one of the script's clips would push out another


class _Wanted(NamedTuple):
    translator: Translator
    players: tuple[str, ...]
    names: tuple[str, ...]


class ClipRenderer(Part):
    """Works through the names, the whole script, and then the other clips that have been spoken.

    Piper is ended as soon as a game is in play, since it takes half of a Zero 2 W's memory.
    """

    name, remedy = "Voice", Trouble(tr("No speech"), SEE_REPORT, needs_fixing=False)

    def __init__(self, post: Post, voices: Voices) -> None:
        super().__init__(post)
        self._voices = voices
        self._wanted: _Wanted | None = None
        self._game: object = None  # changes whenever the open game moves on; None without one
        self._seen_game: object = None
        self._resume_at = -inf
        self._failed_at = -inf
        self._planned: _Wanted | None = None
        self._script: Iterator[str | None] = iter(())
        self._piper: Piper | None = None
        self._voice: PiperVoice | None = None
        self._asked: str | None = None
        self._asked_at = 0.0
        self._has_rendered = False
        self._failures: Counter[str | None] = Counter()

    def on_update(self, update: Update) -> None:
        snapshot, game = update.snapshot, update.snapshot.game
        self._wanted = _Wanted(update.translator, players_of(snapshot), names_in(snapshot))
        self._game = (game.moves, game.step, game.status) if game and not game.is_over else None
        self.wake.set()

    def _work(self, now: float) -> float:
        wanted, game = self._wanted, self._game
        if game != self._seen_game:
            self._seen_game = game
            self._resume_at = -inf if game is None else now + LEFT_STANDING_MS
        resume_at = max(self._resume_at, self._failed_at + _AFTER_FAILURE_MS)
        if now < resume_at or wanted is None:
            self._release()
            return resume_at if wanted else inf
        try:
            return self._render(wanted, now)
        except Exception:
            self._failed_at, self._has_rendered = now, False
            self._failures[self._asked] += 1
            raise

    def _render(self, wanted: _Wanted, now: float) -> float:
        voice = self._voices.piper_voice(wanted.translator.language)
        if voice != self._voice:
            self._release()
            self._voice = voice
        if wanted != self._planned:
            self._planned, self._script = wanted, self._plan(wanted, voice)
        if self._piper and voice and self._asked:
            if (pcm := self._piper.collect()) is None:
                if now > self._asked_at + _GIVE_UP_MS:
                    raise SpeechError("Voice: Piper does not answer. The plain voice speaks.")
                return now + _POLL_MS
            self._voices.keep(voice, self._asked, pcm)
            self._asked, self._has_rendered = None, True
        text = next(self._script, "")
        if text == "":
            text = self._next_miss(wanted.translator.language, voice)
        if text == "":
            self._end_piper()
            return inf
        if text and voice:
            self._piper = self._piper or self._voices.open_piper(voice, background=True)
            self._piper.ask(text)
            self._asked, self._asked_at = text, now
        return now + 1

    def _plan(self, wanted: _Wanted, voice: PiperVoice | None) -> Iterator[str | None]:
        """The texts to render, with None wherever a step has done enough."""
        yield from self._voices.prepare_recordings()
        if voice is None or self._voices.cache is None:
            return
        room = _SCRIPT_SHARE * self._voices.cache.max_bytes
        for text in self._voices.script(*wanted):
            yield text if self._is_due(voice, text) else None
            room -= self._voices.rendered_size(voice, text)
            if room <= 0:
                return

    def _next_miss(self, language: str, voice: PiperVoice | None) -> str:
        while voice and self._voices.misses:
            spoken_in, text = self._voices.misses.popleft()
            if spoken_in == language and self._is_due(voice, text):
                return text
        return ""

    def _is_due(self, voice: PiperVoice, text: str) -> bool:
        return self._failures[text] < _MAX_TRIES and self._voices.needs_rendering(voice, text)

    def _is_proven(self) -> bool:
        return self._has_rendered

    def _end_piper(self) -> None:
        piper, self._piper, self._asked = self._piper, None, None
        if piper:
            piper.close()

    def _release(self) -> None:
        self._planned = None
        self._end_piper()
