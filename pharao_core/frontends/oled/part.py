"""Draws the latest view. Views that come while the bus is busy replace each other."""

from collections.abc import Callable
from math import inf
from typing import TYPE_CHECKING

from hardware.reference import DISPLAY_SIZE
from pharao_core.i18n.text import tr
from pharao_core.i18n.translator import Translator
from pharao_core.inspection.troubles import Trouble
from pharao_core.service.messages import Post, Update
from pharao_core.service.parts.part import PLAY_ON, DevicePart, SharedPins, importing
from pharao_core.settings.config import Config
from pharao_core.settings.devices import EXPANDERS
from pharao_core.ui.views import View

if TYPE_CHECKING:
    from hardware.colour_display import ColourDisplay
    from hardware.display import Display

_BRIGHTNESS = {"bright": 1.0, "dim": 0.0, "off": 0.0}
_OLED_SPI_HZ = 4_000_000


class DisplayPart(DevicePart[Config, "Display | ColourDisplay"]):
    """Keeps the display showing the latest update's view, at its brightness."""

    name = "Display"
    alert = Trouble(tr("Display trouble"), PLAY_ON)
    remedy = Trouble(tr("Display trouble"), tr("Check its cable."))

    def __init__(self, post: Post, config: Config, pins: SharedPins) -> None:
        super().__init__(post, config, pins)
        self.on_shown: list[Callable[[], None]] = []  # called on this part's thread
        self._update: Update | None = None
        self._drawn: object = None
        self._brightness: str | None = None
        self._refresh_at = -inf

    def on_update(self, update: Update) -> None:
        self._update, brightness = update, update.snapshot.brightness
        if (update.view, update.translator) != self._drawn or brightness != self._brightness:
            self.wake.set()

    def open(self) -> "Display | ColourDisplay":
        return open_display(self._config, self._pins)

    def _drive(self, driver: "Display | ColourDisplay", now: float) -> float:
        update = self._update
        if update is None:
            return inf
        changed = (update.view, update.translator) != self._drawn
        if changed:
            show(driver, update.view, update.translator)
            self._drawn = update.view, update.translator
        if (brightness := update.snapshot.brightness) != self._brightness:
            if self._brightness is None:  # The display has just been set up.
                self._refresh_at = now + driver.refresh_ms
            driver.set_brightness(_BRIGHTNESS[brightness])
            (driver.sleep if brightness == "off" else driver.wake)()
            self._brightness, changed = brightness, True
        if changed:
            for callback in self.on_shown:
                callback()
        # This also notices an unplugged display on a still screen.
        if now >= self._refresh_at and driver.refresh(give_way=self.wake.is_set):
            self._refresh_at = now + driver.refresh_ms
        return self._refresh_at if self._update is update else now

    def _release(self) -> None:
        self._drawn = self._brightness = None
        super()._release()


def open_display(config: Config, pins: SharedPins) -> "Display | ColourDisplay":
    """Once this has succeeded, Pillow can be imported too."""
    own = config.display
    if own.has_colour:
        with importing("Display", "luma.lcd Pillow"):
            from hardware.colour_display import ColourDisplay
        with pins.borrow() as factory:
            return ColourDisplay(factory, own.driver, own.pins, own.panel_width, own.flip)
    with importing("Display", "luma.oled Pillow smbus2"):
        import PIL.ImageDraw  # noqa: F401

        from hardware.display import Display
    if own.is_on_spi:
        with pins.borrow() as factory:
            from hardware.spi import PanelWires

            wires = PanelWires(factory, own.pins, f"Display {own.driver.upper()}", _OLED_SPI_HZ)
        return Display(own.driver, flip=own.flip, wires=wires)
    shares_bus = EXPANDERS.is_fitted(config) and config.board.bus == own.bus
    return Display(
        own.driver, bus=own.bus, address=own.address, flip=own.flip, shares_bus=shares_bus
    )


def show(display: "Display | ColourDisplay", view: View, translator: Translator) -> None:
    from pharao_core.frontends.oled.layouts import render, render_in_colour

    is_oled = display.size == DISPLAY_SIZE
    display.show(
        render(view, translator) if is_oled else render_in_colour(view, translator, display.size)
    )
