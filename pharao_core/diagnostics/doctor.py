"""Checks each fitted device in turn, without asking the user to do anything."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing

from hardware.errors import HardwareError, PinBusyError
from hardware.piper import check_program, find_voice
from hardware.wiring import Wiring
from pharao_core.diagnostics import host_checks
from pharao_core.diagnostics.board_checks import BoardCheck
from pharao_core.diagnostics.controls import DiscReader, Keypad
from pharao_core.diagnostics.findings import Finding, fix, note, ok, skipped
from pharao_core.diagnostics.hardware import Hardware
from pharao_core.service.parts import drivers
from pharao_core.service.parts.libraries import import_web_server
from pharao_core.settings import devices

LEFT_ALONE = "left alone, since the service may be using it"
_WATCH_MS = 100
_SPEECH_MS = 1500


class Doctor:
    """One run of the checks on the Pi and its devices. A device that fails stops no other."""

    def __init__(self, hardware: Hardware, wiring: Wiring) -> None:
        self.board = BoardCheck(hardware, wiring)
        self._hardware, self._config = hardware, hardware.config
        self._has_pins = True
        self._pins_held = False

    def run(self) -> Iterator[Finding]:
        checks = {
            devices.PICO: self.board.run,
            devices.CHAIN: self.board.run,
            devices.ENCODER: self._encoder,
            devices.BUTTONS: self._buttons,
            devices.BUZZER: self._buzzer,
            devices.DISPLAY: self._display,
            devices.SPEAKER: self._speaker,
            devices.SPEECH: self._speech,
            devices.WEB: self._web,
        }
        fitted = devices.fitted(self._config)
        yield from host_checks.check_pi(self._hardware.host, self._config)
        if any(device.needs_gpio for device in fitted):
            yield from self._gpio()
        for device, check in checks.items():
            if device in fitted:
                yield from self._check(device, check)

    def _check(
        self, device: devices.Device, check: Callable[[], Iterable[Finding]]
    ) -> Iterator[Finding]:
        part = device.name
        if device.needs_gpio and not self._has_pins:
            yield skipped(part, "not checked without GPIO")
            return
        try:
            yield from check()
        except HardwareError as error:
            self._pins_held |= isinstance(error, PinBusyError)
            yield fix(part, str(error).removeprefix(f"{part} ").removeprefix(f"{part}: "))

    def _gpio(self) -> Iterator[Finding]:
        try:
            with self._hardware.pins.borrow():
                pass
        except HardwareError as error:
            self._has_pins = False
            yield fix("GPIO", self._hardware.host.plain(str(error).removeprefix("GPIO: ")))
        else:
            yield ok("GPIO", f"through {self._config.pins.library}")

    def _encoder(self) -> Iterator[Finding]:
        config = self._config.disc
        wires = "GPIO " + ", ".join(str(pin) for pin in config.pins if pin is not None)
        with closing(DiscReader(self._hardware)) as disc:
            self._hardware.wait(_WATCH_MS)
            levels, restless = disc.levels(), abs(disc.count) + disc.encoder.skipped > 1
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
        with closing(Keypad(self._hardware)) as keypad:
            first = keypad.down()
            self._hardware.wait(_WATCH_MS)
            stuck = [name for name in keypad.down() if name in first]
        if stuck:
            pins = self._config.buttons.pins._asdict()
            names = ", ".join(f"{name} (GPIO {pins[name]})" for name in stuck)
            yield fix(
                "Buttons",
                f"held down: {names}. Look for a short to GND; a four-legged button may need a "
                "quarter turn.",
            )
        else:
            yield ok("Buttons", "none is stuck; --live shows each press")

    def _buzzer(self) -> Iterator[Finding]:
        pin = self._config.sound.buzzer_pin
        drivers.open_buzzer(self._config.sound, self._hardware.pins).close()
        yield ok("Buzzer", f"GPIO {pin} is free; --live sounds it")

    def _display(self) -> Iterator[Finding]:
        config = self._config.display
        yield host_checks.check_i2c(self._hardware.host, config.bus)
        display = drivers.open_display(config)  # This loads its library, and leaves the bus alone.
        if not self._hardware.host.has(f"dev/i2c-{config.bus}"):
            yield skipped("Display", "not checked without I2C")
        elif self._pins_held or self.board.busy:
            yield skipped("Display", LEFT_ALONE)
        else:
            with closing(display):
                display.open()
            yield ok("Display", f"answers at 0x{config.address:02X}; --live draws on it")

    def _web(self) -> Iterator[Finding]:
        import_web_server()
        yield host_checks.check_web(self._config.web)

    def _speaker(self) -> Iterator[Finding]:
        config, hardware = self._config, self._hardware
        with closing(drivers.open_speaker(config.sound)) as speaker:
            until = hardware.now() + _SPEECH_MS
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
                yield ok("Speaker", f"Piper's voice is {voice.model.stem}")
            else:
                yield note("Speaker", f"no new clips are rendered without {config.sound.piper}")

    def _speech(self) -> Iterator[Finding]:
        errors: list[HardwareError] = []
        with closing(drivers.open_speech(self._config.sound, errors.append)) as speech:
            speech.say("1", self._config.language, volume=0)
            until = self._hardware.now() + _SPEECH_MS
            while speech.busy and self._hardware.now() < until:
                self._hardware.wait()
            unfinished = speech.busy
        if errors:
            raise errors[0]
        if unfinished:
            yield note("Speech", "espeak-ng is slow to finish; listen to it with --live")
        else:
            yield ok("Speech", "espeak-ng reaches the sound device; --live speaks")
