"""Where the players tell the game what it has got wrong."""

from pharao_core.companion.commands import GiveOrder
from pharao_core.companion.context import Context, Screen
from pharao_core.companion.match import Match
from pharao_core.companion.screens.menu import CellChoice, Choice, Item
from pharao_core.companion.screens.recovery_prompts import WHERE_IS_THE_HOLE, all_cells_from
from pharao_core.i18n.text import TreasureName, tr
from pharao_core.referee.lines import Order
from pharao_core.rules.board import ALL_CELLS, CELLS, Cell, cells_in
from pharao_core.rules.cards import TREASURES


class MissedSlide(CellChoice):
    """Asks where the hole is, after a slide that the sensors could not show."""

    def __init__(self, context: Context, match: Match) -> None:
        status = match.referee.status()

        def tell(cell: Cell) -> None:
            context.back_to_play(GiveOrder(Order.HOLE, cell=cell))

        cells = all_cells_from((*status.hole_choices, status.hole))
        super().__init__(context, WHERE_IS_THE_HOLE, cells, tell, frozenset({status.hole}))


def wrong_chip(context: Context, match: Match) -> Screen:
    def ask_where(treasure: str) -> Item:
        return Item(
            TreasureName(treasure),
            treasure,
            lambda: context.push(RealPlace(context, match, treasure)),
        )

    return Choice(context, tr("Which treasure?"), [ask_where(name) for name in TREASURES])


class RealPlace(CellChoice):
    """Asks where a chip really lies. The cursor jumps to a pyramid that is lifted."""

    def __init__(self, context: Context, match: Match, treasure: str) -> None:
        def correct(cell: Cell) -> None:
            context.back_to_play(GiveOrder(Order.CORRECT, treasure=treasure, cell=cell))

        hole = match.referee.status().hole
        caption = tr("Point at {treasure:the}", treasure=TreasureName(treasure))
        super().__init__(context, caption, CELLS, correct, frozenset({hole}))
        self.point_at(hole)
        self._occupied = context.table.occupied

    def advance(self) -> None:
        before, self._occupied = self._occupied, self.context.table.occupied
        if before is not None and self._occupied is not None:
            for cell in cells_in(before & ~self._occupied & ALL_CELLS):
                self.point_at(cell)
