import errno
import re
import socket
from contextlib import closing

import pytest
import serial

from hardware.power import low_voltage
from hardware.sim.pico import VirtualPort
from pharao_core.cli import hardware as hardware_command
from pharao_core.diagnostics.board import judge_sensors
from pharao_core.diagnostics.doctor import Doctor
from pharao_core.diagnostics.hardware import HostInfo
from pharao_core.diagnostics.host_checks import check_data_folder
from pharao_core.frontends.oled.layouts import render
from pharao_core.frontends.terminal import console
from pharao_core.narration import tunes
from pharao_core.records import replace
from pharao_core.rules.board import ALL_CELLS
from pharao_core.settings.config import Config, SoundConfig, WebConfig
from pharao_core.simulator.hardware import SimulatedHardware
from pharao_core.storage.database import Database
from pharao_core.storage.folder import lock
from tests import needs
from tests.diagnostics.helpers import board_alone, settings, sim, tamper
from tests.harness.builder import Builder
from tests.harness.family import EN

CHAIN = '[board]\ndriver = "chain"\n'


def fixes(said):
    return {line[5:17].strip(): line[17:] for line in said.splitlines() if line.startswith("FIX")}


def write(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)


@pytest.mark.parametrize("text", ["", CHAIN])
def test_a_sound_build_has_nothing_to_fix_and_is_shown_as_it_lies(pharao, tmp_path, text):
    status, said = pharao("doctor", *sim(), *settings(tmp_path, text))
    assert (status, fixes(said)) == (0, {})
    assert "  3  # # # . # # # #\n  2  # # # # # # # #\n" in said


@pytest.mark.parametrize(
    ("fault", "expected"),
    [
        ("i2c-off", {"I2C": "do_i2c 0"}),
        ("i2c-slow", {"I2C": "100 kHz"}),
        ("no-display", {"Display": "0x3C on /dev/i2c-1: no answer"}),
        ("spi-mode", {"Board": "Set spi_mode = 0"}),
        ("spi-off", {"SPI": "do_spi 0"}),
        ("uart-off", {"UART": "do_serial_hw 0", "Board": "/dev/serial0 does not exist"}),
        ("serial-console", {"UART": "do_serial_cons 1"}),
        ("silent-pico", {"Board": "is silent"}),
        ("garbage", {"Board": "not frames"}),
        ("bad-trailer", {"Board": "4A 00 instead of A5 00"}),
        ("dead-sensor", {"Sensors": "full board: d3, f5."}),
        ("stuck-sensor", {"Sensors": "empty board: c2."}),
        ("noise", {"Sensors": "flickering"}),
        ("dead-encoder", {"Encoder": "nothing is connected"}),
        ("stuck-button", {"Buttons": "back (GPIO 26)"}),
        ("no-groups", {"Groups": "usermod -aG dialout,gpio,i2c pi"}),
        ("low-power", {"Power": "too low"}),
    ],
)
def test_each_fault_is_named_and_nothing_else(pharao, fault, expected):
    status, said = pharao("doctor", *sim(fault))
    found = fixes(said)
    assert (status, found.keys()) == (1, expected.keys())
    assert all(expected[part] in found[part] for part in found)


def test_no_spi_mode_is_advised_when_none_helps(pharao, tmp_path):
    said = pharao("doctor", *sim("bad-trailer"), *settings(tmp_path, CHAIN))[1]
    assert "in every SPI mode" in said
    assert "try an SPI mode" not in said


def test_a_trailer_that_fails_now_and_then(pharao, tmp_path, monkeypatch):
    def loosen(hardware):
        hardware.rig.set_chain_fault("slip", at=100)
        hardware.rig.set_chain_fault(None, at=110)

    tamper(monkeypatch, loosen)
    said = pharao("doctor", *sim(), *settings(tmp_path, CHAIN))[1]
    assert "5 of 200 scans had a bad trailer" in fixes(said)["Board"]


@pytest.mark.parametrize(
    ("scan", "bad_cells", "status", "words"),
    [
        (0, 0, "note", "none sees a pyramid"),
        (ALL_CELLS, 0, "FIX", "all 48"),
        (ALL_CELLS & ~0b11, 0b01, "ok", "hole at b1 (leaving out a1"),
        (0xFFFFF, 0, "note", "20 read occupied"),
    ],
)
def test_what_a_still_board_tells(scan, bad_cells, status, words):
    finding = judge_sensors([scan] * 5, bad_cells)
    assert finding.status == status
    assert words in finding.text


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--fault", "noise"], "add --sim"),
        (["--sim", "--seconds", "1"], "add --live"),
        (sim("spi-off", "garbage"), "leave one out"),
    ],
)
def test_bad_usage(pharao, arguments, words):
    status, said = pharao("doctor", *arguments)
    assert status == 2
    assert words in said


