"""The fault report: one ZIP file with all that it takes to look into a problem.

It names each thing that goes in, so phones.txt never does. docs/formats.md describes the file.
"""

import json
import platform
from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import datetime
from importlib import metadata
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from pharao_core import release
from pharao_core.diagnostics import host_checks
from pharao_core.diagnostics.doctor import Doctor
from pharao_core.diagnostics.hardware import Hardware, HostInfo
from pharao_core.diagnostics.host_checks import Finding, fix, note, ok, skipped
from pharao_core.errors import BadInput
from pharao_core.records import as_json
from pharao_core.service.service_log import read_log
from pharao_core.settings import calibration
from pharao_core.settings.config import Config
from pharao_core.settings.textfiles import read_settings_text
from pharao_core.storage.damage import UNREADABLE
from pharao_core.storage.folder import reading

VERSION = 1
_LIBRARIES = (
    "gpiozero",
    "lgpio",
    "luma.core",
    "luma.oled",
    "luma.lcd",
    "Pillow",
    "pyserial",
    "uvicorn",
)
_SECTIONS = ("board", "disc", "display", "buttons", "sound", "pins", "timers")


def write_report(
    data_dir: Path, settings: Config | BadInput, output: IO[bytes], keep_secrets: bool = False
) -> None:
    """`settings` is the error, if they were refused. What can't be had is noted in the report.

    It may be called inside the service or beside it. With no service running it tries each
    device, which takes a few seconds.
    """
    trace, about_trace = _last_trace(data_dir)
    if keep_secrets:
        trace, about_trace = None, skipped("Last game", "it is under way, and its chips are secret")
    findings = [*_findings(data_dir, settings), about_trace]
    sections = _SECTIONS if isinstance(settings, Config) else ()
    facts = {
        "pharao_report": VERSION,
        "release": release(),
        "made": datetime.now().astimezone().isoformat(timespec="seconds"),
        "system": f"{HostInfo().model or 'no Raspberry Pi'}, {platform.platform()}",
        "python": platform.python_version(),
        "libraries": {name: _version_of(name) for name in _LIBRARIES},
        "settings": {name: as_json(getattr(settings, name)) for name in sections},
        "findings": [finding._asdict() for finding in findings],
    }
    heading = f"pharao {facts['release']} on {facts['system']}, at {facts['made']}"
    files = {
        "report.json": json.dumps(facts, indent=1, default=str) + "\n",
        "doctor.txt": "".join(f"{line}\n" for line in (heading, "", *findings)),
        "log.txt": read_log(data_dir),
    }
    if trace:
        files["last-game.jsonl"] = trace
    with suppress(BadInput):
        files[calibration.FILE_NAME] = read_settings_text(data_dir / calibration.FILE_NAME)
    with ZipFile(output, "w", ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text.encode(errors="replace"))


def _findings(data_dir: Path, settings: Config | BadInput) -> Iterator[Finding]:
    try:
        if isinstance(settings, BadInput):
            yield fix("Settings", str(settings))
            yield host_checks.check_calibration(data_dir, Config())[0]
            yield host_checks.check_data_folder(data_dir)
            yield skipped("Hardware", "not checked without settings")
            return
        yield ok("Settings", "they are in report.json")
        with closing(Hardware(settings, HostInfo())) as hardware:
            yield from Doctor(hardware, data_dir).run(note("Service", "pharao is running"))
    except Exception as error:  # A report is wanted most when something unforeseen is wrong.
        yield fix("Doctor", f"stopped by {error!r}")


def _last_trace(data_dir: Path) -> tuple[str | None, Finding]:
    part = "Last game"
    try:
        with reading(data_dir) as database:
            for number in (game.number for game in database.games()[-1:]):
                text, whole = database.trace(number) or ("", False)
                extent = "all" if whole else "only the start"
                return text, note(part, f"last-game.jsonl has {extent} of game {number}")
    except (BadInput, *UNREADABLE) as error:
        return None, skipped(part, f"it can't be read ({error})")
    return None, skipped(part, "none is stored")


def _version_of(library: str) -> str | None:
    try:
        return metadata.version(library)
    except metadata.PackageNotFoundError:
        return None
