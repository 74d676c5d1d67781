"""Backups: made beside a running service, put back whole or not at all, refused without a trace."""

import io
import json
import os
import shutil
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from random import Random
from threading import Event, Thread

import pytest

from pharao_core.errors import Failure
from pharao_core.referee.lines import Header
from pharao_core.referee.trace import format_header
from pharao_core.rules import random_deal
from pharao_core.settings.config_file import load_config
from pharao_core.storage import backup_file
from pharao_core.storage.backup import restore, stage_restore, write_backup
from pharao_core.storage.backup_file import BadBackup
from pharao_core.storage.database import FILE_NAME, Database
from pharao_core.storage.folder import load_saved, lock, settle
from tests.harness.live import COMMAND
from tests.referee.bench import header
from tests.simulator.virtual_table import no_file_beyond, virtual_table
from tests.storage.stored import everything, files, filled, history, run_sql

SAMPLE = Path(__file__).parents[1] / "service/backup1/pharao.backup"
MANIFEST, CALIBRATION = "backup.json", "calibration.json"


def backup_of(data_dir, config=None, **options):
    write_backup(data_dir, config, output := io.BytesIO(), **options)
    return output


def repacked(changes, compression=zipfile.ZIP_DEFLATED):
    """The sample, with these members replaced, or left out for None."""
    with zipfile.ZipFile(SAMPLE) as sample:
        members = {name: sample.read(name) for name in sample.namelist()} | changes
    with zipfile.ZipFile(output := io.BytesIO(), "w", compression, compresslevel=1) as archive:
        for name, content in members.items():
            if content is not None:
                archive.writestr(name, content)
    return output.getvalue()


def with_sql(folder, script):
    run_sql(filled(folder), script)
    return repacked({FILE_NAME: (folder / FILE_NAME).read_bytes()})


@pytest.fixture
def used(tmp_path):
    """A folder whose own game is still in the journal, as after a power cut."""
    live, data = tmp_path / "live", tmp_path / "used"
    with virtual_table(start=header(), data_dir=live) as table:
        table.slide("e3 f3")
        shutil.copytree(live, data)
    (data / CALIBRATION).write_text(
        (SAMPLE.parents[1] / "format1" / CALIBRATION).read_text().replace("true", "false")
    )
    (data / "phones.txt").write_text("a-paired-phone\n")
    return data


def test_a_backup_moves_games_wins_and_calibration_to_a_new_card(tmp_path, pharao):
    old, new, file = filled(tmp_path / "old"), tmp_path / "new/card", tmp_path / "saved"
    (old / "phones.txt").write_text("a-paired-phone\n")
    assert pharao("backup", file, "--data-dir", old).status == 0
    assert pharao("restore", file, "--data-dir", new).status == 0
    assert everything(new) == everything(old)
    assert load_saved(new).records.wins == {"Jürgen": 1}
    assert sorted(path.name for path in new.iterdir()) == [CALIBRATION, FILE_NAME]


def test_one_file_brings_recordings_settings_and_house_deck_back(tmp_path, pharao):
    old, file = filled(tmp_path / "old"), tmp_path / "saved"
    (old / "recordings").mkdir()
    (old / "recordings/jürgen 100%.wav").write_bytes(b"RIFF")
    (old / "ours.toml").write_text('pile1 = ["dog:1"]')
    settings = f'# Für uns\nlanguage = "de"\n[game]\ndeck = "{old}/ours.toml"  # the deck\n'
    (old / "mine.toml").write_text(settings, encoding="utf-16")
    assert pharao("backup", file, "--data-dir", old, "--config", old / "mine.toml").status == 0
    expected = load_config(old / "mine.toml")
    shutil.rmtree(old)

    new, config = tmp_path / "new", tmp_path / "config.toml"
    config.write_text("# as installed")
    assert pharao("restore", file, "--data-dir", new, "--config", config).status == 0
    assert load_config(config) == expected
    assert config.read_text().startswith("# Für uns")
    assert (new / "recordings/jürgen 100%.wav").read_bytes() == b"RIFF"
    assert [p.read_text() for p in tmp_path.glob("config.toml.replaced-*")] == ["# as installed"]

    assert pharao("restore", file, "--data-dir", tmp_path / "other").status == 0
    (kept,) = tmp_path.glob("other/settings-*/config.toml")
    assert load_config(kept) == expected


def test_settings_that_the_user_keeps_in_the_data_folder_stay_there(tmp_path):
    (filled(tmp_path) / "settings").mkdir()
    (config := tmp_path / "settings/config.toml").write_text('language = "de"')
    restore(backup_of(tmp_path, config), tmp_path, config)
    assert load_config(config).language == "de"


