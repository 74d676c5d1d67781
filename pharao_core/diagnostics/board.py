"""Reads the 48 inputs, also with a bad trailer, and checks the connection and the sensors."""

import re
from collections.abc import Iterator
from contextlib import closing, suppress
from math import inf
from typing import TYPE_CHECKING, NamedTuple

from firmware_bridge import events
from firmware_bridge.frames import HEARTBEAT_MS
from firmware_bridge.timeline import SILENCE_MS
from hardware.errors import ScanError, SpiError, TrailerError
from hardware.reference import TRAILER
from hardware.wiring import Wiring
from pharao_core.diagnostics import host_checks
from pharao_core.diagnostics.hardware import Hardware
from pharao_core.diagnostics.host_checks import Finding, check_uart, fix, note, ok, skipped
from pharao_core.frontends.terminal.console import named, occupancy
from pharao_core.inspection.troubles import BoardState, judge_still_board
from pharao_core.records import replace
from pharao_core.rules.board import ALL_CELLS, Mask
from pharao_core.service.parts.board import SCAN_MS, open_chain, open_expanders, open_link
from pharao_core.settings.devices import CHAIN, PICO

if TYPE_CHECKING:
    from hardware.chain import Chain

STOP_THE_SERVICE = "If that is the service, stop it: `sudo systemctl stop pharao`."
SLOWEST_SCAN_MS = 20  # see docs/measurements.md
_GOOD_TRAILER = int.from_bytes(TRAILER, "big")
_FIRST_FRAME_MS = 1000
_WATCH_MS = 400


class Sample(NamedTuple):
    """One raw scan: the 48 inputs in wire order, and the trailer as it was read."""

    bits: int
    trailer: int = _GOOD_TRAILER

    @property
    def good(self) -> bool:
        return self.trailer == _GOOD_TRAILER


def trailer_words(sample: Sample) -> str:
    found = sample.trailer.to_bytes(len(TRAILER), "big")
    return f"{found.hex(' ').upper()} instead of {TRAILER.hex(' ').upper()}"


class ChainSensors:
    """Scans from shift registers on the Pi's own pins."""

    def __init__(self, hardware: Hardware) -> None:
        self._hardware = hardware
        self.latest: Sample | None = None
        self.chain = self._open(hardware.config.board.spi_mode)

    def read(self) -> list[Sample]:
        from hardware.chain import scan_of  # gpiozero has loaded, since the chain is open

        raw = self.chain.read_raw()
        self.latest = Sample(scan_of(raw), raw & 0xFFFF)
        return [self.latest]

    def problem(self) -> str:
        try:
            self.chain.read()
        except TrailerError as error:
            if (mode := self._working_mode()) is None:
                cause = re.sub(r"try an SPI mode [^,]*, and ", "", str(error).partition(": ")[2])
                return f"bad trailer in every SPI mode: {cause}"
            return (
                f"SPI mode {self.chain.spi_mode} misreads the chain, and mode {mode} reads it "
                f"well. Set spi_mode = {mode} under [board]."
            )
        return "the trailer is wrong now and then. Look for a loose wire on CLK, LOAD or DATA."

    def close(self) -> None:
        self.chain.close()

    def _open(self, spi_mode: int | None) -> "Chain":
        config = replace(self._hardware.config.board, spi_mode=spi_mode)
        return open_chain(config, self._hardware.pins)

    def _working_mode(self) -> int | None:
        own = self.chain.spi_mode
        self.chain.close()
        try:
            for mode in (mode for mode in (0, 2, 1, 3) if mode != own):
                with closing(self._open(mode)) as chain, suppress(TrailerError):
                    for _ in range(5):
                        chain.read()
                    return mode
            return None
        finally:
            self.chain = self._open(own)


