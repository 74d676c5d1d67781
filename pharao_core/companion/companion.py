"""All that is shown, said and pressed: commands in, a snapshot out.

Each `update` has three phases:

    follow    read the table's journal into notices, speech and the story
    act       a held button, the top screen and the computer players may send commands
    refresh   build the page and the snapshot; nothing may write to the table

Only `_write` changes the table, and it follows the journal at once. So no screen ever sees a game
that the companion has not heard of.

The screens form a stack. Its foot follows the game: Home without one, Play during one, Ranking
after it. Menus and the set-up stand on top of those.
"""

from collections.abc import Mapping
from dataclasses import replace
from math import inf
from random import Random

from pharao_core.companion import commands
from pharao_core.companion.alerts import BEING_PAIRED, Alerts
from pharao_core.companion.announcer import Announcer
from pharao_core.companion.bot_seats import BotSeats
from pharao_core.companion.buttons import ButtonHandler
from pharao_core.companion.characters import cast
from pharao_core.companion.chip_layout import forget_if_uncovered
from pharao_core.companion.command_checks import check
from pharao_core.companion.commands import CommandRefused, CompanionCommand, TableCommand
from pharao_core.companion.context import Context
from pharao_core.companion.features import Features
from pharao_core.companion.match import Match
from pharao_core.companion.narration import refusal
from pharao_core.companion.outputs import Announcement, Fault, ShutDown
from pharao_core.companion.preferences import Preferences
from pharao_core.companion.prompt_ids import PromptIds, Situation
from pharao_core.companion.scoreboard import opening_notices
from pharao_core.companion.screens.angle_prompts import as_the_board_stands
from pharao_core.companion.screens.home import Home, Resume
from pharao_core.companion.screens.play import Play, is_held_up
from pharao_core.companion.screens.practice.round import Practice, begin_practice
from pharao_core.companion.screens.ranking import Ranking
from pharao_core.companion.screens.setup.flow import begin_set_up, resume_set_up
from pharao_core.companion.snapshot import Brightness, GameSnapshot, Snapshot
from pharao_core.companion.story import GameStory, StoryWriter
from pharao_core.companion.views import Dial, Progress, View
from pharao_core.referee import lines
from pharao_core.referee.events import Event, Refused, Report, Undone
from pharao_core.referee.lines import Order
from pharao_core.referee.table import Closed, Entry, Opened, Table
from pharao_core.rules.deal import shuffled_deal
from pharao_core.rules.game import Game

DIM_MS = 120_000
SLEEP_MS = 600_000
_OPENING_MS = 3000
_HIDE_CODE = commands.ShowPairingCode(None)


