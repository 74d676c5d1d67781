"""Checking a build: the self-test, and the live view of the sensors and the disc."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import partial

from pharao_core.i18n.text import Argument, Joined, Text, sentences, tr, trc, trn
from pharao_core.inspection import troubles
from pharao_core.inspection.troubles import Trouble, about_sensors, judge_still_board
from pharao_core.narration import tunes
from pharao_core.rules.board import Cell, cell_name
from pharao_core.screens.board_pages import link_down
from pharao_core.screens.hardware import common
from pharao_core.screens.menu import Carousel, CarouselPage
from pharao_core.ui.page import BACK, Action, Page, Ui
from pharao_core.ui.views import ButtonLabel, ButtonLabels, Notice, View

MUTED = Trouble(tr("Sound off"), tr("So it was not tested."), needs_fixing=False)
WRONG_CELLS = Trouble(tr("Wrong cells"), tr("Choose Calibrate in this menu."))
WRONG_ANGLE = Trouble(tr("Wrong angle"), tr("Choose Calibrate in this menu."))
LOST = Trouble(tr("Calibration lost"), tr("Choose Calibrate in this menu."))


def result_pages(found: Sequence[Trouble]) -> list[CarouselPage]:
    """The verdict, then what to fix, then what is only worth knowing."""
    listed = sorted(dict.fromkeys(found), key=lambda trouble: not trouble.needs_fixing)
    more = tr("The arrows show more.") if listed else None
    verdict = Notice("found", tr("Nothing to fix"), more)
    if count := sum(trouble.needs_fixing for trouble in listed):
        verdict = Notice("warning", trn("{n} thing to fix", "{n} things to fix", count), more)
    notices = [verdict, *(Notice(None, trouble.headline, trouble.advice) for trouble in listed)]
    return [(notice, notice.spoken) for notice in notices]


_WATCH_MS = 1000
_BY_EYE_DEGREES = 25


class SelfTest(common.HardwareScreen):
    """Goes through its steps, and ends on the troubles. In a game it has nothing moved."""

    def __init__(self, ui: Ui, build: common.Build, is_in_a_game: bool, is_muted: bool) -> None:
        super().__init__(ui, build)
        self._troubles: list[Trouble] = []
        self._began_at = self.clock.now
        self._count_before = 0
        self._steps: deque[Callable[[], Page]] = deque(
            [self._watching, partial(self._button, -1), partial(self._button, 1)]
        )
        if self.installation.needs_calibration == "lost":
            self._note(LOST)
        if self.installation.has_sound:
            if is_muted:
                self._note(MUTED)
            else:
                self._steps.append(self._sound)
        if not is_in_a_game and self.board.occupied is not None:
            self._steps.append(self._cells)
        if not is_in_a_game and self.board.has_encoder:
            self._steps.append(self._disc)

    def advance(self) -> None:
        occupied = self.board.occupied
        if occupied is None:
            self._note(troubles.NO_SIGNAL)
        if self._steps and self._steps[0] == self._watching:
            if not self.clock.waited_until(self._began_at + _WATCH_MS):
                return
            if occupied is not None:
                scans = [*self.installation.scans_since(self._began_at), occupied]
                state, cells = judge_still_board(scans, self.board.bad_cells)
                self._note(about_sensors(state, cells))
            self._end_step()
        if self._steps and self._steps[0] == self._cells and occupied is None:
            self._end_step()
        if not self._steps:
            pages = result_pages([*self.installation.troubles(), *self._troubles])
            self.ui.swap(Carousel(self.ui, pages))

    def prompt(self) -> Page:
        return self._steps[0]()

    def _note(self, trouble: Trouble | None) -> None:
        if trouble and trouble not in self._troubles:
            self._troubles.append(trouble)

    def _end_step(self, trouble: Trouble | None = None) -> None:
        self._note(trouble)
        self._steps.popleft()
        self._count_before = self.installation.raw_count

    def _question(self, view: View, say: Text, if_not: Trouble) -> Page:
        return Page(
            view,
            say,
            tunes.FOUND,
            next=Action(partial(self._end_step, if_not), trc("button", "No")),
            ok=Action(self._end_step, trc("button", "Yes")),
        )

    def _watching(self) -> Page:
        headline = tr("Keep the board still")
        return Page(Notice("magnet", headline), headline)

    def _button(self, wanted: int) -> Page:
        """OK has led here and back leads away, so only prev and next are left to try."""
        ask = tr("Press the left arrow.") if wanted < 0 else tr("Press the right arrow.")
        fails, arrow = trc("button", "It fails"), ButtonLabel()
        hints = ButtonLabels(
            arrow if wanted < 0 else None,
            arrow if wanted > 0 else None,
            ButtonLabel(fails),
            ButtonLabel(BACK),
        )

        def pressed(step: int) -> None:
            if step == wanted:
                self._end_step()

        return Page(
            Notice(None, tr("Buttons"), ask, hints=hints),
            ask,
            tunes.TICK,
            move=pressed,
            ok=Action(partial(self._end_step, troubles.DEAD_BUTTON), fails),
        )

    def _sound(self) -> Page:
        question = tr("Did you hear that?")
        return self._question(Notice("speaker", question), question, troubles.NO_SOUND)

    def _cells(self) -> Page:
        ask, question = tr("Move a pyramid."), tr("Is the picture right?")
        view = common.sensor_view(self.board.occupied or 0, ask, question)
        return self._question(view, sentences(ask, question), WRONG_CELLS)

    def _disc(self) -> Page:
        return common.ask_for_turn(
            tr("A quarter turn"), tr("Clockwise"), tunes.TURN, self._judge_turn
        )

    def _judge_turn(self) -> None:
        counts = self.installation.raw_count - self._count_before
        degrees = self.installation.degrees_of(counts)
        if abs(counts) <= 1:  # One dead channel rocks the count.
            self._end_step(troubles.NO_COUNTS)
        else:
            self._end_step(None if abs(degrees - 90) <= _BY_EYE_DEGREES else WRONG_ANGLE)


_OPEN_MS = 600_000  # or a flaky sensor would beep all night


class LiveView(common.HardwareScreen):
    """Draws the sensors, names the latest change, and beeps high for a magnet, low without."""

    def __init__(self, ui: Ui, build: common.Build, open_ms: float = _OPEN_MS) -> None:
        super().__init__(ui, build)
        self._occupied = self.board.occupied
        self._changed: Cell | None = None
        self._until = self.clock.now + open_ms

    def advance(self) -> None:
        before = self._occupied
        self._occupied = occupied = self.board.occupied
        if self.clock.waited_until(self._until):
            self.ui.pop()
        elif occupied is not None and before is not None and occupied != before:
            self.clock.note_use()
            came = occupied & ~before
            self._changed = (came or before ^ occupied).bit_length() - 1
            self.voice.say(None, tunes.HIGH if came else tunes.LOW)

    def prompt(self) -> Page:
        cell = self._changed
        if (occupied := self.board.occupied) is None:
            return link_down()
        lines: list[Argument] = []
        if cell is not None:
            name, is_on = cell_name(cell), occupied >> cell & 1
            lines.append(tr("{cell} on", cell=name) if is_on else tr("{cell} off", cell=name))
        if self.board.has_encoder:
            lines.append(tr("Disc {degrees}°", degrees=round(self.board.degrees) % 360))
        caption = tr("{count} of 48", count=occupied.bit_count())
        return Page(
            common.sensor_view(
                occupied, caption, Joined(tuple(lines), "\n") if lines else None, cell
            ),
            tr("Move a pyramid, and watch the picture."),
            ok=Action(self.ui.pop),
        )