class PicoSensors:
    """Scans from a Pico on a serial port."""

    def __init__(self, hardware: Hardware) -> None:
        self._hardware = hardware
        self.latest: Sample | None = None  # None while none arrive
        self.link = open_link(hardware.config.board, hardware.now)
        self._heard_at = hardware.now()
        self._scan: events.Scan | None = None
        self._shortest_ms = inf  # between two scans
        self._has_changed = self._saw_a_change_held = False

    def read(self) -> list[Sample]:
        samples = []
        for event in self.link.poll(0):
            if isinstance(event, events.Scan):
                samples.append(Sample(event.cells))
                self._note_pace(event)
            elif isinstance(event, events.TrailerFault):
                samples.append(Sample(event.cells, event.trailer))
        if samples:
            self.latest, self._heard_at = samples[-1], self._hardware.now()
        elif self._hardware.now() - self._heard_at >= SILENCE_MS:
            self.latest = None
        return samples

    def problem(self) -> str:
        if self.latest:
            return (
                f"bad trailer: the Pico's scans end in {trailer_words(self.latest)}. Check the "
                "chain's power, the links between its seven registers, and CLK (GP2), DATA (GP4) "
                "and LOAD (GP5)."
            )
        return f"{self._hardware.host.plain(self.link.problem or 'no readings')}. {self._advice()}"

    def close(self) -> None:
        self.link.close()

    def too_slow(self) -> Finding | None:
        """Until something moves, a slow scanner looks like one that seldom repeats a scan."""
        ms = self._shortest_ms
        if not SLOWEST_SCAN_MS < ms < inf:
            return None
        pace = f"scans come {ms:.0f} ms apart, and over {SLOWEST_SCAN_MS} ms slides can get lost."
        if self._saw_a_change_held:
            return fix("Scans", f"{pace} Make the scanner faster.")
        if HEARTBEAT_MS <= ms <= HEARTBEAT_MS + SCAN_MS:  # as from our firmware
            return None
        return note("Scans", f"{pace} If it scans faster than it sends, --live will show that.")

    def _note_pace(self, scan: events.Scan) -> None:
        before, self._scan = self._scan, scan
        if before and scan.t > before.t:
            self._shortest_ms = min(self._shortest_ms, scan.t - before.t)
            self._saw_a_change_held |= self._has_changed
            self._has_changed = scan.cells != before.cells

    def _advice(self) -> str:
        if self.link.busy:
            return STOP_THE_SERVICE
        if self.link.port is None:
            return "Check the Pico's cable, and driver and port under [board]."
        if self.link.counters.bad_lines:
            return (
                "Copy the firmware to the Pico again; on the UART, check GND and that nothing "
                "else uses the line."
            )
        return (
            "Check that the Pico has power and the firmware; on the UART, its TX (GP0) must "
            "reach GPIO 15."
        )


class ExpanderSensors:
    """Scans from I2C expanders."""

    def __init__(self, hardware: Hardware) -> None:
        self.latest: Sample | None = None
        self.failure = ""  # the latest
        self._expanders = open_expanders(hardware.config.board)

    def read(self) -> list[Sample]:
        try:
            self.latest = Sample(self._expanders.read())
        except ScanError as error:
            self.latest, self.failure = None, str(error)
            return []
        return [self.latest]

    def problem(self) -> str:
        return self.failure

    def close(self) -> None:
        self._expanders.close()


Sensors = ChainSensors | ExpanderSensors | PicoSensors


def open_sensors(hardware: Hardware) -> Sensors:
    """Reads once, or until a Pico has had time to be heard."""
    if not PICO.is_fitted(hardware.config):
        sensors = (ChainSensors if CHAIN.is_fitted(hardware.config) else ExpanderSensors)(hardware)
        sensors.read()
        return sensors
    pico = PicoSensors(hardware)
    from firmware_bridge.link import SEARCH_MS  # only now is pyserial known to load

    # The link may first try a silent port, and an Arduino restarts when its port is opened.
    deadline = hardware.now() + _FIRST_FRAME_MS + SEARCH_MS
    while not pico.read() and pico.link.port and hardware.now() < deadline:
        hardware.wait()
    return pico


def cells_of(sample: Sample, wiring: Wiring) -> Mask:
    return wiring.to_cells(sample.bits) & ALL_CELLS if sample.good else sample.bits


def board_picture(sample: Sample, wiring: Wiring) -> list[str]:
    lines = occupancy(cells_of(sample, wiring))
    if not sample.good:
        lines[3] += f"    BAD TRAILER: {trailer_words(sample)}."
        lines[4] += "    These are raw bits, not fit to play on:"
        lines[5] += "    row 1 is register 1, and a is its input A."
    return lines


