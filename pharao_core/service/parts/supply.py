"""Warns on the display when the Pi reports low voltage."""

from math import inf
from pathlib import Path

from hardware.power import low_voltage
from pharao_core.errors import log
from pharao_core.i18n.text import tr
from pharao_core.inspection.troubles import Trouble
from pharao_core.service.messages import Post
from pharao_core.service.parts.part import Part

_EVERY_MS = 1500  # The Pi holds its alarm for 2 s.
WEAK_SUPPLY = Trouble(tr("Low voltage"), tr("Use a stronger supply or a shorter cable."))
FLAT_BANK = Trouble(tr("Low voltage"), tr("Charge the power bank. The game is kept."))


class SupplyWatch(Part):
    """A box on the disc runs on a power bank, and gets other advice."""

    name = "Power"

    def __init__(self, post: Post, sysfs: Path, on_disc: bool) -> None:
        super().__init__(post)
        self._sysfs, self._trouble = sysfs, FLAT_BANK if on_disc else WEAK_SUPPLY
        self._state: str | None = None
        self._is_low = False

    def _work(self, now: float) -> float:
        before, self._state = self._state, low_voltage(self._sysfs)
        is_low = self._state == "now" or (before, self._state) == ("no", "earlier")
        if is_low and not self._is_low:
            self._post(self._trouble)
            log.warning("Power: the Pi reports low voltage")
        self._is_low = is_low
        return now + _EVERY_MS if self._state else inf
