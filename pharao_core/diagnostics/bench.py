"""Runs the hardware menu's screens in a terminal, for `doctor --live` and `calibrate`.

They run on the service's own app and parts, stepped on one thread. Only the sensors are read
here, as a builder needs to see scans with a bad trailer too.
"""

import logging
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from math import inf

from hardware.errors import HardwareError
from hardware.wiring import Wiring
from pharao_core.app import App
from pharao_core.diagnostics import board
from pharao_core.diagnostics.doctor import LEFT_ALONE
from pharao_core.diagnostics.hardware import Hardware
from pharao_core.diagnostics.host_checks import Severity
from pharao_core.errors import Failure, log
from pharao_core.frontends.terminal.console import LiveConsole, named, page_lines, say
from pharao_core.inspection.disc_learner import LearntDisc
from pharao_core.inspection.troubles import Trouble
from pharao_core.inspection.wiring_learner import soldered_at
from pharao_core.narration import tunes
from pharao_core.records import replace
from pharao_core.screens.hardware.calibration import ClearTheBoard, TurnTheDisc
from pharao_core.screens.hardware.checks import LiveView
from pharao_core.screens.hardware.common import Build, HardwareScreen, LearntWiring
from pharao_core.service.installation import RunOptions
from pharao_core.service.messages import IndexPassed, Input, Reading, ReadingsStopped
from pharao_core.session.commands import Press, Tap
from pharao_core.settings.calibration import Calibration
from pharao_core.settings.config import MqttConfig
from pharao_core.settings.devices import BUTTONS

_MAX_GAP_MS = 20_000
_MAX_GAPS = 40  # within that time
_DISC_LINE_MS = 250  # in a pipe, where a line for each count would drown the rest


class Bench:
    """An app that stores nothing. `build` is for the screen that is pushed on `ui`."""

    def __init__(self, hardware: Hardware, calibration: Calibration) -> None:
        self.hardware, self.console = hardware, LiveConsole(indent=9)
        self.learnt: tuple[LearntWiring | None, LearntDisc | None] | None = None
        self.sensors: board.Sensors | None = None
        options = RunOptions(replace(hardware.config, mqtt=MqttConfig()), calibration)
        self.app = App(options, hardware.pins, hardware.now, paced=False)
        self.companion = self.app.loop.companion
        self.ui = self.companion.ui
        self.build = Build(self.companion.session.board, self.app.loop.installation, self._keep)
        self._due = {part: 0.0 for part in self.app.parts if part is not self.app.board}
        self._scans: deque[int] = deque(maxlen=3)
        self._log_level = log.level
        log.setLevel(logging.ERROR)  # What fails is shown on the page.

    def _keep(self, wiring: LearntWiring | None, disc: LearntDisc | None) -> None:
        self.learnt = wiring, disc
        self.ui.pop()

    @property
    def problems(self) -> dict[str, str]:
        return {part.name: part.problem for part in self._due if part.problem}

    def open_parts(self) -> bool:
        """Returns whether the display is left alone, because a service seems to be running."""
        for part in self._due:
            if part is not self.app.display:
                self._due[part] = part.step(self.hardware.now())
        is_held = any("busy" in problem for problem in self.problems.values())
        is_held |= isinstance(self.sensors, board.PicoSensors) and self.sensors.link.busy
        if is_held and self.app.display:
            del self._due[self.app.display]
        return is_held and self.app.display is not None

    def scan(self, bits: int | None) -> None:
        """Scans are few here, so noise would outlast the debouncing. Two of three decide."""
        if bits is None:
            self._scans.clear()
            self.app.inbox.put(ReadingsStopped())
        else:
            self._scans.extend([bits] * (1 if self._scans else 3))
            a, b, c = self._scans
            self.app.inbox.put(Reading(int(self.hardware.now()), a & b | a & c | b & c))

    def step(self, passes: Callable[[Input], bool] = lambda _: True) -> None:
        """Gives the screen the inputs that `passes` lets through, and works the outputs."""
        now, inbox = self.hardware.now(), self.app.inbox
        for item in [inbox.get() for _ in range(inbox.qsize())]:
            if not isinstance(item, Trouble) and passes(item):  # An alert would take a key.
                self.app.loop.handle(item, now)
        self.app.loop.handle(None, now)
        for part, due in self._due.items():
            if due <= now or part.wake.is_set():
                self._due[part] = part.step(now)
        self.hardware.show(self.ui.top, self.companion.view)

    def close(self) -> None:
        self.console.close(keep=self.learnt is None)
        for opened in filter(None, (self.sensors, *self._due)):
            opened.close()
        log.setLevel(self._log_level)


