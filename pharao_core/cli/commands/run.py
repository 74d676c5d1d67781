"""`pharao run`: the service on the real board."""

from argparse import ArgumentParser, Namespace
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from threading import Event, Thread

from pharao_core.cli import flags
from pharao_core.cli.maintenance import host_faults, maintenance_of
from pharao_core.cli.refusal_screen import shows_refusals
from pharao_core.cli.serving import options_from, tell_terminal
from pharao_core.cli.signals import stop_on_signals
from pharao_core.service import systemd
from pharao_core.service.app import App, RunOptions
from pharao_core.service.parts.pins import pi_pins
from pharao_core.service.service_log import ServiceLog
from pharao_core.service.update import Update
from pharao_core.settings import devices
from pharao_core.settings.calibration import calibration_or_default
from pharao_core.settings.config_file import load_config
from pharao_core.storage import settings_files
from pharao_core.storage.folder import default_data_dir, lock
from pharao_core.web.bridge import GameBridge
from pharao_core.web.part import WebPart


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_service(parser)


@shows_refusals
def main(arguments: Namespace) -> None:
    options = options_from(arguments)
    data_dir = options.data_dir or default_data_dir()
    ending = Event()
    while again := _serve(options, data_dir, arguments, ending):
        options = again


def _serve(
    options: RunOptions, data_dir: Path, arguments: Namespace, ending: Event
) -> RunOptions | None:
    """Runs the service once. After a restore from a phone, returns the options for the next run."""
    restored = Event()
    with (
        lock(data_dir),  # puts a staged backup in place
        ServiceLog(data_dir) as service_log,
        closing(pi_pins(options.config.pins.library)) as pins,
    ):
        if settings_files.put_in_place(data_dir, arguments.config):
            return _with_new_settings(options, arguments)
        options = replace(
            options,
            data_dir=data_dir,
            calibration=calibration_or_default(data_dir),
            can_shut_down=systemd.is_our_manager(),
            calibration_dir=data_dir,
            host_faults=partial(host_faults, options.config),
        )
        app, web = App(options, pins), None

        def stop(reason: Event) -> None:
            reason.set()
            app.stop()

        tell_terminal(app, arguments)
        app.loop.listeners.append(_shut_down_when_asked)
        if devices.WEB.is_fitted(options.config):
            bridge = GameBridge()
            bridge.attach(app)
            jobs = maintenance_of(
                data_dir, options.config, arguments.config, partial(stop, restored)
            )
            app.parts.append(web := WebPart(bridge, options, maintenance=jobs))
        service_log.parts = app.parts
        stop_on_signals(partial(stop, ending))
        if not ending.is_set():
            app.run()
    if web is None or ending.is_set() or not restored.is_set():
        return None
    # A start file and a recording belong to the game that has been replaced.
    return replace(options, config=replace(options.config, web=web.config), start=None, record=None)


def _with_new_settings(options: RunOptions, arguments: Namespace) -> RunOptions:
    config = load_config(arguments.config)
    if arguments.port is not None:
        config = replace(config, web=replace(config.web, port=options.config.web.port))
    return replace(options, config=config)


def _shut_down_when_asked(update: Update) -> None:
    if update.shut_down:
        Thread(target=systemd.power_off, daemon=True).start()
