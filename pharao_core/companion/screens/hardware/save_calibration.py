"""The end of the calibration, and its only step that changes anything."""

from dataclasses import dataclass

from pharao_core.companion import tunes
from pharao_core.companion.commands import Abandon
from pharao_core.companion.context import Context
from pharao_core.companion.page import DONE, Action, Page
from pharao_core.companion.screens.hardware.common import AGAIN, HardwareScreen, named
from pharao_core.companion.views import Notice
from pharao_core.i18n.text import Argument, Joined, sentences, tr, trc, trn
from pharao_core.inspection.disc_learner import LearntDisc
from pharao_core.rules.board import Cell, Mask, cells_in


@dataclass(frozen=True)
class LearntWiring:
    cells: tuple[Cell, ...]  # as `Installation.calibrate` takes them
    silent: Mask
    stuck: Mask  # those of the silent cells that read occupied


class SaveCalibration(HardwareScreen):
    """Shows what was learnt, and saves it at a press."""

    def __init__(
        self, context: Context, wiring: LearntWiring | None, disc: LearntDisc | None = None
    ) -> None:
        super().__init__(context)
        self._wiring, self._disc = wiring, disc
        self._was_refused = False

    def page(self) -> Page:
        if self._was_refused:
            advice = tr("The card is full or read-only. Nothing was changed.")
            return self.trouble(tr("Can't save"), advice, Action(self._save, AGAIN))
        lines: list[Argument] = []
        if wiring := self._wiring:
            moved = sum(before != cell for before, cell in enumerate(wiring.cells))
            changed = trn("{n} sensor remapped", "{n} sensors remapped", moved)
            lines.append(changed if moved else tr("The wiring stays"))
            if wiring.silent:
                lines.append(tr("Silent: {cells}", cells=named(cells_in(wiring.silent))))
        if disc := self._disc:
            lines.append(tr("{counts} counts a turn", counts=disc.counts_per_turn))
        headline = tr("Save this?")
        return Page(
            Notice(None, headline, Joined(tuple(lines), "\n")),
            sentences(*lines, headline),
            tunes.GOOD,
            ok=Action(self._save, trc("button", "Save")),
            back=self.leave,
        )

    def _save(self) -> None:
        context, wiring, disc = self.context, self._wiring, self._disc
        if not self.installation.calibrate(wiring.cells if wiring else None, disc):
            self._was_refused = True
            context.say(None, tunes.WRONG)
            return
        if context.match:  # It is over, and an undo must not bring it back under other cells.
            ranking = context.preferences.ranking
            context.send(Abandon())
            context.remember(ranking=ranking)
        if wiring:
            context.remember(bad_cells=wiring.silent, stuck_cells=wiring.stuck)
        notice = Notice("found", tr("Calibrated"), tr("You can play now."))
        if disc and self.installation.settings_overrule(disc):
            notice = Notice("warning", tr("Saved"), tr("But the settings overrule the disc."))
        context.start_afresh()
        context.push(Calibrated(context, notice))


class Calibrated(HardwareScreen):
    """Says that the calibration is in force, and leads to the first menu."""

    def __init__(self, context: Context, notice: Notice) -> None:
        super().__init__(context)
        self._notice = notice

    def page(self) -> Page:
        notice, done = self._notice, Action(self.context.start_afresh, DONE)
        say = sentences(notice.headline, notice.detail)
        return Page(notice, say, tunes.FOUND, ok=done, back=Action(done.run))
