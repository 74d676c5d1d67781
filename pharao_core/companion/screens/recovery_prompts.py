"""What the referee asks for when the real board and the game are out of step."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial

from pharao_core.companion import tunes
from pharao_core.companion.commands import GiveAnswer, GiveOrder
from pharao_core.companion.context import Context
from pharao_core.companion.match import Match
from pharao_core.companion.page import BACK, CHOOSE, Action, Hold, Page
from pharao_core.companion.screens.prompts import Cursor, arrow
from pharao_core.companion.views import BoardView, Notice
from pharao_core.i18n.text import Text, sentences, tr, trc
from pharao_core.referee.lines import Order
from pharao_core.referee.status import Status
from pharao_core.rules.board import CELLS, Cell, cell_name

WHERE_IS_THE_HOLE = tr("Where is the hole?")
BAD_MAGNET = tr("This pyramid's magnet is weak.")
_IT_SLID = trc("button", "It slid")
_YES = trc("button", "Yes")
_NO = trc("button", "No")


def board(
    context: Context, status: Status, caption: Text, marked: Iterable[Cell] = ()
) -> BoardView:
    return BoardView(caption, context.angle, frozenset({status.hole}), marked=frozenset(marked))


def link_down(back: Action | None = None) -> Page:
    headline, detail = tr("No signal from the board"), tr("Check its cable.")
    return Page(
        Notice("unplugged", headline, detail), sentences(headline, detail), tunes.WRONG, back=back
    )


def magnet_warning(context: Context, match: Match) -> Page:
    """It is said again with each search, for players who slide on without looking."""
    warning, status = match.magnet_warning, match.referee.status()
    view = board(context, status, tr("Magnet lost?"), warning.cells)
    return Page(
        replace(view, holes=view.holes - view.marked, detail=tr("Check this pyramid!")),
        sentences(
            tr("Stop! The magnet of one pyramid is weak, or has fallen out."),
            tr("A swallowed magnet is very dangerous. Check the pyramid, then press OK."),
        ),
        tunes.WRONG,
        topic=match.calls,
        ok=Action(warning.acknowledge, trc("button", "Checked")),
    )


def is_blocked(status: Status) -> bool:
    anomalies = status.anomalies
    recovering = anomalies.is_asking or anomalies.lifted or status.restore_next is not None
    return recovering or not status.link_up


def blocking(context: Context, status: Status, cursor: Cursor) -> Page | None:
    """The prompt that play is waiting on, if any."""
    anomalies = status.anomalies
    if not status.link_up:
        return link_down()
    if status.paused and not context.holds_pause:
        resume = Action(lambda: context.send(GiveOrder(Order.PLAY)), trc("button", "Play on"))
        return Page(Notice("pause", tr("Pause")), tr("Pause"), ok=resume)
    if anomalies.lifted:
        headline, detail = tr("Put the board back"), tr("With all its pyramids.")
        return Page(Notice("pyramid", headline, detail), sentences(headline, detail), tunes.WRONG)
    if anomalies.turned_round is not None:
        return _turned_round(context, cursor)
    if anomalies.which:
        return _which(context, status, cursor)
    if anomalies.did_it_slide is not None:
        return _did_it_slide(context, status, anomalies.did_it_slide)
    cursor.index(None, 1)  # The next question starts afresh.
    if status.restore_next is not None:
        return _restore(context, status, status.restore_next)
    return None


def pending_slide(context: Context, status: Status, covered: Page) -> Page | None:
    """The slide that waits to be sure, in place of that page but with nothing new to say."""
    source = status.anomalies.pending
    if source is None or not status.link_up:
        return None
    slide = arrow(source, status.hole)
    view = board(context, status, tr("One moment"), () if slide else (source,))
    confirm = Action(lambda: context.send(GiveOrder(Order.ACCEPT)), _IT_SLID) if slide else None
    return Page(replace(view, slide=slide), covered.say, covered.tune, covered.topic, ok=confirm)


def _answer(context: Context, run: Callable[[], object], label: Text) -> Action:
    """The second half of a double tap was meant for what was on the display before."""

    def answer() -> None:
        if not (context.match and context.match.is_double_tap(context.now)):
            run()

    return Action(answer, label)


def all_cells_from(likely: Sequence[Cell]) -> tuple[Cell, ...]:
    """The likely cells first. The hole may be on any other, if sensors have failed."""
    return tuple(dict.fromkeys((*likely, *CELLS)))


def _which(context: Context, status: Status, cursor: Cursor) -> Page:
    likely, which_way = status.anomalies.which, status.anomalies.which_way
    cells = likely if which_way else all_cells_from(likely)
    cell = cells[cursor.index(frozenset(likely), len(cells))]
    caption = tr("Which way did the hole go?") if which_way else WHERE_IS_THE_HOLE
    answer = GiveAnswer(cell_name(cell)) if cell in likely else GiveOrder(Order.HOLE, cell=cell)
    choose = partial(context.send, answer)
    return Page(
        BoardView(caption, context.angle, marked=frozenset(likely), cursor=cell),
        sentences(caption, tr("Choose with the buttons.")),
        tunes.WRONG,
        move=cursor.move,
        ok=Action(choose, CHOOSE) if cursor.moved else _answer(context, choose, CHOOSE),
    )


def _did_it_slide(context: Context, status: Status, source: Cell) -> Page:
    question = tr("Did this pyramid move?")
    return Page(
        board(context, status, question, (source,)),
        sentences(question, tr("Press OK for yes, or Next for no.")),
        tunes.CHIME,
        topic=source,
        next=Action(lambda: context.send(GiveOrder(Order.DENY)), _NO),
        ok=_answer(context, lambda: context.send(GiveOrder(Order.ACCEPT)), _YES),
    )


def _turned_round(context: Context, cursor: Cursor) -> Page:
    """Yes leads to an instruction, which ends when the board lies the right way round."""
    if cursor.index("turned round", 2):
        headline, detail = tr("Lift the board"), tr("Turn it round and put it back.")
        return Page(
            Notice("turn", headline, detail),
            sentences(headline, detail),
            next=Action(lambda: cursor.move(1), BACK),
        )
    question = tr("Was the board turned round?")
    return Page(
        Notice("turn", question),
        sentences(question, tr("Press OK for yes, or Next for no.")),
        tunes.CHIME,
        next=Action(lambda: context.send(GiveOrder(Order.DENY)), _NO),
        ok=_answer(context, lambda: cursor.move(1), _YES),
    )


def _restore(context: Context, status: Status, source: Cell) -> Page:
    hole = status.hole
    # Over a failed sensor or magnet the slide may not show, and the arrow would stay for ever.
    slid = Action(lambda: context.send(GiveAnswer(cell_name(source))), _IT_SLID)
    return Page(
        BoardView(tr("Slide back"), context.angle, frozenset({hole}), arrow(source, hole)),
        tr("The hole must go back. Follow the arrow on the display."),
        tunes.WRONG,
        next=slid if source in status.hole_choices else None,
        hold_ok=Hold(
            lambda: context.send(GiveOrder(Order.ACCEPT)),
            tr("Leave the board as it is?"),
            "pyramid",
            trc("button", "Leave it"),
        ),
    )


def quiet(
    context: Context, match: Match, status: Status, report_slide: Callable[[], None]
) -> dict[object, Page]:
    """The prompts that block nothing. Each shows once for as long as its key stays."""
    anomalies, header = status.anomalies, match.referee.header
    pages: dict[object, Page] = {}
    for cell in anomalies.failed:
        if not (header.failed_cells | header.bad_cells) >> cell & 1:
            caption, detail = tr("This sensor has failed."), tr("Play on!")
            view = replace(board(context, status, caption, (cell,)), detail=detail)
            pages["failed", cell] = Page(view, sentences(caption, detail), tunes.CHIME)
    if unexplained := set(anomalies.doubted).difference(anomalies.failed, anomalies.weak):
        view = board(context, status, tr("Is this one straight?"), unexplained)
        slid = Action(report_slide, _IT_SLID)
        view = replace(view, detail=tr("Its sensor sees nothing."))
        pages[frozenset(unexplained)] = Page(view, next=slid)
    return pages
