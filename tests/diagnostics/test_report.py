"""The fault report, with the service running and without, and the log that goes into it."""

import io
import json
import logging
import time
import zipfile
from pathlib import Path

import pytest

from hardware.sim.pico import SimulatedPico
from pharao_core import release
from pharao_core.diagnostics.doctor import Doctor
from pharao_core.diagnostics.report import write_report
from pharao_core.errors import log
from pharao_core.service.service_log import MAX_LOG_BYTES, ServiceLog, read_log, read_status
from pharao_core.settings.config_file import load_config
from pharao_core.storage.database import FILE_NAME
from pharao_core.storage.folder import lock
from tests.diagnostics.helpers import board_alone, settings
from tests.harness.live import Host, Script
from tests.sample_traces import replayed
from tests.service.live import Table, flags_for
from tests.storage.stored import filled, history

PINNED = Path(__file__).parents[1] / "service/report1/report.json"


def members(source):
    with zipfile.ZipFile(source) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def wait_until(condition):
    while not condition():  # pytest-timeout ends a wait in vain
        time.sleep(0.05)


def test_it_has_version_findings_log_and_last_game_but_no_pairing_secrets(tmp_path, pharao):
    data = filled(tmp_path / "data")
    (data / "phones.txt").write_text("c0ffee" * 10)
    with ServiceLog(data):
        log.warning("Something about Zoë")
    flags = board_alone(tmp_path, tmp_path / "no-pico")
    assert pharao("report", tmp_path / "r.zip", *flags, "--data-dir", data)[0] == 0
    report = members(tmp_path / "r.zip")
    assert report["doctor.txt"].startswith(f"pharao {release()} on ")
    assert "FIX  Board" in report["doctor.txt"]
    assert "WARNING Something about Zoë" in report["log.txt"]
    assert report["last-game.jsonl"] == history(data)[1][1][0]
    assert "c0ffee" not in str(report)
    facts, pinned = json.loads(report["report.json"]), json.loads(PINNED.read_text())
    assert facts["pharao_report"] == pinned["pharao_report"]
    assert {key: type(facts[key]) for key in pinned} == {k: type(v) for k, v in pinned.items()}
    assert pinned["findings"][0] in facts["findings"]


def test_beside_the_service_it_tells_what_that_knows_and_play_goes_on(tmp_path, pharao):
    script, data = Script(1), tmp_path / "data"
    flags = flags_for(tmp_path, tmp_path / "pico", script.deal, ["disc", "buttons", "sound", "web"])
    with (tmp_path / "config.toml").open("a") as file:
        file.write("[display]\nbus = 31\n")
    with SimulatedPico(tmp_path / "pico") as pico, Host(flags) as host:
        table = Table(pico, script.deal.hole)
        host.wait_for("card")
        wait_until(lambda: table.rest(50) or (read_status(data) or {}).get("Board", "") is None)
        assert pharao("report", tmp_path / "r.zip", *flags[:2], *flags[-2:])[0] == 0
        table.rest(1000)
        table.slide(script.slides[0][0], 1000)
        host.wait_for("slide")
        assert host.end()[0] == 0
    report = members(tmp_path / "r.zip")
    assert "ok   Board       the service reports no fault" in report["doctor.txt"]
    assert "FIX  Display     the service reports: SSD1309" in report["doctor.txt"]
    assert "games.sqlite3 is sound" in report["doctor.txt"]
    assert "WARNING Display SSD1309" in report["log.txt"]
    assert replayed(report["last-game.jsonl"])[0]["event"] == "card"
    assert (read_status(data), read_log(data).endswith("INFO Stopped\n")) == (None, True)


def test_inside_the_process_that_holds_the_folder_no_device_is_touched(tmp_path, monkeypatch):
    monkeypatch.setattr(Doctor, "_check", lambda *_: pytest.fail("a device was opened"))
    config = load_config(board_alone(tmp_path, tmp_path / "pico")[1])
    with lock(filled(tmp_path)):
        write_report(tmp_path, config, output := io.BytesIO())
    assert "note Service     pharao is running" in members(output)["doctor.txt"]


def test_it_is_written_when_settings_calibration_and_games_are_all_broken(tmp_path, pharao):
    (tmp_path / FILE_NAME).write_bytes(b"x" * 5000)
    (tmp_path / "calibration.json").write_text("{")
    flags = settings(tmp_path, "[sound]\nspeech = True")
    assert pharao("report", tmp_path / "r.zip", *flags, "--data-dir", tmp_path)[0] == 0
    findings = json.loads(members(tmp_path / "r.zip")["report.json"])["findings"]
    to_fix = [finding["part"] for finding in findings if finding["status"] == "FIX"]
    assert to_fix == ["Settings", "Calibration", "Data folder"]


def test_the_log_is_bounded_and_keeps_the_latest_and_a_crash(tmp_path, monkeypatch):
    monkeypatch.setattr(logging.getLogger(), "handlers", [])
    for run in range(3):
        with pytest.raises(ZeroDivisionError), ServiceLog(tmp_path):  # noqa: PT012
            for n in range(500):
                log.warning("run %d, message %d: %s", run, n, "x" * (100_000 if n == 499 else 500))
            raise ZeroDivisionError("oops")
    assert MAX_LOG_BYTES < sum(p.stat().st_size for p in tmp_path.iterdir()) <= 2 * MAX_LOG_BYTES
    text = read_log(tmp_path)
    assert ("run 2, message 499" in text, "run 0" in text) == (True, False)
    assert text.rstrip().endswith("ZeroDivisionError: oops")


def test_a_log_that_cannot_be_written_disturbs_nobody(tmp_path, capsys):
    with ServiceLog(tmp_path / "gone"):
        log.warning("Unheard")
    assert (read_log(tmp_path / "gone"), "Traceback" in capsys.readouterr().err) == ("", False)
