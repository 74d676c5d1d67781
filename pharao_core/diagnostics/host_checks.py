"""The doctor's findings, and its checks of the computer: files, rights, power and buses."""

import os
import re
import shutil
from collections.abc import Iterator
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import NamedTuple

from hardware.power import low_voltage
from hardware.reference import I2C_HZ
from pharao_core.diagnostics.hardware import HostInfo
from pharao_core.errors import BadInput
from pharao_core.frontends.terminal.console import say
from pharao_core.i18n.text import tr
from pharao_core.inspection.troubles import Trouble
from pharao_core.rules.board import CELLS
from pharao_core.service.parts.inputs import WEAK_SUPPLY
from pharao_core.settings import calibration as stored
from pharao_core.settings.config import Config
from pharao_core.settings.devices import ENCODER, EXPANDERS, I2C_DISPLAY, PICO, fitted
from pharao_core.storage.damage import UNREADABLE, is_damage
from pharao_core.storage.database import FILE_NAME
from pharao_core.storage.folder import reading


class Severity(StrEnum):
    OK = "ok"
    NOTE = "note"  # worth knowing, but play can begin
    FIX = "FIX"
    SKIPPED = "-"


class Finding(NamedTuple):
    """The result of checking one part, with advice if it needs any."""

    status: Severity
    part: str
    text: str

    def __str__(self) -> str:
        return f"{self.status:<5}{self.part:<12}{self.text}"

    def show(self) -> None:
        say(str(self), indent=len(str(self)) - len(self.text))


ok, note = partial(Finding, Severity.OK), partial(Finding, Severity.NOTE)
fix, skipped = partial(Finding, Severity.FIX), partial(Finding, Severity.SKIPPED)


_LEAST_FREE_MIB = 50
_INSTALL_AGAIN = tr("Run the installer again, and restart the Pi.")
HOST_TROUBLES = {
    "Power": WEAK_SUPPLY,
    "Groups": Trouble(tr("No access"), _INSTALL_AGAIN),
    "UART": Trouble(tr("UART not set up"), _INSTALL_AGAIN),
    "I2C": Trouble(tr("I2C not set up"), _INSTALL_AGAIN),
}


def check_data_folder(data_dir: Path) -> Finding:
    part = "Data folder"
    nearest = next(p for p in (data_dir, *data_dir.absolute().parents) if os.access(p, os.F_OK))
    if not (nearest.is_dir() and os.access(nearest, os.W_OK | os.X_OK)):
        return fix(
            part,
            f"{data_dir} can't be written, so no game would be kept. Check its owner and that "
            "the card is not read-only, or give another --data-dir.",
        )
    if (free := shutil.disk_usage(nearest).free >> 20) < _LEAST_FREE_MIB:
        return fix(part, f"{data_dir} has only {free} MiB free. Make room on the card.")
    if nearest != data_dir:
        return ok(part, f"{data_dir} will be made when it is first needed")
    if not (data_dir / FILE_NAME).exists():
        return ok(part, f"{data_dir}, with no games yet")
    try:
        with reading(data_dir) as database:
            database.check()
    except BadInput as error:
        return fix(part, str(error))
    except UNREADABLE as error:
        advice = "Check its owner."
        if is_damage(error):
            advice = "Restore a backup, or let the service set it aside and save what it can."
        return fix(part, f"{data_dir / FILE_NAME} can't be read ({error}). {advice}")
    return ok(part, f"{data_dir}, and {FILE_NAME} is sound")


def check_calibration(data_dir: Path, config: Config) -> tuple[Finding, stored.Calibration]:
    """Also gives the calibration to go on with."""
    part = "Calibration"
    try:
        learnt = stored.load_calibration(data_dir)
    except BadInput as error:
        return fix(part, str(error)), stored.Calibration().overruled_by(config.disc)
    used = learnt.overruled_by(config.disc)
    if learnt.origin == "lost":
        text = "a damaged one was set aside. Run `pharao calibrate`, or restore a backup."
        return fix(part, text), used
    if learnt.origin == "default":
        text = "none, so the default wiring is assumed. `pharao calibrate` learns yours."
        return note(part, text), used
    if overruled := overruling(learnt, config):
        return note(part, overruled), used
    disc = f"; {disc_words(used)}" if ENCODER.is_fitted(config) else ""
    return ok(part, wiring_words(used) + disc), used


def wiring_words(calibration: stored.Calibration) -> str:
    moved = sum(calibration.wiring.cells[cell] != cell for cell in CELLS)
    return f"{moved} sensors wired in an order of their own" if moved else "the reference wiring"


