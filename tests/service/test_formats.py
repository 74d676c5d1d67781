"""What was stored must open in every later release. Never change the samples beside this file."""

import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

from pharao_core.rules.board import parse_cell
from pharao_core.rules.game import Game
from pharao_core.settings.calibration import load_calibration
from pharao_core.settings.config_file import load_config
from pharao_core.storage.database import FILE_NAME
from pharao_core.storage.folder import load_saved
from tests.harness.live import untimed
from tests.sample_traces import replayed
from tests.storage.stored import everything, filled

FORMAT_1 = Path(__file__).with_name("format1")


def test_games_traces_and_memory_of_format_1_open_whole(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db:
        db.executescript((FORMAT_1 / "games.sql").read_text(encoding="utf-8"))
    saved_state = load_saved(tmp_path)
    position = Game(saved_state.game.header.deal, saved_state.game.moves).position
    assert position.players.scores() == {"Jürgen": 1, "Zoë": 0, "Kiki": 0}
    assert (position.step.player, position.step.earlier) == ("Zoë", "duck")
    assert position.players["Kiki"].sitting_out
    assert position.players["Jürgen"].lives == 2
    assert saved_state.game.header.bad_cells == 1 << parse_cell("b5")
    assert saved_state.records.wins == {"Jürgen": 1}
    assert saved_state.memory.preferences.language == "de"
    assert saved_state.memory.board.layout["dog"] == parse_cell("g3")
    assert untimed(replayed(saved_state.trace))[-1]["card"] == "risk"


def test_team_games_and_solo_runs_open_whole_also_from_a_backup_or_damaged(pharao, tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db:
        db.executescript((FORMAT_1.with_name("variants1") / "games.sql").read_text("utf-8"))
    listed = pharao("history", "--data-dir", tmp_path).out
    assert "Jürgen 2, Zoë 1; team game won, the Pharaoh had 0 of 30" in listed
    assert "Jürgen 0, Zoë 9; team game lost, the Pharaoh had 1 of 1" in listed
    assert "Zoë 5; solo run won, with 5 of 5 points" in listed
    assert listed.endswith("Wins: Zoë 3, Jürgen 1\n\nBest solo runs: Zoë 5\n")
    assert load_saved(tmp_path).records.bests == {"Zoë": 5}
    lost = json.loads(pharao("history", "--json", "--data-dir", tmp_path).out.splitlines()[1])
    end = replayed(pharao("history", "--export", 2, "--data-dir", tmp_path).out)[-1]
    assert (lost["state"], lost["winners"], lost["tally"]) == ("finished", [], end["tally"])

    backup, restored = tmp_path / "pharao.backup", tmp_path / "restored"
    assert pharao("backup", backup, "--data-dir", tmp_path).status == 0
    assert pharao("restore", backup, "--data-dir", restored).status == 0
    with closing(sqlite3.connect(restored / FILE_NAME)) as db, db:
        db.execute("UPDATE games SET result = replace(result, 'goal', 'gaol')")
    assert pharao("history", "--data-dir", restored).out == listed


def test_a_game_with_no_chips_and_the_pharaohs_help_opens_whole(pharao, tmp_path):
    """Its moves mean the same only while the help draws the same cards."""
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db:
        db.executescript((FORMAT_1.with_name("help1") / "games.sql").read_text("utf-8"))
    game = load_saved(tmp_path).last_game
    assert (game.deal.has_chips, game.deal.seats[1].helped) == (False, True)
    assert game.position.players.scores() == {"Jürgen": 10, "Zoë": 3}
    told = replayed(pharao("history", "--export", 1, "--data-dir", tmp_path).out)
    help_given = [(e["event"], e.get("free")) for e in told if e["event"] in ("helped", "hint")]
    assert help_given == [("helped", None), ("hint", True)] * 3


def test_timers_that_a_stored_game_names_are_nothing_to_tell_of(pharao, tmp_path, caplog):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db:
        db.executescript((FORMAT_1 / "games.sql").read_text("utf-8"))
        assert "slide_ms" in db.execute("SELECT header FROM games").fetchone()[0]
    with caplog.at_level("INFO"):
        assert pharao("history", "--json", "--data-dir", tmp_path).err == ""
        assert load_saved(tmp_path).game
    assert not caplog.text


def test_what_the_menus_remember_opens_whole_with_a_set_up_under_way(tmp_path):
    sample = (FORMAT_1.with_name("preferences1") / "memory.json").read_text("utf-8")
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db, db:
        db.executescript((FORMAT_1.with_name("variants1") / "games.sql").read_text("utf-8"))
        db.execute("UPDATE settings SET value = ? WHERE name = 'memory'", (sample,))
    memory = load_saved(tmp_path).memory
    assert (memory.game.angle, memory.board.stuck_cells) == (270, 1 << parse_cell("h6"))
    assert [(row.name, row.points) for row in memory.game.ranking] == [("Jürgen", 30), ("Kiki", 18)]
    plan = memory.plan
    assert (plan.stage, plan.to_lay) == ("swap", (parse_cell("a1"), parse_cell("c1")))
    stored, again = json.loads(sample), json.loads(json.dumps(memory.to_json()))
    for key in ("plan", "scoreboard"):
        assert stored.pop(key).items() <= again[key].items()
    assert stored.items() <= again.items()


def test_a_calibration_of_format_1_opens_whole():
    calibration = load_calibration(FORMAT_1)
    assert calibration.wiring.to_cells(1) == 1 << 47
    assert (calibration.reverse, calibration.index_count) == (True, 18)


def test_a_calibration_of_format_2_opens_whole():
    wiring = load_calibration(FORMAT_1.with_name("calibration2")).wiring
    assert [wiring.to_cells(1 << bit).bit_length() - 1 for bit in (5, 6, 7, 54)] == [5, 48, 6, 47]


def test_a_backup_of_format_1_is_restored_whole(pharao, tmp_path):
    sample = FORMAT_1.with_name("backup1") / "pharao.backup"
    assert pharao("restore", sample, "--data-dir", tmp_path / "restored").status == 0
    assert everything(tmp_path / "restored") == everything(filled(tmp_path / "original"))


def test_a_backup_of_format_2_is_restored_whole(pharao, tmp_path):
    sample, config = FORMAT_1.with_name("backup2") / "pharao.backup", tmp_path / "config.toml"
    restored = tmp_path / "restored"
    assert pharao("restore", sample, "--data-dir", restored, "--config", config).status == 0
    assert everything(restored) == everything(filled(tmp_path / "original"))
    assert [path.name for path in (restored / "recordings").iterdir()] == ["jürgen.wav"]
    settings = load_config(config)
    assert (settings.language, [len(pile) for pile in settings.game.house.deck]) == (
        "de",
        [2, 0, 0],
    )


def test_the_trace_in_the_manual_replays(pharao, tmp_path):
    manual = (Path(__file__).parents[2] / "docs/formats.md").read_text(encoding="utf-8")
    (tmp_path / "example").write_text(re.search(r"```json\n(.*?)```", manual, re.DOTALL)[1])
    last = pharao("replay", tmp_path / "example", "--json").out.splitlines()[-1]
    assert json.loads(last)["winners"] == ["Ada"]
