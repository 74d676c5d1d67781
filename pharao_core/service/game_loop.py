"""Inputs in, updates out: what the game's thread does, with no thread, clock or device of its own.

    input -> calibration -> table (referee, rules) -> companion -> autosave -> listeners

A verdict reaches the listeners only once it is stored, or after `MAX_WAIT_MS`. Play goes on
meanwhile, so a slow disk delays only what is shown and said.
"""

from collections.abc import Callable
from functools import cache
from math import ceil, inf

from pharao_core.errors import log
from pharao_core.inspection.troubles import Trouble
from pharao_core.referee.table import Entry
from pharao_core.screens.companion import Companion
from pharao_core.service import messages
from pharao_core.service.installation import LiveInstallation
from pharao_core.service.parts.store import Autosave
from pharao_core.session.commands import Press
from pharao_core.session.snapshot import Snapshot
from pharao_core.settings.config import Config
from pharao_core.ui.voice import Announcement

MAX_WAIT_MS = 250


Listener = Callable[[messages.Update], None]


class GameClock:
    """The one clock of the game, in ms.

    While readings come, their stamps are the time, so a batch that arrives late is judged as it
    happened. While they don't, the time runs on from the last one at the host's pace.
    """

    def __init__(self, host_now: float) -> None:
        self.now = 0
        self._running_free = True
        self._ahead_of_host = -host_now
        self._ahead_of_stamps = -int(host_now)  # stamps are on the host's clock

    def reading(self, stamp: int, changed: bool, host_now: float) -> int:
        if self._running_free:
            self._running_free = False
            self._ahead_of_stamps = max(self._ahead_of_stamps, self.now - stamp)
        # An unchanged scan shows that the board will read so until the next, at least 1 ms on.
        self.now = max(self.now, stamp + self._ahead_of_stamps + (not changed))
        self._ahead_of_host = self.now - host_now
        return self.now

    def run_free(self) -> None:
        self._running_free = True

    def tick(self, host_now: float) -> int:
        if self._running_free:
            self.now = max(self.now, int(host_now + self._ahead_of_host))
        return self.now

    def host_time_of(self, t: float) -> float:
        """When to wake for game time `t`. Never while readings come, as they bring the time."""
        return t + 1 - self._ahead_of_host if self._running_free else inf


class GameLoop:
    """Feeds each input to the table or the companion, and publishes what comes of it."""

    def __init__(
        self,
        installation: LiveInstallation,
        companion: Companion,
        autosave: Autosave,
        config: Config,
        began: float,
    ) -> None:
        self.installation = installation
        self.table = installation.table
        self.companion = companion
        self.listeners: list[Listener] = []  # called on the game's thread, so they must be quick
        self.replies: list[Callable[[], None]] = []  # each is called once, after the listeners
        self.fails_fast = False  # a listener's error ends the loop, instead of being logged
        self._autosave = autosave
        self._clock = GameClock(began)  # `began` is on the host's clock
        self._occupied: int | None = None
        self.translator = cache(config.translator)
        self._entries: list[Entry] = []
        self._announcements: list[Announcement] = []
        self._collected: Snapshot | None = None
        self._published: object = None
        self._awaited = 0  # the serial of the update with the latest verdict
        self._held_until = inf
        self._logged_bugs: set[tuple[int, type]] = set()

    @property
    def wake_at(self) -> float:
        """On the host's clock."""
        return min(self._clock.host_time_of(self._next_timer), self._held_until)

    @property
    def ms_to_next_timer(self) -> float:
        return self._next_timer - self.table.now

    @property
    def _next_timer(self) -> float:
        return min(self.table.wake_at, self.companion.wake_at)

    def handle(self, item: messages.Input | None, host_now: float) -> None:
        """Deals with one input, or with the passing of time alone."""
        if isinstance(item, messages.Reading):
            changed, self._occupied = item.occupied != self._occupied, item.occupied
            self._advance(self._clock.reading(item.t, changed, host_now), host_now)
            self.installation.scan(item.occupied)
        else:
            self._advance(self._clock.tick(host_now), host_now)
            self._dispatch(item)
        self._collect(host_now)
        if self._held_until == inf or host_now >= self._held_until:
            self._publish()

    def finish(self, host_now: float) -> None:
        """Marks how far time has run, and publishes what is still held back."""
        self.table.note_time()
        self._collect(host_now)
        self._publish()

    def _advance(self, t: int, host_now: float) -> None:
        # What falls due on the way happens at its own time, before the input that brought the time.
        while (due := self._next_timer) < t and due > self.table.now:
            self.table.advance(ceil(due))
            self._collect(host_now)
        self.table.advance(t)

    def _dispatch(self, item: messages.Input | None) -> None:
        table, installation = self.table, self.installation
        match item:
            case messages.ReadingsStopped():
                self._occupied = None
                table.lose_link()
                self._clock.run_free()
            case messages.Count(raw):
                installation.count(raw)
            case messages.IndexPassed(raw):
                installation.pass_index(raw)
            case Press():
                self.companion.handle(item)
            case messages.EncoderChanged(working):
                installation.set_encoder(working)
            case Trouble():
                self.companion.report(item)
            case messages.Stored(serial) if serial >= self._awaited:
                self._held_until = inf
            case messages.Call(function):
                function()

    def _collect(self, host_now: float) -> None:
        """Updates the companion, hands its journal to the store, and keeps all for publishing."""
        companion = self.companion
        companion.update()
        if companion.snapshot is self._collected:  # As after most readings, nothing has happened.
            return
        self._collected, entries = companion.snapshot, companion.session.take_journal()
        self._entries += entries
        self._announcements += filter(None, [companion.ui.voice.take()])
        if serial := self._autosave.note(entries, companion.session.memory):
            self._awaited = serial
            self._held_until = min(self._held_until, host_now + MAX_WAIT_MS)

    def _publish(self) -> None:
        self._held_until = inf
        self._tell_listeners()
        while self.replies:
            self.replies.pop(0)()

    def _tell_listeners(self) -> None:
        snapshot, view = shown = self.companion.snapshot, self.companion.view
        host = self.companion.session.host
        has_news = self._entries or self._announcements or host.shutting_down
        if not has_news and shown == self._published:
            return
        self._published = shown
        translator = self.translator(snapshot.preferences.language)
        update = messages.Update(
            snapshot, view, self._entries, self._announcements, translator, host.shutting_down
        )
        self._entries, self._announcements, host.shutting_down = [], [], False
        for number, listener in enumerate(self.listeners):
            try:
                listener(update)
            except Exception as error:
                if self.fails_fast:
                    raise
                if (bug := (number, type(error))) not in self._logged_bugs:
                    self._logged_bugs.add(bug)
                    log.exception("A listener has failed, and play goes on")
