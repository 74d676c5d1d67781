"""The game on the table, with what the companion keeps about it."""

from collections.abc import Collection, Mapping, Sequence
from math import inf

from pharao_core.commentary.observer import Observer
from pharao_core.companion.characters import cast
from pharao_core.companion.commands import DOUBLE_TAP_MS
from pharao_core.companion.magnet_warning import MagnetWarning
from pharao_core.companion.names import name_key
from pharao_core.companion.narration import narrate
from pharao_core.companion.notice_queue import NoticeQueue
from pharao_core.companion.ranking import RankingRow, ranking_view
from pharao_core.companion.scoreboard import Scoreboard
from pharao_core.companion.story import GameStory, StoryWriter
from pharao_core.companion.undo_record import UndoRecord
from pharao_core.companion.views import Race, Standing, Standings, Strip
from pharao_core.i18n.text import EVENT_NAMES, Text, TreasureName, tr, trc
from pharao_core.referee.events import Event, Undone
from pharao_core.referee.lines import Order
from pharao_core.referee.referee import Referee
from pharao_core.rules.cards import EventCard
from pharao_core.rules.position import Position
from pharao_core.rules.steps import Over, OwedTurn, Question, Search, Step
from pharao_core.rules.tally import SoloTally

ANYTHING = trc("sought", "Anything")


class Match:
    """One game as the screens see it: its referee, players, waiting notices and story."""

    def __init__(
        self, referee: Referee, bests: Mapping[str, int], undos: Sequence[UndoRecord]
    ) -> None:
        """`bests` are those of earlier solo runs, and `undos` this game's from before a restart."""
        self.referee = referee
        first = referee.header.deal.seats[0]
        is_solo = isinstance(self.position.tally, SoloTally)
        self._is_computers = is_solo and first.computer is not None
        by_key = {name_key(name): points for name, points in bests.items()}
        self.best_before = (
            by_key.get(name_key(first.name)) if is_solo and not first.computer else None
        )
        self.players = cast(referee.header.deal.seats)
        self.notices = NoticeQueue()
        self.observer = Observer(self.players)  # the announcer shows it each event
        self._story_writer = StoryWriter(referee.game, self.players, undos)
        self.tapped_at = -inf  # when a question was last answered, or a notice or menu put away
        self.magnet_warning = MagnetWarning()
        self.calls = 0  # counts searches, so that one worded like the last is announced too
        self.has_followed_arrows = False  # the players have slid a whole search for a computer

    @property
    def position(self) -> Position:
        return self.referee.game.position

    @property
    def step(self) -> Step:
        return self.position.step

    @property
    def is_over(self) -> bool:
        return isinstance(self.step, Over)

    @property
    def winners(self) -> tuple[str, ...]:
        return self.referee.game.winners

    @property
    def is_new_best(self) -> bool:
        """Whether this is a solo run that has more points than any earlier one by that name."""
        return self.scoreboard is not None and self.scoreboard.is_new_best

    @property
    def scoreboard(self) -> Scoreboard | None:
        tally = self.position.tally
        return Scoreboard(tally, self.best_before, self._is_computers) if tally else None

    @property
    def event_name(self) -> Text | None:
        card = self.position.card
        return EVENT_NAMES[card] if isinstance(card, EventCard) else None

    @property
    def hints_on_offer(self) -> int:
        """The searching player's hints, if one could be given now."""
        step = self.step
        if isinstance(step, Search) and step.sought in self.position.uncovered:
            return self.position.players[step.player].hints
        return 0

    @property
    def story(self) -> GameStory:
        return self._story_writer.story

    @property
    def undos(self) -> tuple[UndoRecord, ...]:
        return self._story_writer.undos

    def follow(self, happened: Sequence[Event], orders: Collection[Order]) -> None:
        """Brings the story up to date, and notes what an undo among the events took back."""
        if not any(isinstance(event, Undone) for event in happened):
            self._story_writer.catch_up()
            return
        undo = UndoRecord.of(len(self.referee.game.moves), self.referee.taken_back)
        self._story_writer.go_back(None if Order.CORRECT in orders else undo)

    def told(self, undone: Undone) -> Text | None:
        point = self.referee.taken_back
        return UndoRecord.of(0, point).text if point else narrate(undone)

    def is_double_tap(self, now: float) -> bool:
        return now < self.tapped_at + DOUBLE_TAP_MS

    def strip(self) -> Strip | None:
        match self.step:
            case Search(player, sought, stake):
                what = TreasureName(sought) if sought else ANYTHING
                points, waits = stake.points if stake else None, not self.referee.status().counting
                return Strip(self.players[player], what, points, waits=waits)
            case OwedTurn(player):
                return Strip(self.players[player], task=trc("strip", "Turn the board"))
            case Question(player):
                return Strip(self.players[player], task=self.event_name)
        return None

    def ranking(self) -> tuple[RankingRow, ...]:
        """The best first; empty until the game is over. A team shares one place."""
        if not self.is_over:
            return ()
        players, is_contest = self.position.players, self.position.tally is None
        return tuple(
            RankingRow(
                name,
                self.players[name].character,
                self.players[name].computer,
                players[name].points,
                len(players[name].hand),
                place if is_contest else 1,
                name in self.winners,
                is_contest and players[name].eliminated,
            )
            for name, place in sorted(players.places().items(), key=lambda pair: pair[1])
        )

    def standings(self) -> Standings | Race:
        if self.scoreboard:
            return self.scoreboard.race(next(iter(self.players.values())), self.is_over)
        if self.is_over:
            return ranking_view(self.ranking())
        players = self.position.players
        rows = []
        for name, place in sorted(players.places().items(), key=lambda pair: pair[1]):
            player, points = self.players[name], players[name].points
            if players[name].eliminated:
                rows.append(Standing(player, points, place, "eliminated"))
            else:
                away = players[name].sitting_out
                rows.append(Standing(player, points, place, "sitting_out" if away else None))
        return Standings(tr("Scores"), tuple(rows))
