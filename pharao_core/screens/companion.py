"""Runs the screens on a session: presses and commands in, a snapshot out.

Each `update` has three phases:

    follow    the session reads the table's journal into notices, speech and the story
    act       a held button, the top screen and the computer players may send commands
    refresh   the page and the snapshot are built, and nothing may be sent

The foot of the stack follows the game: Home without one, Play during one, Ranking after it. Menus
and the set-up stand on top of those.
"""

from collections.abc import Sequence
from math import inf
from random import Random

from pharao_core.inspection.troubles import Trouble
from pharao_core.narration.events import refusal
from pharao_core.narration.story import GameStory, StoryWriter
from pharao_core.records import replace
from pharao_core.referee.events import Refused, Report
from pharao_core.referee.table import Table
from pharao_core.rules.game import Game
from pharao_core.screens.alerts import BEING_PAIRED, Alerts
from pharao_core.screens.home import Home, Ranking, Resume
from pharao_core.screens.play.recovery import as_the_board_stands
from pharao_core.screens.play.screen import Play, is_held_up
from pharao_core.screens.practice.round import Practice, begin_practice
from pharao_core.screens.scores import latest_albums
from pharao_core.screens.setup.flow import begin_set_up, resume_set_up
from pharao_core.session import commands
from pharao_core.session.albums import PastGame
from pharao_core.session.checks import PromptIds, Situation, check
from pharao_core.session.commands import CommandRefused, CompanionCommand
from pharao_core.session.installation import Features
from pharao_core.session.match import Match
from pharao_core.session.memory import Memory
from pharao_core.session.players import Records, cast
from pharao_core.session.session import Session
from pharao_core.session.snapshot import Brightness, GameSnapshot, Snapshot
from pharao_core.ui.buttons import ButtonHandler
from pharao_core.ui.page import Ui
from pharao_core.ui.views import Dial, Progress, View

DIM_MS = 120_000
SLEEP_MS = 600_000


