"""The app on the simulated rig and its virtual clock, and a whole game by simulated players."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import product
from math import inf
from random import Random

from hardware.sim.rig import Rig
from pharao_core.app import App
from pharao_core.bots import Mind
from pharao_core.errors import Failure
from pharao_core.records import replace
from pharao_core.referee.events import Event, Report
from pharao_core.referee.lines import Header, Order
from pharao_core.referee.table import Entry, Opened
from pharao_core.rules import Game, OwedTurn, Question, Search
from pharao_core.rules.board import ALL_CELLS, Cell, Mask, cell_name
from pharao_core.rules.deal import Seat, preset_named, presets_with, random_layout, shuffled_deal
from pharao_core.service.installation import RunOptions
from pharao_core.service.messages import Update
from pharao_core.service.parts.part import SharedPins
from pharao_core.session.commands import CompanionCommand, GiveAnswer, GiveOrder, Square
from pharao_core.session.snapshot import GameSnapshot, Snapshot
from pharao_core.settings.calibration import Calibration
from pharao_core.settings.devices import BUTTONS, PICO
from pharao_core.simulator.rig import next_scan, rig_for, simulated_config
from pharao_core.storage.folder import load_saved
from pharao_core.ui.views import Menu

NAMES = ("Ada", "Ben", "Cleo", "Dario", "Emmi")
_LEVEL = "medium"
_GLANCE_MS = 100  # how often they look at the display while they wait


class SimulatedPlayers:
    """People who read the snapshot, and move the rig's pyramids, disc and buttons.

    What the buttons cannot say, or everything if there are none, they send as a phone would.
    """

    def __init__(self, rig: Rig, app: App, rng: Random) -> None:
        self._rig, self._app, self._rng = rig, app, rng
        self._has_buttons = BUTTONS.is_fitted(app.options.config)
        self._minds: dict[str, Mind] = {}
        self._answer: tuple[Question, str] | None = None

    @property
    def finished(self) -> bool:
        """The game is over, and its last screen is up."""
        game = self._snapshot.game
        return game is not None and game.is_over and not self._snapshot.shows_notices

    def watch(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            happened: Iterable[Event] = [entry.event] if isinstance(entry, Report) else []
            if isinstance(entry, Opened):
                game = entry.referee.game
                self._minds = {
                    name: Mind(_LEVEL, Random(self._rng.random())) for name in game.deal.players
                }
                happened = game.story() if entry.resumed else []
            for event, mind in product(happened, self._minds.values()):
                mind.observe(event)

    def act(self, now: float) -> float:
        """Does the next thing, if there is one. Returns when to be asked again."""
        game = self._snapshot.game
        if game is None or self._snapshot.shows_notices or not game.status.link_up:
            return now + _GLANCE_MS
        return (self._move(game, now) or now) + _GLANCE_MS

    @property
    def _snapshot(self) -> Snapshot:
        return self._app.loop.companion.snapshot

    def _send(self, command: CompanionCommand) -> None:
        self._app.send(command, self._snapshot.prompt_id)

    def _move(self, game: GameSnapshot, now: float) -> float | None:
        status, has_encoder = game.status, self._snapshot.has_encoder
        hole = (ALL_CELLS & ~self._rig.board.planned()).bit_length() - 1
        if hole != status.hole:  # No sensor sees a slide from one bad cell to another.
            if hole in status.hole_choices:
                self._send(GiveAnswer(cell_name(hole)))
            return None
        if status.restore_next is not None:
            return self._slide(status.restore_next, status.hole, now)
        if status.degrees is None and has_encoder:
            if self._has_buttons:
                return self._rig.buttons.click("ok", now)
            self._send(Square())
            return None
        match game.step:
            case Search(player) if status.counting:
                cell = status.expected
                if cell is None:
                    cell = self._minds[player].next_slide(game.sight)
                return self._slide(cell, status.hole, now)
            case OwedTurn() if not (has_encoder or self._has_buttons):
                self._send(GiveOrder(Order.TURNED))
            case OwedTurn(degrees=degrees):
                way = self._rng.choice((-degrees, degrees))
                end = self._rig.disc.turn(way, now, self._rng.uniform(900, 1500)) + 400
                return end if has_encoder else self._rig.buttons.click("ok", end)
            case Question() as question if isinstance(view := self._snapshot.view, Menu):
                if self._answer is None or self._answer[0] is not question:
                    choice = self._minds[question.player].answer(game.sight)
                    self._answer = question, choice
                if game.is_computers_turn:
                    return None
                if not self._has_buttons:
                    self._send(GiveAnswer(self._answer[1]))
                    return None
                ahead = (question.choices.index(self._answer[1]) - view.index) % view.count
                button = "ok" if ahead == 0 else "next" if ahead <= view.count / 2 else "prev"
                return self._rig.buttons.click(button, now) + 150
        return None

    def _slide(self, cell: Cell, hole: Cell, now: float) -> float:
        end = self._rig.board.slide(cell, hole, now, self._rng.uniform(120, 350))
        return end + self._rng.uniform(250, 600)


class VirtualRun:
    """Steps the game loop and all parts on one thread, in place of `App.run`."""

    def __init__(self, app: App, rig: Rig) -> None:
        self._app, self._rig = app, rig
        self._due = dict.fromkeys(app.parts, 0.0)
        app.loop.fails_fast = True  # no real game is at stake, and a closed pipe should end it
        app.loop.handle(None, self.now)
        self._step()

    @property
    def now(self) -> float:
        return self._rig.clock.now()

    def until(self, end: float, done: Callable[[], bool] = lambda: False) -> None:
        """Lets time pass until `end`, or until `done` says so after some input."""
        rig, loop = self._rig, self._app.loop
        self._empty_inbox()  # a command that was just sent takes effect before time passes
        while self.now < end and not done():
            # The game's clock follows the scans, so its timers need one too.
            timer_scan = self.now + loop.ms_to_next_timer
            noise = self.now if rig.noise.rate else inf
            rig.advance(next_scan(rig, end, loop.wake_at, timer_scan, noise, *self._due.values()))
            self._step()

    def close(self) -> None:
        self._app.loop.finish(self.now)
        for part in self._app.parts:
            part.close()

    def _empty_inbox(self) -> None:
        while not self._app.inbox.empty():
            self._app.loop.handle(self._app.inbox.get(), self.now)

    def _step(self) -> None:
        app, now = self._app, self.now
        # The scan goes first: it brings the time to the presses and counts that came with it.
        waiting = [app.inbox.get() for _ in range(app.inbox.qsize())]
        self._due[app.board] = app.board.step(now)
        for item in waiting:
            app.inbox.put(item)
        app.loop.handle(None, now)
        while True:
            self._empty_inbox()
            ready = [
                part
                for part, due in self._due.items()
                if part is not app.board and (due <= now or part.wake.is_set())
            ]
            if not ready:
                return
            for part in ready:
                self._due[part] = part.step(now)


_INDEX_DEGREES = 45  # where a rig has its flag
_PATIENCE_MS = 10 * 60 * 1000


def simulated_options(options: RunOptions) -> RunOptions:
    """The Pi scans the simulated board itself, and the computer's speakers stay silent."""
    config = simulated_config(options.config)
    board = replace(config.board, spi_mode=None)
    if PICO.is_fitted(config):  # A display on SPI leaves no room for the chain.
        board = replace(board, driver="pca9555" if config.display.is_on_spi else "chain")
    disc, display = replace(config.disc, reverse=False), replace(config.display, flip=False)
    config = replace(config, board=board, disc=disc, display=display)
    return replace(options, config=config, calibration=Calibration(index_degrees=_INDEX_DEGREES))