def test_bad_settings_end_with_2_and_a_bad_calibration_with_1(pharao, tmp_path):
    status, said = pharao("doctor", *sim(), *settings(tmp_path, "[bord]"))
    assert status == 2
    assert "did you mean board?" in said
    write(tmp_path, {"simulated/calibration.json": "{"})
    status, said = pharao("doctor", *sim(), "--data-dir", tmp_path)
    assert (status, list(fixes(said))) == (1, ["Calibration"])


def test_a_pc_without_hardware(pharao, tmp_path, monkeypatch):
    monkeypatch.setattr(hardware_command, "HostInfo", lambda: HostInfo(tmp_path / "empty"))
    text = f'[board]\nport = "{tmp_path}/pico"\n[sound]\nspeech = false\n[web]\ndriver = "none"'
    status, said = pharao("doctor", *settings(tmp_path, text), "--data-dir", tmp_path / "new")
    assert (status, list(fixes(said))) == (1, ["GPIO", "Board", "I2C"])
    assert "raspi-config" not in said
    assert not (tmp_path / "new").exists()


def test_a_running_service_is_no_fault_of_the_data_folder(pharao, tmp_path):
    with lock(tmp_path):
        _, said = pharao("doctor", *board_alone(tmp_path, "absent"), "--data-dir", tmp_path)
    assert "To fix: Service." in said


@pytest.mark.parametrize(
    "command", [["doctor"], ["doctor", "--live", "--seconds=0.1"], ["calibrate"]]
)
def test_what_the_service_holds_is_named_with_advice(pharao, tmp_path, monkeypatch, command):
    def refused(*arguments):
        status, said = pharao(*command, *arguments, "--data-dir", tmp_path)
        assert status == 1
        assert "sudo systemctl stop pharao" in said
        return said

    with VirtualPort(tmp_path / "pico") as pico:
        config = board_alone(tmp_path, pico.port)
        with lock(tmp_path):
            assert "another pharao is using" in refused(*config)
        with serial.Serial(pico.port, exclusive=True):
            assert "in use by another program" in refused(*config)

    def busy(*_):
        raise OSError("GPIO busy")  # as lgpio says it

    tamper(monkeypatch, lambda hardware: setattr(hardware.rig.pin_factory, "reserve_pins", busy))
    said = refused(*sim())
    assert "the pin is busy" in said
    assert ("left alone" in said) == (command[0] == "doctor")


def test_the_games_are_checked_and_left_as_they_are(tmp_path):
    path = tmp_path / "games.sqlite3"
    Database(path).close()
    assert check_data_folder(tmp_path).status == "ok"
    path.write_bytes(b"rubbish" * 200)
    assert "set it aside" in check_data_folder(tmp_path).text
    assert path.read_bytes() == b"rubbish" * 200
    assert "can't be written" in check_data_folder(path / "below").text


def web_findings(**web):
    with closing(SimulatedHardware(Config())) as hardware:
        sound, web = SoundConfig(device="no such device"), WebConfig(**{"port": 0} | web)
        hardware.config = replace(hardware.config, sound=sound, web=web)
        findings = Doctor(hardware, hardware.host.root).check_devices()
        return "\n".join(str(each) for each in findings if each.part == "Web")


def test_a_web_port_that_is_taken_or_cannot_be():
    with socket.create_server(("127.0.0.1", 0)) as server:
        assert re.match("FIX .* is in use", web_findings(port=server.getsockname()[1]))
    assert re.match("FIX .* check web.host", web_findings(host="ü" * 99))
    assert web_findings().startswith("ok")


def test_without_ipv6_the_doctor_listens_on_ipv4_as_the_service_does(monkeypatch):
    create_server = socket.create_server

    def only_ipv4(address, *, family, **more):
        if family == socket.AF_INET6:
            raise OSError(errno.EAFNOSUPPORT, "Address family not supported by protocol")
        return create_server(address, family=family, **more)

    monkeypatch.setattr(socket, "has_dualstack_ipv6", lambda: False)
    monkeypatch.setattr(socket, "create_server", only_ipv4)
    assert web_findings(host="::").startswith("ok")