def test_a_phone_cannot_have_another_program_run(tmp_path):
    (config := tmp_path / "config.toml").write_text('sound.piper = "/bin/sh"')
    made = backup_of(filled(tmp_path / "data"), config)
    stage_restore(made, tmp_path / "same settings", config)
    config.write_text("")
    with pytest.raises(BadBackup, match=r"sound\.piper"):
        stage_restore(made, tmp_path / "data", config)


def test_a_backup_that_a_mac_has_repacked_inside_a_folder_is_restored(tmp_path):
    with zipfile.ZipFile(SAMPLE) as sample, zipfile.ZipFile(mac := io.BytesIO(), "w") as archive:
        archive.mkdir("pharao 2")
        for name in (".DS_Store", *sample.namelist()):
            archive.writestr(f"__MACOSX/pharao 2/._{name}", b"\0\5\26\7")
            archive.writestr(f"pharao 2/{name}", b"" if name[0] == "." else sample.read(name))
    restore(mac, tmp_path / "new")
    assert everything(tmp_path / "new") == everything(filled(tmp_path / "expected"))


@pytest.mark.parametrize("during", ["zipfile.ZipFile.close", "os.fsync"])
def test_a_killed_backup_leaves_no_file_of_its_name_and_no_folder(tmp_path, during):
    (scratch := tmp_path / "tmp").mkdir()
    program = f"import os, sys, zipfile; {during} = lambda *_: os.kill(os.getpid(), 9)\n"
    program += "from pharao_core.cli.main import main; main()"
    command = [sys.executable, "-c", program, "backup", tmp_path / "saved"]
    flags = "--data-dir", filled(tmp_path / "data")
    killed = subprocess.run([*command, *flags], env=os.environ | {"TMPDIR": str(scratch)})
    assert killed.returncode == -9
    assert ((tmp_path / "saved").exists(), list(scratch.iterdir())) == (False, [])


def test_a_backup_that_keeps_secrets_tells_no_chips_place_and_loses_no_win(tmp_path):
    data = filled(tmp_path / "data")
    other = random_deal(["Ada", "Ben"], Random(1))
    with closing(Database(data / FILE_NAME)) as database:
        playing = database.unfinished()[2].header
        memory = {"layout": json.loads(format_header(playing))["layout"], "volume": 0.2}
        database.write((), {"memory": memory})
    layout = json.dumps(memory["layout"])
    run_sql(
        data,
        f"UPDATE games SET header = json_set(header, '$.layout', json('{layout}'));"
        "INSERT INTO games (number, key, began, header, state, trace_whole)"
        f" VALUES (0, 'k', '', '{format_header(Header(other))}', 'abandoned', 1)",
    )
    made = backup_of(data, keep_secrets=True)
    assert zipfile.ZipFile(made).read(FILE_NAME).count(b'"layout"') == 1
    restore(made, tmp_path / "new")
    saved = load_saved(tmp_path / "new")
    assert (saved.game, saved.memory.board.layout, saved.memory.preferences.volume) == (
        None,
        None,
        0.2,
    )
    assert (saved.records.wins, saved.was_damaged) == ({"Jürgen": 1}, False)
    (_, (unrelated, _)), (related, _) = history(tmp_path / "new")
    assert unrelated.startswith(format_header(Header(other)))
    assert related.players == history(data)[1][0].players


def test_a_backup_goes_through_a_pipe(tmp_path):
    old = filled(tmp_path / "old")
    made = subprocess.run([*COMMAND, "backup", "-", "--data-dir", old], capture_output=True)
    command = [*COMMAND, "restore", "-", "--data-dir", tmp_path / "new"]
    told = subprocess.run(command, input=made.stdout, capture_output=True, check=True).stderr
    assert b"2 games and a calibration" in told
    assert everything(tmp_path / "new") == everything(old)


def test_the_command_replaces_no_file_and_leaves_no_half_one(tmp_path, pharao):
    data = filled(tmp_path / "data")
    before = files(data)
    assert pharao("backup", data / FILE_NAME, "--data-dir", data).status == 2
    assert pharao("backup", tmp_path / "no/folder", "--data-dir", data).status == 2
    assert pharao("backup", tmp_path, "--data-dir", tmp_path / "mistyped").status == 2
    with no_file_beyond(1000):
        assert pharao("backup", tmp_path, "--data-dir", data).status == 1
    assert (files(data)[data / FILE_NAME], list(tmp_path.iterdir())) == (
        before[data / FILE_NAME],
        [data],
    )
    assert pharao("backup", tmp_path, "--data-dir", data).status == 0
    assert len(list(tmp_path.glob("pharao-*.backup"))) == 1


