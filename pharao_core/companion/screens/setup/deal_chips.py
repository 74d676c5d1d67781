"""A dealt layout: first all chips are laid where the display shows, and then they are covered."""

from collections.abc import Iterable
from dataclasses import replace

from pharao_core.companion import tunes
from pharao_core.companion.game_plan import Stage
from pharao_core.companion.page import BACK, NEXT, Action, Page
from pharao_core.companion.screens.setup.step import FEW, BoardStep, SetupStep
from pharao_core.companion.views import BoardView
from pharao_core.i18n.text import TreasureName, tr, trc
from pharao_core.rules.board import CELLS, Cell, block_of, cells_in, distance, mask_of


def in_laying_order(cells: Iterable[Cell]) -> tuple[Cell, ...]:
    """Block by block, so that each chip lies near the one before."""
    return tuple(sorted(cells, key=block_of))


class Dealing(SetupStep):
    """Shows one chip at a time. No sensor sees a chip, so a press leads to the next."""

    @property
    def _laid(self) -> tuple[Cell, ...]:
        return in_laying_order(set(self.plan.dealt) - set(self.plan.to_lay))

    @property
    def go_back(self) -> Action:
        if not self._laid:
            return super().go_back
        return Action(lambda: self.change(to_lay=(self._laid[-1], *self.plan.to_lay)), BACK)

    def page(self) -> Page:
        cell = self.plan.to_lay[0]
        treasure = self.plan.dealt_to(cell)
        name = TreasureName(treasure)
        view = BoardView(
            name, self.context.angle, frozenset(CELLS), marked=frozenset({cell}), picture=treasure
        )
        if self._laid:
            say = tr("Here, {treasure:the}.", treasure=name)
        else:
            say = tr("Lay {treasure:the} on the marked cell, and press OK.", treasure=name)
        return Page(
            replace(view, detail=tr("Lay it here")),
            say,
            tunes.TICK,
            next=Action(self._go_on),
            ok=Action(self._go_on, NEXT),
            back=self.go_back,
        )

    def _go_on(self) -> None:
        rest = self.plan.to_lay[1:]
        self.go_to(Stage.DEAL if rest else Stage.FOLLOW, to_lay=rest)


class Following(BoardStep):
    """Has the chips covered in any order. That shows whether each lies on its cell."""

    @property
    def go_back(self) -> Action:
        last = in_laying_order(self.plan.dealt)[-1:]
        return Action(lambda: self.go_to(Stage.DEAL, to_lay=last), BACK)

    @property
    def _open(self) -> list[Cell]:
        return [cell for cell in self.plan.dealt if self.gaps >> cell & 1]

    def judge(self) -> None:
        if not self._open:
            self.context.say(None, tunes.GOOD)
            self.finish_chips(self.plan.dealt)

    def prompt(self) -> Page:
        uncovered = self._open
        stray = next(cells_in(self.pyramids & ~mask_of(self.plan.dealt)), None)
        if stray is not None and uncovered:
            cell = min(
                uncovered, key=lambda c: (block_of(c) != block_of(stray), distance(c, stray))
            )
            treasure = self.plan.dealt_to(cell)
            name = TreasureName(treasure)
            return Page(
                replace(self.board(name, (cell,), treasure), detail=tr("Belongs here")),
                tr("Put {treasure:the} on the marked cell, under a pyramid.", treasure=name),
                tunes.WRONG,
                back=self.go_back,
            )
        # The full board will show whether it is a sensor or a magnet that fails.
        all_on = Action(lambda: self.finish_chips(self.plan.dealt), trc("button", "All on"))
        caption = tr("Put a pyramid on each chip")
        return Page(
            self.board(caption, uncovered),
            caption,
            tunes.GOOD,
            ok=all_on if len(uncovered) <= FEW else None,
            back=self.go_back,
        )
