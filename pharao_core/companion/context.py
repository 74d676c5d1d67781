"""What all screens share: the table, the preferences, the voice, and the stack of screens."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from math import inf
from random import Random
from typing import Any, Protocol

from pharao_core.companion.commands import GiveOrder, TableCommand
from pharao_core.companion.features import Features
from pharao_core.companion.match import Match
from pharao_core.companion.names import by_person
from pharao_core.companion.outputs import Tune
from pharao_core.companion.page import BACK, Action, Page
from pharao_core.companion.preferences import Preferences
from pharao_core.companion.views import Notice
from pharao_core.companion.voice import Voice
from pharao_core.i18n.text import Text
from pharao_core.referee.disc_counter import DiscCounter
from pharao_core.referee.lines import Order
from pharao_core.rules.board import Mask
from pharao_core.rules.deal import MIN_PLAYERS, Seat, presets_with


class TableReadings(Protocol):
    """What screens may read of the table. To change it they use `Context.send`."""

    @property
    def now(self) -> float: ...
    @property
    def occupied(self) -> Mask | None: ...
    @property
    def bad_cells(self) -> Mask: ...
    @property
    def has_encoder(self) -> bool: ...
    @property
    def gauge(self) -> DiscCounter: ...


class Screen(ABC):
    """One layer of the stack. The top one is asked for its page whenever anything has changed."""

    pauses = True  # slides don't count while it is on top
    begins_set_up = False  # the screens above it hold answers about the next game

    def __init__(self, context: "Context") -> None:
        self.context = context

    def advance(self) -> None:  # noqa: B027 (most screens only wait for a press)
        """Follows the table and the time. It may send commands, or leave for another screen."""

    @abstractmethod
    def page(self) -> Page:
        """What shows now. It sends no command, though the page's actions may."""

    @property
    def go_back(self) -> Action | None:
        return Action(self.context.pop, BACK) if len(self.context.stack) > 1 else None


class Context:
    """The state that all screens share, and their way to the table."""

    def __init__(
        self,
        table: TableReadings,
        send: Callable[[TableCommand], None],
        features: Features,
        preferences: Preferences,
        wins: Mapping[str, int],
        bests: Mapping[str, int],
        rng: Random,
        home: Callable[["Context"], Screen],
    ) -> None:
        self.table = table
        self.send = send  # takes effect at once
        self.features = features
        self.preferences = preferences
        self.rng = rng
        self.earlier_wins = Counter(wins)
        self.earlier_bests = dict(bests)
        self.presets = presets_with(features.house_deck)
        self.match: Match | None = None
        self.stack: list[Screen] = []
        self.voice = Voice()
        self.web_address: str | None = None
        self.codes_asked = 0
        self.opening: Notice | None = None  # shown as the next game begins
        self.shutting_down = False
        self.wake_at = inf
        self.board_changed_at = -inf
        self.disc_moved_at = -inf
        self.progress_at = -inf  # a screen saw somebody at work, which keeps the display awake
        self.holds_pause = False  # the game is paused because a screen wants it
        self.setups_begun = 0
        self._home = home
        self.start_afresh()

    @property
    def now(self) -> float:
        return self.table.now

    @property
    def angle(self) -> float:
        """To the quarter, as boards are drawn, so that a jiggle changes no view."""
        table, kept = self.table, self.preferences.angle
        if self.match and kept is not None and not table.gauge.known:
            return kept  # After a restart the board most likely stands as the game left it.
        return round(table.gauge.degrees / 90) % 4 * 90

    @property
    def wins(self) -> Counter[str]:
        new = Counter(self.match.winners if self.match else ())
        return Counter(by_person((*self.earlier_wins.items(), *new.items()), sum))

    @property
    def bests(self) -> dict[str, int]:
        """The most points of a finished solo run, by name."""
        runs = list(self.earlier_bests.items())
        if self.match and self.match.is_over and self.match.is_new_best:
            runs += self.match.position.players.scores().items()
        return by_person(runs, max)

    @property
    def game_is_on(self) -> bool:
        return self.match is not None and not self.match.is_over

    @property
    def is_setting_up(self) -> bool:
        """Whether giving the set-up up would lose something, if only who is to play."""
        has_answers = any(screen.begins_set_up for screen in self.stack[:-1])
        return has_answers or self.preferences.plan is not None

    def preset_for(self, seats: tuple[Seat, ...], wanted: str) -> str:
        """The wanted preset if it is on offer for so many players, or else the first that is."""
        count = len(seats) or MIN_PLAYERS
        fitting = [name for name, each in self.presets.items() if count in each.player_counts]
        return wanted if wanted in fitting else fitting[0]

    def is_past(self, moment: float) -> bool:
        """Whether the moment has come. If not, the companion is woken for it."""
        if self.now < moment:
            self.wake_at = min(self.wake_at, moment)
        return self.now >= moment

    def say(self, speech: Text | None, tune: Tune = ()) -> None:
        self.voice.say(self.now, speech, tune)

    def remember(self, **changes: Any) -> None:
        self.preferences = replace(self.preferences, **changes)

    def start_afresh(self) -> None:
        self.stack[:] = [self._home(self)]

    def push(self, screen: Screen) -> None:
        self.stack.append(screen)

    def pop(self) -> None:
        self.stack.pop()

    def swap(self, screen: Screen) -> None:
        self.stack[-1] = screen

    def close_menus(self) -> None:
        del self.stack[1:]

    def back_to_play(self, then: TableCommand | None = None) -> None:
        """Closes every menu and ends the pause, so that the command is judged as in play."""
        self.close_menus()
        self.update_pause()
        if self.match:
            self.match.tapped_at = self.now
        if then:
            self.send(then)

    def put_game_away(self) -> None:
        if self.game_is_on:  # One that is over has had its chips remembered then.
            self.remember_chips()
        self.earlier_wins, self.earlier_bests = self.wins, self.bests
        if self.match:  # Notices refer back to their game, and would keep it in memory.
            self.match.notices.clear()
        self.match, self.holds_pause = None, False
        self.start_afresh()

    def remember_chips(self) -> None:
        """Keeps the layout for a rematch, with the corrections made during the game."""
        if self.match:
            layout = {treasure: cell for cell, treasure in self.match.position.chips.items()}
            failed = self.match.referee.bad_cells & ~self.table.bad_cells
            stuck = failed & (self.table.occupied or 0)
            self.remember(layout=layout, bad_cells=failed, stuck_cells=stuck)

    def update_pause(self) -> bool:
        """Pauses the game or lets it go on, as the top screen wants. Returns whether it had to."""
        wanted = self.stack[-1].pauses and self.game_is_on
        if wanted == self.holds_pause:
            return False
        self.holds_pause = wanted
        self.send(GiveOrder(Order.PAUSE if wanted else Order.PLAY))
        return True
