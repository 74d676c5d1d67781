"""From power-on to the rematch with nothing but pyramids, the disc and four buttons."""

from random import Random

import pytest

from pharao_core.frontends.describe import describe
from pharao_core.rules.board import CENTRAL_CELLS
from pharao_core.rules.deal import random_layout
from pharao_core.rules.events import GameOver
from pharao_core.session.commands import SetLanguage
from pharao_core.settings.config import Config
from pharao_core.simulator.game import SimulatedPlayers
from pharao_core.storage.folder import load_saved
from pharao_core.ui.views import Menu, Standings
from tests.simulator.setting_up import pick, set_off, set_up_a_game
from tests.simulator.virtual_table import virtual_table


def play(table):
    players = SimulatedPlayers(table.rig, table.app, Random(1))
    players.watch(entry for update in table.updates for entry in update.entries)
    table.loop.listeners.append(listener := lambda update: players.watch(update.entries))
    give_up_at = table.run.now + 3_600_000
    while not players.finished:
        assert table.run.now < give_up_at
        table.run.until(players.act(table.run.now))
    table.loop.listeners.remove(listener)
    *_, end = table.table.referee.game.story()
    assert isinstance(end, GameOver)
    return end


def ranking_shown(table):
    assert isinstance(table.companion.view, Standings)
    assert table.display_is_current()
    return describe(table.companion.view, table.updates[-1].translator)


@pytest.mark.slow
def test_a_family_teaches_the_layout_plays_and_plays_again_in_another_language(tmp_path):
    layout, _ = random_layout(Random(5))
    with virtual_table(0, config=Config("de"), data_dir=tmp_path) as table:
        first = set_up_a_game(table, layout)
        assert first.deal.layout == layout
        assert first.deal.hole in CENTRAL_CELLS
        winners = play(table).winners

        assert "Endstand" in ranking_shown(table)
        table.app.send(SetLanguage("en"))
        for _ in range(20):
            if not isinstance(table.companion.view, Menu):
                table.press("ok")
        pick(table, "Play again", "Same chips")
        second = set_off(table)
        assert (second.deal.layout, second.deal.players) == (layout, first.deal.players)
        assert second.deal.deck != first.deal.deck
        winners += play(table).winners
        assert "Final" in ranking_shown(table)
        assert "restore" not in table.told()
    assert sorted(load_saved(tmp_path).records.wins.elements()) == sorted(winners)