class BoardCheck:
    """Checks the board's connection and sensors.

    After `run`, `picture` shows a reading, and `busy` says that another program has the port.
    """

    def __init__(self, hardware: Hardware, wiring: Wiring) -> None:
        self.picture: list[str] = []
        self.busy = False
        self._hardware, self._wiring = hardware, wiring

    def run(self) -> Iterator[Finding]:
        try:
            yield from self._check()
        except SpiError as error:
            yield fix("SPI", str(error).partition(": ")[2])
            yield skipped("Board", "not checked without SPI")

    def _check(self) -> Iterator[Finding]:
        with closing(open_sensors(self._hardware)) as sensors:
            samples = self._watch(sensors) if sensors.latest else []
            if isinstance(sensors, ChainSensors):
                yield self._spi(sensors)
                source = "the chain answers with a good trailer"
            elif isinstance(sensors, ExpanderSensors):
                source = f"each {self._hardware.config.board.driver.upper()} answers"
            else:
                self.busy = sensors.link.busy
                port = self._hardware.config.board.port or sensors.link.port
                if host_checks.is_header_uart(self._hardware.host, port):
                    yield check_uart(self._hardware.host)
                source = f"a Pico on {sensors.link.port} sends scans"
            good = [sample for sample in samples if sample.good]
            if shown := good[-1] if good else sensors.latest:
                self.picture = board_picture(shown, self._wiring)
            if not good or sensors.latest is None:
                yield fix("Board", sensors.problem())
                yield skipped("Sensors", "not checked without good scans")
                return
            if bad := len(samples) - len(good):
                yield fix(
                    "Board",
                    f"{bad} of {len(samples)} scans had a bad trailer. Look for a loose wire on "
                    "CLK, LOAD or DATA.",
                )
            elif isinstance(sensors, ExpanderSensors) and sensors.failure:
                yield fix("Board", f"some scans failed. {sensors.failure}")
            elif isinstance(sensors, PicoSensors) and (lost := sensors.link.counters.missed_frames):
                yield fix(
                    "Board",
                    f"{source}, but {lost} got lost or garbled. Check GND and any slip ring, and "
                    "that nothing else reads the port.",
                )
            else:
                is_pico = isinstance(sensors, PicoSensors)
                yield ok("Board", source + " with a good trailer" * is_pico)
            if isinstance(sensors, PicoSensors):
                yield from filter(None, [sensors.too_slow()])
        scans = [cells_of(sample, self._wiring) for sample in good]
        yield judge_sensors(scans, self._hardware.config.board.bad_cells)

    def _watch(self, sensors: Sensors) -> list[Sample]:
        samples, until = [], self._hardware.now() + _WATCH_MS
        while self._hardware.now() < until:
            self._hardware.wait(SCAN_MS)
            samples += sensors.read()
        return samples

    def _spi(self, sensors: ChainSensors) -> Finding:
        if sensors.chain.hardware_spi:
            return ok("SPI", f"on, in mode {sensors.chain.spi_mode}")
        return note(
            "SPI",
            "these pins are bit-banged, which is slow. SPI has clock_pin = 11, data_pin = 9 and "
            "select_pin = 8 or 7.",
        )


def judge_sensors(scans: list[Mask], bad_cells: Mask) -> Finding:
    part, (state, cells) = "Sensors", judge_still_board(scans, bad_cells)
    aside = f" (leaving out {named(bad_cells)}, as bad_cells says)" if bad_cells else ""
    return {
        BoardState.FLICKERING: fix(
            part,
            f"flickering: {named(cells)}. Unless something moved, check their pull-ups, the "
            "board's supply and the gap to the magnets.",
        ),
        BoardState.EMPTY: note(
            part,
            f"none sees a pyramid{aside}. If there are any, check the sensors' power and that the "
            "magnets' south poles point down.",
        ),
        BoardState.READY: ok(part, f"a full board, with the hole at {named(cells)}{aside}"),
        BoardState.HOLE_ON_BAD_CELL: note(
            part, f"all read occupied{aside}. The hole should be on one of those."
        ),
        BoardState.NO_HOLE: fix(
            part,
            "all 48 read occupied, so the one under the hole is stuck. On an empty board: the "
            "pull-ups lack their 3.3 V.",
        ),
        BoardState.FEW_OCCUPIED: fix(
            part,
            f"occupied on an otherwise empty board: {named(cells)}{aside}. Where no pyramid "
            "stands, the sensor is stuck: check its joints and its pull-up.",
        ),
        BoardState.FEW_EMPTY: fix(
            part,
            f"empty on an otherwise full board: {named(cells)}{aside}. One is the hole. Where a "
            "pyramid stands, swap it for another: if the cell stays empty its sensor is dead, "
            "otherwise the magnet is at fault.",
        ),
        BoardState.PARTLY_FILLED: note(
            part,
            f"{cells.bit_count()} read occupied{aside}. To have them judged, clear the board or "
            "set it up for play.",
        ),
    }[state]
