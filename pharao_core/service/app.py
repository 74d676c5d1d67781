"""`App` puts the game loop and its parts together from the settings, and runs them in real time."""

import sys
import time
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from dataclasses import dataclass, field, replace
from math import inf
from pathlib import Path
from queue import Empty, SimpleQueue
from random import Random
from secrets import token_hex
from typing import TypeVar

from pharao_core.companion.commands import CommandRefused, CompanionCommand
from pharao_core.companion.companion import Companion
from pharao_core.companion.features import Features
from pharao_core.companion.outputs import Fault
from pharao_core.companion.preferences import Preferences
from pharao_core.i18n.translator import languages
from pharao_core.log import log
from pharao_core.referee.lines import Header
from pharao_core.referee.table import Table
from pharao_core.service import systemd
from pharao_core.service.autosave import Autosave
from pharao_core.service.game_loop import GameLoop
from pharao_core.service.inputs import Call, Input, PartChanged, Stop
from pharao_core.service.installation import LiveInstallation
from pharao_core.service.parts.board import ChainBoard, SerialBoard
from pharao_core.service.parts.controls import ButtonsPart, EncoderPart
from pharao_core.service.parts.display import DisplayPart
from pharao_core.service.parts.part import Part, Worker
from pharao_core.service.parts.pins import SharedPins
from pharao_core.service.parts.recorder import Recorder
from pharao_core.service.parts.renderer import ClipRenderer
from pharao_core.service.parts.sound import BuzzerPart, SpeakerPart
from pharao_core.service.parts.writer import Writer
from pharao_core.service.sound.playlist import Playlist
from pharao_core.service.sound.voices import Voices
from pharao_core.service.watchdog import Watchdog
from pharao_core.settings import devices
from pharao_core.settings.calibration import Calibration
from pharao_core.settings.config import Config
from pharao_core.storage.folder import SavedState, load_saved

_MAX_SHUTDOWN_S = 10
_HOUR_MS = 3_600_000

T = TypeVar("T")


@dataclass(frozen=True)
class RunOptions:
    """What the command line and the settings ask for."""

    config: Config = field(default_factory=Config)
    calibration: Calibration = field(default_factory=Calibration)
    data_dir: Path | None = None  # None keeps nothing
    start: Header | None = None
    record: Path | None = None
    language: str | None = None
    seed: int | None = None
    can_shut_down: bool = False
    calibration_dir: Path | None = None  # where the menu saves one. None: it lasts for this run
    host_faults: Callable[[], Iterable[str]] = tuple  # the doctor's lines that say FIX, by name


def host_ms() -> float:
    return time.monotonic() * 1000


