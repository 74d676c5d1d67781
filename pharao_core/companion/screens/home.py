"""Where an evening starts: the first menu, and the offer to go on with a stored game."""

from dataclasses import replace

from pharao_core.companion.context import Context
from pharao_core.companion.match import Match
from pharao_core.companion.names import name_problem
from pharao_core.companion.page import Action, Page
from pharao_core.companion.ranking import FINAL_RANKING
from pharao_core.companion.screens.carousel import (
    BESTS,
    WINS,
    Carousel,
    best_pages,
    ranking_pages,
    win_pages,
)
from pharao_core.companion.screens.hardware.menu import with_offers
from pharao_core.companion.screens.menu import Chooser, Item
from pharao_core.companion.screens.practice.round import begin_practice
from pharao_core.companion.screens.settings import setting_items
from pharao_core.companion.screens.setup.centre_and_spin import NO_CARDS
from pharao_core.companion.screens.setup.flow import begin_set_up
from pharao_core.companion.screens.setup.new_game import how_many, pace_item
from pharao_core.companion.screens.setup.quick_start import quick_start
from pharao_core.i18n.text import Verbatim, tr, trc

_OFFER_MS = 8000
_OFFER_AFTER_A_PRESS_MS = 30_000


def _start_items(context: Context) -> list[Item]:
    items = [Item(tr("New game"), "pyramid", lambda: context.push(how_many(context)), NO_CARDS)]
    seats, preset = context.preferences.seats, context.preferences.preset
    if seats and not name_problem(seats):
        preset = context.preset_for(seats, preset)
        again = Item(
            trc("menu", "Play again"),
            "turn",
            lambda: begin_set_up(context, seats, preset),
            tr("With the same players"),
        )
        items.insert(0, again)
    return items


def _ways_to_begin(context: Context) -> list[Item]:
    """The likeliest first. A quick start is never more than one press away from a newcomer."""
    quick = Item(
        tr("Quick start"),
        "found",
        lambda: context.push(quick_start(context)),
        tr("Only say how many play"),
    )
    practice = Item(
        tr("Practice"), "hint", lambda: begin_practice(context), tr("Learn it in two minutes")
    )
    if context.preferences.is_first_start:
        return [practice, quick, *_start_items(context)]
    if context.preferences.seats:
        return [*_start_items(context), quick, practice]
    return [quick, *_start_items(context), practice]


class Home(Chooser):
    """The first menu."""

    def __init__(self, context: Context) -> None:
        super().__init__(context, Verbatim("Pharao"))

    def items(self) -> list[Item]:
        context = self.context
        items = with_offers(context, _ways_to_begin(context))
        if pages := ranking_pages(context.preferences.ranking, context.preferences.scoreboard):
            items.append(
                Item(FINAL_RANKING, "found", lambda: context.push(Carousel(context, pages)))
            )
        if context.wins:
            items.append(
                Item(WINS, "trophy", lambda: context.push(Carousel(context, win_pages(context))))
            )
        if context.bests:
            items.append(
                Item(BESTS, "heart", lambda: context.push(Carousel(context, best_pages(context))))
            )
        return [*items, pace_item(context), *setting_items(context)]


class Resume(Chooser):
    """Offers to go on with a stored game.

    It needs no press and pauses nothing, since a build may have no buttons.
    """

    pauses = False

    def __init__(self, context: Context, match: Match) -> None:
        super().__init__(context, tr("Welcome back!"))
        self._match = match
        self._moves_before = len(match.referee.game.moves)
        self._until = context.now + _OFFER_MS

    def items(self) -> list[Item]:
        ends_it, still_here = tr("Ends the old game"), tr("Your game is still here")
        others = _start_items(self.context)
        return [
            Item(tr("Continue"), "pyramid", self.context.back_to_play, still_here),
            *(
                replace(item, explanation=ends_it, question=tr("Give up the old game?"))
                for item in others
            ),
        ]

    def advance(self) -> None:
        played = len(self._match.referee.game.moves) != self._moves_before
        if played or self._match.notices or self.context.is_past(self._until):
            self.context.close_menus()

    def page(self) -> Page:
        page = super().page()
        view = replace(page.view, strip=self._match.strip())
        return replace(page, view=view, back=Action(self.context.back_to_play))

    def _move(self, step: int) -> None:
        self._until = self.context.now + _OFFER_AFTER_A_PRESS_MS
        super()._move(step)
