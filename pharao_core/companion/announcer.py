"""Turns a game's events into notices, speech and tunes.

The commentator has the words for play; those for corrections and refusals are plain.
Sound goes out at once, since players watch the board. Notices wait their turn on the display.
"""

from collections.abc import Callable, Collection, Iterable
from dataclasses import replace

from pharao_core.commentary.observer import Observer
from pharao_core.companion import tunes
from pharao_core.companion.commentator import Commentator
from pharao_core.companion.context import Context
from pharao_core.companion.match import Match
from pharao_core.companion.narration import (
    EVENT_CARDS,
    narrate,
    picture_of,
    refusal,
    uncovered,
    undo_label,
    why_skipped,
)
from pharao_core.companion.outputs import Tune
from pharao_core.companion.screens.recovery_prompts import is_blocked
from pharao_core.companion.variant_text import DISCOVERY, outcome
from pharao_core.companion.views import BoardView, Notice, View
from pharao_core.i18n.text import EVENT_NAMES, Text, TreasureName, Verbatim, points, sentences, tr
from pharao_core.referee import events as seen
from pharao_core.referee.lines import Order
from pharao_core.rules import events
from pharao_core.rules.cards import EventCard
from pharao_core.rules.steps import Search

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

    def __init__(self, context: Context, match: Match, resumed: bool) -> None:
        self._context = context
        self._match = match
        self._notices = match.notices
        self.commentator = Commentator(context, match)
        if resumed:
            self._observe_again(())
        else:
            self.commentator.greet()
        self._pile = match.position.pile if resumed else 1
        self._scores_due = False
        self._hints_shown = 0

    def tell(self, happened: Iterable[seen.Event], orders: Collection[Order]) -> bool:
        """Announces the events. Returns whether the players caused any of them."""
        before: seen.Event | None = None
        is_correction = Order.CORRECT in orders
        batch = [
            replace(each, winners=self._match.winners)
            if isinstance(each, events.GameOver)
            else each
            for each in happened
        ]
        for index, (event, after) in enumerate(zip(batch, [*batch[1:], None], strict=False)):
            if isinstance(event, events.Found | events.Missed) and isinstance(before, events.Slid):
                self._notices.drop_stale()
                if self._match.players[event.player].computer:
                    self._match.has_followed_arrows = True
            if isinstance(event, events.CardDrawn | events.Missed | seen.Undone):
                self._match.calls += 1
            if isinstance(event, seen.Undone):
                self._notices.clear()
                self._pile = self._match.position.pile
                self._observe_again(batch[index:])
            if is_correction and isinstance(event, events.Found | events.Missed):
                self._context.say(narrate(event))
            if isinstance(event, events.GameEvent):
                self.commentator.see(event, before, after)
            if not _is_side_effect(event, orders):
                self._of_play(event, before, after)
                self._of_table(event)
            before = event
        self.commentator.finish(is_correction)
        self._notices.drop_untrue()
        self._show_scores()
        return not all(isinstance(event, _BY_ITSELF) for event in batch)

    def show_hint(self) -> None:
        """Shows where the sought treasure lies. The search must have had its hint."""
        match, position = self._match, self._match.position
        assert isinstance(match.step, Search)
        assert match.step.sought is not None
        treasure, hole = match.step.sought, frozenset({position.hole})
        cell = position.uncovered.get(treasure)
        board = BoardView(TreasureName(treasure), holes=hole, cursor=cell, picture=treasure)
        self._hints_shown += 1
        self._notices.drop_stale()
        self._notices.drop_untrue()
        self._notices.add(
            board, _STUDY_MS, True, lambda: (match.step, self._hints_shown), urgent=True
        )

    def _observe_again(self, to_come: Iterable[seen.Event]) -> None:
        """Has the observer forget what was taken back. `to_come` is in the game's story already."""
        story = list(self._match.referee.game.story())
        untold = sum(isinstance(event, events.GameEvent) for event in to_come)
        self._match.observer = Observer(self._match.players, story[: len(story) - untold])

    def _show(
        self,
        tune: Tune,
        view: View,
        ms: float = _READ_MS,
        vital: bool = False,
        about: Callable[[], object] = lambda: None,
        urgent: bool = False,
    ) -> None:
        self._context.say(None, tune)
        self._notices.add(view, ms, vital, about, urgent)

    def _open_card(self) -> object:
        return self._match.position.cards_left, self._match.is_over

    def _open_pile(self) -> object:
        return self._match.position.pile, self._match.is_over

    def _notice(self, event: seen.Event, headline: Text, detail: Text | None = None) -> Notice:
        return Notice(picture_of(event, self._match.players), headline, detail)

    def _show_scores(self) -> None:
        # Not between Risk's two finds, nor at the end, where the ranking follows.
        if self._scores_due and not (self._match.is_over or self._match.position.search_begun):
            self._notices.add(self._match.standings(), _READ_MS, about=self._match.standings)
        self._scores_due = False

    def _of_play(
        self, event: seen.Event, before: seen.Event | None, after: seen.Event | None
    ) -> None:
        match event:
            case events.Slid():
                self._notices.hurry()
            case events.CardDrawn():
                self._draw(event, after)
            case events.Found(player, treasure, worth):
                gain = tr("{points} for {player}", points=points(worth), player=player)
                notice = Notice(treasure, tr("Found!"), gain if worth else Verbatim(player))
                self._show(tunes.FOUND, notice, _GLANCE_MS)
                self._scores_due = True
            case events.Missed(_, treasure, discovery=True):
                notice = Notice(treasure, DISCOVERY, uncovered(treasure))
                self._show(tunes.CHIME, notice, _GLANCE_MS)
            case events.PharaohGained() | events.PharaohLost() | events.LifeGained() if (
                sentence := narrate(event)
            ):
                tune = () if isinstance(event, events.PharaohGained) else tunes.GOOD
                self._show(tune, self._notice(event, sentence))
                self._scores_due = True
            case events.Missed() if isinstance(after, events.Eliminated | events.LifeLost):
                pass  # the next event's notice tells it
            case events.Missed(player, treasure):
                notice = self._notice(
                    event, tr("Bad luck, {player}!", player=player), uncovered(treasure)
                )
                self._show(tunes.MISSED, notice, _GLANCE_MS)
            case events.Eliminated(player) if isinstance(before, events.Missed):
                headline = tr("{player} is out!", player=player)
                notice = self._notice(event, headline, uncovered(before.treasure))
                self._show(tunes.ELIMINATED, notice, _STUDY_MS, vital=True, urgent=True)
            case events.LifeLost(player):
                notice = self._notice(event, tr("Missed!"), narrate(event))
                self._show(
                    tunes.MISSED + tunes.GOOD,
                    notice,
                    vital=True,
                    about=lambda: self._match.position.players[player].lives,
                    urgent=True,
                )
            case events.Transferred(_, taker, card):
                gain = tr("{points} for {player}", points=points(card.points), player=taker)
                self._show((), self._notice(event, tr("Card won"), gain))
                self._scores_due = True
            case events.GameOver(_, winners, tally):
                is_shared = len(winners) > 1 and not tally
                result = tr("A shared win!") if is_shared else outcome(tally, winners)
                tune = tunes.WINNER if winners or self._match.is_new_best else tunes.NO_WINNER
                self._show(tune, self._notice(event, result), vital=True)

    def _draw(self, event: events.CardDrawn, after: seen.Event | None) -> None:
        self._show_scores()
        if event.pile != self._pile and not self._match.is_over:
            self._announce_pile(event.pile)
        card = event.card
        if not isinstance(card, EventCard):
            return
        summary = EVENT_CARDS[card][0]
        if card is EventCard.MIRAGE and isinstance(after, events.CardDrawn):
            summary = tr("No card to win. Draw again!")
        elif card is EventCard.POKER and (reason := why_skipped(event, after)):
            summary = reason
        ms = _READ_MS
        if self.commentator.introduce(event, after):
            # A computer waits for its notice, and would cut the explanation off.
            ms = _LISTEN_MS if self._match.players[event.player].computer else _STUDY_MS
        notice = self._notice(event, EVENT_NAMES[card], summary)
        self._show(tunes.EVENT, notice, ms, vital=True, about=self._open_card)

    def _announce_pile(self, pile: int) -> None:
        self._pile = pile
        headline = tr("Pile {pile}", pile=pile)
        sudden_death = self._match.position.sudden_death
        detail = _SUDDEN_DEATH if sudden_death else None
        if pile == 2 and _WORTH_A_WARNING.intersection(self._match.referee.header.deal.deck[1]):
            detail = tr("Now come the event cards!")
        self._context.say(None, tunes.NEW_PILE)
        self.commentator.describe_card(sentences(headline, detail))
        picture = "warning" if sudden_death else "pyramid"
        self._notices.add(Notice(picture, headline, detail), _READ_MS, True, self._open_pile)
        if sudden_death:
            standings = replace(self._match.standings(), title=headline)
            self._notices.add(standings, _READ_MS, True, self._match.standings)

    def _of_table(self, event: seen.Event) -> None:
        match event:
            case seen.Ready():
                self._context.voice.end_on(self._context.now, tunes.GO)
            case seen.Attention() if not is_blocked(self._match.referee.status()):
                self._context.say(None, tunes.CHIME)
            case seen.Undone():
                point = self._match.referee.taken_back
                detail = undo_label(point) if point else tr("The same cards come again.")
                notice = self._notice(event, tr("Taken back"), detail)
                self._context.say(self._match.told(event), tunes.UNDO)
                self._notices.add(
                    notice, _READ_MS, True, lambda: len(self._match.referee.game.moves)
                )
            case seen.Restored(accepted=True):
                self._plain(event, tunes.CHIME, vital=True)
            case seen.Restored():
                self._context.say(tr("Well done!"), tunes.GOOD)
            case seen.Peeked():
                self._notices.drop_stale()
                self._plain(event, tunes.PEEK)
            case events.SatOut(player) | events.Returned(player):
                self._plain(
                    event, tunes.CHIME, about=lambda: self._match.position.players[player].playing
                )
            case events.Hinted():
                self._context.say(narrate(event), tunes.CHIME)
                self.show_hint()
            case events.ChipCorrected():
                self._plain(event, tunes.GOOD)
            case seen.Refused(Order.ACCEPT) if (
                self._match.referee.status().restore_next is not None
            ):
                self._refuse(event, tr("Not while a treasure shows."))
            case seen.Refused(order):
                self._refuse(event, refusal(order))

    def _plain(
        self,
        event: seen.Event,
        tune: Tune,
        vital: bool = False,
        about: Callable[[], object] = lambda: None,
    ) -> None:
        """Says and shows the event's own sentence."""
        if sentence := narrate(event):
            self._context.say(sentence)
            self._show(tune, self._notice(event, sentence), _READ_MS, vital, about)

    def _refuse(self, event: seen.Refused, reason: Text) -> None:
        self._context.say(reason, tunes.WRONG)
        self._notices.reply(self._notice(event, reason), _READ_MS)
