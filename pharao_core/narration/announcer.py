"""Turns a game's events into notices, speech and tunes.

The commentator has the words for play; those for corrections and refusals are plain.
Sound goes out at once, since players watch the board. Notices wait their turn on the display.
"""

from collections.abc import Callable, Collection, Iterable

from pharao_core.i18n.names import EVENT_NAMES, points
from pharao_core.i18n.text import Text, TreasureName, Verbatim, sentences, tr
from pharao_core.narration import events as told
from pharao_core.narration import tunes
from pharao_core.narration.commentator import Commentator
from pharao_core.narration.events import tell, uncovered
from pharao_core.narration.observer import Observer
from pharao_core.narration.scores import Scores, opening_notices
from pharao_core.narration.tasks import EVENT_CARDS, FOLLOW_THE_ARROW, full_turn, task
from pharao_core.records import replace
from pharao_core.referee import events as seen
from pharao_core.referee.lines import Order
from pharao_core.referee.referee import Referee
from pharao_core.rules import OwedTurn, Search, events
from pharao_core.rules.cards import EventCard, Treasure
from pharao_core.ui.notices import NoticeQueue
from pharao_core.ui.page import Clock
from pharao_core.ui.views import BoardView, Notice, View
from pharao_core.ui.voice import Tune, Voice

NUDGE_MS = 45_000
_OPENING_MS = 3000
_GLANCE_MS = 1500
_READ_MS = 2500
_STUDY_MS = 4000
_LISTEN_MS = 9000

_SUDDEN_DEATH = tr("One miss and you are out!")
_WORTH_A_WARNING = frozenset(EventCard) - {EventCard.SANDSTORM}  # our own games have only that

# What a failing sensor or cable can cause with nobody at the table
_BY_ITSELF = seen.LinkChanged | seen.Attention | seen.Peeked


def _is_side_effect(event: seen.Event, orders: Collection[Order]) -> bool:
    """Whether it is only the undo within a correction, or a correction that an undo has kept."""
    if isinstance(event, seen.Undone):
        return Order.CORRECT in orders
    return isinstance(event, events.ChipCorrected) and (
        Order.UNDO in orders or Order.TAKE_BACK in orders
    )


