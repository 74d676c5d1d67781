"""The live service with every part on, on simulated hardware and the real clock. Linux only.

    python -m benchmarks.service [start] [idle] [link] [latency] [slow_disk] [scans] [memory]

The data folder is in memory, which leaves out the disk's sync; `slow_disk` puts a slow one in.
"""

import compileall
import json
import os
import re
import sys
import tempfile
import time
from collections import Counter, deque
from contextlib import chdir, contextmanager
from pathlib import Path
from statistics import median, quantiles
from threading import Thread
from urllib.request import Request, urlopen

from hardware.reference import EXPANDER_INPUTS
from hardware.sim.pico import SimulatedPico
from pharao_core.frontends import web
from pharao_core.referee.lines import Header, Timers
from pharao_core.referee.trace import format_header
from tests.harness.live import Host, Script, board, untimed
from tests.harness.stand_in_kernel import Kernel, compile_library

SCAN_AND_WIRE_MS = 2 + 2.8  # a landing waits for the Pico's next scan, and its frame for the UART
BRISK = Timers(handover_ms=100, elimination_ms=100)


@contextmanager
def service(script, driver="serial", sync_s=0, sound="", clips=None, language="en"):
    with (
        tempfile.TemporaryDirectory(dir="/dev/shm") as name,
        SimulatedPico(Path(name, "port")) as pico,
    ):
        Path(name, "config.toml").write_text(
            f'language = "{language}"\n[board]\ndriver = "{driver}"\nport = "{pico.port}"\n'
            f'[sound]\ndevice = "null"\n{sound}'
        )
        if clips:
            Path(name, "data").mkdir()
            Path(name, "data/clips").symlink_to(clips.absolute())
        Path(name, "start").write_text(format_header(Header(script.deal, timers=BRISK)))
        flags = ["--config", f"{name}/config.toml", "--start", f"{name}/start", "--port", "0"]
        occupied = str(board(script.deal.hole))
        env = os.environ | {"OCCUPIED": occupied, "SYNC_S": str(sync_s), "DRIVER": driver}
        command = [sys.executable, "-m", "benchmarks.rigged"]
        with Host([*flags, "--data-dir", f"{name}/data"], env, command) as host:
            if driver == "serial":
                pico.wait_for_host()
            yield host, LivePico(pico, script.deal.hole)


class LivePico:
    """Sends each frame when it would have arrived."""

    def __init__(self, pico, hole):
        self.pico, self.hole = pico, hole
        self.t, self.zero = 0, time.monotonic()

    def hold(self, empty, ms):
        for step in (0, 4, *range(54, ms, 50)):
            time.sleep(max(0, self.zero + (self.t + step) / 1000 - time.monotonic()))
            self.pico.send(self.t + step, board(*empty))
        self.t += ms

    def slide(self, cell, rest):
        """Returns when the pyramid landed."""
        self.hold((self.hole, cell), 60)
        landed = self.zero + (self.t - SCAN_AND_WIRE_MS) / 1000
        self.hole = cell
        self.hold((cell,), rest)
        return landed


def order(host, *words):
    host.process.stdin.write(json.dumps(words).encode() + b"\n")
    host.process.stdin.flush()


def thread_seconds(host):
    tasks = Path(f"/proc/{host.process.pid}/task").glob("*/schedstat")
    return Counter({task: int(task.read_text().split()[0]) / 1e9 for task in tasks})


def cpu_share(host, activity):
    before, began = thread_seconds(host), time.monotonic()
    activity()
    return (thread_seconds(host) - before).total() / (time.monotonic() - began)


def stolen_seconds():
    return int(Path("/proc/stat").read_text().split()[8]) / os.sysconf("SC_CLK_TCK")


def longest_bare_gap(seconds):
    """What this machine does to a loop that does nothing but sleep for 2 ms."""
    longest, last, end = 0, time.monotonic(), time.monotonic() + seconds
    while last < end:
        time.sleep(0.002)
        longest, last = max(longest, time.monotonic() - last), time.monotonic()
    return longest * 1000


