"""The hardware menu, and the items that lead to it."""

from collections.abc import Callable

from pharao_core.i18n.text import Argument, Joined, Text, Verbatim, sentences, tr, trc, trn
from pharao_core.inspection.disc_learner import LearntDisc
from pharao_core.inspection.troubles import Trouble, cell_list
from pharao_core.narration import tunes
from pharao_core.rules.board import CELLS, cells_in
from pharao_core.screens.hardware.calibration import ClearTheBoard, TurnTheDisc
from pharao_core.screens.hardware.checks import LiveView, SelfTest
from pharao_core.screens.hardware.common import Build, HardwareScreen, LearntWiring
from pharao_core.screens.menu import Carousel, Chooser, Item, OnePage, SessionScreen
from pharao_core.session.installation import Installation
from pharao_core.session.session import Session
from pharao_core.ui.page import DONE, Action, Page, Ui
from pharao_core.ui.views import Notice

_HARDWARE = tr("Hardware")


def hardware_items(ui: Ui, session: Session) -> list[Item]:
    """The way into the hardware menu, where there is one."""
    menu = _menu(ui, session)
    return [menu.way_in(_HARDWARE, tr("Test and calibrate"))] if menu else []


def with_offers(ui: Ui, session: Session, games: list[Item]) -> list[Item]:
    """Adds to the first menu: for a new build until a game is won on it, and after a loss."""
    menu = _menu(ui, session)
    if menu and menu.installation.needs_calibration == "lost":
        return [menu.calibration_item(tr("Its calibration was lost")), *games]
    if menu and menu.installation.needs_calibration == "new" and not session.records.wins:
        why = tr("Newly built? Test and calibrate it")
        return [*games, menu.way_in(tr("Check the board"), why)]
    return games


def _menu(ui: Ui, session: Session) -> "HardwareMenu | None":
    installation = session.features.installation
    return HardwareMenu(ui, session, installation) if installation else None


class HardwareMenu(SessionScreen, Chooser):
    """Self-test, live view, calibration and the version."""

    title = _HARDWARE

    def __init__(self, ui: Ui, session: Session, installation: Installation) -> None:
        super().__init__(ui, session)
        self.installation = installation
        self.build: Build = Build(session.board, installation, self._offer_to_save)

    def way_in(self, label: Text, explanation: Text) -> Item:
        return Item(label, "magnet", lambda: self.ui.push(self), explanation)

    def items(self) -> list[Item]:
        ui, build, is_playing = self.ui, self.build, self.session.game_is_on
        self_test = ui.opener(
            SelfTest, build, is_playing, not self.session.memory.preferences.volume
        )
        items = [
            Item(tr("Self-test"), "found", self_test, tr("Finds what to fix")),
            Item(tr("Sensors"), "magnet", ui.opener(LiveView, build), tr("See them live")),
            self.calibration_item(tr("Learns wiring and disc")),
        ]
        has_wiring = self.installation.needs_calibration != "lost"
        if self.board.has_encoder and has_wiring and not is_playing:
            disc = ui.opener(TurnTheDisc, build)
            items.append(Item(tr("Calibrate the disc"), "turn", disc, tr("Keeps the wiring")))
        version = Verbatim(self.installation.version)
        return [
            *items,
            Item(tr("Version"), "robot", self._tells(Verbatim("Pharao"), version), version),
        ]

    def calibration_item(self, explanation: Text) -> Item:
        run = self.ui.opener(ClearTheBoard, self.build)
        if self.session.game_is_on:  # Clearing the board would give the chips away.
            explanation = tr("Not during a game")
            run = self._tells(explanation, tr("End it or give it up first."))
        return Item(tr("Calibrate"), "pyramid", run, explanation)

    def _tells(self, headline: Text, detail: Text) -> Callable[[], None]:
        notice = Notice(None, headline, detail)
        return self.ui.opener(Carousel, [(notice, notice.spoken)])

    def _offer_to_save(self, wiring: LearntWiring | None, disc: LearntDisc | None) -> None:
        self.ui.swap(SaveCalibration(self, wiring, disc))


class SaveCalibration(HardwareScreen):
    """Shows what was learnt, and saves it at a press. No earlier step changes anything."""

    def __init__(
        self, menu: HardwareMenu, wiring: LearntWiring | None, disc: LearntDisc | None
    ) -> None:
        super().__init__(menu.ui, menu.build)
        self._session, self._wiring, self._disc = menu.session, wiring, disc

    def prompt(self) -> Page:
        lines: list[Argument] = []
        if wiring := self._wiring:
            moved = sum(wiring.cells[cell] != cell for cell in CELLS)
            changed = trn("{n} sensor remapped", "{n} sensors remapped", moved)
            lines.append(changed if moved else tr("The wiring stays"))
            if wiring.silent:
                lines.append(tr("Silent: {cells}", cells=cell_list(cells_in(wiring.silent))))
        if disc := self._disc:
            lines.append(tr("{counts} counts a turn", counts=disc.counts_per_turn))
        headline = tr("Save this?")
        return Page(
            Notice(None, headline, Joined(tuple(lines), "\n")),
            sentences(*lines, headline),
            tunes.GOOD,
            ok=Action(self._save, trc("button", "Save")),
        )

    def try_again(self) -> None:
        self._save()

    def _save(self) -> None:
        session, wiring, disc = self._session, self._wiring, self._disc
        if not self.installation.calibrate(wiring.cells if wiring else None, disc):
            advice = tr("The card is full or read-only. Nothing was changed.")
            self.trouble = Trouble(tr("Can't save"), advice)
            self.voice.say(None, tunes.WRONG)
            return
        session.clear_table()  # An undo must not bring a finished game back under other cells.
        if wiring:
            known = session.memory.board
            known.bad_cells, known.stuck_cells = wiring.silent, wiring.stuck
        notice = Notice("found", tr("Calibrated"), tr("You can play now."))
        if disc and self.installation.settings_overrule(disc):
            notice = Notice("warning", tr("Saved"), tr("But the settings overrule the disc."))
        done = Action(self.ui.pop, DONE)
        page = Page.aloud(notice, tunes.FOUND, ok=done, back=Action(self.ui.pop))
        self.ui.push(OnePage(self.ui, page))