class App:
    """The running service: a game loop, the queue that feeds it, and its parts."""

    def __init__(
        self,
        options: RunOptions,
        pins: SharedPins,
        now: Callable[[], float] = host_ms,
        paced: bool = True,
    ) -> None:
        """Without `paced` time is virtual, and the caller steps `parts` and empties `inbox`."""
        self.options = options
        self.inbox: SimpleQueue[Input] = SimpleQueue()
        self._now = now
        config = options.config
        saved = load_saved(options.data_dir) if options.data_dir else SavedState()
        table = Table(timers=config.timers, bad_cells=config.board.bad_cells)
        table.has_encoder = devices.ENCODER.is_fitted(config)
        self.parts: list[Part] = []
        installation = LiveInstallation(
            table,
            config,
            options.calibration,
            options.calibration_dir,
            self.parts,
            options.host_faults,
        )
        features = Features(
            languages(),
            config.game.deck,
            options.can_shut_down,
            installation=installation,
            off_after_ms=config.power.off_after_hours * _HOUR_MS or inf,
            renamed_treasures=frozenset().union(*config.treasures.values()),
        )
        preferences = _preferences(options, saved)
        rng, run_id = Random(options.seed), token_hex(8)
        companion = Companion(
            table, features, preferences, saved.wins, rng, run_id, saved.bests, saved.last_game
        )
        writer = Writer(self.inbox.put, options.data_dir) if options.data_dir else None
        autosave = Autosave(writer, saved.key, options.language or config.language)
        self.loop = GameLoop(installation, companion, autosave, config, now())
        self.parts += [writer] if writer else []
        self.display: DisplayPart | None = None
        self._add_devices(pins, paced)
        if options.record:
            recorder = Recorder(self.inbox.put, options.record, saved.trace)
            self.parts.append(recorder)
            self.loop.listeners.append(recorder.on_update)
        if saved.game:
            table.resume(saved.game, preferences.angle)
        elif options.start:
            bad_cells = options.start.bad_cells | config.board.bad_cells
            table.begin(replace(options.start, bad_cells=bad_cells))
        if saved.was_damaged:
            self.inbox.put(PartChanged(Fault.DATABASE, True))
        if options.calibration.origin == "lost":
            self.inbox.put(PartChanged(Fault.CALIBRATION, True))

    def _add_devices(self, pins: SharedPins, paced: bool) -> None:
        config, post = self.options.config, self.inbox.put
        self.board: ChainBoard | SerialBoard
        if devices.CHAIN.is_fitted(config):
            self.board = ChainBoard(post, config.board, pins, paced)
        else:
            self.board = SerialBoard(post, config.board, self._now)
        self.parts.append(self.board)
        if devices.ENCODER.is_fitted(config):
            self.parts.append(EncoderPart(post, config.disc, pins))
        if devices.BUTTONS.is_fitted(config):
            self.parts.append(ButtonsPart(post, config.buttons, pins))
        if devices.DISPLAY.is_fitted(config):
            self.display = DisplayPart(post, config.display)
            self.parts.append(self.display)
            self.loop.listeners.append(self.display.on_update)
        self._add_sound(pins)

    def _add_sound(self, pins: SharedPins) -> None:
        config, post = self.options.config, self.inbox.put
        self.playlist, voices = Playlist(), Voices(config.sound, self.options.data_dir)
        self.loop.listeners.append(self.playlist.on_update)
        if devices.BUZZER.is_fitted(config):
            self.parts.append(BuzzerPart(post, config.sound, pins, self.playlist))
        if devices.SPEAKER.is_fitted(config):
            self.parts.append(SpeakerPart(post, config.sound, self.playlist, voices))
        if devices.SPEECH.is_fitted(config) and voices.cache:
            renderer = ClipRenderer(post, voices)
            self.parts.append(renderer)
            self.loop.listeners.append(renderer.on_update)

    def send(self, command: CompanionCommand, prompt_id: str | None = None) -> Future[str]:
        """From any thread. The future gives the next prompt id, or raises `CommandRefused`."""

        def handle() -> str:
            self.loop.companion.handle(command, prompt_id)
            return self.loop.companion.snapshot.prompt_id

        return self.call(handle)

    def call(self, function: Callable[[], T]) -> Future[T]:
        """From any thread: has the game's thread run the function.

        An error is logged as well as set on the future, which the caller may have dropped.
        """
        future: Future[T] = Future()

        def run() -> None:
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(function())
                except Exception as error:
                    if isinstance(error, CommandRefused):
                        log.debug("A command was refused: %s", error)
                    else:
                        log.exception("A call on the game's thread has failed")
                    future.set_exception(error)

        self.inbox.put(Call(run))
        return future

    def stop(self) -> None:
        """From any thread, or from a signal handler."""
        self.inbox.put(Stop())

    def run(self) -> None:
        """Makes this thread the game's, until `stop`."""
        if isinstance(self.board, ChainBoard):
            # By default a busy thread keeps the scanning one waiting for 5 ms at a time.
            sys.setswitchinterval(0.0005)
        loop, now = self.loop, self._now
        workers = [Worker(part, now) for part in self.parts]
        try:
            loop.handle(None, now())
            for worker in workers:
                worker.start()
            systemd.notify("READY=1")
            self._serve(Watchdog(workers, self.board, self.inbox.put))
            loop.finish(now())
        except Exception:
            log.exception("The game loop has failed")
            raise
        finally:
            _end([worker for worker in workers if worker.is_alive()])

    def _serve(self, watchdog: Watchdog) -> None:
        loop, now = self.loop, self._now
        while True:
            watchdog.check(now())
            try:
                wait_ms = min(loop.wake_at, watchdog.wake_at) - now()
                item = self.inbox.get(timeout=max(wait_ms, 1) / 1000)
            except Empty:
                item = None
            if isinstance(item, Stop):
                return
            watchdog.note(item)
            loop.handle(item, now())


def _end(workers: list[Worker]) -> None:
    for worker in workers:
        worker.ask_to_end()
    deadline = time.monotonic() + _MAX_SHUTDOWN_S
    for worker in workers:
        worker.join(max(0, deadline - time.monotonic()))
        if worker.is_alive():
            log.warning("%s did not end in time, and its last work may be lost", worker.name)


def _preferences(options: RunOptions, saved: SavedState) -> Preferences:
    """A language chosen in the menu lasts until the settings name another."""
    stored, configured = saved.preferences or Preferences(), options.config.language
    chosen = stored.language in languages() and saved.configured_language == configured
    return replace(stored, language=options.language or (stored.language if chosen else configured))
