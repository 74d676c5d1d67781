"""The pause menu. It offers only what can be done at the moment."""

from collections.abc import Callable, Iterator
from functools import partial

from pharao_core.companion.commands import Abandon, GiveOrder
from pharao_core.companion.context import Context, Screen
from pharao_core.companion.match import Match
from pharao_core.companion.narration import undo_label
from pharao_core.companion.page import Hold
from pharao_core.companion.screens.angle_prompts import SetDirection
from pharao_core.companion.screens.carousel import Carousel, score_pages
from pharao_core.companion.screens.corrections import MissedSlide, wrong_chip
from pharao_core.companion.screens.menu import Chooser, Item
from pharao_core.companion.screens.prompts import SEE_HINT
from pharao_core.companion.screens.settings import setting_items
from pharao_core.i18n.text import Text, Verbatim, tr
from pharao_core.referee.lines import Order
from pharao_core.rules.steps import OwedTurn, Search

_UNDO, _UNDO_QUESTION = tr("Take back"), tr("Take it back?")


def _order(context: Context, order: Order, player: str | None = None) -> Callable[[], None]:
    return lambda: context.back_to_play(GiveOrder(order, player))


def undo(context: Context, label: Text | None = None) -> Hold:
    return Hold(_order(context, Order.TAKE_BACK), _UNDO_QUESTION, "undo", label)


class PauseMenu(Chooser):
    """The menu that back opens during a game."""

    def __init__(self, context: Context, match: Match) -> None:
        super().__init__(context, tr("Pause"))
        self._match = match

    def items(self) -> list[Item]:
        context, match = self.context, self._match
        scores = self._opener(lambda: Carousel(context, score_pages(match)))
        end = _order(context, Order.END)
        give_up = partial(context.send, Abandon())
        return [
            Item(tr("Play on"), "pyramid", context.back_to_play),
            Item(tr("Scores and cards"), "trophy", scores),
            *self._about_play(),
            *self._about_the_board(),
            Item(tr("End now"), "end", end, tr("Count the points"), tr("End the game now?")),
            Item(
                tr("Give up the game"), "missed", give_up, tr("Nobody wins"), tr("Really give up?")
            ),
            *setting_items(context),
        ]

    def _about_play(self) -> Iterator[Item]:
        context, match = self.context, self._match
        if isinstance(match.step, OwedTurn):
            yield Item(tr("The board is turned"), "turn", _order(context, Order.TURNED))
        if match.position.has_hint:
            yield Item(SEE_HINT, "hint", _order(context, Order.HINT))
        elif match.hints_on_offer:
            yield Item(tr("Take a hint"), "hint", _order(context, Order.HINT))
        if point := match.referee.undo_point:
            take_back = _order(context, Order.TAKE_BACK)
            yield Item(_UNDO, "undo", take_back, undo_label(point), _UNDO_QUESTION)
        if isinstance(match.step, Search):
            miss = _order(context, Order.MISS)
            yield Item(
                tr("You peeked!"), "no_peeking", miss, tr("Count it as a miss"), tr("Count a miss?")
            )
        seats = self._opener(lambda: SitOutScreen(context, match))
        begun = match.position.search_begun
        when = tr("Only between searches") if begun else tr("Or come back")
        if len(match.players) > 1:
            yield Item(tr("Sit out"), "pause", seats, when)

    def _about_the_board(self) -> Iterator[Item]:
        context, match = self.context, self._match
        report = self._opener(lambda: MissedSlide(context, match))
        yield Item(tr("Unseen slide"), "magnet", report, tr("Say where the hole is"))
        chip = self._opener(lambda: wrong_chip(context, match))
        yield Item(tr("Wrong chip"), "warning", chip, tr("Say where it really lies"))
        direction = self._opener(lambda: SetDirection(context))
        yield Item(tr("Line up the board"), "turn", direction)

    def _opener(self, screen: Callable[[], Screen]) -> Callable[[], None]:
        return lambda: self.context.push(screen())


class SitOutScreen(Chooser):
    """A menu of the players, to let one sit out or come back."""

    def __init__(self, context: Context, match: Match) -> None:
        super().__init__(context, tr("Who?"))
        self._match = match

    def items(self) -> list[Item]:
        return [
            Item(
                Verbatim(name),
                self._match.players[name].character,
                _order(self.context, Order.RETURN if player.sitting_out else Order.SIT_OUT, name),
                tr("Is away. Come back?") if player.sitting_out else tr("Is playing. Sit out?"),
            )
            for name, player in self._match.position.players.items()
            if not player.eliminated
        ]
