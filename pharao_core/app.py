"""`App` puts the game loop and its parts together from the settings, and runs them in real time."""

import ctypes
import sys
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from math import inf
from queue import Empty
from random import Random
from secrets import token_hex
from typing import TypeVar

from pharao_core.errors import log
from pharao_core.frontends.mqtt import MqttPart
from pharao_core.frontends.oled.part import DisplayPart
from pharao_core.i18n.text import tr
from pharao_core.i18n.translator import languages
from pharao_core.inspection.troubles import Trouble
from pharao_core.records import replace
from pharao_core.referee.table import Table
from pharao_core.screens.companion import Companion
from pharao_core.service import systemd
from pharao_core.service.game_loop import GameLoop
from pharao_core.service.installation import LiveInstallation, RunOptions
from pharao_core.service.messages import Call, Inbox, Post, Stop
from pharao_core.service.parts.board import ScannedBoard, SerialBoard
from pharao_core.service.parts.inputs import ButtonsPart, EncoderPart, SupplyWatch
from pharao_core.service.parts.part import Part, SharedPins, Worker
from pharao_core.service.parts.recorder import Recorder
from pharao_core.service.parts.renderer import ClipRenderer
from pharao_core.service.parts.sound import BuzzerPart, SpeakerPart
from pharao_core.service.parts.store import GAMES_DAMAGED, Autosave, HistoryReader, Writer
from pharao_core.service.sound.playlist import Playlist
from pharao_core.service.sound.voices import Voices
from pharao_core.service.systemd import CHECK_MS, Watchdog
from pharao_core.session.commands import CommandRefused, CompanionCommand
from pharao_core.session.installation import Features
from pharao_core.session.memory import Memory
from pharao_core.settings import devices
from pharao_core.storage.folder import SavedState, load_saved

_MAX_SHUTDOWN_S = 10
_HOUR_MS = 3_600_000
_M_MMAP_THRESHOLD, _M_ARENA_MAX = -3, -8  # of glibc's mallopt
CALIBRATION_LOST = Trouble(tr("Calibration lost"), tr("Please calibrate again."))

T = TypeVar("T")


def device_parts(
    options: RunOptions, post: Post, pins: SharedPins, playlist: Playlist
) -> dict[devices.Device, Callable[[], Part]]:
    """The table of parts: how each device beside the board gets its part."""
    config, voices = options.config, Voices(options.config.sound, options.data_dir)
    return {
        devices.ENCODER: lambda: EncoderPart(post, config.disc, pins),
        devices.BUTTONS: lambda: ButtonsPart(post, config.buttons, pins),
        devices.I2C_DISPLAY: lambda: DisplayPart(post, config, pins),
        devices.SPI_DISPLAY: lambda: DisplayPart(post, config, pins),
        devices.BUZZER: lambda: BuzzerPart(post, config.sound, pins, playlist),
        devices.SPEAKER: lambda: SpeakerPart(post, config.sound, playlist, voices),
        devices.SPEECH: lambda: ClipRenderer(post, voices),
        devices.BROKER: lambda: MqttPart(post, config.mqtt, pins),
    }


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
        self.inbox = Inbox()
        self.parts: list[Part] = []
        self._now = now
        config, post = options.config, self.inbox.put
        saved = load_saved(options.data_dir) if options.data_dir else SavedState()
        table = Table(timers=config.timers, bad_cells=config.board.bad_cells)
        table.has_encoder = devices.ENCODER.is_fitted(config)
        installation = LiveInstallation(table, options, self.parts)
        writer = Writer(post, options.data_dir) if options.data_dir else None
        autosave = Autosave(writer, saved.key, options.language or config.language)
        companion = _companion(options, installation, saved)
        self.loop = GameLoop(installation, companion, autosave, config, now())
        self.listeners = self.loop.listeners

        self.board: Part = SerialBoard(post, config.board, now)
        if not devices.PICO.is_fitted(config):
            self.board = ScannedBoard(post, config.board, pins, paced)
        self.playlist = Playlist()
        self.listeners.append(self.playlist.on_update)
        makers = device_parts(options, post, pins, self.playlist)
        fitted = (make() for device, make in makers.items() if device.is_fitted(config))
        recorder = Recorder(post, options.record, saved.trace) if options.record else None
        supply = SupplyWatch(post, options.sysfs, config.display.on_disc) if options.sysfs else None
        history = HistoryReader(post, saved.finished, companion.recall) if saved.finished else None
        for part in filter(None, (writer, self.board, *fitted, recorder, supply, history)):
            self.add(part)

        if saved.game:
            angle = companion.session.memory.game.angle
            table.resume(saved.game, None if config.display.on_disc else angle)
        elif options.start:
            bad_cells = options.start.bad_cells | config.board.bad_cells
            table.begin(replace(options.start, bad_cells=bad_cells))
        if saved.was_damaged:
            post(GAMES_DAMAGED)
        if options.calibration.origin == "lost":
            post(CALIBRATION_LOST)

    def add(self, part: Part) -> None:
        self.parts.append(part)
        self.listeners.append(part.on_update)

    @property
    def display(self) -> DisplayPart | None:
        return next((part for part in self.parts if isinstance(part, DisplayPart)), None)

    def send(self, command: CompanionCommand, prompt_id: str | None = None) -> Future[str]:
        """From any thread. The future gives the next prompt id, or raises `CommandRefused`."""

        def handle() -> str:
            self.loop.companion.handle(command, prompt_id)
            return self.loop.companion.snapshot.prompt_id

        return self.call(handle)

    def call(self, function: Callable[[], T]) -> Future[T]:
        """From any thread: has the game's thread run the function.

        The result comes once the listeners have the outcome, so the caller never reads an older
        state. An error is logged as well as set on the future, which the caller may have dropped.
        """
        future: Future[T] = Future()

        def run() -> None:
            if future.set_running_or_notify_cancel():
                try:
                    self.loop.replies.append(partial(future.set_result, function()))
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
        if isinstance(self.board, ScannedBoard):
            # By default a busy thread keeps the scanning one waiting for 5 ms at a time.
            sys.setswitchinterval(0.0005)
        with suppress(OSError, AttributeError):
            # Otherwise each thread keeps a heap of its own, and in it the room for a long clip.
            mallopt = ctypes.CDLL(None).mallopt
            mallopt(_M_MMAP_THRESHOLD, 32 * 1024)
            mallopt(_M_ARENA_MAX, 1)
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
            self.inbox.rest(loop.ms_to_next_timer > 2 * CHECK_MS)
            try:
                wait_ms = min(loop.wake_at, watchdog.wake_at) - now()
                item = self.inbox.get(timeout=max(wait_ms, 1) / 1000)
            except Empty:
                self.inbox.rest(False)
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


def _companion(options: RunOptions, installation: LiveInstallation, saved: SavedState) -> Companion:
    config, memory = options.config, saved.memory or Memory()
    features = Features(
        languages(),
        config.game.house,
        options.can_shut_down,
        installation=installation,
        on_disc=config.display.on_disc,
        off_after_ms=config.power.off_after_hours * _HOUR_MS or inf,
        renamed_treasures=frozenset().union(*config.treasures.values()),
    )
    memory.preferences.language = options.language or saved.language(config.language)
    table, rng = installation.table, Random(options.seed)
    return Companion(table, features, memory, saved.records, rng, token_hex(8), saved.last_game)
