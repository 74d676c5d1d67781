"""`pharao doctor` and `pharao calibrate`."""

import json
import os
from argparse import ArgumentParser, ArgumentTypeError, Namespace, RawDescriptionHelpFormatter
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import chain
from math import inf
from pathlib import Path

from hardware.errors import HardwareError
from pharao_core.cli import flags
from pharao_core.diagnostics import host_checks
from pharao_core.diagnostics.bench import Bench, Calibrating, Watching
from pharao_core.diagnostics.board import STOP_THE_SERVICE
from pharao_core.diagnostics.doctor import Doctor
from pharao_core.diagnostics.hardware import Hardware, HostInfo
from pharao_core.errors import BadInput, Failure, NewerFormat
from pharao_core.frontends.terminal.console import is_terminal, named, say
from pharao_core.inspection.disc_learner import LearntDisc
from pharao_core.rules.board import cell_names
from pharao_core.screens.hardware.common import LearntWiring
from pharao_core.settings import calibration as stored
from pharao_core.settings.calibration import Calibration
from pharao_core.settings.config import Config
from pharao_core.settings.config_file import load_config
from pharao_core.settings.devices import ENCODER
from pharao_core.simulator.faults import FAULTS
from pharao_core.storage.folder import default_data_dir, forget_layout, lock, lock_if_there


def _add_hardware(parser: ArgumentParser) -> None:
    flags.add_places(parser)
    parser.add_argument("--sim", action="store_true", help="use simulated hardware and builder")
    parser.add_argument(
        "--fault",
        action="append",
        default=[],
        choices=FAULTS,
        metavar="NAME",
        help="with --sim: put in this fault; may be repeated",
    )
    parser.formatter_class = RawDescriptionHelpFormatter
    parser.epilog = "faults:\n" + "\n".join(f"  {name:<18}{text}" for name, text in FAULTS.items())


@contextmanager
def _open_hardware(arguments: Namespace, sim_speed: float = 0) -> Iterator[tuple[Hardware, Path]]:
    """The simulation has a data folder of its own, so it never touches a real calibration."""
    if arguments.fault and not arguments.sim:
        raise BadInput("--fault is for simulated hardware; add --sim")
    config = load_config(arguments.config)
    if not arguments.sim:
        with closing(Hardware(config, HostInfo())) as hardware:
            yield hardware, arguments.data_dir or default_data_dir()
        return
    from pharao_core.simulator.hardware import SimulatedHardware

    with closing(SimulatedHardware(config, arguments.fault, sim_speed)) as hardware:
        yield hardware, (arguments.data_dir or hardware.host.root) / "simulated"


def add_doctor_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--live",
        action="store_true",
        help="show sensors, disc and buttons as they change, and try display and sound",
    )
    parser.add_argument(
        "--seconds", type=_seconds, metavar="N", help="with --live: end after N seconds"
    )
    _add_hardware(parser)


def doctor_command(arguments: Namespace) -> int:
    if arguments.seconds and not arguments.live:
        raise BadInput("--seconds is for the live view; add --live")
    watched = arguments.live and (is_terminal() or not arguments.seconds)
    with _open_hardware(arguments, sim_speed=1 if watched else 0) as (hardware, data_dir):
        if arguments.live:
            return _show_live(hardware, data_dir, arguments.seconds or inf)
        try:
            return _report(hardware, data_dir, arguments.config)
        except KeyboardInterrupt:
            raise Failure("stopped before all was checked") from None


def _show_live(hardware: Hardware, data_dir: Path, seconds: float) -> int:
    with lock_if_there(data_dir):
        finding, calibration = host_checks.check_calibration(data_dir, hardware.config)
        if finding.status is host_checks.Severity.FIX:
            finding.show()
        with closing(Bench(hardware, calibration)) as bench:
            return 0 if Watching(bench, calibration.wiring).run(seconds) else 1


