"""`pharao run` with simulated pins and a simulated I2C bus that takes its time, for `service.py`.

It adds events of its own to the output, with times on the machine's monotonic clock, and takes
orders as JSON lines on standard input.
"""

import json
import os
import sys
import time
from itertools import pairwise
from statistics import quantiles
from threading import Thread

from hardware.reference import EXPANDER_INPUTS
from hardware.sim.clock import RealClock
from hardware.sim.rig import Rig
from pharao_core.app import App
from pharao_core.cli import run
from pharao_core.cli.main import main
from pharao_core.referee.events import Report
from pharao_core.referee.trace import parse_header
from pharao_core.rules.events import Found, Missed
from pharao_core.service.parts.board import ScannedBoard
from pharao_core.session.commands import SetWebAddress
from pharao_core.storage.database import Database

rig = Rig(int(os.environ["OCCUPIED"]), clock=RealClock())
if os.environ["DRIVER"] in EXPANDER_INPUTS:
    rig.add_expanders(os.environ["DRIVER"])


def say(event, **fields):
    os.write(1, json.dumps({"event": event, "at": time.monotonic(), **fields}).encode() + b"\n")


class Watched(App):
    def run(self):
        self.verdict = None
        self.screens, self.scans = 0, []
        self.loop.listeners.insert(0, self.on_update)
        self.display.on_shown.append(self.shown)
        if isinstance(self.board, ScannedBoard):
            step = self.board.step
            self.board.step = lambda now: (self.scans.append(now), rig.advance(), step(now))[2]
        self.send(SetWebAddress("pharao.local"))  # so that a pairing code comes as a QR code
        Thread(target=self.obey, daemon=True).start()
        super().run()

    def on_update(self, update):
        events = [entry.event for entry in update.entries if isinstance(entry, Report)]
        if any(isinstance(event, Found | Missed) for event in events):
            self.verdict = update.view

    def shown(self):
        self.screens += 1
        if self.screens == 1:
            say("first_screen")
        if self.verdict is not None and self.verdict == self.display._drawn[0]:
            self.verdict = None
            say("verdict_shown")

    def obey(self):
        for line in sys.stdin:
            match json.loads(line):
                case ["begin", header]:
                    self.call(lambda h=header: self.loop.table.begin(parse_header(h))).result()
                case ["await", occupied]:
                    while self.loop.table.occupied != occupied:
                        time.sleep(0.005)
                case ["slide", cell, hole]:
                    rig.board.slide(cell, hole, rig.clock.now(), 100)
                case ["scans"]:
                    scans, self.scans = self.scans, []
                    gaps = [after - before for before, after in pairwise(scans)]
                    p50, p99 = (quantiles(gaps, n=100)[n] for n in (49, 98))
                    say("scans", p50=p50, p99=p99, most=max(gaps), n=self.screens)
                    self.screens = 1


def slowly(write, seconds):
    return lambda *arguments: (write(*arguments), time.sleep(seconds))


if __name__ == "__main__":
    Database.write = slowly(Database.write, float(os.environ["SYNC_S"]))
    run.App = Watched
    run.open_pi_factory = lambda _: rig.pin_factory
    rig.i2c.spend_time = True
    with rig:
        sys.exit(main())
