"""What the steps of the set-up share."""

from abc import abstractmethod
from collections.abc import Iterable
from typing import Any

from pharao_core.i18n.text import Text, tr
from pharao_core.narration import tunes
from pharao_core.records import replace
from pharao_core.rules.board import ALL_CELLS, Cell, Mask, cells_in
from pharao_core.screens.board_pages import link_down
from pharao_core.screens.menu import SessionScreen
from pharao_core.session.memory import GamePlan, KnownBoard, Stage
from pharao_core.session.session import Session
from pharao_core.ui.page import BACK, Action, Page, Ui
from pharao_core.ui.views import BoardView
from pharao_core.ui.voice import Tune

NO_CHIPS = tr("No chips")
IGNORE_CHIPS = tr("Pay no heed to any chips. I will tell you what you uncover.")


class SetupStep(SessionScreen):
    """The screen of one `Stage`. All that must outlast a power cut goes into the plan."""

    previous = Stage.CHOOSE  # where back leads

    @property
    def plan(self) -> GamePlan:
        plan = self.session.memory.plan
        assert plan is not None
        return plan

    @property
    def go_back(self) -> Action:
        if self.plan.skips_choice and self.plan.stage in (Stage.CLEAR, Stage.LAY_OUT):
            return Action(self.leave, BACK)
        return Action(lambda: self.go_to(self.previous, came_back=True), BACK)

    def leave(self) -> None:
        self.session.memory.plan = None
        self.ui.pop()

    def remember_chips(self) -> None:
        self.session.memory.board = KnownBoard(self.plan.layout, self.plan.failed, self.plan.stuck)

    def inherit_sensors(self) -> None:
        """For a board that is not cleared, and so does not show which of them have failed."""
        failed, stuck = self.session.memory.board.bad_cells, self.session.memory.board.stuck_cells
        self.change(dead=failed & ~stuck, stuck=stuck)

    def play_with_no_chips(self) -> None:
        self.inherit_sensors()
        self.go_to(Stage.FILL, has_chips=False, placed=(), dealt=(), to_lay=())

    @property
    def no_chips(self) -> Action | None:
        """The offer of it after a quick start, which has left the choice out."""
        return Action(self.play_with_no_chips, NO_CHIPS) if self.plan.skips_choice else None

    def change(self, **changes: Any) -> None:
        self.session.memory.plan = replace(self.plan, **changes)

    def go_to(self, stage: Stage, came_back: bool = False, **changes: Any) -> None:
        self.change(stage=stage, came_back=came_back, **changes)


class BoardStep(SetupStep):
    """A step that reads the board, once it has been still for `rest_ms`."""

    rest_ms = 500.0

    def __init__(self, ui: Ui, session: Session) -> None:
        super().__init__(ui, session)
        self.occupied: Mask = self.board.occupied or 0  # the last reading that was still
        # Reached with back, it waits for OK or a change on the board, though its work is done.
        self.waits = self.plan.came_back

    @property
    def bad(self) -> Mask:
        return self.board.bad_cells | self.plan.failed

    @property
    def pyramids(self) -> Mask:
        return self.occupied & ~self.bad

    @property
    def gaps(self) -> Mask:
        return ALL_CELLS & ~self.occupied & ~self.bad

    @abstractmethod
    def judge(self) -> None: ...

    @abstractmethod
    def prompt(self) -> Page: ...

    def advance(self) -> None:
        occupied = self.board.occupied
        if occupied is not None and self.clock.waited_until(self.board.changed_at + self.rest_ms):
            self.waits = self.waits and occupied == self.occupied
            self.occupied = occupied
            self.session.memory.plan = self.plan.without_recovered(occupied)
            self.judge()

    def page(self) -> Page:
        return link_down() if self.board.occupied is None else self.prompt()

    def finish_chips(self, placed: tuple[Cell, ...]) -> None:
        """All twelve lie on these cells, and the next game may use them again."""
        self.go_to(Stage.FILL, placed=placed, to_lay=())
        self.remember_chips()

    def play_around(self, dead: Mask = 0, stuck: Mask = 0, tune: Tune = tunes.GOOD) -> None:
        """The players have said that these sensors fail."""
        self.change(dead=self.plan.dead | dead, stuck=self.plan.stuck | stuck)
        self.voice.say(tr("All right. We will play around that."), tune)

    def stop_waiting(self) -> None:
        self.waits = False

    def board_view(
        self, caption: Text, marked: Iterable[Cell] = (), picture: str | None = None
    ) -> BoardView:
        angle, holes = self.board.angle, frozenset(cells_in(ALL_CELLS & ~self.occupied))
        return BoardView(caption, angle, holes, marked=frozenset(marked), picture=picture)