def resident_mib(host):
    status = Path(f"/proc/{host.process.pid}/status").read_text()
    return int(status.split("VmRSS:")[1].split()[0]) / 1024


def play_live(script, **options):
    """Plays at 8 slides a second. Returns the events, and each verdict's ms to the display."""
    with service(script, **options) as (host, pico):
        pico.hold((pico.hole,), 3000)
        verdicts = []
        for cell, pause in script.slides:
            landed = pico.slide(cell, 65 if pause < 100 else 400)
            if pause >= 100:
                verdicts.append(landed)
        pico.hold((pico.hole,), 500)
        order(host, "begin", format_header(Header(script.deal)))
        host.wait_for("card", len(untimed(script.events, {"card"})) + 1)
    shown = [event["at"] for event in host.events if event["event"] == "verdict_shown"]
    delays = [next((at - t for at in shown if at > t), 9) * 1000 for t in verdicts]
    return untimed(host.events)[: len(script.events)], delays


def start():
    seconds, script = [], Script(0)
    for _ in range(9):
        began = time.monotonic()
        with service(script) as (host, _):
            seconds.append(host.wait_for("first_screen")["at"] - began)
    print(f"start to first screen: median {median(seconds):.2f} s, most {max(seconds):.2f} s")


def idle():
    """The plain command on the real lgpio and smbus2, whose threads the simulated pins lack."""
    script = Script(0)
    with tempfile.TemporaryDirectory(dir="/dev/shm") as name, chdir(name):
        Path("config.toml").write_text(f'[board]\nport = "{name}/port"\n[sound]\ndevice = "null"\n')
        Path("start").write_text(format_header(Header(script.deal)))
        flags = ["--config", "config.toml", "--start", "start", "--port", "0", "--data-dir", "data"]
        with tempfile.TemporaryDirectory() as build:  # /dev/shm may forbid programs.
            env = Kernel.boot(Path(name, "kernel")).environment(compile_library("cc", Path(build)))
            with SimulatedPico(Path(name, "port")) as port, Host(flags, env) as host:
                port.wait_for_host()
                pico = LivePico(port, script.deal.hole)
                pico.hold((pico.hole,), 15_000)
                before = thread_seconds(host)
                share = cpu_share(host, lambda: pico.hold((pico.hole,), 30_000))
                busiest = max((thread_seconds(host) - before).values()) / 30
                print(
                    f"idle on the serial link and lgpio: {share:.2%} of a core, {busiest:.2%} in"
                    f" the busiest thread; {resident_mib(host):.1f} MiB"
                )


def link():
    """The plain command with no device but the Pico."""
    script = Script(0)
    with tempfile.TemporaryDirectory(dir="/dev/shm") as name, chdir(name):
        off = "".join(f'[{s}]\ndriver = "none"\n' for s in ("disc", "display", "buttons", "sound"))
        Path("config.toml").write_text(f'[board]\nport = "{name}/port"\n{off}')
        Path("start").write_text(format_header(Header(script.deal)))
        flags = ["--config", "config.toml", "--start", "start", "--port", "0", "--data-dir", "data"]
        with SimulatedPico(Path(name, "port")) as port, Host(flags) as host:
            port.wait_for_host()
            pico = LivePico(port, script.deal.hole)
            pico.hold((pico.hole,), 5000)
            share = cpu_share(host, lambda: pico.hold((pico.hole,), 20_000))
            print(f"idle on the serial link: {share:.2%} of a core; {resident_mib(host):.1f} MiB")


def latency():
    delays = [delay for seed in range(6) for delay in play_live(Script(seed))[1]]
    print(
        f"landing to the display's last byte, {len(delays)} verdicts: median {median(delays):.1f}"
        f" ms, p99 {quantiles(delays, n=100)[-1]:.1f} ms, most {max(delays):.1f} ms"
    )


