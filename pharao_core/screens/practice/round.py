"""The practice round as one screen, which goes through the lessons."""

from collections.abc import Callable
from functools import partial
from math import inf

from pharao_core.i18n.text import Text, sentences, tr, trc
from pharao_core.narration import tunes
from pharao_core.records import replace
from pharao_core.rules.board import Cell, cells_in
from pharao_core.rules.deal import Layout, open_layout
from pharao_core.screens import board_pages
from pharao_core.screens.board_pages import FEW, WHERE_IS_THE_HOLE, CellChoice
from pharao_core.screens.menu import SessionScreen
from pharao_core.screens.practice import lessons
from pharao_core.screens.practice.lessons import PracticeBoard
from pharao_core.screens.setup.step import IGNORE_CHIPS, NO_CHIPS
from pharao_core.session.commands import Square
from pharao_core.session.session import Session
from pharao_core.ui.page import NEXT, Action, Page, Ui
from pharao_core.ui.views import BoardView

_VERDICT_MS = 7000  # time for its speech
_NO_SLIDE_MS = 3000  # the board has had no hole, or several, for too long to be amid a slide
_AT_REST_MS = 500
_LEAVE = trc("button", "Stop")
_IT_SLID = trc("button", "It slid")
_HOW_TO_SLIDE = tr("Push the pyramid with the arrow into the hole. And then the next one.")
_COVER_IT = tr("Now slide a pyramid over it. Follow the arrow.")

_Course = list[Callable[..., lessons.Lesson]]
_WITH_KNOWN_CHIPS: _Course = [partial(lessons.Sliding, slides=4, say=_HOW_TO_SLIDE)]
_WITH_TWO_CHIPS: _Course = [
    partial(lessons.Sliding, slides=2, say=_HOW_TO_SLIDE),
    partial(lessons.Hiding, treasure="duck"),
    partial(lessons.Sliding, slides=3, say=_COVER_IT),
    partial(lessons.Hiding, treasure="mummy"),
    partial(lessons.Sliding, slides=2, say=_COVER_IT),
]
_SEARCHES: _Course = [lessons.Finding, lessons.Turning, lessons.Missing, lessons.FindingAlone]


def begin_practice(ui: Ui, session: Session, layout: Layout | None = None) -> None:
    """A game that is over leaves the table first, so that its referee hears none of the slides."""
    if session.match or session.memory.plan:
        session.clear_table()
    ui.close_menus()
    ui.push(Practice(ui, session, layout))


def _arrow_of(page: Page) -> tuple[Cell, Cell] | None:
    return page.view.slide if isinstance(page.view, BoardView) else None


class Practice(SessionScreen):
    """Teaches on the chips that lie on the board, on imagined ones, or on two newly hidden."""

    def __init__(self, ui: Ui, session: Session, layout: Layout | None = None) -> None:
        super().__init__(ui, session)
        layout = layout or self.session.memory.board.layout or {}
        self._board = PracticeBoard(self.board, session.memory.board.bad_cells, layout)
        self._to_come = (_WITH_KNOWN_CHIPS if layout else _WITH_TWO_CHIPS) + _SEARCHES
        self._lesson: lessons.Lesson | None = None
        self._has_chips = True
        self._verdict_until = inf
        self._has_one_hole = len(self._board.gaps) == 1
        self.board.was_told_angle = False
        self._hole_choice: CellChoice | None = None  # while no sensor shows a hole

    def advance(self) -> None:
        board = self._board
        if len(board.gaps) != 1:
            self._has_one_hole &= not self.clock.waited_until(self.board.changed_at + _NO_SLIDE_MS)
        elif not self._has_one_hole:
            self._has_one_hole = self.clock.waited_until(self.board.changed_at + _AT_REST_MS)
        entered, lesson = board.follow(), self._lesson
        if board.gaps:
            self._hole_choice = None
        elif not (self._has_one_hole or self._hole_choice):
            self._hole_choice = self._choice_of_unseen_hole()
        if not (self._has_one_hole and self.board.can_be_drawn):
            return
        if lesson and not lesson.is_done:
            lesson.advance(entered)
        if lesson and lesson.verdict:
            self._verdict_until = min(self._verdict_until, self.clock.now + _VERDICT_MS)
            if not self.clock.waited_until(self._verdict_until):
                return
        if lesson is None or lesson.is_done:
            self._next_lesson()

    def page(self) -> Page:
        return replace(self._shown(), back=Action(self._leave, _LEAVE))

    def _shown(self) -> Page:
        lesson = self._lesson
        if self.board.occupied is None:
            return board_pages.link_down()
        if self._hole_choice:
            return replace(self._hole_choice.page(), tune=tunes.CHIME)
        if not self._has_one_hole:
            return self._ask_for_one_hole()
        if not (lesson and self.board.can_be_drawn):
            return board_pages.square_up(self.session.sender(Square()))
        if lesson.verdict:
            return replace(lesson.verdict, ok=Action(self._next_lesson, NEXT))
        page = replace(lesson.page(), topic=len(self._to_come))
        if self._board.told_hole is not None and _arrow_of(page):  # the next may not show either
            return replace(page, ok=Action(self._ask_again, _IT_SLID))
        if self._has_chips and len(self._to_come) >= len(_SEARCHES):
            return replace(page, next=Action(self._go_on_with_no_chips, NO_CHIPS))
        return page

    def _choice_of_unseen_hole(self) -> CellChoice:
        """A sensor is stuck, most likely that of the pyramid with the arrow."""
        slide = _arrow_of(self._lesson.page()) if self._lesson else None
        likely = [*(slide[:1] if slide else ()), *self._board.likely_holes]
        return CellChoice(
            self.ui,
            self.board,
            WHERE_IS_THE_HOLE,
            board_pages.all_cells_from(likely),
            self._board.tell_hole,
        )

    def _ask_again(self) -> None:
        self._board.tell_hole(None)
        self._has_one_hole = False

    def _ask_for_one_hole(self) -> Page:
        caption = tr("All pyramids on, but leave one hole")
        say: Text = tr("Put on all the pyramids, and leave one hole.")
        if not self._board.chips:
            say = sentences(say, tr("Keep the chips beside the board."))
        view = BoardView(caption, self.board.angle, frozenset(self._board.gaps))
        page = Page(view, say, tunes.CHIME)
        if 1 < self._board.empty.bit_count() <= FEW + 1:  # a sensor may be dead
            return replace(page, ok=Action(self._ask_for_the_hole, trc("button", "All on")))
        return page

    def _ask_for_the_hole(self) -> None:
        cells, chosen = list(cells_in(self._board.empty)), self._board.take_for_the_hole
        self.ui.push(CellChoice(self.ui, self.board, WHERE_IS_THE_HOLE, cells, chosen))

    def _go_on_with_no_chips(self) -> None:
        self.voice.say(IGNORE_CHIPS)
        self._has_chips = False
        layout, _ = open_layout(self.session.rng, self._board.hole)
        self._board.chips = {cell: treasure for treasure, cell in layout.items()}
        self._to_come = _WITH_KNOWN_CHIPS + _SEARCHES
        self._next_lesson()

    def _next_lesson(self) -> None:
        if not self._to_come:
            self._leave()
            return
        self._verdict_until = inf
        self._lesson = self._to_come.pop(0)(self.clock, self.voice, self._board, self.session.send)
        self._lesson.advance(())  # so that it asks to be woken

    def _leave(self) -> None:
        self.session.memory.preferences.has_practised = True
        self.session.clear_table()  # which opens the first menu anew
