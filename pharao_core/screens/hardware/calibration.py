"""The calibration: an empty board, one pyramid on each cell in turn, and a few turns of the disc.

The learner takes the cells as they read at present for its inputs. So the calibration in force
is its reference, and a board that is wired as that says needs one lap.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from pharao_core.i18n.text import Text, sentences, tr, trc
from pharao_core.inspection import wiring_learner
from pharao_core.inspection.disc_learner import PASSES, DiscStep
from pharao_core.inspection.troubles import NO_COUNTS, CannotLearn, cell_list
from pharao_core.narration import tunes
from pharao_core.records import replace
from pharao_core.rules.board import ALL_CELLS, CELLS, Cell, Mask, cell_name, cells_in, mask_of
from pharao_core.screens.board_pages import link_down, square_up
from pharao_core.screens.hardware import common
from pharao_core.ui.page import BACK, Action, Page, Ui
from pharao_core.ui.views import ButtonLabel, ButtonLabels, Progress

_SPARE_POLL_MS = 100


class _Step(common.HardwareScreen):
    def _inputs(self, occupied: Mask) -> int:
        """With the spare ones, which are no part of the board, and so wake no screen."""
        self.clock.wake_at(self.clock.now + _SPARE_POLL_MS)
        return occupied | self.installation.spare_inputs

    @contextmanager
    def _noting_trouble(self) -> Iterator[None]:
        try:
            yield
        except CannotLearn as error:
            self.trouble = error.trouble
            self.facts = error.facts or self.installation.inputs_of(error.bits)


class ClearTheBoard(_Step):
    """Waits for an empty board, or for the word that it is empty."""

    def __init__(self, ui: Ui, build: common.Build) -> None:
        super().__init__(ui, build)
        self.try_again()

    def try_again(self) -> None:
        self._empty, self.trouble = wiring_learner.EmptyBoard(), None

    def advance(self) -> None:
        empty, occupied, now = self._empty, self.board.occupied, self.clock.now
        if occupied is None:
            self.try_again()
        if occupied is None or self.trouble:
            return
        with self._noting_trouble():
            empty.see(now, self._inputs(occupied))
        if empty.stuck is not None:
            self.ui.swap(WalkTheCells(self.ui, self.build, empty.stuck))
        else:
            self.clock.wake_at(
                empty.watching_until or now + wiring_learner.EMPTY_MS - empty.steady.held_ms
            )

    def prompt(self) -> Page:
        if (occupied := self.board.occupied) is None:
            return link_down()
        insist = Action(lambda: self._empty.insist(self.clock.now), trc("button", "It's empty"))
        return Page(
            common.sensor_view(occupied, tr("Take all the pyramids off")),
            tr("Take all the pyramids off, and keep one at hand."),
            ok=insist if self._empty.watching_until is None else None,
        )


class WalkTheCells(_Step):
    """Asks for the pyramid on one cell after another. Prev takes a cell back."""

    def __init__(self, ui: Ui, build: common.Build, stuck: int) -> None:
        super().__init__(ui, build)
        self._stuck = stuck
        self._learner = wiring_learner.WiringLearner(stuck)

    def advance(self) -> None:
        learner = self._learner
        if self.board.occupied is not None and not self.trouble:
            wanted = learner.wanted
            learner.see(self.clock.now, self._inputs(self.board.occupied))
            if learner.wanted != wanted:
                self.clock.note_use()
            self.clock.wake_at(self.clock.now + learner.rest_left_ms)
        if learner.wanted is None:
            cells = learner.cells()
            stuck = mask_of(cells[bit] for bit in cells_in(self._stuck)) & ALL_CELLS
            wiring = common.LearntWiring(cells, learner.silent, stuck)
            if self.board.has_encoder:
                self.ui.swap(TurnTheDisc(self.ui, self.build, wiring))
            else:
                self.build.on_learnt(wiring, None)

    def prompt(self) -> Page:
        learner, cell = self._learner, self._learner.todo[0]
        if self.board.occupied is None:
            return link_down()
        name, doubt = cell_name(cell), self._doubt()
        progress = tr("{count} of 48", count=len(CELLS) - len(learner.todo))
        if learner.second_lap:
            progress = tr("Second lap: {count} to go", count=len(learner.todo))
        view = common.sensor_view(
            1 << cell, tr("Pyramid on {cell}", cell=name), doubt or progress, cell
        )
        is_there = trc("button", "It's there")
        prev = ButtonLabel() if learner.bit_of else None
        hints = ButtonLabels(prev=prev, ok=ButtonLabel(is_there), back=ButtonLabel(BACK))
        return Page(
            replace(view, hints=hints),
            self._speech(cell, doubt),
            tunes.WRONG if doubt else tunes.GO,
            move=self._move,
            ok=Action(self._insist, is_there),
        )

    def _speech(self, cell: Cell, doubt: Text | None) -> Text:
        if doubt:
            insist = tr("If the pyramid does stand on {cell}, press OK.", cell=cell_name(cell))
            return sentences(doubt, insist)
        if self._learner.bit_of:
            return cell_list([cell])
        return tr(
            "Put one pyramid where the display shows it, and move it on at each beep."
            " If a cell does not answer, press OK."
        )

    def _doubt(self) -> Text | None:
        if (doubt := self._learner.doubt()) is None:
            return None
        if doubt.bits.bit_count() > 1:
            return tr("Use only one")
        if doubt.rival is None:
            return tr("Is it there?")
        return tr("That reads as {cell}", cell=cell_name(doubt.rival))

    def _move(self, step: int) -> None:
        if step < 0:
            self._learner.back()

    def _insist(self) -> None:
        if self._learner.wanted is not None:
            with self._noting_trouble():
                self._learner.insist()


_TURNS = {
    DiscStep.TURN: (tr("Once round"), tr("Clockwise, until it stands as now")),
    DiscStep.TURN_BACK: (tr("Once back"), tr("Anticlockwise, until it stands as now")),
}


class TurnTheDisc(_Step):
    """Leads through the disc learner's steps. If they fail, a wiring just learnt can be kept."""

    def __init__(
        self, ui: Ui, build: common.Build, wiring: common.LearntWiring | None = None
    ) -> None:
        super().__init__(ui, build)
        self._wiring = wiring
        if wiring:
            self.skip = Action(partial(build.on_learnt, wiring, None), trc("button", "Skip"))
        self.try_again()

    def try_again(self) -> None:
        self.learner = self.installation.disc_learner()
        self.trouble, self.facts = None, ""

    def advance(self) -> None:
        if not self.board.has_encoder:
            self.trouble = NO_COUNTS
        if self.trouble:
            return
        with self._noting_trouble():
            self.learner.see(self.installation.raw_count, self.installation.take_index_passes())
        if self.learner.result:
            self.build.on_learnt(self._wiring, self.learner.result)

    def prompt(self) -> Page:
        step = self.learner.step
        if step is DiscStep.SQUARE:
            return square_up(self._confirm)
        if step is DiscStep.SPIN:
            headline, detail = tr("Keep turning"), tr("Clockwise, about three turns")
            bar = Progress(headline, len(self.learner.passes) / PASSES, "turn", detail)
            return Page.aloud(bar, tunes.GO)
        return common.ask_for_turn(*_TURNS[step], tunes.GO, self._confirm)

    def _confirm(self) -> None:
        with self._noting_trouble():
            self.learner.confirm()
