"""Checks the data folder and each fitted device in turn, without asking the user to do anything."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing
from functools import partial
from itertools import chain
from pathlib import Path

from hardware import converter, espeak, pico2wave
from hardware.errors import HardwareError, PinBusyError
from hardware.piper import check_program, find_voice
from hardware.speaker import Speaker
from pharao_core.app import device_parts
from pharao_core.diagnostics import host_checks
from pharao_core.diagnostics.board import BoardCheck
from pharao_core.diagnostics.hardware import Hardware
from pharao_core.diagnostics.host_checks import Finding, fix, note, ok, skipped
from pharao_core.frontends.mqtt import Broker
from pharao_core.frontends.oled.part import open_display
from pharao_core.frontends.web.part import import_web_server, listen
from pharao_core.service.installation import RunOptions
from pharao_core.service.messages import Post
from pharao_core.service.parts.inputs import ButtonsPart, EncoderPart
from pharao_core.service.parts.part import DevicePart
from pharao_core.service.service_log import read_status
from pharao_core.service.sound.playlist import Playlist
from pharao_core.settings import devices
from pharao_core.settings.config import WebConfig
from pharao_core.storage.folder import FolderInUse, lock_if_there, settle

LEFT_ALONE = "left alone, since the service may be using it"
_WATCH_MS = 100
_SPEAKER_MS = 1500


class Doctor:
    """One run of the checks. A device that fails stops no other, and a service's are left alone."""

    def __init__(self, hardware: Hardware, data_dir: Path) -> None:
        self._hardware, self._config, self._data_dir = hardware, hardware.config, data_dir
        settle(data_dir)
        self._about_calibration, calibration = host_checks.check_calibration(data_dir, self._config)
        self.board = BoardCheck(hardware, calibration.wiring)
        self._post: Post = lambda _: None  # No game hears the parts.
        self._has_pins = True
        self._pins_held = False

    def run(self, if_in_use: Finding) -> Iterator[Finding]:
        """`if_in_use` is what to say when another process has the data folder."""
        with ExitStack() as held:
            findings, rest = [self._about_calibration], self.check_devices()
            try:
                held.enter_context(lock_if_there(self._data_dir))
            except FolderInUse:
                findings, rest = [*findings, if_in_use], self._beside_the_service()
            for finding in chain(findings, [host_checks.check_data_folder(self._data_dir)], rest):
                yield finding._replace(text=self._hardware.host.plain(finding.text))

    def _beside_the_service(self) -> Iterator[Finding]:
        yield from host_checks.check_host(self._hardware.host, self._config)
        status = read_status(self._data_dir)
        if status is None:
            yield skipped("Hardware", "left alone while that one runs")
            return
        for part, problem in status.items():
            if problem:
                text = problem.removeprefix(f"{part}: ").removeprefix(f"{part} ")
                yield fix(part, f"the service reports: {text}")
            elif part in (device.name for device in devices.DEVICES):
                yield ok(part, "the service reports no fault")
        yield skipped("Hardware", "left alone while that one runs, so no sensor was judged")

    def check_devices(self) -> Iterator[Finding]:
        checks = {
            devices.PICO: self.board.run,
            devices.CHAIN: self.board.run,
            devices.EXPANDERS: self._expanders,
            devices.ENCODER: self._encoder,
            devices.BUTTONS: self._buttons,
            devices.I2C_DISPLAY: self._display,
            devices.SPI_DISPLAY: self._spi_display,
            devices.SPEAKER: self._speaker,
            devices.SPEECH: self._speech,
            devices.BROKER: self._broker,
            devices.WEB: self._web,
        }
        fitted = devices.fitted(self._config)
        yield from host_checks.check_pi(self._hardware.host, self._config)
        if any(device.needs_gpio for device in fitted):
            yield from self._gpio()
        for device in dict.fromkeys((*checks, *fitted)):
            if device in fitted:
                yield from self._check(device, checks.get(device, partial(self._opens, device)))

    def _check(
        self, device: devices.Device, check: Callable[[], Iterable[Finding]]
    ) -> Iterator[Finding]:
        part = device.name
        if device.needs_gpio and not self._has_pins:
            yield skipped(part, "not checked without GPIO")
            return
        try:
            yield from check()
        except (HardwareError, OSError) as error:
            self._pins_held |= isinstance(error, PinBusyError)
            yield fix(part, str(error).removeprefix(f"{part} ").removeprefix(f"{part}: "))

    def _gpio(self) -> Iterator[Finding]:
        try:
            with self._hardware.pins.borrow():
                pass
        except HardwareError as error:
            self._has_pins = False
            yield fix("GPIO", str(error).removeprefix("GPIO: "))
        else:
            yield ok("GPIO", f"through {self._config.pins.library}")

    def _opens(self, device: devices.Device) -> Iterator[Finding]:
        """The check of a device that has none of its own."""
        parts = device_parts(RunOptions(self._config), self._post, self._hardware.pins, Playlist())
        if isinstance(part := parts[device](), DevicePart):
            part.open().close()
        yield ok(device.name, "it can be opened")

    def _encoder(self) -> Iterator[Finding]:
        config = self._config.disc
        wires = "GPIO " + ", ".join(str(pin) for pin in config.pins if pin is not None)
        with closing(EncoderPart(self._post, config, self._hardware.pins).open()) as encoder:
            self._hardware.wait(_WATCH_MS)
            levels = self._hardware.levels(config.pins)
            restless = abs(encoder.count) + encoder.skipped > 1
        in_flag = config.index != "none" and levels[2] == (config.index == "high")
        if restless:
            yield fix("Encoder", f"it counts. Unless the disc was turning, check {wires} and GND.")
        elif in_flag and all(levels):
            yield fix(
                "Encoder",
                f"A, B and index are all high, as when nothing is connected. If they stay so with "
                f"the disc turned a little, check the encoder's power and {wires}.",
            )
        elif in_flag:
            yield note(
                "Encoder",
                "the index says that the flag is in its slot. If it is not, check GPIO "
                f"{config.index_pin}, and index under [disc].",
            )
        else:
            yield ok("Encoder", f"at rest on {wires}; --live shows whether it counts")

    def _buttons(self) -> Iterator[Finding]:
        config, hardware = self._config.buttons, self._hardware
        with closing(ButtonsPart(self._post, config, hardware.pins).open()):
            first = hardware.levels(config.pins)
            hardware.wait(_WATCH_MS)
            levels = zip(
                config.pins._asdict().items(), first, hardware.levels(config.pins), strict=True
            )
        if stuck := [f"{name} (GPIO {pin})" for (name, pin), *high in levels if not any(high)]:
            names = ", ".join(stuck)
            yield fix(
                "Buttons",
                f"held down: {names}. Look for a short to GND; a four-legged button may need a "
                "quarter turn.",
            )
        else:
            yield ok("Buttons", "none is stuck; --live shows each press")

    def _expanders(self) -> Iterator[Finding]:
        host, bus = self._hardware.host, self._config.board.bus
        yield host_checks.check_i2c(host, bus, has_sensors=True)
        if host.has(f"dev/i2c-{bus}"):
            yield from self.board.run()
        else:
            yield skipped("Board", "not checked without I2C")

    def _spi_display(self) -> Iterator[Finding]:
        with closing(open_display(self._config, self._hardware.pins)) as display:
            display.open()
        yield ok("Display", "its SPI device and pins are free. It can't answer, so try --live")

    def _display(self) -> Iterator[Finding]:
        config = self._config.display
        if not (devices.EXPANDERS.is_fitted(self._config) and self._config.board.bus == config.bus):
            yield host_checks.check_i2c(self._hardware.host, config.bus)
        # This loads its library, and leaves the bus alone.
        display = open_display(self._config, self._hardware.pins)
        if not self._hardware.host.has(f"dev/i2c-{config.bus}"):
            yield skipped("Display", "not checked without I2C")
        elif self._pins_held or self.board.busy:
            yield skipped("Display", LEFT_ALONE)
        else:
            with closing(display):
                display.open()
            yield ok("Display", f"answers at 0x{config.address:02X}; --live draws on it")

    def _broker(self) -> Iterator[Finding]:
        Broker(self._config.mqtt, None).close()
        yield ok("MQTT", f"{self._config.mqtt.host} accepts the connection")

    def _web(self) -> Iterator[Finding]:
        import_web_server()
        listen(web := self._config.web).close()
        yield ok("Web", f"port {web.port} on {web.host} is free")
        is_for_phones = web.host != WebConfig().host
        if is_for_phones and devices.SPEECH.is_fitted(self._config) and not converter.has_decoder():
            yield note("Web", "phones can't record voices. Run `sudo apt install ffmpeg`.")

    def _speaker(self) -> Iterator[Finding]:
        config, hardware = self._config, self._hardware
        with closing(Speaker(config.sound.device)) as speaker:
            until = hardware.now() + _SPEAKER_MS
            while not speaker.has_played and hardware.now() < until:
                speaker.write(bytes(speaker.room(hardware.now())))
                hardware.wait()
            if speaker.has_played:
                yield ok("Speaker", "aplay reaches the sound device")
            else:
                yield note("Speaker", "the sound device is slow to take sound from aplay")
        if config.sound.speech and (voice := find_voice(config.sound.voices, config.language)):
            if config.sound.piper.exists():
                check_program(config.sound.piper)
                yield ok("Speaker", f"Piper's {voice.model.stem} speaks all that it has rendered")
            else:
                yield note("Speaker", f"no new clips are rendered without {config.sound.piper}")

    def _speech(self) -> Iterator[Finding]:
        language = self._config.language
        espeak.render("1", language)  # It also reads the names that pico2wave can't.
        if not (voice := pico2wave.voice_for(language)):
            yield ok("Speech", "the voice is espeak-ng, as pico2wave lacks the language")
        elif pico2wave.is_installed():
            pico2wave.render("1", voice)
            yield ok("Speech", f"the voice is pico2wave's {voice}; --live speaks")
        else:
            yield note(
                "Speech",
                "the voice is espeak-ng, which is hard to understand. For pico2wave, run "
                f"`sudo apt install {pico2wave.PACKAGE}`; Debian has it in non-free.",
            )