def slow_disk():
    script = Script(0)
    events, delays = play_live(script, sync_s=0.2)
    print(
        f"200 ms syncs: {len(untimed(events, {'slide'}))} of {len(script.slides)} slides,"
        f" the game {'is' if events == script.events else 'IS NOT'} the same;"
        f" verdicts shown after a median of {median(delays):.0f} ms, most {max(delays):.0f} ms"
    )


def scans():
    for driver in ("chain", *EXPANDER_INPUTS):
        scan_gaps(driver)


def scan_gaps(driver):
    script = Script(0)
    with service(script, driver=driver) as (host, _):
        time.sleep(5)
        share = cpu_share(host, lambda: time.sleep(10))
        order(host, "scans")
        hole, bare = script.deal.hole, 0
        for cell, pause in script.slides:
            order(host, "slide", cell, hole)
            bare = max(bare, longest_bare_gap(0.125 if pause < 100 else 0.5))
            hole = cell
        order(host, "scans")
        busy = host.wait_for("scans", 2)
    print(
        f"{driver}: {share:.1%} of a core, the stand-ins included. While {busy['n']} screens were"
        f" drawn, scans came {busy['p50']:.1f} ms apart, p99 {busy['p99']:.1f}, at most"
        f" {busy['most']:.1f} ({bare:.1f} for a bare loop beside it);"
        f" the game {'is' if untimed(host.events) == script.events else 'IS NOT'} the same"
    )


def follow_on_phones(host):
    """Asks for a pairing code, fetches all that the page does, and keeps reading its streams."""
    while not (address := re.search(r"http://\S+", host.process.stderr.readline().decode())):
        pass
    static = Path(web.__file__).with_name("static")
    files = (f"page/static/{p.name}" for p in static.glob("*.*") if p.suffix != ".html")
    for path in ("", "page/words?lang=en", "page/words?lang=de", *files):
        urlopen(address[0] + path).read()
    urlopen(Request(f"{address[0]}page/pair", b"{}", {"content-type": "application/json"}))
    for language in ("en", "de"):
        stream = urlopen(f"{address[0]}api/stream?lang={language}")
        Thread(target=deque, args=(stream, 0), daemon=True).start()


def memory():
    """The dearest evening: in German, which needs a catalogue, and with new phones."""
    with service(Script(0), language="de") as (host, live):
        t, sizes = 0, []
        host.wait_for("card")
        follow_on_phones(host)
        for game in range(1, 101):
            script = Script(game)
            host.events.clear()
            for at, cells in script.readings():
                live.pico.send(t + at, cells)
                if at == 0:
                    live.pico.advance(t + 100)
                    order(host, "await", cells)
                    order(host, "begin", format_header(Header(script.deal)))
                    host.wait_for("card")
            t += at + 1000
            live.pico.advance(t)
            host.wait_for("game_over")
            sizes.append(resident_mib(host))
    after = (f"{sizes[n - 1]:.1f} MiB after {n}" for n in (1, 10, 25, 50, 75, 100))
    print(f"resident: {', '.join(after)}; at most {max(sizes):.1f} MiB")


if __name__ == "__main__":
    for package in ("pharao_core", "hardware", "firmware_bridge"):  # as pip does when it installs
        compileall.compile_dir(Path(__file__).parent.parent / package, quiet=1)
    every = start, idle, link, latency, slow_disk, scans, memory
    measures = {each.__name__: each for each in every}
    for name in sys.argv[1:] or measures:
        before, began = stolen_seconds(), time.monotonic()
        measures[name]()
        seconds = time.monotonic() - began
        stolen = (stolen_seconds() - before) / seconds / os.cpu_count()
        print(f"  ({seconds:.0f} s; a virtual machine's host withheld {stolen:.1%} of the cores)")