class Calibrating:
    """Shows the calibration's screens, and passes the keys on. `run` raises Failure."""

    def __init__(self, bench: Bench) -> None:
        self._bench, self._hardware = bench, bench.hardware
        self._said: list[str] = []
        self._heard_at = self._hardware.now()
        self._gaps: deque[float] = deque(maxlen=_MAX_GAPS)  # when the latest began
        self.cause = "stopped"  # of an early end

    def run(self, wiring: bool, disc: bool) -> tuple[LearntWiring | None, LearntDisc | None]:
        bench = self._bench
        if wiring:
            bench.sensors = sensors = board.open_sensors(self._hardware)
            if not (sensors.latest and sensors.latest.good):
                raise Failure(sensors.problem())
        bench.open_parts()
        if disc and (problem := bench.problems.get("Encoder")):  # Say so before the long walk.
            raise Failure(problem)
        bench.app.loop.table.has_encoder = disc
        bench.ui.push((ClearTheBoard if wiring else TurnTheDisc)(bench.ui, bench.build))
        while isinstance(screen := bench.ui.top, HardwareScreen):
            self._read_sensors(is_needed=not isinstance(screen, TurnTheDisc))
            bench.step()
            if bench.ui.top is screen:
                self._show(screen)
            self._hardware.wait()
        if bench.learnt is None:
            raise Failure(self.cause)
        return bench.learnt

    def _read_sensors(self, is_needed: bool) -> None:
        """A loose wire loses no progress, but the wait for it has an end."""
        if sensors := self._bench.sensors:
            sensors.read()
            sample = sensors.latest if sensors.latest and sensors.latest.good else None
            self._bench.scan(sample.bits if sample else None)
            now, gaps = self._hardware.now(), self._gaps
            if sample:
                self._heard_at = now
            elif is_needed:
                if self._heard_at not in gaps:
                    gaps.append(self._heard_at)
                keeps_failing = len(gaps) == _MAX_GAPS and now < gaps[0] + _MAX_GAP_MS
                if keeps_failing or now > self._heard_at + _MAX_GAP_MS:
                    raise Failure(sensors.problem())

    def _show(self, screen: HardwareScreen) -> None:
        bench, console, snapshot = self._bench, self._bench.console, self._bench.companion.snapshot
        translator = bench.app.loop.translator(snapshot.preferences.language)
        lines, trouble = page_lines(snapshot, translator, console.in_place), screen.trouble
        self.cause = " ".join(lines[:-1]) if trouble else "stopped"
        if not console.in_place and lines != self._said:
            say("  ".join(line for line in lines if line not in self._said[1:]))
        self._said, key = lines, None
        try:
            key = self._hardware.key()
        except EOFError:
            has_buttons = BUTTONS.is_fitted(self._hardware.config)
            if trouble and not has_buttons:
                raise Failure(self.cause) from None
            if isinstance(screen, TurnTheDisc) and (not has_buttons or "Buttons" in bench.problems):
                raise Failure("this step needs the Enter key, but there is no input") from None
        console.draw(lines, afresh=key is not None)
        if key:
            bench.app.send(Tap(key))


