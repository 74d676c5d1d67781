"""What may cover any screen for a moment: a part that has failed, or a phone's pairing code."""

from math import inf

from pharao_core.i18n.text import Joined, Verbatim, tr
from pharao_core.inspection.troubles import Trouble
from pharao_core.narration import tunes
from pharao_core.ui.buttons import KEEP_HOLDING
from pharao_core.ui.notices import NoticeQueue
from pharao_core.ui.page import Clock, Hold
from pharao_core.ui.views import Notice, Progress, View
from pharao_core.ui.voice import Voice

BEING_PAIRED = Notice("phone", tr("A phone is being paired"))  # what pages show for the code
_FAULT_MS = 3500
_NUDGE_MS = 1500
_PAIRING_MS = 20_000
_AGAIN_MS = 300_000  # the same fault is announced at most this often


class Alerts:
    """The notices that cover any screen: faults, the pairing code, and "keep holding"."""

    def __init__(self, clock: Clock, voice: Voice) -> None:
        self.notices = NoticeQueue()
        self.is_pairing = False  # the code is what `view` gave last
        self._clock, self._voice = clock, voice
        self._pairing: Notice | None = None
        self._pairing_until = -inf
        self._nudge: Progress | None = None
        self._nudge_until = -inf
        self._told_at: dict[Trouble, float] = {}

    def view(self, is_restoring: bool) -> View | None:
        """The pairing code leaves after a while, and gives way to the hole's way back."""
        clock = self._clock
        is_due = self._pairing is not None and not clock.waited_until(self._pairing_until)
        self.is_pairing = is_due and not is_restoring
        if self.is_pairing:
            self.notices.hide()
            return self._pairing
        self.notices.show(clock.now)
        clock.wake_at(self.notices.wake_at)
        return self.notices.view or (None if clock.waited_until(self._nudge_until) else self._nudge)

    def dismiss(self) -> bool:
        """Takes an alert off the display. Returns whether there was one, to use up the press."""
        self._nudge_until = -inf
        if self.is_pairing:
            self._pairing = None
        elif self.notices:
            self.notices.skip()
        else:
            return False
        return True

    def report(self, trouble: Trouble) -> None:
        if self._clock.now >= self._told_at.get(trouble, -inf) + _AGAIN_MS:
            self._told_at[trouble] = self._clock.now
            notice = Notice("warning", trouble.headline, trouble.advice)
            self._voice.say(notice.spoken, tunes.WRONG)
            self.notices.add(notice, _FAULT_MS)

    def show_pairing(self, code: str | None, address: str | None) -> None:
        if code is None:
            self._pairing = None
            return
        if not self.is_pairing:
            self._voice.say(None, tunes.CHIME)
        self._pairing = _pairing_notice(code, address)
        self._pairing_until = self._clock.now + _PAIRING_MS

    def nudge(self, hold: Hold) -> None:
        """A button that wants a long press was only tapped."""
        self._nudge = Progress(KEEP_HOLDING, 0.1, hold.picture)
        self._nudge_until = self._clock.now + _NUDGE_MS
        self._voice.say(KEEP_HOLDING)


def _pairing_notice(code: str, address: str | None) -> Notice:
    if address is None:
        return Notice(None, Verbatim(code), tr("Type this on the phone"))
    # Capitals make a smaller QR code, and so one with larger dots.
    link = f"http://{address}/{code.replace(' ', '')}".upper()
    return Notice(None, Verbatim(code), Joined((tr("Scan, or type it at"), address), "\n"), link)
