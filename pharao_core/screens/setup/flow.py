"""The set-up as one screen, which shows the step that the stored plan has reached.

CHOOSE, then one of
    CLEAR, LAY_OUT, COVER   laid by the players
    CLEAR, DEAL, FOLLOW     dealt
    SWAP                    a few change places
    nothing                 the same again
and then FILL, (CHECK), CENTRE, SPIN, SQUARE. A game with no chips has only FILL, (CHECK), SQUARE.
"""

from collections.abc import Callable

from pharao_core.records import replace
from pharao_core.rules.deal import Seat
from pharao_core.screens.menu import SessionScreen
from pharao_core.screens.setup import ready_board
from pharao_core.screens.setup.choose_chips import ChoosingChips, Clearing, Covering, LayingOut
from pharao_core.screens.setup.deal_chips import Dealing, Following, Swapping
from pharao_core.session.commands import Abandon
from pharao_core.session.memory import MAX_NAMES, GamePlan, Stage
from pharao_core.session.players import NAMES
from pharao_core.session.session import Session
from pharao_core.ui.page import Page, Screen, Ui

_STEPS: dict[Stage, Callable[[Ui, Session], Screen]] = {
    Stage.CHOOSE: ChoosingChips,
    Stage.CLEAR: Clearing,
    Stage.LAY_OUT: LayingOut,
    Stage.COVER: Covering,
    Stage.DEAL: Dealing,
    Stage.FOLLOW: Following,
    Stage.SWAP: Swapping,
    Stage.FILL: ready_board.Filling,
    Stage.CHECK: ready_board.Checking,
    Stage.CENTRE: ready_board.Centring,
    Stage.SPIN: ready_board.Spinning,
    Stage.SQUARE: ready_board.Straightening,
}
_DRAWN_WITHOUT_ANGLE = (Stage.CHOOSE, Stage.CLEAR, Stage.LAY_OUT, Stage.SPIN, Stage.SQUARE)


def begin_set_up(
    ui: Ui, session: Session, seats: tuple[Seat, ...], preset: str, stage: Stage = Stage.CHOOSE
) -> None:
    """Begins with the choice of chips, or past it. The game on the table, if any, is given up."""
    if session.match:
        session.send(Abandon())
    session.setups_begun += 1
    own = [seat.name for seat in seats if not seat.computer and seat.name not in NAMES.values()]
    memory, preferences = session.memory, session.memory.preferences
    preferences.seats, preferences.preset = seats, preset
    preferences.names = tuple(dict.fromkeys((*own, *preferences.names)))[:MAX_NAMES]
    memory.plan = GamePlan(seats, preset, stage, skips_choice=stage is not Stage.CHOOSE)
    memory.game.ranking = ()
    ui.push(SetUp(ui, session))


def resume_set_up(ui: Ui, session: Session) -> None:
    """Goes on with the set-up that a restart has interrupted, if there is one."""
    if plan := session.memory.plan:
        if plan.stage in (Stage.CHECK, Stage.CENTRE):  # the hole may be anywhere by now
            plan = replace(plan, stage=Stage.FILL)
        preset = session.features.preset_for(plan.seats, plan.preset)
        session.memory.plan = replace(plan, preset=preset, came_back=False)
        session.forget_open_chips(was_watching=False)
        ui.push(SetUp(ui, session))


class SetUp(SessionScreen):
    """Shows the plan's step. Before any picture of the board, it has the angle learnt."""

    def __init__(self, ui: Ui, session: Session) -> None:
        super().__init__(ui, session)
        self._shown: tuple[Stage, bool] | None = None
        self._step: Screen
        self.board.was_told_angle = False
        self._follow_plan()

    def advance(self) -> None:
        self._follow_plan()
        while self.ui.top is self:
            self._step.advance()
            if not self._follow_plan():
                return

    def page(self) -> Page:
        page = self._step.page()
        back = page.back or self._step.go_back
        return replace(page, topic=(self._shown, page.topic), back=back)

    def _follow_plan(self) -> bool:
        """Returns whether another step has come up."""
        plan = self.session.memory.plan
        if plan is None:
            return False
        self.board.was_told_angle &= plan.stage is not Stage.SPIN
        needs_angle = not (self.board.can_be_drawn or plan.stage in _DRAWN_WITHOUT_ANGLE)
        if self._shown in ((plan.stage, needs_angle), (plan.stage, False)):
            return False
        self._shown = plan.stage, needs_angle
        step = ready_board.LearningAngle if needs_angle else _STEPS[plan.stage]
        self._step = step(self.ui, self.session)
        return True