def test_a_backup_is_of_one_moment_while_another_connection_writes(tmp_path):
    data, done = filled(tmp_path / "data"), Event()

    def write():
        with closing(sqlite3.connect(data / FILE_NAME)) as db:
            db.execute("PRAGMA synchronous = OFF")
            while not done.wait(0.001):
                line = '{"t":99999999}\n'
                with db:
                    db.execute("INSERT INTO trace_pieces VALUES (2, ?)", [line])
                    db.execute(
                        f"UPDATE games SET trace_bytes = trace_bytes + {len(line)} WHERE number = 2"
                    )

    (writer := Thread(target=write)).start()
    lengths = set()
    try:
        while len(lengths) < 4:
            restore(backup_of(data), tmp_path / "copy")
            text, whole = history(tmp_path / "copy")[1][1]
            assert whole
            lengths.add(len(text))
    finally:
        done.set()
        writer.join()


def test_a_restore_keeps_what_it_replaces_and_the_paired_phones(used, tmp_path):
    before = everything(shutil.copytree(used, tmp_path / "before"))
    restore(io.BytesIO(SAMPLE.read_bytes()), used)
    (kept,) = used.glob("replaced-*")
    assert everything(kept) == before
    assert everything(used) == everything(filled(tmp_path / "expected"))
    assert (used / "phones.txt").read_text() == "a-paired-phone\n"


def test_a_backup_without_a_calibration_leaves_the_present_one(used, tmp_path):
    (empty := tmp_path / "empty").mkdir()
    (empty / CALIBRATION).touch()
    calibration = (used / CALIBRATION).read_bytes()
    assert str(restore(backup_of(empty), used)) == "0 games and no calibration"
    assert (history(used), (used / CALIBRATION).read_bytes()) == ([], calibration)


def test_the_backup_of_a_damaged_database_has_what_can_be_read(tmp_path):
    data = filled(tmp_path / "data")
    run_sql(data, "DROP TABLE settings")
    restore(backup_of(data), tmp_path / "new")
    assert history(tmp_path / "new") == history(data)


def test_beside_the_service_a_restore_waits_for_the_next_start(used, tmp_path, pharao):
    with lock(used):
        before = everything(used)
        assert "another pharao" in pharao("restore", SAMPLE, "--data-dir", used).err
        stage_restore(io.BytesIO(SAMPLE.read_bytes()), used, None)
        with pytest.raises(Failure, match="earlier restore is waiting"):
            stage_restore(io.BytesIO(SAMPLE.read_bytes()), used, None)
        settle(used)
        assert everything(used) == before
    with lock(used):
        assert everything(used) == everything(filled(tmp_path / "expected"))


class PowerCut(BaseException):
    pass


def test_a_cut_at_any_step_leaves_the_old_state_or_the_new(used, tmp_path, monkeypatch):
    old = everything(shutil.copytree(used, tmp_path / "old"))
    new, outcomes = everything(filled(tmp_path / "new")), []
    monkeypatch.setattr(os, "fsync", lambda _: None)
    for cut in count():
        data, steps = shutil.copytree(used, tmp_path / f"cut-{cut}"), count()

        def dying(function, data=data, steps=steps, cut=cut):
            def step(path, *more, **options):
                if str(data) in str(path) and next(steps) >= cut:
                    raise PowerCut
                return function(path, *more, **options)

            return step

        with monkeypatch.context() as patch, suppress(PowerCut):
            for module, name in (
                (os, "rename"),
                (os, "mkdir"),
                (shutil, "copyfile"),
                (shutil, "rmtree"),
            ):
                patch.setattr(module, name, dying(getattr(module, name)))
            restore(io.BytesIO(SAMPLE.read_bytes()), data)
            break
        with lock(data):
            outcomes.append([old, new].index(everything(data)))
        assert [everything(kept) for kept in data.glob("replaced-*")] == [old] * outcomes[-1]
        assert not list(data.glob("restore*"))
    assert outcomes == sorted(outcomes)
    assert min(outcomes.count(0), outcomes.count(1)) > 3