class Companion:
    """The players' side of the table: its screens, its voice and its computer players."""

    snapshot: Snapshot  # this and `view` are there from the first update on
    view: View  # for the display alone: the snapshot's, or a pairing code

    def __init__(
        self,
        table: Table,
        features: Features,
        preferences: Preferences,
        wins: Mapping[str, int],
        rng: Random,
        run_id: str,
        bests: Mapping[str, int] | None = None,
        last_game: Game | None = None,
    ) -> None:
        """`run_id` begins each prompt id, and must differ from that of any earlier run.

        `last_game` is one that an earlier run has finished.
        """
        self._table = table
        self._context = context = Context(
            table, self._write, features, preferences, wins, bests or {}, rng, Home
        )
        self._alerts = Alerts(context)
        self._buttons = ButtonHandler(
            lambda: context.voice.repeat(table.now, self._page.say), self._alerts.nudge
        )
        self._prompt_ids = PromptIds(run_id)
        self._announcer: Announcer | None = None
        self._bot_seats: BotSeats | None = None
        self._journal: list[Entry] = []
        self._readings = self._read_table()
        self._used_at = table.now
        self._switched_off_at = -inf
        self._announced: object = None
        self._refreshing = False
        self._last_story: GameStory | None = None
        if last_game and preferences.ranking:
            players = cast(last_game.deal.seats)
            self._last_story = StoryWriter(last_game, players, preferences.undos).story
        resume_set_up(context)
        self._page = context.stack[-1].page()
        context.wake_at = table.now

    def update(self) -> None:
        """Catches up with the table's journal, its readings and its time."""
        if self._follow() or self._table.now >= self.wake_at:
            self._act()
            self._refresh()

    def handle(self, command: CompanionCommand, prompt_id: str | None = None) -> None:
        """Obeys a command, or raises `CommandRefused`.

        `prompt_id` is that of the snapshot which the sender acted on. Only a sender that cannot
        be late, such as a real button, leaves it out.
        """
        self.update()
        if prompt_id is not None and self._prompt_ids.is_stale(command, prompt_id):
            raise CommandRefused(commands.MOVED_ON)
        check(command, self._context)
        known = len(self._journal)
        self._obey(command)
        results = [entry.event for entry in self._journal[known:] if isinstance(entry, Report)]
        self._act()
        self._refresh()
        for event in results:
            if isinstance(event, Refused) and isinstance(command, commands.GiveOrder):
                raise CommandRefused(refusal(event.order).id)

    def report(self, fault: Fault, active: bool) -> None:
        """A part has failed, or works again."""
        self._alerts.report(fault, active)
        self._context.wake_at = self._table.now
        self.update()

    @property
    def wake_at(self) -> float:
        return min(self._context.wake_at, self._buttons.wake_at)

    @property
    def preferences(self) -> Preferences:
        """For the store alone, as they hold the chips' layout."""
        return self._context.preferences

    def take_journal(self) -> list[Entry]:
        """The table's entries that have been followed since the last call."""
        journal, self._journal = self._journal, []
        return journal

    def take_outputs(self) -> list[Announcement | ShutDown]:
        announcement = self._context.voice.take()
        outputs: list[Announcement | ShutDown] = [announcement] if announcement else []
        if self._context.shutting_down:
            self._context.shutting_down = False
            outputs.append(ShutDown())
        return outputs

    # Commands

    def _obey(self, command: CompanionCommand) -> None:
        context, buttons, now = self._context, self._buttons, self._table.now
        asleep = self._brightness() == "off"
        if not isinstance(command, commands.SetWebAddress) and command != _HIDE_CODE:
            self._used_at = now
            self._table.note_use()
        match command:
            case commands.Press(button, down=False):
                buttons.up(now, button, self._page)
            case commands.Press() if asleep:  # a phone's tap counts, as its page is not dark
                pass
            case commands.Press() | commands.Tap() if self._alerts.dismiss():
                pass
            case commands.Press(button):
                buttons.down(now, button, self._page)
            case commands.Tap(button, long):
                buttons.tap(now, button, self._page, long)
            case commands.Prepare(seats, preset):
                context.start_afresh()
                begin_set_up(context, seats, preset)
            case commands.Practise(layout):
                begin_practice(context, layout)
            case commands.SetLanguage(language):
                context.remember(language=language)
            case commands.ShowPairingCode(code):
                self._alerts.show_pairing(code)
            case commands.SetWebAddress(address):
                context.web_address = address
            case _:
                self._write(command)

    def _write(self, command: TableCommand) -> None:
        if self._refreshing:
            raise RuntimeError(f"{command} was sent from a page(); send it from advance()")
        table, context, game = self._table, self._context, self._context.match
        match command:
            case commands.GiveAnswer(answer):
                if game:
                    game.tapped_at = table.now
                table.choose(answer)
            case commands.GiveOrder(Order.HINT) if (
                self._announcer and game and game.position.has_hint
            ):
                self._announcer.show_hint()
            case commands.GiveOrder(order, player, treasure, cell):
                table.command(order, player, treasure, cell)
            case commands.Square(degrees):
                table.square(degrees)
            case commands.StartGame(seats, preset, layout, hole, bad_cells):
                deal = shuffled_deal(seats, layout, hole, context.presets[preset], context.rng)
                table.deal(deal, bad_cells, context.preferences.relaxed)
            case commands.Abandon():
                table.close()
                context.remember(plan=None, ranking=())
                context.start_afresh()
        self._follow()

    # Follow

    def _follow(self) -> bool:
        """Returns whether the table had anything new."""
        entries, readings = self._table.take_journal(), self._read_table()
        if not entries and readings == self._readings:
            return False
        self._note_readings(readings)
        self._journal += entries
        context = self._context
        happened: list[Event] = []
        for entry in entries:
            if isinstance(entry, Report):
                happened.append(entry.event)
            elif isinstance(entry, Opened):
                self._open(entry)
            elif isinstance(entry, Closed):
                happened, self._announcer, self._bot_seats = [], None, None
                context.put_game_away()
        if match := context.match:
            orders = {entry.order for entry in entries if isinstance(entry, lines.Command)}
            match.follow(happened, orders)
            context.remember(
                ranking=match.ranking(),
                scoreboard=match.scoreboard if match.is_over else None,
                angle=match.referee.status().mark,
                undos=match.undos,
            )
            if any(isinstance(event, Undone) for event in happened):
                context.close_menus()
            if happened and self._announcer and self._bot_seats:
                if self._announcer.tell(happened, orders):
                    self._used_at = context.now
                self._bot_seats.watch(happened)
        return True

    def _read_table(self) -> tuple[object, ...]:
        """The referee's status can change without a report, but only when its wake time does."""
        table = self._table
        return table.occupied, table.gauge.count, table.has_encoder, table.wake_at

    def _note_readings(self, readings: tuple[object, ...]) -> None:
        context, before = self._context, self._readings
        self._readings = readings
        if readings[0] != before[0]:
            context.board_changed_at = context.now
        if readings[1] != before[1]:
            context.disc_moved_at = context.now
        self._used_at = max(self._used_at, self._table.touched_at)

    def _open(self, opened: Opened) -> None:
        context = self._context
        undos = context.preferences.undos if opened.resumed else ()
        self._last_story = None
        context.match = match = Match(opened.referee, context.bests, undos)
        if opening := context.opening:
            context.opening = None
            match.notices.add(opening, _OPENING_MS)
        if (tally := match.position.tally) and not opened.resumed:
            for notice in opening_notices(tally):
                match.notices.add(notice, _OPENING_MS)
        context.remember(seats=opened.referee.header.deal.seats, plan=None)
        self._announcer = Announcer(context, match, opened.resumed)
        self._bot_seats = BotSeats(context, match, opened.resumed)
        self._used_at = context.now
        context.stack[:] = [Play(context, match)]
        if opened.resumed and not match.is_over:
            context.push(Resume(context, match))

    # Act

    def _act(self) -> None:
        self._context.wake_at = inf
        self._buttons.tick(self._table.now, self._page)
        self._advance_screens()
        forget_if_uncovered(self._context)
        while self._bot_seats and (command := self._bot_seats.next_command()):
            self._write(command)
            self._advance_screens()
        self._used_at = max(self._used_at, self._context.progress_at)
        if self._announcer:
            self._announcer.commentator.nudge(self._used_at)
        self._switch_off_if_idle()

    def _switch_off_if_idle(self) -> None:
        """Silently, as it may be night. A computer that refuses is asked again later."""
        context, features = self._context, self._context.features
        since = max(self._used_at, self._switched_off_at)
        if features.can_shut_down and context.is_past(since + features.off_after_ms):
            context.shutting_down, self._switched_off_at = True, context.now
            context.is_past(context.now + features.off_after_ms)

    def _advance_screens(self) -> None:
        """Lets screens hand over until one stays, and pauses the game if that one wants it."""
        context, screen = self._context, None
        covered = self._alerts.view() is not None
        while True:
            if match := context.match:
                if covered or not isinstance(context.stack[-1], Play) or is_held_up(match):
                    match.notices.hide()
                else:
                    match.notices.show(context.now)
                self._choose_foot_screen(match)
            if screen is context.stack[-1] and not context.update_pause():
                return
            screen = context.stack[-1]
            screen.advance()

    def _choose_foot_screen(self, match: Match) -> None:
        context = self._context
        foot = context.stack[0]
        if not match.is_over:
            if not isinstance(foot, Play):
                context.stack[:] = [Play(context, match)]
        elif isinstance(foot, Play):
            context.remember_chips()
            context.stack[:] = [
                foot if match.notices or match.magnet_warning else Ranking(context, match)
            ]

    # Refresh

    def _refresh(self) -> None:
        context, match, screen = self._context, self._context.match, self._context.stack[-1]
        self._refreshing = True
        try:
            self._page = page = as_the_board_stands(context, screen.page())
        finally:
            self._refreshing = False
        if (announced := (screen, page.say, page.topic)) != self._announced:
            self._announced = announced
            context.voice.prompt(context.now, page.say, page.tune)
        alert = self._alerts.view()
        self.view = page.labelled_view()
        game = GameSnapshot.of(match) if match else None
        self._note_situation(game, alert or self.view)
        if cover := self._buttons.progress(context.now) or alert:
            self.view = replace(cover, strip=match.strip() if match else None)
        self.snapshot = self._snapshot(game)
        if match:
            context.is_past(match.notices.wake_at)
        context.is_past(context.disc_moved_at + self._table.timers.turning_ms)  # slides count again
        context.is_past(self._used_at + DIM_MS)
        context.is_past(self._used_at + SLEEP_MS)

    def _note_situation(self, game: GameSnapshot | None, view: View) -> None:
        context = self._context
        # A dial or a bar that moves is still the same prompt.
        shown = (view.headline, view.hints) if isinstance(view, Dial | Progress) else view
        step = game and (game.moves, game.step, game.status.hole, game.status.anomalies.which)
        undo = context.match and context.match.referee.undo_point
        self._prompt_ids.note(
            Situation((context.match, context.setups_begun), undo, step, (self._announced, shown))
        )

    def _snapshot(self, game: GameSnapshot | None) -> Snapshot:
        context, preferences, match = self._context, self._context.preferences, self._context.match
        return Snapshot(
            prompt_id=self._prompt_ids.current,
            view=BEING_PAIRED if self._alerts.is_pairing else self.view,
            instruction=None if self._page.keeps_speech else self._page.say,
            shows_notices=bool(
                self._alerts.notices or (match and match.notices and not is_held_up(match))
            ),
            at_home=isinstance(context.stack[-1], Home),
            in_a_menu=len(context.stack) > 1,
            practising=any(isinstance(screen, Practice) for screen in context.stack),
            is_first_start=preferences.is_first_start,
            brightness=self._brightness(),
            language=preferences.language,
            volume=preferences.volume,
            presets=tuple(context.presets),
            preset=context.preset_for(preferences.seats, preferences.preset),
            seats=preferences.seats,
            names=preferences.names,
            codes_asked=context.codes_asked,
            has_encoder=self._table.has_encoder,
            disc_count=self._table.gauge.count,
            setting_up=context.is_setting_up,
            ranking=preferences.ranking,
            scoreboard=match.scoreboard if match else preferences.last_scoreboard,
            story=game.story if game else self._last_story if preferences.ranking else None,
            game=game,
        )

    def _brightness(self) -> Brightness:
        now = self._table.now
        if now < self._used_at + DIM_MS:
            return "bright"
        return "dim" if now < self._used_at + SLEEP_MS else "off"
