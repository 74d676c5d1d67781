"""Words and pictures that all front ends share: for each event, and for what is to be done."""

from collections.abc import Mapping

from pharao_core.companion.variant_text import outcome, variant_sentence
from pharao_core.companion.views import PlayerBadge
from pharao_core.i18n.text import (
    EVENT_NAMES,
    Listed,
    Message,
    Text,
    TreasureName,
    phrase,
    score,
    sentences,
    spoken_points,
    tr,
    trc,
)
from pharao_core.referee import events as seen
from pharao_core.referee.lines import Order
from pharao_core.referee.status import Status
from pharao_core.rules import events
from pharao_core.rules.board import cell_name
from pharao_core.rules.cards import EventCard, SearchCard
from pharao_core.rules.moves import EndNow
from pharao_core.rules.position import Position
from pharao_core.rules.steps import Over, OwedTurn, Question, Search, Step, Topic
from pharao_core.rules.tally import TeamTally
from pharao_core.rules.undo_points import UndoPoint

_REFUSALS = {
    Order.ACCEPT: tr("The board can't stay like this."),
    Order.UNDO: tr("There is nothing to take back."),
    Order.TAKE_BACK: tr("There is nothing to take back."),
    Order.HINT: tr("There is no hint for this."),
    Order.SIT_OUT: tr("Nobody can sit out just now."),
    Order.RETURN: tr("Nobody can come back just now."),
}
_QUESTIONS = {
    Topic.RISK_FIRST: phrase("{player}, which treasure will you find first?"),
    Topic.RISK_SECOND: phrase("{player}, and which one after that?"),
    Topic.RISK_RECIPIENT: phrase("{player}, who gets one of your cards?"),
    Topic.POKER_OPPONENT: phrase("{player}, who must search?"),
    Topic.POKER_TREASURE: phrase("{player}, what must {other} find?"),
}
# What the display says of a card, and its whole rule.
EVENT_CARDS: dict[EventCard, tuple[Text, Text | None]] = {
    EventCard.SANDSTORM: (
        tr("The board turns halfway round."),
        tr("The storm turns everything round. Then the same player draws again."),
    ),
    EventCard.GIFT: (
        tr("Uncover any treasure you like."),
        tr("Uncover any treasure. Everyone who has a card of it must give you one."),
    ),
    EventCard.RISK: (
        tr("Name two treasures and find both."),
        tr("Name two treasures and find them one after the other. A miss costs you a card."),
    ),
    EventCard.MIRAGE: (
        tr("Play for your neighbour's card."),
        tr(
            "You play for a card of your right-hand neighbour. Find its treasure and it is yours."
            " Miss, and you give one of your own."
        ),
    ),
    EventCard.POKER: (
        tr("Pick who must find what."),
        tr(
            "Pick an opponent and a treasure. If they find it, they take one of your cards."
            " If they miss, you take one of theirs."
        ),
    ),
    EventCard.END: (tr("Time to count the points."), None),
}
_PICTURES: dict[type, str] = {
    events.Found: "found",
    events.Missed: "missed",
    events.Eliminated: "eliminated",
    events.LifeLost: "heart",
    events.LifeGained: "heart",
    events.PharaohGained: "pharaoh",
    events.PharaohLost: "found",
    events.Turned: "turn",
    events.Hinted: "hint",
    events.ChipCorrected: "found",
    events.GameOver: "trophy",
    seen.Undone: "undo",
    seen.Peeked: "no_peeking",
    seen.Refused: "warning",
}


def narrate(event: seen.Event) -> Text | None:
    """A plain sentence, if the event is worth one."""
    return variant_sentence(event) or _of_play(event) or _of_players(event) or _of_table(event)


def picture_of(event: seen.Event, players: Mapping[str, PlayerBadge]) -> str:
    match event:
        case events.CardDrawn(card=card) | events.Transferred(card=card):
            return card.treasure if isinstance(card, SearchCard) else card.value
        case events.GameOver(tally=TeamTally(is_lost=True)):
            return "pharaoh"
        case events.Missed(discovery=True):
            return "hint"
        case events.SatOut(player) | events.Returned(player):
            return players[player].character
    return _PICTURES.get(type(event), "pyramid")


def task(step: Step, by_computer: bool) -> Text:
    """Who is to do what, in one sentence."""
    match step:
        case Search(player, None):
            return tr("{player}, uncover any treasure!", player=player)
        case Search(player, str(sought)):
            name = TreasureName(sought)
            if by_computer:
                return tr("{player} is looking for {treasure:the}", player=player, treasure=name)
            return tr("{player}, find {treasure:the}!", player=player, treasure=name)
        case OwedTurn(player, 90) if by_computer:
            return tr("A quarter turn for {player}", player=player)
        case OwedTurn(player) if by_computer:
            return tr("A half turn for {player}", player=player)
        case OwedTurn(player, 90):
            return tr("{player}, give the board a quarter turn!", player=player)
        case OwedTurn(player):
            return tr("{player}, give the board a half turn!", player=player)
        case Question(player) if by_computer:
            return tr("{player} is thinking…", player=player)
        case Question(player, topic, _, earlier):
            return tr(_QUESTIONS[topic], player=player, other=earlier or "")
    assert isinstance(step, Over)
    return winning(step.winners)


def answered(question: Question, choice: str) -> Text:
    player, treasure = question.player, TreasureName(choice)
    match question.topic:
        case Topic.RISK_RECIPIENT | Topic.POKER_OPPONENT:
            return tr("{player} picks {other}.", player=player, other=choice)
        case Topic.POKER_TREASURE:
            return tr(
                "{player} sends {other} to find {treasure:the}.",
                player=player,
                other=question.earlier or "",
                treasure=treasure,
            )
    return tr("{player} names {treasure:the}.", player=player, treasure=treasure)


