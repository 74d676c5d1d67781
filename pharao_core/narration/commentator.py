"""What the Pharaoh says in the course of a game: each verdict, and what follows from it.

He goes by the events and the open step alone, so he cannot give a covered chip away.
"""

from collections.abc import Collection

from pharao_core.i18n.names import award, score, spoken_points
from pharao_core.i18n.text import Argument, Message, Text, TreasureName, sentences
from pharao_core.narration.events import standing, tell, uncovered, why_skipped
from pharao_core.narration.observer import Observation, Observer
from pharao_core.narration.scores import Scores
from pharao_core.narration.script import saying
from pharao_core.referee.events import Event
from pharao_core.rules import Game, Search, SoloTally, TeamTally, events
from pharao_core.rules.cards import EventCard
from pharao_core.ui.voice import LinePicker, Lines, Voice

_CLOSE_TO_GOAL = 0.75
_VERDICTS_BETWEEN_CHATTER = 4
# The others compare the players, who are on one side in a team game.
_OF_EVERY_VARIANT = (Observation.THIRD_MISS, Observation.FOUND_AT_LAST)
_KINDNESSES = (Observation.LAST_PLAYER_FINDS, Observation.LAST_PLAYER_MISSES)


def _ends_a_card(event: Event | None) -> bool:
    return isinstance(event, events.CardDrawn | events.GameOver)