def _report(hardware: Hardware, data_dir: Path, config_file: Path | None) -> int:
    doctor = Doctor(hardware, data_dir)
    settings = host_checks.ok("Settings", str(config_file or "no --config, so the defaults"))
    in_use = host_checks.fix("Service", f"another pharao is using {data_dir}. {STOP_THE_SERVICE}")
    if hardware.simulated:
        say("All hardware here is simulated. Speech, web and MQTT are left out.")
        say()
    faults = []
    for finding in chain([settings], doctor.run(in_use)):
        finding.show()
        if finding.status is host_checks.Severity.FIX:
            faults.append(finding.part)
    if doctor.board.picture:
        print("", *doctor.board.picture, sep="\n")
    say()
    say(f"To fix: {', '.join(dict.fromkeys(faults))}." if faults else "Nothing to fix.")
    if "GPIO" in faults and not hardware.host.model:
        say("This is no Raspberry Pi. `pharao doctor --sim` examines a simulated one.")
    return 1 if faults else 0


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) < inf:
            return float(text)
    raise ArgumentTypeError(f"{text!r} is not a number of seconds above 0")


_WATCHABLE_SPEED = 4


def add_calibrate_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--only", choices=("wiring", "disc"), help="learn one half, and keep the other as it is"
    )
    _add_hardware(parser)


def calibrate_command(arguments: Namespace) -> None:
    speed = _WATCHABLE_SPEED if is_terminal() else 0
    with _open_hardware(arguments, speed) as (hardware, data_dir), lock(data_dir):
        has_disc = ENCODER.is_fitted(hardware.config)
        if arguments.only == "disc" and not has_disc:
            raise BadInput(f'{arguments.config}: disc.driver is "none", so there is none to learn')
        if not os.access(data_dir, os.W_OK | os.X_OK):
            raise Failure(f"{data_dir} can't be written. Check its owner, or give --data-dir")
        if hardware.simulated:
            say("All hardware here is simulated, and so is the builder who follows the prompts.")
        say("Enter is the OK button. For another button, type its letter and Enter.")
        wants_disc = has_disc and arguments.only != "wiring"
        old = _calibration_so_far(data_dir)
        if arguments.only != "disc":
            forget_layout(data_dir)
        try:
            with closing(Bench(hardware, old or Calibration())) as bench:
                wiring, disc = Calibrating(bench).run(arguments.only != "disc", wants_disc)
            learnt = (old or Calibration()).with_learnt(wiring.cells if wiring else None, disc)
            if old is None:
                stored.set_calibration_aside(data_dir)
            path = stored.save_calibration(learnt, data_dir)
        except (Failure, HardwareError, OSError, KeyboardInterrupt) as error:
            raise Failure(f"{str(error).rstrip('.') or 'stopped'}. Nothing was saved.") from None
        _tell_result(learnt, wiring, disc, hardware.config)
        is_scratch = hardware.simulated and not arguments.data_dir
        say("Give --data-dir to keep a simulated result." if is_scratch else f"Saved {path}")
        if wants_disc and not disc:
            advice = "fix the disc, then run `pharao calibrate --only disc`"
            raise Failure(f"{advice}. Only the wiring was saved.")


def _calibration_so_far(data_dir: Path) -> Calibration | None:
    """None for a damaged one, which is set aside only once there is a new one."""
    try:
        return stored.load_calibration(data_dir)
    except NewerFormat:
        raise
    except BadInput as error:
        say(f"{str(error).partition(';')[0]}. So this starts from the default wiring.")
        return None


def _tell_result(
    learnt: Calibration, wiring: LearntWiring | None, disc: LearntDisc | None, config: Config
) -> None:
    if wiring:
        say(f"The board has {host_checks.wiring_words(learnt)}.")
    if wiring and wiring.silent:
        names = cell_names(wiring.silent | config.board.bad_cells)
        say(
            f"No answer from {named(wiring.silent)}. Fix that and calibrate again, or play "
            f"without: set bad_cells = {json.dumps(names)} under [board]."
        )
    if disc:
        say(f"The disc has {host_checks.disc_words(learnt)}.")
        if overruled := host_checks.overruling(learnt, config):
            say(f"But {overruled}")
