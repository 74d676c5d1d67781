"""What the game itself asks for: a search, a turn of the board, an answer."""

from pharao_core.i18n.text import Text, TreasureName, Verbatim, tr, trc, trn
from pharao_core.narration import tunes
from pharao_core.narration.script import saying
from pharao_core.narration.tasks import FOLLOW_THE_ARROW, USE_THE_BUTTONS, full_turn, task
from pharao_core.referee.lines import Order
from pharao_core.referee.status import Status
from pharao_core.rules.moves import Answer
from pharao_core.rules.position import Position
from pharao_core.rules.steps import OwedTurn, Question, Search, Topic
from pharao_core.screens.board_pages import TURN_IS_DONE, arrow, dial
from pharao_core.session.commands import GiveAnswer, GiveOrder
from pharao_core.session.match import ANYTHING, Match
from pharao_core.session.session import Session
from pharao_core.ui import views
from pharao_core.ui.page import CHOOSE, DONE, Action, Hold, Page
from pharao_core.ui.voice import GamePrompt, SearchPrompt

SEE_HINT = tr("See the hint")
_UNDER_WAY_DEGREES = 15
_TITLES = {
    Topic.RISK_FIRST: tr("First treasure?"),
    Topic.RISK_SECOND: tr("Second treasure?"),
    Topic.RISK_RECIPIENT: tr("Who gets a card?"),
    Topic.POKER_OPPONENT: tr("Who must search?"),
    Topic.POKER_TREASURE: tr("Which treasure?"),
}


class Cursor:
    """A place among some choices, which starts afresh when the subject changes."""

    def __init__(self) -> None:
        self.moved = False
        self._steps = 0
        self._subject: object = None

    def index(self, subject: object, count: int) -> int:
        if subject != self._subject:
            self._subject, self._steps, self.moved = subject, 0, False
        return self._steps % count

    def move(self, step: int) -> None:
        self._steps += step
        self.moved = True


def turn_under_way(step: object, status: Status) -> bool:
    if not isinstance(step, OwedTurn) or status.turn_left is None:
        return False
    return abs(abs(status.turn_left) - step.degrees) > _UNDER_WAY_DEGREES


def search(session: Session, match: Match, step: Search, status: Status, note: Text | None) -> Page:
    player = match.players[step.player]
    how = FOLLOW_THE_ARROW if player.computer and not match.announcer.has_followed_arrows else None
    say, tune = _call(match, step, how), tunes.JINGLES[player.character]
    if player.computer:
        board = views.BoardView(
            tr("Slide for me!") if status.counting else tr("Wait a moment"),
            session.board.angle,
            frozenset({status.hole}),
            arrow(status.expected, status.hole) if status.counting else None,
        )
        return Page(board, say, tune)
    if not match.game.deal.has_chips:
        note = note or _in_the_hole(match.position)
    if step.then:
        note = tr("then {treasure:the}", treasure=TreasureName(step.then))
    view = views.SearchView(
        player,
        step.sought or "gift",
        TreasureName(step.sought) if step.sought else ANYTHING,
        step.stake.points if step.stake else None,
        match.position.pile,
        status.counting,
        (note or match.event_name) if status.counting else tr("Wait a moment"),
        match.position.tally,
    )
    hint, hints = None, match.hints_on_offer
    if match.position.has_hint or hints:
        label = SEE_HINT if match.position.has_hint else trn("{n} hint", "{n} hints", hints)
        hint = Action(session.sender(GiveOrder(Order.HINT)), label)
    return Page(view, say, tune, next=hint)


def _call(match: Match, step: Search, how: Text | None) -> GamePrompt:
    if step.sought and len(match.players) == 1 and (misses := match.observer.misses_on_card):
        # Who and what are as they were.
        again = saying("keep_looking", treasure=TreasureName(step.sought))
        return GamePrompt((again[misses % len(again)], how))
    if step.sought and match.observer.finds_on_card:  # Risk goes on with the same player.
        return SearchPrompt((*saying("second_search", treasure=TreasureName(step.sought)), how))
    return SearchPrompt((task(step, by_computer=False), how))


def _in_the_hole(position: Position) -> Text | None:
    """What the players would see there if the game had chips."""
    if position.visible:
        return tr("Here: {treasure}", treasure=TreasureName(position.visible))
    return tr("Only sand") if position.search_begun else None


def _turn_prompt(session: Session, step: OwedTurn, is_measured: bool) -> GamePrompt:
    """A quarter turn is told in full only at first, and while the encoder has lost the angle."""
    match = session.match
    is_for_computer = match and match.players[step.player].computer
    is_known = step.degrees == 90 and match and match.observer.quarter_turns
    if is_known and is_measured == session.board.has_encoder:  # The verdict has named the player.
        return GamePrompt(
            saying("quarter_turn_for_computer" if is_for_computer else "quarter_turn")
        )
    return GamePrompt(
        (full_turn(step.degrees, is_measured, None if is_for_computer else step.player),)
    )


def owed_turn(session: Session, step: OwedTurn, status: Status) -> Page:
    headline = tr("Turn the board")
    detail = tr("A quarter turn") if step.degrees == 90 else tr("A half turn")
    is_measured = session.board.has_encoder and status.turn_left is not None
    say = _turn_prompt(session, step, is_measured)
    view = views.Dial(headline, step.degrees, step.degrees, None, detail)

    def confirm() -> None:
        session.send(GiveOrder(Order.TURNED))

    if not is_measured:
        return Page(view, say, tunes.TURN, ok=Action(confirm, DONE))
    if status.turn_left is not None and turn_under_way(step, status):
        view = dial(headline, status.turn_left, step.degrees, detail)
    # The long press is the way on if the encoder has failed unnoticed.
    return Page(view, say, tunes.TURN, hold_ok=Hold(confirm, TURN_IS_DONE, "turn", DONE))


def _has_answered(match: Match) -> bool:
    """Whether the players know by now how a question is answered."""
    return any(isinstance(move, Answer) for move in match.game.moves)


def _asking(step: Question) -> Text:
    """A card's second question goes to the same player as its first."""
    if step.topic in (Topic.RISK_SECOND, Topic.POKER_TREASURE):
        return saying(f"ask_{step.topic}", player=step.earlier or "")[0]
    return task(step, by_computer=False)


def question(session: Session, match: Match, step: Question, cursor: Cursor) -> Page:
    player = match.players[step.player]
    if player.computer:
        return Page(views.Notice("robot", trc("computer", "Let me think…")))
    index = cursor.index((step, len(match.game.moves)), len(step.choices))
    choice = step.choices[index]
    item: Text = TreasureName(choice)
    picture, offer = choice, saying("suggest_treasure", treasure=item)
    if not step.is_about_treasures:
        item, picture = Verbatim(choice), match.players[choice].character
        offer = saying("suggest_player", player=choice)
    say = GamePrompt((_asking(step), None if _has_answered(match) else USE_THE_BUTTONS, *offer))
    searcher = None
    if step.topic is Topic.POKER_TREASURE:
        searcher = tr("for {player}", player=step.earlier or "")

    def answer() -> None:
        if cursor.moved or not session.is_double_tap:
            session.send(GiveAnswer(choice))

    return Page(
        views.Menu(_TITLES[step.topic], item, index, len(step.choices), picture, searcher),
        GamePrompt(offer) if cursor.moved else say,
        tunes.TICK if cursor.moved else tunes.JINGLES[player.character],
        move=cursor.move,
        ok=Action(answer, CHOOSE),
    )
