"""The table, the game on it, and what is remembered.

Only `Session.send` changes the table, and it follows the table's journal at once. So no screen ever
sees a game that has not been announced.
"""

from collections.abc import Callable
from functools import partial
from math import inf
from random import Random

from msgspec import Struct

from pharao_core.records import replace
from pharao_core.referee import lines
from pharao_core.referee.events import Event, Report, Undone
from pharao_core.referee.lines import Order
from pharao_core.referee.table import Closed, Entry, Opened, Table
from pharao_core.rules.board import ALL_CELLS, mask_of
from pharao_core.rules.deal import open_layout, shuffled_deal
from pharao_core.session import commands
from pharao_core.session.albums import (
    Album,
    History,
    PastGame,
    albums_after,
    past_game,
    recollection,
)
from pharao_core.session.commands import DOUBLE_TAP_MS, TableCommand
from pharao_core.session.installation import Features
from pharao_core.session.match import BotSeats, Match
from pharao_core.session.memory import KnownBoard, LatestGame, Memory, Stage
from pharao_core.session.players import Records
from pharao_core.ui.page import Ui
from pharao_core.ui.views import Notice

_CHIPS_ARE_HANDLED = (Stage.LAY_OUT, Stage.COVER, Stage.DEAL, Stage.FOLLOW)
_AT_REST_MS = 500  # a sleeve or a bump is over by then
_ASKEW = 3  # so many cells may read empty on a board that nobody is clearing


class Board:
    """What screens may know of the real board. The session has it `read` the table."""

    def __init__(self, table: Table, carries_display: bool) -> None:
        self.carries_display = carries_display  # then the two can't disagree about the angle
        self.bad_cells = table.bad_cells  # those that the settings name
        self.occupied, self.degrees = table.occupied, table.gauge.degrees
        self.has_encoder, self.has_angle = table.has_encoder, table.gauge.known
        self.changed_at = self.turned_at = -inf
        self.kept_angle: int | None = None  # at which the game on the table has it
        self.was_told_angle = False  # by the players, since a screen has last reset this

    def read(self, table: Table) -> None:
        if table.occupied != self.occupied:
            self.occupied, self.changed_at = table.occupied, table.now
        if table.gauge.degrees != self.degrees:
            self.degrees, self.turned_at = table.gauge.degrees, table.now
        self.has_encoder, self.has_angle = table.has_encoder, table.gauge.known

    @property
    def can_be_drawn(self) -> bool:
        """Without an encoder, the angle is known only while the players have just told it."""
        is_current = self.has_encoder or self.was_told_angle
        return self.carries_display or (self.has_angle and is_current)

    @property
    def angle(self) -> float:
        """To the quarter, as boards are drawn, so that a jiggle changes no view."""
        if self.carries_display:
            return 0
        if self.kept_angle is not None and not self.has_angle:
            return self.kept_angle  # After a restart it most likely stands as the game left it.
        return round(self.degrees / 90) % 4 * 90


class Host(Struct):
    """What passes between the menus and the computer that they run on."""

    web_address: str | None = None
    codes_asked: int = 0  # for pairing a phone
    shutting_down: bool = False


