"""All that a front end may know. It shares nothing that changes, so any thread may read it.

Nothing here depends on a covered chip, a card that is yet to be drawn, or the pairing code.
"""

from collections.abc import Mapping
from typing import Literal

from pharao_core.bots import Sight, sight_of
from pharao_core.i18n.text import Text, tr
from pharao_core.narration.events import outcome, undo_subject
from pharao_core.narration.scores import RankingRow
from pharao_core.narration.story import GameStory
from pharao_core.narration.tasks import event_rule, miss_warning, task, wait_reason
from pharao_core.records import Record
from pharao_core.referee.status import Status
from pharao_core.rules.cards import Card
from pharao_core.rules.players import Players, Tally
from pharao_core.rules.steps import Over, Step
from pharao_core.session.albums import Album
from pharao_core.session.match import Match
from pharao_core.session.memory import Preferences
from pharao_core.ui.views import PlayerBadge, Race, View

Brightness = Literal["bright", "dim", "off"]


class GameSnapshot(Record):
    """The game on the table, as anyone who sits at it knows it."""

    players: Players  # a copy. Hands are public, as every card was won in the open
    badges: Mapping[str, PlayerBadge]
    sight: Sight  # the hole, the treasure in it, the step and the pile: what a bot is given
    card: Card | None  # the open one
    cards_left: int
    moves: int  # how many
    undo: Text | None  # a question that names what `Order.TAKE_BACK` would take back
    winners: tuple[str, ...]  # nobody, if the game was ended before any slide
    status: Status
    tally: Tally | None  # of a team game or solo run
    miss_cost: Text | None
    rule: Text | None  # of the open event card, for whoever is to act
    has_chips: bool

    @classmethod
    def of(cls, match: Match) -> "GameSnapshot":
        position, point = match.position, match.referee.undo_point
        return cls(
            position.players.copy(),
            match.players,
            sight_of(position),
            position.card,
            position.cards_left,
            len(match.game.moves),
            tr("Take back {what}?", what=undo_subject(point)) if point else None,
            match.game.winners,
            match.status,
            position.tally,
            miss_warning(position),
            event_rule(position),
            match.game.deal.has_chips,
        )

    @property
    def step(self) -> Step:
        return self.sight.step

    @property
    def is_over(self) -> bool:
        return isinstance(self.step, Over)

    @property
    def is_computers_turn(self) -> bool:
        return not isinstance(self.step, Over) and self.badges[self.step.player].computer

    @property
    def task(self) -> Text:
        """What to do now. It never asks for a slide that would not count."""
        if self.is_over:
            return outcome(self.tally, self.winners)
        return wait_reason(self.step, self.status) or task(self.step, self.is_computers_turn)


class Snapshot(Record, kw_only=True):
    """What is shown, what can be chosen for a new game, and the game on the table."""

    prompt_id: str  # for a command to name; see `checks`
    view: View
    instruction: Text | None  # spoken for this screen; it may say more than the display does
    shows_notices: bool  # some are on the display, or wait for it behind a menu
    at_home: bool  # the first menu is open
    in_a_menu: bool  # any menu or set-up covers what the game shows
    practising: bool
    facts: str  # for a builder at a terminal
    brightness: Brightness
    preferences: Preferences  # a copy
    presets: tuple[str, ...]
    preset: str  # the one to offer first
    codes_asked: int  # how often the menu has asked for a pairing code
    has_encoder: bool
    disc_count: int
    setting_up: bool  # a new game would give up a set-up
    ranking: tuple[RankingRow, ...]  # of the game just over, also after a restart
    race: Race | None  # of the game on the table, or else of the one that is ranked
    story: GameStory | None  # likewise
    albums: tuple[Album, ...]  # none while a game is on
    game: GameSnapshot | None
