"""The two ways to read the 48 sensors: frames from a Pico, or scans on the Pi's own buses."""

from collections.abc import Callable
from math import inf
from typing import TYPE_CHECKING

from firmware_bridge import events
from firmware_bridge.timeline import QUICKEST_LANDING_MS, SILENCE_MS
from hardware.errors import ScanError
from pharao_core.errors import log
from pharao_core.inspection.troubles import NO_SIGNAL
from pharao_core.service.messages import Post, Reading, ReadingsStopped
from pharao_core.service.parts.part import Part, SharedPins, importing
from pharao_core.settings.config import BoardConfig

if TYPE_CHECKING:
    from firmware_bridge.link import Link
    from hardware.chain import Chain
    from hardware.expanders import Expanders

SCAN_MS = 2
_LATE_MS = 10
_BUSY_MS = 12  # after a change, every scan is passed on for this long
_HEARTBEAT_MS = 20


class SerialBoard(Part):
    """Posts the scans that a Pico sends over a serial port."""

    name, remedy = "Board", NO_SIGNAL

    def __init__(self, post: Post, config: BoardConfig, now: Callable[[], float]) -> None:
        super().__init__(post)
        self._config, self._now = config, now
        self._link: Link | None = None
        self._logged: str | None = None

    def _work(self, now: float) -> float:
        if self._link is None:
            self._link = open_link(self._config, self._now)
        happened = self._link.poll(0.5)
        for event in happened:
            if isinstance(event, events.Scan):
                self._post(Reading(event.t, event.cells))
            elif isinstance(event, events.LinkDown):
                self._post(ReadingsStopped())
                self._log(f"Board: {event.reason}")
            elif isinstance(event, events.LinkUp):
                self._log(f"Board: reading {self._link.port}")
        if not happened and not self._link.up:
            self._log(f"Board: {self._link.problem}")
        return now

    @property
    def problem(self) -> str | None:
        return self._problem or (self._link.problem if self._link else None)

    def _log(self, message: str) -> None:
        if message != self._logged:
            self._logged = message
            log.info("%s", message)

    def _release(self) -> None:
        if self._link:
            self._link.close()

    def _failed(self, error: Exception) -> None:
        self._post(ReadingsStopped())
        super()._failed(error)


class ScannedBoard(Part):
    """Scans the shift registers or the expanders, and posts the readings.

    `late_scans` and `longest_gap_ms` tell how well the host keeps the pace.
    """

    name, remedy = "Board", NO_SIGNAL

    def __init__(
        self, post: Post, config: BoardConfig, pins: SharedPins, paced: bool = True
    ) -> None:
        """Without `paced`, the caller skips the stretches in which nothing can change."""
        super().__init__(post)
        self.late_scans = 0
        self.longest_gap_ms = 0.0
        self._config, self._pins, self._paced = config, pins, paced
        self._scanner: Chain | Expanders | None = None
        self._latest: Reading | None = None
        self._just_changed = 0
        self._stepped_at = inf
        self._changed_at = self._posted_at = -inf

    def _work(self, now: float) -> float:
        if self._scanner is None:
            is_chain = self._config.driver == "chain"
            self._scanner = (
                open_chain(self._config, self._pins) if is_chain else open_expanders(self._config)
            )
            return now
        if self._paced:
            gap, self._stepped_at = now - self._stepped_at, now
            self.late_scans += gap > _LATE_MS
            self.longest_gap_ms = max(self.longest_gap_ms, gap)
            if gap >= SILENCE_MS:
                self._stop_readings()
        try:
            self._pass_on(Reading(int(now), self._scanner.read()))
        except ScanError as error:
            if self._latest is None or now - self._latest.t >= QUICKEST_LANDING_MS:
                self._failed(error)
        busy = self._paced or now - self._changed_at < _BUSY_MS or self._is_failing(now)
        return (now // SCAN_MS + 1) * SCAN_MS if busy else inf

    def _is_failing(self, now: float) -> bool:
        return self._latest is not None and self._latest.t != int(now)

    def _pass_on(self, reading: Reading) -> None:
        latest = self._latest
        changed = latest.occupied ^ reading.occupied if latest else -1
        if latest and changed & self._just_changed and reading.t > latest.t + SCAN_MS:
            # A change seen in one scan is noise. End it on time, or a late scan would prolong it.
            self._post(Reading(latest.t + SCAN_MS, latest.occupied ^ changed & self._just_changed))
        self._latest, self._just_changed = reading, changed if latest else 0
        if changed:
            self._changed_at = reading.t
        still = reading.t - self._changed_at > _BUSY_MS
        if not (self._paced and still and reading.t - self._posted_at < _HEARTBEAT_MS):
            self._posted_at = reading.t
            self._post(reading)

    def _stop_readings(self) -> None:
        if self._latest:
            self._latest = None
            self._post(ReadingsStopped())

    def _is_proven(self) -> bool:
        return self._latest is not None

    def _failed(self, error: Exception) -> None:
        self._stop_readings()
        # The error can differ from scan to scan, and once in the log is enough.
        if not (self._problem and isinstance(error, ScanError)):
            super()._failed(error)

    def _release(self) -> None:
        scanner, self._scanner, self._stepped_at = self._scanner, None, inf
        if self.late_scans:
            message = "Board: %d scans came late, the latest by %.0f ms"
            log.info(message, self.late_scans, self.longest_gap_ms)
        if scanner:
            scanner.close()


def open_link(config: BoardConfig, now: Callable[[], float]) -> "Link":
    with importing("Board", "pyserial"):
        from firmware_bridge.link import Link
    return Link(lambda: int(now()), config.port)


def open_chain(config: BoardConfig, pins: SharedPins) -> "Chain":
    with pins.borrow() as factory:
        from hardware.chain import Chain

        return Chain(factory, config.pins, spi_mode=config.spi_mode)


def open_expanders(config: BoardConfig) -> "Expanders":
    with importing("Board", "smbus2"):
        from hardware.expanders import Expanders
    return Expanders(config.driver, config.bus, config.addresses)