class Companion:
    """The players' side of the table."""

    snapshot: Snapshot  # this and `view` are there from the first update on
    view: View  # for the display alone: the snapshot's, or a pairing code

    def __init__(
        self,
        table: Table,
        features: Features,
        memory: Memory,
        records: Records,
        rng: Random,
        run_id: str,
        last_game: Game | None = None,
    ) -> None:
        """`run_id` begins each prompt id, and must differ from that of any earlier run.

        `last_game` is one that an earlier run has finished.
        """
        self.ui = ui = Ui(lambda: table.now)
        self.session = Session(table, ui, features, memory, records, rng)
        self.session.on_game_changed = self._start_afresh
        self._table, self._clock = table, ui.clock
        self._alerts = Alerts(ui.clock, ui.voice)
        self._buttons = ButtonHandler(lambda: ui.voice.repeat(self._page.say), self._alerts.nudge)
        self._prompt_ids = PromptIds(run_id)
        self._switched_off_at = -inf
        self._announced: object = None
        self._last_story: GameStory | None = None
        if last_game and memory.game.ranking:
            players = cast(last_game.deal.seats)
            self._last_story = StoryWriter(last_game, players, memory.game.undos).story
        self._start_afresh()
        resume_set_up(ui, self.session)
        self._page = ui.top.page()

    def update(self) -> None:
        """Catches up with the table's journal, its readings and its time."""
        if self.session.follow() or self._clock.now >= self.wake_at:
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
        check(command, self.session)
        known = len(self.session.journal)
        self._obey(command)
        results = [each.event for each in self.session.journal[known:] if isinstance(each, Report)]
        self._act()
        self._refresh()
        for event in results:
            if isinstance(event, Refused) and isinstance(command, commands.GiveOrder):
                raise CommandRefused(refusal(event.order).id)

    def report(self, trouble: Trouble) -> None:
        """A part has failed."""
        self._alerts.report(trouble)
        self._clock.alarm = self._clock.now
        self.update()

    def recall(self, games: Sequence[PastGame]) -> None:
        """Takes the games of earlier runs, which are read while the menus already work."""
        self.session.history.add_earlier(games)
        self._clock.alarm = self._clock.now
        self.update()

    @property
    def wake_at(self) -> float:
        return min(self._clock.alarm, self._buttons.wake_at)

    def _obey(self, command: CompanionCommand) -> None:
        ui, session, now = self.ui, self.session, self._clock.now
        asleep = self._brightness() == "off"
        if not isinstance(command, commands.SetWebAddress):
            self._clock.note_use()
            self._table.note_use()
        match command:
            case commands.Press(button, down=False):
                self._buttons.up(now, button, self._page)
            case commands.Press() if asleep:  # a phone's tap counts, as its page is not dark
                pass
            case commands.Press() | commands.Tap() if self._alerts.dismiss():
                pass
            case commands.Press(button):
                self._buttons.down(now, button, self._page)
            case commands.Tap(button, long):
                self._buttons.tap(now, button, self._page, long)
            case commands.Prepare(seats, preset):
                self._start_afresh()
                begin_set_up(ui, session, seats, preset)
            case commands.Practise(layout):
                begin_practice(ui, session, layout)
            case commands.SetLanguage(language):
                session.memory.preferences.language = language
            case commands.ShowPairingCode(code):
                self._alerts.show_pairing(code, session.host.web_address)
            case commands.SetWebAddress(address):
                session.host.web_address = address
            case _:
                session.send(command)

    def _start_afresh(self) -> None:
        ui, session = self.ui, self.session
        if (match := session.match) is None:
            ui.stack[:] = [Home(ui, session)]
            return
        self._last_story = None
        ui.stack[:] = [Play(ui, session)]
        if match.was_resumed and not match.is_over:
            ui.push(Resume(ui, session))

    # Act

    def _act(self) -> None:
        session, clock = self.session, self._clock
        clock.alarm = inf
        self._buttons.tick(clock.now, self._page)
        self._advance_screens()
        session.forget_open_chips()
        while session.let_computer_play():
            self._advance_screens()
        if session.match and not session.match.magnet_warning:
            session.match.announcer.nudge(clock, session.board.has_encoder)
        self._switch_off_if_idle()

    def _switch_off_if_idle(self) -> None:
        """Silently, as it may be night. A computer that refuses is asked again later."""
        clock, features = self._clock, self.session.features
        since = max(clock.used_at, self._switched_off_at)
        if features.can_shut_down and clock.waited_until(since + features.off_after_ms):
            self.session.host.shutting_down, self._switched_off_at = True, clock.now
            clock.wake_at(clock.now + features.off_after_ms)

    def _advance_screens(self) -> None:
        """Lets screens hand over until one stays, and pauses the game if that one wants it."""
        ui, screen, covered = self.ui, None, self._alert() is not None
        while True:
            if match := self.session.match:
                if covered or not isinstance(ui.top, Play) or is_held_up(match):
                    match.notices.hide()
                else:
                    match.notices.show(self._clock.now)
                self._choose_foot_screen(match)
            if screen is ui.top and not self.session.update_pause():
                return
            screen = ui.top
            screen.advance()

    def _choose_foot_screen(self, match: Match) -> None:
        ui, foot = self.ui, self.ui.stack[0]
        if not match.is_over:
            if not isinstance(foot, Play):
                ui.stack[:] = [Play(ui, self.session)]
        elif isinstance(foot, Play):
            self.session.remember_chips()
            has_more = match.notices or match.magnet_warning
            ui.stack[:] = [foot if has_more else Ranking(ui, self.session)]

    def _alert(self) -> View | None:
        match = self.session.match
        return self._alerts.view(match is not None and match.status.restore_next is not None)

    # Refresh

    def _refresh(self) -> None:
        session, clock, match = self.session, self._clock, self.session.match
        session.is_being_shown = True
        try:
            self._page = page = as_the_board_stands(session, self.ui.top.page())
        finally:
            session.is_being_shown = False
        if (announced := (self.ui.top, page.say, page.topic)) != self._announced:
            self._announced = announced
            self.ui.voice.prompt(page.say, page.tune)
        alert = self._alert()
        self.view = page.labelled_view()
        game = GameSnapshot.of(match) if match else None
        self._note_situation(game, alert or self.view)
        if cover := self._buttons.progress(clock.now) or alert:
            self.view = replace(cover, strip=match.strip() if match else None)
        self.snapshot = self._snapshot(game)
        if match:
            clock.wake_at(match.notices.wake_at)
        clock.wake_at(session.board.turned_at + self._table.timers.turning_ms)  # slides count again
        clock.wake_at(clock.used_at + DIM_MS)
        clock.wake_at(clock.used_at + SLEEP_MS)

    def _note_situation(self, game: GameSnapshot | None, view: View) -> None:
        match = self.session.match
        # A dial or a bar that moves is still the same prompt.
        shown = (view.headline, view.hints) if isinstance(view, Dial | Progress) else view
        step = game and (game.moves, game.step, game.status.hole, game.status.anomalies.which)
        on_table, undo = (match, self.session.setups_begun), match and match.referee.undo_point
        self._prompt_ids.note(Situation(on_table, undo, step, (self._announced, shown)))

    def _snapshot(self, game: GameSnapshot | None) -> Snapshot:
        session, match, stack = self.session, self.session.match, self.ui.stack
        preferences, latest = session.memory.preferences, session.memory.game
        has_notices = match and match.notices and not is_held_up(match)
        story = self._last_story if latest.ranking else None
        return Snapshot(
            prompt_id=self._prompt_ids.current,
            view=BEING_PAIRED if self._alerts.is_pairing else self.view,
            instruction=None if self._page.keeps_speech else self._page.say,
            facts=self._page.facts,
            shows_notices=bool(self._alerts.notices or has_notices),
            at_home=isinstance(stack[-1], Home),
            in_a_menu=len(stack) > 1,
            practising=any(isinstance(screen, Practice) for screen in stack),
            brightness=self._brightness(),
            preferences=replace(preferences),
            presets=tuple(session.features.presets),
            preset=session.features.preset_for(preferences.seats, preferences.preset),
            codes_asked=session.host.codes_asked,
            has_encoder=self._table.has_encoder,
            disc_count=self._table.gauge.count,
            setting_up=session.is_setting_up,
            ranking=latest.ranking,
            race=match.scores.race if match else latest.race,
            story=match.story_writer.story if match else story,
            albums=() if session.game_is_on else latest_albums(session),
            game=game,
        )

    def _brightness(self) -> Brightness:
        now, used_at = self._clock.now, self._clock.used_at
        if now < used_at + DIM_MS:
            return "bright"
        return "dim" if now < used_at + SLEEP_MS else "off"