class Watching:
    """Shows the live view, and beside it what only a builder needs: inputs, counts and faults."""

    def __init__(self, bench: Bench, wiring: Wiring) -> None:
        self._bench, self._hardware, self._wiring = bench, bench.hardware, wiring
        self._began = self._hardware.now()
        self._rows: dict[str, str] = {}
        self._board_problem: str | None = None
        self._sample: board.Sample | None = None
        self._disc_due = -inf
        self._passes = 0
        self._down: set[str] = set()

    def run(self, seconds: float) -> bool:
        """Returns whether all was well at the end."""
        bench, hardware = self._bench, self._hardware
        try:
            bench.sensors = board.open_sensors(hardware)
        except HardwareError as error:
            self._board_problem = str(error)
        if bench.open_parts():
            self._tell("Display", LEFT_ALONE)
        bench.ui.push(LiveView(bench.ui, bench.build, open_ms=inf))
        self._beep()
        with suppress(KeyboardInterrupt):
            while True:
                self._read_sensors()
                bench.step(self._note)
                self._show()
                if hardware.now() >= self._began + seconds * 1000:
                    break
                hardware.wait()
        return not (self._board_problem or bench.problems)

    def _read_sensors(self) -> None:
        if (sensors := self._bench.sensors) is None:
            return
        was_good = self._sample and self._sample.good
        for sample in filter(None, (sensors.latest, *sensors.read())):
            self._note_change(sample)
        self._sample = latest = sensors.latest
        if latest and latest.good:
            self._board_problem = None
        elif was_good or not (latest and self._board_problem):
            self._board_problem = sensors.problem()
        slow = isinstance(sensors, board.PicoSensors) and sensors.too_slow()
        if slow and slow.status is Severity.FIX:
            self._board_problem = self._board_problem or slow.text
        cells = latest and board.cells_of(latest, self._wiring)
        self._bench.scan(None if cells is None else self._wiring.inverse().to_cells(cells))

    def _note_change(self, sample: board.Sample) -> None:
        before, self._sample = self._sample, sample
        if before is None and not self._bench.console.in_place:
            print(*board.board_picture(sample, self._wiring), sep="\n", flush=True)
        if before and before.good == sample.good and before.bits != sample.bits:
            went, came = before.bits & ~sample.bits, sample.bits & ~before.bits
            changes = (
                f"{named(board.cells_of(sample._replace(bits=bits), self._wiring)) or 'no cell'} "
                f"{word} ({soldered_at(bits, self._hardware.config.board.input_name)})"
                for bits, word in ((went, "empty"), (came, "occupied"))
                if bits
            )
            self._tell("Change", "; ".join(changes) + ("" if sample.good else ", BAD TRAILER"))

    def _note(self, item: Input) -> bool:
        """The buttons are only being tried, so they don't reach the screen."""
        if isinstance(item, IndexPassed):
            self._passes += 1
            self._tell("Index", f"pass {self._passes} was at count {item.raw}")
        elif isinstance(item, Press):
            self._down = self._down | {item.button} if item.down else self._down - {item.button}
            self._tell("Buttons", f"{', '.join(sorted(self._down)) or 'none'} down")
            if item.down:
                self._beep()
        return not isinstance(item, Press)

    def _beep(self) -> None:
        def beep() -> None:
            self._bench.ui.voice.say(None, tunes.HIGH)
            self._bench.ui.clock.alarm = -inf

        self._bench.app.call(beep)

    def _show(self) -> None:
        bench, now, sample = self._bench, self._hardware.now(), self._sample
        if bench.build.board.has_encoder and (bench.console.in_place or now >= self._disc_due):
            self._disc_due, count = now + _DISC_LINE_MS, bench.build.installation.raw_count
            degrees = bench.build.installation.degrees_of(count)
            self._tell("Disc", f"count {count}, {degrees:.0f} degrees clockwise")
        problems = {"Board": self._board_problem, **bench.problems}
        for part in dict.fromkeys((*problems, *self._rows)):
            if problem := problems.get(part):
                text = self._hardware.host.plain(problem).removeprefix(f"{part}: ")
                self._tell(part, f"FIX: {text}")
            elif part == "Board" or self._rows[part].startswith("FIX"):
                self._tell(part, "good scans" if part == "Board" else "works again")
        title = "Move a magnet, turn the disc, press the buttons. Ctrl-C ends."
        picture = board.board_picture(sample, self._wiring) if sample else []
        rows = [f"{part:<8} {self._rows[part]}" for part in sorted(self._rows)]
        bench.console.draw(
            ["Simulated. " * self._hardware.simulated + title, "", *picture, "", *rows]
        )

    def _tell(self, part: str, text: str) -> None:
        if self._rows.get(part) != text:
            self._rows[part] = text
            if not self._bench.console.in_place:
                say(f"{(self._hardware.now() - self._began) / 1000:7.2f} s  {part:<8} {text}")
