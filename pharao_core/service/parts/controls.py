"""The encoder and the buttons. Their drivers call back, so these only open them."""

from typing import TYPE_CHECKING

from pharao_core.i18n.text import tr
from pharao_core.inspection.troubles import DEAD_BUTTON, NO_COUNTS, Trouble
from pharao_core.service.messages import Count, EncoderChanged, IndexPassed
from pharao_core.service.parts.part import PLAY_ON, DevicePart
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