def why_skipped(event: seen.Event, after: seen.Event | None) -> Text | None:
    """Why a card was over without a slide, going by the event that followed in the same move."""
    match event, after:
        case events.CardDrawn(), events.Found():
            return tr("What luck, it is already showing!")
        case events.CardDrawn(card=EventCard.MIRAGE), events.CardDrawn() | events.GameOver():
            return tr("The neighbour has no card to win.")
        case events.CardDrawn(card=EventCard.POKER), events.CardDrawn() | events.GameOver():
            return tr("There is no opponent to pick.")
        case events.SatOut(player), events.CardDrawn() | events.GameOver():
            return tr("Without {player}, the card is dropped.", player=player)
    return None


def event_rule(position: Position) -> Text | None:
    """The rule of the open event card, for whoever is to act."""
    match position.card, position.step:
        case EventCard.POKER, Search(opponent=str(drawer)):
            return tr(
                "Find it, and you take a card from {player}. Miss, and you give one of your own.",
                player=drawer,
            )
        case EventCard() as card, _:
            return EVENT_CARDS[card][1]
    return None


def undo_label(point: UndoPoint) -> Text:
    """What an undo takes back, to stand alone on the display."""
    match point.move, point.step:
        case EndNow(), _:
            return tr("The end of the game")
        case _, Question(player):
            return trc("label", "{player}'s answer", player=player)
    assert isinstance(point.step, Search)
    return trc("label", "{player}'s search", player=point.step.player)


def undo_subject(point: UndoPoint) -> Text:
    """What an undo takes back, to go into a sentence."""
    match point.move, point.step:
        case EndNow(), _:
            return tr("the end of the game")
        case _, Question(player):
            return tr("{player}'s answer", player=player)
        case _, Search(player, str(sought)):
            return tr(
                "{player}'s search for {treasure:the}", player=player, treasure=TreasureName(sought)
            )
    assert isinstance(point.step, Search)
    return tr("{player}'s search", player=point.step.player)


def wait_reason(step: Step, status: Status) -> Text | None:
    """What comes before the open search, while its slides would not count."""
    if not isinstance(step, Search) or status.counting:
        return None
    if not status.link_up:
        return tr("No signal from the board")
    if status.paused:
        return tr("Pause")
    if status.restore_next is not None:
        return tr("Slide back first")
    return tr("Wait a moment. {player} is next.", player=step.player)


def refusal(order: Order) -> Message:
    return _REFUSALS.get(order, tr("That is not possible just now."))


def winning(winners: tuple[str, ...]) -> Text:
    return outcome(None, winners)


def uncovered(treasure: str | None) -> Text:
    if treasure is None:
        return tr("Peeking counts as a miss.")
    return tr("That was {treasure:the}.", treasure=TreasureName(treasure))


def _of_play(event: seen.Event) -> Text | None:
    match event:
        case events.CardDrawn(player, _, SearchCard(worth, treasure)):
            return tr(
                "{player} draws {treasure:the}, for {points}.",
                player=player,
                treasure=TreasureName(treasure),
                points=spoken_points(worth),
            )
        case events.CardDrawn(player, _, card):
            return tr("{player} draws a card: {card}!", player=player, card=EVENT_NAMES[str(card)])
        case events.Found(player, treasure, 0):
            return tr(
                "{player} finds {treasure:the}!", player=player, treasure=TreasureName(treasure)
            )
        case events.Found(player, treasure, worth):
            return tr(
                "{player} finds {treasure:the} and gets {points}!",
                player=player,
                treasure=TreasureName(treasure),
                points=spoken_points(worth),
            )
        case events.Missed(player, treasure):
            return sentences(tr("Bad luck, {player}!", player=player), uncovered(treasure))
        case events.Transferred(giver, taker, card):
            return tr(
                "{giver} gives {taker} {treasure:the}, worth {points}.",
                giver=giver,
                taker=taker,
                treasure=TreasureName(card.treasure),
                points=spoken_points(card.points),
            )
        case events.Turned(90):
            return tr("The board has made a quarter turn.")
        case events.Turned():
            return tr("The board has made a half turn.")
        case events.GameOver(scores, winners):
            ranked = sorted(scores.items(), key=lambda pair: -pair[1])
            totals = (score(name, total) for name, total in ranked)
            return sentences(tr("The game is over."), winning(winners), *totals)
    return None


def _of_players(event: seen.Event) -> Text | None:
    match event:
        case events.Eliminated(player):
            return tr("{player} is out!", player=player)
        case events.LifeLost(player):
            return tr("{player} loses a life and stays in.", player=player)
        case events.SatOut(player):
            return tr("{player} sits out.", player=player)
        case events.Returned(player):
            return tr("{player} is back.", player=player)
        case events.Hinted(player):
            return tr("{player} takes a hint.", player=player)
        case events.ChipCorrected():
            return tr("The chip is corrected.")
    return None


def _of_table(event: seen.Event) -> Text | None:
    match event:
        case seen.Restore(hole):
            return tr("The hole must go back to {cell}.", cell=cell_name(hole))
        case seen.Restored(accepted=True):
            return tr("The board stays as it is now.")
        case seen.Restored():
            return tr("The hole is back in its place.")
        case seen.Attention(cells):
            return tr("Have a look at {cells}.", cells=Listed(tuple(map(cell_name, cells))))
        case seen.LinkChanged(up):
            return tr("The board is connected.") if up else tr("The board is not connected.")
        case seen.Resumed():
            return tr("The game goes on where it stopped.")
        case seen.Undone():
            return tr("The last search is taken back.")
        case seen.Peeked():
            return tr("No peeking!")
        case seen.Refused(order):
            return refusal(order)
    return None