class Commentator:
    """Chooses the Pharaoh's words for one game. `finish` follows the events of each moment."""

    def __init__(
        self, voice: Voice, game: Game, scores: Scores, renamed: Collection[str], number: int
    ) -> None:
        """`number` counts the earlier games. No quip would fit the treasures that are `renamed`."""
        self.observer = Observer(scores.players)
        self._voice, self._game, self._renamed = voice, game, renamed
        self._scores, self._players = scores, scores.players
        self._picker = LinePicker(number)
        self._verdicts_since_remark = 0
        # This moment's remark, and where it belongs: after all that follows from its verdict.
        self._remark: tuple[Lines, ...] = ()
        self._remark_place = 0
        voice.begin_game()

    def line(self, key: str, **fields: Argument) -> Message:
        return self._picker.pick(saying(key, **fields))

    def greet(self, recollection: Text | None) -> None:
        match self._game.position.tally:
            case TeamTally(pharaoh_goal=goal):
                self._voice.greet(sentences(self.line("team_greeting"), recollection))
                self._say("team_rule", points=spoken_points(goal))
                self._say("discovery_rule")
            case SoloTally(max_lives=lives):
                (player,) = self._players
                greeting = self.line("solo_greeting", player=player)
                self._voice.greet(sentences(greeting, recollection))
                # A player with a best knows the rule.
                if best := self._scores.best_before:
                    self._say("best_so_far", points=spoken_points(best))
                else:
                    self._say("solo_rule", lives=lives)
                    self._say("discovery_rule")
            case None:
                self._voice.greet(sentences(self.line("greeting"), recollection))

    def see(self, event: events.GameEvent, before: Event | None, after: Event | None) -> None:
        observation = self.observer.see(event)
        match event:
            case events.Found():
                self._found(event, is_lucky=isinstance(before, events.CardDrawn))
            case events.Missed(player, treasure, discovery):
                self._say("discovery" if discovery else "missed", player=player)
                self._voice.say(uncovered(treasure))
                if self._verdicts_since_remark >= _VERDICTS_BETWEEN_CHATTER:
                    self._offer(saying("after_miss"))
            case events.Transferred(giver, taker, card):
                self._say("gives", giver=giver, taker=taker, treasure=TreasureName(card.treasure))
            case events.Eliminated(player) if not self._game.position.tally:
                self._say("out", player=player)
                self._offer(saying("after_out"))
            case events.LifeLost():
                self._say("life_lost")
            case events.LifeGained():
                self._say("life_gained")
            case events.PharaohGained(points, total, goal) if total < goal:
                self._say("he_gains", points=spoken_points(points))
                if total - points < _CLOSE_TO_GOAL * goal <= total:
                    self._offer(saying("he_is_close"))
            case events.PharaohLost(points):
                self._say("he_loses", points=spoken_points(points))
            case _:
                self._of_cards(event, after)
                return
        if isinstance(event, events.Found | events.Missed):
            self._verdicts_since_remark += 1
            self._note(observation, event.player)
            if isinstance(self.observer.card, EventCard) and _ends_a_card(after):
                self._say("gives_nothing")
        elif isinstance(event, events.Transferred):
            self._note(observation, event.taker)
        self._remark_place = self._voice.place
        if isinstance(event, events.Transferred) and isinstance(after, events.CardDrawn):
            # The same player may search again, and an event card names itself.
            self._voice.say(None if isinstance(after.card, EventCard) else self.line("next_card"))

    def explains(self, event: events.CardDrawn, after: Event | None) -> bool:
        """Whether he tells this card's rule."""
        card = event.card
        has_rule = isinstance(card, EventCard) and card is not EventCard.END
        return has_rule and card not in self.observer.played and not why_skipped(event, after)

    def end_pile(self, next_pile: Text) -> None:
        self._say("pile_ends")
        ranked = sorted(self.observer.scores.items(), key=lambda pair: -pair[1])
        tally = self._game.position.tally
        self._voice.say(standing(tally) if tally else sentences(*(score(*row) for row in ranked)))
        self._voice.say_whole(next_pile)
        self._remark = ()

    def finish(self, is_correction: bool) -> None:
        position = self._game.position
        # Nothing between Risk's two finds, as there is no pause.
        is_hurried = position.search_begun or (
            isinstance(position.step, Search) and self._voice.is_play_quick
        )
        has_time = not (is_correction or self._game.is_over or is_hurried)
        if self._remark and has_time:
            self._voice.remark(sentences(*map(self._picker.pick, self._remark)), self._remark_place)
            self._verdicts_since_remark = 0
        self._remark = ()

    def _say(self, key: str, **fields: Argument) -> None:
        self._voice.say(self.line(key, **fields))

    def _of_cards(self, event: events.GameEvent, after: Event | None) -> None:
        match event:
            case events.CardDrawn(card=EventCard() as card):
                self._voice.say(tell(event).text)
                if card is EventCard.MIRAGE and not _ends_a_card(after):
                    *_, neighbour = self._game.position.players.opponents(event.player)
                    self._say("mirage_stake", player=neighbour)
                if self.explains(event, after):
                    self._voice.say_whole(self.line(f"rule_{card}"))
                elif not isinstance(after, events.Found):  # which is told as the player's luck
                    self._voice.say(why_skipped(event, after))
                self._remark = ()
            case events.Helped() if not isinstance(after, events.Hinted):
                self._say("easy_card")
            case events.Hinted(free=True):
                self._say("free_hint")
            case events.GameOver():
                self._close(event)

    def _found(self, find: events.Found, is_lucky: bool) -> None:
        player, name, card = find.player, TreasureName(find.treasure), self.observer.card
        if is_lucky:
            key = "lucky_mirage" if card is EventCard.MIRAGE else "lucky"
            self._say(key, player=player, treasure=name)
        elif card is EventCard.GIFT:
            self._say("found_any", player=player, treasure=name)
        elif card is EventCard.RISK:
            is_first = self.observer.finds_on_card == 1
            self._say("found_first" if is_first else "risk_won", player=player)
        else:
            self._say("found", player=player)
        if not find.points:
            return
        if self.observer.finds.total() == 1 and not is_lucky:  # Later, the display tells it.
            self._voice.say(award(find.points))
        if self.observer.finds[find.treasure] == 1 and find.treasure not in self._renamed:
            self._offer(saying("my_treasure", treasure=name), saying(f"quip_{find.treasure}"))

    def _offer(self, *remark: Lines) -> None:
        """The last offer of a moment is said, unless he has had his share of such lines."""
        if self._picker.has_fresh(remark[-1]):
            self._remark = remark

    def _note(self, observation: Observation | None, player: str) -> None:
        if self._game.position.tally and observation not in _OF_EVERY_VARIANT:
            return
        if observation and not (observation in _KINDNESSES and self._players[player].computer):
            self._offer(saying(f"observed_{observation}", player=player))

    def _close(self, over: events.GameOver) -> None:
        tally = over.tally
        match tally:
            case TeamTally(is_won=True):
                self._say("team_won")
            case TeamTally(is_lost=True):
                self._say("team_lost")
            case TeamTally():
                self._say("stopped")
            case SoloTally(is_won=is_won):
                (player,) = over.scores
                self._say("solo_won" if is_won else "solo_over", player=player)
            case None:
                self._close_contest(over)
        if tally and not (isinstance(tally, TeamTally) and tally.is_won):
            self._voice.say(standing(tally))
        if self._scores.is_new_best:
            self._say("new_best")

    def _close_contest(self, over: events.GameOver) -> None:
        if not over.winners:
            self._say("stopped")
            return
        self._voice.say(tell(over).text)
        if len(over.winners) == 1:
            self._say("winner", player=over.winners[0])
        last = next((row for row in self._scores.ranking()[::-1] if not row.computer), None)
        if last and not last.won:
            self._say("loser", player=last.name)
        self._say("farewell")
