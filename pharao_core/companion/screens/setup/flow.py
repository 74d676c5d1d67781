"""The set-up as one screen, which shows the step that the stored plan has reached.

CHOOSE, then one of
    CLEAR, LAY_OUT, COVER   laid by the players
    CLEAR, DEAL, FOLLOW     dealt
    SWAP                    a few change places
    nothing                 the same again
and then FILL, (CHECK), CENTRE, SPIN, SQUARE
"""

from collections.abc import Callable
from dataclasses import replace

from pharao_core.companion.characters import NAMES
from pharao_core.companion.chip_layout import forget_if_uncovered
from pharao_core.companion.commands import Abandon
from pharao_core.companion.context import Context, Screen
from pharao_core.companion.game_plan import GamePlan, Stage
from pharao_core.companion.page import Page
from pharao_core.companion.preferences import MAX_NAMES
from pharao_core.companion.screens.setup.centre_and_spin import (
    Centring,
    LearningAngle,
    Spinning,
    Straightening,
)
from pharao_core.companion.screens.setup.choose_chips import ChoosingChips
from pharao_core.companion.screens.setup.clear_board import Clearing
from pharao_core.companion.screens.setup.deal_chips import Dealing, Following
from pharao_core.companion.screens.setup.fill_board import Checking, Filling
from pharao_core.companion.screens.setup.swap_chips import Swapping
from pharao_core.companion.screens.setup.teach_layout import Covering, LayingOut
from pharao_core.rules.deal import Seat

_STEPS: dict[Stage, Callable[[Context], Screen]] = {
    Stage.CHOOSE: ChoosingChips,
    Stage.CLEAR: Clearing,
    Stage.LAY_OUT: LayingOut,
    Stage.COVER: Covering,
    Stage.DEAL: Dealing,
    Stage.FOLLOW: Following,
    Stage.SWAP: Swapping,
    Stage.FILL: Filling,
    Stage.CHECK: Checking,
    Stage.CENTRE: Centring,
    Stage.SPIN: Spinning,
    Stage.SQUARE: Straightening,
}
_DRAWN_WITHOUT_ANGLE = (Stage.CHOOSE, Stage.CLEAR, Stage.LAY_OUT, Stage.SPIN, Stage.SQUARE)


def begin_set_up(
    context: Context, seats: tuple[Seat, ...], preset: str, stage: Stage = Stage.CHOOSE
) -> None:
    """Begins with the choice of chips, or past it. The game on the table, if any, is given up."""
    if context.match:
        context.send(Abandon())
    context.setups_begun += 1
    own = [seat.name for seat in seats if not seat.computer and seat.name not in NAMES.values()]
    names = tuple(dict.fromkeys((*own, *context.preferences.names)))[:MAX_NAMES]
    plan = GamePlan(seats, preset, stage, skips_choice=stage is not Stage.CHOOSE)
    context.remember(seats=seats, preset=preset, names=names, plan=plan, ranking=())
    context.push(SetUp(context))


def resume_set_up(context: Context) -> None:
    """Goes on with the set-up that a restart has interrupted, if there is one."""
    if plan := context.preferences.plan:
        if plan.stage in (Stage.CHECK, Stage.CENTRE):  # the hole may be anywhere by now
            plan = replace(plan, stage=Stage.FILL)
        plan = replace(plan, preset=context.preset_for(plan.seats, plan.preset))
        context.remember(plan=plan)
        forget_if_uncovered(context, was_watching=False)
        context.push(SetUp(context))


class SetUp(Screen):
    """Shows the plan's step. Before any picture of the board, it has the angle learnt."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._shown: tuple[Stage, bool] | None = None
        self._step: Screen
        self._was_told_angle = False  # since the board was last spun
        self._follow_plan()

    def advance(self) -> None:
        self._follow_plan()
        while self.context.stack[-1] is self:
            self._step.advance()
            if not self._follow_plan():
                return

    def page(self) -> Page:
        page = self._step.page()
        return replace(page, topic=(self._shown, page.topic))

    def _follow_plan(self) -> bool:
        """Returns whether another step has come up."""
        context, plan = self.context, self.context.preferences.plan
        if plan is None:
            return False
        self._was_told_angle &= plan.stage is not Stage.SPIN
        has_angle = context.table.gauge.known and (
            context.table.has_encoder or self._was_told_angle
        )
        needs_angle = not (has_angle or plan.stage in _DRAWN_WITHOUT_ANGLE)
        if self._shown in ((plan.stage, needs_angle), (plan.stage, False)):
            return False
        self._shown = plan.stage, needs_angle
        if needs_angle:
            self._step = LearningAngle(context, self._note_angle)
        else:
            self._step = _STEPS[plan.stage](context)
        return True

    def _note_angle(self) -> None:
        self._was_told_angle = True