def disc_words(calibration: stored.Calibration) -> str:
    degrees = calibration.index_degrees
    return (
        f"{calibration.counts_per_turn} counts a turn"
        + (", reversed" if calibration.reverse else "")
        + ("" if degrees is None else f", index at {degrees:.0f} degrees")
    )


def overruling(learnt: stored.Calibration, config: Config) -> str | None:
    used = learnt.overruled_by(config.disc)
    keys = [k for k in ("counts_per_turn", "reverse") if getattr(used, k) != getattr(learnt, k)]
    if not keys:
        return None
    return (
        f"the settings overrule the calibration ({disc_words(learnt)}). To use it, remove "
        f"{' and '.join(keys)} under [disc]."
    )


def check_host(host: HostInfo, config: Config) -> Iterator[Finding]:
    """The checks that touch no device, and so can run beside the service or inside it."""
    yield from check_pi(host, config)
    if PICO.is_fitted(config) and is_header_uart(host, config.board.port):
        yield check_uart(host)
    if EXPANDERS.is_fitted(config):
        yield check_i2c(host, config.board.bus, has_sensors=True)
    elif I2C_DISPLAY.is_fitted(config):
        yield check_i2c(host, config.display.bus)


def host_troubles(config: Config) -> list[Trouble]:
    """For the menu's self-test."""
    findings = check_host(HostInfo(), config)
    return [HOST_TROUBLES[each.part] for each in findings if each.status is Severity.FIX]


def check_pi(host: HostInfo, config: Config) -> Iterator[Finding]:
    if (model := host.model) is None:
        return
    supply = "Use a stronger supply or a shorter cable."
    match low_voltage(host.root / "sys"):
        case "now":
            yield fix("Power", f"the voltage is too low. {supply}")
        case "earlier":
            yield note("Power", f"the voltage has been too low since the Pi started. {supply}")
        case "no":
            yield ok("Power", f"enough for this {model}")
    if account := host.account():
        needed = {group for device in fitted(config) for group in device.groups}
        lacking = sorted(account.lacks & needed)
        if to_join := [group for group in lacking if group not in account.listed_in]:
            yield fix(
                "Groups",
                f"{account.name} is not in {', '.join(to_join)}. Run `sudo usermod -aG "
                f"{','.join(to_join)} {account.name}` and log in again.",
            )
        elif lacking:
            yield fix("Groups", f"this login began before joining {lacking[0]}. Log in again.")
        else:
            yield ok("Groups", f"{account.name} may use the devices")


def check_i2c(host: HostInfo, bus: int, has_sensors: bool = False) -> Finding:
    if not host.has(f"dev/i2c-{bus}"):
        advice = 'On this computer, set driver = "none" under [display].'
        if host.model or has_sensors:
            advice = "Run `sudo raspi-config nonint do_i2c 0` and reboot."
        return fix("I2C", f"off: there is no /dev/i2c-{bus}. {advice}")
    if has_sensors and host.slows_its_buses():
        return fix(
            "I2C",
            "it slows down while the Pi is idle, which delays the scans. Run the installer with "
            "this --board, which sets core_freq_min, and reboot.",
        )
    if (hz := host.i2c_hz(bus)) is None:
        return ok("I2C", f"/dev/i2c-{bus} is on, at a speed that it doesn't tell")
    if hz < I2C_HZ:
        return fix(
            "I2C",
            f"slow: {hz // 1000} kHz makes the display lag. Add dtparam=i2c_arm_baudrate={I2C_HZ} "
            "to /boot/firmware/config.txt and reboot.",
        )
    return ok("I2C", f"/dev/i2c-{bus} at {hz // 1000} kHz")


def is_header_uart(host: HostInfo, port: str | None) -> bool:
    on_header = re.fullmatch("serial0|ttyAMA0|ttyS0", Path(port or "serial0").name)
    return bool(on_header and host.model)


def check_uart(host: HostInfo) -> Finding:
    if not host.uart_is_on():
        return fix(
            "UART",
            "off. Unless the Pico is on USB, run `sudo raspi-config nonint do_serial_hw 0` and "
            "reboot.",
        )
    if console := host.console_now():
        advice = "cmdline.txt no longer asks for it, so reboot."
        if host.console_after_reboot():
            advice = "Run `sudo raspi-config nonint do_serial_cons 1` and reboot."
        return fix("UART", f"a serial console is in the way ({console}). {advice}")
    if host.has_mini_uart():
        return note(
            "UART",
            "on, but it is the mini UART, which loses characters more readily. Run the installer "
            "again, or put dtoverlay=disable-bt into config.txt, and reboot.",
        )
    return ok("UART", "on, with no console")
