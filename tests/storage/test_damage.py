"""Damage to one record costs that record at most, and damage to the file only what it hit."""

import sqlite3
from contextlib import closing

import pytest

from pharao_core.records import replace
from pharao_core.session.memory import KnownBoard
from pharao_core.storage.damage import salvage
from pharao_core.storage.database import FILE_NAME
from pharao_core.storage.folder import load_saved
from tests.referee.bench import header
from tests.sample_traces import replayed
from tests.simulator.virtual_table import virtual_table
from tests.storage.stored import filled, history, run_sql

PAGE = 4096


def spoil(data_dir, table, column, where, old, new=b"\xff"):
    """Puts bytes into a text as a failing card would, valid UTF-8 or not."""
    spoilt = f"CAST(replace({column}, '{old}', CAST(x'{new.hex()}' AS TEXT)) AS TEXT)"
    before = (data_dir / FILE_NAME).read_bytes()
    run_sql(data_dir, f"UPDATE {table} SET {column} = {spoilt} WHERE {where}")
    assert (data_dir / FILE_NAME).read_bytes() != before


@pytest.fixture
def data(tmp_path):
    return filled(tmp_path)


@pytest.mark.parametrize("byte", [b"\xff", b"\0", b"x", b"\n"])
@pytest.mark.parametrize("game", [1, 2])
def test_a_bad_byte_in_a_trace_costs_the_rest_of_that_trace(data, game, byte, pharao):
    saved, before = load_saved(data), history(data)
    last_piece = f"rowid = (SELECT max(rowid) FROM trace_pieces WHERE game = {game})"
    spoil(data, "trace_pieces", "lines", last_piece, "}", byte)
    assert load_saved(data) == (replace(saved, trace=None) if game == 2 else saved)
    after = history(data)
    assert after[2 - game] == before[2 - game]
    text, whole = after[game - 1][1]
    assert (whole, before[game - 1][1][0].startswith(text)) == (False, True)
    assert replayed(text)
    assert pharao("history", "--data-dir", data, "--export", game).out == text
    assert not list(data.glob("damaged-*"))


@pytest.mark.parametrize(
    ("column", "game", "old", "new"),
    [
        ("moves", 2, "[", b"\xff"),
        ("moves", 2, "sit_out", b"sit_oux"),
        ("moves", 1, "[", b"\xff"),
        ("result", 1, "{", b"\xff"),
        ("result", 1, '["J', b'["K'),
        ("result", 1, "rgen", b"rge\xff"),
        ("state", 1, "f", b"\xff"),
        ("state", 2, "p", b"q"),
        ("header", 1, "{", b"\xff"),
    ],
)
def test_a_damaged_column_is_made_up_for_by_the_others(data, column, game, old, new):
    saved, games = load_saved(data), [summary for summary, _ in history(data)]
    spoil(data, "games", column, f"number = {game}", old, new)
    assert load_saved(data) == saved
    if column == "header":  # Nothing else tells the deck.
        games[0] = replace(games[0], preset=None)
    assert [summary for summary, _ in history(data)] == games


@pytest.mark.parametrize("column", ["key", "began", "bad_cells", "t", "trace_bytes", "trace_whole"])
def test_the_game_goes_on_and_is_stored_whichever_lesser_column_is_damaged(data, column, pharao):
    saved = load_saved(data)
    run_sql(data, f"UPDATE games SET {column} = CAST(x'ff' || number AS TEXT)")
    with virtual_table(0, data_dir=data) as table:
        table.wait(3000)
    assert (load_saved(data).game.moves, load_saved(data).records.wins) == (
        saved.game.moves,
        saved.records.wins,
    )
    assert "won by Jürgen" in pharao("history", "--data-dir", data).out
    assert not list(data.glob("damaged-*"))


def test_an_unfinished_game_whose_deal_is_damaged_is_lost_alone_and_reported_once(data, caplog):
    saved = load_saved(data)
    spoil(data, "games", "header", "number = 2", "layout")
    without = replace(saved, game=None, key=None, trace=None)
    assert [load_saved(data), load_saved(data)] == [replace(without, was_damaged=True), without]
    assert "The last game cannot be played again" in caplog.text
    with virtual_table(start=header(), data_dir=data) as table:
        table.slide("e3")
    assert [game.state for game, _ in history(data)] == ["finished", "abandoned", "playing"]


def test_a_damaged_preference_costs_no_other(data):
    saved = load_saved(data)
    spoil(data, "settings", "value", "name = 'memory'", '"g3"', b'"g\xff"')
    assert load_saved(data) == replace(saved, memory=replace(saved.memory, board=KnownBoard()))
    spoil(data, "settings", "value", "name = 'memory'", "{")
    assert load_saved(data) == replace(saved, memory=None)


@pytest.mark.parametrize("name", ["trace_pieces", "trace_pieces_by_game", "settings"])
def test_games_and_wins_are_saved_from_a_file_with_a_broken_page(data, name):
    saved, games = load_saved(data), [replace(g, trace_whole=None) for g, _ in history(data)]
    with closing(sqlite3.connect(data / FILE_NAME)) as db:
        (page,) = db.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [name]).fetchone()
    content = bytearray((data / FILE_NAME).read_bytes())
    content[(page - 1) * PAGE] = 0xFF
    (data / FILE_NAME).write_bytes(content)
    after = load_saved(data)
    assert (after.game, after.key, after.records.wins) == (
        saved.game,
        saved.key,
        saved.records.wins,
    )
    assert after.trace == (None if name == "trace_pieces" else saved.trace)
    assert [replace(game, trace_whole=None) for game, _ in history(data)] == games
    assert (after.was_damaged, load_saved(data).was_damaged) == (True, False)
    assert [path.read_bytes() for path in data.glob("damaged-*")] == [content]


@pytest.mark.parametrize(
    "spot", [b"SQLite format", b"TABLE games", b"bad_cells INT", b"moves TEXT"]
)
def test_nothing_is_lost_to_a_bad_byte_in_the_files_header_or_schema(data, spot):
    with closing(salvage((data / FILE_NAME).rename(data / "dump"))) as copy:
        copy.copy_to(data / FILE_NAME)  # laid out as we do it
    saved, before, content = load_saved(data), history(data), (data / FILE_NAME).read_bytes()
    (data / FILE_NAME).write_bytes(content.replace(spot, b"\xff" + spot[1:], 1))
    assert load_saved(data) == replace(saved, was_damaged=True)
    assert history(data) == before
