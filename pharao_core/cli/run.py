"""`pharao run`: the service on the real board. `sim` takes its options and output from here."""

import time
from argparse import Namespace
from contextlib import closing, suppress
from functools import partial
from pathlib import Path, PurePath
from threading import Event, Thread
from typing import IO

from hardware.errors import DisplayError
from pharao_core.app import App
from pharao_core.cli import flags
from pharao_core.errors import BadFile, BadInput, NewerFormat
from pharao_core.frontends.oled.part import open_display, show
from pharao_core.frontends.terminal.events import Printer, Terminal
from pharao_core.frontends.terminal.streams import stop_on_signals
from pharao_core.frontends.web.bridge import GameBridge, Maintenance
from pharao_core.frontends.web.part import WebPart
from pharao_core.i18n.text import Text, Verbatim, tr
from pharao_core.i18n.translator import Translator
from pharao_core.inspection.troubles import Trouble
from pharao_core.records import replace
from pharao_core.service import systemd
from pharao_core.service.installation import RunOptions
from pharao_core.service.messages import Update
from pharao_core.service.parts.part import SharedPins, open_pi_factory
from pharao_core.service.service_log import ServiceLog
from pharao_core.settings.calibration import calibration_or_default
from pharao_core.settings.config import Config
from pharao_core.settings.config_file import display_settings, load_config
from pharao_core.settings.devices import WEB
from pharao_core.settings.textfiles import open_trace
from pharao_core.storage import settings_files
from pharao_core.storage.database import FILE_NAME
from pharao_core.storage.folder import default_data_dir, lock, lock_if_there
from pharao_core.ui.views import Notice


def options_from(arguments: Namespace) -> RunOptions:
    config = load_config(arguments.config)
    if arguments.port is not None:
        config = replace(config, web=replace(config.web, port=arguments.port))
    start = None
    if arguments.start:
        with open_trace(arguments.start) as (start, _):
            pass
    record = arguments.record
    if record and record.name.startswith(FILE_NAME):
        raise BadInput(f"{record}: the games are kept under this name; record to another file")
    for given in (arguments.start, arguments.config):
        if record and given and record.exists() and record.samefile(given):
            raise BadInput(f"{record}: --record would overwrite this input; record to another file")
    return RunOptions(
        config, data_dir=arguments.data_dir, start=start, record=record, language=arguments.lang
    )


def tell_terminal(app: App, arguments: Namespace) -> None:
    if getattr(arguments, "bots", None):  # Simulated players can wait for a slow reader.
        terminal = Terminal(arguments.json, arguments.show_board)
    else:
        app.add(printer := Printer(app.inbox.put))
        terminal = Terminal(arguments.json, arguments.show_board, printer.write)
    app.listeners.append(lambda update: terminal.tell(update.entries, update.translator))


_BOOT_TRIES = 20  # at boot, the I2C bus may come up after the service
_RETRY_S = 0.5
_MAX_PLACE = 40


def notice_of(refusal: BadFile) -> Notice:
    file = Verbatim(PurePath(refusal.path).name[:_MAX_PLACE])
    place: Text = file
    if refusal.line:
        place = tr("{file}, line {line}", file=file, line=refusal.line)
    elif refusal.key:
        place = tr("{file}: {key}", file=file, key=Verbatim(refusal.key[:_MAX_PLACE]))
    if isinstance(refusal, NewerFormat):
        return Notice(None, tr("Update pharao"), tr("{file} is too new", file=file))
    return Notice(None, tr("Check the settings"), place)


def _show(refusal: BadFile, arguments: Namespace) -> None:
    """The unit does not restart after status 2, so the message is left lit."""
    config = Config()
    with suppress(BadFile):
        config = display_settings(arguments.config)
    if config.display.driver == "none":
        return
    # The lock is refused if a service is running, whose display this is.
    with lock_if_there(arguments.data_dir or default_data_dir()):
        display = open_display(config, SharedPins(partial(open_pi_factory, config.pins.library)))
        translator = Translator(arguments.lang or config.language)
        for tries_left in reversed(range(_BOOT_TRIES if systemd.is_our_manager() else 1)):
            with suppress(DisplayError):
                display.set_brightness(0)  # It may stand for days, and an OLED burns in.
                show(display, notice_of(refusal), translator)
                display.leave_lit()
                return
            time.sleep(_RETRY_S if tries_left else 0)


add_run_arguments = flags.add_service


def run_command(arguments: Namespace) -> None:
    try:
        options, ending = options_from(arguments), Event()
        data_dir = options.data_dir or default_data_dir()
        while again := _serve(options, data_dir, arguments, ending):
            options = again
    except BadFile as refusal:
        with suppress(Exception):  # Nothing may hide the refusal, or change its exit status.
            _show(refusal, arguments)
        raise


def _serve(
    options: RunOptions, data_dir: Path, arguments: Namespace, ending: Event
) -> RunOptions | None:
    """Runs the service once. After a restore from a phone, returns the options for the next run."""
    restored = Event()
    with (
        lock(data_dir),  # puts a staged backup in place
        ServiceLog(data_dir) as service_log,
        closing(SharedPins(partial(open_pi_factory, options.config.pins.library))) as pins,
    ):
        if settings_files.put_in_place(data_dir, arguments.config):
            return _with_new_settings(options, arguments)
        options = replace(
            options,
            data_dir=data_dir,
            calibration=calibration_or_default(data_dir),
            can_shut_down=systemd.is_our_manager(),
            calibration_dir=data_dir,
            sysfs=Path("/sys"),
            host_troubles=partial(_host_troubles, options.config),
        )
        app, web = App(options, pins), None

        def stop(reason: Event) -> None:
            reason.set()
            app.stop()

        tell_terminal(app, arguments)
        app.listeners.append(_shut_down_when_asked)
        if WEB.is_fitted(options.config):
            bridge = GameBridge()
            bridge.attach(app)
            report = partial(_write_report, data_dir, options.config)
            jobs = Maintenance(data_dir, arguments.config, report, partial(stop, restored))
            app.add(web := WebPart(bridge, options, maintenance=jobs))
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


def _host_troubles(config: Config) -> list[Trouble]:
    from pharao_core.diagnostics.host_checks import host_troubles

    return host_troubles(config)


def _write_report(data_dir: Path, config: Config, output: IO[bytes], keep_secrets: bool) -> None:
    from pharao_core.diagnostics.report import write_report  # It brings in all of the doctor.

    write_report(data_dir, config, output, keep_secrets)
