"""What is asked for when the board's angle is unknown or wrong."""

from collections.abc import Callable
from dataclasses import replace

from pharao_core.companion import tunes
from pharao_core.companion.commands import Square
from pharao_core.companion.context import Context, Screen
from pharao_core.companion.page import DONE, Action, Page
from pharao_core.companion.screens.prompts import dial
from pharao_core.companion.views import BoardView
from pharao_core.i18n.text import sentences, tr
from pharao_core.referee.status import Status

TURN_BACK = tr("Turn the board back")
_MIND_THE_CORNER = tr("Mind the corner.")
_AS_IT_WAS = tr("Now turn it as it stood before")
_CORNER_TO = {
    0: tr("Marked corner to the front left"),
    90: tr("Marked corner to the back left"),
    180: tr("Marked corner to the back right"),
    270: tr("Marked corner to the front right"),
}


def turn_to(degrees: int, confirm: Callable[[], object], back: Action | None = None) -> Page:
    """Asks for a quarter mark by a picture, since no dial can follow the board."""
    where = _CORNER_TO[degrees]
    say = sentences(tr("Turn the board as the picture shows."), where, tr("Then press OK."))
    return Page(BoardView(where, degrees), say, tunes.TURN, ok=Action(confirm, DONE), back=back)


def square_up(confirm: Callable[[], object], back: Action | None = None) -> Page:
    return Page(
        BoardView(tr("Marked corner to the display"), 0),
        tr(
            "Turn the board until its marked corner points at the display: front left."
            " Then press OK."
        ),
        tunes.TURN,
        ok=Action(confirm, DONE),
        back=back,
    )


def is_unknown(context: Context, status: Status) -> bool:
    table = context.table
    return table.has_encoder and (status.degrees is None or not table.gauge.known)


def as_the_board_stands(context: Context, page: Page) -> Page:
    """Every page of a game passes here, so that no picture of its cells misleads.

    Asking for the angle in its place would hide a question, while play went on uncounted.
    """
    view, match = page.view, context.match
    if not (
        match
        and isinstance(view, BoardView)
        and (view.holes or view.marked or view.cursor is not None)
    ):
        return page
    detail = _MIND_THE_CORNER if is_unknown(context, match.referee.status()) else view.detail
    return replace(page, view=replace(view, angle=context.angle, detail=detail))


def quiet(context: Context, status: Status, calls: int, is_realigning: bool) -> dict[object, Page]:
    """The prompts that block nothing. Each shows once for as long as its key stays."""
    pages: dict[object, Page] = {}
    if is_unknown(context, status):
        pages["angle", calls] = square_up(lambda: context.send(Square()))
    if status.turn_back is not None and context.table.has_encoder:
        # Players who have only done as they were told get no rebuke.
        headline, tune = (_AS_IT_WAS, tunes.TURN) if is_realigning else (TURN_BACK, tunes.WRONG)
        pages["astray"] = Page(dial(headline, status.turn_back, 90), headline, tune)
    return pages


class SetDirection(Screen):
    """Asks for the board to be turned square, to correct its angle."""

    def page(self) -> Page:
        return square_up(lambda: self.context.back_to_play(Square()), self.go_back)
