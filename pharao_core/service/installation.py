"""What a run is asked for, and the calibration as it is applied to raw readings and replaced.

All of it runs on the game's thread, so a new calibration comes into force between two inputs.
"""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Literal

from hardware.reference import COUNTS_PER_TURN
from pharao_core import release
from pharao_core.errors import log
from pharao_core.i18n.text import Verbatim
from pharao_core.inspection.disc_learner import DiscLearner, LearntDisc
from pharao_core.inspection.troubles import Trouble
from pharao_core.inspection.wiring_learner import soldered_at
from pharao_core.records import Record
from pharao_core.referee.disc import DiscCounter
from pharao_core.referee.lines import Header
from pharao_core.referee.table import Table
from pharao_core.rules.board import ALL_CELLS, Cell, Mask
from pharao_core.service.parts.part import SEE_REPORT, Part
from pharao_core.settings.calibration import Calibration, save_calibration
from pharao_core.settings.config import Config
from pharao_core.settings.devices import BUZZER, SPEAKER

_KEPT_SCANS = 600  # they come every 2 ms at most
_KEPT_PASSES = 16


class RunOptions(Record):
    """What the command line and the settings ask for."""

    config: Config = Config()
    calibration: Calibration = Calibration()
    data_dir: Path | None = None  # None keeps nothing
    start: Header | None = None
    record: Path | None = None
    language: str | None = None
    seed: int | None = None
    can_shut_down: bool = False
    calibration_dir: Path | None = None  # where the menu saves one. None: it lasts for this run
    sysfs: Path | None = None  # where a Pi reports its supply
    host_troubles: Callable[[], Iterable[Trouble]] = tuple  # for the self-test


class LiveInstallation:
    """Stands between the parts' readings and the table. It is the companion's `Installation`."""

    def __init__(self, table: Table, options: RunOptions, parts: Sequence[Part] = ()) -> None:
        self.table = table
        self.raw_count = self.spare_inputs = 0
        self.has_sound = BUZZER.is_fitted(options.config) or SPEAKER.is_fitted(options.config)
        self._config, self._folder = options.config, options.calibration_dir
        self._parts, self._host_troubles = parts, options.host_troubles
        self._calibration = options.calibration
        self._scans: deque[tuple[float, int]] = deque(maxlen=_KEPT_SCANS)
        self._passes: deque[int] = deque(maxlen=_KEPT_PASSES)
        self.needs_calibration: Literal["new", "lost"] | None = None
        if self._calibration.origin == "lost":
            self.needs_calibration = "lost"
        elif self._calibration.origin == "default" and self._folder:
            self.needs_calibration = "new"
        self._renew_gauge()

    # Readings

    def scan(self, bits: int) -> None:
        self._scans.append((self.table.now, bits))
        cells = self._calibration.wiring.to_cells(bits)
        self.spare_inputs = cells & ~ALL_CELLS
        self.table.scan(cells & ALL_CELLS)

    def count(self, raw: int) -> None:
        self.raw_count = raw
        self.table.count(self._sign * raw)

    def pass_index(self, raw: int) -> None:
        self._passes.append(raw)
        self.table.pass_index(self._sign * raw)

    def set_encoder(self, working: bool) -> None:
        self.table.set_encoder(working)
        if not working:
            self.raw_count = 0  # as it will be once the encoder is opened again
            if self._config.display.on_disc:
                self.table.square(round(self.table.gauge.degrees))

    # The menu

    @cached_property
    def version(self) -> str:
        return release()

    def degrees_of(self, raw_counts: int) -> float:
        return self._sign * raw_counts * 360 / self.table.gauge.counts_per_turn

    def take_index_passes(self) -> list[int]:
        return [self._passes.popleft() for _ in range(len(self._passes))]

    def scans_since(self, t: float) -> list[Mask]:
        to_cells = self._calibration.wiring.to_cells
        return [to_cells(bits) & ALL_CELLS for at, bits in self._scans if at >= t]

    def inputs_of(self, cells: Mask) -> str:
        bits = self._calibration.wiring.inverse().to_cells(cells)
        return soldered_at(bits, self._config.board.input_name)

    def troubles(self) -> list[Trouble]:
        failing = (part for part in self._parts if part.problem)
        of_parts = (part.remedy or Trouble(Verbatim(part.name), SEE_REPORT) for part in failing)
        return [*of_parts, *self._host_troubles()]

    def disc_learner(self) -> DiscLearner:
        has_index, on_disc = self._config.disc.index != "none", self._config.display.on_disc
        return DiscLearner(has_index, COUNTS_PER_TURN, self.raw_count if on_disc else None)

    def settings_overrule(self, disc: LearntDisc) -> bool:
        learnt = self._calibration.with_learnt(None, disc)
        return learnt.overruled_by(self._config.disc) != learnt

    def calibrate(self, cells: Sequence[Cell] | None, disc: LearntDisc | None) -> bool:
        table, learnt = self.table, self._calibration.with_learnt(cells, disc)
        if table.referee and not table.referee.game.is_over:
            raise RuntimeError("a game under way cannot change its calibration")
        if self._folder:
            try:
                # This waits for the disk, but no game does.
                log.info("Calibrated, and saved %s", save_calibration(learnt, self._folder))
            except OSError as error:
                log.warning("The calibration could not be saved: %s", error)
                return False
        self._calibration, self.needs_calibration = learnt, None
        if table.link_up and self._scans:
            self.scan(self._scans[-1][1])
        if disc:
            self._renew_gauge()
            if table.has_encoder:
                table.gauge.move(self._sign * disc.square_at)
                table.gauge.square()
                self.count(self.raw_count)
        return True

    def _renew_gauge(self) -> None:
        used = self._calibration.overruled_by(self._config.disc)
        self._sign = -1 if used.reverse else 1
        # A display on the disc is always square to the board, so any angle will do for zero.
        on_disc = self._config.display.on_disc
        self.table.gauge = DiscCounter(used.counts_per_turn, None if on_disc else used.index_count)
        if on_disc:
            self.table.gauge.square()
