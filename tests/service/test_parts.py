"""Parts fail alone: each is reported and tried again, and the game goes on."""

import logging
from queue import SimpleQueue
from types import SimpleNamespace
from typing import get_args

from hardware.errors import CallbackError
from hardware.sim.registers import ChainFault
from pharao_core.app import host_ms
from pharao_core.referee.lines import Order
from pharao_core.service.game_loop import GameClock
from pharao_core.service.parts import part
from pharao_core.service.parts.board import ScannedBoard
from pharao_core.service.parts.inputs import EncoderPart
from pharao_core.service.parts.sound import BuzzerPart
from pharao_core.settings.config import BoardConfig, ButtonsConfig, Config
from tests.referee.bench import header
from tests.simulator.virtual_table import virtual_table


def test_a_display_that_is_unplugged_comes_back_with_the_present_screen(caplog):
    with virtual_table(start=header()) as table:
        table.rig.i2c.unplug()
        assert table.slide("e3 f3 g3").wait(9000).told().endswith("found Ada dog, card Ben duck:1")
        assert caplog.text.count("no answer") == 1
        assert not table.display_is_current()
        table.rig.i2c.plug_in()
        assert table.wait(2100).display_is_current()


def test_a_display_that_lost_power_between_two_writes_is_right_again_soon():
    with virtual_table(start=header()) as table:
        table.wait(8500).rig.i2c.unplug()
        table.wait(300).rig.i2c.plug_in()
        assert not table.display_is_current()
        assert table.wait(2000).display_is_current()


def test_the_settings_debounce_reaches_the_buttons():
    with virtual_table(0, config=Config(buttons=ButtonsConfig(debounce_ms=100))) as table:
        view = table.wait(9000).updates[-1].view
        assert table.press("ok", ms=80).wait(200).updates[-1].view == view
        assert table.press("ok", ms=150).wait(200).updates[-1].view != view


def test_a_failed_encoder_is_stood_in_for_by_the_button_and_opened_again():
    with virtual_table(start=header(turns=True)) as table:
        encoder = next(each for each in table.app.parts if isinstance(each, EncoderPart))
        table.slide("e3 f3 g3").wait(9000).told()
        encoder._on_error(CallbackError("an edge could not be handled"))
        assert not table.wait(10).table.has_encoder
        table.table.command(Order.TURNED)
        assert table.wait(3000).table.has_encoder
        table.slide("f3 e3 d3 c3 b3 a3").wait(9000).told()
        assert table.turn(90).told() == "turned 90, card Cleo pram:1"


def test_counts_lost_in_a_hard_spin_are_corrected_at_the_index():
    with virtual_table(start=header(turns=True)) as table:
        table.slide("e3 f3 g3").wait(2000).told()
        assert table.turn(450, lose=16).told() == "turned 90, card Ben duck:1"
        assert abs(table.table.gauge.degrees - 450) <= 2.5


def test_a_broken_chain_is_a_gap_in_the_readings(caplog):
    with virtual_table(start=header()) as table:
        table.told()
        table.rig.set_chain_fault(get_args(ChainFault)[0])
        assert table.wait(3000).told() == "link False"
        assert caplog.text.count("Sensor chain") == 1
        table.rig.set_chain_fault(None)
        assert table.wait(100).slide("e3").told() == "link True, slide e3"


def test_a_find_sounds_on_the_buzzer_and_the_tune_ends():
    with virtual_table(start=header()) as table:
        table.wait(9000).slide("e3 f3 g3")
        heard = {table.wait(20).rig.buzzer_hz() for _ in range(60)}
        assert len(heard - {None}) > 1
        assert table.wait(20_000).rig.buzzer_hz() is None


def test_noise_followed_by_a_late_scan_does_not_seem_to_have_held():
    posted = []
    board = ScannedBoard(posted.append, BoardConfig(), None)
    board._scanner = SimpleNamespace(read=iter([0b11, 0b01, 0b11]).__next__)
    for t in (0, 2, 30):
        board.step(t)
    assert [(r.t, r.occupied) for r in posted] == [(0, 0b11), (2, 0b01), (4, 0b11), (30, 0b11)]
    assert board.late_scans == 1


def test_a_thread_survives_a_bug_in_its_part_and_says_so(monkeypatch, caplog):
    monkeypatch.setattr(part, "RETRY_MS", 1)
    inbox, outcomes = SimpleQueue(), [float("inf"), ZeroDivisionError("oops")]

    class Buggy(part.Part):
        alert = BuzzerPart.alert

        def _work(self, now):
            if isinstance(outcomes[-1], Exception):
                raise outcomes.pop()
            return outcomes[-1]

        def _release(self):
            pass

    worker = part.Worker(Buggy(inbox.put), host_ms)
    worker.part.after_step.append(lambda: inbox.put(worker.part.problem))
    with caplog.at_level(logging.WARNING):
        worker.start()
        assert [inbox.get(timeout=30) for _ in range(2)] == [Buggy.alert, None]
    worker.ask_to_end()
    worker.join()
    assert "oops" in caplog.text


def test_the_clock_follows_the_scans_and_runs_on_without_them():
    clock = GameClock(host_now=1000)
    assert clock.reading(1200, changed=True, host_now=1200) == 200
    assert clock.tick(host_now=1600) == 200
    assert clock.reading(1250, changed=True, host_now=1600) == 250
    clock.run_free()
    assert clock.tick(host_now=4600) == 3250
    assert clock.reading(4000, changed=True, host_now=4600) == 3250
    assert clock.reading(4030, changed=True, host_now=4630) == 3280
