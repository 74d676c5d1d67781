"""What the hardware screens share."""

from abc import abstractmethod
from collections.abc import Callable

from pharao_core.i18n.text import Text, sentences, tr, trc
from pharao_core.inspection.disc_learner import LearntDisc
from pharao_core.inspection.troubles import Trouble
from pharao_core.narration import tunes
from pharao_core.records import Record, replace
from pharao_core.rules.board import ALL_CELLS, Cell, Mask, cells_in
from pharao_core.session.installation import Installation
from pharao_core.session.session import Board
from pharao_core.ui.page import BACK, DONE, Action, Page, Screen, Ui
from pharao_core.ui.views import BoardView, Notice
from pharao_core.ui.voice import Tune


class LearntWiring(Record):
    cells: tuple[Cell, ...]  # as `Installation.calibrate` takes them
    silent: Mask
    stuck: Mask  # those of the silent cells that read occupied


class Build(Record):
    """What the hardware screens work on, from the menu or from a terminal."""

    board: Board
    installation: Installation
    on_learnt: Callable[[LearntWiring | None, LearntDisc | None], object]  # ends a calibration


class HardwareScreen(Screen):
    """A screen for the builder, which back always leaves. A `trouble` holds it up."""

    skip: Action | None = None  # a way on in spite of the trouble

    def __init__(self, ui: Ui, build: Build) -> None:
        super().__init__(ui)
        self.build, self.board, self.installation = build, build.board, build.installation
        self.trouble: Trouble | None = None
        self.facts = ""  # about the trouble

    @abstractmethod
    def prompt(self) -> Page: ...

    def try_again(self) -> None:
        self.trouble = None

    def page(self) -> Page:
        if not self.trouble:
            return replace(self.prompt(), back=Action(self.ui.pop, BACK))
        notice = Notice(None, self.trouble.headline, self.trouble.advice)
        page = Page.aloud(
            notice,
            tunes.WRONG,
            next=self.skip,
            ok=Action(self.try_again, trc("button", "Again")),
            back=Action(self.ui.pop, None if self.skip else BACK),  # three labels would not fit
        )
        return replace(page, facts=self.facts)


def sensor_view(
    occupied: Mask, caption: Text, detail: Text | None = None, cursor: Cell | None = None
) -> BoardView:
    """Drawn square whatever the encoder says, as that may be what is wrong."""
    holes = frozenset(cells_in(ALL_CELLS & ~occupied))
    return BoardView(caption, 0, holes, cursor=cursor, detail=detail)


def ask_for_turn(headline: Text, detail: Text, tune: Tune, done: Callable[[], object]) -> Page:
    say = sentences(headline, detail, tr("Then press OK."))
    return Page(Notice("turn", headline, detail), say, tune, ok=Action(done, DONE))
