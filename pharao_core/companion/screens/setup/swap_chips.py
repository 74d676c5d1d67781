"""A rematch in which a few chips change places, so that only their pyramids are lifted.

The display says where each chip goes, never "swap these two": that holds however far the players
had come before a power cut.
"""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from pharao_core.companion import tunes
from pharao_core.companion.context import Context
from pharao_core.companion.page import DONE, Hold, Page
from pharao_core.companion.screens.setup.step import BoardStep
from pharao_core.i18n.text import TreasureName, tr, trc
from pharao_core.rules.board import Cell, Mask, cells_in, mask_of

SWAPPED = 4


def pick_swap(
    cells: Sequence[Cell], avoid: Mask, rng: Random
) -> tuple[tuple[Cell, ...], tuple[Cell, ...]]:
    """The layout in which a few chips have moved on to each other's cells, and those cells."""
    shuffled = rng.sample(cells, len(cells))
    picked = sorted(shuffled, key=lambda cell: avoid >> cell & 1)[:SWAPPED]
    moved_to = dict(zip(picked, (*picked[1:], picked[0]), strict=True))
    return tuple(moved_to.get(cell, cell) for cell in cells), tuple(sorted(picked))


class Swapping(BoardStep):
    """Has the picked chips uncovered, and then each laid on its new cell and covered."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._is_laying = False  # the cells that are left have all been seen open

    @property
    def _covered(self) -> list[Cell]:
        return list(cells_in(self.pyramids & mask_of(self.plan.to_lay)))

    def judge(self) -> None:
        covered = self._covered
        if self._is_laying and covered == [self.plan.to_lay[0]]:
            self._go_on()
        else:
            self._is_laying = not covered

    def prompt(self) -> Page:
        if not self._is_laying:
            caption = tr("Lift these pyramids")
            return Page(
                replace(self.board(caption, self._covered), detail=tr("Take the chips out")),
                tr("Lift the marked pyramids, and take out their chips."),
                tunes.CHIME,
                hold_ok=Hold(self._distrust, tr("Are they all off?"), "pyramid", DONE),
                back=self.go_back,
            )
        cell = self.plan.to_lay[0]
        treasure = self.plan.dealt_to(cell)
        name = TreasureName(treasure)
        return Page(
            replace(self.board(name, (cell,), treasure), detail=tr("Lay and cover")),
            tr("Lay {treasure:the} on the marked cell and put a pyramid on it.", treasure=name),
            hold_ok=Hold(self._go_on, tr("Is it covered?"), treasure, trc("button", "Not seen?")),
            back=self.go_back,
        )

    def _distrust(self) -> None:
        self.change(stuck=self.plan.stuck | mask_of(self._covered))

    def _go_on(self) -> None:
        self.context.say(None, tunes.GOOD)
        if rest := self.plan.to_lay[1:]:
            self.change(to_lay=rest)
        else:
            self.finish_chips(self.plan.dealt)
