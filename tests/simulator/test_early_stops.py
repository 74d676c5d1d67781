"""What the whole service stores of a game that is ended early, or of a set-up."""

from pharao_core.referee.lines import Order
from pharao_core.referee.referee import Referee
from pharao_core.referee.trace import parse_header, parse_line
from pharao_core.rules.moves import Turn
from pharao_core.session.commands import GiveAnswer, GiveOrder, Prepare, Square, StartGame
from pharao_core.storage.folder import load_saved, reading
from tests.harness.family import FULL, HOLE, LAYOUT, MIA, TOM
from tests.referee.bench import header
from tests.simulator.virtual_table import virtual_table


def send(table, *commands):
    for command in commands:
        table.app.send(command)
        table.wait(300)


def test_a_game_ended_before_any_slide_stores_no_win(tmp_path):
    with virtual_table(FULL, data_dir=tmp_path) as table:
        send(table, StartGame((MIA, TOM), "junior", LAYOUT, HOLE), GiveOrder(Order.END))
    with reading(tmp_path) as database:
        assert ([game.state for game in database.games()], database.records().wins) == (
            ["abandoned"],
            {},
        )
    assert [row.won for row in load_saved(tmp_path).memory.game.ranking] == [False, False]


def test_a_set_up_is_on_the_disk_before_the_power_goes(tmp_path):
    with virtual_table(FULL, orderly=False, data_dir=tmp_path) as table:
        send(table, Prepare((MIA, TOM), "junior"))
        table.press("ok")
        table.wait(300)
    with virtual_table(FULL, data_dir=tmp_path) as table:
        table.wait(300)
        assert table.app.loop.companion.snapshot.setting_up


def test_the_games_angle_and_a_take_back_are_stored_and_replay(tmp_path):
    with virtual_table(start=header("|sandstorm risk|"), data_dir=tmp_path) as table:
        table.wait(500).turn(180)
        send(table, GiveAnswer("dog"), GiveOrder(Order.TAKE_BACK))
    with virtual_table(data_dir=tmp_path) as table:
        table.wait(500)
        send(table, Square())
        assert abs(table.companion.snapshot.game.status.turn_back) == 180
    first, *rest = load_saved(tmp_path).trace.splitlines()
    referee = Referee(parse_header(first))
    for line in rest:
        referee.feed(parse_line(line))
    assert (referee.game.moves, referee.status().mark) == ([Turn()], 180)
