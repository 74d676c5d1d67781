"""Backup, restore and the fault report, as the running service offers them to its page."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import IO

from pharao_core.settings.config import Config
from pharao_core.storage.backup import backup_name, stage_restore, write_backup
from pharao_core.web.maintenance import Download, Maintenance


def maintenance_of(
    data_dir: Path, config: Config, config_file: Path | None, restart: Callable[[], None]
) -> Maintenance:
    # The report brings in all the doctor's checks, which the service needs for nothing else.
    def report_name() -> str:
        from pharao_core.diagnostics import report

        return report.report_name()

    def write_report(output: IO[bytes], keep_secrets: bool) -> None:
        from pharao_core.diagnostics import report

        report.write_report(data_dir, config, output, keep_secrets)

    return Maintenance(
        backup=Download(backup_name, partial(write_backup, data_dir, config_file)),
        report=Download(report_name, write_report),
        stage_restore=partial(stage_restore, data_dir=data_dir, config_file=config_file),
        restart=restart,
    )


def host_faults(config: Config) -> list[str]:
    """For the menu's self-test: the names of the doctor's lines about the Pi that say FIX."""
    from pharao_core.diagnostics.findings import Severity
    from pharao_core.diagnostics.host_checks import check_host
    from pharao_core.diagnostics.host_info import HostInfo

    return [line.part for line in check_host(HostInfo(), config) if line.status is Severity.FIX]
