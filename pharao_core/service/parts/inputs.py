"""The small inputs: the encoder, the buttons, and the Pi's alarm for low voltage."""

from math import inf
from pathlib import Path
from typing import TYPE_CHECKING

from hardware.power import low_voltage
from pharao_core.errors import log
from pharao_core.i18n.text import tr
from pharao_core.inspection.troubles import DEAD_BUTTON, NO_COUNTS, Trouble
from pharao_core.service.messages import Count, EncoderChanged, IndexPassed, Post
from pharao_core.service.parts.part import PLAY_ON, DevicePart, Part
from pharao_core.session.commands import Press
from pharao_core.settings.config import ButtonsConfig, DiscConfig

if TYPE_CHECKING:
    from hardware.buttons import Buttons
    from hardware.encoder import Encoder


class EncoderPart(DevicePart[DiscConfig, "Encoder"]):
    name, remedy = "Encoder", NO_COUNTS
    alert = Trouble(tr("Turns go unseen"), tr("Press OK after each turn."))

    def open(self) -> "Encoder":
        with self._pins.borrow() as factory:
            from hardware.encoder import Encoder

            return Encoder(
                factory,
                self._config.pins,
                on_count=lambda raw: self._post(Count(raw)),
                on_index=lambda raw: self._post(IndexPassed(raw)),
                on_error=self._on_error,
                flag_level=self._config.index == "high",
            )

    def _report(self, failing: bool) -> None:
        self._post(EncoderChanged(working=not failing))
        super()._report(failing)


class ButtonsPart(DevicePart[ButtonsConfig, "Buttons"]):
    name, remedy = "Buttons", DEAD_BUTTON
    alert = Trouble(tr("Button trouble"), PLAY_ON)

    def open(self) -> "Buttons":
        with self._pins.borrow() as factory:
            from hardware.buttons import Buttons

            return Buttons(
                factory,
                self._config.pins,
                on_change=lambda name, down: self._post(Press(name, down)),
                on_error=self._on_error,
                debounce_ms=self._config.debounce_ms,
            )


_EVERY_MS = 1500  # The Pi holds its alarm for 2 s.
WEAK_SUPPLY = Trouble(tr("Low voltage"), tr("Use a stronger supply or a shorter cable."))
FLAT_BANK = Trouble(tr("Low voltage"), tr("Charge the power bank. The game is kept."))


class SupplyWatch(Part):
    """Warns of low voltage. A box on the disc runs on a power bank, and gets other advice."""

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