class Session:
    """An evening at the table, from one game to the next."""

    def __init__(
        self,
        table: Table,
        ui: Ui,
        features: Features,
        memory: Memory,
        records: Records,
        rng: Random,
    ) -> None:
        self.board, self.host = Board(table, features.on_disc), Host()
        self.features, self.memory, self.rng = features, memory, rng
        self.match: Match | None = None
        self.history = History()
        self._just_finished: PastGame | None = None  # the game on the table, once it counts
        self.on_game_changed: Callable[[], None] = lambda: None  # one has come or gone
        self.is_being_shown = False  # nothing may be sent meanwhile
        self.holds_pause = False  # the game is paused because a screen wants it
        self.setups_begun = 0
        self.journal: list[Entry] = []  # the table's entries that have been followed
        self._table, self._ui, self._earlier_records = table, ui, records
        self._bot_seats: BotSeats | None = None
        self._readings: object = None

    @property
    def records(self) -> Records:
        match, earlier = self.match, self._earlier_records
        return earlier.including(match.game, match.scores.is_new_best) if match else earlier

    @property
    def albums(self) -> dict[str, Album]:
        """With the game on the table, which an undo takes out of them again."""
        return albums_after(filter(None, [self._just_finished]), self.history.albums)

    @property
    def game_is_on(self) -> bool:
        return self.match is not None and not self.match.is_over

    @property
    def is_setting_up(self) -> bool:
        """Whether giving the set-up up would lose something, if only who is to play."""
        has_answers = any(screen.begins_set_up for screen in self._ui.stack[:-1])
        return has_answers or self.memory.plan is not None

    @property
    def is_double_tap(self) -> bool:
        """Whether a press now was meant for what was on the display a moment ago."""
        return self.match is not None and self._table.now < self.match.tapped_at + DOUBLE_TAP_MS

    # Commands

    def sender(self, command: TableCommand) -> Callable[[], None]:
        """An action that sends the command."""
        return partial(self.send, command)

    def send(self, command: TableCommand) -> None:
        if self.is_being_shown:
            raise RuntimeError(f"{command} was sent from a page(); send it from advance()")
        table, match = self._table, self.match
        match command:
            case commands.GiveAnswer(answer):
                if match:
                    match.tapped_at = table.now
                table.choose(answer)
            case commands.GiveOrder(Order.HINT) if match and match.position.has_hint:
                match.announcer.show_hint()
            case commands.GiveOrder(order, player, treasure, cell):
                table.command(order, player, treasure, cell)
            case commands.Square(degrees):
                table.square(degrees)
                self.board.was_told_angle = True
            case commands.StartGame(seats, preset, layout, hole, bad_cells, opening):
                places = layout or open_layout(self.rng, hole)[0]
                deal = shuffled_deal(seats, places, hole, self.features.presets[preset], self.rng)
                deal = replace(deal, has_chips=layout is not None)
                table.deal(deal, bad_cells, self.memory.preferences.relaxed)
                self.follow(opening)
            case commands.Abandon():
                table.close()
                self.memory.plan, self.memory.game.ranking = None, ()
                self.on_game_changed()
        self.follow()

    def clear_table(self) -> None:
        """Takes a finished game or a set-up away, but keeps the ranking for the first menu."""
        ranking = self.memory.game.ranking
        self.send(commands.Abandon())
        self.memory.game.ranking = ranking

    def update_pause(self) -> bool:
        """Pauses the game or lets it go on, as the top screen wants. Returns whether it had to."""
        wanted = self._ui.top.pauses and self.game_is_on
        if wanted == self.holds_pause:
            return False
        self.holds_pause = wanted
        self.send(commands.GiveOrder(Order.PAUSE if wanted else Order.PLAY))
        return True

    def back_to_play(self, then: TableCommand | None = None) -> None:
        """Closes every menu and ends the pause, so that the command is judged as in play."""
        self._ui.close_menus()
        self.update_pause()
        if self.match:
            self.match.tapped_at = self._table.now
        if then:
            self.send(then)

    def let_computer_play(self) -> bool:
        """Returns whether a computer player had something to say."""
        if command := self._bot_seats and self._bot_seats.next_command(self._ui.clock):
            self.send(command)
        return command is not None

    # The table's journal

    def follow(self, opening: Notice | None = None) -> bool:
        """Returns whether the table had anything new."""
        table, clock = self._table, self._ui.clock
        entries = table.take_journal()
        self.board.read(table)
        # The referee's status can change without a report, but only when its wake time does.
        readings = table.occupied, table.gauge.count, table.has_encoder, table.wake_at
        if not entries and readings == self._readings:
            return False
        self._readings, clock.used_at = readings, max(clock.used_at, table.touched_at)
        self.journal += entries
        happened: list[Event] = []
        for entry in entries:
            if isinstance(entry, Report):
                happened.append(entry.event)
            elif isinstance(entry, Opened):
                self._open(entry, opening)
            elif isinstance(entry, Closed):
                happened = []
                self._put_game_away()
        if self.match:
            orders = {entry.order for entry in entries if isinstance(entry, lines.Command)}
            self._follow_game(self.match, happened, orders)
        return True

    def take_journal(self) -> list[Entry]:
        journal, self.journal = self.journal, []
        return journal

    def _follow_game(self, match: Match, happened: list[Event], orders: set[Order]) -> None:
        if any(isinstance(event, Undone) for event in happened):
            match.story_writer.go_back(match.referee.taken_back)
            self._ui.close_menus()
        else:
            match.story_writer.catch_up()
        if happened:
            self._just_finished = past_game(match.game) if match.game.has_result else None
        self.board.kept_angle = match.status.mark
        scoreboard = match.scores.scoreboard if match.is_over else None
        ranking, undos = match.scores.ranking(), match.story_writer.undos
        self.memory.game = LatestGame(ranking, scoreboard, self.board.kept_angle, undos)
        if happened and self._bot_seats:
            if match.announcer.announce(happened, orders):
                self._ui.clock.note_use()
            self._bot_seats.watch(happened)

    def _open(self, opened: Opened, opening: Notice | None) -> None:
        voice, renamed = self._ui.voice, self.features.renamed_treasures
        undos = self.memory.game.undos if opened.resumed else ()
        number = len(self.history.games)
        self.match = match = Match(opened, voice, renamed, self.records.bests, undos, number)
        if opened.resumed:
            match.announcer.resume()
        else:
            match.announcer.begin(opening, recollection(match.people, self.history.albums, number))
        self.memory.preferences.seats, self.memory.plan = match.game.deal.seats, None
        self._bot_seats = BotSeats(match, voice, self.rng)
        self._ui.clock.note_use()
        self.on_game_changed()

    def _put_game_away(self) -> None:
        if self.game_is_on:  # One that is over has had its chips remembered then.
            self.remember_chips()
        self._earlier_records = self.records
        if self._just_finished is not None:
            self.history.add(self._just_finished)
        if self.match:  # Notices refer back to their game, and would keep it in memory.
            self.match.notices.clear()
        self.match = self._just_finished = self._bot_seats = self.board.kept_angle = None
        self.holds_pause = False
        self.on_game_changed()

    # The chips

    def remember_chips(self) -> None:
        """Keeps the layout for a rematch, with the corrections made during the game."""
        if self.match:
            layout = self.memory.board.layout  # A game with no chips has not touched them.
            if self.match.game.deal.has_chips:
                layout = {treasure: cell for cell, treasure in self.match.position.chips.items()}
            failed = self.match.referee.bad_cells & ~self.board.bad_cells
            self.memory.board = KnownBoard(layout, failed, failed & (self.board.occupied or 0))

    def forget_open_chips(self, was_watching: bool = True) -> None:
        """Chips that have lain open may have been moved, and "Same chips" would mislead."""
        if self.memory.board.layout and not self.game_is_on and self._may_have_moved(was_watching):
            self.memory.board.layout = None

    def _may_have_moved(self, was_watching: bool) -> bool:
        known, plan, occupied = self.memory.board, self.memory.plan, self.board.occupied
        stage = plan.stage if plan else None
        if stage in _CHIPS_ARE_HANDLED:
            return True
        if plan and stage is Stage.SWAP:
            if occupied is None or not was_watching:
                return True
            return bool(mask_of(plan.to_lay) & (~occupied | plan.stuck & ~known.stuck_cells))
        if occupied is None or (plan and plan.placed):  # Those have just been laid, to be covered.
            return False
        gaps = ALL_CELLS & ~occupied & ~self.board.bad_cells & ~known.bad_cells
        chips = mask_of((known.layout or {}).values())
        is_open = gaps & chips and gaps.bit_count() > (1 if stage is Stage.CLEAR else _ASKEW)
        return bool(is_open) and self._ui.clock.waited_until(self.board.changed_at + _AT_REST_MS)
