"""Speech and tunes. All that falls in one moment becomes one announcement.

It is spoken in the order in which it happened, after any greeting, and ends with the prompt.
"""

from collections import Counter, deque
from collections.abc import Callable, Sequence
from math import inf
from statistics import median

from pharao_core.i18n.text import Message, Sentences, Text, english_length
from pharao_core.records import Record

Tune = tuple[tuple[float, float], ...]  # notes as (Hz, or 0 for a rest; ms)
Lines = Sequence[Message]  # the ways to say one thing


class Announcement(Record):
    """A tune, then speech, then another tune, one after the other.

    Speech cuts off all that is older, unless that `must_finish`. Tunes alone follow any speech.
    """

    speech: Text | None
    tune: Tune
    tune_after: Tune = ()
    must_finish: bool = False


_GAMES_APART = 5


class LinePicker:
    """Gives each of five games in a row another fifth of the lines to begin with.

    It goes by the number of the game alone, so a restart between two games changes nothing.
    """

    def __init__(self, game_number: int = 0) -> None:
        self._game_number = game_number
        self._said: Counter[str] = Counter()  # by the first of the lines

    def has_fresh(self, lines: Lines) -> bool:
        """Whether this game's share of the lines has one that is still unsaid."""
        return self._said[lines[0].id] < self._waits(lines).count(0)

    def pick(self, lines: Lines) -> Message:
        waits, said = self._waits(lines), self._said[lines[0].id]
        self._said[lines[0].id] += 1
        return lines[sorted(range(len(lines)), key=waits.__getitem__)[said % len(lines)]]

    def _waits(self, lines: Lines) -> list[int]:
        """In how many games each line is due. Short lists don't all fall to the same games."""
        first = len(lines[0].id) - self._game_number
        return [(first + number) % _GAMES_APART for number in range(len(lines))]


_SILENCE = Announcement(None, ())
_MS_PER_LETTER = 70
_LEAD_IN_MS = 450  # tunes that would delay the speech for longer follow it
_QUICK_MS = 8000  # play is quick while searches are usually over sooner than this
_PACE_WINDOW = 7


class GamePrompt(Sentences):
    """A prompt of the game itself. Any other is a warning, which no remark may delay."""


class SearchPrompt(GamePrompt):
    """The prompt of a search: who is to find what."""


class _Part(Record):
    speech: Text
    is_remark: bool = False


class Voice:
    """Collects speech and tunes into announcements, and estimates when each is over."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self.silent_from = -inf
        self._at = 0.0
        self._last: tuple[Text, ...] = ()
        self._called_at: float | None = None  # if the last announcement had a call
        self._searches: deque[float] = deque(maxlen=_PACE_WINDOW)  # how long each took
        self._last_tune: Tune = ()
        self._clear()

    @property
    def is_play_quick(self) -> bool:
        """Whether a remark before a call would have the call cut off, as far as is known."""
        return len(self._searches) < 2 or median(self._searches) < _QUICK_MS

    @property
    def place(self) -> int:
        """Where the next words will stand in this moment's announcement."""
        self._drop_stale()
        return len(self._parts)

    def begin_game(self) -> None:
        self._searches.clear()
        self._called_at = None

    def say(self, speech: Text | None, tune: Tune = ()) -> None:
        self._drop_stale()
        if speech is not None:
            self._parts.append(_Part(speech))
        if tune:
            self._tunes.append(tune)

    def say_whole(self, speech: Text) -> None:
        """Whatever happens next waits until this has been heard."""
        self.say(speech)
        self._must_finish = True

    def greet(self, speech: Text) -> None:
        self._drop_stale()
        self._parts.insert(0, _Part(speech))

    def remark(self, speech: Text, place: int) -> None:
        self._parts.insert(place, _Part(speech, is_remark=True))

    def end_on(self, tune: Tune) -> None:
        """Plays the tune after all else."""
        self._drop_stale()
        self._last_tune = tune

    def prompt(self, speech: Text | None, tune: Tune) -> None:
        self._drop_stale()
        self._prompt = Announcement(speech, tune)

    def repeat(self, prompt: Text | None) -> None:
        """Says the last announcement again, and the current prompt if that was not in it."""
        for speech in self._last:
            self.say(speech)
        self.prompt(None if prompt in self._last else prompt, ())

    def take(self) -> Announcement | None:
        speech, must_finish = self._speech(), self._must_finish
        tunes, jingle = self._tunes, self._prompt.tune
        if not isinstance(
            self._prompt.speech, SearchPrompt
        ):  # whose jingle belongs to the next player
            tunes, jingle = [*tunes, jingle], ()
        before: Tune = ()
        while tunes and not (speech and before and _ms(before + tunes[0]) > _LEAD_IN_MS):
            before += tunes.pop(0)
        after = sum(tunes, ()) + jingle + self._last_tune
        self._clear()
        if not speech:
            return Announcement(None, before + after) if before or after else None
        self._begin(speech, self._at + _ms(before))
        return Announcement(Sentences(speech), before, after, must_finish)

    def _speech(self) -> tuple[Text, ...]:
        prompt = self._prompt.speech
        has_time = prompt is None or isinstance(prompt, GamePrompt)
        told = (part.speech for part in self._parts if has_time or not part.is_remark)
        return (*told, *filter(None, [prompt]))

    def _begin(self, speech: tuple[Text, ...], at: float) -> None:
        self._last = speech
        self.silent_from = at + _MS_PER_LETTER * sum(map(english_length, speech))
        if self._called_at is not None:
            self._searches.append(self._at - self._called_at)
        self._called_at = self._at if isinstance(speech[-1], SearchPrompt) else None

    def _drop_stale(self) -> None:
        if (now := self._now()) != self._at:
            self._at = now
            self._clear()

    def _clear(self) -> None:
        self._parts: list[_Part] = []
        self._tunes: list[Tune] = []
        self._last_tune = ()
        self._prompt, self._must_finish = _SILENCE, False


def _ms(tune: Tune) -> float:
    return sum(ms for _, ms in tune)
