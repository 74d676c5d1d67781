"""How the chips come to lie: the choice, an empty board, and a layout that the players teach."""

from functools import partial

from pharao_core.i18n.text import Text, TreasureName, sentences, tr, trc
from pharao_core.narration import tunes
from pharao_core.records import replace
from pharao_core.rules.board import ALL_CELLS, CELLS, Cell, block_of, cells_in, mask_of
from pharao_core.rules.cards import TREASURES
from pharao_core.rules.deal import open_layout, walled_off
from pharao_core.screens.board_pages import FEW, CellChoice
from pharao_core.screens.menu import Choice, Item
from pharao_core.screens.setup.deal_chips import in_laying_order, pick_swap
from pharao_core.screens.setup.step import NO_CHIPS, BoardStep, SetupStep
from pharao_core.session.memory import Stage
from pharao_core.session.session import Session
from pharao_core.ui.page import BACK, DONE, Action, Hold, Page, Ui
from pharao_core.ui.views import Notice, Progress

_SWAP = tr("Swap a few chips")


class ChoosingChips(SetupStep):
    """A menu: lay the chips, have them dealt, keep or swap known ones, or do without."""

    def __init__(self, ui: Ui, session: Session) -> None:
        super().__init__(ui, session)
        self.change(has_chips=True)
        lay, deal = tr("Lay the chips"), tr("Deal the chips")
        items = [
            Item(lay, "duck", lambda: self._clear(()), tr("Any way you like")),
            Item(deal, "risk", self._deal, tr("The display shows where")),
        ]
        if layout := self.session.memory.board.layout:
            cells = tuple(layout[treasure] for treasure in TREASURES)
            just_laid = self.plan.placed == cells
            which = tr("As they lie now") if just_laid else tr("As last time")
            same = Item(tr("Same chips"), "pyramid", lambda: self._keep(cells), which)
            swap = Item(_SWAP, "mirage", lambda: self._swap(cells), tr("Lift only four pyramids"))
            occupied = self.board.occupied
            full = occupied is None or occupied.bit_count() >= len(CELLS) - 2 * FEW
            items = [same, swap, *items] if full or just_laid else [*items, same]
        elif self.plan.keeps_chips and self.plan.to_lay:
            go_on = partial(self.go_to, Stage.SWAP)
            items.insert(0, Item(_SWAP, "mirage", go_on, tr("Finish what you began")))
        elif 0 < len(self.plan.to_lay) < len(TREASURES):
            go_on = partial(self.go_to, Stage.DEAL)
            items.insert(
                0, Item(tr("Finish the deal"), "risk", go_on, tr("Some chips lie already"))
            )
        items.append(
            Item(NO_CHIPS, "pharaoh", self.play_with_no_chips, tr("I hide them in my head"))
        )
        self._menu = Choice(self.ui, tr("The treasure chips"), items)

    def page(self) -> Page:
        return replace(self._menu.page(), back=Action(self.leave, BACK))

    def _clear(self, dealt: tuple[Cell, ...]) -> None:
        self.change(skips_choice=False, keeps_chips=False, dead=0, stuck=0)
        self.go_to(Stage.CLEAR, dealt=dealt, placed=(), to_lay=())

    def _deal(self) -> None:
        layout, _ = open_layout(self.session.rng)
        self._clear(tuple(layout[treasure] for treasure in TREASURES))

    def _keep(self, cells: tuple[Cell, ...]) -> None:
        self.inherit_sensors()
        self.go_to(Stage.FILL, keeps_chips=True, placed=cells, to_lay=())

    def _swap(self, cells: tuple[Cell, ...]) -> None:
        self.inherit_sensors()
        table = self.board
        unseen = table.bad_cells | self.plan.failed | ALL_CELLS & ~(table.occupied or 0)
        dealt, picked = pick_swap(cells, unseen, self.session.rng)
        self.go_to(Stage.SWAP, keeps_chips=True, dealt=dealt, placed=(), to_lay=picked)


class Clearing(BoardStep):
    """Waits for an empty board. Cells that still read full can be marked as stuck."""

    def judge(self) -> None:
        if not self.pyramids:
            dealt = self.plan.dealt
            self.go_to(Stage.DEAL if dealt else Stage.LAY_OUT, to_lay=in_laying_order(dealt))

    def prompt(self) -> Page:
        if not 0 < self.pyramids.bit_count() <= FEW:
            caption = tr("Take all the pyramids off")
            return Page(self.board_view(caption), caption, next=self.no_chips)
        return Page(
            self.board_view(tr("Still a pyramid here?"), cells_in(self.pyramids)),
            tr("Take off the last pyramids. If the marked cells are empty already, press OK."),
            ok=Action(partial(self.play_around, stuck=self.pyramids), trc("button", "It's empty")),
        )


class LayingOut(SetupStep):
    """Asks the players to lay out the chips as they like."""

    def page(self) -> Page:
        return Page(
            Notice("duck", tr("Lay out the chips"), tr("One in each block of four cells")),
            tr(
                "Lay out the twelve treasure chips as you like, one in each block of four cells."
                " Then press OK."
            ),
            next=self.no_chips,
            ok=Action(lambda: self.go_to(Stage.COVER), DONE),
        )