@pytest.mark.parametrize(
    ("espeak", "pico2wave", "language", "status", "words"),
    [
        (None, None, "en", "FIX", "apt install espeak-ng"),
        ("exit 1", None, "en", "FIX", "failed in the language 'en'"),
        ("true", None, "en", "note", "apt install libttspico-utils"),
        ("true", "exit 1", "en", "FIX", "pico2wave failed"),
        ("true", "real", "de", "ok", "the voice is pico2wave's de-DE"),
        ("true", "exit 1", "nl", "ok", "the voice is espeak-ng"),
    ],
)
def test_speech(tmp_path, monkeypatch, espeak, pico2wave, language, status, words):
    if pico2wave == "real":
        pico2wave = f'exec {needs.program("pico2wave")} "$@"'
    for name, program in {"espeak-ng": espeak, "pico2wave": pico2wave}.items():
        if program:
            write(tmp_path, {name: f"#!/bin/sh\n{program}\n"})
            (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    with closing(SimulatedHardware(Config())) as hardware:
        hardware.config = replace(hardware.config, sound=SoundConfig("speaker"), language=language)
        findings = list(Doctor(hardware, hardware.host.root).check_devices())
    finding = findings[-1]
    assert (finding.part, finding.status) == ("Speech", status)
    assert words in finding.text


@pytest.mark.parametrize(("host", "is_noted"), [("::", True), ("127.0.0.1", False)])
def test_phones_need_ffmpeg_to_record(tmp_path, monkeypatch, host, is_noted):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert ("apt install ffmpeg" in web_findings(host=host)) == is_noted


def test_a_pi_5s_debug_connector_is_not_the_header(tmp_path):
    write(tmp_path, {"dev/ttyAMA10": "", "proc/cmdline": "console=ttyAMA10,115200 quiet"})
    (tmp_path / "dev/serial0").symlink_to("ttyAMA10")
    host = HostInfo(tmp_path)
    assert (host.uart_is_on(), host.console_now()) == (False, None)
    write(tmp_path, {"dev/ttyAMA0": "", "sys/class/hwmon/hwmon2/name": "rpi_volt\n"})
    write(tmp_path, {"sys/class/hwmon/hwmon2/in0_lcrit_alarm": "1\n"})
    assert (host.uart_is_on(), low_voltage(tmp_path / "sys")) == (True, "now")


def test_what_is_corrected_but_not_yet_in_force(pharao, monkeypatch):
    corrected = {"boot/firmware/cmdline.txt": "quiet", "etc/group": "gpio:x:986:anna,pi\n"}
    tamper(monkeypatch, lambda hardware: write(hardware.host.root, corrected))
    found = fixes(pharao("doctor", *sim("no-groups", "serial-console"))[1])
    assert "began before joining gpio" in found["Groups"]
    assert "no longer asks for it" in found["UART"]


@pytest.mark.parametrize("text", ["", CHAIN])
def test_live_shows_a_breadboards_three_sensors_and_marks_them(pharao, tmp_path, text):
    status, said = pharao(
        "doctor", "--live", "--seconds=2.2", *sim("breadboard"), *settings(tmp_path, text)
    )
    assert status == 1
    for cell, pin in ("a1", "A"), ("b1", "B"), ("c1", "C"):
        assert f"{cell} occupied (register 1 input {pin}), BAD TRAILER" in said
    assert "\x1b" not in said


def test_live_shows_every_input_and_works_display_and_buzzer(pharao, monkeypatch):
    tones, pictures = [], []

    def watch(hardware):
        for at in (70, 2300):
            hardware.rig.timeline.add(at, lambda: tones.append(hardware.rig.buzzer_hz()))
        hardware.rig.timeline.add(100, lambda: pictures.append(hardware.rig.i2c.image()))

    tamper(monkeypatch, watch)
    status, said = pharao("doctor", "--live", "--seconds=5", *sim())
    assert status == 0
    for words in "d3 occupied", "count 36, 90 degrees", "pass 1 was at count 18", "prev down":
        assert words in said
    assert said.count("a b c d e f g h") == 1
    assert tones == [tunes.HIGH[0][0], None]
    builder = Builder()
    builder.pick("Hardware", "Sensors")
    assert pictures[0].tobytes() == render(builder.view, EN).tobytes()


def test_live_notices_the_board_going_and_coming_back(pharao, monkeypatch):
    def unplug(hardware):
        hardware.rig.timeline.add(200, hardware.pico.unplug)
        hardware.rig.timeline.add(1200, hardware.pico.replug)

    tamper(monkeypatch, unplug)
    status, said = pharao("doctor", "--live", "--seconds=2", *sim())
    board = [line.split("Board")[1].split()[0] for line in said.splitlines() if "Board" in line]
    assert (status, board[0], board[1], board[-1]) == (0, "good", "FIX:", "good")


def test_on_a_terminal_live_redraws_and_ctrl_c_gives_the_screen_back(pharao, monkeypatch):
    def ctrl_c():
        raise KeyboardInterrupt

    monkeypatch.setattr(console, "is_terminal", lambda: True)
    tamper(monkeypatch, lambda hardware: hardware.rig.timeline.add(1000, ctrl_c))
    status, said = pharao("doctor", "--live", "--seconds=9", *sim())
    during, after = said.split("\x1b[?1049l")
    assert status == 0
    assert during.count("\x1b[H") > 1
    assert "a b c d e f g h" in after