def waiting_board(options: RunOptions) -> Mask | None:
    """The pyramids for the game that will be on the table at power-on, if there is one."""
    saved = load_saved(options.data_dir).game if options.data_dir else None
    if saved:
        return ALL_CELLS & ~(1 << Game(saved.header.deal, saved.moves).position.hole)
    return ALL_CELLS & ~(1 << options.start.deal.hole) if options.start else None


def dealt_game(options: RunOptions, players: int, rng: Random, name: str | None = None) -> Header:
    """Without a preset's name: the house deck if it suits so many, else classic or solo."""
    config = options.config
    presets = presets_with(config.game.house)
    likely = (each for each in ("house", "classic", "solo") if each in presets)
    usual = next(each for each in likely if players in presets[each].player_counts)
    preset = preset_named(usual if name is None else name, presets)
    seats = [Seat(name) for name in NAMES[:players]]
    deal = shuffled_deal(seats, *random_layout(rng), preset, rng)
    return Header(deal, timers=config.timers)


@contextmanager
def virtual_app(options: RunOptions, occupied: Mask) -> Iterator[tuple[App, Rig]]:
    with rig_for(options.config, occupied, seed=options.seed or 0) as rig:
        pins = SharedPins(lambda: rig.pin_factory)
        yield App(options, pins, rig.clock.now, paced=False), rig


def play_out(app: App, rig: Rig, rng: Random, stopped: Callable[[], bool] = lambda: False) -> None:
    """Simulated players play the game on the table to its end, on the virtual clock."""
    players = SimulatedPlayers(rig, app, rng)
    last_report_at = 0.0

    def on_update(update: Update) -> None:
        nonlocal last_report_at
        players.watch(update.entries)
        if any(isinstance(entry, Report) for entry in update.entries):
            last_report_at = rig.clock.now()

    app.listeners.append(on_update)
    with closing(VirtualRun(app, rig)) as run:
        while not (players.finished or stopped()):
            if run.now > last_report_at + _PATIENCE_MS:
                raise Failure("the simulated players are stuck; --record the game and report it")
            run.until(players.act(run.now))