class Covering(BoardStep):
    """Learns a layout that the players chose: a pyramid is put on each treasure as it is named."""

    previous = Stage.LAY_OUT

    def __init__(self, ui: Ui, session: Session) -> None:
        super().__init__(ui, session)
        # Pyramids that must be lifted: put on before their treasure was named, or undone by back.
        self._withdrawn = mask_of(self._strays)
        self._is_unseen = False  # the players say that their pyramid goes unseen
        self._approved: set[frozenset[Cell]] = set()

    @property
    def _placed(self) -> tuple[Cell, ...]:
        return self.plan.placed

    @property
    def _strays(self) -> list[Cell]:
        return list(cells_in(self.pyramids & ~mask_of(self._placed)))

    @property
    def go_back(self) -> Action:
        return Action(self._withdraw, BACK) if self._placed else super().go_back

    def _place(self, cell: Cell) -> None:
        self._is_unseen = False
        self.change(placed=(*self._placed, cell))
        self.voice.say(None, tunes.GOOD)

    def _place_unseen(self, cell: Cell) -> None:
        if self.gaps >> cell & 1:
            self.play_around(dead=1 << cell, tune=())
        self._place(cell)

    def _set_unseen(self, is_unseen: bool) -> None:
        self._is_unseen = is_unseen

    def _withdraw(self) -> None:
        self._withdrawn |= 1 << self._placed[-1]
        self.change(placed=self._placed[:-1])

    @property
    def _lifted(self) -> list[Cell]:
        return [cell for cell in self._placed if self.gaps >> cell & 1]

    def judge(self) -> None:
        self._withdrawn &= self.pyramids
        strays, lifted = self._strays, self._lifted
        if len(strays) == 1 and not self._withdrawn:
            if len(lifted) == 1:
                index = self._placed.index(lifted[0])
                self.change(placed=(*self._placed[:index], strays[0], *self._placed[index + 1 :]))
                moved = tr(
                    "That is the new place for {treasure:the}.",
                    treasure=TreasureName(TREASURES[index]),
                )
                self.voice.say(moved, tunes.GOOD)
            elif not lifted and len(self._placed) < len(TREASURES) and not self._doubt():
                self._place(strays[0])
        if len(self._placed) == len(TREASURES) and not (self._lifted or self._doubt()):
            self.finish_chips(self._placed)

    def prompt(self) -> Page:
        if lifted := self._lifted:
            treasure = TREASURES[self._placed.index(lifted[0])]
            say = tr("Put its pyramid back on {treasure:the}.", treasure=TreasureName(treasure))
            view = self.board_view(tr("Cover it again"), lifted[:1], treasure)
            return Page(view, say, tunes.CHIME)
        if doubt := self._doubt():
            cells, caption = doubt
            return Page(
                self.board_view(sentences(caption, tr("Move a chip.")), cells),
                sentences(caption, tr("Move a chip with its pyramid, or press OK to keep it.")),
                tunes.WRONG,
                ok=Action(lambda: self._approved.add(cells), trc("button", "Keep")),
            )
        if self._strays or len(self._placed) == len(TREASURES):
            view = self.board_view(tr("Take this off"), self._strays)
            return Page(view, tr("Take the marked pyramids off again."), tunes.WRONG)
        treasure = TREASURES[len(self._placed)]
        name = TreasureName(treasure)
        if self._is_unseen:
            question = tr("Is that one unseen too?")
            ask_where = partial(self._ask_where, name)
            return Page.aloud(
                Notice("magnet", tr("Try another pyramid"), question),
                hold_ok=Hold(ask_where, question, "magnet", trc("button", "Unseen too")),
                back=Action(lambda: self._set_unseen(False), BACK),
            )
        return Page(
            Progress(name, len(self._placed) / len(TREASURES), treasure, tr("Put a pyramid on it")),
            tr("Put a pyramid on {treasure:the}.", treasure=name),
            ok=Action(lambda: self._set_unseen(True), trc("button", "Not seen?")),
        )

    def _doubt(self) -> tuple[frozenset[Cell], Text] | None:
        doubts: list[tuple[frozenset[Cell], Text]] = [
            (frozenset({one, other}), tr("Two treasures in one block?"))
            for place, one in enumerate(self._placed)
            for other in self._placed[:place]
            if block_of(one) == block_of(other)
        ]
        if (
            len(self._placed) == len(TREASURES)
            and (cell := walled_off(self.plan.layout)) is not None
        ):
            doubts.append((frozenset({cell}), tr("This treasure is walled in")))
        return next((doubt for doubt in doubts if doubt[0] not in self._approved), None)

    def _ask_where(self, treasure: Text) -> None:
        free = [cell for cell in CELLS if cell not in self._placed]
        caption = tr("Point at {treasure:the}", treasure=treasure)
        choice = CellChoice(self.ui, self.board, caption, free, self._place_unseen, frozenset(free))
        for suspect in cells_in(self.bad):
            choice.point_at(suspect)
        self.ui.push(choice)
