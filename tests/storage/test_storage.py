"""Nothing is lost: resuming, waiting for the disk, and disks and files that fail."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from pharao_core.errors import BadInput
from pharao_core.records import replace
from pharao_core.referee.lines import Header, Order
from pharao_core.rules import Game, Slide, moves
from pharao_core.rules.board import ALL_CELLS, parse_cell
from pharao_core.rules.cards import parse_deck
from pharao_core.rules.deal import Options, Seat
from pharao_core.rules.events import GameOver
from pharao_core.screens.companion import Companion
from pharao_core.service.parts.store import GAMES_DAMAGED, Writer
from pharao_core.session.commands import Abandon
from pharao_core.settings.config import Config
from pharao_core.storage import database, folder
from pharao_core.storage.database import FILE_NAME, Database
from pharao_core.storage.game_row import dump_moves, load_moves
from tests.harness.live import untimed
from tests.referee.bench import cells, header
from tests.sample_traces import replayed
from tests.simulator.virtual_table import no_file_beyond, virtual_table


def stored_moves(data_dir):
    return len(folder.load_saved(data_dir).game.moves)


def played_one_search(data_dir):
    with virtual_table(start=header(), data_dir=data_dir, orderly=False) as table:
        table.slide("e3 f3 g3")
        return table.events


def test_after_a_power_cut_the_game_is_resumed_and_the_hole_guided_back(tmp_path):
    events = played_one_search(tmp_path)
    record, other_game = tmp_path / "record.jsonl", header("pram:1")
    with virtual_table(
        ALL_CELLS & ~cells("f3"), data_dir=tmp_path, start=other_game, record=record
    ) as table:
        table.slide("g3").wait(1600).slide("f3 e3 d3 c3 b3 a3")
        events += table.events
        assert table.told().startswith("resumed g3, link True, restore g3, restored g3, slide f3")
    assert untimed(events)[-2] == {"event": "found", "player": "Ben", "treasure": "duck"}
    assert untimed(replayed(record.read_text())) == untimed(events)
    assert untimed(replayed(folder.load_saved(tmp_path).trace)) == untimed(events)


def test_undo_and_a_sensor_found_stuck_outlast_a_power_cut(tmp_path):
    with virtual_table(start=header(), data_dir=tmp_path, orderly=False) as table:
        table.rig.board.set_sensor(20, "stuck")
        table.slide("e3").wait(500).table.choose("e3")
        table.wait(10).table.command(Order.UNDO)
        table.wait(10)
    saved = folder.load_saved(tmp_path).game
    assert (saved.moves, saved.header.bad_cells) == ((), cells("e3"))


def test_an_abandoned_game_is_kept_but_not_resumed(tmp_path):
    played_one_search(tmp_path)
    with virtual_table(data_dir=tmp_path) as table:
        table.app.send(Abandon())
        table.wait(10)
    assert folder.load_saved(tmp_path).game is None
    with folder.reading(tmp_path) as stored:
        assert [game.state for game in stored.games()] == ["abandoned"]


def test_commits_are_synced_in_wal_mode(tmp_path):
    with closing(Database(tmp_path / FILE_NAME)) as stored:
        pragmas = ("journal_mode", "synchronous", "user_version")
        assert [stored.db.execute(f"PRAGMA {p}").fetchone()[0] for p in pragmas] == ["wal", 2, 1]


def test_a_verdict_is_on_the_disk_before_it_is_told(tmp_path):
    with virtual_table(start=header(), data_dir=tmp_path) as table:
        known = []
        table.loop.listeners.append(
            lambda _: known.append(stored_moves(tmp_path)) if "found" in table.told() else None
        )
        table.slide("e3 f3 g3")
        assert known == [3]


def test_on_a_slow_disk_slides_are_told_at_once_and_a_verdict_after_250_ms(tmp_path, monkeypatch):
    with virtual_table(start=header(), data_dir=tmp_path) as table:
        monkeypatch.setattr(Writer, "_commit", lambda self: None)
        table.told()
        assert table.slide("e3 f3").told() == "slide e3, slide f3"
        table.rig.board.slide(22, 21, table.run.now, 150)
        game = table.table.referee.game
        table.run.until(table.run.now + 200, lambda: len(game.moves) == 3)
        assert table.wait(248).told() == ""
        assert table.wait(2).told() == "slide g3, found Ada dog, card Ben duck:1"


@pytest.fixture
def faults(monkeypatch):
    seen, report = [], Companion.report

    def noted(companion, trouble):
        seen.append(trouble)
        report(companion, trouble)

    monkeypatch.setattr(Companion, "report", noted)
    return seen


def test_on_a_full_disk_play_goes_on_and_all_is_saved_once_there_is_room(
    tmp_path, monkeypatch, faults, caplog
):
    def full(*_):
        error = sqlite3.OperationalError("database or disk is full")
        error.sqlite_errorcode = sqlite3.SQLITE_FULL
        raise error

    with virtual_table(start=header(), data_dir=tmp_path, orderly=False) as table:
        with monkeypatch.context() as patch:
            patch.setattr(Database, "write", full)
            assert table.slide("e3 f3 g3").told().endswith("found Ada dog, card Ben duck:1")
            table.wait(9000)
            assert stored_moves(tmp_path) == 0
        table.wait(2100)
    assert caplog.text.count("WARNING") == 1
    assert "games are not being saved (database or disk is full)" in caplog.text
    assert faults == [Writer.alert]
    assert stored_moves(tmp_path) == 3
    assert untimed(replayed(folder.load_saved(tmp_path).trace))[-2]["event"] == "found"


def test_a_folder_that_cannot_be_made_gives_a_warning_and_play_goes_on(faults):
    nowhere = Path("/proc/pharao")
    with folder.lock(nowhere), virtual_table(start=header(), data_dir=nowhere) as table:
        assert "found Ada dog" in table.slide("e3 f3 g3").told()
    assert faults == [Writer.alert]


def scribble(path):
    content = bytearray(path.read_bytes())
    content[4096:12288] = b"\xff" * 8192
    path.write_bytes(content)


def sql(statement):
    def run(path):
        with closing(sqlite3.connect(path)) as db, db:
            db.execute(statement)

    return run


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.write_bytes(b"not a database at all" * 99),
        lambda path: path.write_bytes(path.read_bytes()[:6000]),
        scribble,
        sql("DROP TABLE settings"),
    ],
    ids=["overwritten", "cut off", "scribbled", "table gone"],
)
def test_a_damaged_database_is_set_aside_and_reported(tmp_path, damage, faults, caplog):
    with virtual_table(start=header(), data_dir=tmp_path) as table:
        table.slide("e3")
    damage(tmp_path / FILE_NAME)
    damaged = (tmp_path / FILE_NAME).read_bytes()
    with virtual_table(ALL_CELLS & ~cells("d3"), start=header(), data_dir=tmp_path) as table:
        table.table.begin(header())
        table.wait(100).slide("e3 f3")
    (aside,) = tmp_path.glob("damaged-*.sqlite3")
    assert aside.read_bytes() == damaged
    assert aside.name in caplog.text
    assert faults == [GAMES_DAMAGED]
    assert stored_moves(tmp_path) == 2


def test_a_game_is_taken_out_of_a_database_that_is_damaged_elsewhere(tmp_path):
    with virtual_table(start=header(), data_dir=tmp_path) as table:
        table.slide("e3")
    sql("DROP TABLE settings")(tmp_path / FILE_NAME)
    with virtual_table(ALL_CELLS & ~cells("e3"), data_dir=tmp_path) as table:
        assert table.slide("f3").told() == "resumed e3, link True, slide f3"
    assert stored_moves(tmp_path) == 2


@pytest.mark.parametrize("mishap", [Path.unlink, lambda path: path.write_bytes(b"x" * 9000)])
def test_a_database_deleted_or_overwritten_in_mid_game_is_made_anew(tmp_path, mishap):
    with virtual_table(start=header(), data_dir=tmp_path) as table:
        table.slide("e3")
        mishap(tmp_path / FILE_NAME)
        table.slide("f3")
    assert stored_moves(tmp_path) == 2
    assert folder.load_saved(tmp_path).memory.preferences.seats == header().deal.seats


@pytest.mark.parametrize("orderly", [True, False])
def test_a_game_is_read_where_nothing_can_be_written(tmp_path, orderly):
    with virtual_table(start=header(), data_dir=tmp_path, orderly=orderly) as table:
        table.slide("e3 f3")
    (copy := tmp_path / "odd ?#% name").mkdir()
    for file in {*tmp_path.glob(f"{FILE_NAME}*")} - {tmp_path / f"{FILE_NAME}-shm"}:
        (copy / file.name).write_bytes(file.read_bytes())
    with no_file_beyond(0):
        game = folder.load_saved(copy).game
    assert len(game.moves) == 2


def test_a_database_of_a_newer_release_is_left_alone(tmp_path):
    sql("PRAGMA user_version = 2")(tmp_path / FILE_NAME)
    with pytest.raises(BadInput, match="upgrade pharao"):
        folder.load_saved(tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == [FILE_NAME]


def test_a_trace_stops_at_its_limit_and_the_game_is_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(database, "MAX_TRACE_BYTES", 150)
    played_one_search(tmp_path)
    with folder.reading(tmp_path) as stored:
        text, whole = stored.trace(1)
    assert not whole
    assert untimed(replayed(text))[0]["event"] == "card"
    assert stored_moves(tmp_path) == 3


def test_the_oldest_traces_make_room_and_their_games_stay(tmp_path, monkeypatch):
    monkeypatch.setattr(database, "MAX_ALL_TRACES_BYTES", database.MAX_TRACE_BYTES + 300)
    with virtual_table(start=header(), data_dir=tmp_path) as table:
        for _ in range(3):
            table.slide("e3 d3").table.begin(header())
            table.wait(100)
    with folder.reading(tmp_path) as stored:
        assert [game.trace_whole for game in stored.games()] == [False, False, True, True]


def test_the_language_of_the_settings_wins_when_it_changes(tmp_path):
    def language(**options):
        with virtual_table(0, data_dir=tmp_path, **options) as table:
            return table.updates[-1].translator.language

    assert [language(config=Config("de")), language(config=Config("de"))] == ["de", "de"]
    assert [language(), language(language="de"), language()] == ["en", "de", "en"]


def test_every_kind_of_move_keeps_its_stored_form():
    played = (
        *(moves.Slide(3), moves.Turn(), moves.Answer("dog"), moves.AcceptHole(4), moves.CallMiss()),
        *(moves.SitOut("Ada"), moves.Return("Ada"), moves.Hint(), moves.CorrectChip("dog", 5)),
        moves.EndNow(),
    )
    text = (
        '[3,["turn"],["answer","dog"],["accept",4],["miss"],["sit_out","Ada"],["return","Ada"],'
        '["hint"],["correct","dog",5],["end"]]'
    )
    assert {type(move) for move in played} == set(moves.Move.__args__)
    assert dump_moves(played) == text
    assert load_moves(text) == played


@pytest.mark.parametrize(("computer", "bests"), [(None, {"Mia": 1}), ("hard", {})])
def test_only_a_persons_solo_run_is_a_stored_best(tmp_path, computer, bests):
    seats, deck = (Seat("Mia", computer=computer, lives=3),), parse_deck([["dog:1"], [], []])
    deal = replace(header().deal, seats=seats, deck=deck, options=Options(0, variant="solo"))
    game = Game(deal, [Slide(parse_cell(cell)) for cell in ("e3", "f3", "g3")])
    result, moves = game.position.result, tuple(game.moves)
    with closing(database.Database(tmp_path / "games")) as stored:
        update = database.GameUpdate("key", Header(deal), moves, 0, 0, "finished", result, (), True)
        stored.write([update], {})
        assert stored.records().bests == bests


def test_the_history_counts_a_persons_wins_under_any_spelling(pharao, tmp_path):
    with closing(database.Database(tmp_path / database.FILE_NAME)) as stored:
        for name in ("mia", "Mia"):
            won = GameOver({name: 1}, (name,))
            update = database.GameUpdate(name, header(), (), 0, 0, "finished", won, (), True)
            stored.write([update], {})
    assert "Wins: Mia 2" in pharao("history", "--data-dir", tmp_path).out


def test_a_command_is_answered_only_once_its_outcome_is_published(tmp_path):
    played_one_search(tmp_path)
    with virtual_table(data_dir=tmp_path) as table:
        at_the_reply = []
        reply = table.app.send(Abandon())  # which is held back until it is stored
        reply.add_done_callback(lambda _: at_the_reply.append(table.updates[-1].snapshot.prompt_id))
        table.wait(10)
    assert at_the_reply == [reply.result(0)]