class Announcer:
    """Decides what is said, played and shown for each of one game's events."""

    def __init__(
        self, voice: Voice, referee: Referee, scores: Scores, renamed: Collection[str], number: int
    ) -> None:
        self.notices = NoticeQueue()
        self.commentator = Commentator(voice, referee.game, scores, renamed, number)
        self.calls = 0  # counts searches, so that one worded like the last is announced too
        self.has_followed_arrows = False  # the players have slid a whole search for a computer
        self._voice, self._referee, self._game = voice, referee, referee.game
        self._scores, self._players = scores, scores.players
        self._pile = 1
        self._scores_due = False
        self._hints_shown = 0
        self._nudged: object = None

    def begin(self, opening: Notice | None, recollection: Text | None) -> None:
        tally = self._game.position.tally
        for notice in filter(None, (opening, *(opening_notices(tally) if tally else ()))):
            self.notices.add(notice, _OPENING_MS)
        self.commentator.greet(recollection)

    def resume(self) -> None:
        self._pile = self._game.position.pile
        self._observe_again(())

    def announce(self, happened: Iterable[seen.Event], orders: Collection[Order]) -> bool:
        """Returns whether the players caused any of the events."""
        before: seen.Event | None = None
        is_correction = Order.CORRECT in orders
        batch = [told.credited(each, self._game) for each in happened]
        for index, (event, after) in enumerate(zip(batch, [*batch[1:], None], strict=False)):
            if isinstance(event, events.Found | events.Missed) and isinstance(before, events.Slid):
                self.notices.drop_stale()
                if self._players[event.player].computer:
                    self.has_followed_arrows = True
            if isinstance(event, events.CardDrawn | events.Missed | seen.Undone):
                self.calls += 1
            if isinstance(event, seen.Undone):
                self.notices.clear()
                self._pile = self._game.position.pile
                self._observe_again(batch[index:])
            if isinstance(event, events.CardDrawn):
                self._show_scores()
                self._begin_pile(event.pile)
            if isinstance(event, events.GameEvent):
                self.commentator.see(event, before, after)
            if not _is_side_effect(event, orders):
                self._of_play(event, before, after)
                self._of_table(event)
            before = event
        self.commentator.finish(is_correction)
        self.notices.drop_untrue()
        self._show_scores()
        return not all(isinstance(event, _BY_ITSELF) for event in batch)

    def show_hint(self) -> None:
        """Shows where the sought treasure lies. The search must have had its hint."""
        self.notices.drop_stale()
        self._queue_hint(urgent=True)

    def _queue_hint(self, urgent: bool) -> None:
        game, position = self._game, self._game.position
        if not (isinstance(position.step, Search) and position.step.sought):
            return  # Play has gone on within the same moment.
        treasure, hole = position.step.sought, frozenset({position.hole})
        cell = position.uncovered.get(treasure)
        board = BoardView(TreasureName(treasure), holes=hole, cursor=cell, picture=treasure)
        self._hints_shown += 1
        self.notices.drop_untrue()
        self.notices.add(
            board, _STUDY_MS, True, lambda: (game.position.step, self._hints_shown), urgent
        )

    def nudge(self, clock: Clock, has_encoder: bool) -> None:
        """After a long silence, says once more what is to be done, and in full."""
        step, status = self._game.position.step, self._referee.status()
        if self._game.is_over or status.is_blocked or status.paused:
            return
        due = max(clock.used_at, self._voice.silent_from) + NUDGE_MS
        if (self.calls, step) != self._nudged and clock.waited_until(due):
            self._nudged = self.calls, step
            if clock.now < clock.used_at + 3 * NUDGE_MS:  # later, nobody is there to hear it
                self._voice.greet(self.commentator.line("nudge"))
                self._voice.say(self._reminder(has_encoder), tunes.CHIME)

    def _reminder(self, has_encoder: bool) -> Text:
        step = self._game.position.step
        if isinstance(step, OwedTurn):
            return full_turn(step.degrees, has_encoder)
        if isinstance(step, Search) and self._players[step.player].computer:
            return sentences(task(step, by_computer=True), FOLLOW_THE_ARROW)
        return task(step, by_computer=False)

    def _observe_again(self, to_come: Iterable[seen.Event]) -> None:
        """Has the observer forget what was taken back. `to_come` is in the game's story already."""
        story = list(self._game.story())
        untold = sum(isinstance(event, events.GameEvent) for event in to_come)
        self.commentator.observer = Observer(self._players, story[: len(story) - untold])

    def _show(
        self,
        tune: Tune,
        view: View,
        ms: float = _READ_MS,
        vital: bool = False,
        about: Callable[[], object] = lambda: None,
        urgent: bool = False,
    ) -> None:
        self._voice.say(None, tune)
        self.notices.add(view, ms, vital, about, urgent)

    def _open_card(self) -> object:
        return self._game.position.cards_left, self._game.is_over

    def _open_pile(self) -> object:
        return self._game.position.pile, self._game.is_over

    def _notice(self, event: seen.Event, headline: Text, detail: Text | None = None) -> Notice:
        return Notice(tell(event, self._players).picture, headline, detail)

    def _of_a_miss(self, event: seen.Event, headline: Text, treasure: Treasure | None) -> Notice:
        """With no chip in the hole, it has the picture of what lies there."""
        notice = self._notice(event, headline, uncovered(treasure))
        return notice if self._game.deal.has_chips else replace(notice, picture=treasure)

    def _show_scores(self) -> None:
        # Not between Risk's two finds, nor at the end, where the ranking follows.
        if self._scores_due and not (self._game.is_over or self._game.position.search_begun):
            self.notices.add(self._scores.standings(), _READ_MS, about=self._scores.standings)
        self._scores_due = False

    def _of_play(
        self, event: seen.Event, before: seen.Event | None, after: seen.Event | None
    ) -> None:
        match event:
            case events.Slid(player):
                self.notices.hurry()
                if not (after or self._game.deal.has_chips or self._players[player].computer):
                    self._voice.say(None, tunes.TICK)  # Only sand lies there.
            case events.CardDrawn():
                self._draw(event, after)
            case events.Found(player, treasure, worth):
                gain = tr("{points} for {player}", points=points(worth), player=player)
                notice = Notice(treasure, tr("Found!"), gain if worth else Verbatim(player))
                self._show(tunes.FOUND, notice, _GLANCE_MS)
                self._scores_due = True
            case events.Missed(_, treasure, discovery=True):
                notice = Notice(treasure, told.DISCOVERY, uncovered(treasure))
                self._show(tunes.CHIME, notice, _GLANCE_MS)
            case events.PharaohGained() | events.PharaohLost() | events.LifeGained() if (
                sentence := tell(event).text
            ):
                tune = () if isinstance(event, events.PharaohGained) else tunes.GOOD
                self._show(tune, self._notice(event, sentence))
                self._scores_due = True
            case events.Missed() if isinstance(after, events.Eliminated | events.LifeLost):
                pass  # the next event's notice tells it
            case events.Missed(player, treasure):
                notice = self._of_a_miss(event, tr("Bad luck, {player}!", player=player), treasure)
                self._show(tunes.MISSED, notice, _GLANCE_MS)
            case events.Eliminated(player) if isinstance(before, events.Missed):
                headline = tr("{player} is out!", player=player)
                notice = self._of_a_miss(event, headline, before.treasure)
                self._show(tunes.ELIMINATED, notice, _STUDY_MS, vital=True, urgent=True)
            case events.LifeLost(player) if isinstance(before, events.Missed):
                notice = self._of_a_miss(event, tr("Missed!"), before.treasure)
                notice = replace(notice, detail=tell(event).text)
                self._show(
                    tunes.MISSED + tunes.GOOD,
                    notice,
                    vital=True,
                    about=lambda: self._game.position.players[player].lives,
                    urgent=True,
                )
            case events.Transferred(_, taker, card):
                gain = tr("{points} for {player}", points=points(card.points), player=taker)
                self._show((), self._notice(event, tr("Card won"), gain))
                self._scores_due = True
            case events.GameOver(_, winners, tally):
                is_shared = len(winners) > 1 and not tally
                result = tr("A shared win!") if is_shared else told.outcome(tally, winners)
                tune = tunes.WINNER if winners or self._scores.is_new_best else tunes.NO_WINNER
                self._show(tune, self._notice(event, result), vital=True)

    def _draw(self, event: events.CardDrawn, after: seen.Event | None) -> None:
        card = event.card
        if not isinstance(card, EventCard):
            return
        summary = EVENT_CARDS[card][0]
        if card is EventCard.MIRAGE and isinstance(after, events.CardDrawn):
            summary = tr("No card to win. Draw again!")
        elif card is EventCard.POKER and (reason := told.why_skipped(event, after)):
            summary = reason
        ms = _READ_MS
        if self.commentator.explains(event, after):
            # A computer waits for its notice, and so for the explanation.
            ms = _LISTEN_MS if self._players[event.player].computer else _STUDY_MS
        notice = self._notice(event, EVENT_NAMES[card], summary)
        self._show(tunes.EVENT, notice, ms, vital=True, about=self._open_card)

    def _begin_pile(self, pile: int) -> None:
        if pile == self._pile or self._game.is_over:
            return
        self._pile = pile
        headline = tr("Pile {pile}", pile=pile)
        sudden_death = self._game.position.sudden_death
        detail = _SUDDEN_DEATH if sudden_death else None
        if pile == 2 and _WORTH_A_WARNING.intersection(self._game.deal.deck[1]):
            detail = tr("Now come the event cards!")
        self._voice.say(None, tunes.NEW_PILE)
        self.commentator.end_pile(sentences(headline, detail))
        picture = "warning" if sudden_death else "pyramid"
        self.notices.add(Notice(picture, headline, detail), _READ_MS, True, self._open_pile)
        if sudden_death:
            standings = replace(self._scores.standings(), title=headline)
            self.notices.add(standings, _READ_MS, True, self._scores.standings)

    def _of_table(self, event: seen.Event) -> None:
        match event:
            case seen.Ready():
                self._voice.end_on(tunes.GO)
            case seen.Attention() if not self._referee.status().is_blocked:
                self._voice.say(None, tunes.CHIME)
            case seen.Undone():
                point = self._referee.taken_back
                notice = self._notice(
                    event, tr("Taken back"), told.undo_label(point) if point else None
                )
                self._voice.say(told.taken_back(point), tunes.UNDO)
                self.notices.add(notice, _READ_MS, True, lambda: len(self._game.moves))
            case seen.Restored(accepted=True):
                self._plain(event, vital=True)
            case seen.Restored():
                self._voice.say(tr("Well done!"), tunes.GOOD)
            case seen.Peeked() if not self._game.deal.has_chips:
                pass  # There is nothing to see.
            case seen.Peeked():
                self.notices.drop_stale()
                self._plain(event)
            case events.SatOut(player) | events.Returned(player):
                self._plain(event, about=lambda: self._game.position.players[player].playing)
            case events.Hinted(free=True):
                self._queue_hint(urgent=False)
            case events.Hinted():
                self._voice.say(tell(event).text, tunes.CHIME)
                self.show_hint()
            case seen.Refused(order):
                reason, way_back = told.refusal(order), self._referee.status().restore_next
                if order is Order.ACCEPT and self._game.deal.has_chips and way_back is not None:
                    reason = tr("Not while a treasure shows.")
                self._voice.say(reason, tunes.WRONG)
                self.notices.reply(self._notice(event, reason), _READ_MS)
            case _:
                self._plain(event)

    def _plain(
        self, event: seen.Event, vital: bool = False, about: Callable[[], object] = lambda: None
    ) -> None:
        """Says and shows the event's own sentence, if it comes with a tune."""
        text, picture, tune = tell(event, self._players)
        if text and tune:
            self._voice.say(text)
            self._show(tune, Notice(picture, text), _READ_MS, vital, about)
