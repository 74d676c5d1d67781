"""A new build, from its first start to a game, with nothing but the display and four buttons."""

from contextlib import contextmanager
from random import Random

import pytest

from pharao_core.app import App
from pharao_core.frontends.describe import describe
from pharao_core.records import replace
from pharao_core.rules.board import CELLS, NEIGHBOURS, cell_name, cells_in
from pharao_core.rules.deal import random_layout
from pharao_core.rules.events import Found
from pharao_core.service.installation import RunOptions
from pharao_core.service.parts.part import SharedPins
from pharao_core.settings.calibration import Calibration, calibration_or_default
from pharao_core.settings.config import BoardConfig, Config, DisplayConfig, PowerConfig
from pharao_core.settings.config_file import load_config
from pharao_core.simulator.game import SimulatedPlayers
from pharao_core.simulator.hardware import SCRAMBLED
from pharao_core.simulator.rig import rig_for, simulated_config
from pharao_core.ui.views import BoardView
from tests.install.scratch_pi import Pi
from tests.simulator.setting_up import ENGLISH, pick, put_on, set_up_a_game
from tests.simulator.virtual_table import VirtualTable

CONFIG = simulated_config(Config("de", BoardConfig("chain"), power=PowerConfig(off_after_hours=1)))


@contextmanager
def switched_on(folder, occupied=0, config=CONFIG):
    """As `pharao run` starts, with the sensors in a random order and A and B swapped."""
    options = RunOptions(
        config, calibration_or_default(folder), folder, can_shut_down=True, calibration_dir=folder
    )
    with rig_for(config, occupied, wiring=SCRAMBLED) as rig:
        rig.disc.set_fault("swapped")
        app = App(options, SharedPins(lambda: rig.pin_factory), rig.clock.now, paced=False)
        table = VirtualTable(app, rig)
        yield table
        table.run.close()


def shown(table):
    return describe(table.companion.view, ENGLISH)


def walk(table, cells=96):
    """Puts a pyramid where the display asks for it."""
    board = table.rig.board
    table.wait(1100)
    for _ in range(cells):
        view = table.companion.view
        if not isinstance(view, BoardView) or view.cursor is None:
            return
        for cell in cells_in(board.planned()):
            board.take_off(cell, table.run.now, 10)
        table.run.until(board.put_on(view.cursor, table.run.now, 10) + 600)


def test_from_scrambled_wiring_to_a_game(tmp_path):
    with switched_on(tmp_path) as table:
        pick(table, "Check the board", "Calibrate")
        walk(table, 5)
    with switched_on(tmp_path) as table:  # A restart halfway has left nothing behind.
        pick(table, "Check the board", "Calibrate")
        walk(table)
        table.press("ok").turn(360).press("ok").turn(540).turn(540)
        assert shown(table).startswith("Save this?")
        table.press("ok").press("ok")
        board = table.rig.board
        table.run.until(board.take_off(next(cells_in(board.planned())), table.run.now) + 100)

        layout, _ = random_layout(Random(5))
        game = set_up_a_game(table, layout)
        assert game.deal.layout == layout
        cell = next(cell for cell in NEIGHBOURS[table.hole] if cell not in layout.values())
        table.wait(4000).slide(cell_name(cell)).wait(500)
        assert game.position.hole == table.hole == cell
        occupied = board.planned()

    learnt = calibration_or_default(tmp_path)
    assert (learnt.wiring, learnt.reverse, learnt.counts_per_turn) == (SCRAMBLED, True, 144)
    assert abs(learnt.index_degrees - 45) <= 2.5  # one count
    unlit = replace(CONFIG, display=DisplayConfig("none"))  # An hour of refreshing it is slow.
    with switched_on(tmp_path, occupied, unlit) as table:
        assert table.table.occupied == occupied
        assert table.table.referee.game.position.hole == cell
        table.run.until(3_700_000, lambda: table.updates[-1].shut_down)
        assert 3_600_000 <= table.run.now < 3_700_000


def installed_kit(folder):
    """Its data folder and its settings."""
    pi = Pi(folder)
    pi.install("--kit")
    config = simulated_config(load_config(pi.root / "etc/pharao/config.toml"))
    return pi.root / "var/lib/pharao", config


def calibrate_the_kit(table):
    pick(table.turn(33), "Check the board", "Calibrate")
    walk(table)
    table.turn(366).press("ok").turn(-357).press("ok")  # by eye
    assert shown(table).startswith("Save this?")
    table.press("ok").press("ok")
    board = table.rig.board
    table.run.until(board.take_off(next(cells_in(board.planned())), table.run.now) + 100)


def seat_players(table):
    """Returns what has them play the game to its end."""
    players = SimulatedPlayers(table.rig, table.app, Random(1))
    table.app.listeners.append(lambda update: players.watch(update.entries))
    table.app.send = None  # They have no phone.

    def play():
        while not players.finished and table.run.now < 3_600_000:
            table.run.until(players.act(table.run.now))

    return play


@pytest.mark.slow
def test_the_kit_goes_from_scrambled_wiring_to_a_winner(tmp_path):
    folder, config = installed_kit(tmp_path)
    with switched_on(folder, config=config) as table:
        calibrate_the_kit(table)
        play = seat_players(table)
        game = set_up_a_game(table, random_layout(Random(5))[0])
        play()
        assert game.position.step.winners
        assert ", winner." in shown(table)
        assert table.display_is_current()
    assert calibration_or_default(folder) == Calibration(SCRAMBLED, True, 72)


@pytest.mark.slow
def test_from_the_first_power_on_through_a_game_with_no_chips_to_the_album(tmp_path):
    folder, config = installed_kit(tmp_path)
    with switched_on(folder, config=config) as table:
        calibrate_the_kit(table)
        play = seat_players(table)
        put_on(table, CELLS[1:], rest=20)
        pick(table.wait(1000), "Quick start", "2 players")
        game = table.press("next").wait(2000).table.referee.game
        play()
        assert (game.is_over, game.deal.has_chips) == (True, False)
        occupied = table.rig.board.planned()

    story = game.story()
    first = next(e.treasure for e in story if isinstance(e, Found) and e.player == "Sami")
    with switched_on(folder, occupied, config) as table:
        pick(table.wait(1000), "Albums", "Sami")
        assert shown(table).startswith("Sami. 1 of 12 treasures.")
        assert table.press("next").companion.view.picture == first
        assert table.display_is_current()
        pick(table.press("back").press("back"), "Play again", "No chips")
        said = [
            ENGLISH(each.speech)
            for u in table.wait(2000).updates
            for each in u.announcements
            if each.speech
        ]
        assert (
            f"Sami, {'you won last time' if 'Sami' in game.winners else 'last time you'}"
            in said[-1]
        )


def test_a_start_after_the_calibration_was_lost_offers_it_first(tmp_path):
    (tmp_path / "calibration.json").touch()
    with switched_on(tmp_path) as table:
        assert shown(table).startswith("Calibration lost")
        table.wait(4000).press("ok")
        assert shown(table).startswith("Take all the pyramids off")
