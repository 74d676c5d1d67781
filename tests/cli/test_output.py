"""Readers that are slow or gone, files that can't grow, and signals at a bad moment."""

import fcntl
import os
import signal
import subprocess
import time
from contextlib import suppress
from threading import Thread

from hardware.sim.pico import SimulatedPico
from pharao_core.frontends.terminal import streams
from pharao_core.frontends.terminal.events import Printer
from pharao_core.storage.folder import load_saved
from tests.harness.live import COMMAND, Script
from tests.referee.bench import header
from tests.sample_traces import replayed
from tests.service.live import Table, flags_for
from tests.simulator.virtual_table import no_file_beyond, virtual_table


def test_a_game_goes_on_and_sigterm_ends_it_though_nobody_reads(tmp_path):
    script, (reader, writer) = Script(1), os.pipe()
    os.write(writer, b"x" * fcntl.fcntl(writer, fcntl.F_GETPIPE_SZ))
    with SimulatedPico(tmp_path / "port") as pico:
        command = [*COMMAND, "run", *flags_for(tmp_path, pico.port, script.deal)]
        with subprocess.Popen(command, stdout=writer, stderr=writer) as process:
            try:
                pico.wait_for_host()
                table = Table(pico, script.deal.hole)
                table.rest(300)
                table.slide(*script.slides[0])
                deadline = time.monotonic() + 30
                while not ((game := load_saved(tmp_path / "data").game) and game.moves):
                    assert time.monotonic() < deadline
                    time.sleep(0.05)
                process.terminate()
                assert process.wait(30) == 0
            finally:
                process.kill()
    os.close(reader)
    os.close(writer)


def test_a_slow_reader_gets_everything_and_one_that_leaves_is_logged(caplog):
    reader, writer = os.pipe()
    printer, text, got = Printer(None, writer), "0123456789" * 20_000, b""
    printer.write(text)
    while len(got) < len(text):
        printer.step(0)
        got += os.read(reader, 50_000)
    assert got.decode() == text
    os.close(reader)
    printer.write("more")
    printer.step(0)
    os.close(writer)
    assert "Standard output: Broken pipe" in caplog.text


def test_a_recording_replays_during_and_after_a_full_disk(tmp_path):
    record = tmp_path / "game.jsonl"
    with virtual_table(start=header(), record=record) as table:
        with no_file_beyond(record.stat().st_size + 10):
            table.slide("e3 f3 g3")
        assert replayed(record.read_text())[0]["event"] == "card"
        table.wait(2100)
    assert "found" in [event["event"] for event in replayed(record.read_text())]


def test_each_game_of_a_run_is_recorded_in_a_file_of_its_own(tmp_path):
    with virtual_table(start=header(), record=tmp_path / "game.jsonl") as table:
        table.slide("e3 d3").table.begin(header())
        table.wait(100).slide("c3")
    traces = [replayed((tmp_path / name).read_text()) for name in ("game.jsonl", "game-2.jsonl")]
    holes = [[event["hole"] for event in trace if "hole" in event] for trace in traces]
    assert holes == [["e3", "d3"], ["c3"]]


def test_a_recording_can_go_to_a_named_pipe(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    got = []
    reader = Thread(target=lambda: got.append(pipe.read_text()), daemon=True)
    reader.start()
    with virtual_table(start=header(), record=pipe) as table:
        table.slide("e3")
    reader.join(30)
    assert replayed(got[0])[-1]["event"] == "slide"


def test_a_sigterm_that_was_swallowed_at_the_start_still_stops_the_service(pharao):
    stopped = []
    streams.exit_on_sigterm()
    with suppress(SystemExit):
        signal.raise_signal(signal.SIGTERM)
    streams.stop_on_signals(lambda: stopped.append(True))
    assert stopped == [True]
