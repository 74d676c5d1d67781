"""What the steps of the set-up share."""

from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from pharao_core.companion.context import Context, Screen
from pharao_core.companion.game_plan import GamePlan, Stage
from pharao_core.companion.page import BACK, Action, Page
from pharao_core.companion.screens.recovery_prompts import link_down
from pharao_core.companion.views import BoardView
from pharao_core.i18n.text import Text
from pharao_core.rules.board import ALL_CELLS, Cell, Mask, cells_in

FEW = 6  # at most this many cells can be marked as failed at once


class SetupStep(Screen):
    """The screen of one `Stage`. All that must outlast a power cut goes into the plan."""

    previous = Stage.CHOOSE  # where back leads

    @property
    def plan(self) -> GamePlan:
        plan = self.context.preferences.plan
        assert plan is not None
        return plan

    @property
    def go_back(self) -> Action:
        if self.plan.skips_choice and self.plan.stage in (Stage.CLEAR, Stage.LAY_OUT):
            return Action(self.leave, BACK)
        return Action(lambda: self.go_to(self.previous, came_back=True), BACK)

    def leave(self) -> None:
        self.context.remember(plan=None)
        self.context.pop()

    def change(self, **changes: Any) -> None:
        self.context.remember(plan=replace(self.plan, **changes))

    def go_to(self, stage: Stage, came_back: bool = False, **changes: Any) -> None:
        self.change(stage=stage, came_back=came_back, **changes)


class BoardStep(SetupStep):
    """A step that reads the board, once it has been still for `rest_ms`."""

    rest_ms = 500.0

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.occupied: Mask = context.table.occupied or 0  # the last reading that was still
        # Reached with back, it waits for OK or a change on the board, though its work is done.
        self.waits = self.plan.came_back

    @property
    def bad(self) -> Mask:
        return self.context.table.bad_cells | self.plan.failed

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
        context = self.context
        occupied = context.table.occupied
        if occupied is not None and context.is_past(context.board_changed_at + self.rest_ms):
            self.waits = self.waits and occupied == self.occupied
            self.occupied = occupied
            context.remember(plan=self.plan.without_recovered(occupied))
            self.judge()

    def page(self) -> Page:
        return link_down(self.go_back) if self.context.table.occupied is None else self.prompt()

    def finish_chips(self, placed: tuple[Cell, ...]) -> None:
        """All twelve lie on these cells, and the next game may use them again."""
        self.go_to(Stage.FILL, placed=placed, to_lay=())
        plan = self.plan
        self.context.remember(layout=plan.layout, bad_cells=plan.failed, stuck_cells=plan.stuck)

    def stop_waiting(self) -> None:
        self.waits = False

    def board(
        self, caption: Text, marked: Iterable[Cell] = (), picture: str | None = None
    ) -> BoardView:
        angle, holes = self.context.angle, frozenset(cells_in(ALL_CELLS & ~self.occupied))
        return BoardView(caption, angle, holes, marked=frozenset(marked), picture=picture)
