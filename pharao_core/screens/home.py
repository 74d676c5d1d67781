"""The screens between games: the first menu, the offer to go on, and the ranking."""

from pharao_core.i18n.text import Verbatim, tr, trc
from pharao_core.records import replace
from pharao_core.screens import menu
from pharao_core.screens.hardware.menu import with_offers
from pharao_core.screens.menu import Chooser, GameScreen, Item
from pharao_core.screens.play.pause import undo
from pharao_core.screens.practice.round import begin_practice
from pharao_core.screens.scores import pages_after, score_items
from pharao_core.screens.settings import setting_items
from pharao_core.screens.setup.flow import begin_set_up
from pharao_core.screens.setup.new_game import how_many, pace_item, quick_start
from pharao_core.screens.setup.ready_board import NO_CARDS
from pharao_core.session.players import name_problem
from pharao_core.session.session import Session
from pharao_core.ui.page import NEXT, Action, Page, Ui

_OFFER_MS = 8000
_OFFER_AFTER_A_PRESS_MS = 30_000


def _start_items(ui: Ui, session: Session) -> list[Item]:
    items = [Item(tr("New game"), "pyramid", ui.opener(how_many, session), NO_CARDS)]
    seats, preset = session.memory.preferences.seats, session.memory.preferences.preset
    if seats and not name_problem(seats):
        preset = session.features.preset_for(seats, preset)
        again = Item(
            trc("menu", "Play again"),
            "turn",
            lambda: begin_set_up(ui, session, seats, preset),
            tr("With the same players"),
        )
        items.insert(0, again)
    return items


def _ways_to_begin(ui: Ui, session: Session) -> list[Item]:
    """The likeliest first. A quick start is never more than one press away from a newcomer."""
    quick = Item(
        tr("Quick start"), "found", ui.opener(quick_start, session), tr("Only say how many play")
    )
    practice = Item(
        tr("Practice"), "hint", lambda: begin_practice(ui, session), tr("Learn it in two minutes")
    )
    if session.memory.preferences.is_first_start:
        return [practice, quick, *_start_items(ui, session)]
    if session.memory.preferences.seats:
        return [*_start_items(ui, session), quick, practice]
    return [quick, *_start_items(ui, session), practice]


class Home(menu.SessionScreen, Chooser):
    """The first menu."""

    title = Verbatim("Pharao")

    def items(self) -> list[Item]:
        ui, session = self.ui, self.session
        return [
            *with_offers(ui, session, _ways_to_begin(ui, session)),
            *score_items(ui, session),
            pace_item(session),
            *setting_items(ui, session),
        ]


class Resume(GameScreen, Chooser):
    """Offers to go on with a stored game.

    It needs no press and pauses nothing, since a build may have no buttons.
    """

    title, pauses = tr("Welcome back!"), False

    def __init__(self, ui: Ui, session: Session) -> None:
        super().__init__(ui, session)
        self._moves_before = len(self.match.game.moves)
        self._until = self.clock.now + _OFFER_MS

    def items(self) -> list[Item]:
        ends_it, question = tr("Ends the old game"), tr("Give up the old game?")
        still_here = tr("Your game is still here")
        go_on = Item(tr("Continue"), "pyramid", self.session.back_to_play, still_here)
        others = _start_items(self.ui, self.session)
        return [go_on, *(replace(item, explanation=ends_it, question=question) for item in others)]

    def advance(self) -> None:
        played = len(self.match.game.moves) != self._moves_before
        if played or self.match.notices or self.clock.waited_until(self._until):
            self.ui.close_menus()

    def page(self) -> Page:
        page = super().page()
        view = replace(page.view, strip=self.match.strip())
        return replace(page, view=view, back=Action(self.session.back_to_play))

    def _move(self, step: int) -> None:
        self._until = self.clock.now + _OFFER_AFTER_A_PRESS_MS
        super()._move(step)


class Ranking(GameScreen):
    """The foot of the stack after a game."""

    def __init__(self, ui: Ui, session: Session) -> None:
        super().__init__(ui, session)
        self._pages = pages_after(session, self.match)
        self._index = 0

    def page(self) -> Page:
        view, say = self._pages[self._index]
        return Page(
            view,
            say,
            next=Action(self._forward),
            ok=Action(self._forward, NEXT),
            back=Action(self._backward),
            hold_back=undo(self.session, trc("button", "Undo") if self._index == 0 else None),
        )

    def _forward(self) -> None:
        self._index = (self._index + 1) % len(self._pages)
        if self._index == 0:
            self.ui.push(Home(self.ui, self.session))

    def _backward(self) -> None:
        self._index = max(0, self._index - 1)
