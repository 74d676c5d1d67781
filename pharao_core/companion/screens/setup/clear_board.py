"""The empty board, which shows the sensors that are stuck on."""

from pharao_core.companion import tunes
from pharao_core.companion.game_plan import Stage
from pharao_core.companion.page import Action, Page
from pharao_core.companion.screens.setup.deal_chips import in_laying_order
from pharao_core.companion.screens.setup.step import FEW, BoardStep
from pharao_core.i18n.text import tr, trc
from pharao_core.rules.board import cells_in

PLAY_AROUND = tr("All right. We will play around that.")


class Clearing(BoardStep):
    """Waits for an empty board. Cells that still read full can be marked as stuck."""

    def judge(self) -> None:
        if not self.pyramids:
            dealt = self.plan.dealt
            self.go_to(Stage.DEAL if dealt else Stage.LAY_OUT, to_lay=in_laying_order(dealt))

    def prompt(self) -> Page:
        if not 0 < self.pyramids.bit_count() <= FEW:
            caption = tr("Take all the pyramids off")
            return Page(self.board(caption), caption, back=self.go_back)
        return Page(
            self.board(tr("Still a pyramid here?"), cells_in(self.pyramids)),
            tr("Take off the last pyramids. If the marked cells are empty already, press OK."),
            ok=Action(self._distrust, trc("button", "It's empty")),
            back=self.go_back,
        )

    def _distrust(self) -> None:
        self.change(stuck=self.plan.stuck | self.pyramids)
        self.context.say(PLAY_AROUND, tunes.GOOD)
