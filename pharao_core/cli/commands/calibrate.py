"""`pharao calibrate`: learns the sensors' wiring and the encoder, and saves them at the end."""

import json
import os
from argparse import ArgumentParser, Namespace
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from hardware.errors import HardwareError
from pharao_core.cli.hardware_flags import add_hardware, open_hardware
from pharao_core.diagnostics.console import is_terminal, named, say
from pharao_core.diagnostics.controls import DiscReader
from pharao_core.diagnostics.hardware import Task
from pharao_core.diagnostics.host_checks import disc_words, overruling, wiring_words
from pharao_core.diagnostics.learn_disc import learn_disc
from pharao_core.diagnostics.learn_wiring import learn_wiring
from pharao_core.diagnostics.prompter import Prompter
from pharao_core.errors import BadInput, Failure, NewerFormat
from pharao_core.rules.board import cell_name, cells_in
from pharao_core.settings import calibration as stored
from pharao_core.settings import devices
from pharao_core.settings.calibration import FILE_NAME, Calibration
from pharao_core.storage.folder import forget_layout, lock

_WATCHABLE_SPEED = 4


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--only", choices=("wiring", "disc"), help="learn one half, and keep the other as it is"
    )
    add_hardware(parser)


def main(arguments: Namespace) -> None:
    speed = _WATCHABLE_SPEED if is_terminal() else 0
    with open_hardware(arguments, speed) as (hardware, data_dir), lock(data_dir):
        has_disc = devices.ENCODER.is_fitted(hardware.config)
        if arguments.only == "disc" and not has_disc:
            raise BadInput(f'{arguments.config}: disc.driver is "none", so there is none to learn')
        if not os.access(data_dir, os.W_OK | os.X_OK):
            raise Failure(f"{data_dir} can't be written. Check its owner, or give --data-dir")
        if hardware.simulated:
            say("All hardware here is simulated, and so is the builder who follows the prompts.")
        store = _Store(data_dir, scratch=hardware.simulated and not arguments.data_dir)
        wiring, disc = arguments.only != "disc", has_disc and arguments.only != "wiring"
        if wiring:
            forget_layout(data_dir)
        try:
            with closing(Prompter(hardware)) as prompter:
                _calibrate(prompter, store, wiring, disc)
        except (Failure, HardwareError, KeyboardInterrupt) as error:
            cause = str(error).rstrip(".") or "stopped"
            saved = "Only the wiring was saved" if store.saved else "Nothing was saved"
            raise Failure(f"{cause}. {saved}.") from None


class _Store:
    """The calibration file. A damaged one counts as none, and is set aside on saving."""

    def __init__(self, data_dir: Path, scratch: bool) -> None:
        self.saved = False
        self._data_dir, self._scratch = data_dir, scratch
        self._unreadable = False
        try:
            self.old = stored.load_calibration(data_dir)
        except NewerFormat:
            raise
        except BadInput:
            self.old, self._unreadable = Calibration(), True
            say(f"{data_dir / FILE_NAME} can't be read, so this starts from the reference build.")

    def save(self, calibration: Calibration) -> None:
        path = self._data_dir / FILE_NAME
        try:
            if self._unreadable:
                stored.set_calibration_aside(self._data_dir)
            stored.save_calibration(calibration, self._data_dir)
        except OSError as error:
            raise Failure(f"{path}: {error.strerror}. Check the card and the folder") from None
        self.saved = True
        say("Give --data-dir to keep a simulated result." if self._scratch else f"Saved {path}")


def _calibrate(prompter: Prompter, store: _Store, wiring: bool, disc: bool) -> None:
    config, learnt = prompter.hardware.config, store.old
    if disc:
        DiscReader(prompter.hardware).close()  # If its pins are held, say so before the long walk.
    if wiring:
        learnt = _with_wiring(prompter, learnt)
    if disc:
        try:
            learnt = learn_disc(prompter, learnt)
        except (Failure, HardwareError) as error:
            if not wiring:
                raise
            say(f"The disc failed: {str(error).rstrip('.')}.")
            prompt = "Press Enter to save the wiring alone, or Ctrl-C not to."
            prompter.have_done(Task.CONFIRM, prompt)
            store.save(learnt)
            raise Failure("fix the disc, then run `pharao calibrate --only disc`") from None
        say(f"Stop. The disc has {disc_words(learnt)}.")
        if overruled := overruling(learnt, config):
            say(f"But {overruled}")
    store.save(learnt)


def _with_wiring(prompter: Prompter, known: Calibration) -> Calibration:
    wiring, silent = learn_wiring(prompter)
    learnt = replace(known, wiring=wiring)
    say(f"The board has {wiring_words(learnt)}.")
    if silent:
        bad_cells = silent | prompter.hardware.config.board.bad_cells
        names = json.dumps([cell_name(cell) for cell in cells_in(bad_cells)])
        say(
            f"No answer from {named(silent)}. Fix that and calibrate again, or play without: set "
            f"bad_cells = {names} under [board]."
        )
    return learnt