def test_a_full_card_changes_nothing(used, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    before = files(used)
    monkeypatch.setattr(shutil, "copyfile", full)
    with pytest.raises(Failure, match=r"No space left on device\. Nothing was restored"):
        restore(io.BytesIO(SAMPLE.read_bytes()), used)
    assert files(used) == before


def listing(*names, version=1, **more):
    return {MANIFEST: json.dumps({"pharao_backup": version, "files": names, **more})}


def made_by(release):
    return repacked(listing(FILE_NAME, CALIBRATION, release=release))


def having(name, content):
    return repacked(listing(FILE_NAME, name, version=2) | {name: content})


HUGE = """
WITH numbers(n) AS (SELECT 1 UNION SELECT n + 1 FROM numbers WHERE n < {n})
INSERT INTO settings SELECT n, '[' || replace(hex(zeroblob({size})), '00', '[],') || '0]'
FROM numbers
"""
REFUSED = {
    "empty": ("foreign", lambda _: b""),
    "a photo": ("foreign", lambda _: b"\xff\xd8\xff\xe0" + bytes(5000)),
    "another ZIP": ("foreign", lambda _: repacked({MANIFEST: None})),
    "another's manifest": ("foreign", lambda _: repacked({MANIFEST: '{"app": "notes"}'})),
    "cut off": ("damaged", lambda _: SAMPLE.read_bytes()[:-30]),
    "a member missing": ("damaged", lambda _: repacked({CALIBRATION: None})),
    "many members": ("oversized", lambda _: repacked({f"{n:999}": b"" for n in range(1100)})),
    "a path": ("damaged", lambda _: repacked(listing(FILE_NAME, "../x") | {"../x": b"x"})),
    "a recording's path": ("damaged", lambda _: having("recordings/..%2F..%2Fx", b"x")),
    "bad settings": ("damaged", lambda _: having("settings/config.toml", b"[bored]")),
    "a deck elsewhere": ("damaged", lambda _: having("settings/config.toml", b'game.deck = "/x"')),
    "bzip2": ("damaged", lambda _: repacked({}, zipfile.ZIP_BZIP2)),
    "no database": ("damaged", lambda _: repacked({FILE_NAME: b"x" * 5000})),
    "an empty database": ("damaged", lambda _: repacked({FILE_NAME: b""})),
    "a bad calibration": ("damaged", lambda _: repacked({CALIBRATION: b"{}"})),
    "a table gone": ("damaged", lambda d: with_sql(d, "DROP TABLE trace_pieces")),
    "a column gone": ("damaged", lambda d: with_sql(d, "ALTER TABLE games DROP COLUMN t")),
    "a trigger": (
        "damaged",
        lambda d: with_sql(d, "CREATE TRIGGER t AFTER UPDATE ON games BEGIN SELECT 1; END"),
    ),
    "large": ("oversized", lambda _: b"PK" + bytes(backup_file.MAX_BACKUP_BYTES)),
    "large unpacked": ("oversized", lambda _: repacked({CALIBRATION: bytes(1 << 20)})),
    "a huge value": ("oversized", lambda d: with_sql(d, HUGE.format(n=1, size=25_000_000))),
    "many large values": ("oversized", lambda d: with_sql(d, HUGE.format(n=9, size=300_000))),
    "newer": ("newer", lambda _: repacked(listing("games.next", version=3))),
    "a newer release": ("newer", lambda _: made_by("999.0.0")),
    "a newer database": ("newer", lambda d: with_sql(d, "PRAGMA user_version = 99")),
    "a newer calibration": ("newer", lambda _: repacked({CALIBRATION: '{"version": 99}'})),
}


@pytest.mark.parametrize(("kind", "make"), REFUSED.values(), ids=REFUSED)
def test_a_bad_backup_is_refused_and_changes_nothing(tmp_path, pharao, kind, make):
    data, file = filled(tmp_path / "data"), tmp_path / "file"
    file.write_bytes(make(tmp_path / "scratch"))
    before = files(tmp_path)
    with file.open("rb") as source, pytest.raises(BadBackup) as refusal:
        stage_restore(source, data, None)
    assert refusal.value.kind == kind
    for target in (data, tmp_path / "not yet there"):
        result = pharao("restore", file, "--data-dir", target)
        assert (result.status, result.err.count("\n"), str(file) in result.err) == (2, 1, True)
    assert files(tmp_path) == before


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [("0.9.0", "0.10.0"), ("1.2.0", "1.2"), ("unknown", "1.0"), ("1.0", "unknown"), (None, "1.0")],
)
def test_a_backup_of_no_later_release_is_taken(tmp_path, monkeypatch, theirs, ours):
    monkeypatch.setattr(backup_file, "release", lambda: ours)
    assert CALIBRATION in restore(io.BytesIO(made_by(theirs)), tmp_path).names


def test_a_flipped_bit_is_refused_or_does_no_harm(tmp_path):
    sound, rng, refused = SAMPLE.read_bytes(), Random(1), 0
    expected = everything(filled(tmp_path / "expected"))
    for at in {*range(0, 60, 2), *rng.sample(range(len(sound)), 40), *range(len(sound))[-200::4]}:
        flipped = bytearray(sound)
        flipped[at] ^= 1 << rng.randrange(8)
        try:
            restore(io.BytesIO(flipped), tmp_path / str(at))
        except BadBackup:
            refused += 1
        else:
            assert everything(tmp_path / str(at)) == expected
    assert refused > 50
